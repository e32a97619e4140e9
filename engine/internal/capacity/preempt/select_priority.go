package preempt

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// prioritySelector clears room for the reservations of queues that are under their guarantees, at the cost of queues of
// lower priority, whatever those use and even if they have preemption disabled.
// Hadoop: QueuePriorityContainerCandidateSelector.
type prioritySelector struct {
	*round
	// touched holds the nodes that are spoken for, and promised what is being cleared for each queue.
	touched  map[*host]bool
	promised map[*queue]resource.Amount
}

func (r *round) selectByQueuePriority() {
	s := prioritySelector{round: r, touched: map[*host]bool{}, promised: map[*queue]resource.Amount{}}
	outranksAny := s.outrankingQueues()
	if !slices.Contains(outranksAny, true) {
		return
	}
	hosts := slices.DeleteFunc(r.reservedHosts(), func(h *host) bool { return !outranksAny[h.reservation.app.queue] })
	slices.SortStableFunc(hosts, func(a, b *host) int { return s.byRankThenAge(a.reservation, b.reservation) })
	for _, h := range hosts {
		s.serve(h)
	}
}

// outrankingQueues says of each queue whether some leaf has a lower priority where their paths part.
func (s *prioritySelector) outrankingQueues() []bool {
	tree := s.trees[0]
	hasLeaf := make([]bool, len(tree))
	outranks := make([]bool, len(tree))
	for i := len(tree) - 1; i > 0; i-- {
		if hasLeaf[i] || tree[i].Leaf {
			hasLeaf[i] = true
			hasLeaf[tree[i].Parent] = true
		}
	}
	for i := range tree {
		var lowest *queue
		for _, child := range tree[i].children {
			if hasLeaf[child.index] && (lowest == nil || child.Priority < lowest.Priority) {
				lowest = child
			}
		}
		for _, child := range tree[i].children {
			outranksSibling := lowest != nil && child.Priority > lowest.Priority
			outranks[child.index] = outranks[i] || outranksSibling
		}
	}
	return outranks
}

// priorities returns those of two leaves' ancestors where their paths part.
func (s *prioritySelector) priorities(a, b int) (ofA, ofB int) {
	// In pre-order, the queue with the later parent cannot hang from the common ancestor unless both do.
	for s.Queues[a].Parent != s.Queues[b].Parent {
		if s.Queues[a].Parent > s.Queues[b].Parent {
			a = s.Queues[a].Parent
		} else {
			b = s.Queues[b].Parent
		}
	}
	return s.Queues[a].Priority, s.Queues[b].Priority
}

func (s *prioritySelector) byRankThenAge(a, b *run) int {
	ofA, ofB := s.priorities(a.app.queue, b.app.queue)
	return cmp.Or(cmp.Compare(ofB, ofA), cmp.Compare(a.CreatedMs, b.CreatedMs))
}

// serve clears room for a node's reservation, or says why not.
func (s *prioritySelector) serve(h *host) {
	reservation := h.reservation
	q := s.queueOf(reservation)
	subject := about{app: reservation.app.Name, node: h.Name}
	if age := s.NowMs - reservation.CreatedMs; age < s.reservationDelay.ms {
		s.reservationTooYoung = true
		s.note(q, reason.ReservationTooYoung, subject, cite{s.reservationDelay.Setting},
			operand.Millis("age", age), operand.Millis("delay", s.reservationDelay.ms))
		return
	}
	held := q.used.Sub(q.share.Reserved).Add(s.promised[q])
	if !s.above(s.Cluster, q.guaranteed, held) {
		s.noteOrder(s.Cluster, q, reason.PrioritySatisfied, subject, cite{q.share.CapacitySetting},
			operand.Amount("held", held), operand.Amount("guaranteed", q.guaranteed))
		return
	}
	parts, enough := s.displace(h, reservation)
	if !enough {
		s.note(q, reason.PriorityCannotClear, subject, cite{s.moveReservations.Setting, s.perRound.Setting},
			operand.Amount("reserved", reservation.Size), operand.Amount("free", h.Free))
		if s.moveReservations.on {
			s.move(h)
		}
		return
	}
	s.touched[h] = true
	s.promised[q] = s.promised[q].Add(reservation.Size)
	for _, p := range parts {
		s.allowance = s.allowance.Sub(p.run.Size.Times(p.count))
		higher, lower := s.priorities(q.index, p.run.app.queue)
		subject := s.choose(pick{p.run, p.run.claim(oldest, p.count), &s.wait, reservation.app.Name})
		s.note(s.queueOf(p.run), reason.ChosenByQueuePriority, subject, cite{s.byPriority.Setting},
			operand.Text("claimant", q.Path), operand.Number("higher", higher), operand.Number("lower", lower),
			operand.Amount("reserved", reservation.Size), operand.Amount("free", h.Free))
	}
}

// displace finds the tasks on a node whose going would let a reservation start there.
func (s *prioritySelector) displace(h *host, reservation *run) (parts []part, enough bool) {
	if s.touched[h] || !s.env.Budget.Spend(len(h.live)) {
		return nil, false
	}
	lacking := reservation.Size.Sub(h.Free)
	allowance := s.allowance
	covered := func(lacking resource.Amount) bool { return s.calculator.Fits(lacking, resource.Amount{}) }
	live := slices.Clone(h.live)
	slices.SortStableFunc(live, s.byRankThenAge)
	for _, c := range live {
		if higher, lower := s.priorities(reservation.app.queue, c.app.queue); c.AM || higher <= lower {
			continue
		}
		n := s.countWhile(c.free(), func(i int) bool {
			taken := c.Size.Times(i)
			return !covered(lacking.Sub(taken)) && !s.above(s.Cluster, c.Size, allowance.Sub(taken))
		})
		if n > 0 {
			parts = append(parts, part{c, n})
			lacking = lacking.Sub(c.Size.Times(n))
			allowance = allowance.Sub(c.Size.Times(n))
		}
	}
	return parts, covered(lacking)
}

// move takes a reservation to the first node on which room could be cleared. Hadoop does so even if it only observes.
func (s *prioritySelector) move(from *host) {
	reservation := from.reservation
	if reservation.Moved || reservation.Label != from.Partition || !s.env.Budget.Spend(len(s.hosts)) {
		return
	}
	for i := range s.hosts {
		to := &s.hosts[i]
		if to.Partition != from.Partition || to.reservation != nil {
			continue
		}
		if _, enough := s.displace(to, reservation); !enough {
			continue
		}
		from.reservation = nil
		to.reservation = reservation
		s.touched[to] = true
		ids := report.Containers{First: reservation.FirstID + reservation.Count - 1, Count: 1}
		s.actions = append(s.actions, Action{
			Verb: MoveReservation, App: reservation.app.ID, FirstID: ids.First, Count: ids.Count, Node: to.index,
		})
		s.note(s.queueOf(reservation), reason.ReservationMoved, about{app: reservation.app.Name, node: to.Name, ids: ids},
			cite{s.moveReservations.Setting}, operand.Text("from", from.Name))
		return
	}
}
