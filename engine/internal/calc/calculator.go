// Package calc is Hadoop's arithmetic on resources: both calculators, with Java's rounding and float widths.
//
// The default calculator sees memory alone. The dominant one sees every resource that the cluster counts.
package calc

import (
	"cmp"
	"math"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// Calculator is one of Hadoop's two ways to order and round amounts.
type Calculator struct {
	// dominant is nil in the default calculator.
	dominant *Rules
}

// Rules are what a dominant calculator depends on.
type Rules struct {
	// Kinds lists the resources that the cluster counts, in Hadoop's order.
	Kinds []resource.Kind
	// NeedsEveryResource is Hadoop before YARN-9785, which takes no shares of a whole that lacks some resource.
	NeedsEveryResource bool
	// RatioMayBeNaN is Hadoop before YARN-9019, whose ratio of nothing to nothing is not a number.
	RatioMayBeNaN bool
	// DividesOnlyTwo is Hadoop before YARN-10009, which loses the further resources when it divides by a float.
	DividesOnlyTwo bool
}

var (
	// MemoryOnly is DefaultResourceCalculator. What it rounds has 1 vcore, or 0 without memory, and nothing else.
	MemoryOnly Calculator
	// Dominant is today's DominantResourceCalculator on a cluster of memory and vcores. A run has its own, so to tell
	// the two calculators apart, use IsDominant.
	Dominant = NewDominant(Rules{Kinds: resource.KindsOf()})
)

// NewDominant returns a DominantResourceCalculator, which orders amounts by their largest share of a whole.
func NewDominant(rules Rules) Calculator { return Calculator{&rules} }

// IsDominant reports whether the calculator sees more than memory.
func (c Calculator) IsDominant() bool { return c.dominant != nil }

// Unit has 1 MB and 1 vcore.
var Unit = resource.Of(1, 1)

var onlyMemory = []resource.Kind{resource.Memory}

// Sees lists the kinds of resource that the calculator takes into account, memory first.
func (c Calculator) Sees() []resource.Kind {
	if c.dominant == nil {
		return onlyMemory
	}
	return c.dominant.Kinds
}

// Compare orders a and b; whole is what shares are taken of.
func (c Calculator) Compare(whole, a, b resource.Amount) int {
	return c.compareWith(Calculator.compareDominant, whole, a, b)
}

// compareWith takes the dominant comparison as a parameter, because Go then inlines the one by memory.
func (c Calculator) compareWith(dominant func(c Calculator, whole, a, b resource.Amount) int, whole, a, b resource.Amount) int {
	switch {
	case c.dominant != nil:
		return dominant(c, whole, a, b)
	case a.Memory < b.Memory:
		return -1
	case a.Memory > b.Memory:
		return 1
	}
	return 0
}

func (c Calculator) compareDominant(whole, a, b resource.Amount) int {
	switch {
	case a == b:
		return 0
	case c.TakesNoShares(whole):
		return compareWithoutShares(a, b)
	case whole.Resources.IsZero():
		return compareTwoShares(whole, a, b)
	}
	return compareShares(whole, a, b)
}

// TakesNoShares reports whether a dominant calculator compares amounts resource by resource, for want of a whole.
func (c Calculator) TakesNoShares(whole resource.Amount) bool {
	return whole.IsZero() || c.dominant.NeedsEveryResource && c.InvalidDivisor(whole)
}

// compareWithoutShares calls it a tie if each amount has more of some resource.
func compareWithoutShares(a, b resource.Amount) int {
	switch {
	case a.FitsIn(b):
		return -1
	case b.FitsIn(a):
		return 1
	}
	return 0
}

// compareTwoShares is compareShares for a whole of memory and vcores.
func compareTwoShares(whole, a, b resource.Amount) int {
	largerA, smallerA := descending(share(a.Memory, whole.Memory), share(a.VCores, whole.VCores))
	largerB, smallerB := descending(share(b.Memory, whole.Memory), share(b.VCores, whole.VCores))
	if largerA != largerB {
		return cmp.Compare(largerA, largerB)
	}
	return cmp.Compare(smallerA, smallerB)
}

func descending(x, y float64) (larger, smaller float64) {
	if y > x {
		return y, x
	}
	return x, y
}

// compareShares compares the largest shares, then the next largest, and so on.
func compareShares(whole, a, b resource.Amount) int {
	var roomA, roomB [4]float64 // These keep the lists off the heap.
	sharesA, sharesB := roomA[:0], roomB[:0]
	add := func(ofA, ofB, total int64) {
		sharesA = insertDescending(sharesA, share(ofA, total))
		sharesB = insertDescending(sharesB, share(ofB, total))
	}
	add(a.Memory, b.Memory, whole.Memory)
	add(a.VCores, b.VCores, whole.VCores)
	for kind, total := range whole.Resources.All() {
		add(a.Get(kind), b.Get(kind), total)
	}
	for i, ofA := range sharesA {
		if ofA != sharesB[i] {
			return cmp.Compare(ofA, sharesB[i])
		}
	}
	return 0
}

func insertDescending(shares []float64, next float64) []float64 {
	for i, earlier := range shares {
		if next > earlier {
			shares[i] = next
			next = earlier
		}
	}
	return append(shares, next)
}

func share(part, whole int64) float64 {
	if whole == 0 {
		return math.Inf(1)
	}
	return float64(part) / float64(whole)
}

// DominantShare is a's largest share of whole, at least 0, leaving out a resource that whole lacks.
func DominantShare(whole, a resource.Amount) float64 {
	largest := 0.0
	consider := func(part, total int64) {
		if total != 0 {
			largest = max(largest, float64(part)/float64(total))
		}
	}
	consider(a.Memory, whole.Memory)
	consider(a.VCores, whole.VCores)
	for kind, total := range whole.Resources.All() {
		consider(a.Get(kind), total)
	}
	return largest
}

// largestShare is DominantShare, except that Hadoop once gave an infinite share of a resource that whole lacks.
func (r *Rules) largestShare(whole, a resource.Amount) float64 {
	if r.NeedsEveryResource {
		for _, kind := range r.Kinds {
			if whole.Get(kind) == 0 && a.Get(kind) > 0 {
				return math.Inf(1)
			}
		}
	}
	return DominantShare(whole, a)
}

// Min returns the smaller operand whole, a on a tie.
func (c Calculator) Min(whole, a, b resource.Amount) resource.Amount {
	if c.Compare(whole, a, b) <= 0 {
		return a
	}
	return b
}

// Max returns the larger operand whole, a on a tie.
func (c Calculator) Max(whole, a, b resource.Amount) resource.Amount {
	if c.Compare(whole, a, b) >= 0 {
		return a
	}
	return b
}

// Fits reports whether a fits in room, in the resources that the calculator sees.
func (c Calculator) Fits(a, room resource.Amount) bool {
	if c.dominant == nil {
		return a.Memory <= room.Memory
	}
	return a.FitsIn(room)
}

// AnyPositive reports whether a resource that the calculator sees is above zero.
func (c Calculator) AnyPositive(a resource.Amount) bool { return !c.Fits(a, resource.Amount{}) }

// AllPositive reports whether every resource that the calculator sees is above zero.
func (c Calculator) AllPositive(a resource.Amount) bool {
	for _, kind := range c.Sees() {
		if a.Get(kind) <= 0 {
			return false
		}
	}
	return true
}

// InvalidDivisor reports whether a resource that the calculator sees is zero.
func (c Calculator) InvalidDivisor(a resource.Amount) bool {
	for _, kind := range c.Sees() {
		if a.Get(kind) == 0 {
			return true
		}
	}
	return false
}

// Divide is a over b. The dominant calculator divides their shares of whole, so its 0/0 is NaN.
func (c Calculator) Divide(whole, a, b resource.Amount) float32 {
	if c.dominant == nil {
		return Fraction(a.Memory, b.Memory)
	}
	return float32(c.dominant.largestShare(whole, a) / c.dominant.largestShare(whole, b))
}

// Ratio is the largest quotient of a and b in any one resource.
func (c Calculator) Ratio(a, b resource.Amount) float32 {
	if c.dominant == nil {
		return Fraction(a.Memory, b.Memory)
	}
	var largest float32
	for _, kind := range c.dominant.Kinds {
		part, total := a.Get(kind), b.Get(kind)
		switch {
		case c.dominant.RatioMayBeNaN && part == 0 && total == 0:
			largest = float32(math.NaN())
		case math.IsNaN(float64(largest)):
			largest = Fraction(part, total) // Only the resources after the last NaN count.
		default:
			largest = max(largest, Fraction(part, total))
		}
	}
	return largest
}

// Count is how many containers of size fit in room. Hadoop: computeAvailableContainers.
func (c Calculator) Count(room, size resource.Amount) int64 {
	count := int64(math.MaxInt32)
	for _, kind := range c.Sees() {
		if each := size.Get(kind); each != 0 {
			count = min(count, room.Get(kind)/each)
		}
	}
	return count
}
