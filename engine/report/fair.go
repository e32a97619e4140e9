package report

import "github.com/yarnlab/yarnlab/engine/resource"

// Fair holds a Fair Scheduler queue's figures. [Queue.FairFigures] reads it safely.
type Fair struct {
	// FairShare is the instantaneous share, among active queues; SteadyFairShare counts every queue.
	FairShare       resource.Amount `json:"fairShare"`
	SteadyFairShare resource.Amount `json:"steadyFairShare"`
	Min             resource.Amount `json:"min"`
	// Demand is what the queue holds and asks for, cut to its maximum.
	Demand resource.Amount `json:"demand"`
	Weight float32         `json:"weight"`
	// Policy is fair, drf, fifo or priority.
	Policy string `json:"policy"`
	// Preemptable is false where allowPreemptionFrom forbids it, on this queue or above.
	Preemptable bool `json:"preemptable"`
	// RunnableApps counts the apps in and below the queue that maxRunningApps lets run.
	RunnableApps int `json:"runnableApps"`
	// Starvation is set on a leaf below its minimum or, under the older preemption, below its share.
	Starvation Starvation `json:"starvation,omitzero"`
}

// StarvationKind names the share that a queue or an app falls short of.
type StarvationKind string

// The kinds of starvation.
const (
	MinShare  StarvationKind = "min-share"
	FairShare StarvationKind = "fair-share"
)

// Starvation is a shortfall, and the clock that runs until it may preempt. The zero value is no starvation.
type Starvation struct {
	Kind  StarvationKind  `json:"kind"`
	Short resource.Amount `json:"short"`
	// DueMs is the time at which the timeout is over, which may be past; take the step's time from it for the
	// time left. It is -1 where preemption is off or there is no timeout.
	DueMs int64 `json:"dueMs"`
}
