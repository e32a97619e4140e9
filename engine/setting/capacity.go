package setting

const (
	queuePrefix = CapacityPrefix + "<queue>."
	labelPrefix = queuePrefix + "accessible-node-labels.<label>."

	clusterWide = "the cluster-wide value"
	ofParent    = "the parent's"
	noLimit     = "2147483647"
)

// The policies that yarn.resourcemanager.scheduler.monitor.policies may list.
const (
	PreemptionPolicy      = "org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy"
	QueueManagementPolicy = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy"
)

// The tree of capacity-scheduler.xml and each queue's part of the cluster.
var (
	Queues = define(Property{
		Key: queuePrefix + "queues", Scope: CapacityXML, Kind: List,
		Help: "The names of this queue's children. A queue without any is a leaf.",
	})
	QueueCapacity = define(Property{
		Key: queuePrefix + "capacity", Scope: CapacityXML, Kind: Resources, Default: "0", Min: 0, Max: 100, Step: 1,
		Help: "The queue's guarantee: a percentage of its parent's (30), a weight (2w) or resources ([memory=8192,vcores=4]).",
	})
	QueueMaximumCapacity = define(Property{
		Key: queuePrefix + "maximum-capacity", Scope: CapacityXML, Kind: Resources, Default: "100", Min: 0, Max: 100, Step: 1,
		Help: "The most that the queue may hold: a percentage of its parent's maximum, or resources. -1 means 100.",
	})
	AllowZeroCapacitySum = define(Property{
		Key: queuePrefix + "allow-zero-capacity-sum", Scope: CapacityXML, Kind: Bool, Default: "false",
		Help:    "Lets this parent's children all have a capacity of 0, or have some while it has none.",
		AddedBy: ZeroCapacitySum,
	})
	LegacyQueueMode = define(Property{
		Key: CapacityPrefix + "legacy-queue-mode.enabled", Scope: CapacityXML, Kind: Bool, Default: "true",
		Help:    "Siblings must all use percentages, weights or resources. Off, they may be mixed, even within one queue.",
		AddedBy: CapacityVectors,
	})
	QueueState = define(Property{
		Key: queuePrefix + "state", Scope: CapacityXML, Kind: Choice, Default: "RUNNING", Choices: []string{"RUNNING", "STOPPED"},
		Help: "A stopped queue, and every queue under it, rejects new apps and lets the others finish.",
	})
	QueuePriority = define(Property{
		Key: queuePrefix + "priority", Scope: Capacity, Kind: Integer, Default: "0", Min: 0, Max: 10, Step: 1,
		Help: "Under a parent ordered by priority-utilization, the sibling with the larger number is served first.",
	})
	OrderingPolicy = define(Property{
		Key: queuePrefix + "ordering-policy", Scope: Capacity, Kind: Choice,
		DefaultNote: "fifo on a leaf; on a parent, its parent's or utilization",
		Choices:     []string{"fifo", "fair", "utilization", "priority-utilization"},
		Help:        "The order in which a leaf serves its apps (fifo, fair) or a parent its children (utilization, priority-utilization).",
	})
	SizeBasedWeight = define(Property{
		Key: queuePrefix + "ordering-policy.fair.enable-size-based-weight", Scope: CapacityXML, Kind: Bool, Default: "false",
		Help: "In a fair leaf, gives apps that ask for more a larger share.",
	})
	QueueMaximumAllocation = define(Property{
		Key: queuePrefix + "maximum-allocation", Scope: CapacityXML, Kind: Text, DefaultNote: ofParent,
		Help:    "The largest container in this queue, as memory-mb=4096,vcores=2. It overrides the two single settings.",
		AddedBy: InheritedMaxAllocation,
	})
	QueueMaximumAllocationMB = define(Property{
		Key: queuePrefix + "maximum-allocation-mb", Scope: CapacityXML, Kind: Megabytes, DefaultNote: ofParent,
		Min: 1024, Max: 262144, Step: 1024, Help: "The most memory that one container in this queue may ask for.",
	})
	QueueMaximumAllocationVCores = define(Property{
		Key: queuePrefix + "maximum-allocation-vcores", Scope: CapacityXML, Kind: Integer, DefaultNote: ofParent,
		Min: 1, Max: 128, Step: 1, Help: "The most vcores that one container in this queue may ask for.",
	})
)

