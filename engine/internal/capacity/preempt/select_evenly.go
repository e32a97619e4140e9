package preempt

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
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
func (f *fifoSelector) takeInTurns() {
	turns := make([]turn, f.countApps(f.leaf))
	for place := range turns {
		turns[place].runs = f.runsOf(f.appAt(f.leaf, place))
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
func (f *fifoSelector) takeTurn(t *turn) {
	for ; len(t.runs) > 0; t.nextRun() {
		c := &t.runs[0]
		if !c.isTask() {
			continue
		}
		n, wanted := f.take(c, min(c.free(), 1))
		if n > 0 {
			if t.taken == 0 {
				t.wanted = wanted
				f.addVictim(c.app)
			}
			t.give(1)
			return
		}
		if t.taken > 0 {
			ids := report.Containers{First: c.FirstID + c.Count - c.high, Count: t.taken}
			f.record(c, ids, t.wanted, reason.ChosenInTurn, f.evenly.Setting)
		}
	}
}

func (t *turn) nextRun() {
	t.runs = t.runs[1:]
	t.taken = 0
}

func (t *turn) give(n int) {
	t.runs[0].claim(newest, n)
	t.taken += n
}
