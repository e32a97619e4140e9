package engine

import (
	"context"
	"math/bits"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Offer is a set of switches under which all of a scenario's expectations hold.
type Offer struct {
	// Label says the change in words, such as "YARN-3849 off and balancing on".
	Label string
	// Patches and Conf are what to add to the scenario's keys of those names.
	Patches map[string]bool
	Conf    map[string]string
}

// toggle is a patch, or a property that an old test took for granted or its class's setup method sets.
type toggle struct {
	label      string
	patch      *setting.Patch
	key, value string
}

// Offers finds the smallest sets of up to three switches that make a scenario's failing expectations hold. Each
// is proved by a run. It leaves alone the switches that the scenario sets, and finds none if nothing fails.
func Offers(ctx context.Context, s *Scenario) []Offer {
	const mostSwitches = 3
	if len(s.model.Expect) == 0 || holds(ctx, s.model) {
		return nil
	}
	toggles := unsetToggles(s.model)
	var offers []Offer
	for size := 1; size <= mostSwitches && offers == nil; size++ {
		for set := range uint(1) << len(toggles) {
			if bits.OnesCount(set) == size && ctx.Err() == nil {
				if model, offer := flip(s.model, toggles, set); holds(ctx, model) {
					offers = append(offers, offer)
				}
			}
		}
	}
	return offers
}

func holds(ctx context.Context, model *scenario.Scenario) bool {
	// Some sixty runs must together stay within the limits of about one.
	r, err := Run(ctx, &Scenario{model: model}, Options{MaxWork: limit.Work / 64, MaxEntries: limit.Entries / 64})
	return err == nil && !slices.ContainsFunc(r.Checks, func(c report.Check) bool { return !c.Passed })
}

func unsetToggles(model *scenario.Scenario) (toggles []toggle) {
	scope := setting.ScopeOf(string(model.Source))
	for _, patch := range setting.Patches() {
		if patch.Scope&scope != 0 && !slices.ContainsFunc(model.Patches, func(p scenario.Patch) bool { return p.Name == patch.Name }) {
			label := patch.Name + " on"
			if patch.Merged {
				label = patch.Name + " off"
			}
			toggles = append(toggles, toggle{label: label, patch: patch})
		}
	}
	for _, t := range []toggle{
		{label: "balancing on", key: setting.Balance.Key, value: "true"},
		{label: "intra-queue preemption on", key: setting.IntraQueuePreemption.Key, value: "true"},
		{label: "preemption for reserved containers on", key: setting.SelectForReservations.Key, value: "true"},
		{label: "the dominant calculator", key: setting.ResourceCalculator.Key, value: setting.DominantCalculator},
	} {
		if scope == setting.Testbed && !slices.ContainsFunc(model.Conf, func(p scenario.Property) bool { return p.Key == t.key }) {
			toggles = append(toggles, t)
		}
	}
	return toggles
}

// flip copies a scenario with the toggles whose bits are in set.
func flip(original *scenario.Scenario, toggles []toggle, set uint) (*scenario.Scenario, Offer) {
	model, offer := *original, Offer{Patches: map[string]bool{}, Conf: map[string]string{}}
	var labels []string
	for i, t := range toggles {
		if set&(1<<i) == 0 {
			continue
		}
		if labels = append(labels, t.label); t.patch != nil {
			offer.Patches[t.patch.Name] = !t.patch.Merged
			model.Patches = append(slices.Clip(model.Patches), scenario.Patch{Name: t.patch.Name, On: !t.patch.Merged, At: model.SourceAt})
		} else {
			offer.Conf[t.key] = t.value
			model.Conf = append(slices.Clip(model.Conf), scenario.Property{Key: t.key, Value: t.value, KeyAt: model.SourceAt, ValueAt: model.SourceAt})
		}
	}
	offer.Label = strings.Join(labels, " and ")
	return &model, offer
}
