package stopwatch

import (
	"testing"
	"time"
)

func TestASpreadLeavesOutTheWarmUp(t *testing.T) {
	const ms = time.Millisecond
	got := SpreadOf([]time.Duration{9000 * ms, 1234 * ms, 900 * ms, 1500 * ms, 1100 * ms, 1300 * ms}).String()
	if want := "1.23s (900ms to 1.5s in 5 runs)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
