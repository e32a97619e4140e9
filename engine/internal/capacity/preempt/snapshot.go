// Package preempt is the Capacity Scheduler's preemption policy: a snapshot goes in, actions and decisions come out.
// It changes nothing itself. Hadoop: ProportionalCapacityPreemptionPolicy.
package preempt

import (
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Snapshot is the cluster as one round sees it. Queues, partitions and nodes refer to each other by index.
type Snapshot struct {
	NowMs      int64
	Cluster    resource.Amount
	Partitions []Partition // the default partition first
	Queues     []Queue     // in pre-order, so the root is first
	Nodes      []Node
	// StartedAtZero says that the ids of apps hold a start time of 0, as in a test, and App.ID as their number.
	StartedAtZero bool
	// Labels are the names that the label manager lists, in its order: every partition's, though it may leave out the
	// default one, and those of labels without nodes.
	Labels   []string
	Workload Workload
}

// Workload supplies the parts of a snapshot that are costly to gather and that a quiet round never looks at.
// The policy does not change what it is given.
type Workload interface {
	// Apps returns a leaf's apps in its ordering policy's preemption order, the least deserving first. Apps that wait
	// to be activated may stand anywhere. It is called at most once per leaf and round.
	Apps(queue int) []App
	// User returns what a user holds in a leaf and the limit there. Only intra-queue preemption asks.
	// Hadoop: AbstractLeafQueue.getResourceLimitForAllUsers.
	User(queue, partition int, name string) (used, limit resource.Amount)
}

// Partition is the set of nodes that carry one label.
type Partition struct {
	Name      string
	Total     resource.Amount
	Exclusive bool
}

// Queue is one queue of the tree.
type Queue struct {
	Path     string
	Parent   int // -1 for the root
	Leaf     bool
	Priority int // 0 unless the parent orders its children by priority-utilization
	Flags    Flags
	Shares   []Share // one per partition
	// Trips marks a parent of auto-created leaves that has none yet. Hadoop takes it for a leaf and throws.
	Trips bool

	// The rest matters on leaves only.
	Fair          bool // apps are ordered by the fair policy
	MinAllocation resource.Amount
	// AMs are spared up to AMPercent of AMBase, which is getEffectiveCapacity in the default partition.
	AMBase           resource.Amount
	AMPercent        float32
	AMPercentSetting *report.Setting
	UserLimitSetting *report.Setting // named by decisions that rest on a user's limit; may be nil
}

// Share is a queue's standing in one partition.
type Share struct {
	// Guaranteed and Max are the effective resources. Where one is zero, its fraction of the partition stands in.
	Guaranteed, Max             resource.Amount
	AbsCapacity, AbsMaxCapacity float32
	// Decisions name these settings, which may be nil.
	CapacitySetting, MaxSetting *report.Setting

	Used     resource.Amount
	Reserved resource.Amount

	// The rest matters on leaves only; the policy sums pending for parents.
	Pending, PendingLessReserved resource.Amount // both cut to each user's headroom
	AllPending                   resource.Amount // not cut; it may be left out where no limit cuts
	UsedCapacity                 float32         // used over guaranteed
}

// Node is one machine.
type Node struct {
	Name      string
	Partition int
	Free      resource.Amount // its size less its live containers
	Reserved  bool            // some Run has a reservation here
}

// App is one application in a leaf.
type App struct {
	ID        int // unique and the same in every round; a later submission has a larger one
	Name      string
	User      string
	Priority  int
	Inactive  bool    // it waits to be activated
	AMWaiting bool    // its AM counts toward its queue's and its user's, but has no container yet
	FairRank  int     // in a fair leaf, its place in the order of assignment; the lowest is served first
	Usage     []Usage // one per partition; only intra-queue preemption reads it
	Runs      []Run   // in ascending order of id
}

// Usage is an app's standing in one partition.
type Usage struct {
	Used, AMUsed, Pending resource.Amount
}

// Run is a stretch of an app's containers that differ only in their ids, which are consecutive.
type Run struct {
	FirstID, Count int
	Size           resource.Amount
	Priority       int // of the request: the larger number goes first
	Node           int
	Label          int // the partition asked for; 0 on a labelled node means that it ignores exclusivity
	CreatedMs      int64
	AM             bool
	Reserved       bool
	Moved          bool // a reservation that has left its first node, which Hadoop can do only once
}

// Outcome is what one round computed and what it asks the scheduler to do.
type Outcome struct {
	Figures   [][]report.Preemption // by partition, then by queue; the next round writes over them
	Actions   []Action
	Decisions []*report.Decision
}

// Verb is what an Action does.
type Verb int

// The actions of a round. Moves and drops come first in Outcome.Actions, as Hadoop sends them while it selects.
const (
	MoveReservation Verb = iota // to Action.Node
	DropReservation
	Mark // ask the app to give the containers up; they may be reservations that this round also drops
	Kill
)

// Action is one request about consecutive containers of one Run.
type Action struct {
	Verb           Verb
	App            int // App.ID
	FirstID, Count int
	Node           int
}
