package capacity

import "slices"

// A leaf may have thousands of apps, few of which could be served. These shortcuts pass over the rest.

// leafShortcuts is what the shortcuts keep for a leaf.
type leafShortcuts struct {
	// changes hears of everything that could let one of the leaf's apps have a container.
	changes changeCount
	// asking are the active apps that want containers, in the leaf's order.
	asking []*app
	amShortcuts
}

// noteAsking keeps an app among its leaf's asking ones for as long as it is active and wants a container.
func (a *app) noteAsking() {
	q := a.queue
	if a.stage == active && a.wanted > 0 {
		q.asking = insert(q.asking, a, q.appOrder())
	} else {
		q.asking = remove(q.asking, a, q.appOrder())
	}
}

// fairPlaceWillChange takes an app out of the asking ones, until noteAsking puts it where it then belongs.
func (a *app) fairPlaceWillChange() { a.queue.asking = remove(a.queue.asking, a, byFairness) }

func (q *queue) appOrderChanged() { slices.SortFunc(q.asking, q.appOrder()) }

// askingApps returns a leaf's active apps, and may leave out those that want nothing.
func (s *state) askingApps(q *queue) []*app {
	if s.env.NoShortcuts {
		return q.active
	}
	return q.asking
}

// offerApps skips a leaf whose apps were all skipped on any node, until the leaf changes.
func (s *shortcuts) offerApps(q *queue, o *offer, hasHeadroom bool) outcome {
	if s.env.NoShortcuts || q.lostUser {
		return s.allocator.offerApps(q, q.active, o, hasHeadroom)
	}
	allSkippedAt := &q.shares[o.partition].allSkippedAt[o.limitKind()]
	if *allSkippedAt == q.changes {
		return skippedOnAnyNode
	}
	// Apps that want nothing make a difference only to a leaf without headroom.
	apps := q.active
	if hasHeadroom {
		apps = q.asking
	}
	result := s.allocator.offerApps(q, apps, o, hasHeadroom)
	if result == skippedOnAnyNode {
		*allSkippedAt = q.changes
	}
	return result
}
