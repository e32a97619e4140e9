// Package generate makes valid, awkward scenarios from a seed, for property tests and the comparison with Hadoop.
package generate

import (
	"cmp"
	"math/rand/v2"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// Source hands a generator its choices and remembers them. A scenario is shrunk by lowering and dropping choices
// and generating again, so a generator should give its simplest scenario for the lowest ones.
type Source struct {
	// Choices are those made so far.
	Choices []int
	// Hadoop is the release that the scenario is for. A generator asks Has about it.
	Hadoop setting.Release
	// further counts the resources besides memory and vcores that the scenario has.
	further int
	// replay holds choices to make again, as far as each fits. Past them come the lowest.
	replay []int
	random *rand.Rand
}

// Seeded returns the source of the index-th scenario of a seed.
func Seeded(seed uint64, index int) *Source {
	return &Source{random: rand.New(rand.NewPCG(seed, uint64(index)))} //nolint:gosec // Runs must repeat.
}

// Has reports whether the scenario's release has a patch, so that a generator can mostly keep to what it accepts.
func (s *Source) Has(p *setting.Patch) bool { return cmp.Or(s.Hadoop, setting.Reference).Has(p) }

// Between chooses a number from low to high, inclusive.
func (s *Source) Between(low, high int) int {
	choice := 0
	switch n := len(s.Choices); {
	case s.random != nil:
		choice = s.random.IntN(high - low + 1)
	case n < len(s.replay):
		choice = min(s.replay[n], high-low)
	}
	s.Choices = append(s.Choices, choice)
	return low + choice
}

// Chance is true in this many cases out of a hundred.
func (s *Source) Chance(percent int) bool { return s.Between(0, 99) >= 100-percent }

// Pick chooses one of the options; list the simplest first.
func Pick[T any](s *Source, options ...T) T { return options[s.Between(0, len(options)-1)] }
