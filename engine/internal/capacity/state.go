package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// state is what all the rules work on: the configuration, the nodes, the queues and the apps.
type state struct {
	env      *sim.Env
	cluster  *cluster.Cluster
	policy   *preempt.Policy
	recorder record.Recorder

	// boot is the configuration at the start, for the settings that only a restart changes.
	boot, config *config.Config
	upcoming     []*config.Config // one for each event that reconfigures
	has          *config.Switches
	calc         calc.Calculator
	minimum      resource.Amount

	total       resource.Amount
	largestNode resource.Amount
	partitions  []partition // the default partition first, then those that ever have nodes, then the rest
	partitionOf map[string]int
	// borrowing says that some label is not exclusive. Only then do missed offers count, and never beyond nodesEver.
	borrowing bool
	nodesEver int
	nodes     []*node // by cluster.Node.Index
	tree

	apps     []*app // by cluster.App.Index; nil until submitted, and once finished
	byID     []*app // the accepted ones; ids count from 1
	toAsk    []*app // those whose AMs have a turn to come, at the instant pace
	attempts int

	// changes hears of anything that could change the outcome of an offer.
	changes  changeCount
	progress progress
}

// partition is the nodes that carry one label.
type partition struct {
	name         string
	total        resource.Amount
	nodes        int
	nonExclusive bool
	everHasNodes bool
	lastRoom     measuredRoom
}

type node struct {
	*cluster.Node
	partition     int
	snapshotIndex int
	reservation   *reservation
}

// greater compares two amounts by the calculator, as shares of the cluster.
func (s *state) greater(a, b resource.Amount) bool { return s.calc.Compare(s.total, a, b) > 0 }

// fitsIf reports whether a fits in room: in each resource with the switch on, and as a share of the cluster with it off.
func (s *state) fitsIf(inEach config.Switch, a, room resource.Amount) bool {
	if inEach.On {
		return s.calc.Fits(a, room)
	}
	return !s.greater(a, room)
}

// maxShares bounds queues times partitions, since Hadoop keeps figures for each pair.
const maxShares = 1_000_000

// findPartitions numbers every label that a node or a queue ever names, so that figures can be kept in slices.
func (s *state) findPartitions() {
	s.addPartition("").everHasNodes = true
	for node := range s.everyNode {
		partition := s.addPartition(node.Label)
		partition.everHasNodes = true
		if node.Shared && node.Label != "" {
			partition.nonExclusive = true
			s.borrowing = true
		}
		s.nodesEver++
	}
	queues := 0
	for _, c := range append([]*config.Config{s.boot}, s.upcoming...) {
		for _, label := range c.NamedLabels() {
			s.addPartition(label)
		}
		queues = max(queues, c.Queues())
	}
	at := s.env.Scenario.SourceAt
	if labels := len(s.partitions) - 1; labels > config.MaxLabels {
		s.env.Problems.Refuse(at, "there are %d labels, and the limit is %d", labels, config.MaxLabels)
	} else if queues*len(s.partitions) > maxShares {
		s.env.Problems.Refuse(at, "%d queues in each of %d partitions are more than the limit of %d together",
			queues, len(s.partitions), maxShares)
	}
}

// everyNode yields the nodes that the scenario starts with, and then those that its events add.
func (s *state) everyNode(yield func(*scenario.Node) bool) {
	lists := [][]scenario.Node{s.env.Scenario.Nodes}
	for _, event := range s.env.Scenario.Events {
		lists = append(lists, event.AddNodes)
	}
	for _, list := range lists {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

func (s *state) addPartition(label string) *partition {
	if _, known := s.partitionOf[label]; !known {
		s.partitionOf[label] = len(s.partitions)
		s.partitions = append(s.partitions, partition{name: label})
	}
	return &s.partitions[s.partitionOf[label]]
}
