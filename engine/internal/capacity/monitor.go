package capacity

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
)

// monitor runs the policies that edit the schedule, and carries out what they ask. Hadoop: SchedulingMonitor.
type monitor struct {
	*state
	limits       *userLimits
	reservations *reservations
	templates    *leafTemplates
	// snapshot is kept so that the next round can use its memory.
	snapshot preempt.Snapshot
	monitorShortcuts
}

// round runs each policy once.
func (m *monitor) round() preempt.Outcome {
	if m.config.ManagesQueues {
		m.manageQueues()
	}
	if m.policy.Enabled() {
		m.reorderLeaves()
	}
	m.takeSnapshot()
	outcome := m.policy.Round(&m.snapshot)

	// Killing an AM frees its app's other containers, so AMs go last.
	var losingAM []*app
	for _, action := range outcome.Actions {
		a := m.byID[action.App-1]
		killsAM := m.carryOut(a, action)
		if killsAM {
			losingAM = append(losingAM, a)
		}
	}
	slices.SortFunc(losingAM, func(a, b *app) int { return cmp.Compare(a.id, b.id) })
	for _, a := range losingAM {
		m.cluster.Kill(a.App, a.amID)
	}
	return outcome
}

// reorderLeaves brings a fair order up to date in each leaf that a round may take from, even if it takes nothing.
func (m *monitor) reorderLeaves() {
	for _, q := range m.queues() {
		switch {
		case q.flags.Preemption.Disabled:
			continue
		case m.breaksPolicy(q):
			return
		case q.Leaf:
			q.reorder()
		}
	}
}

// breaksPolicy reports whether Hadoop's policy would take this parent for a leaf, and so fail in the middle of a round.
func (m *monitor) breaksPolicy(q *queue) bool {
	return q.Managed && len(q.children) == 0 && m.policy.FailsOnEmptyParent()
}

// Hadoop: QueueManagementDynamicEditPolicy.
func (m *monitor) manageQueues() {
	for _, q := range m.queues() {
		m.limits.update(q)
	}
	for _, q := range m.queues() {
		if q.Managed && !q.WithinCapacity {
			m.templates.moveEntitlements(q)
		}
	}
}

// carryOut applies one action, except the kill of an AM, which it reports.
func (m *monitor) carryOut(a *app, action preempt.Action) (killsAM bool) {
	m.env.Budget.Spend(action.Count)
	if action.Verb == preempt.Mark {
		a.Marked += action.Count
		return false
	}
	for id := action.FirstID; id < action.FirstID+action.Count; id++ {
		if r := a.reserved[id]; r != nil {
			m.carryOutOnReservation(r, action)
			continue
		}
		run := a.Find(id)
		if run == nil || action.Verb != preempt.Kill {
			continue
		}
		if run.Group.IsAM() {
			killsAM = true
		} else {
			m.cluster.Kill(a.App, id)
		}
	}
	return killsAM
}

func (m *monitor) carryOutOnReservation(r *reservation, action preempt.Action) {
	switch action.Verb {
	case preempt.MoveReservation:
		to := m.cluster.Nodes[action.Node]
		m.reservations.move(r, m.nodes[to.Index])
	case preempt.DropReservation:
		m.reservations.drop(r)
		r.app.ReservationsDropped++
	default:
		m.reservations.drop(r)
		r.app.Killed++
	}
}
