// Package calc is Hadoop's arithmetic on resources: both calculators, with Java's rounding and float widths.
//
// The default calculator sees memory alone. The dominant one walks every kind of resource, and names none.
package calc

import (
	"cmp"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// Calculator is one of Hadoop's two ways to order and round amounts.
type Calculator uint8

// The calculators.
const (
	// MemoryOnly is DefaultResourceCalculator. What it rounds has 1 vcore, or 0 without memory.
	MemoryOnly Calculator = iota
	// Dominant is DominantResourceCalculator: amounts are ordered by their largest share of a whole.
	Dominant
)

// Kinds lists every kind of resource, memory first. In WebAssembly a list is cheaper to walk than an iterator.
var Kinds = slices.Collect(resource.Kinds())

// Unit has 1 of each resource.
var Unit = resource.Amount{}.Map(func(int64) int64 { return 1 })

// Sees lists the kinds of resource that the calculator takes into account.
func (c Calculator) Sees() []resource.Kind {
	if c == MemoryOnly {
		return Kinds[:1]
	}
	return Kinds
}

// Compare orders a and b; whole is what shares are taken of.
func (c Calculator) Compare(whole, a, b resource.Amount) int {
	switch {
	case c == MemoryOnly:
		return cmp.Compare(a.Memory, b.Memory)
	case a == b:
		return 0
	case whole.IsZero():
		return compareWithoutShares(a, b)
	}
	return compareShares(whole, a, b)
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

// compareShares compares the largest shares, then the next largest, and so on.
func compareShares(whole, a, b resource.Amount) int {
	var roomA, roomB [4]float64 // These keep the lists off the heap.
	sharesA, sharesB := roomA[:0], roomB[:0]
	for _, kind := range Kinds {
		sharesA = insertDescending(sharesA, share(a.Get(kind), whole.Get(kind)))
		sharesB = insertDescending(sharesB, share(b.Get(kind), whole.Get(kind)))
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
	for _, kind := range Kinds {
		if total := whole.Get(kind); total != 0 {
			largest = max(largest, share(a.Get(kind), total))
		}
	}
	return largest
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
	if c == MemoryOnly {
		return a.Memory <= room.Memory
	}
	return a.FitsIn(room)
}

// AnyPositive reports whether a resource that the calculator sees is above zero.
func (c Calculator) AnyPositive(a resource.Amount) bool { return !c.Fits(a, resource.Amount{}) }

// AllPositive reports whether every resource that the calculator sees is above zero.
func (c Calculator) AllPositive(a resource.Amount) bool { return c.Fits(Unit, a) }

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
	if c == MemoryOnly {
		return Fraction(a.Memory, b.Memory)
	}
	return float32(DominantShare(whole, a) / DominantShare(whole, b))
}

// Ratio is the largest quotient of a and b in any one resource.
func (c Calculator) Ratio(a, b resource.Amount) float32 {
	if c == MemoryOnly {
		return Fraction(a.Memory, b.Memory)
	}
	var largest float32
	for _, kind := range Kinds {
		largest = max(largest, Fraction(a.Get(kind), b.Get(kind)))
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
