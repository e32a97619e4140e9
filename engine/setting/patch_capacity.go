package setting

// capacityPatch defines a switch of the Capacity Scheduler that parts two releases.
func capacityPatch(name string, since Release, label, help string) *Patch {
	return definePatch(Patch{Name: name, Scope: CapacityXML, Since: since, Label: label, Help: help})
}

// Changes to how queues get their guarantees and maximums.
var (
	AbsoluteFractions = capacityPatch("YARN-8917", Hadoop336, "Fractions of nested absolute queues",
		"A queue in resources multiplies its fraction by its parent's. Off, it divides by that, so deep queues seem far larger.")
	AbsoluteLabels = capacityPatch("YARN-9204", Hadoop336, "Resources on a label",
		"A capacity on a label may be written as resources. Off, such a file is refused.")
	RootLabelCapacity = capacityPatch("YARN-10813", Hadoop336, "The root's capacity on a label",
		"The root has 100% of each label that it has a setting for. Off, it has what is written, and 0 by default.")
	ZeroCapacitySum = capacityPatch("YARN-10486", Hadoop342, "Children without a guarantee",
		"Adds allow-zero-capacity-sum. Off, the children of a queue with a capacity must sum to 100.")
	AbsoluteByForm = capacityPatch("YARN-10364", Hadoop342, "Resources of zero",
		"A capacity in brackets counts as resources even without memory. Off, it counts as a percentage of 0.")
	QueueWeights = capacityPatch("YARN-10504", Hadoop342, "Queue weights",
		"Adds weights such as 2w, and works out every share anew whenever the cluster or the tree changes. "+
			"Off, a weight or a capacity above its maximum is refused, and a template's leaf keeps the share that it was given.")
	RootHasEveryLabel = capacityPatch("YARN-10823", Hadoop342, "Labels at the root",
		"The root has every label that any queue has a setting for. Off, a label that the root has no setting for is of no use to any queue.")
	CapacityVectors = capacityPatch("YARN-11000", Hadoop342, "Mixed forms of capacity",
		"Adds legacy-queue-mode.enabled, and percentages and weights for single resources. "+
			"Off, a percentage in brackets is refused, and a template's leaves may pass their parent's guarantee by 0.01%, not 0.1%.")
	ZeroMemoryVectors = capacityPatch("YARN-11641", Hadoop350, "Capacities without memory",
		"A capacity in brackets keeps its form when its memory is 0. Off, it counts as not written, "+
			"so outside legacy mode the queue has no maximum either.")
)

// Changes to queues that are created for apps.
var (
	TemplateLabels = capacityPatch("YARN-7574", Hadoop336, "Labels in a leaf template",
		"A leaf-queue-template has a capacity for each label. Off, that of the default partition holds on all of the parent's labels, "+
			"and a new leaf's first AM misses its default label.")
	TemplateMaxAllocation = capacityPatch("YARN-10869", Hadoop336, "Largest container of a template's leaf",
		"A leaf from a leaf-queue-template sees the cluster's maximum allocation. Off, it sees Hadoop's default, 8192 MB and 4 vcores.")
	AbsoluteTemplates = capacityPatch("YARN-10154", Hadoop342, "Resources in a leaf template",
		"A leaf-queue-template may give resources. Off, those count as a capacity of 0.")
	FlexibleQueues = capacityPatch("YARN-10506", Hadoop342, "Flexible queue creation",
		"Adds auto-queue-creation-v2, and activates apps only at the end of a refresh. "+
			"Off, a refresh first activates them against an AM limit that is a part of the whole cluster.")
	CreationWithoutMapping = capacityPatch("YARN-10604", Hadoop342, "Queues created by name",
		"An app that names a missing queue may have it created. Off, only a mapping creates queues.")
	TemplatesSeeCluster = capacityPatch("YARN-10929", Hadoop342, "Cluster-wide settings in a template's leaf",
		"A leaf from a leaf-queue-template reads the whole file. Off, it reads only the template, "+
			"so its AM share is 0.1 whatever the cluster's is.")
	EarlyQueueCreation = capacityPatch("YARN-11708", Hadoop350, "Queues created at submission",
		"An app's queue is created before the scheduler hears of the app. Off, it is not created for an app that the cluster has no place for.")
)

