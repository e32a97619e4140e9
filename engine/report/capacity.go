package report

import "github.com/yarnlab/yarnlab/engine/resource"

// Capacity holds what the Capacity Scheduler knows of a queue beyond the preemption policy's figures.
// [Queue.CapacityFigures] reads it safely.
type Capacity struct {
	Status QueueStatus `json:"status"`
	// Users are those with an app in this leaf, by name.
	Users []User `json:"users,omitempty"`
}

// The values of [QueueStatus.State].
const (
	QueueRunning = "RUNNING"
	// QueueDraining is a queue that was stopped and still has apps.
	QueueDraining = "DRAINING"
	QueueStopped  = "STOPPED"
)

// QueueStatus is what `yarn queue -status` tells of a queue, for the entry's partition.
type QueueStatus struct {
	// State is QueueRunning, QueueDraining or QueueStopped.
	State string `json:"state"`
	// Capacity and MaxCapacity are fractions of the parent's; UsedCapacity is used over guaranteed.
	Capacity     float32 `json:"capacity"`
	MaxCapacity  float32 `json:"maxCapacity"`
	UsedCapacity float32 `json:"usedCapacity"`
	// Weight is -1 unless the queue has one, and then Capacity is 0.
	Weight          float32 `json:"weight"`
	MaxParallelApps int     `json:"maxParallelApps"`
	// MaxApps is set on leaves: how many apps may be running or waiting.
	MaxApps      int    `json:"maxApps,omitempty"`
	Ordering     string `json:"ordering"`
	DefaultLabel string `json:"defaultLabel,omitempty"`
	// Labels lists those that the queue may use, between commas, or is *.
	Labels      string `json:"labels"`
	AutoCreated bool   `json:"autoCreated,omitempty"`
}

// User is one user's standing in a leaf queue.
type User struct {
	Name string          `json:"name"`
	Used resource.Amount `json:"used"`
	// Limit stops the user once Used is above it, so the user may hold one container more.
	Limit resource.Amount `json:"limit"`
}
