package compare

import (
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
)

func TestAnotherTurnAmongTheHeartbeatsHidesNoKill(t *testing.T) {
	career := func(startMs int64, killed int, held bool) *Career {
		return &Career{App: &report.App{Killed: killed}, StartMs: startMs, FinishMs: Never, Held: held}
	}
	was := career(1000, 0, false)
	for _, tc := range []struct {
		is   *Career
		want string
	}{
		{career(2000, 3, false), "3 containers killed"},
		{career(2000, 0, false), "1 s later"},
		{career(9000, 3, true), "8 s later"},
	} {
		if got, _ := effectOn(was, tc.is); got.rest != tc.want {
			t.Errorf("got %q, want %q", got.rest, tc.want)
		}
	}
}
