package preempt

import (
	"math"
	"slices"
	"sort"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// What is in this file only skips work. With Env.NoShortcuts it is off, and the report is the same.

// countWhile returns how many of 0 to n-1 pass a test that, once it fails, fails for all the rest. Hadoop goes through
// like containers one by one; a binary search makes the cost independent of their number.
func (r *round) countWhile(n int, passes func(i int) bool) int {
	if r.env.NoShortcuts {
		count := 0
		for count < n && r.env.Budget.Spend(1) && passes(count) {
			count++
		}
		return count
	}
	switch {
	case n == 0 || !passes(0):
		return 0
	case n == 1 || passes(n-1):
		return n
	}
	return sort.Search(n-1, func(i int) bool { return !passes(i) })
}

// leafOrder keeps the order of the leaves from round to round, for as long as the tree stays the same.
type leafOrder struct {
	paths  []string
	leaves []int
}

// leavesByName is leavesUnder for the root.
func (r *round) leavesByName() []int {
	known := r.leafOrder
	sameTree := slices.EqualFunc(known.paths, r.Queues, func(path string, q Queue) bool { return path == q.Path })
	if sameTree && !r.env.NoShortcuts {
		return known.leaves
	}
	known.paths = make([]string, len(r.Queues))
	for i := range r.Queues {
		known.paths[i] = r.Queues[i].Path
	}
	known.leaves = r.leavesUnder(r.root())
	return known.leaves
}

// pastSharing is what a trial needs to know of how the real round shared out a parent's ideal share.
type pastSharing struct {
	// orderCounts is false if every order of the children gives them the same shares.
	orderCounts bool
	// work is what the sharing cost the budget.
	work int
}

// shareOutUnlessKnown is shareOut, except that a trial copies the real round's shares where its order cannot change them.
func (r *round) shareOutUnlessKnown(parent *queue, p pass) {
	// A second pass overwrites the real round's shares, and intra-queue preemption reads who was in need first.
	sharesOnce := !r.forReservations.on && !r.balance.on && !r.intraQueue.on
	if r.trial == 0 || r.real.env.NoShortcuts || !sharesOnce {
		r.shareOut(parent, p)
		return
	}
	known := &r.real.trees[parent.partition][parent.index]
	sameShare := r.calculator.Fits(known.ideal, parent.ideal) && r.calculator.Fits(parent.ideal, known.ideal)
	if known.asParent.orderCounts || !sameShare {
		r.shareOut(parent, p)
		return
	}
	r.env.Budget.Spend(known.asParent.work)
	for i, child := range parent.children {
		child.ideal = known.children[i].ideal
	}
}

// ReadsRoomOfNodes reports whether a round may read a Node's Free and Reserved.
func (p *Policy) ReadsRoomOfNodes() bool { return p.byPriority.on || p.forReservations.on }

// canSkipHosts reports whether no node holds a reservation, so that containers need not be sorted onto nodes.
func (r *round) canSkipHosts() bool {
	return !r.env.NoShortcuts && !slices.ContainsFunc(r.Nodes, func(n Node) bool { return n.Reserved })
}

// canSkipLabelledNodes reports whether nothing is wanted on labelled nodes, the only place to ignore exclusivity.
func (f *fifoSelector) canSkipLabelledNodes() bool {
	return !f.env.NoShortcuts && f.unmet == 1 && f.wants[0].open
}

// canKeepPicksWhole reports whether an app's picks are all of one size, so that their order cannot show.
func (r *round) canKeepPicksWhole(a *app) bool {
	unlikeFirst := func(p pick) bool { return p.run.Size != a.picks[0].run.Size }
	return !r.env.NoShortcuts && !slices.ContainsFunc(a.picks, unlikeFirst)
}

// skipLaps plays at once the laps in which every app gives from the same run again, so that the cost does not grow
// with the number of containers.
func (f *fifoSelector) skipLaps(turns []turn) {
	most := math.MaxInt32
	for _, t := range turns {
		most = min(most, t.runs[0].free())
	}
	if f.env.NoShortcuts || len(turns) == 0 || most < 2 {
		return
	}
	laps := f.countLikeLaps(turns, most)
	f.chargeLaps(turns, laps)
	for i := range turns {
		c := &turns[i].runs[0]
		f.nameOrder.spend(f.queueOf(c), c.Size.Times(laps))
		turns[i].give(laps)
	}
}

// countLikeLaps is how many laps pass before an app fails to give, or a want is met in any resource. It leaves no
// trace of them.
func (f *fifoSelector) countLikeLaps(turns []turn, most int) int {
	wants := slices.Clone(f.wants)
	unmet := f.unmet
	allowance := f.allowance
	nameOrder := f.nameOrder
	f.nameOrder = &nameOrderWatch{}
	laps := f.countWhile(most, func(lapsBefore int) bool {
		f.chargeLaps(turns, lapsBefore)
		alike := f.allGive(turns) && f.unmet == unmet && !turnedNegative(wants, f.wants)
		copy(f.wants, wants)
		f.unmet = unmet
		f.allowance = allowance
		return alike
	})
	f.nameOrder = nameOrder
	return laps
}

// turnedNegative reports whether some resource of a want went below zero. On the way there leftAfter may count one more.
func turnedNegative(before, after []want) bool {
	for partition := range before {
		for _, kind := range resource.KindsOf(after[partition].left) {
			if before[partition].left.Get(kind) >= 0 && after[partition].left.Get(kind) < 0 {
				return true
			}
		}
	}
	return false
}

// allGive tries one lap.
func (f *fifoSelector) allGive(turns []turn) bool {
	for _, t := range turns {
		if taken, _ := f.take(&t.runs[0], 1); taken == 0 {
			return false
		}
	}
	return true
}

// chargeLaps counts whole laps against the wants and the allowance.
func (f *fifoSelector) chargeLaps(turns []turn, laps int) {
	f.env.Budget.Spend(len(turns))
	for _, t := range turns {
		amount := t.runs[0].Size.Times(laps)
		w := f.wantFor(&t.runs[0])
		w.left = w.left.Sub(amount)
		f.allowance = f.allowance.Sub(amount)
	}
}
