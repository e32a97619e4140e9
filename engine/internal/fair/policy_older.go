package fair

import (
	"slices"
	"sort"
)

// sharesFollowOrder reports whether a heartbeat can change the shares, by sorting the list that they are divided in.
func (p *patches) sharesFollowOrder() bool { return !p.freshOrder.on && !p.longMaximums.on }

// sortInPlace sorts a parent's list of children, as each offer of a node did before YARN-8436. A queue that is over its
// maximum, or below such a one, refuses the node before that.
func (s *Scheduler) sortInPlace(q *queue) {
	if room := q.headroom(); room != room.NonNegative() {
		return
	}
	s.spend(8 * len(q.listed))
	order := s.orderingOf(q)
	sortAsShortList(q.listed, func(a, b *queue) bool { return order.forService(&a.schedulable, &b.schedulable) < 0 })
}

// sortAsShortList makes the comparisons that Java's List.sort makes for fewer than 32 items, so that it comes to the
// same order even if they are inconsistent. It keeps the run with which the list begins, and inserts the rest.
func sortAsShortList(list []*queue, before func(a, b *queue) bool) {
	if len(list) < 2 {
		return
	}
	descends := before(list[1], list[0])
	run := 2
	for run < len(list) && before(list[run], list[run-1]) == descends {
		run++
	}
	if descends {
		slices.Reverse(list[:run])
	}
	for next := run; next < len(list); next++ {
		item := list[next]
		place := sort.Search(next, func(i int) bool { return before(item, list[i]) })
		copy(list[place+1:next+1], list[place:next])
		list[place] = item
	}
}
