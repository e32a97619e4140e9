package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// node is a NodeManager with what it holds back for apps. Hadoop: FSSchedulerNode.
type node struct {
	*cluster.Node
	reservation *reservation
	// promises are in the order that the starved apps came.
	promises []*promise
}

// promise is the room that preemption frees on a node for one app. Hadoop: resourcesPreemptedForApp.
type promise struct {
	attempt *attempt
	room    resource.Amount
	madeMs  int64
}

func (s *Scheduler) nodeOf(n *cluster.Node) *node { return s.nodes[n.Index] }

// promiseTo returns what the node has promised to an app, or nil.
func (n *node) promiseTo(a *attempt) *promise {
	for _, p := range n.promises {
		if p.attempt == a {
			return p
		}
	}
	return nil
}

func (n *node) addPromise(a *attempt, room resource.Amount, nowMs int64) {
	p := n.promiseTo(a)
	if p == nil {
		p = &promise{attempt: a, madeMs: nowMs}
		n.promises = append(n.promises, p)
	}
	p.room = p.room.Add(room)
}

// usePromise counts a container that has started against what was promised to its app.
func (n *node) usePromise(a *attempt, size resource.Amount) {
	p := n.promiseTo(a)
	if p == nil {
		return
	}
	p.room = p.room.Sub(size).NonNegative()
	if p.room.IsZero() {
		n.promises = slices.DeleteFunc(n.promises, func(other *promise) bool { return other == p })
	}
}

// unclaimed is the node's room that is neither reserved nor promised.
func (n *node) unclaimed() resource.Amount {
	room := n.Free()
	if n.reservation != nil {
		room = room.Sub(n.reservation.group.Size)
	}
	for _, p := range n.promises {
		room = room.Sub(p.room)
	}
	return calc.SubNonNegative(room, resource.Amount{})
}
