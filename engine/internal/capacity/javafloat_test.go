package capacity

import (
	"math"
	"testing"
)

func TestFloatsAreWrittenAsJavaDoes(t *testing.T) {
	for want, f := range map[string]float32{
		"0.0": 0, "50.0": 50, "33.3": 33.3, "0.001": 0.001, "5.0E-4": 0.0005, "1.25E7": 12_500_000,
		"NaN": float32(math.NaN()), "Infinity": float32(math.Inf(1)),
	} {
		if got := javaFloat(f); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
