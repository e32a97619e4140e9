package calc

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// rounded is the calculator's result for these components: the default one invents its vcores.
func (c Calculator) rounded(memory, vcores int64) resource.Amount {
	if c == MemoryOnly {
		return resource.Of(memory, min(max(memory, 0), 1))
	}
	return resource.Of(memory, vcores)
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
	return c.rounded(stepUp(a.Memory, step.Memory), stepUp(a.VCores, step.VCores))
}

// RoundDown rounds toward zero to a multiple of step. Hadoop: roundDown and normalizeDown.
func (c Calculator) RoundDown(a, step resource.Amount) resource.Amount {
	return c.rounded(stepDown(a.Memory, step.Memory), stepDown(a.VCores, step.VCores))
}

// Normalize raises a request to minimum, rounds it up to step and caps it at maximum.
func (c Calculator) Normalize(a, minimum, maximum, step resource.Amount) resource.Amount {
	if c == MemoryOnly && step.Memory == 0 {
		step = minimum
	}
	capped := Dominant.RoundUp(a.MaxEach(minimum), step).MinEach(maximum)
	return c.rounded(capped.Memory, capped.VCores)
}

// DivideUp is Hadoop's divideAndCeil by a whole number.
func (c Calculator) DivideUp(a resource.Amount, by int64) resource.Amount {
	return c.rounded(CeilDiv(a.Memory, by), CeilDiv(a.VCores, by))
}

// DivideUpFloat is Hadoop's divideAndCeil by a float, which divides in float32.
func (c Calculator) DivideUpFloat(a resource.Amount, by float32) resource.Amount {
	if by == 0 {
		return resource.Amount{}
	}
	up := func(n int64) int64 { return Long(math.Ceil(float64(float32(n) / by))) }
	return c.rounded(up(a.Memory), up(a.VCores))
}

// halfUp converts its product so that no platform fuses the multiplication with the addition.
func halfUp(n int64, by float64) int64 { return Long(float64(float64(n)*by) + 0.5) }

// ScaleUp is multiplyAndNormalizeUp: half up by default, the ceiling of a float32 for the dominant calculator.
func (c Calculator) ScaleUp(a resource.Amount, by float64, step resource.Amount) resource.Amount {
	if c == MemoryOnly {
		return c.RoundUp(resource.Of(halfUp(a.Memory, by), 0), step)
	}
	up := func(n int64) int64 { return Long(math.Ceil(float64(float32(float64(n) * by)))) }
	return c.RoundUp(resource.Of(up(a.Memory), up(a.VCores)), step)
}

// ScaleEachUp is multiplyAndNormalizeUp with a factor for each component and a step of 1; this one stays in float64.
func (c Calculator) ScaleEachUp(a resource.Amount, memoryBy, vcoresBy float64) resource.Amount {
	if c == MemoryOnly {
		return c.rounded(halfUp(a.Memory, memoryBy), 0)
	}
	return resource.Of(Long(math.Ceil(float64(a.Memory)*memoryBy)), Long(math.Ceil(float64(a.VCores)*vcoresBy)))
}

// ScaleDown is multiplyAndNormalizeDown.
func (c Calculator) ScaleDown(a resource.Amount, by float64, step resource.Amount) resource.Amount {
	return c.RoundDown(Scale(a, by), step)
}
