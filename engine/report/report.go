// Package report describes the result of a run: the cluster at each step, and every decision with its numbers.
//
// Steps share the queues, apps and decisions that did not change, so treat a report as read-only. A report that
// is written as JSON and read back gives the same JSON and the same wording.
package report

import "github.com/yarnlab/yarnlab/engine/resource"

// Report is the result of running a scenario.
type Report struct {
	Format int    `json:"yarnlab"`
	Hadoop string `json:"hadoop"`
	Pace   Pace   `json:"pace"`
	Title  string `json:"title,omitempty"`
	About  string `json:"about,omitempty"`
	// Source is the scenario's source key: SourceQData, SourceMock, SourceCapacityScheduler or SourceAllocations.
	Source string `json:"source"`
	// Patches holds the state of every patch switch that applies to the source.
	Patches    map[string]bool `json:"patches"`
	IntervalMs int64           `json:"intervalMs"`
	// Starter says which parts of the scenario yarnlab made up.
	Starter Starter `json:"starter,omitzero"`
	// RefusedRefreshes counts the events whose new configuration the scheduler turned down.
	RefusedRefreshes int `json:"refusedRefreshes,omitempty"`
	// Settled says that nothing would change after the last step.
	Settled  bool       `json:"settled"`
	Finding  *Finding   `json:"finding,omitempty"`
	Warnings []*Problem `json:"warnings"`
	Checks   []Check    `json:"checks,omitempty"`
	Steps    []*Step    `json:"steps"`
	// Statistics sums up the whole run, also a watched one. It is nil in a report that was read from JSON.
	Statistics *Statistics `json:"-"`
}

// The values of [Report.Source].
const (
	SourceQData             = "qdata"
	SourceMock              = "mock"
	SourceCapacityScheduler = "capacityScheduler"
	SourceAllocations       = "allocations"
)

// Pace is how fast containers are handed out.
type Pace string

// The paces.
const (
	// HeartbeatPace gives each node one heartbeat an interval, and each AM one call of allocate, as a cluster does.
	HeartbeatPace Pace = "heartbeat"
	// InstantPace repeats heartbeats within a step until nothing more fits.
	InstantPace Pace = "instant"
)

// Last returns the last step. A report from a whole run has at least one.
func (r *Report) Last() *Step { return r.Steps[len(r.Steps)-1] }

// Step is the cluster at one moment.
type Step struct {
	TimeMs  int64   `json:"timeMs"`
	Cluster Cluster `json:"cluster"`
	// Queues is the tree in pre-order for the default partition, then again for each other partition.
	Queues []*Queue `json:"queues"`
	// Apps are in file order, without those not yet submitted. A watched run also leaves out those that ended in an
	// earlier step.
	Apps      []*App      `json:"apps"`
	Nodes     []*Node     `json:"nodes,omitempty"`
	Decisions []*Decision `json:"decisions"`
	// Pools stand in for nodes in a matrix, or in a mock whose nodes have no sizes: one for each partition, with no name.
	Pools []*Node `json:"-"`
	// Marks lists the containers that carry a mark, wherever the step lists nodes or pools.
	Marks []Mark `json:"-"`
}

// Cluster holds the figures of all nodes together.
type Cluster struct {
	Total  resource.Amount `json:"total"`
	Used   resource.Amount `json:"used"`
	AMUsed resource.Amount `json:"amUsed"`
	// AMLimit is the cluster-wide cap on AMs, where there is one.
	AMLimit *AMShare `json:"amLimit,omitempty"`
	// CountsVCores says that vcores take part in sharing, so are worth showing.
	CountsVCores bool `json:"countsVcores"`
}

// Queue is one queue in one partition.
//
// Each embedded part is nil where its scheduler or policy does not run, and reading one of its fields, such as q.Ideal
// or q.FairShare, then panics. [Queue.PreemptionFigures], [Queue.CapacityFigures] and [Queue.FairFigures] are safe
// under any scheduler.
type Queue struct {
	Path      string          `json:"path"`
	Partition string          `json:"partition,omitempty"`
	Leaf      bool            `json:"leaf"`
	Used      resource.Amount `json:"used"`
	Pending   resource.Amount `json:"pending"`
	Reserved  resource.Amount `json:"reserved"`
	// Max is the most that the queue may hold, cut to the partition's size.
	Max    resource.Amount `json:"max"`
	AMUsed resource.Amount `json:"amUsed"`
	// AMLimit is set on leaves.
	AMLimit *resource.Amount `json:"amLimit,omitempty"`
	// AMShares lists the limits that AMs of this leaf must keep to: its own, then its users'.
	AMShares []AMShare `json:"amShares,omitempty"`
	*Preemption
	*Capacity
	*Fair
}

// PreemptionFigures returns the preemption policy's figures. Under the Fair Scheduler they are zero, and ok is false.
func (q *Queue) PreemptionFigures() (figures Preemption, ok bool) {
	if q.Preemption == nil {
		return Preemption{}, false
	}
	return *q.Preemption, true
}

