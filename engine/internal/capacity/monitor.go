package capacity

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
)

func (s *Scheduler) readFlags(q *queue) {
	var above *preempt.Flags
	if q.parent != nil {
		above = &q.parent.flags
	}
	q.flags = s.policy.QueueFlagsWith(above, q.Own)
}

// monitor runs the policies of the scheduler's monitor and carries out what they ask.
func (s *Scheduler) monitor() preempt.Outcome {
	if s.config.ManagesQueues {
		s.manageQueues()
	}
	if s.policy.Enabled() {
		s.reorderLeaves()
	}
	outcome := s.policy.Round(s.snapshot())
	// Killing an AM frees its app's other containers, so AMs go last.
	var beheaded []*app
	for _, action := range outcome.Actions {
		if a := s.byID[action.App-1]; s.carryOut(a, action) {
			beheaded = append(beheaded, a)
		}
	}
	slices.SortFunc(beheaded, func(a, b *app) int { return cmp.Compare(a.id, b.id) })
	for _, a := range beheaded {
		s.cluster.Kill(a.App, a.amID)
	}
	return outcome
}

// reorderLeaves is the trace that a round leaves in each leaf that it may take from, even if it takes nothing.
func (s *Scheduler) reorderLeaves() {
	for _, q := range s.queues() {
		switch {
		case q.flags.Preemption.Disabled:
		case q.tripsPolicy():
			return
		case q.Leaf:
			q.reorder()
		}
	}
}

func (q *queue) tripsPolicy() bool { return q.Managed && len(q.children) == 0 }

func (s *Scheduler) manageQueues() {
	for _, q := range s.queues() {
		s.freshenLimits(q)
	}
	for _, q := range s.queues() {
		if q.Managed && !q.WithinCapacity {
			s.moveEntitlements(q)
		}
	}
}

// carryOut applies one action, except the kill of an AM, which it reports.
func (s *Scheduler) carryOut(a *app, action preempt.Action) (killsAM bool) {
	s.env.Budget.Spend(action.Count)
	if action.Verb == preempt.Mark {
		a.Marked += action.Count
		return false
	}
	for id := action.FirstID; id < action.FirstID+action.Count; id++ {
		switch run, r := a.Find(id), a.reserved[id]; {
		case r != nil && action.Verb == preempt.MoveReservation:
			r.leave()
			r.node, r.moved = s.nodes[s.cluster.Nodes[action.Node].Index], true
			r.enter()
			s.version++
		case r != nil:
			if s.dropReservation(r); action.Verb == preempt.DropReservation {
				a.ReservationsDropped++
			} else {
				a.Killed++
			}
		case run == nil || action.Verb != preempt.Kill:
		case run.Group.IsAM():
			killsAM = true
		default:
			s.cluster.Kill(a.App, id)
		}
	}
	return killsAM
}

// countDoomed counts the live containers that carry a mark.
func (s *Scheduler) countDoomed(a *app) {
	a.Doomed, a.AMDoomed = 0, false
	for _, marking := range s.policy.Marks(a.id) {
		a.Doomed += marking.Count
		a.AMDoomed = a.AMDoomed || a.AMRunning && marking.FirstID <= a.amID && a.amID < marking.FirstID+marking.Count
		if marking.Count == 1 && a.reserved[marking.FirstID] != nil {
			a.Doomed--
		}
	}
}