// Limits on users and apps.
var (
	UserLimitFactor = define(Property{
		Key: CapacityPrefix + "user-limit-factor", Scope: CapacityXML, Kind: Number, Default: "1", Min: 0.1, Max: 100, Step: 0.1,
		Label: "User limit factor", Help: "How many times a leaf's guarantee one user may hold, unless the leaf says otherwise.",
		AddedBy: ClusterUserLimits,
	})
	QueueUserLimitFactor = define(Property{
		Key: queuePrefix + "user-limit-factor", Scope: CapacityXML, Kind: Number, DefaultNote: clusterWide, Min: 0.1, Max: 100, Step: 0.1,
		Help: "How many times this leaf's guarantee one user may hold. -1 lets one user reach its maximum.",
	})
	MinimumUserLimitPercent = define(Property{
		Key: CapacityPrefix + "minimum-user-limit-percent", Scope: CapacityXML, Kind: Number, Default: "100", Min: 1, Max: 100, Step: 1,
		Help:    "The least part of a leaf that competing users are each allowed, unless the leaf says otherwise.",
		AddedBy: ClusterUserLimits,
	})
	QueueMinimumUserLimitPercent = define(Property{
		Key: queuePrefix + "minimum-user-limit-percent", Scope: CapacityXML, Kind: Number, DefaultNote: clusterWide, Min: 1, Max: 100, Step: 1,
		Help: "Competing users share this leaf equally, down to this percentage each. At 100 the first may take it all.",
	})
	UserWeight = define(Property{
		Key: queuePrefix + "user-settings.<user>.weight", Scope: CapacityXML, Kind: Number, Default: "1", Min: 0, Max: 10, Step: 0.1,
		Help: "Multiplies this user's limit in the queue and those under it.",
	})
	MaximumApplications = define(Property{
		Key: CapacityPrefix + "maximum-applications", Scope: CapacityXML, Kind: Integer, Default: "10000", Min: 1, Max: 100000, Step: 1,
		Help: "How many apps may be running or waiting. Each leaf gets a part by its guarantee. Further apps are rejected.",
	})
	GlobalQueueMaxApplications = define(Property{
		Key: CapacityPrefix + "global-queue-max-application", Scope: CapacityXML, Kind: Integer, Default: "-1", Min: 1, Max: 100000, Step: 1,
		Help: "How many apps each leaf may hold, whatever its guarantee.",
	})
	QueueMaximumApplications = define(Property{
		Key: queuePrefix + "maximum-applications", Scope: CapacityXML, Kind: Integer, Default: "-1", Min: 1, Max: 100000, Step: 1,
		Help: "How many apps may be running or waiting in this leaf. -1 takes its part of the cluster-wide value.",
	})
	MaxParallelApps = define(Property{
		Key: CapacityPrefix + "max-parallel-apps", Scope: CapacityXML, Kind: Integer, Default: noLimit, Min: 1, Max: 10000, Step: 1,
		Help:    "How many apps may run at once in each queue that sets no limit of its own.",
		AddedBy: ParallelApps,
	})
	QueueMaxParallelApps = define(Property{
		Key: queuePrefix + "max-parallel-apps", Scope: CapacityXML, Kind: Integer, DefaultNote: clusterWide, Min: 1, Max: 10000, Step: 1,
		Help:    "How many apps may run at once in this queue and those under it. The rest wait.",
		AddedBy: ParallelApps,
	})
	AnyUserMaxParallelApps = define(Property{
		Key: CapacityPrefix + "user.max-parallel-apps", Scope: CapacityXML, Kind: Integer, Default: noLimit, Min: 1, Max: 10000, Step: 1,
		Help:    "How many apps each user may run at once, in all queues together.",
		AddedBy: ParallelApps,
	})
	UserMaxParallelApps = define(Property{
		Key: CapacityPrefix + "user.<user>.max-parallel-apps", Scope: CapacityXML, Kind: Integer, DefaultNote: clusterWide,
		Min: 1, Max: 10000, Step: 1, Help: "How many apps this user may run at once, in all queues together.",
		AddedBy: ParallelApps,
	})
	MaxApplicationPriority = define(Property{
		Key: "yarn.cluster.max-application-priority", Scope: CapacityXML, Kind: Integer, Default: "0", Min: 0, Max: 100, Step: 1,
		Help: "An app's priority is cut to this, so at 0 priorities have no effect.",
	})
	DefaultApplicationPriority = define(Property{
		Key: queuePrefix + "default-application-priority", Scope: CapacityXML, Kind: Integer, Default: "0", Min: 0, Max: 100, Step: 1,
		Help: "The priority of an app in this leaf that states none.",
	})
)

