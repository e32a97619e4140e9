package calc

import (
	"cmp"
	"math"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// Calculator is one of Hadoop's two ways to order and round amounts.
type Calculator uint8

// The calculators.
const (
	// MemoryOnly is DefaultResourceCalculator. What it rounds has 1 vcore, or 0 without memory.
	MemoryOnly Calculator = iota
	// Dominant is DominantResourceCalculator: amounts are ordered by their larger share of a whole.
	Dominant
)

// Compare orders a and b; whole is what shares are taken of.
func (c Calculator) Compare(whole, a, b resource.Amount) int {
	switch {
	case c == MemoryOnly:
		return cmp.Compare(a.Memory, b.Memory)
	case a == b:
		return 0
	case whole.IsZero():
		// Components that disagree cancel out to a tie.
		return cmp.Compare(cmp.Compare(a.Memory, b.Memory)+cmp.Compare(a.VCores, b.VCores), 0)
	}
	aMemory, aCores := share(a.Memory, whole.Memory), share(a.VCores, whole.VCores)
	bMemory, bCores := share(b.Memory, whole.Memory), share(b.VCores, whole.VCores)
	if order := cmp.Compare(max(aMemory, aCores), max(bMemory, bCores)); order != 0 {
		return order
	}
	return cmp.Compare(min(aMemory, aCores), min(bMemory, bCores))
}

func share(part, whole int64) float64 {
	if whole == 0 {
		return math.Inf(1)
	}
	return float64(part) / float64(whole)
}

// DominantShare is a's larger share of whole, at least 0, leaving out a dimension that whole lacks.
func DominantShare(whole, a resource.Amount) float64 {
	largest := 0.0
	if whole.Memory != 0 {
		largest = max(largest, share(a.Memory, whole.Memory))
	}
	if whole.VCores != 0 {
		largest = max(largest, share(a.VCores, whole.VCores))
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

// Fits reports whether a fits in room, in the dimensions that the calculator sees.
func (c Calculator) Fits(a, room resource.Amount) bool {
	return a.Memory <= room.Memory && (c == MemoryOnly || a.VCores <= room.VCores)
}

// AnyPositive reports whether a dimension that the calculator sees is above zero.
func (c Calculator) AnyPositive(a resource.Amount) bool {
	return a.Memory > 0 || c == Dominant && a.VCores > 0
}

// AllPositive reports whether every dimension that the calculator sees is above zero.
func (c Calculator) AllPositive(a resource.Amount) bool {
	return a.Memory > 0 && (c == MemoryOnly || a.VCores > 0)
}

// InvalidDivisor reports whether a dimension that the calculator sees is zero.
func (c Calculator) InvalidDivisor(a resource.Amount) bool {
	return a.Memory == 0 || c == Dominant && a.VCores == 0
}

// Divide is a over b. The dominant calculator divides their shares of whole, so its 0/0 is NaN.
func (c Calculator) Divide(whole, a, b resource.Amount) float32 {
	if c == MemoryOnly {
		return Fraction(a.Memory, b.Memory)
	}
	return float32(DominantShare(whole, a) / DominantShare(whole, b))
}

// Ratio is the largest quotient of a's and b's components.
func (c Calculator) Ratio(a, b resource.Amount) float32 {
	if c == MemoryOnly {
		return Fraction(a.Memory, b.Memory)
	}
	return max(0, Fraction(a.Memory, b.Memory), Fraction(a.VCores, b.VCores))
}

// Count is how many containers of size fit in room. Hadoop: computeAvailableContainers.
func (c Calculator) Count(room, size resource.Amount) int64 {
	count := int64(math.MaxInt32)
	if size.Memory != 0 {
		count = min(count, room.Memory/size.Memory)
	}
	if c == Dominant && size.VCores != 0 {
		count = min(count, room.VCores/size.VCores)
	}
	return count
}
