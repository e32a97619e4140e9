package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Effect is one way in which some apps fare differently than in the baseline.
type Effect struct {
	Apps    []string `json:"apps"`
	Text    string   `json:"text"`
	Harmful bool     `json:"harmful"`
}

// appEffect is an effect on one app: a verb in its two forms, and what follows it.
type appEffect struct {
	one, many, rest string
	harmful         bool
}

// Effects says how each app but one fares against the baseline, the harm first. Apps that fare alike share an entry.
func Effects(base, run []*Career, except string) []Effect {
	before := map[string]*Career{}
	for _, c := range base {
		before[c.Name] = c
	}
	var kinds []appEffect
	apps := map[appEffect][]string{}
	for _, c := range run {
		if f, ok := effectOn(before[c.Name], c); ok && c.Name != except {
			if apps[f] == nil {
				kinds = append(kinds, f)
			}
			apps[f] = append(apps[f], c.Name)
		}
	}
	effects := make([]Effect, len(kinds))
	for i, f := range kinds {
		names := apps[f]
		effects[i] = Effect{names, strings.TrimSpace(phrase.List(names) + " " + phrase.Agree(len(names), f.one, f.many) + " " + f.rest), f.harmful}
	}
	slices.SortStableFunc(effects, func(a, b Effect) int { return int(oneIf(b.Harmful) - oneIf(a.Harmful)) })
	return effects
}

// effectOn picks the difference that matters most to an app's owner.
func effectOn(was, is *Career) (appEffect, bool) {
	switch {
	case was == nil:
		return appEffect{}, false
	case is.State == report.Rejected && was.State != report.Rejected:
		return appEffect{"is", "are", "rejected", true}, true
	case startMatters(was, is):
		return timing("starts", "start", was.StartMs, is.StartMs), true
	case is.FinishMs != was.FinishMs:
		return timing("finishes", "finish", was.FinishMs, is.FinishMs), true
	case is.Killed != was.Killed:
		return tally("killed", was.Killed, is.Killed), true
	case is.Containers < was.Containers:
		return appEffect{"loses", "each lose", phrase.Plural(was.Containers-is.Containers, "container"), true}, true
	case is.Containers > was.Containers:
		return appEffect{"gains", "each gain", phrase.Plural(is.Containers-was.Containers, "container"), false}, true
	case is.Marked != was.Marked:
		return tally("marked", was.Marked, is.Marked), true
	case is.StartMs != was.StartMs:
		return timing("starts", "start", was.StartMs, is.StartMs), true
	}
	return appEffect{}, false
}

// startMatters reports whether a change of an app's start is its chief news. Another turn among the heartbeats is not.
func startMatters(was, is *Career) bool {
	switch {
	case is.StartMs == was.StartMs:
		return false
	case min(is.StartMs, was.StartMs) == Never:
		return true
	case !is.Held && !was.Held && is.SubmitMs == was.SubmitMs:
		return false
	}
	return (is.FinishMs == Never) == (was.FinishMs == Never)
}

func timing(one, many string, wasMs, isMs int64) appEffect {
	switch {
	case isMs == Never:
		return appEffect{"no longer " + one, "no longer " + many, "", true}
	case wasMs == Never:
		return appEffect{"now " + one, "now " + many, "at " + phrase.Time(isMs), false}
	case isMs > wasMs:
		return appEffect{one, many, phrase.Time(isMs-wasMs) + " later", true}
	}
	return appEffect{one, many, phrase.Time(wasMs-isMs) + " sooner", false}
}

func tally(what string, was, is int) appEffect {
	rest := phrase.Plural(is, "container") + " " + what
	if was > 0 {
		rest += fmt.Sprint(" instead of ", was)
	}
	return appEffect{"has", "each have", rest, is > was}
}