// Node labels.
var (
	NodeLabelsEnabled = define(Property{
		Key: "yarn.node-labels.enabled", Scope: CapacityXML, Kind: Bool, Default: "true",
		Help: "Hadoop needs this for labels, and has it off by default. yarnlab always takes it as on.",
	})
	AccessibleLabels = define(Property{
		Key: queuePrefix + "accessible-node-labels", Scope: CapacityXML, Kind: List, DefaultNote: ofParent + "; * at the root",
		Help: "The labels that apps in this queue may ask for: * for all, a blank for none.",
	})
	DefaultLabel = define(Property{
		Key: queuePrefix + "default-node-label-expression", Scope: CapacityXML, Kind: Text, DefaultNote: ofParent,
		Help: "The label of requests in this queue that name none.",
	})
	LabelCapacity = define(Property{
		Key: labelPrefix + "capacity", Scope: CapacityXML, Kind: Resources, Default: "0", Min: 0, Max: 100, Step: 1,
		Help: "The queue's guarantee on the nodes with this label. A queue that sets nothing for a label gets nothing there.",
	})
	LabelMaximumCapacity = define(Property{
		Key: labelPrefix + "maximum-capacity", Scope: CapacityXML, Kind: Resources, Default: "100", Min: 0, Max: 100, Step: 1,
		Help: "The most that the queue may hold of the nodes with this label.",
	})
	LabelMaximumAMPercent = define(Property{
		Key: labelPrefix + "maximum-am-resource-percent", Scope: CapacityXML, Kind: Number, DefaultNote: "the queue's",
		Min: 0, Max: 1, Step: 0.01, Help: "The fraction of this leaf's guarantee on the label that application masters may hold.",
	})
	AMDefaultLabel = define(Property{
		Key: "yarn.resourcemanager.node-labels.am.default-node-label-expression", Scope: CapacityXML, Kind: Text,
		Help:    "The label of every application master that names none.",
		AddedBy: AMLabelDefault,
	})
	AMOnSharedLabels = define(Property{
		Key: "yarn.resourcemanager.node-labels.am.allow-non-exclusive-allocation", Scope: CapacityXML, Kind: Bool, Default: "false",
		Help:    "Lets an application master without a label borrow a node whose label is not exclusive.",
		AddedBy: AMsOnSharedLabels,
	})
)

