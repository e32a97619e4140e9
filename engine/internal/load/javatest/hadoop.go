package javatest

// Prefixes of Hadoop's property names.
const (
	preemption = "yarn.resourcemanager.monitor.capacity.preemption."
	intraQueue = preemption + "intra-queue-preemption."
	capacity   = "yarn.scheduler.capacity."

	// CalculatorProperty and DominantCalculator stand for a test's choice of calculator.
	CalculatorProperty = capacity + "resource-calculator"
	DominantCalculator = calculators + "DominantResourceCalculator"
	// AMPercentProperty stands for the matrix tests' setAMResourcePercent.
	AMPercentProperty = capacity + "maximum-am-resource-percent"

	calculators = "org.apache.hadoop.yarn.util.resource."
)

// Constants are the names that CapacitySchedulerConfiguration gives to whole properties, with their values.
var Constants = [][2]string{
	{"PREEMPTION_OBSERVE_ONLY", preemption + "observe_only"},
	{"PREEMPTION_MONITORING_INTERVAL", preemption + "monitoring_interval"},
	{"PREEMPTION_WAIT_TIME_BEFORE_KILL", preemption + "max_wait_before_kill"},
	{"TOTAL_PREEMPTION_PER_ROUND", preemption + "total_preemption_per_round"},
	{"PREEMPTION_MAX_IGNORED_OVER_CAPACITY", preemption + "max_ignored_over_capacity"},
	{"PREEMPTION_NATURAL_TERMINATION_FACTOR", preemption + "natural_termination_factor"},
	{"ADDITIONAL_RESOURCE_BALANCE_BASED_ON_RESERVED_CONTAINERS", preemption + "additional_res_balance_based_on_reserved_containers"},
	{"PREEMPTION_SELECT_CANDIDATES_FOR_RESERVED_CONTAINERS", preemption + "select_based_on_reserved_containers"},
	{"INTRAQUEUE_PREEMPTION_ENABLED", intraQueue + "enabled"},
	{"INTRAQUEUE_PREEMPTION_MINIMUM_THRESHOLD", intraQueue + "minimum-threshold"},
	{"INTRAQUEUE_PREEMPTION_MAX_ALLOWABLE_LIMIT", intraQueue + "max-allowable-limit"},
	{"INTRAQUEUE_PREEMPTION_ORDER_POLICY", intraQueue + "preemption-order-policy"},
	{"CROSS_QUEUE_PREEMPTION_CONSERVATIVE_DRF", preemption + "conservative-drf"},
	{"IN_QUEUE_PREEMPTION_CONSERVATIVE_DRF", intraQueue + "conservative-drf"},
	{"PREEMPTION_TO_BALANCE_QUEUES_BEYOND_GUARANTEED", preemption + "preemption-to-balance-queue-after-satisfied.enabled"},
	{"MAX_WAIT_BEFORE_KILL_FOR_QUEUE_BALANCE_PREEMPTION", preemption + "preemption-to-balance-queue-after-satisfied.max-wait-before-kill"},
	{"LAZY_PREEMPTION_ENABLED", capacity + "lazy-preemption-enabled"},
	{"MAXIMUM_APPLICATION_MASTERS_RESOURCE_PERCENT", AMPercentProperty},
	{"RESOURCE_CALCULATOR_CLASS", CalculatorProperty},
}

// otherConstants are parts of names, values, YarnConfiguration's names, and those of older releases.
var otherConstants = map[string]string{
	"PREFIX": capacity, "DOT": ".", "ROOT": "root", "NO_LABEL": "",
	"ORDERING_POLICY": "ordering-policy", "FIFO_APP_ORDERING_POLICY": "fifo", "FAIR_APP_ORDERING_POLICY": "fair",
	"USER_LIMIT": "minimum-user-limit-percent", "USER_LIMIT_FACTOR": "user-limit-factor",
	"QUEUE_PREEMPTION_DISABLED": "disable_preemption", "INTRA_QUEUE_PREEMPTION_CONFIG_PREFIX": "intra-queue-preemption.",
	"PREEMPTION_CONFIG_PREFIX": preemption, "BASE_YARN_RM_PREEMPTION": capacity, "SUFFIX_DISABLE_PREEMPTION": ".disable_preemption",

	"RM_SCHEDULER_ENABLE_MONITORS":           "yarn.resourcemanager.scheduler.monitor.enable",
	"RM_SCHEDULER_MINIMUM_ALLOCATION_MB":     "yarn.scheduler.minimum-allocation-mb",
	"RM_SCHEDULER_MINIMUM_ALLOCATION_VCORES": "yarn.scheduler.minimum-allocation-vcores",

	"OBSERVE_ONLY":               preemption + "observe_only",
	"MONITORING_INTERVAL":        preemption + "monitoring_interval",
	"WAIT_TIME_BEFORE_KILL":      preemption + "max_wait_before_kill",
	"MAX_IGNORED_OVER_CAPACITY":  preemption + "max_ignored_over_capacity",
	"NATURAL_TERMINATION_FACTOR": preemption + "natural_termination_factor",
	"PREEMPT_EVENLY":             preemption + "preempt_evenly",
}

func hadoopConstant(name string) (string, bool) {
	for _, c := range Constants {
		if c[0] == name {
			return c[1], true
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
	"setPUOrderingPolicyUnderUtilizedPreemptionEnabled":         underUtilized + "enabled",
	"setPUOrderingPolicyUnderUtilizedPreemptionDelay":           underUtilized + "reserved-container-delay-ms",
	"setPUOrderingPolicyUnderUtilizedPreemptionMoveReservation": underUtilized + "allow-move-reservation",
}

const underUtilized = capacity + "ordering-policy.priority-utilization.underutilized-preemption."

// queueFields maps the members of the policy's TempQueuePerPartition to the report's fields.
var queueFields = map[string]string{
	"idealAssigned": "ideal", "getIdealAssigned": "ideal", "toBePreempted": "toBePreempted", "getToBePreempted": "toBePreempted",
	"untouchableExtra": "untouchableExtra", "preemptableExtra": "preemptableExtra",
	"getGuaranteed": "guaranteed", "guaranteed": "guaranteed", "getUsed": "used", "current": "used", "pending": "pending", "getPending": "pending",
}

// eventFields maps the policy's events, under their names old and new, to the report's counters.
var eventFields = map[string]string{
	"MARK_CONTAINER_FOR_PREEMPTION": "marked", "PREEMPT_CONTAINER": "marked",
	"MARK_CONTAINER_FOR_KILLABLE": "killed", "KILL_CONTAINER": "killed", "KILL_PREEMPTED_CONTAINER": "killed",
	"KILL_RESERVED_CONTAINER": "reservationsDropped", "DROP_RESERVATION": "reservationsDropped",
}
