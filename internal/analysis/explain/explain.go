// Package explain answers why and why not. It picks and orders the decisions that a run recorded, and works nothing
// out again.
package explain

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// Answer explains one subject at one step.
type Answer struct {
	Subject string `json:"subject"`
	TimeMs  int64  `json:"timeMs"`
	// Text is the answer in one sentence. Because is the decision that it comes from, unless it only reads the report.
	Text    string `json:"text"`
	Because *Entry `json:"because,omitempty"`
	// Settings decide a figure that no decision works out.
	Settings []*report.Setting `json:"settings,omitempty"`
	// Parts are what a total is made of.
	Parts    []Part    `json:"parts,omitempty"`
	Sections []Section `json:"sections"`
}

// Part is one term of a total.
type Part struct {
	Subject string `json:"subject"`
	Name    string `json:"name"`
	Value   string `json:"value"`
}

// Section is the decisions that answer one further question.
type Section struct {
	Title   string  `json:"title"`
	Entries []Entry `json:"entries"`
	// Omitted counts the entries past maxEntries.
	Omitted int `json:"omitted,omitempty"`
}

// maxEntries bounds a section, and the parts of a total.
const maxEntries = 40

// Entry is a decision and the step that made it.
type Entry struct {
	*report.Decision
	Step   int
	TimeMs int64
}

// MarshalJSON adds the working to the decision.
func (e Entry) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		TimeMs     int64            `json:"timeMs"`
		Decision   *report.Decision `json:"decision"`
		Arithmetic []string         `json:"arithmetic"`
	}{e.TimeMs, e.Decision, e.Arithmetic()})
}

// Kind says which question the decision answers.
func (e Entry) Kind() reason.Kind { return kindOf(e.Decision) }

func kindOf(d *report.Decision) reason.Kind { return reason.Lookup(d.Reason).Kind }

// inquiry is one question put to one step.
type inquiry struct {
	*Answer
	run   *report.Report
	index int
	step  *report.Step
	told  map[*report.Decision]bool
}

// Why explains a subject at the step of that index.
func Why(r *report.Report, index int, about subject.Subject) (*Answer, error) {
	q := newInquiry(r, index)
	q.Subject = about.String()
	explain := map[subject.Kind]func(subject.Subject) bool{
		subject.App: q.app, subject.Container: q.container, subject.Queue: q.queue,
		subject.Cluster: q.cluster, subject.User: q.user, subject.Node: q.node,
	}[about.Kind]
	if explain == nil || !explain(about) {
		return nil, fmt.Errorf("there is no %s %q at %s", about.Kind, about.Name, phrase.Time(q.TimeMs))
	}
	if q.Text == "" {
		return nil, fmt.Errorf("%s %s has no figure %q; figures are named as in the JSON report", about.Kind, about.Name, about.Figure)
	}
	return q.Answer, nil
}

func newInquiry(r *report.Report, index int) *inquiry {
	step := r.Steps[index]
	return &inquiry{&Answer{TimeMs: step.TimeMs, Sections: []Section{}}, r, index, step, map[*report.Decision]bool{}}
}

// filter tests a decision.
type filter func(*report.Decision) bool

func (f filter) and(g filter) filter { return func(d *report.Decision) bool { return f(d) && g(d) } }

func (f filter) or(g filter) filter { return func(d *report.Decision) bool { return f(d) || g(d) } }

func ofKind(kinds ...reason.Kind) filter {
	return func(d *report.Decision) bool { return slices.Contains(kinds, kindOf(d)) }
}

func explaining(figures ...string) filter {
	return func(d *report.Decision) bool {
		return slices.ContainsFunc(reason.Lookup(d.Reason).Figures, func(f string) bool { return slices.Contains(figures, f) })
	}
}

// ofCluster passes the decisions that are about no queue or app.
var ofCluster filter = func(d *report.Decision) bool { return d.Queue == "" && d.App == "" }

func (q *inquiry) at(index int, test filter) (found []Entry) {
	step := q.run.Steps[index]
	for _, d := range step.Decisions {
		if test(d) {
			found = append(found, Entry{d, index, step.TimeMs})
		}
	}
	return found
}

// now lists the decisions of this step that pass a test.
func (q *inquiry) now(test filter) []Entry { return q.at(q.index, test) }

// latest is now for the last step that has any such decision.
func (q *inquiry) latest(test filter) []Entry {
	for i := q.index; i >= 0; i-- {
		if i < q.index && slices.Equal(q.run.Steps[i].Decisions, q.run.Steps[i+1].Decisions) {
			continue
		}
		if found := q.at(i, test); len(found) > 0 {
			return found
		}
	}
	return nil
}

// history lists such decisions up to this step, without those that only say again what is known of a container.
func (q *inquiry) history(test filter) (found []Entry) {
	type fact struct {
		what      string
		container int
	}
	known := map[fact]bool{}
	for i := range q.index + 1 {
		if i > 0 && slices.Equal(q.run.Steps[i].Decisions, q.run.Steps[i-1].Decisions) {
			continue
		}
		for _, e := range q.at(i, test) {
			what := e.Reason
			first := e.Containers.First
			last := e.Containers.First + max(e.Containers.Count-1, 0)
			if e.Kind() == reason.Marked && e.Comparison() == "" {
				what = string(reason.Marked) // A mark, and a mark that waits.
			}
			if known[fact{what, first}] && known[fact{what, last}] {
				continue
			}
			for id := first; id <= last; id++ {
				known[fact{what, id}] = true
			}
			found = append(found, e)
		}
	}
	return found
}

// lead makes the first entry the answer, unless there is one already.
func (q *inquiry) lead(entries []Entry) {
	if q.Text == "" && len(entries) > 0 {
		q.Because = &entries[0]
		q.Text = entries[0].Text()
		q.told[entries[0].Decision] = true
		if q.Because.Step != q.index {
			q.Text = "At " + phrase.Time(q.Because.TimeMs) + ": " + q.Text
		}
	}
}

// say gives an answer that is read from the report, unless there is one already.
func (q *inquiry) say(format string, args ...any) {
	if q.Text == "" {
		q.Text = fmt.Sprintf(format, args...)
	}
}

// add appends a section of the entries that the answer does not hold yet.
func (q *inquiry) add(title string, entries ...[]Entry) {
	section := Section{Title: title}
	for _, e := range slices.Concat(entries...) {
		switch {
		case q.told[e.Decision]:
		case len(section.Entries) < maxEntries:
			section.Entries = append(section.Entries, e)
		default:
			section.Omitted++
		}
		q.told[e.Decision] = true
	}
	if len(section.Entries) > 0 {
		q.Sections = append(q.Sections, section)
	}
}

func newestFirst(entries []Entry) []Entry {
	entries = slices.Clone(entries)
	slices.Reverse(entries)
	return entries
}
