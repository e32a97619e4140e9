package preempt

import (
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// turn is an app's place while the apps of a leaf give up one container each, over and over.
type turn struct {
	// runs starts at the one that the app is giving from.
	runs []run
	// taken counts what it has given of that run, and wanted is what was wanted before the first of them.
	taken  int
	wanted resource.Amount
}

// takeInTurns is preempt_evenly: reservations go first, then each lap over the apps takes one task from each.
func (f *fifo) takeInTurns() {
	apps := f.appsOf(f.leaf)
	turns := make([]turn, len(apps))
	for i := range apps {
		turns[i].runs = f.runsOf(&apps[i])
	}
	f.eachRun(f.leaf, func(c *run) {
		if c.Reserved && f.unmet > 0 {
			f.dropReservations(c)
		}
	})
	for len(turns) > 0 && f.env.Budget.Spend(len(turns)) {
		for i := range turns {
			f.takeTurn(&turns[i])
		}
		turns = slices.DeleteFunc(turns, func(t turn) bool { return len(t.runs) == 0 })
		f.skipLaps(turns)
	}
}

// takeTurn takes one container from an app. A run that yields nothing never will again, so it is left behind.
func (f *fifo) takeTurn(t *turn) {
	for ; len(t.runs) > 0; t.runs, t.taken = t.runs[1:], 0 {
		c := &t.runs[0]
		if !c.task() {
			continue
		}
		if n, wanted := f.take(c, min(c.free(), 1)); n > 0 {
			if t.taken == 0 {
				t.wanted = wanted
				f.enrol(c.app)
			}
			t.give(1)
			return
		}
		if t.taken > 0 {
			ids := report.Containers{First: c.FirstID + c.Count - c.high, Count: t.taken}
			f.record(c, ids, t.wanted, "chosen-in-turn", f.evenly.Setting)
		}
	}
}

func (t *turn) give(n int) {
	t.runs[0].claim(newest, n)
	t.taken += n
}

// skipLaps plays at once the laps in which every app gives from the same run again, so that the cost does not grow
// with the number of containers.
func (f *fifo) skipLaps(turns []turn) {
	most := math.MaxInt32
	for _, t := range turns {
		most = min(most, t.runs[0].free())
	}
	if len(turns) == 0 || most < 2 {
		return
	}
	wants, unmet, allowance := slices.Clone(f.wants), f.unmet, f.allowance
	// The laps that are only tried must leave no trace in the walk.
	walk := f.walk
	f.walk = &nameWalk{}
	restore := func() {
		copy(f.wants, wants)
		f.unmet, f.allowance = unmet, allowance
	}
	laps := longest(most, func(before int) bool {
		defer restore()
		f.charge(turns, before)
		for _, t := range turns {
			if n, _ := f.take(&t.runs[0], 1); n == 0 {
				return false
			}
		}
		return f.unmet == unmet
	})
	f.walk = walk
	f.charge(turns, laps)
	for i := range turns {
		c := &turns[i].runs[0]
		f.walk.spend(f.queueOf(c), c.Size.Times(laps))
		turns[i].give(laps)
	}
}

// charge counts whole laps against the wants and the allowance.
func (f *fifo) charge(turns []turn, laps int) {
	f.env.Budget.Spend(len(turns))
	for _, t := range turns {
		amount, w := t.runs[0].Size.Times(laps), f.wantFor(&t.runs[0])
		w.left, f.allowance = w.left.Sub(amount), f.allowance.Sub(amount)
	}
}
