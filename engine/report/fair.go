package report

import "github.com/yarnlab/yarnlab/engine/resource"

// Fair holds a Fair Scheduler queue's figures.
type Fair struct {
	// FairShare is the instantaneous share, among active queues; SteadyFairShare counts every queue.
	FairShare       resource.Amount `json:"fairShare"`
	SteadyFairShare resource.Amount `json:"steadyFairShare"`
	Min             resource.Amount `json:"min"`
}
