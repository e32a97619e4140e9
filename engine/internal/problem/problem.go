// Package problem collects the refusals and warnings of reading and running a scenario.
package problem

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yarnlab/yarnlab/engine/report"
)

const (
	// A list keeps this many warnings, and as many refusals.
	maxKept         = 500
	maxMessageBytes = 1000
)

// List holds problems in the order found, each once. The zero value is empty.
type List struct {
	refusals, warnings []*report.Problem
	seen               map[report.Problem]bool
	wordings           map[*report.Problem]wording
	leftOut            *report.Position // of the first problem that found no room
}

// New makes a problem. Names in a message are users' text, so it is kept to one printable line of bounded length.
func New(kind report.ProblemKind, at report.Position, format string, args ...any) *report.Problem {
	var message strings.Builder
	for _, r := range fmt.Sprintf(format, args...) {
		if message.Len() >= maxMessageBytes {
			message.WriteString("…")
			break
		}
		if unicode.IsControl(r) {
			message.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			message.WriteRune(r)
		}
	}
	return &report.Problem{Position: at, Kind: kind, Message: message.String()}
}

// Refuse records input that stops the run. The caller may go on, to find more.
func (l *List) Refuse(at report.Position, format string, args ...any) {
	l.Warn(report.Refused, at, format, args...)
}

// Warn records a problem that does not stop the run.
func (l *List) Warn(kind report.ProblemKind, at report.Position, format string, args ...any) {
	// Wording a message is costly, and of no use once the list is full and has noted that.
	if l.leftOut != nil && len(*l.kept(kind)) == maxKept {
		return
	}
	p := New(kind, at, format, args...)
	before := len(l.warnings)
	l.Add(p)
	if len(l.warnings) > before {
		l.noteWording(p, format, args)
	}
}

// UnlistedResource warns that a resource is left out, once however often it is named.
func (l *List) UnlistedResource(at report.Position, name string) {
	p := New(report.Ignored, at, "the resource %s is left out, because yarn.resource-types does not list it", name)
	if !slices.ContainsFunc(l.warnings, func(earlier *report.Problem) bool { return earlier.Message == p.Message }) {
		l.Add(p)
	}
}

func (l *List) kept(kind report.ProblemKind) *[]*report.Problem {
	if kind == report.Refused {
		return &l.refusals
	}
	return &l.warnings
}

// Add records problems that are not yet in the list.
func (l *List) Add(problems ...*report.Problem) {
	if l.seen == nil {
		l.seen = map[report.Problem]bool{}
	}
	for _, p := range problems {
		if l.seen[*p] {
			continue
		}
		kept := l.kept(p.Kind)
		if len(*kept) < maxKept {
			l.seen[*p] = true
			*kept = append(*kept, p)
		} else if l.leftOut == nil {
			l.leftOut = new(p.Position)
		}
	}
}

// Err returns the first refusal, or nil.
func (l *List) Err() error {
	if len(l.refusals) == 0 {
		return nil
	}
	return l.refusals[0]
}

// Refusals returns every refusal.
func (l *List) Refusals() []*report.Problem { return slices.Clone(l.refusals) }

// Warnings returns every other problem, with like ones folded into one; it is never nil.
func (l *List) Warnings() []*report.Problem {
	warnings := l.folded()
	if l.leftOut != nil {
		warnings = append(warnings, New(report.Note, *l.leftOut, "only the first %d problems are listed", maxKept))
	}
	return warnings
}
