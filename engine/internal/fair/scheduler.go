// Package fair is Hadoop's Fair Scheduler: shares, placement, allocation, and preemption old and new.
package fair

import (
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

const intervalMs = 1000

// Scheduler runs a scenario that has an allocation file.
type Scheduler struct {
	env     *sim.Env
	cluster *cluster.Cluster
	options
	tree
	admission
	preemption
	journal
	warned

	// files holds every allocation file of the scenario, so that a fault in a later one is refused at the start.
	files map[*scenario.QueueFile]*alloc.File
	// apps and nodes are indexed as the cluster's are.
	apps  []app
	nodes []*node
	// localPlaces is nil after a change of nodes; use placesOf.
	localPlaces []*node

	// free is the cluster's room as Hadoop's metrics have it, which is as of the start of a heartbeat.
	free resource.Amount
	// asking lists the attempts whose requests have changed since the last update.
	asking []*attempt
	// moves counts the containers started and the reservations made and given up.
	moves int
	// epoch changes whenever the queues' lines and declined offers cease to hold.
	epoch int
	// stirred says that the next heartbeats may do something, even if no event is due.
	stirred   bool
	changedMs int64
	// hollowContainers says that some container has no memory or no vcores.
	hollowContainers bool
}

// New prepares a run, and records what is wrong with its configuration in the Env's problems.
func New(env *sim.Env) *Scheduler {
	s := &Scheduler{env: env, epoch: 1, files: map[*scenario.QueueFile]*alloc.File{}, apps: make([]app, len(env.Scenario.Apps))}
	s.cluster, s.options, s.users = cluster.New(env, s), readOptions(env), map[string]*user{}
	for _, event := range env.Scenario.Events {
		if event.Queues != nil {
			s.files[event.Queues] = alloc.Parse(event.Queues.XML, s.clusterAMShare.Is, env.Problems)
		}
	}
	s.load(alloc.Parse(env.Scenario.Queues.XML, s.clusterAMShare.Is, env.Problems))
	if env.Problems.Err() == nil {
		s.lint()
	}
	return s
}

// IntervalMs is the time between steps.
func (s *Scheduler) IntervalMs() int64 { return intervalMs }

// Step applies what is due, gives the nodes their heartbeats, and runs the preemption policy.
func (s *Scheduler) Step(nowMs int64) *report.Step {
	s.events, s.cluster.NowMs = nil, nowMs
	changed := s.replaceEmptied() || nowMs == 0
	s.stirred = s.stirred || changed
	stale := s.stirred
	if s.cluster.Pace.Heartbeat {
		changed = s.playHeartbeats(nowMs) || changed
	} else {
		changed = s.playInstantly(nowMs) || changed
	}
	if s.env.Problems.Err() != nil || s.env.Budget.Overdrawn() {
		return nil
	}
	if changed {
		s.changedMs = nowMs
		stale = true
	}
	s.preempt()
	if s.kill() {
		s.update()
		s.changedMs, s.stirred, stale = nowMs, true, true
	}
	if s.env.Budget.Overdrawn() {
		return nil
	}
	return s.report(stale)
}

// Settled reports whether nothing is due and no preemption clock is running.
func (s *Scheduler) Settled() bool { return !s.stirred && !s.ticking && s.cluster.Idle() }

// Reconfigure takes new properties, and reloads the allocation file if the event has one.
func (s *Scheduler) Reconfigure(event *scenario.Event) {
	s.options = readOptions(s.env)
	if event.Queues != nil {
		s.load(s.files[event.Queues])
	}
	s.recount = true
	s.stirred = true
}

// NodeAdded takes note of a new node.
func (s *Scheduler) NodeAdded(n *cluster.Node) {
	s.nodes = append(s.nodes, &node{Node: n})
	s.nodesChanged()
}

// NodeRemoved gives up a lost node's reservation.
func (s *Scheduler) NodeRemoved(n *cluster.Node) {
	if lost := s.nodes[n.Index]; lost.reservation != nil {
		s.unreserve(lost)
	}
	s.nodesChanged()
}

func (s *Scheduler) nodesChanged() {
	s.localPlaces = nil
	s.recount = true
	s.steadyStale = true
	s.stirred = true
}

func (s *Scheduler) nowMs() int64 { return s.cluster.NowMs }

func (s *Scheduler) spend(units int) bool { return s.env.Budget.Spend(units) }
