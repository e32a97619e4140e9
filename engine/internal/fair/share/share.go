// Package share divides one resource among weighted claims, as Hadoop's ComputeFairShares does.
//
// It looks for the amount per unit of weight at which the claims, each held between its minimum
// and its maximum, use up the total. The search is Hadoop's own, with its fixed number of halvings
// and its truncation, so the shares may add up to a little more than the total.
package share

import "math"

const halvings = 25

// Claim is one queue's or app's stake in the resource.
type Claim struct {
	Weight   float32
	Min, Max int64
	// Idle marks a queue with no runnable app, which has no instantaneous share.
	Idle bool
}

// Bound names the rule that set a share.
type Bound uint8

// The rules that can set a share.
const (
	ByWeight Bound = iota
	ByMinimum
	ByMaximum
	ByIdleness
	ByZeroWeight
)

// Rate is the amount of the resource that one unit of weight is worth.
type Rate float64

// Search finds the rate at which the claims use up total.
func Search(claims []Claim, total int64) Rate {
	var fixed, ceiling int64
	flexible := make([]Claim, 0, len(claims))
	for _, c := range claims {
		if amount, _, isFixed := c.fixed(); isFixed {
			fixed = add(fixed, amount)
			continue
		}
		flexible = append(flexible, c)
		ceiling = add(ceiling, c.Max)
	}
	target := min(max(total-fixed, 0), ceiling)

	// Double the rate until it is enough, and then halve the range.
	low, high := Rate(0), Rate(1)
	for high.used(flexible) < target {
		high *= 2
	}
	for range halvings {
		middle := (low + high) / 2
		switch used := middle.used(flexible); {
		case used == target:
			return middle
		case used < target:
			low = middle
		default:
			high = middle
		}
	}
	return high
}

// Share is what a claim gets at this rate, and the rule that decided it.
func (r Rate) Share(c Claim) (int64, Bound) {
	if amount, bound, isFixed := c.fixed(); isFixed {
		return amount, bound
	}
	return r.flexible(c)
}

// flexible is a claim's weight times the rate, held between its minimum and its maximum.
func (r Rate) flexible(c Claim) (int64, Bound) {
	switch weighted := float64(c.Weight) * float64(r); {
	case weighted >= float64(c.Max):
		return c.Max, ByMaximum
	case weighted < float64(c.Min):
		return c.Min, ByMinimum
	default:
		return int64(weighted), ByWeight
	}
}

// used is what the claims take together at this rate. Hadoop: resourceUsedWithWeightToResourceRatio.
func (r Rate) used(claims []Claim) int64 {
	var sum int64
	for _, c := range claims {
		amount, _ := r.flexible(c)
		sum = add(sum, amount)
	}
	return sum
}

// fixed gives the share of a claim that no rate can change.
func (c Claim) fixed() (amount int64, bound Bound, isFixed bool) {
	switch {
	case c.Idle:
		return 0, ByIdleness, true
	case c.Max <= 0:
		return 0, ByMaximum, true
	case c.Weight <= 0:
		return c.Min, ByZeroWeight, true
	}
	return 0, ByWeight, false
}

// add sums two amounts that are not negative, and stops at the largest int64.
func add(a, b int64) int64 {
	if a > math.MaxInt64-b {
		return math.MaxInt64
	}
	return a + b
}
