// Package capacity is the Capacity Scheduler, configured by a capacity-scheduler.xml and driven by a scenario's
// nodes, apps and events.
//
// It keeps what Hadoop keeps, and brings each figure up to date when Hadoop does: several limits depend on when
// they were last computed.
package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Scheduler is one run of the Capacity Scheduler.
type Scheduler struct {
	env     *sim.Env
	cluster *cluster.Cluster
	policy  *preempt.Policy

	// boot is the configuration at the start, for the settings that only a restart changes.
	boot, config *config.Config
	upcoming     []*config.Config // one for each event that reconfigures
	calc         calc.Calculator
	minimum      resource.Amount

	total       resource.Amount
	largestNode resource.Amount
	partitions  []partition // the default partition first, then those that ever have nodes, then the rest
	partitionOf map[string]int
	nodes       []*node // by cluster.Node.Index
	tree

	apps        []*app // by cluster.App.Index; nil until submitted
	byID        []*app // the accepted ones; ids count from 1
	toAsk       []*app
	attempts    int
	parallelism map[string]*parallelism

	heartbeats
	// sharesStale says that nodes have joined since the queues' shares were worked out.
	sharesStale bool
	settled     bool
	// allocatedAt and reportedAt are the versions after this step's allocation and at the last report.
	allocatedAt, reportedAt int
	lastDecisions           int
	unknownQueues           int
	scratch                 []report.Operand
	shot                    preempt.Snapshot
	// happened holds the decisions of this step that describe an event rather than a standing state.
	happened []*report.Decision
}

// partition is the nodes that carry one label.
type partition struct {
	name   string
	total  resource.Amount
	shared bool // not exclusive
	nodes  int
	// manned says that the partition has nodes at some time.
	manned bool
	room   room
}

type node struct {
	*cluster.Node
	partition int
	// place is its index in the last snapshot.
	place       int
	reservation *reservation
}

// New reads the scenario's queues, and every later configuration that its events bring.
func New(env *sim.Env) *Scheduler {
	s := &Scheduler{env: env, policy: preempt.New(env), partitionOf: map[string]int{}, parallelism: map[string]*parallelism{}}
	s.cluster, s.apps = cluster.New(env, s), make([]*app, len(env.Scenario.Apps))
	s.boot = config.Load(env.Conf, env.Problems, env.Scenario.SourceAt)
	s.config, s.calc, s.minimum = s.boot, s.boot.Calculator, s.boot.MinAllocation.Amount
	s.loadUpcoming()
	if env.Problems.Err() != nil {
		return s
	}
	if s.findPartitions(); env.Problems.Err() != nil {
		return s
	}
	s.lint()
	s.plant()
	s.checkRules()
	return s
}

// IntervalMs is the preemption policy's monitoring interval.
func (s *Scheduler) IntervalMs() int64 { return s.policy.IntervalMs() }

// Settled reports whether later steps would change nothing.
func (s *Scheduler) Settled() bool { return s.settled }

// Step applies what is due, allocates at the scenario's pace, and runs the monitor's policies.
func (s *Scheduler) Step(nowMs int64) *report.Step {
	s.happened = s.happened[:0]
	paced := s.cluster.Pace.Heartbeat
	if paced {
		s.cluster.Play(nowMs, s)
	} else {
		s.cluster.Advance(nowMs)
	}
	if s.env.Problems.Err() != nil {
		return nil
	}
	s.freshenShares()
	if !paced {
		s.allocate()
	}
	s.allocatedAt = s.version
	outcome := s.monitor()
	s.askForTasks()
	s.settled = s.offersSettled() && len(outcome.Actions) == 0 && !s.policy.Waiting() && s.cluster.Idle()
	return s.report(outcome)
}

// offersSettled reports whether no later heartbeat would place anything.
func (s *Scheduler) offersSettled() bool {
	if s.cluster.Pace.Heartbeat {
		return s.atRest() && !s.last.ripening
	}
	return s.version == s.allocatedAt && s.ripeningAt != s.version
}

// Hadoop keeps figures for each queue in each partition.
const maxShares = 1_000_000

// findPartitions gives every label that a node or a queue ever names its place, so that figures can be kept in slices.
func (s *Scheduler) findPartitions() {
	add := func(label string) *partition {
		if _, known := s.partitionOf[label]; !known {
			s.partitionOf[label], s.partitions = len(s.partitions), append(s.partitions, partition{name: label})
		}
		return &s.partitions[s.partitionOf[label]]
	}
	add("").manned = true
	for node := range s.everyNode {
		p := add(node.Label)
		p.manned, p.shared = true, p.shared || node.Shared && node.Label != ""
		s.borrowing = s.borrowing || p.shared
		s.nodesEver++
	}
	queues := 0
	for _, c := range append([]*config.Config{s.boot}, s.upcoming...) {
		for _, label := range c.NamedLabels() {
			add(label)
		}
		queues = max(queues, c.Queues())
	}
	if len(s.partitions) > config.MaxLabels+1 {
		s.env.Problems.Refuse(s.env.Scenario.SourceAt, "there are %d labels, and the limit is %d", len(s.partitions)-1, config.MaxLabels)
	} else if queues*len(s.partitions) > maxShares {
		s.env.Problems.Refuse(s.env.Scenario.SourceAt, "%d queues in each of %d partitions are more than the limit of %d together", queues, len(s.partitions), maxShares)
	}
}

func (s *Scheduler) greater(a, b resource.Amount) bool { return s.calc.Compare(s.total, a, b) > 0 }

// NodeAdded counts a node in. With no app to notice, the shares wait until the last node has joined.
func (s *Scheduler) NodeAdded(joined *cluster.Node) {
	n := &node{Node: joined, partition: s.partitionOf[joined.Label]}
	s.nodes = append(s.nodes, n)
	s.largestNode = s.largestNode.MaxEach(n.Size)
	s.countNode(n, 1)
	if s.sharesStale = true; s.root.apps > 0 {
		s.freshenShares()
	}
}

// NodeRemoved counts a node out and drops its reservation.
func (s *Scheduler) NodeRemoved(left *cluster.Node) {
	n := s.nodes[left.Index]
	if n.reservation != nil {
		s.dropReservation(n.reservation)
	}
	s.countNode(n, -1)
	s.largestNode = resource.Amount{}
	for _, other := range s.cluster.Nodes {
		s.largestNode = s.largestNode.MaxEach(other.Size)
	}
	if s.sharesStale = true; s.root.apps > 0 {
		s.freshenShares()
	}
}

func (s *Scheduler) countNode(n *node, count int) {
	p := &s.partitions[n.partition]
	p.total, p.nodes, s.total = p.total.Add(n.Size.Times(count)), p.nodes+count, s.total.Add(n.Size.Times(count))
}

func (s *Scheduler) freshenShares() {
	if s.sharesStale && !s.env.Budget.Overdrawn() {
		s.sharesStale = false
		s.updateShares(s.root)
	}
}
