package report

import "github.com/yarnlab/yarnlab/engine/resource"

// Capacity holds what the Capacity Scheduler knows of a queue beyond the preemption policy's figures.
type Capacity struct {
	Users []User `json:"users,omitempty"`
}

// User is one user's standing in a leaf queue.
type User struct {
	Name  string          `json:"name"`
	Used  resource.Amount `json:"used"`
	Limit resource.Amount `json:"limit"`
}
