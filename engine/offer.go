package engine

import (
	"context"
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
		if size == 2 {
			// The sets of all the switches that part releases would be too many to try.
			toggles = slices.DeleteFunc(toggles, func(t toggle) bool { return t.patch != nil && t.patch.PartsReleases() })
		}
		for _, set := range subsets(toggles, size) {
			if ctx.Err() != nil {
				break
			}
			model, offer := flip(s.model, set)
			if holds(ctx, model) {
				offers = append(offers, offer)
			}
		}
	}
	return offers
}

// holds reports whether a scenario runs and meets all its expectations.
func holds(ctx context.Context, model *scenario.Scenario) bool {
	// Some sixty runs must together stay within the limits of about one.
	r, err := Run(ctx, &Scenario{model: model}, Options{MaxWork: limit.Work / 64, MaxEntries: limit.Entries / 64})
	return err == nil && !slices.ContainsFunc(r.Checks, func(c report.Check) bool { return !c.Passed })
}

// unsetToggles lists the switches that apply to a scenario and that it does not set.
func unsetToggles(model *scenario.Scenario) (toggles []toggle) {
	scope := setting.ScopeOf(string(model.Source))
	for _, patch := range setting.Patches() {
		written := slices.ContainsFunc(model.Patches, func(p scenario.Patch) bool { return p.Name == patch.Name })
		if written || patch.Scope&scope == 0 {
			continue
		}
		label := patch.Name + " on"
		if model.Has(patch) {
			label = patch.Name + " off"
		}
		toggles = append(toggles, toggle{label: label, patch: patch})
	}
	if scope != setting.Testbed {
		return toggles
	}
	for _, t := range []toggle{
		{label: "balancing on", key: setting.Balance.Key, value: "true"},
		{label: "intra-queue preemption on", key: setting.IntraQueuePreemption.Key, value: "true"},
		{label: "preemption for reserved containers on", key: setting.SelectForReservations.Key, value: "true"},
		{label: "the dominant calculator", key: setting.ResourceCalculator.Key, value: setting.DominantCalculator},
	} {
		written := slices.ContainsFunc(model.Conf, func(p scenario.Property) bool { return p.Key == t.key })
		if !written {
			toggles = append(toggles, t)
		}
	}
	return toggles
}

// subsets lists every way to pick so many of the toggles.
func subsets(toggles []toggle, size int) (sets [][]toggle) {
	if size == 0 {
		return [][]toggle{nil}
	}
	for i, last := range toggles {
		for _, set := range subsets(toggles[:i], size-1) {
			sets = append(sets, append(set, last))
		}
	}
	return sets
}

// flip copies a scenario with the toggles turned.
func flip(original *scenario.Scenario, toggles []toggle) (*scenario.Scenario, Offer) {
	model := *original
	at := model.SourceAt
	offer := Offer{Patches: map[string]bool{}, Conf: map[string]string{}}
	var labels []string
	for _, t := range toggles {
		labels = append(labels, t.label)
		// Clip makes append copy the list, which the original still uses.
		if t.patch != nil {
			patch := scenario.Patch{Name: t.patch.Name, On: !original.Has(t.patch), At: at}
			offer.Patches[patch.Name] = patch.On
			model.Patches = append(slices.Clip(model.Patches), patch)
		} else {
			property := scenario.Property{Key: t.key, Value: t.value, KeyAt: at, ValueAt: at}
			offer.Conf[t.key] = t.value
			model.Conf = append(slices.Clip(model.Conf), property)
		}
	}
	offer.Label = strings.Join(labels, " and ")
	return &model, offer
}
