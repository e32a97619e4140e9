package preempt

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// fifoSelector takes from one leaf that is over its ideal share. Hadoop: FifoCandidatesSelector.
type fifoSelector struct {
	goal
	pass
}

// selectNewest takes from each leaf what it is to lose: first containers that ignore exclusivity, then app by app,
// and AMs last.
func (r *round) selectNewest(p pass) (finished bool) {
	r.computeIdeals(p)
	r.discountPicks()
	f := fifoSelector{pass: p, goal: goal{
		round: r, wants: make([]want, len(r.Partitions)), conservative: r.conservative, nameOrder: &nameOrderWatch{},
	}}
	for _, leaf := range r.leavesByName() {
		if q := &r.trees[0][leaf]; q.Trips && !q.Flags.Preemption.Disabled {
			r.note(q, reason.PolicyFails, about{}, cite{q.Flags.Preemption.Setting, r.emptyParentSkipped.Setting})
			return false
		}
		f.aimAt(leaf)
		if f.unmet == 0 {
			continue
		}
		f.nameOrder.nextName()
		f.takeIgnoringExclusivity()
		if r.evenly.on {
			f.takeInTurns()
		} else {
			f.takeAppByApp()
		}
		f.takeAMs()
		f.noteShortfalls()
	}
	r.noteFirstByName(f.nameOrder)
	return true
}

// aimAt makes a leaf's amounts to take the goal.
func (g *goal) aimAt(leaf int) {
	g.leaf = leaf
	g.unmet = 0
	for partition, tree := range g.trees {
		g.wants[partition] = want{}
		if amount := tree[leaf].toTake; g.positive(g.Cluster, amount) {
			g.open(partition, amount)
		}
	}
}

// pick takes what it can of a run.
func (f *fifoSelector) pick(c *run, from end, code string) {
	n, wanted := f.take(c, c.free())
	if n > 0 {
		f.record(c, c.claim(from, n), wanted, code, nil)
	}
}

func (f *fifoSelector) record(c *run, ids report.Containers, wanted resource.Amount, code string, cause *report.Setting) {
	q := f.queueOf(c)
	trigger := f.deadZone.Setting
	if f.balancing {
		trigger = f.balance.Setting
	}
	settings := cite{cause, q.share.CapacitySetting, q.Flags.Preemption.Setting, trigger}
	subject := f.choose(pick{c, ids, f.grace, f.owed[q.partition]})
	f.note(q, code, subject, settings, operand.Amount("wanted", wanted), operand.Amount("size", c.Size), operand.Text("when", f.when))
}

// takeIgnoringExclusivity takes the containers that asked for no label and run on labelled nodes, the highest id first.
// Hadoop: getIgnoreExclusivityRMContainers.
func (f *fifoSelector) takeIgnoringExclusivity() {
	if f.canSkipLabelledNodes() {
		return
	}
	var ignoring []*run
	f.eachRun(f.leaf, func(c *run) {
		if c.Label == 0 && f.Nodes[c.Node].Partition != 0 {
			ignoring = append(ignoring, c)
		}
	})
	slices.SortFunc(ignoring, func(x, y *run) int { return byID(y, x) })
	for _, partition := range f.wantedByName() {
		for _, c := range ignoring {
			if f.Nodes[c.Node].Partition == partition {
				f.pick(c, newest, reason.ChosenAsGuest)
			}
		}
	}
}

// takeAppByApp takes all that it can from one app before it goes on to the next.
func (f *fifoSelector) takeAppByApp() {
	apps := f.countApps(f.leaf)
	for place := 0; place < apps && f.unmet > 0; place++ {
		runs := f.runsOf(f.appAt(f.leaf, place))
		for j := 0; j < len(runs) && f.unmet > 0; j++ {
			if c := &runs[j]; c.Reserved {
				f.dropReservations(c)
			} else if c.isTask() {
				f.pick(c, newest, reason.ChosenAsNewest)
			}
		}
	}
}

// dropReservations drops each reservation that is reached while anything is wanted, whether or not it is picked.
func (f *fifoSelector) dropReservations(c *run) {
	first := max(c.low, c.dropped)
	reached := c.Count - c.high
	f.pick(c, oldest, reason.ChosenReservation)
	if f.unmet == 0 {
		reached = c.low
	}
	if first >= reached || f.observeOnly.on {
		return
	}
	c.dropped = reached
	ids := report.Containers{First: c.FirstID + first, Count: reached - first}
	f.act(DropReservation, c, ids)
	q := f.queueOf(c)
	f.note(q, reason.ReservationDropped, f.aboutPick(pick{run: c}, ids), cite{q.share.CapacitySetting, q.Flags.Preemption.Setting},
		operand.Amount("size", c.Size))
}

// takeAMs comes last, and stops once the leaf's AMs are within their part of its guarantee.
func (f *fifoSelector) takeAMs() {
	if f.unmet == 0 {
		return
	}
	var ams []*run
	var held resource.Amount
	f.eachRun(f.leaf, func(c *run) {
		if c.AM && !c.Reserved && c.free() > 0 {
			ams = append(ams, c)
			held = held.Add(c.Size)
		}
	})
	leaf := &f.trees[0][f.leaf]
	spared := calc.Scale(leaf.AMBase, float64(leaf.AMPercent))
	for _, c := range ams {
		if f.unmet == 0 {
			return
		}
		if !f.above(f.Cluster, held, spared) {
			f.noteOrder(f.Cluster, leaf, reason.AMsSpared, about{}, cite{leaf.AMPercentSetting}, operand.Amount("ams", held),
				operand.Amount("guaranteed", leaf.AMBase), operand.Number("fraction", leaf.AMPercent), operand.Amount("spared", spared))
			return
		}
		n, wanted := f.take(c, 1)
		if n > 0 {
			q := f.queueOf(c)
			subject := f.choose(pick{c, c.claim(newest, 1), f.grace, f.owed[q.partition]})
			f.noteOrder(f.Cluster, q, reason.ChosenAM, subject, cite{leaf.AMPercentSetting, q.share.CapacitySetting, q.Flags.Preemption.Setting},
				operand.Amount("wanted", wanted), operand.Amount("ams", held), operand.Amount("spared", spared), operand.Text("when", f.when))
			held = held.Sub(c.Size)
		}
	}
}
