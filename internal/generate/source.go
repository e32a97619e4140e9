// Package generate makes valid, awkward scenarios from a seed, for property tests and the comparison with Hadoop.
package generate

import "math/rand/v2"

// Source hands a generator its choices and remembers them. A scenario is shrunk by lowering and dropping choices
// and generating again, so a generator should give its simplest scenario for the lowest ones.
type Source struct {
	// Choices are those made so far.
	Choices []int
	replay  []int
	random  *rand.Rand
}

// Seeded returns the source of the index-th scenario of a seed.
func Seeded(seed uint64, index int) *Source {
	return &Source{random: rand.New(rand.NewPCG(seed, uint64(index)))} //nolint:gosec // Runs must repeat.
}

// Replaying returns a source that makes these choices, as far as each fits, and then the lowest.
func Replaying(choices []int) *Source { return &Source{replay: choices} }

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
