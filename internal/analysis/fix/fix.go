// Package fix searches for the smallest change of settings that cures an app, and proves each one by running it.
package fix

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// Result is the answer of a search.
type Result struct {
	App     string  `json:"app"`
	Trouble Trouble `json:"trouble"`
	Text    string  `json:"text"`
	// Fixes cure the app; the smallest is first.
	Fixes []Fix `json:"fixes"`
	// Where no setting cures it, Short says what is lacking, and Remedies are the nearest things to a cure.
	Short    string `json:"short,omitempty"`
	Remedies []Fix  `json:"remedies,omitempty"`
	// Tried names the settings that were searched, in Runs runs. Exhausted says that the bound on runs ended the search.
	Tried     []knob.Knob `json:"tried"`
	Runs      int         `json:"runs"`
	Exhausted bool        `json:"exhausted"`
}

// Fix is a change with what a run of it showed.
type Fix struct {
	Text    string        `json:"text"`
	Changes []knob.Change `json:"changes"`
	// Result is how the app fares, and Effects how the others do.
	Result  string           `json:"result"`
	Effects []compare.Effect `json:"effects"`
	// Scenario is the text with the changes made.
	Scenario string `json:"-"`
}

// All lists the fixes, or the remedies where there are none.
func (r *Result) All() []Fix { return slices.Concat(r.Fixes, r.Remedies) }

// remedyRuns is the part of the runs that is kept for the remedies.
const remedyRuns = 40

// Search looks for fixes for one app of the scenario in text. It reports its progress at every step of every run.
func Search(ctx context.Context, text, app string, progress func(done, total int)) (*Result, error) {
	s := &search{ctx: ctx, progress: progress, text: text, trials: map[string]*trial{}, limit: maxRuns - remedyRuns}
	s.goal = func(t *trial) bool { return t.cures }
	played, err := play(ctx, text, s.tick)
	if err != nil {
		return nil, err
	}
	s.base = played.report
	s.was = careerOf(played.report, app)
	if s.was == nil {
		return nil, unknownApp(played.report, app)
	}
	r := &Result{App: app, Trouble: troubleOf(s.was), Text: app + " " + Describe(s.was) + ".", Fixes: []Fix{}, Tried: []knob.Knob{}}
	if r.Trouble != Healthy {
		s.run(r, played.playOn(ctx))
	}
	r.Runs = len(s.order)
	return r, ctx.Err()
}

func unknownApp(r *report.Report, app string) error {
	var names []string
	for _, c := range compare.Careers(r) {
		names = append(names, c.Name)
	}
	return fmt.Errorf("the run has no app %q%s", app, cmp.Or(phrase.Hint(app, names), "; it has "+cmp.Or(phrase.List(names), "none")))
}

// run fills in the result, given the baseline played on past its end.
func (s *search) run(r *Result, later *report.Report) {
	s.later = later
	var longer []knob.Change
	// An app that waits in a run cut short is judged on a run that is long enough.
	if endMs := s.base.Last().TimeMs; r.Trouble != Preempted && r.Trouble != Late && later.Finding.AtMs > endMs {
		longer = []knob.Change{{Knob: knob.Until, From: phrase.ShortTime(endMs), To: phrase.ShortTime(later.Finding.AtMs)}}
		t := s.try(longer)
		if t.cures {
			r.Text = r.Text + " It needs only time."
			r.Fixes = s.fixes([]*trial{t}, nil)
			return
		}
		longer = nil
		if t.app != nil && troubleOf(t.app) == r.Trouble {
			longer = t.changes
			s.text = t.text
			s.base = later
			s.was = t.app
		}
	}
	e := gather(s.base, s.was, r.Trouble)
	start := &trial{obstacle: e.obstacle, knobs: e.knobs()}
	for _, p := range start.knobs {
		r.Tried = append(r.Tried, p.Knob)
	}
	s.expect = runsPerKnob * len(start.knobs)
	cures := s.each(start.knobs)
	if len(cures) == 0 {
		if t := s.together(start); t != nil {
			cures = append(cures, t)
		}
	}
	r.Exhausted = s.exhausted()
	s.limit = maxRuns
	r.Fixes = s.fixes(cures, longer)
	if len(cures) == 0 {
		r.Text += " No setting that its decisions name cures that."
		r.Short = shortage(e.obstacle)
		r.Remedies = s.fixes(s.remedies(start.knobs), longer)
	}
}