// Changes to how an app finds its queue.
var (
	AppNameRules = capacityPatch("YARN-8016", Hadoop336, "Mappings by app name",
		"Adds mappings by an app's name. Off, only users and groups are mapped.")
	SecondaryGroupMappings = capacityPatch("YARN-9840", Hadoop336, "Mappings to a secondary group",
		"A mapping may send an app to %secondary_group. Off, that is taken as a queue's name.")
	GroupParentMappings = capacityPatch("YARN-9841", Hadoop336, "Mappings under a group",
		"A mapping may send an app to %primary_group.%user. Off, such a file is refused.")
	NamedUserGroupMappings = capacityPatch("YARN-9866", Hadoop336, "One user's primary group",
		"A mapping of a named user may send apps to %primary_group. Off, that is taken as a queue's name.")
	FullQueuePaths = definePatch(Patch{
		Name: "YARN-9879", Scope: Capacity, Since: Hadoop336, Label: "Queues by full path",
		Help: "A queue may be named by its full path, and leaves may share a name. Off, only short names work, " +
			"two like leaves are refused, and the preemption policy takes leaves in the order of their names' hashes.",
	})
	CheckedMappings = capacityPatch("YARN-10254", Hadoop336, "Mappings to missing queues",
		"A mapping whose queue neither exists nor can be created leaves the app where it asked to be. Off, the app is rejected.")
	MappingEngine = capacityPatch("YARN-10425", Hadoop342, "The rule engine for mappings",
		"Mappings take any path with variables, and fall back on the default queue. "+
			"Off, a variable may stand only for the leaf, under a parent that creates leaves.")
	JSONMappings = capacityPatch("YARN-10457", Hadoop342, "Mappings as JSON",
		"Adds mapping-rule-format and rules in JSON. Off, only queue-mappings is read.")
	MappedPaths = capacityPatch("YARN-10526", Hadoop342, "A mapping's full path",
		"A mapped app goes to the path that the mapping gave. Off, it goes to whichever queue has that path's last name.")
)

