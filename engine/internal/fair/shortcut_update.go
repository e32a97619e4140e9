package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// setup differs whenever the settings, the cluster's size or the set of queues has changed.
type setup struct {
	properties *conf.Conf
	// A reload gives every queue new settings, the root included.
	rootSettings    *alloc.Queue
	total           resource.Amount
	created, queues int
}

// division is what a queue's share was last divided from.
type division struct {
	share    resource.Amount
	runnable int
	// appsChanged says that an app of the leaf has ended since, or has another claim.
	appsChanged bool
}

// updateDemands reads only the requests that have changed.
func (s *shortcuts) updateDemands() {
	s.followMoves()
	for _, a := range s.asking {
		leaf := a.parent
		if a.stopped {
			leaf.lastDivision.appsChanged = true
			continue
		}
		weightBefore := a.weight
		s.updateDemand(a)
		// The priority policy is the only one that divides by demand.
		if a.weight != weightBefore || leaf.policy == alloc.Priority {
			leaf.lastDivision.appsChanged = true
		}
		s.unlist(a)
		s.relist(a)
		forgetRefusals(leaf)
	}
}

// updateShares divides only the shares that may come out differently.
func (s *shortcuts) updateShares() {
	now := setup{s.env.Conf, s.root.conf, s.cluster.Total, s.created, len(s.byPath)}
	setupChanged := now != s.dividedUnder
	s.dividedUnder = now
	s.spend(len(s.queues()) / 8)
	for _, q := range s.queues() {
		reordered := s.sharesFollowOrder() && q.hasChildWithMax && s.sortAsSkippedHeartbeats(q)
		if setupChanged || reordered || divisionOutdated(q) {
			s.divideShare(q)
		}
		q.lastDivision = division{share: q.share, runnable: q.runnable}
	}
}

// sortAsSkippedHeartbeats sorts a parent's list in place, which the shortcuts' offers do not, and reports whether that
// changed it. An inconsistent order is sorted at each offer, so it may have changed in any case.
func (s *shortcuts) sortAsSkippedHeartbeats(q *queue) (reordered bool) {
	if s.hasInconsistentOrder(q) {
		return true
	}
	before := slices.Clone(q.listed)
	s.sortInPlace(q)
	return !slices.Equal(before, q.listed)
}

// divisionOutdated must be asked of a parent before its children are divided.
func divisionOutdated(q *queue) bool {
	last := &q.lastDivision
	if q.share != last.share {
		return true
	}
	if q.leaf {
		return last.appsChanged || q.runnable != last.runnable
	}
	return slices.ContainsFunc(q.children, func(child *queue) bool {
		wasActive := child.lastDivision.runnable > 0
		return child.active() != wasActive
	})
}
