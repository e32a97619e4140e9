package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// This file keeps the books: what apps, users and queues hold and ask for.

// setAsk changes how many containers an app asks for.
func (s *state) setAsk(a *app, request *ask, count int) {
	if request.count == 0 && count > 0 {
		s.register(a)
	}
	change := count - request.count
	wasAsking := a.wanted > 0
	request.count = count
	a.wanted += change
	if wasAsking != (a.wanted > 0) {
		a.noteAsking()
	}
	s.addPending(a.queue, request.partition, request.group.Size.Times(change))
	a.queue.changes.note()
	s.changes.note()
}

func (s *state) addPending(q *queue, p int, size resource.Amount) {
	for ; q != nil; q = q.parent {
		share := &q.shares[p]
		if size.Memory > 0 {
			share.touched = true
		}
		hadPending := share.hasPending()
		share.pending = share.pending.Add(size)
		if hadPending == share.hasPending() {
			continue
		}
		for other := range s.partitions {
			mayBorrow := p == 0 && s.partitions[other].nonExclusive
			if other == p || mayBorrow {
				s.rankChanged(q, other)
			}
		}
	}
}

// hasPending goes by memory under either calculator, since no container is without it.
func (share *queueShare) hasPending() bool { return share.pending.Memory > 0 }

// startContainer starts a container for a request. The caller charges for it, unless its reservation already has.
func (s *state) startContainer(a *app, request *ask, n *node, id int) {
	s.cluster.Start(a.App, request.group, n.Node, id)
	usage := &a.usage[n.partition]
	usage.used = usage.used.Add(request.group.Size)
	s.setAsk(a, request, request.count-1)
	if a.wanted == 0 {
		a.queue.deregister(a)
	}
	if request.group.IsAM() {
		a.amID = id
		s.askLater(a)
	}
}

// charge adds one container or reservation to an app's user and queues. A negative size takes it away.
func (s *state) charge(a *app, p int, size resource.Amount) {
	q := a.queue
	u := a.owner()
	if u == nil {
		u = q.user(a.User)
	}
	share := &q.shares[p]
	usage := &u.usage[p]
	usage.used = usage.used.Add(size)
	if u.competing {
		share.competingUsed = share.competingUsed.Add(size)
	}
	ratio := s.calc.Ratio(usage.used, s.partitions[p].total)
	share.usageRatio += ratio - usage.ratio
	usage.ratio = ratio
	q.outdateLimits()
	if !s.has.PartitionMetrics.On {
		s.updateHeadroom(a)
	}
	a.noteMoved()
	s.addUsed(q, p, size)
	s.changes.note()
}

// updateHeadroom works out the user limits of an app's partitions, as Hadoop did for a metric before YARN-6492.
func (s *state) updateHeadroom(a *app) {
	limits := userLimits{s}
	for i := range a.asks {
		limits.base(a.queue, a.asks[i].partition, forAsking)
	}
}

func (s *state) addUsed(q *queue, p int, size resource.Amount) {
	for ; q != nil; q = q.parent {
		share := &q.shares[p]
		share.used = share.used.Add(size)
		share.touched = true
		s.updateUsedCapacity(q, p)
		s.rankChanged(q, p)
	}
}

func (s *state) updateUsedCapacity(q *queue, p int) {
	share := &q.shares[p]
	share.hasFractions = share.hasFractions || share.touched
	total := s.partitions[p].total
	if total.Memory <= 0 || share.used.IsZero() {
		share.usedCapacity = 0
		share.absoluteUsed = 0
		return
	}
	guaranteed := share.guaranteed
	if share.absolute == 0 && q.Origin == config.FromLeafTemplate {
		part := q.parent.template[p].absolute
		if !s.has.TemplateLabels.On {
			part = q.parent.template[p].writtenPart
		}
		guaranteed = scale(total, part)
	}
	share.usedCapacity = s.calc.Divide(total, share.used, s.calc.Max(total, guaranteed, s.minimum))
	share.absoluteUsed = s.calc.Divide(total, share.used, total)
}
