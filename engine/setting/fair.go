package setting

// Properties of the Fair Scheduler.
var (
	FairPreemption = fairProperty("preemption", Property{
		Kind: Bool, Default: "false", Label: "Preemption",
		Help: "Lets starved queues and apps take containers from others. They also need a timeout in the allocation file.",
	})
	FairUtilizationThreshold = fairProperty("preemption.cluster-utilization-threshold", Property{
		Kind: Number, Default: "0.8", Min: 0, Max: 1, Step: 0.05, Label: "Preempt above this use",
		Help: "Nothing is preempted until more than this fraction of the cluster's memory or vcores is in use.",
	})
	FairWaitBeforeKill = fairProperty("waitTimeBeforeKill", Property{
		Kind: Millis, Default: "15000", Min: 0, Max: 60000, Step: 1000, Label: "Wait before a kill",
		Help: "The time between marking a container and killing it.",
	})
	FairWaitBeforeNextCheck = fairProperty("waitTimeBeforeNextStarvationCheck", Property{
		Kind: Millis, Default: "10000", Min: 0, Max: 60000, Step: 1000,
		Help: "How long after the kill a starved app is checked again.",
	})
	FairPreemptionInterval = fairProperty("preemptionInterval", Property{
		Kind: Millis, Default: "5000", Min: 1000, Max: 60000, Step: 1000,
		Help: "The time between checks of the older preemption (YARN-4752 off).",
	})
	FairAMPreemption = fairProperty("am.preemption", Property{
		Kind: Bool, Default: "true", AddedBy: FairClusterAMProtection, Help: "Whether application masters may be preempted.",
	})
	FairQueueAMPreemption = fairProperty("am.preemption.<queue>", Property{
		Kind: Bool, DefaultNote: "the cluster-wide value", AddedBy: FairAMProtection,
		Help: "Whether this leaf's application masters may be preempted.",
	})
	FairAssignMultiple = fairProperty("assignmultiple", Property{
		Kind: Bool, Default: "false", Help: "Lets one heartbeat of a node place several containers.",
	})
	FairDynamicMaxAssign = fairProperty("dynamic.max.assign", Property{
		Kind: Bool, Default: "true", Help: "With assignmultiple, a heartbeat stops once it has used half of the node's room.",
	})
	FairMaxAssign = fairProperty("max.assign", Property{
		Kind: Integer, Default: "-1", Min: -1, Max: 32, Step: 1,
		Help: "With assignmultiple and without dynamic.max.assign, the most containers in one heartbeat; -1 is no limit.",
	})
	FairContinuous = fairProperty("continuous-scheduling-enabled", Property{
		Kind: Bool, Default: "false",
		Help: "Offers nodes every few milliseconds. Here each round of heartbeats then repeats until nothing more fits.",
	})
	FairContinuousSleep = fairProperty("continuous-scheduling-sleep-ms", Property{
		Kind: Millis, Default: "5", Min: 0, Max: 1000, Step: 5,
		Help: "The pause between passes of continuous scheduling. Here it only delays a starved app's next check, by ten pauses.",
	})
	FairSizeBasedWeight = fairProperty("sizebasedweight", Property{
		Kind: Bool, Default: "false", Help: "Weighs each app by log2(1 + the megabytes that it demands).",
	})
	FairAllowUndeclaredPools = fairProperty("allow-undeclared-pools", Property{
		Kind: Bool, Default: "true", Help: "Creates a queue that an app names and the file does not. A queuePlacementPolicy overrides it.",
	})
	FairUserAsDefaultQueue = fairProperty("user-as-default-queue", Property{
		Kind: Bool, Default: "true", Help: "Puts an app that names no queue in root.<user>. A queuePlacementPolicy overrides it.",
	})
	FairReservableNodes = fairProperty("reservable-nodes", Property{
		Kind: Number, Default: "0.05", Min: 0, Max: 1, Step: 0.05, Help: "The fraction of the nodes that one app may reserve, rounded up.",
	})
	FairReservationThreshold = define(Property{
		Key: "yarn.scheduler.reservation-threshold.increment-multiple", Scope: Fair, Kind: Number, Default: "2",
		Min: 0, Max: 16, Step: 1, Help: "A request of fewer increments than this never reserves a node.",
	})
	FairIncrementMB = define(Property{
		Key: "yarn.scheduler.increment-allocation-mb", Scope: Fair, Kind: Megabytes, Default: "1024",
		Min: 128, Max: 4096, Step: 128, Help: "Memory requests are rounded up to a multiple of this.",
	})
	FairIncrementVCores = define(Property{
		Key: "yarn.scheduler.increment-allocation-vcores", Scope: Fair, Kind: Integer, Default: "1",
		Min: 1, Max: 8, Step: 1, Help: "Requests for vcores are rounded up to a multiple of this.",
	})
	FairTypedIncrementMB = define(Property{
		Key: "yarn.resource-types.memory-mb.increment-allocation", Scope: Fair, Kind: Text,
		DefaultNote: "increment-allocation-mb", Help: "The newer name of the memory increment, which takes a unit such as Gi.",
	})
	FairTypedIncrementVCores = define(Property{
		Key: "yarn.resource-types.vcores.increment-allocation", Scope: Fair, Kind: Integer,
		DefaultNote: "increment-allocation-vcores", Help: "The newer name of the vcore increment.",
	})
	FairPriorityWeight = define(Property{
		Key: "yarnlab.fair.priority-weight", Scope: Fair, Kind: Bool, Default: "false", Proposal: true, Label: "Priority weighs an app",
		Help: "Multiplies an app's weight by 1 + its priority (YARN-2099).",
	})
	FairVictimScope = define(Property{
		Key: "yarnlab.fair.victim-scope", Scope: Fair, Kind: Choice, Default: "policy", Proposal: true, Label: "Who is preempted first",
		Choices: []string{"policy", "all-queues", "most-over-queue"},
		Help:    "The app that the leaf's policy names, the lowest-priority app of all queues over their share, or that of the queue most over its share (YARN-2099).",
	})

	_ = fairProperty("allocation.file", Property{
		Kind: Text, Default: "fair-scheduler.xml", Help: "Where Hadoop finds the allocation file. yarnlab uses the text that it is given.",
	})
	_ = fairProperty("update-interval-ms", Property{
		Kind: Millis, Default: "500", Unmodelled: true, Help: "The time between updates of shares and starvation.",
	})
	_ = fairProperty("locality.threshold.node", Property{
		Kind: Number, Default: "-1", Unmodelled: true, Help: "The fraction of the cluster that a request passes up while it waits for its node.",
	})
	_ = fairProperty("locality.threshold.rack", Property{
		Kind: Number, Default: "-1", Unmodelled: true, Help: "The fraction of the cluster that a request passes up while it waits for its rack.",
	})
	_ = fairProperty("locality-delay-node-ms", Property{
		Kind: Millis, Default: "-1", Unmodelled: true, Help: "Under continuous scheduling, how long a request waits for its node.",
	})
	_ = fairProperty("locality-delay-rack-ms", Property{
		Kind: Millis, Default: "-1", Unmodelled: true, Help: "Under continuous scheduling, how long a request waits for its rack.",
	})
)

func fairProperty(name string, p Property) *Property {
	p.Key = FairPrefix + name
	p.Scope = Fair
	return define(p)
}
