// Package compare sets runs side by side: two of them, or one for each value of a setting.
package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// Comparison is how a run differs from a baseline.
type Comparison struct {
	Text string `json:"text"`
	// DivergesAtMs is the time of the first step whose figures differ, or Never.
	DivergesAtMs int64 `json:"divergesAtMs"`
	// Outcomes are the differences over the whole run, and Figures those of the step at AtMs.
	Outcomes []Difference `json:"outcomes"`
	AtMs     int64        `json:"atMs"`
	Figures  []Difference `json:"figures"`

	base, run *report.Report
}

// Difference is one figure that is not the same in both runs.
type Difference struct {
	// Subject is what `yarnlab explain` takes to explain the figure; Of and Label name it for a reader.
	Subject string `json:"subject,omitempty"`
	Of      string `json:"of,omitempty"`
	Label   string `json:"label"`
	// Before and After are numbers in Unit, or words where Unit is empty. One that does not exist is nil.
	Unit   Unit `json:"unit,omitempty"`
	Before any  `json:"before"`
	After  any  `json:"after"`
}

// Words gives both values, and the change between them if they are numbers.
func (d Difference) Words() (before, after, change string) {
	a, isNumber := d.Before.(int64)
	b, bothNumbers := d.After.(int64)
	switch {
	case !isNumber || !bothNumbers || d.Unit == Millis && min(a, b) == Never:
	case b > a:
		change = "+" + d.Unit.Format(b-a)
	default:
		change = "−" + d.Unit.Format(a-b)
	}
	return d.word(d.Before), d.word(d.After), change
}

func (d Difference) word(value any) string {
	switch value := value.(type) {
	case int64:
		return d.Unit.Format(value)
	case string:
		return value
	}
	return "none"
}

// Diff compares a run with its baseline over their whole length.
func Diff(base, run *report.Report) Comparison {
	c := Comparison{DivergesAtMs: divergence(base, run), Outcomes: []Difference{}, base: base, run: run}
	for _, o := range Outcomes {
		if before, after := o.Of(base), o.Of(run); before != after {
			c.Outcomes = append(c.Outcomes, Difference{Label: o.Label, Unit: o.Unit, Before: before, After: after})
		}
	}
	c.Outcomes = append(c.Outcomes, differences(timings(base), timings(run))...)
	c.Text = summary(base, run, c.DivergesAtMs)
	return c
}

// At adds the differences between the steps at one time.
func (c Comparison) At(atMs int64) Comparison {
	c.AtMs = atMs
	c.Figures = differences(figures(stepAt(c.base, atMs)), figures(stepAt(c.run, atMs)))
	return c
}

// stepAt returns the last step that is not after a time.
func stepAt(r *report.Report, atMs int64) *report.Step {
	return r.Steps[min(max(atMs/r.IntervalMs, 0), int64(len(r.Steps)-1))]
}

func summary(base, run *report.Report, divergesAtMs int64) string {
	if divergesAtMs == Never {
		return "No figure differs from the baseline."
	}
	effects := Effects(base, run, "")
	texts := make([]string, len(effects))
	for i, e := range effects {
		texts[i] = e.Text
	}
	if len(texts) == 0 {
		return fmt.Sprintf("Figures differ from %s on, but every app fares the same.", phrase.Time(divergesAtMs))
	}
	const most = 3
	if len(texts) > most {
		texts = append(texts[:most], phrase.Plural(len(texts)-most, "more difference")+" below")
	}
	return "Against the baseline, " + strings.Join(texts, "; ") + "."
}

func divergence(base, run *report.Report) int64 {
	var times []int64
	for _, step := range slices.Concat(base.Steps, run.Steps) {
		times = append(times, step.TimeMs)
	}
	slices.Sort(times)
	lastA, lastB := &report.Step{}, &report.Step{}
	for _, atMs := range slices.Compact(times) {
		a, b := stepAt(base, atMs), stepAt(run, atMs)
		changed := !sameState(a, lastA) || !sameState(b, lastB)
		if changed && len(differences(figures(a), figures(b))) > 0 {
			return atMs
		}
		lastA = a
		lastB = b
	}
	return Never
}

func sameState(a, b *report.Step) bool {
	return slices.Equal(a.Apps, b.Apps) && slices.Equal(a.Queues, b.Queues)
}

// figure is one value of one run. A subject's first figure stands for all of them where the other run lacks it.
type figure struct {
	about subject.Subject
	label string
	unit  Unit
	value any
}

func differences(before, after []figure) []Difference {
	type key struct {
		about subject.Subject
		label string
	}
	found := []Difference{}
	old := map[key]any{}
	had := map[subject.Subject]bool{}
	has := map[subject.Subject]bool{}
	for _, f := range before {
		old[key{f.about, f.label}] = f.value
		had[f.about.Whole()] = true
	}
	for _, f := range after {
		was := old[key{f.about, f.label}]
		newAndListed := !had[f.about.Whole()] && has[f.about.Whole()]
		if was != f.value && !newAndListed {
			found = append(found, f.differs(was, f.value))
		}
		has[f.about.Whole()] = true
	}
	for _, f := range before {
		if !has[f.about.Whole()] {
			found = append(found, f.differs(f.value, nil))
			has[f.about.Whole()] = true
		}
	}
	return found
}

func (f figure) differs(before, after any) Difference {
	return Difference{f.about.String(), cmp.Or(f.about.Name, "cluster"), f.label, f.unit, before, after}
}