// remedies finds the nodes or the patch that would cure an app, and the settings that ease its trouble the most.
func (s *search) remedies(knobs []knob.Position) (found []*trial) {
	unaided := relief(s.was, s.was)
	most := unaided
	for _, t := range s.order {
		if t.app != nil && len(t.asked) == 1 && t.asked[0].Knob != knob.Until {
			most = max(most, relief(s.was, t.app))
		}
	}
	if nodes := scenario.Read(s.text).Get("nodes", 0); nodes.Get("memory").IsScalar() {
		count := nodes.Get("count").Text()
		found = s.each([]knob.Position{{Knob: knob.NodeCount, Value: cmp.Or(count, "1")}})
	}
	for _, patch := range slices.Sorted(maps.Keys(s.base.Patches)) {
		found = append(found, s.each([]knob.Position{{Knob: knob.Knob{Key: patch}, Value: strconv.FormatBool(s.base.Patches[patch])}})...)
	}
	if most > unaided {
		s.goal = func(t *trial) bool { return relief(s.was, t.app) >= most }
		found = append(found, s.each(knobs)...)
	}
	return found
}

// shortage says what the app lacks, from the decision that held it last.
func shortage(d *report.Decision) string {
	if d == nil {
		return ""
	}
	terms := strings.Fields(d.Comparison())
	if len(terms) == 0 {
		return d.Text()
	}
	left, _ := d.Operand(terms[0])
	right, _ := d.Operand(terms[2])
	gap := left.Amount.Sub(right.Amount)
	if terms[1][0] == '<' {
		gap = right.Amount.Sub(left.Amount)
	}
	var lacks []string
	if gap.Memory > 0 {
		lacks = append(lacks, phrase.Memory(gap.Memory))
	}
	if gap.VCores > 0 && (d.Measure == report.ByEach || d.Measure == report.ByDominant) {
		lacks = append(lacks, phrase.Plural(gap.VCores, "vcore"))
	}
	if len(lacks) == 0 || d.Containers.Count > 0 {
		return d.Text()
	}
	return d.Text() + " It is short of " + phrase.List(lacks) + "."
}

// fixes words the trials, smallest first, and runs each again to learn what it costs the others.
func (s *search) fixes(trials []*trial, also []knob.Change) []Fix {
	const most = 5
	slices.SortStableFunc(trials, func(a, b *trial) int { return cmp.Compare(s.size(a), s.size(b)) })
	fixes := []Fix{}
	for _, t := range trials[:min(len(trials), most)] {
		played, err := play(s.ctx, t.text, s.tick)
		if err != nil {
			continue
		}
		f := Fix{Changes: slices.Concat(t.changes, also), Result: result(s.was, t.app), Scenario: t.text}
		base, changed := s.base, played.report
		if troubleOf(s.was) == Preempted {
			// Those who would have had the room lose it only after the kills, which may come past the last step.
			base = s.later
			changed = played.playOn(s.ctx)
		}
		f.Effects = compare.Effects(base, changed, s.was.Name)
		f.Text = f.Instruction() + ": " + f.Result + "; " + f.Cost()
		fixes = append(fixes, f)
	}
	return fixes
}

// size ranks a trial by how much it changes. One that delays the app itself ranks below all that do not.
func (s *search) size(t *trial) (size float64) {
	if delayed(s.was, t.app) {
		size = maxTogether
	}
	for _, c := range t.changes {
		size += c.Size()
		if c.IsProposal() {
			size++
		}
	}
	return size
}

// Instruction words the changes.
func (f Fix) Instruction() string {
	texts := make([]string, len(f.Changes))
	for i, c := range f.Changes {
		texts[i] = c.String()
		if c.IsProposal() {
			texts[i] += " (a proposal that no release has)"
		}
	}
	return strings.Join(texts, ", and ")
}

// Harms reports whether any other app fares worse.
func (f Fix) Harms() bool { return len(f.Effects) > 0 && f.Effects[0].Harmful }

// Cost words the harm to other apps.
func (f Fix) Cost() string {
	const most = 2
	var texts []string
	unnamed := 0
	for _, e := range f.Effects {
		if e.Harmful && len(texts) < most {
			texts = append(texts, e.Text)
		} else if e.Harmful {
			unnamed += len(e.Apps)
		}
	}
	if unnamed > 0 {
		texts = append(texts, phrase.Plural(unnamed, "more app")+phrase.Agree(unnamed, " fares", " fare")+" worse")
	}
	return cmp.Or(strings.Join(texts, "; "), "no other app fares worse")
}
