package problem

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

const (
	// fewestLike is how many different warnings of one wording are folded. Two are as quick to read as a summary.
	fewestLike = 3
	// mostNamed bounds the other warnings that a folded one names.
	mostNamed = 5
)

// wording is how a warning's message was made.
type wording struct {
	format string
	args   []string
}

func (l *List) noteWording(p *report.Problem, format string, args []any) {
	// Such a message was worded elsewhere, so its format, at most a heading, says nothing of its likeness to others.
	isPassedOn := len(args) == 1 && (format == "%s" || strings.HasSuffix(format, ": %s"))
	if isPassedOn {
		return
	}
	w := wording{format: format}
	for _, arg := range args {
		w.args = append(w.args, fmt.Sprint(arg))
	}
	if l.wordings == nil {
		l.wordings = map[*report.Problem]wording{}
	}
	l.wordings[p] = w
}

// likeness is what like warnings have in common. A folded warning names lines, so they must be of one file.
type likeness struct {
	kind       report.ProblemKind
	file, text string
}

// folded lists the warnings in order. One stands for its repeats, and for a run of others with the same wording.
func (l *List) folded() []*report.Problem {
	byFormat := func(p *report.Problem) likeness {
		return likeness{p.Kind, p.File, cmp.Or(l.wordings[p].format, p.Message)}
	}
	messages := map[likeness][]string{}
	for _, p := range l.warnings {
		known := messages[byFormat(p)]
		if len(known) < fewestLike && !slices.Contains(known, p.Message) {
			messages[byFormat(p)] = append(known, p.Message)
		}
	}

	var order []likeness
	groups := map[likeness][]*report.Problem{}
	for _, p := range l.warnings {
		key := byFormat(p)
		if len(messages[key]) < fewestLike {
			key.text = p.Message
		}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], p)
	}

	warnings := make([]*report.Problem, len(order))
	for i, key := range order {
		warnings[i] = l.fold(groups[key][0], groups[key][1:])
	}
	return warnings
}

// fold adds to a warning the lines of others like it, and what each is about where that differs.
func (l *List) fold(first *report.Problem, others []*report.Problem) *report.Problem {
	var lines, subjects []string
	for _, p := range others {
		line := strconv.Itoa(p.Line)
		subject := firstDifference(l.wordings[first].args, l.wordings[p].args)
		if subject != "" {
			subjects = append(subjects, subject+" on line "+line)
		} else if p.Line != first.Line && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	var parts []string
	if len(lines) > 0 {
		parts = append(parts, phrase.Agree(len(lines), "also on line ", "also on lines ")+firstFew(lines))
	}
	if len(subjects) > 0 {
		parts = append(parts, "likewise "+firstFew(subjects))
	}
	if len(parts) == 0 {
		return first
	}
	return New(first.Kind, first.Position, "%s (%s)", first.Message, strings.Join(parts, "; "))
}

func firstFew(items []string) string {
	list := strings.Join(items[:min(len(items), mostNamed)], ", ")
	if more := len(items) - mostNamed; more > 0 {
		list += " and " + strconv.Itoa(more) + " more"
	}
	return list
}

func firstDifference(args, others []string) string {
	for i := range min(len(args), len(others)) {
		if args[i] != others[i] {
			return others[i]
		}
	}
	return ""
}
