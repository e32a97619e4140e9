package calc

import "math"

// Long is Java's (long) cast. Go leaves NaN and overflow to the platform, and wasm and amd64 disagree.
func Long(f float64) int64 {
	switch {
	case f > math.MinInt64 && f < math.MaxInt64:
		return int64(f)
	case f > 0:
		return math.MaxInt64
	case f < 0:
		return math.MinInt64
	}
	return 0
}

// Int is Java's (int) cast of a floating-point number.
func Int(f float64) int64 { return min(max(Long(f), math.MinInt32), math.MaxInt32) }

// CeilDiv is Hadoop's integer divideAndCeil: zero for a zero divisor, and a true ceiling only for positive operands.
func CeilDiv(a, b int64) int64 {
	if b == 0 {
		return 0
	}
	return (a + b - 1) / b
}

// Fraction is a/b in float32, with 0/0 taken as 0.
func Fraction(a, b int64) float32 {
	if a == 0 && b == 0 {
		return 0
	}
	return float32(a) / float32(b)
}