// CapacityFigures returns the queue's status and users. Unless the source is capacityScheduler they are zero, and ok
// is false.
func (q *Queue) CapacityFigures() (figures Capacity, ok bool) {
	if q.Capacity == nil {
		return Capacity{}, false
	}
	return *q.Capacity, true
}

// FairFigures returns the Fair Scheduler's figures. Under the Capacity Scheduler they are zero, and ok is false.
func (q *Queue) FairFigures() (figures Fair, ok bool) {
	if q.Fair == nil {
		return Fair{}, false
	}
	return *q.Fair, true
}

// QueueName is how expectations and messages name a queue: its path, with @ and the partition unless that is the default.
func QueueName(path, partition string) string {
	if partition == "" {
		return path
	}
	return path + "@" + partition
}

// Name is the entry's QueueName.
func (q *Queue) Name() string { return QueueName(q.Path, q.Partition) }

// AMShare is the use of AMs against one limit.
type AMShare struct {
	// User is set where the limit is one user's.
	User  string          `json:"user,omitempty"`
	Used  resource.Amount `json:"used"`
	Limit resource.Amount `json:"limit"`
	// CountsVCores says that the limit binds vcores as well as memory.
	CountsVCores bool `json:"countsVcores"`
	// NextApp is the first app whose AM waits under this limit, and Next is that AM's size.
	NextApp string          `json:"nextApp,omitempty"`
	Next    resource.Amount `json:"next,omitzero"`
	// Binds says that this limit is what holds NextApp back.
	Binds bool `json:"binds"`
}

// State is where an app is in its life.
type State string

// The states of an app.
const (
	Accepted State = "ACCEPTED"
	Running  State = "RUNNING"
	Finished State = "FINISHED"
	Rejected State = "REJECTED"
)

// Blocker names what an app waits on.
type Blocker string

// The blockers, in the order in which they are tested.
const (
	MaxRunningApps Blocker = "max-running-apps"
	ClusterAMShare Blocker = "cluster-am-share"
	QueueAMShare   Blocker = "queue-am-share"
	UserAMShare    Blocker = "user-am-share"
	Label          Blocker = "label"
	QueueMax       Blocker = "queue-max"
	UserLimit      Blocker = "user-limit"
	NoRoom         Blocker = "no-room"
	// Heartbeat says that nothing holds the app back but the next heartbeat of a node or of its own AM.
	Heartbeat Blocker = "heartbeat"
)

// App is one application.
type App struct {
	Name     string `json:"name"`
	Queue    string `json:"queue"`
	User     string `json:"user,omitempty"`
	Priority int    `json:"priority"`
	State    State  `json:"state"`
	// Containers counts the live ones, AM included, and Doomed those of them that carry a mark now.
	Containers int  `json:"containers"`
	Doomed     int  `json:"doomed"`
	AMRunning  bool `json:"amRunning"`
	AMDoomed   bool `json:"amDoomed"`
	// Waiting counts the containers asked for and not yet given; Pending is their size together.
	Waiting      int             `json:"waiting"`
	Reservations int             `json:"reservations"`
	Used         resource.Amount `json:"used"`
	Pending      resource.Amount `json:"pending"`
	// Next is the first of what it waits for. Its Label is empty where the app leaves that to its queue.
	Next Request `json:"-"`
	// Marked, Killed, ReservationsDropped and LostMs, the running time of containers lost to kills, are totals since 0 s.
	Marked              int     `json:"marked"`
	Killed              int     `json:"killed"`
	ReservationsDropped int     `json:"reservationsDropped"`
	LostMs              int64   `json:"lostMs"`
	BlockedBy           Blocker `json:"blockedBy,omitempty"`
	// FairShare is the app's part of its queue's share under the Fair Scheduler.
	FairShare resource.Amount `json:"fairShare,omitzero"`
	// Starvation is set while a Fair Scheduler app is below the part of its share that preemption defends.
	Starvation Starvation `json:"starvation,omitzero"`
	// Times are all 0 for the apps of a matrix or a mock, which run from the first.
	Times Times `json:"-"`
}

// Node is one NodeManager.
type Node struct {
	Name  string          `json:"name"`
	Label string          `json:"label,omitempty"`
	Total resource.Amount `json:"total"`
	Used  resource.Amount `json:"used"`
	// ReservedFor names the app that holds the node's reservation.
	ReservedFor string `json:"reservedFor,omitempty"`
	// Contents is nil in a report that was read from JSON, and where the step has Pools.
	Contents *Contents `json:"-"`
}

// Check is one figure of a scenario's expect, compared with the run.
type Check struct {
	AtMs int64 `json:"atMs"`
	// Field locates the figure, such as apps.app1.state.
	Field  string `json:"field"`
	Want   string `json:"want"`
	Got    string `json:"got"`
	Passed bool   `json:"passed"`
	// WholeRun marks a goal, which is checked against the run's statistics. AtMs is then the run's end.
	WholeRun bool `json:"wholeRun,omitempty"`
	Position
}