// Changes to the limits on apps, AMs, users and containers.
var (
	PendingUsersLeftOut = capacityPatch("YARN-4606", Hadoop336, "Users with only pending apps",
		"A user whose apps all wait for the AM limit does not count in the user limit. Off, such users starve the ones whose apps run.")
	QueueAllocationChecked = capacityPatch("YARN-8720", Hadoop336, "A queue's largest container",
		"A request is checked against its queue's maximum allocation. Off, only the cluster's counts.")
	InheritedMaxAllocation = capacityPatch("YARN-9116", Hadoop336, "Inherited largest container",
		"Adds maximum-allocation, and has a queue inherit its parent's largest container. Off, a queue that sets none has the cluster's.")
	AMsFitEachResource = capacityPatch("YARN-9797", Hadoop336, "AM limits in each resource",
		"An AM must fit the AM limits in each resource. Off, only the dominant shares are compared.")
	ParallelApps = capacityPatch("YARN-9930", Hadoop336, "Limits on running apps",
		"Adds max-parallel-apps for queues and users. Off, only the AM limits hold apps back.")
	AbsoluteMaxApps = capacityPatch("YARN-10396", Hadoop336, "Apps in an absolute queue",
		"A leaf in resources heeds its own maximum-applications. Off, it always takes its part of the cluster's.")
	AMLimitKeepsGuarantee = capacityPatch("YARN-10935", Hadoop336, "AM limit under a full parent",
		"A leaf's AM limit rests on what it could grow to only if that covers its guarantee in each resource. Off, the dominant share decides.")
	UnlimitedUsers = capacityPatch("YARN-10531", Hadoop342, "A user limit factor of -1",
		"A user-limit-factor of -1 lets one user reach the leaf's maximum. Off, it is taken as a number, and every app is rejected.")
	DottedUserWeights = capacityPatch("YARN-10652", Hadoop342, "Weights of any user",
		"A user's weight is read whatever the name. Off, a name with a dot or a hyphen gets none.")
	MaxAppsByLabel = capacityPatch("YARN-10657", Hadoop342, "Apps in a labelled queue",
		"A leaf's part of maximum-applications follows the partition where its guarantee is largest. Off, it follows one partition only.")
	ZeroGuaranteeUsers = capacityPatch("YARN-10796", Hadoop342, "Users in a queue without a guarantee",
		"In a leaf without a guarantee, one user may reach the maximum. Off, the limit is the user limit factor times one container.")
	FractionalUserPercent = capacityPatch("YARN-10802", Hadoop342, "A fractional user percentage",
		"minimum-user-limit-percent may have a fraction. Off, such a file is refused.")
	LostUsersRestored = capacityPatch("YARN-10996", Hadoop342, "Users that a leaf has lost",
		"A leaf starts a user's record again where it needs one. Off, Hadoop fails on such a user, which yarnlab only warns of.")
	ClusterUserLimits = capacityPatch("YARN-10928", Hadoop342, "Cluster-wide user limits",
		"Adds a user-limit-factor and a minimum-user-limit-percent for all leaves. Off, each leaf must set its own.")
)

// Changes to what a node's heartbeat places.
var (
	ReservationsKeepLabel = capacityPatch("YARN-8774", Hadoop336, "A reservation's label",
		"A reservation has the label of its request. Off, it has none, so preemption takes one on a labelled node for a borrower.")
	BlockedHeadroom = capacityPatch("YARN-8804", Hadoop336, "Headroom blocked in deep trees",
		"A leaf whose next container does not fit holds back only its own headroom. Off, it holds back that of each queue above it.")
	HeartbeatBound = capacityPatch("YARN-8896", Hadoop336, "At most 100 containers a heartbeat",
		"maximum-container-assignments is 100 by default. Off, it is -1.")
	NodeFitsEachResource = capacityPatch("YARN-9440", Hadoop336, "Nodes too small in one resource",
		"A node that is smaller than a container in any resource is passed over. Off, it may be reserved for ever.")
	LabelReservationsTraded = capacityPatch("YARN-9903", Hadoop336, "Trading reservations on labels",
		"An app at a limit may trade a reservation for room on a labelled node too. Off, it may only in the default partition.")
	FairOrderByStart = capacityPatch("YARN-10043", Hadoop336, "Ties in a fair leaf",
		"Apps that hold the same are served in the order in which their attempts began. Off, they are served as they were submitted.")
	NewAppsWeighNothing = capacityPatch("YARN-10428", Hadoop336, "New apps under size-based weight",
		"In a fair leaf with size-based weight, an app that holds nothing goes first. Off, it goes by its id, "+
			"so a new AM waits behind the apps that run.")
	ReservedNodeRests = capacityPatch("YARN-9664", Hadoop336, "A reserved node's heartbeat",
		"A heartbeat that fills or drops a reservation does nothing else. Off, it goes on to place more.")
	HeadroomInEachResource = capacityPatch("YARN-10903", Hadoop342, "Headroom in each resource",
		"A request must fit its queue's headroom in each resource. Off, the dominant share decides, "+
			"and a container that then fails the last check ends the heartbeat.")
	AMLabelDefault = capacityPatch("YARN-11084", Hadoop342, "A default label for AMs",
		"Adds a label for every AM that names none. Off, an AM takes its queue's default label.")
	AMsOnSharedLabels = capacityPatch("YARN-11088", Hadoop342, "AMs on non-exclusive labels",
		"Adds a setting that lets an AM borrow a labelled node. Off, no AM does.")
	TiesByResources = capacityPatch("YARN-11745", Hadoop342, "Ties between queues",
		"Of two tied queues, one with a capacity in resources goes before one without. Off, their fractions decide.")
	AsynchronousByDefault = capacityPatch("YARN-7327", Hadoop350, "Asynchronous scheduling by default",
		"schedule-asynchronously.enable is true by default. Off, heartbeats drive the allocation.")
	RequestsBeforeNodes = capacityPatch("YARN-11798", Hadoop350, "A request is checked before the node",
		"A request must fit the headroom, and counts a missed offer, even on a node of another partition. Off, such a node passes it over.")
)

