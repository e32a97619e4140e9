// Package capacity is the Capacity Scheduler, configured by a capacity-scheduler.xml and driven by a scenario's
// nodes, apps and events.
//
// It keeps what Hadoop keeps, and brings each figure up to date when Hadoop does, because several limits depend on
// when they were last computed. Each of Hadoop's rules is a type that works on one shared state. An app meets them in
// this order:
//
//	submission     mappings, and the checks that reject an app   submit.go
//	parallelApps   max-parallel-apps                             parallel.go
//	amAdmission    the queue's and the user's AM limits          activate.go
//	allocator      a node's heartbeat and its way down the tree  heartbeat.go, offer.go
//	userLimits     what one user may hold                        user_limit.go
//	reservations   nodes held for a container                    reservation.go
//	monitor        what the preemption policy sees and asks      monitor.go, snapshot.go
//
// The queueManager builds, refreshes and extends the tree. Its guarantees and maximums are worked out by capacities and
// leafTemplates. The reporter describes a step.
//
// The files named shortcut*.go only skip work. They hold none of Hadoop's rules, and sim.Env.NoShortcuts turns them off.
//
// Throughout, q is a queue, a an app, u a user, and p the index of a partition.
package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Scheduler is one run of the Capacity Scheduler. It hands each of the cluster's events to the rules.
type Scheduler struct {
	*state
	limits       *userLimits
	ams          *amAdmission
	parallel     *parallelApps
	reservations *reservations
	allocator    *allocator
	manager      *queueManager
	submission   *submission
	reporter     *reporter
	monitor      *monitor
	skip         *shortcuts
	settled      bool
}

// New reads the scenario's queues, and every later configuration that its events bring.
func New(env *sim.Env) *Scheduler {
	s := &Scheduler{state: &state{env: env, policy: preempt.New(env), partitionOf: map[string]int{}}}
	s.connectRules()
	s.cluster = cluster.New(env, s)
	s.apps = make([]*app, len(env.Scenario.Apps))
	s.boot = config.Load(env.Scenario, env.Conf, env.Problems, env.Scenario.SourceAt)
	s.config = s.boot
	s.has = &s.boot.Has
	s.calc = s.boot.Calculator
	s.minimum = s.boot.MinAllocation.Amount
	s.manager.loadUpcoming()
	if env.Problems.Err() != nil {
		return s
	}
	s.findPartitions()
	if env.Problems.Err() != nil {
		return s
	}
	linter{s.state, s.manager}.lint()
	s.manager.buildTree()
	s.manager.checkMappings()
	return s
}

func (s *Scheduler) connectRules() {
	s.limits = &userLimits{s.state}
	s.ams = &amAdmission{s.state}
	s.reservations = &reservations{s.state}
	s.parallel = &parallelApps{state: s.state, ams: s.ams, byUser: map[string]*userApps{}}
	shares := &capacities{state: s.state, ams: s.ams, limits: s.limits}
	templates := &leafTemplates{state: s.state, ams: s.ams}
	s.manager = &queueManager{state: s.state, ams: s.ams, capacities: shares, templates: templates}
	s.monitor = &monitor{state: s.state, limits: s.limits, reservations: s.reservations, templates: templates}
	s.submission = &submission{state: s.state, manager: s.manager}
	s.allocator = &allocator{state: s.state, limits: s.limits, reservations: s.reservations}
	s.skip = &shortcuts{state: s.state, allocator: s.allocator, capacities: shares}
	s.allocator.skip = s.skip
	s.reporter = &reporter{state: s.state, limits: s.limits, ams: s.ams, parallel: s.parallel}
}

// IntervalMs is the preemption policy's monitoring interval.
func (s *Scheduler) IntervalMs() int64 { return s.policy.IntervalMs() }

// Settled reports whether later steps would change nothing.
func (s *Scheduler) Settled() bool { return s.settled }

// Step applies what is due, allocates at the scenario's pace, and runs the monitor's policies.
func (s *Scheduler) Step(nowMs int64) *report.Step {
	paced := s.cluster.Pace.Heartbeat
	if paced {
		s.cluster.Play(nowMs, s)
	} else {
		s.cluster.Advance(nowMs)
	}
	if s.env.Problems.Err() != nil {
		return nil
	}
	s.skip.catchUpOnShares()
	if !paced {
		s.allocateInstantly()
	}
	s.progress.allocatedAt = s.changes
	s.cluster.MakeStepWholeIfLast()
	outcome := s.monitor.round()
	s.askForTasks()
	policyIdle := len(outcome.Actions) == 0 && !s.policy.Waiting()
	s.settled = s.offersSettled() && policyIdle && s.cluster.Idle()
	return s.reporter.step(outcome)
}

// Reconfigure is `yarn rmadmin -refreshQueues`.
func (s *Scheduler) Reconfigure(event *scenario.Event) {
	s.skip.catchUpOnShares()
	applied := s.manager.refreshQueues(event.At)
	if applied {
		s.manager.checkMappings()
		s.parallel.recheck()
	}
}

// NodeAdded counts a node in.
func (s *Scheduler) NodeAdded(joined *cluster.Node) {
	n := &node{Node: joined, partition: s.partitionOf[joined.Label]}
	s.nodes = append(s.nodes, n)
	s.largestNode = s.largestNode.MaxEach(n.Size)
	s.countNode(n, 1)
	s.skip.updateShares()
}

// NodeRemoved counts a node out and drops its reservation.
func (s *Scheduler) NodeRemoved(left *cluster.Node) {
	n := s.nodes[left.Index]
	if n.reservation != nil {
		s.reservations.drop(n.reservation)
	}
	s.countNode(n, -1)
	s.largestNode = resource.Amount{}
	for _, other := range s.cluster.Nodes {
		s.largestNode = s.largestNode.MaxEach(other.Size)
	}
	s.skip.updateShares()
}

func (s *Scheduler) countNode(n *node, count int) {
	size := n.Size.Times(count)
	partition := &s.partitions[n.partition]
	partition.nodes += count
	partition.total = partition.total.Add(size)
	s.total = s.total.Add(size)
}
