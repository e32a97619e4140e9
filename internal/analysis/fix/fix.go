// Package fix searches for the changes of settings that cure an app at the least cost to others, and proves each one
// by running it.
package fix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// Result is the answer of a search.
type Result struct {
	App     string  `json:"app"`
	Trouble Trouble `json:"trouble"`
	Text    string  `json:"text"`
	// UntilMs is the end of the runs that the fixes were judged on, if the scenario's own is too early to tell.
	UntilMs int64 `json:"untilMs,omitempty"`
	// Fixes cure the app; the one that harms others least is first.
	Fixes []Fix `json:"fixes"`
	// Where no setting cures it, Short says what is lacking, and Remedies are the nearest things to a cure.
	Short    string `json:"short,omitempty"`
	Remedies []Fix  `json:"remedies,omitempty"`
	// Tried names the settings that were searched, in Runs runs. Exhausted says that the bound on runs or on time
	// ended the search.
	Tried     []knob.Knob `json:"tried"`
	Runs      int         `json:"runs"`
	Exhausted bool        `json:"exhausted"`
	// Warnings are those of the run without a change.
	Warnings []*report.Problem `json:"-"`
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
// After a minute, or at the context's deadline, it gives what it has found so far.
func Search(ctx context.Context, text, app string, progress func(done, total int)) (*Result, error) {
	parsed, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	return SearchIn(ctx, parsed, app, progress)
}

// SearchIn is Search for a scenario that has been read already. Faults and warnings have their places in its files.
func SearchIn(ctx context.Context, parsed *engine.Scenario, app string, progress func(done, total int)) (*Result, error) {
	began := time.Now()
	text := parsed.Text()
	s := &search{ctx: ctx, progress: progress, original: text, text: text, trials: map[string]*trial{}, limit: maxRuns - remedyRuns}
	s.goal = func(t *trial) bool { return t.cures }
	played, err := play(parsed, app, s.beforeStep)
	if err != nil {
		return nil, err
	}
	s.deadline = began.Add(maxTime)
	s.base = played.outcome()
	career := s.base.career(app)
	if career == nil {
		return nil, unknownApp(s.base, app)
	}
	s.was = patient{career, troubleOf(career)}
	r := &Result{App: app, Text: app + " " + s.was.describe() + ".", Fixes: []Fix{}, Tried: []knob.Knob{}}
	r.Warnings = s.base.Warnings
	if s.was.trouble != Healthy {
		s.later = played.playOn()
		s.lengthen(r)
	}
	if s.was.trouble != Healthy {
		s.run(r, played.witness)
	}
	r.Text += starterNote(s.base.Starter)
	r.Trouble = s.was.trouble
	r.Runs = len(s.order)
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return r, nil
	}
	return r, ctx.Err()
}

func unknownApp(run outcome, app string) error {
	var names []string
	for _, c := range run.careers {
		names = append(names, c.Name)
	}
	return fmt.Errorf("the run has no app %q%s", app, cmp.Or(phrase.Hint(app, names), "; it has "+cmp.Or(phrase.List(names), "none")))
}

func starterNote(starter report.Starter) string {
	switch {
	case starter.Apps:
		return " The apps are made up, so this is no advice for your cluster."
	case starter.Nodes:
		return " The nodes are made up, so this is no advice for your cluster."
	}
	return ""
}

// lengthen makes the run long enough to judge an app that still waits at its end. A longer run is no cure, since a
// cluster has no such setting: an app that then starts late has that for its trouble.
func (s *search) lengthen(r *Result) {
	endMs := s.later.Finding.AtMs
	isOver := slices.Contains([]Trouble{Preempted, Late, Slow}, s.was.trouble)
	if isOver || endMs <= s.base.Last().TimeMs {
		return
	}
	text, err := knob.Until.Set(s.text, phrase.ShortTime(endMs))
	if err != nil {
		return
	}
	is := s.later.career(s.was.Name)
	switch {
	case !isCured(s.was, is):
		if troubleOf(is) != s.was.trouble {
			return
		}
	case s.was.trouble == Stuck && is.Held:
		s.was.trouble = Late
	case s.was.trouble == Idle && is.IdleMs >= slowMs:
		s.was.trouble = Slow
	default:
		r.Text += " It needs only time: in a run to " + phrase.Time(endMs) + ", " + result(s.was, is) + "."
		s.was.trouble = Healthy
		return
	}
	s.text = text
	s.base = s.later
	s.was.Career = is
	r.UntilMs = endMs
	r.Text = is.Name + " " + s.was.describe() + ", in a run that goes on to " + phrase.Time(endMs) + "."
}

