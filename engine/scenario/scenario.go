// Package scenario is the one reading of a scenario's text.
//
// A [Document] gives what the text says, valid or not: its values, queues and settings, each with its place. Its edits
// return a new text with the layout kept, so the text stays the only stored state. Forms, sweeps, fixes and lessons
// work on documents.
//
// A [Scenario] is what the engine makes of a document that it accepts: plain, checked data that a run never changes.
package scenario

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Format is the version of the scenario and report formats.
const Format = 1

// Source is the key that describes a scenario's queues.
type Source string

// The sources.
const (
	QData             Source = "qdata"
	Mock              Source = "mock"
	CapacityScheduler Source = "capacityScheduler"
	Allocations       Source = "allocations"
)

// Never stands for a time or a duration that is left out.
const Never int64 = -1

// Scenario is everything that a run needs.
type Scenario struct {
	Title, About string
	Source       Source
	// SourceAt is the place of problems that have no better one.
	SourceAt report.Position
	// Hadoop is empty if the scenario names no release.
	Hadoop setting.Release
	Pace   report.Pace
	// TestDefaults selects what Hadoop's preemption tests set, in place of Hadoop's defaults.
	TestDefaults bool
	Patches      []Patch
	// Conf overrides the properties of the queue file.
	Conf []Property
	// Site is what lies below both: what an import assumed, then what yarn-site.xml says about scheduling.
	Site []Property

	// Queues is set for capacityScheduler and allocations, Matrix and AMContainers for qdata, Mock for mock.
	Queues       QueueFile
	Matrix       []Column
	AMContainers bool
	Mock         MockStrings

	// Nodes and Apps hold one entry for each node and app: counts are expanded.
	Nodes []Node
	Apps  []App
	// Starter says which of the two an import made up, and nobody has edited since.
	Starter report.Starter
	// Events are ordered by time, then as written.
	Events []Event
	// UntilMs is the time of the last step, or Never to run until nothing more changes.
	UntilMs int64
	UntilAt report.Position
	Expect  []Expectation
	// Goals are the entries of expect that are about the whole run.
	Goals []Goal
	// Warnings are those found while reading.
	Warnings []*report.Problem
}

// Text is a string of the input whose parts can be traced to their places.
type Text struct {
	Value string
	// Locate gives the place in the input of a byte offset of Value.
	Locate func(offset int) report.Position
}

// Patch is a patch switch as written.
type Patch struct {
	Name string
	On   bool
	At   report.Position
}

// Property is one of Hadoop's properties as written. In a list of them, a later one overrides an earlier one.
type Property struct {
	Key, Value     string
	KeyAt, ValueAt report.Position
}

// QueueFile is a scheduler's XML file. Properties is set for a capacity-scheduler.xml.
type QueueFile struct {
	XML        Text
	Properties []Property
}

// Cell is an amount in the matrix.
type Cell struct {
	resource.Amount
	At report.Position
}

// Column is one queue of the matrix. The columns form a valid tree, in pre-order.
type Column struct {
	Path string
	// Parent is the index of the parent's column, and -1 for the root.
	Parent                                            int
	Abs, MaxCap, Used, Pending, Reserved, Granularity Cell
	Apps, Subqueues                                   int
	AppsAt                                            report.Position
}

// MockStrings are the four strings of Hadoop's preemption mock framework.
type MockStrings struct {
	Labels, Nodes, Queues, Apps Text
}

// Node is one NodeManager. Unless the scenario names them, nodes are node1, node2, ... in the order that they join.
type Node struct {
	Name, Label string
	// Shared says that the label is not exclusive.
	Shared bool
	Size   resource.Amount
	At     report.Position
}

// App is one application.
type App struct {
	Name string
	// Queue is as written: a path, a short name, or empty to leave it to the placement rules.
	Queue string
	// User is never empty; DefaultUser stands in.
	User   string
	Groups []string
	// Priority counts only if HasPriority; otherwise the queue's default applies.
	Priority    int
	HasPriority bool
	// FinishMs is Never for an app that runs until its tasks end.
	SubmitMs, FinishMs int64
	// WaitsFor holds indexes into the scenario's apps.
	WaitsFor []int
	// Launches holds the indexes of the apps that this one submits once it runs. Those are IsLaunched, and their
	// SubmitMs counts from then.
	Launches   []int
	IsLaunched bool
	// LingerMs is how long the app goes on after its last task, or without tasks after its AM's start.
	LingerMs int64
	// Recorded is nil unless the app comes from a cluster's history.
	Recorded *Recorded
	// AM is nil for an unmanaged AM.
	AM          *Request
	Tasks       []Request
	At, QueueAt report.Position
}

// Recorded is what a real cluster did with an app. No run reads it.
type Recorded struct {
	// WaitMs runs from the submission to the AM's start, and RunMs from there to the end. Each is Never where the
	// history does not show its end.
	WaitMs, RunMs int64
	// Killed counts the containers that were preempted.
	Killed int
}

// IsRunning reports whether the app already has containers at 0 s.
func (a *App) IsRunning() bool {
	return a.AM != nil && a.AM.Running || slices.ContainsFunc(a.Tasks, func(r Request) bool { return r.Running })
}

// DefaultUser owns the apps that name no user.
const DefaultUser = "user"

// DefaultStartupMs stands for an AM's launch and registration. It also puts the AM's calls halfway between
// heartbeats, which is where they fall on average.
const DefaultStartupMs int64 = 500

// Request is a number of like containers, sized as written.
type Request struct {
	Count int
	Size  resource.Amount
	Label string
	// DurationMs is Never for a container that runs until its app ends.
	DurationMs int64
	// Tasks are asked for DelayMs after all those of a lower Stage have ended, or in the first stage after the AM's
	// start. An app lists its tasks in the order of their stages.
	Stage   int
	DelayMs int64
	// With StartsEarly, only the share SlowStart of those must have ended. The duration counts from the end of the rest.
	SlowStart   float64
	StartsEarly bool
	// Local marks tasks whose request names the nodes and their racks, as a map task's does.
	Local bool
	// Running marks containers that already run at 0 s, on the node named if there is one.
	Running bool
	Node    string
	// StartupMs is the time from the placing of an AM to its first call of allocate.
	StartupMs int64
	At        report.Position
}

// Event changes the cluster at the first step that is not before AtMs. Its parts apply in the order of the fields.
type Event struct {
	AtMs int64
	Conf []Property
	// Queues replaces the queue file.
	Queues   *QueueFile
	AddNodes []Node
	// RemoveNodes names nodes that are in the cluster by then.
	RemoveNodes []string
	At          report.Position
}

// Expectation is one figure of a step as the scenario expects it.
type Expectation struct {
	AtMs int64
	// Section is cluster, queues or apps; Subject is a queue's path (with @partition) or an app's name.
	Section, Subject string
	// Field is the way to the figure in the subject's JSON, such as amUsed, memory.
	Field []string
	// Want is a string, a bool, a float64, a Range, or nil for a field that is absent.
	Want any
	At   report.Position
}

// Range is an expected number's bounds, inclusive; a missing one is infinite.
type Range struct{ Min, Max float64 }
