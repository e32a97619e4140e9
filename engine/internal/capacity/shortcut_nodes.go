package capacity

import (
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Most nodes of a busy cluster are offered in vain, one after the other. An offer that would go the same way as the
// last one is not made.

// nodesAtATime is how many heartbeats are played between two looks at whether any more are of use.
const nodesAtATime = 32

// nodesToOffer yields a round's nodes, a few at a time, for as long as something is asked for or reserved.
func (s *shortcuts) nodesToOffer(yield func([]*cluster.Node) bool) {
	for nodes := range slices.Chunk(s.cluster.Nodes, nodesAtATime) {
		if s.allServed() || !yield(nodes) {
			return
		}
	}
}

func (s *shortcuts) allServed() bool {
	for p := range s.root.shares {
		if share := &s.root.shares[p]; share.hasPending() || !share.reserved.IsZero() {
			return false
		}
	}
	return !s.env.NoShortcuts
}

// misfits sums up the requests that a node could not serve and another might.
type misfits struct {
	// least is no larger than any request that lacked room on the node.
	least resource.Amount
	// largerThanNode says that some request was larger than the node itself.
	largerThanNode bool
	// awaitsStarvation says that some request will be served once its reservations have waited longer.
	awaitsStarvation bool
}

var noMisfits = misfits{least: resource.Of(math.MaxInt64, math.MaxInt64)}

func (m *misfits) noteNoRoom(size resource.Amount) { m.least = m.least.MinEach(size) }

func (m *misfits) noteLargerThanNode() { m.largerThanNode = true }

func (m *misfits) noteAwaitsStarvation() { m.awaitsStarvation = true }

func (m *misfits) add(other *misfits) {
	m.least = m.least.MinEach(other.least)
	m.largerThanNode = m.largerThanNode || other.largerThanNode
	m.awaitsStarvation = m.awaitsStarvation || other.awaitsStarvation
}

// alsoMiss reports whether the requests that did not fit a node of this size do not fit n either.
func (m *misfits) alsoMiss(c calc.Calculator, n *node, size resource.Amount) bool {
	return !c.Fits(m.least, n.Free()) && (!m.largerThanNode || n.Size == size)
}

// vainOffer is the last offer that changed nothing.
type vainOffer struct {
	at         changeCount
	partition  int
	free, size resource.Amount
	misfits    misfits
	// dropped says that it made a proposal, which was not approved.
	dropped bool
}

// offerNode skips an offer that would repeat the last. It runs for every node in every round, so it is kept small.
func (s *shortcuts) offerNode(n *node, free resource.Amount) *ask {
	last := &s.vainOffer
	if last.at == s.changes && last.partition == n.partition {
		sameNode := last.free == free && last.size == n.Size
		if sameNode {
			return nil
		}
		if !last.dropped && last.misfits.alsoMiss(s.calc, n, last.size) {
			return nil
		}
	}
	return s.offerAndRemember(n)
}

func (s *shortcuts) offerAndRemember(n *node) *ask {
	if s.env.Budget.Overdrawn() {
		return nil
	}
	before := s.changes
	o := offer{node: n, partition: n.partition, misfits: noMisfits}
	served := s.allocator.offerNode(&o)
	if s.changes == before && !s.env.NoShortcuts {
		s.vainOffer = vainOffer{
			at: before, partition: n.partition, free: n.Free(), size: n.Size, misfits: o.misfits, dropped: o.ask != nil,
		}
	}
	return served
}

// monitorShortcuts is what the shortcuts keep for the monitor.
type monitorShortcuts struct {
	// joinedNodes is how many nodes had ever joined when they were last described.
	joinedNodes int
}

// describeNodesIfNeeded lets the last snapshot's nodes stand if they are the same ones, and the policy reads only
// their names and labels.
func (m *monitor) describeNodesIfNeeded() {
	sameNodes := m.joinedNodes == len(m.nodes) && len(m.snapshot.Nodes) == len(m.cluster.Nodes)
	if !sameNodes || m.policy.ReadsRoomOfNodes() || m.env.NoShortcuts {
		m.describeNodes()
		m.joinedNodes = len(m.nodes)
	}
}
