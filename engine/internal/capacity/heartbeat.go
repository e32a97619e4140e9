package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// allocator gives the room on a node to the app that comes first.
type allocator struct {
	*state
	limits       *userLimits
	reservations *reservations
	// skip stands between each level of the walk and the next. Its methods do what the allocator's of the same name do.
	skip *shortcuts
}

// heartbeat places as many containers on a node as one heartbeat may. Hadoop: allocateContainersToNode.
func (al *allocator) heartbeat(n *node) {
	if n.reservation != nil {
		al.serveReservation(n.reservation)
		if n.reservation != nil || al.has.ReservedNodeRests.On {
			return
		}
	}
	// A proposal counts against the limits even if it is then dropped.
	limits := &al.config.PerHeartbeat
	offSwitch := 0
	for proposals := 0; proposals < limits.Containers.N && offSwitch < limits.OffSwitch.N; proposals++ {
		free := n.Free()
		if !al.calc.Fits(al.minimum, free) {
			return
		}
		served := al.skip.offerNode(n, free)
		if served == nil {
			return
		}
		if !served.group.Spec.Local {
			offSwitch++
		}
	}
}

// serveReservation is the heartbeat of a reserved node.
func (al *allocator) serveReservation(r *reservation) {
	size := r.ask.group.Size
	switch {
	case r.ask.count == 0:
		al.skip.leafWillChange(r.app.queue)
		al.reservations.drop(r)
		al.progress.noteAllocation()
	case !al.couldEverHold(r.node, size):
		// The container can never fit here, and Hadoop leaves the reservation as it is.
	case al.calc.Fits(size, r.node.Free()):
		al.skip.leafWillChange(r.app.queue)
		al.reservations.unreserve(r)
		al.startContainer(r.app, r.ask, r.node, r.id)
		al.progress.noteAllocation()
	default:
		starved := al.reservations.renew(r)
		al.skip.reservationRenewed(r.ask)
		if starved {
			al.skip.leafWillChange(r.app.queue)
			al.progress.noteStarved()
			al.changes.note()
		}
	}
}

// couldEverHold reports whether Hadoop takes a node to be large enough for a container.
func (al *allocator) couldEverHold(n *node, size resource.Amount) bool {
	return al.fitsIf(al.has.NodeFitsEachResource, size, n.Size)
}

// offerNode looks for one container to place, first among requests for the node's partition and then, if its label
// is not exclusive, among those for the default one. It returns the request for which it proposed a container,
// or nil if the heartbeat ends here.
func (al *allocator) offerNode(o *offer) *ask {
	result := al.offerRoot(o, o.partition)
	if result != proposed && al.partitions[o.partition].nonExclusive {
		result = al.offerRoot(o, 0)
	}
	if o.misfits.awaitsStarvation {
		al.progress.noteAwaitsStarvation(al.changes)
	}
	if result != proposed {
		return nil
	}
	approved := al.approves(o)
	if approved {
		al.commit(o)
	}
	// Without a limit, Hadoop would propose a dropped local container for ever.
	endless := !approved && o.ask.group.Spec.Local && al.config.PerHeartbeat.Containers.N == config.Unlimited
	if o.reserve || endless {
		return nil
	}
	return o.ask
}

func (al *allocator) offerRoot(o *offer, asked int) outcome {
	o.asked = asked
	al.root.bounds = bounds{limit: al.partitions[asked].total}
	return al.offerQueue(al.root, o)
}

// approves checks a proposal against the user limit and every maximum above it. A proposal that fails is dropped,
// and the node is offered to no one else in this heartbeat. Hadoop: tryCommit.
func (al *allocator) approves(o *offer) bool {
	p := o.partition
	u := o.app.owner()
	userUsed := u.usage[p].used
	added := o.ask.group.Size
	if o.unreserve != nil {
		userUsed = userUsed.Sub(added)
		added = resource.Amount{}
	}
	if al.greater(userUsed, al.limits.of(o.app.queue, u, p, o.limitKind())) {
		return false
	}
	for q := o.app.queue; q != nil; q = q.parent {
		most := q.shares[p].max
		if o.borrowsLabel() {
			most = al.partitions[p].total
		}
		if !al.calc.Fits(q.shares[p].used.Add(added), most) {
			return false
		}
	}
	return true
}

func (al *allocator) commit(o *offer) {
	id := o.app.NextID()
	if o.reserve {
		al.reservations.reserve(&reservation{app: o.app, ask: o.ask, node: o.node, id: id, createdMs: al.cluster.NowMs})
	} else {
		al.startContainer(o.app, o.ask, o.node, id)
	}
	if o.unreserve != nil {
		al.reservations.drop(o.unreserve)
	}
	al.charge(o.app, o.partition, o.ask.group.Size)
	al.progress.noteAllocation()
}
