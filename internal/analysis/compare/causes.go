package compare

import (
	"context"
	"slices"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Causes says which of the changes between two releases account for the difference between two runs.
type Causes struct {
	Text string `json:"text"`
	// Switches make the baseline's figures the other run's in every step, and none of them can be spared.
	Switches []Switch `json:"switches"`
	// Candidates counts the switches in which the two sides differ.
	Candidates int `json:"candidates"`
}

// Switch is a patch switch in the state that the later side has it.
type Switch struct {
	Name  string `json:"name"`
	On    bool   `json:"on"`
	Label string `json:"label"`
	Help  string `json:"help"`
	// IsProposal says that Name is no JIRA id.
	IsProposal bool `json:"-"`
}

// Words names the switch and its state.
func (s Switch) Words() string {
	if s.On {
		return s.Name + " on"
	}
	return s.Name + " off"
}

// FindCauses turns switches of the baseline until its figures are those of the run. The two are known to differ.
// It halves the candidates, so a cause among n of them takes about log n trials. progress gets the count of trials.
func FindCauses(ctx context.Context, base, run *engine.Scenario, progress func(trials int)) (*Causes, error) {
	s := &causeSearch{baseline: base.Text(), run: run, progress: progress}
	candidates := differingSwitches(scenario.Read(s.baseline), scenario.Read(run.Text()))
	c := &Causes{Switches: []Switch{}, Candidates: len(candidates)}
	if len(candidates) == 0 || !s.account(ctx, candidates) {
		c.Text = "The change of release does not account for this alone: the two sides differ in more than their switches."
		return c, ctx.Err()
	}
	c.Switches = s.needed(ctx, nil, candidates)
	if len(c.Switches) > 1 {
		// One later change may do the work of several earlier ones.
		alone := func(one Switch) bool { return s.account(ctx, []Switch{one}) }
		if i := slices.IndexFunc(candidates, alone); i >= 0 {
			c.Switches = candidates[i : i+1]
		}
	}
	var words []string
	for _, cause := range c.Switches {
		if cause.On {
			words = append(words, cause.Name)
		} else {
			words = append(words, "the lack of "+cause.Name)
		}
	}
	c.Text = "Of " + phrase.Plural(len(candidates), "change") + " between the releases, the difference comes from " +
		phrase.List(words) + " alone."
	return c, ctx.Err()
}

func differingSwitches(before, after *scenario.Document) (switches []Switch) {
	scope := setting.ScopeOf(string(after.Source()))
	for _, p := range setting.Patches() {
		if on := after.Has(p); p.Scope&scope != 0 && on != before.Has(p) {
			switches = append(switches, Switch{Name: p.Name, On: on, Label: p.Label, Help: p.Help, IsProposal: p.IsProposal()})
		}
	}
	return switches
}

type causeSearch struct {
	baseline string
	run      *engine.Scenario
	trials   int
	progress func(trials int)
}

// needed picks from candidates those that must join kept. Together the two lists account for the run, and kept
// alone does not.
func (s *causeSearch) needed(ctx context.Context, kept, candidates []Switch) []Switch {
	if len(candidates) == 1 {
		return candidates
	}
	first, second := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	if s.account(ctx, slices.Concat(kept, first)) {
		return s.needed(ctx, kept, first)
	}
	ofSecond := s.needed(ctx, slices.Concat(kept, first), second)
	kept = slices.Concat(kept, ofSecond)
	if s.account(ctx, kept) {
		return ofSecond
	}
	return slices.Concat(s.needed(ctx, kept, first), ofSecond)
}

// account reports whether the baseline with these switches gives the run's figures. A mix that is refused does not.
func (s *causeSearch) account(ctx context.Context, switches []Switch) bool {
	s.trials++
	s.progress(s.trials)
	text := s.baseline
	for _, turned := range switches {
		var err error
		text, err = scenario.Read(text).SetPatch(turned.Name, turned.On)
		if err != nil {
			return false
		}
	}
	trial, err := engine.Parse(text)
	if err != nil {
		return false
	}
	a, b := Start(trial), Start(s.run)
	differs := false
	// A trial that fails need not be played to its end.
	err = playTogether(ctx, a, b, func(_, divergesAtMs int64) bool {
		differs = divergesAtMs != Never
		return !differs
	})
	return err == nil && !differs && diff(a.Report, b.Report, Never).IsEmpty()
}