// Changes to a refresh of the queues, and to diagnostics.
var (
	OversizeDiagnostic = definePatch(Patch{
		Name: "YARN-8566", Scope: CapacityXML | Fair, Since: Hadoop336, Label: "Wording for a request too large",
		Help: "The diagnostic for a request above the maximum allocation says that it cannot be allocated. Off, it has the older words.",
	})
	TakenNameDiagnostic = capacityPatch("YARN-10108", Hadoop336, "Wording for a leaf under another parent",
		"The diagnostic for a mapped leaf that exists elsewhere gives its parent's short name. Off, it gives the path.")
	PartitionMetrics = capacityPatch("YARN-6492", Hadoop336, "User limits worked out when needed",
		"A leaf works out its user limit when it next needs it. Off, it does so at each container's start and end, "+
			"so a user whose last AM was killed may still count.")
	FailedRefreshUndone = capacityPatch("YARN-10287", Hadoop342, "The old file after a failed refresh",
		"A refresh that fails is followed by one with the old file. Off, the queues stay as the failure left them.")
	StopAndRemove = capacityPatch("YARN-9780", Hadoop336, "Stop and remove at once",
		"One refresh may both stop a queue and remove it or make it a parent. Off, the queue must have been stopped before.")
	RestartDraining = capacityPatch("YARN-10260", Hadoop336, "Restarting a draining queue",
		"A refresh may set a draining queue to RUNNING. Off, that refresh fails.")
	RefreshedHeartbeatLimits = capacityPatch("YARN-10860", Hadoop336, "Heartbeat limits at a refresh",
		"A refresh reads the limit on containers in a heartbeat again. Off, it keeps the value that it had at the start.")
)

// Changes that add only what is not modelled. They decide which properties a release knows.
var (
	multiNodePlacement = unmodelledPatch("YARN-7494", Hadoop336, CapacityXML, "Multi-node placement", "a choice among several nodes at once")
	enforcedPartitions = unmodelledPatch("YARN-9730", Hadoop336, CapacityXML, "Enforced partitions", "labels that only apps submitted with them may use")
	workflowPriorities = unmodelledPatch("YARN-9760", Hadoop336, CapacityXML, "Workflow priorities", "priorities by workflow tag")
	tagPlacement       = unmodelledPatch("YARN-9886", Hadoop336, CapacityXML|Fair, "Placement by tag", "placement by the user in an app's tags")
	scaledHeartbeats   = unmodelledPatch("YARN-10475", Hadoop336, CapacityXML|Fair, "Scaled heartbeats", "heartbeat intervals that follow a node's load")
	idleQueueRemoval   = unmodelledPatch("YARN-10532", Hadoop342, CapacityXML, "Removal of idle queues", "the removal of idle auto-created queues")
	skipReservedNodes  = unmodelledPatch("YARN-11573", Hadoop342, CapacityXML, "Skipping reserved nodes", "a way for multi-node placement to skip reserved nodes")
)

func unmodelledPatch(name string, since Release, scope Scope, label, feature string) *Patch {
	help := "Adds " + feature + ", which is not modelled. Off, its settings are unknown."
	return definePatch(Patch{Name: name, Scope: scope, Since: since, Label: label, Help: help})
}
