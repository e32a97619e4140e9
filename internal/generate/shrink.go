package generate

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// Shrink returns a smaller scenario of the family that still fails, starting from the choices that made one.
// It calls fails at most tries times.
func (f Family) Shrink(choices []int, hadoop setting.Release, tries int, fails func(Scenario) bool) Scenario {
	best := f.Make(&Source{Hadoop: hadoop, replay: choices})
	size, tried := len(best.JSON()), map[string]bool{best.JSON(): true}
	accept := func(candidate []int) bool {
		source := &Source{Hadoop: hadoop, replay: candidate}
		scenario := f.Make(source)
		text := scenario.JSON()
		if tries <= 0 || len(text) > size || tried[text] {
			return false
		}
		tries--
		tried[text] = true
		if !fails(scenario) {
			return false
		}
		best = scenario
		size = len(text)
		choices = source.Choices
		return true
	}
	for improved := true; improved && tries > 0; {
		improved = false
		for _, width := range []int{32, 8, 3, 1} {
			for i := 0; i < len(choices) && tries > 0; i += width {
				for slices.ContainsFunc(simpler(choices, i, width), accept) {
					improved = true
				}
			}
		}
	}
	return best
}

// simpler lists ways to simplify the choices from i on: dropped, zeroed and, for a single one, lowered.
func simpler(choices []int, i, width int) [][]int {
	if i >= len(choices) {
		return nil
	}
	before, after := choices[:i], choices[min(i+width, len(choices)):]
	with := func(middle ...int) []int { return slices.Concat(before, middle, after) }
	candidates := [][]int{with(make([]int, width)...), with()}
	if width == 1 && choices[i] > 1 {
		candidates = append(candidates, with(choices[i]/2), with(choices[i]-1))
	}
	return candidates
}
