package javatest

import "github.com/yarnlab/yarnlab/engine/setting"

// calculators is the package of the resource calculators.
const calculators = "org.apache.hadoop.yarn.util.resource."

// ConstantFor returns the name that CapacitySchedulerConfiguration gives to a property, if it has one.
func ConstantFor(key string) (name string, found bool) {
	for _, constant := range constants {
		if constant.key == key {
			return constant.name, true
		}
	}
	return "", false
}

// constants are the names that CapacitySchedulerConfiguration gives to whole properties.
var constants = []struct{ name, key string }{
	{"PREEMPTION_OBSERVE_ONLY", setting.ObserveOnly.Key},
	{"PREEMPTION_MONITORING_INTERVAL", setting.MonitoringInterval.Key},
	{"PREEMPTION_WAIT_TIME_BEFORE_KILL", setting.MaxWaitBeforeKill.Key},
	{"TOTAL_PREEMPTION_PER_ROUND", setting.PreemptionPerRound.Key},
	{"PREEMPTION_MAX_IGNORED_OVER_CAPACITY", setting.DeadZone.Key},
	{"PREEMPTION_NATURAL_TERMINATION_FACTOR", setting.NaturalTermination.Key},
	{"ADDITIONAL_RESOURCE_BALANCE_BASED_ON_RESERVED_CONTAINERS", setting.CountReservations.Key},
	{"PREEMPTION_SELECT_CANDIDATES_FOR_RESERVED_CONTAINERS", setting.SelectForReservations.Key},
	{"INTRAQUEUE_PREEMPTION_ENABLED", setting.IntraQueuePreemption.Key},
	{"INTRAQUEUE_PREEMPTION_MINIMUM_THRESHOLD", setting.IntraQueueThreshold.Key},
	{"INTRAQUEUE_PREEMPTION_MAX_ALLOWABLE_LIMIT", setting.IntraQueueLimit.Key},
	{"INTRAQUEUE_PREEMPTION_ORDER_POLICY", setting.IntraQueueOrder.Key},
	{"CROSS_QUEUE_PREEMPTION_CONSERVATIVE_DRF", setting.ConservativeDRF.Key},
	{"IN_QUEUE_PREEMPTION_CONSERVATIVE_DRF", setting.IntraQueueConservativeDRF.Key},
	{"PREEMPTION_TO_BALANCE_QUEUES_BEYOND_GUARANTEED", setting.Balance.Key},
	{"MAX_WAIT_BEFORE_KILL_FOR_QUEUE_BALANCE_PREEMPTION", setting.BalanceWaitBeforeKill.Key},
	{"LAZY_PREEMPTION_ENABLED", setting.LazyPreemption.Key},
	{"MAXIMUM_APPLICATION_MASTERS_RESOURCE_PERCENT", setting.MaximumAMPercent.Key},
	{"RESOURCE_CALCULATOR_CLASS", setting.ResourceCalculator.Key},
}

// otherConstants are parts of names, values, YarnConfiguration's names, and those of older releases.
var otherConstants = map[string]string{
	"PREFIX": setting.CapacityPrefix, "DOT": ".", "ROOT": "root", "NO_LABEL": "",
	"ORDERING_POLICY": "ordering-policy", "FIFO_APP_ORDERING_POLICY": "fifo", "FAIR_APP_ORDERING_POLICY": "fair",
	"USER_LIMIT": "minimum-user-limit-percent", "USER_LIMIT_FACTOR": "user-limit-factor",
	"QUEUE_PREEMPTION_DISABLED": "disable_preemption", "INTRA_QUEUE_PREEMPTION_CONFIG_PREFIX": "intra-queue-preemption.",
	"PREEMPTION_CONFIG_PREFIX": setting.PreemptionPrefix,
	"BASE_YARN_RM_PREEMPTION":  setting.CapacityPrefix, "SUFFIX_DISABLE_PREEMPTION": ".disable_preemption",

	"RM_SCHEDULER_ENABLE_MONITORS":           setting.MonitorEnabled.Key,
	"RM_SCHEDULER_MINIMUM_ALLOCATION_MB":     setting.MinimumAllocationMB.Key,
	"RM_SCHEDULER_MINIMUM_ALLOCATION_VCORES": setting.MinimumAllocationVCores.Key,

	"OBSERVE_ONLY":               setting.ObserveOnly.Key,
	"MONITORING_INTERVAL":        setting.MonitoringInterval.Key,
	"WAIT_TIME_BEFORE_KILL":      setting.MaxWaitBeforeKill.Key,
	"MAX_IGNORED_OVER_CAPACITY":  setting.DeadZone.Key,
	"NATURAL_TERMINATION_FACTOR": setting.NaturalTermination.Key,
	"PREEMPT_EVENLY":             setting.PreemptEvenly.Key,
}

func hadoopConstant(name string) (string, bool) {
	for _, constant := range constants {
		if constant.name == name {
			return constant.key, true
		}
	}
	text, ok := otherConstants[name]
	return text, ok
}

// queueSetters are CapacitySchedulerConfiguration's methods that take a queue and a value, with the property's suffix.
var queueSetters = map[string]string{
	"setPreemptionDisabled":  "disable_preemption",
	"setUserLimit":           "minimum-user-limit-percent",
	"setUserLimitFactor":     "user-limit-factor",
	"setOrderingPolicy":      "ordering-policy",
	"setQueueOrderingPolicy": "ordering-policy",
	"setQueuePriority":       "priority",
	"setMaximumApplicationMasterResourcePerQueuePercent": "maximum-am-resource-percent",
}

// clusterSetters are its methods that take only a value.
var clusterSetters = map[string]string{
	"setPUOrderingPolicyUnderUtilizedPreemptionEnabled":         setting.PriorityPreemption.Key,
	"setPUOrderingPolicyUnderUtilizedPreemptionDelay":           setting.PriorityPreemptionDelay.Key,
	"setPUOrderingPolicyUnderUtilizedPreemptionMoveReservation": setting.PriorityPreemptionMoves.Key,
}

// queueFields maps the members of the policy's TempQueuePerPartition to the report's fields.
var queueFields = map[string]string{
	"idealAssigned": "ideal", "getIdealAssigned": "ideal", "toBePreempted": "toBePreempted", "getToBePreempted": "toBePreempted",
	"untouchableExtra": "untouchableExtra", "preemptableExtra": "preemptableExtra",
	"getGuaranteed": "guaranteed", "guaranteed": "guaranteed", "getUsed": "used", "current": "used",
	"pending": "pending", "getPending": "pending",
}

// eventFields maps the policy's events, under their names old and new, to the report's counters.
var eventFields = map[string]string{
	"MARK_CONTAINER_FOR_PREEMPTION": "marked", "PREEMPT_CONTAINER": "marked",
	"MARK_CONTAINER_FOR_KILLABLE": "killed", "KILL_CONTAINER": "killed", "KILL_PREEMPTED_CONTAINER": "killed",
	"KILL_RESERVED_CONTAINER": "reservationsDropped", "DROP_RESERVATION": "reservationsDropped",
}
