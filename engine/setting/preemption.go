package setting

const (
	balancePrefix    = PreemptionPrefix + "preemption-to-balance-queue-after-satisfied."
	intraQueuePrefix = PreemptionPrefix + "intra-queue-preemption."
	priorityPrefix   = CapacityPrefix + "ordering-policy.priority-utilization.underutilized-preemption."
)

// The Capacity Scheduler's preemption between queues.
var (
	MonitorEnabled = define(Property{
		Key: "yarn.resourcemanager.scheduler.monitor.enable", Scope: Capacity, Kind: Bool, Default: "false",
		DefaultNote: "false; true for qdata and mock", Label: "Preemption monitor",
		Help: "Runs the preemption policy. Without it nothing is ever taken back.",
	})
	MonitoringInterval = define(Property{
		Key: PreemptionPrefix + "monitoring_interval", Scope: Capacity, Kind: Millis, Default: "3000",
		Min: 1000, Max: 30000, Step: 1000, Help: "The time between two rounds of the policy, and so between steps.",
	})
	MaxWaitBeforeKill = define(Property{
		Key: PreemptionPrefix + "max_wait_before_kill", Scope: Capacity, Kind: Millis, Default: "15000", TestDefault: "10000",
		Min: 0, Max: 120000, Step: 1000, Label: "Wait before kill",
		Help: "How long an app has to give up a marked container before it is killed.",
	})
	PreemptionPerRound = define(Property{
		Key: PreemptionPrefix + "total_preemption_per_round", Scope: Capacity, Kind: Number, Default: "0.1", TestDefault: "1",
		Min: 0, Max: 1, Step: 0.01, Label: "Most per round",
		Help: "The fraction of the cluster that one round may select.",
	})
	DeadZone = define(Property{
		Key: PreemptionPrefix + "max_ignored_over_capacity", Scope: Capacity, Kind: Number, Default: "0.1",
		Min: 0, Max: 2, Step: 0.01, Label: "Dead zone",
		Help: "A queue is left alone while it is over its guarantee by no more than this fraction of it.",
	})
	NaturalTermination = define(Property{
		Key: PreemptionPrefix + "natural_termination_factor", Scope: Capacity, Kind: Number, Default: "0.2", TestDefault: "1",
		Min: 0, Max: 1, Step: 0.05, Label: "Natural termination",
		Help: "The fraction of a queue's excess that one round asks for. The rest is expected to finish by itself.",
	})
	ObserveOnly = define(Property{
		Key: PreemptionPrefix + "observe_only", Scope: Capacity, Kind: Bool, Default: "false", Label: "Observe only",
		Help: "The policy chooses containers but marks and kills none.",
	})
	PreemptEvenly = define(Property{
		Key: PreemptionPrefix + "preempt_evenly", Scope: Capacity, Kind: Bool, Default: "false", Proposal: true,
		Label: "Preempt evenly",
		Help:  "A queue's apps take turns to give up one container each, instead of the newest giving up all of its own.",
	})
	ConservativeDRF = define(Property{
		Key: PreemptionPrefix + "conservative-drf", Scope: Capacity, Kind: Bool, Default: "false", AddedBy: ConservativeDRFSettings,
		Help: "Under the dominant calculator, stops taking from a queue once either memory or vcores is no longer wanted.",
	})
	SelectForReservations = define(Property{
		Key: PreemptionPrefix + "select_based_on_reserved_containers", Scope: Capacity, Kind: Bool, Default: "false",
		Help: "First chooses containers on nodes where that lets a reservation start.",
	})
	CountReservations = define(Property{
		Key: PreemptionPrefix + "additional_res_balance_based_on_reserved_containers", Scope: Capacity, Kind: Bool, Default: "false",
		Help: "Counts reserved requests as still pending when ideal shares are worked out.",
	})
	Balance = define(Property{
		Key: balancePrefix + "enabled", Scope: Capacity, Kind: Bool, Default: "false", Label: "Balance beyond guarantees", AddedBy: QueueBalancing,
		Help: "Also preempts between queues that have their guarantees, to share what is spare in proportion to them.",
	})
	BalanceWaitBeforeKill = define(Property{
		Key: balancePrefix + "max-wait-before-kill", Scope: Capacity, Kind: Millis, Default: "300000",
		Min: 0, Max: 300000, Step: 5000, AddedBy: QueueBalancing,
		Help: "The wait before a kill for balancing. Marks lapse after twice max_wait_before_kill, so a longer wait never ends.",
	})
	LazyPreemption = define(Property{
		Key: CapacityPrefix + "lazy-preemption-enabled", Scope: Capacity, Kind: Bool, Default: "false",
		Help: "Lets a container whose wait is over live on until another queue can use its room. Not modelled: it is killed at once.",
	})
	DisablePreemption = define(Property{
		Key: CapacityPrefix + "<queue>.disable_preemption", Scope: Capacity, Kind: Bool, Default: "false",
		DefaultNote: "the parent's; false at the root", Help: "Keeps this queue's containers from being preempted.",
	})
)

