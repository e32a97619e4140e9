package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// Hadoop sorts and walks the whole tree at every heartbeat. Within an epoch, which is one step's heartbeats at
// the instant pace and one round at the other, usage only grows, so a
// queue can instead keep its members sorted, drop those that can get nothing more, and remember the offers that it
// has declined. None of this changes a decision.

// line is a queue's members that may still take a container, in the order of service.
type line struct {
	members []*member
	// builtIn is the epoch for which members and declined hold.
	builtIn  int
	declined []offer
}

// offer is a node's room, as a queue declined it.
type offer struct {
	total, free resource.Amount
	// An answer of declinedForNow holds only until the count of moves changes.
	answer answer
	moves  int
}

// maxDeclined is how many offers a queue remembers.
const maxDeclined = 8

// lineOf returns a queue's line, which it builds at the first visit of an epoch.
func (s *Scheduler) lineOf(q *queue) *line {
	fresh, inconsistent := q.builtIn != s.epoch, s.inconsistent(q)
	if fresh {
		q.builtIn, q.declined = s.epoch, q.declined[:0]
	}
	if !fresh && !inconsistent {
		return &q.line
	}
	q.members = q.members[:0]
	children := q.children
	if inconsistent {
		children = q.childrenByAge()
	}
	for _, child := range children {
		if inconsistent || child.runnable > 0 {
			q.members = append(q.members, &child.member)
		}
	}
	for _, a := range q.apps {
		if a.wantsMore() && (inconsistent || !s.overAMLimit(a)) {
			q.members = append(q.members, &a.member)
		}
	}
	s.spend(q.size())
	s.sortMembers(q, q.members)
	for _, m := range q.members {
		m.linedUp = s.epoch
	}
	return &q.line
}

// lineUp gives an attempt and its queues their places after a change of usage or demand.
func (s *Scheduler) lineUp(a *attempt) {
	for m := &a.member; m.parent != nil; m = &m.parent.member {
		q := m.parent
		if q.builtIn != s.epoch || s.inconsistent(q) {
			continue
		}
		if m.linedUp == s.epoch {
			q.drop(slices.Index(q.members, m))
		}
		if m.attempt == nil || a.runnable && a.wantsMore() {
			i, _ := slices.BinarySearchFunc(q.members, m, func(a, b *member) int { return s.servedFirst(q, a, b) })
			q.members, m.linedUp = slices.Insert(q.members, i, m), s.epoch
		}
		s.spend(4 + len(q.members)/128)
	}
}

func (l *line) drop(i int) {
	l.members[i].linedUp = 0
	l.members = removeAt(l.members, i)
}

// hasDeclined returns an earlier offer that was no worse than the node's, or nil.
func (l *line) hasDeclined(n *node, moves int) *offer {
	for i := range l.declined {
		if o := &l.declined[i]; o.total == n.Size && n.Free().FitsIn(o.free) && (o.answer == declined || o.moves == moves) {
			return o
		}
	}
	return nil
}

func (l *line) decline(o offer) {
	l.declined = slices.DeleteFunc(l.declined, func(old offer) bool { return old.total == o.total && old.free.FitsIn(o.free) })
	if len(l.declined) == maxDeclined {
		l.declined = slices.Delete(l.declined, 0, 1)
	}
	l.declined = append(l.declined, o)
}

// reconsider has a queue and its ancestors forget what they declined.
func (q *queue) reconsider() {
	for ; q != nil; q = q.parent {
		q.declined = q.declined[:0]
	}
}
