package capacity

import (
	"math"
	"strconv"
	"strings"
)

// javaFloat writes a number as Java's Float.toString does, for Hadoop's diagnostics.
func javaFloat(f float32) string {
	value := float64(f)
	size := math.Abs(value)
	switch {
	case math.IsNaN(value):
		return "NaN"
	case math.IsInf(value, 1):
		return "Infinity"
	case math.IsInf(value, -1):
		return "-Infinity"
	case size == 0, size >= 1e-3 && size < 1e7:
		return withPoint(strconv.FormatFloat(value, 'f', -1, 32))
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(value, 'e', -1, 32), "e")
	power, _ := strconv.Atoi(exponent) // FormatFloat wrote it.
	return withPoint(digits) + "E" + strconv.Itoa(power)
}

func withPoint(digits string) string {
	if strings.Contains(digits, ".") {
		return digits
	}
	return digits + ".0"
}