// run fills in the fixes, or else the remedies.
func (s *search) run(r *Result, ofBaseline *witness) {
	start := &trial{}
	start.takeEvidence(ofBaseline.evidenceOf(s.was.trouble))
	if isLengthened := r.UntilMs > 0; isLengthened {
		s.judge(start, s.text)
	}
	features := s.features()
	for _, p := range start.knobs {
		r.Tried = append(r.Tried, p.Knob)
	}
	for _, c := range slices.Concat(features...) {
		if !slices.Contains(r.Tried, c.Knob) {
			r.Tried = append(r.Tried, c.Knob)
		}
	}
	s.expect = runsPerKnob*len(start.knobs) + len(features)
	// Features take a run each, so they come first in case time runs out.
	var cures []*trial
	for _, t := range slices.Concat(s.tryFeatures(features), s.each(start.knobs)) {
		cures = appendNew(cures, t)
	}
	if !slices.ContainsFunc(cures, s.goal) {
		if t := s.together(start); t != nil {
			cures = appendNew(cures, t)
		}
	}
	r.Exhausted = s.exhausted()
	s.limit = maxRuns
	r.Fixes = s.fixes(cures)
	if len(cures) > 0 {
		return
	}
	if r.Exhausted {
		r.Text += " No setting that was tried cures that."
	} else {
		r.Text += " No setting that its decisions name cures that."
	}
	r.Short = shortage(start.obstacle)
	r.Remedies = s.fixes(s.remedies(start.knobs, features))
	r.Exhausted = r.Exhausted || s.stopped() != nil
}

// remedies finds the nodes or the patch that would cure an app, and the settings that ease its trouble the most.
func (s *search) remedies(knobs []knob.Position, features [][]knob.Change) (found []*trial) {
	unaided := relief(s.was, s.was.Career)
	most := unaided
	for _, t := range s.order {
		if t.app != nil && len(t.asked) == 1 {
			most = max(most, relief(s.was, t.app))
		}
	}
	if nodes := scenario.Read(s.text).Get("nodes", 0); nodes.Get("memory").IsScalar() {
		count := nodes.Get("count").Text()
		found = s.each([]knob.Position{{Knob: knob.NodeCount, Value: cmp.Or(count, "1")}})
	}
	for _, patch := range setting.Patches() {
		on, applies := s.base.Patches[patch.Name]
		// To go back to an older release is no advice.
		isDowngrade := on && patch.PartsReleases()
		if applies && !isDowngrade {
			found = append(found, s.each([]knob.Position{{Knob: knob.Knob{Key: patch.Name}, Value: strconv.FormatBool(on)}})...)
		}
	}
	if most > unaided {
		s.goal = func(t *trial) bool { return relief(s.was, t.app) >= most }
		found = append(found, s.each(knobs)...)
	}
	for _, changes := range features {
		if t := s.try(changes); t.app != nil && relief(s.was, t.app) > unaided {
			found = appendNew(found, t)
		}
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
	for kind, n := range gap.NonNegative().Resources.All() {
		lacks = append(lacks, phrase.Resource(float64(n), kind))
	}
	if len(lacks) == 0 || d.Containers.Count > 0 {
		return d.Text()
	}
	return d.Text() + " It is short of " + phrase.List(lacks) + "."
}

// fixes words the best of the trials.
func (s *search) fixes(trials []*trial) []Fix {
	const most = 5
	slices.SortStableFunc(trials, s.rank)
	fixes := []Fix{}
	for _, t := range trials[:min(len(trials), most)] {
		text, _, err := edit(s.original, t.asked)
		if err != nil {
			continue
		}
		f := Fix{Changes: t.changes, Result: result(s.was, t.app), Effects: t.effects, Scenario: text}
		f.Text = f.Instruction() + ": " + f.Result + "; " + f.Cost()
		fixes = append(fixes, f)
	}
	return fixes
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
