package report

import "github.com/yarnlab/yarnlab/engine/resource"

// Preemption holds a Capacity Scheduler queue's figures as the preemption policy last computed them in a step.
// [Queue.PreemptionFigures] reads it safely.
type Preemption struct {
	// PolicyRuns is false while the preemption monitor is off. Ideal, ToBePreempted and the extras are then left at zero.
	PolicyRuns bool            `json:"policyRuns"`
	Guaranteed resource.Amount `json:"guaranteed"`
	Ideal      resource.Amount `json:"ideal"`
	// UsedBefore is what the queue used when the policy computed them, which is before the step's kills.
	UsedBefore resource.Amount `json:"-"`
	// ToBePreempted is the figure before the dead zone and the termination factor.
	ToBePreempted                resource.Amount `json:"toBePreempted"`
	UntouchableExtra             resource.Amount `json:"untouchableExtra"`
	PreemptableExtra             resource.Amount `json:"preemptableExtra"`
	PreemptionDisabled           bool            `json:"preemptionDisabled"`
	IntraQueuePreemptionDisabled bool            `json:"intraQueuePreemptionDisabled"`
	// PreemptionSetting and IntraQueuePreemptionSetting are the settings that decide the two flags.
	PreemptionSetting           *Setting `json:"preemptionSetting,omitempty"`
	IntraQueuePreemptionSetting *Setting `json:"intraQueuePreemptionSetting,omitempty"`
}
