// Package compare sets runs side by side: two of them, or one for each value of a setting.
package compare

import (
	"cmp"
	"fmt"
	"sort"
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
	// Cluster and Queues set the statistics side by side. OnlyBefore and OnlyAfter name the queues without a match.
	Cluster    Pair     `json:"cluster"`
	Queues     []Pair   `json:"queues"`
	OnlyBefore []string `json:"onlyBefore,omitempty"`
	OnlyAfter  []string `json:"onlyAfter,omitempty"`
	// Causes is set once FindCauses has been asked, for runs of two releases.
	Causes *Causes `json:"causes,omitempty"`
	// SchedulersDiffer says that the runs have different sources, so that the lines of their texts are not worth comparing.
	SchedulersDiffer bool `json:"-"`
	// HasLength says that a run has more than its first step, so that there is a time to have statistics of.
	HasLength bool `json:"-"`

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

// Words gives both values, and the change between them if they are numbers. Sizes come in one unit.
func (d Difference) Words() (before, after, change string) {
	a, isNumber := d.Before.(int64)
	b, bothNumbers := d.After.(int64)
	if !isNumber || !bothNumbers || d.Unit.IsNever(min(a, b)) {
		return d.word(d.Before), d.word(d.After), ""
	}
	format := d.Unit.Format
	if wholeGigabytes := a%1024 == 0 && b%1024 == 0; d.Unit == Megabytes && wholeGigabytes {
		format = func(mb int64) string { return phrase.Count(mb/1024) + " GB" }
	} else if d.Unit == Megabytes {
		format = func(mb int64) string { return phrase.Count(mb) + " MB" }
	}
	if b > a {
		return format(a), format(b), "+" + format(b-a)
	}
	return format(a), format(b), "−" + format(a-b)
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

// Diff compares a run with its baseline over their whole length. Watch does so without keeping their steps.
func Diff(base, run *report.Report) Comparison { return diff(base, run, divergence(base, run)) }

func diff(base, run *report.Report, divergesAtMs int64) Comparison {
	c := Comparison{DivergesAtMs: divergesAtMs, Outcomes: []Difference{}, base: base, run: run}
	for _, o := range runOutcomes {
		if before, after := o.Of(base), o.Of(run); before != after {
			c.Outcomes = append(c.Outcomes, Difference{Label: o.Label, Unit: o.Unit, Before: before, After: after})
		}
	}
	before, after := exactCareers(base.Statistics), exactCareers(run.Statistics)
	ofApps := differences(timings(before), timings(after))
	if len(after) >= manyApps {
		sort.SliceStable(ofApps, func(i, j int) bool { return ofApps[i].shiftMs() > ofApps[j].shiftMs() })
	}
	c.Outcomes = append(c.Outcomes, ofApps...)
	c.SchedulersDiffer = base.Source != run.Source
	c.pairQueues(base.Statistics, run.Statistics)
	c.Text = c.summary(before, after)
	return c
}

// IsEmpty reports whether no figure differs.
func (c Comparison) IsEmpty() bool { return c.DivergesAtMs == Never && len(c.Outcomes) == 0 }

// shiftMs is how far a time has moved. An app that only one run has counts as not moved.
func (d Difference) shiftMs() int64 {
	a, hasBefore := d.Before.(int64)
	b, hasAfter := d.After.(int64)
	if !hasBefore || !hasAfter {
		return 0
	}
	return max(orForever(a), orForever(b)) - min(orForever(a), orForever(b))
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

// summary words what a comparison comes to: for a few apps how each fares, and for many their statistics.
func (c *Comparison) summary(base, run []*Career) string {
	if c.IsEmpty() {
		return "No figure differs from the baseline."
	}
	if len(run) >= manyApps {
		if news := c.statisticalNews(); len(news) > 0 {
			return "Against the baseline, " + strings.Join(news, "; ") + "."
		}
	}
	var texts []string
	for _, e := range Effects(base, run, "") {
		texts = append(texts, e.Text)
	}
	if len(texts) == 0 {
		return fmt.Sprintf("Figures differ from %s on, but every app fares the same.", phrase.Time(max(c.DivergesAtMs, 0)))
	}
	const most = 3
	if len(texts) > most {
		texts = append(texts[:most], phrase.Plural(len(texts)-most, "more difference")+" below")
	}
	return "Against the baseline, " + strings.Join(texts, "; ") + "."
}

// figure is one value of one run. A subject's first figure stands for all of them where the other run lacks it.
type figure struct {
	about subject.Subject
	label string
	unit  Unit
	value any
	// scheduler is set for a figure that the other scheduler does not have.
	scheduler string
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
	schedulers := map[string]bool{"": true}
	for _, f := range before {
		schedulers[f.scheduler] = true
		old[key{f.about, f.label}] = f.value
		had[f.about.Whole()] = true
	}
	for _, f := range after {
		was := old[key{f.about, f.label}]
		newAndListed := !had[f.about.Whole()] && has[f.about.Whole()]
		if was != f.value && !newAndListed && schedulers[f.scheduler] {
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