// Preemption for a queue of higher priority.
var (
	PriorityPreemption = define(Property{
		Key: priorityPrefix + "enabled", Scope: Capacity, Kind: Bool, Default: "false",
		Help: "A reservation of a queue under its guarantee may displace containers of queues with a lower priority.",
	})
	PriorityPreemptionDelay = define(Property{
		Key: priorityPrefix + "reserved-container-delay-ms", Scope: Capacity, Kind: Millis, Default: "60000",
		Min: 0, Max: 120000, Step: 1000, Help: "How old a reservation must be before it displaces anything.",
	})
	PriorityPreemptionMoves = define(Property{
		Key: priorityPrefix + "allow-move-reservation", Scope: Capacity, Kind: Bool, Default: "false",
		Help: "Moves a reservation that cannot be helped on its node to one where it can.",
	})
)

// Preemption among the apps of one queue.
var (
	IntraQueuePreemption = define(Property{
		Key: intraQueuePrefix + "enabled", Scope: Capacity, Kind: Bool, Default: "false", Label: "Intra-queue preemption",
		Help: "Also preempts within a queue, for an app of higher priority or a user under the user limit.",
	})
	IntraQueueThreshold = define(Property{
		Key: intraQueuePrefix + "minimum-threshold", Scope: Capacity, Kind: Number, Default: "0.5",
		Min: 0, Max: 1, Step: 0.05, Help: "The fraction of its guarantee that a queue must use before its apps preempt each other.",
	})
	IntraQueueLimit = define(Property{
		Key: intraQueuePrefix + "max-allowable-limit", Scope: Capacity, Kind: Number, Default: "0.2",
		Min: 0, Max: 1, Step: 0.05, Help: "The fraction of a queue's guarantee that one round may take within it.",
	})
	IntraQueueOrder = define(Property{
		Key: intraQueuePrefix + "preemption-order-policy", Scope: Capacity, Kind: Choice, Default: "userlimit_first",
		Choices: []string{"userlimit_first", "priority_first"},
		Help:    "With userlimit_first no user is taken down to the user limit; with priority_first, priority decides.",
	})
	IntraQueueConservativeDRF = define(Property{
		Key: intraQueuePrefix + "conservative-drf", Scope: Capacity, Kind: Bool, Default: "true", AddedBy: ConservativeDRFSettings,
		Help: "Under the dominant calculator, stops within a queue once either memory or vcores is no longer wanted.",
	})
	DisableIntraQueuePreemption = define(Property{
		Key: CapacityPrefix + "<queue>.intra-queue-preemption.disable_preemption", Scope: Capacity, Kind: Bool, Default: "false",
		DefaultNote: "the parent's; false at the root", Help: "Keeps this queue's apps from preempting each other.",
	})
)
