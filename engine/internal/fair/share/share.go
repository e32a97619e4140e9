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

// Overflows says which of the search's sums are kept in a Java int, as older releases keep them.
type Overflows struct {
	// OfShares is as before YARN-8833: each share stops at the largest int, and their sum wraps around.
	OfShares bool
	// OfMaximums is as before YARN-9173. The outcome then depends on the order of the claims.
	OfMaximums bool
}

// Outcome is the end of a search.
type Outcome struct {
	Rate Rate
	// Divided is how much the search set out to divide. It is less than the total only after an overflow.
	Divided int64
	// Endless says that no rate ever seemed enough.
	Endless bool
}

// Search finds the rate at which the claims use up total. With OfShares it lowers their maximums to the largest int.
func (o Overflows) Search(claims []Claim, total int64) Outcome {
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
	outcome := Outcome{Divided: total}
	target := min(max(total-fixed, 0), ceiling)
	if o.OfMaximums {
		if wrapped := sumOfMaximumsInInt(flexible); wrapped < target {
			target = wrapped
			outcome.Divided = min(fixed+max(wrapped, 0), total)
		}
	}
	usedAt := func(r Rate) int64 { return r.used(flexible) }
	if o.OfShares {
		lowerMaximums(claims)
		lowerMaximums(flexible)
		usedAt = func(r Rate) int64 { return toInt(r.used(flexible)) }
	}
	outcome.Rate, outcome.Endless = search(target, usedAt)
	return outcome
}

// sumOfMaximumsInInt means to stop at the largest int. But no maximum is the largest long, and adding that to an
// earlier maximum wraps around, to one less than the earlier one.
func sumOfMaximumsInInt(claims []Claim) (sum int64) {
	for _, c := range claims {
		sum = toInt(min(c.Max+sum, math.MaxInt32))
		if sum == math.MaxInt32 {
			break
		}
	}
	return sum
}

func lowerMaximums(claims []Claim) {
	for i := range claims {
		claims[i].Max = min(claims[i].Max, math.MaxInt32)
	}
}

// toInt is Java's cast from long to int.
func toInt(n int64) int64 { return int64(int32(n)) } //nolint:gosec // The overflow is Hadoop's.

// search doubles the rate until it is enough, and then halves the range.
func search(target int64, usedAt func(Rate) int64) (rate Rate, endless bool) {
	low, high := Rate(0), Rate(1)
	for usedAt(high) < target {
		high *= 2
		if math.IsInf(float64(high), 1) {
			return 0, true
		}
	}
	for range halvings {
		middle := (low + high) / 2
		switch used := usedAt(middle); {
		case used == target:
			return middle, false
		case used < target:
			low = middle
		default:
			high = middle
		}
	}
	return high, false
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
	case weighted >= float64(c.Max), c.Min > c.Max:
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
