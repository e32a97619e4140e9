package lesson

import (
	"maps"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Verdict is how an attempt at a challenge stands.
type Verdict struct {
	// Forbidden names something that was changed against the rules. The goals are then not tried.
	Forbidden string
	// Unmet holds, for each goal, the first figure that falls short, or nil.
	Unmet []*report.Check
}

// Met reports whether the goal at an index is achieved.
func (v Verdict) Met(goal int) bool { return v.Forbidden == "" && v.Unmet[goal] == nil }

// Solved reports whether every goal is met within the rules.
func (v Verdict) Solved() bool {
	return v.Forbidden == "" && !slices.ContainsFunc(v.Unmet, func(c *report.Check) bool { return c != nil })
}

// Judge runs the learner's scenario against the challenge.
func (l *Lesson) Judge(attempt string) (Verdict, error) {
	start, err := edited(l.Scenario, l.Challenge.Edit)
	if err != nil {
		return Verdict{}, err
	}
	before, err := factsOf(start)
	if err != nil {
		return Verdict{}, err
	}
	after, err := factsOf(attempt)
	if err != nil {
		return Verdict{}, err
	}
	verdict := Verdict{Forbidden: forbidden(before, after, l.Challenge.MayChange)}
	if verdict.Forbidden != "" {
		return verdict, nil
	}
	for _, goal := range l.Challenge.Goals {
		check, err := unmet(attempt, goal.Expect)
		if err != nil {
			return Verdict{}, err
		}
		verdict.Unmet = append(verdict.Unmet, check)
	}
	return verdict, nil
}

// forbidden names the first fact that changed and that mayChange does not allow, or is "".
func forbidden(before, after map[string]string, mayChange []string) string {
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		allows := func(name string) bool {
			return strings.Contains(strings.ToLower("."+path+"."), strings.ToLower("."+name+"."))
		}
		if before[path] != after[path] && !slices.ContainsFunc(mayChange, allows) {
			return path
		}
	}
	return ""
}

// factsOf is what a scenario says, less the keys that a learner is always free to change.
func factsOf(text string) (map[string]string, error) {
	if _, err := engine.Parse(text); err != nil {
		return nil, err
	}
	return scenario.Read(text).Facts("title", "about", "charts", "until", "notes", "expect"), nil
}