// Placement and auto-created queues. A template takes any setting of a queue after its prefix.
var (
	QueueMappings = define(Property{
		Key: CapacityPrefix + "queue-mappings", Scope: CapacityXML, Kind: List,
		Help: "Rules that place apps which name no queue: u:alice:etl, g:analysts:adhoc, u:%user:users.%user.",
	})
	AppNameMappings = define(Property{
		Key: "yarn.scheduler.queue-placement-rules.app-name", Scope: CapacityXML, Kind: List,
		Help:    "Rules that place apps by their names, after queue-mappings: nightly:etl.",
		AddedBy: AppNameRules,
	})
	PlacementRules = define(Property{
		Key: "yarn.scheduler.queue-placement-rules", Scope: CapacityXML, Kind: List, Default: "user-group",
		Help: "The kinds of mapping, user-group and app-name. Since YARN-10425 either turns both on; before, only those listed apply.",
	})
	MappingsOverride = define(Property{
		Key: CapacityPrefix + "queue-mappings-override.enable", Scope: CapacityXML, Kind: Bool, Default: "false",
		Help: "Applies the mappings also to apps that name a queue.",
	})
	MappingFormat = define(Property{
		Key: CapacityPrefix + "mapping-rule-format", Scope: CapacityXML, Kind: Choice, Default: "legacy", Choices: []string{"legacy", "json"},
		Help:    "Whether the rules come from queue-mappings or from mapping-rule-json.",
		AddedBy: JSONMappings,
	})
	MappingJSON = define(Property{
		Key: CapacityPrefix + "mapping-rule-json", Scope: CapacityXML, Kind: Text, Help: "The placement rules, as JSON.",
		AddedBy: JSONMappings,
	})
	AutoCreateLeaves = define(Property{
		Key: queuePrefix + "auto-create-child-queue.enabled", Scope: CapacityXML, Kind: Bool, Default: "false",
		Help: "Mappings may create leaves under this parent, with the settings under its leaf-queue-template.",
	})
	AutoCreateMaxLeaves = define(Property{
		Key: queuePrefix + "auto-create-child-queue.max-queues", Scope: CapacityXML, Kind: Integer, Default: "1000",
		Min: 1, Max: 10000, Step: 1, Help: "How many leaves this parent may create from its leaf-queue-template.",
	})
	AutoCreateWithinCapacity = define(Property{
		Key: queuePrefix + "auto-create-child-queue.fail-on-exceeding-parent-capacity", Scope: CapacityXML, Kind: Bool, Default: "false",
		Help: "Rejects an app whose new leaf would exceed the parent's guarantee, instead of giving the leaf none.",
	})
	FlexibleCreation = define(Property{
		Key: queuePrefix + "auto-queue-creation-v2.enabled", Scope: CapacityXML, Kind: Bool, Default: "false",
		Help:    "Apps may create queues under this parent, with the settings under its auto-queue-creation-v2.template.",
		AddedBy: FlexibleQueues,
	})
	FlexibleMaxQueues = define(Property{
		Key: queuePrefix + "auto-queue-creation-v2.max-queues", Scope: CapacityXML, Kind: Integer, Default: "1000",
		Min: 1, Max: 10000, Step: 1, Help: "How many children this parent may have before it stops creating them.",
		AddedBy: FlexibleQueues,
	})
	FlexibleDepth = define(Property{
		Key: CapacityPrefix + "auto-queue-creation-v2.maximum-queue-depth", Scope: CapacityXML, Kind: Integer, Default: "2",
		Min: 1, Max: 10, Step: 1, Help: "How many levels may be created under a declared parent.",
		AddedBy: FlexibleQueues,
	})
	QueueFlexibleDepth = define(Property{
		Key: queuePrefix + "auto-queue-creation-v2.maximum-queue-depth", Scope: CapacityXML, Kind: Integer, DefaultNote: clusterWide,
		Min: 1, Max: 10, Step: 1, Help: "How many levels may be created under this parent.",
		AddedBy: FlexibleQueues,
	})
	MonitorPolicies = define(Property{
		Key: "yarn.resourcemanager.scheduler.monitor.policies", Scope: Capacity, Kind: List, Default: PreemptionPolicy,
		Help: "What the scheduler's monitor runs. QueueManagementDynamicEditPolicy moves guarantees between auto-created leaves.",
	})
)

// What one heartbeat of a node may do.
var (
	ReservationsContinueLooking = define(Property{
		Key: CapacityPrefix + "reservations-continue-look-all-nodes", Scope: CapacityXML, Kind: Bool, Default: "true",
		Help: "An app at a limit may trade a reservation for room on another node.",
	})
	OffSwitchPerHeartbeat = define(Property{
		Key: CapacityPrefix + "per-node-heartbeat.maximum-offswitch-assignments", Scope: CapacityXML, Kind: Integer, Default: "1",
		Min: 1, Max: 100, Step: 1, Help: "How many containers a node takes in one heartbeat for requests that name no node or rack.",
	})
	MultipleAssignments = define(Property{
		Key: CapacityPrefix + "per-node-heartbeat.multiple-assignments-enabled", Scope: CapacityXML, Kind: Bool, Default: "true",
		Help: "Lets a node take more than one container in a heartbeat.",
	})
	AssignmentsPerHeartbeat = define(Property{
		Key: CapacityPrefix + "per-node-heartbeat.maximum-container-assignments", Scope: CapacityXML, Kind: Integer, Default: "100",
		Min: 1, Max: 100, Step: 1, Help: "How many containers a node takes in one heartbeat. -1 lifts the limit.",
		ChangedBy: HeartbeatBound, OtherDefault: "-1",
	})
	AsynchronousScheduling = define(Property{
		Key: CapacityPrefix + "schedule-asynchronously.enable", Scope: CapacityXML, Kind: Bool, Default: "false",
		Help:      "Offers nodes every few milliseconds. Here each round of heartbeats then repeats until nothing more fits.",
		ChangedBy: AsynchronousByDefault, OtherDefault: "true",
	})
)
