package calc

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// Scale multiplies each resource and truncates. Hadoop: Resources.multiply.
func Scale(a resource.Amount, by float64) resource.Amount {
	times := func(n int64) int64 { return Long(float64(n) * by) }
	if a.Resources.IsZero() {
		return resource.Of(times(a.Memory), times(a.VCores)) // This spares two calls of a closure.
	}
	return a.Map(times)
}

// ScaleUp multiplies each resource and takes the ceiling. Hadoop: Resources.multiplyAndRoundUp.
func ScaleUp(a resource.Amount, by float64) resource.Amount {
	times := func(n int64) int64 { return ceil(float64(n) * by) }
	if a.Resources.IsZero() {
		return resource.Of(times(a.Memory), times(a.VCores))
	}
	return a.Map(times)
}

func ceil(f float64) int64 { return Long(math.Ceil(f)) }

// halfUp converts its product so that no platform fuses the multiplication with the addition.
func halfUp(n int64, by float64) int64 { return Long(float64(float64(n)*by) + 0.5) }

// ofMemory is an amount as the default calculator makes one: it invents the vcores.
func ofMemory(memory int64) resource.Amount { return resource.Of(memory, min(max(memory, 0), 1)) }

// result keeps as much of an amount as the calculator works out.
func (c Calculator) result(a resource.Amount) resource.Amount {
	if c.dominant == nil {
		return ofMemory(a.Memory)
	}
	return a
}

func stepUp(n, step int64) int64 {
	if step == 0 {
		return n
	}
	return CeilDiv(n, step) * step
}

func stepDown(n, step int64) int64 {
	if step == 0 {
		return n
	}
	return n / step * step
}

// RoundUp rounds to a multiple of step.
func (c Calculator) RoundUp(a, step resource.Amount) resource.Amount {
	if c.dominant == nil {
		return ofMemory(stepUp(a.Memory, step.Memory))
	}
	return a.Zip(step, stepUp)
}

// RoundDown rounds toward zero to a multiple of step. Hadoop: roundDown and normalizeDown.
func (c Calculator) RoundDown(a, step resource.Amount) resource.Amount {
	if c.dominant == nil {
		return ofMemory(stepDown(a.Memory, step.Memory))
	}
	return a.Zip(step, stepDown)
}

// Normalize raises a request to minimum, rounds it up to step and caps it at maximum.
func (c Calculator) Normalize(a, minimum, maximum, step resource.Amount) resource.Amount {
	if c.dominant == nil && step.Memory == 0 {
		step = minimum
	}
	rounded := Dominant.RoundUp(a.MaxEach(minimum), step)
	return c.result(rounded.MinEach(maximum))
}

// DivideUp is Hadoop's divideAndCeil by a whole number.
func (c Calculator) DivideUp(a resource.Amount, by int64) resource.Amount {
	if c.dominant == nil {
		return ofMemory(CeilDiv(a.Memory, by))
	}
	return a.Map(func(n int64) int64 { return CeilDiv(n, by) })
}

// DivideUpFloat is Hadoop's divideAndCeil by a float, which divides in float32.
func (c Calculator) DivideUpFloat(a resource.Amount, by float32) resource.Amount {
	if by == 0 {
		return resource.Amount{}
	}
	divide := func(n int64) int64 { return ceil(float64(float32(n) / by)) }
	switch {
	case c.dominant == nil:
		return ofMemory(divide(a.Memory))
	case c.dominant.DividesOnlyTwo:
		a.Resources = resource.Counts{}
	}
	return a.Map(divide)
}

// ScaleUp is multiplyAndNormalizeUp: half up by default, the ceiling of a float32 for the dominant calculator.
func (c Calculator) ScaleUp(a resource.Amount, by float64, step resource.Amount) resource.Amount {
	if c.dominant == nil {
		return ofMemory(stepUp(halfUp(a.Memory, by), step.Memory))
	}
	scaled := a.Map(func(n int64) int64 { return ceil(float64(float32(float64(n) * by))) })
	return c.RoundUp(scaled, step)
}

// ScaleEachUp is multiplyAndNormalizeUp with a factor for each resource and a step of 1. This one stays in float64.
func (c Calculator) ScaleEachUp(a resource.Amount, by func(resource.Kind) float64) resource.Amount {
	if c.dominant == nil {
		return ofMemory(halfUp(a.Memory, by(resource.Memory)))
	}
	for _, kind := range c.dominant.Kinds {
		a = a.With(kind, ceil(float64(a.Get(kind))*by(kind)))
	}
	return a
}

// ScaleDown is multiplyAndNormalizeDown.
func (c Calculator) ScaleDown(a resource.Amount, by float64, step resource.Amount) resource.Amount {
	return c.RoundDown(Scale(a, by), step)
}

// SubNonNegative is a - b, with no less than 0 memory and 0 vcores. Hadoop forgets further resources here, so those may
// go below zero. Hadoop: Resources.subtractFromNonNegative.
func SubNonNegative(a, b resource.Amount) resource.Amount {
	a = a.Sub(b)
	a.Memory = max(a.Memory, 0)
	a.VCores = max(a.VCores, 0)
	return a
}
