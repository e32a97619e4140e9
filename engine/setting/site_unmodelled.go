package setting

// Features of the ResourceManager that change who gets what, and that yarnlab does not have. Each Default is the value
// at which the feature is off.
func init() {
	const either = CapacityXML | Fair
	for _, p := range []Property{
		{Key: "yarn.scheduler.configuration.store.class", Scope: CapacityXML, Kind: Text, Default: "file",
			Help: "Where the queues are kept. Here the queue file is in force, while a cluster with a store reads it only to fill that once."},
		{Key: resourceTypesPrefix + "<name>.type", Scope: either, Kind: Text, Default: "COUNTABLE",
			Help: "What sort of resource it is. Here every resource is countable."},
		{Key: resourceTypesPrefix + "<name>.tags", Scope: either, Kind: List,
			Help: "Marks a resource as a volume, which is not counted. Here every resource is."},
		{Key: "yarn.resourcemanager.placement-constraints.handler", Scope: either, Kind: Text, Default: "disabled",
			Help: "Lets requests ask for affinity to other containers. Here any node will do."},
		{Key: "yarn.resourcemanager.opportunistic-container-allocation.enabled", Scope: either, Kind: Bool, Default: "false",
			Help: "Lets containers queue on nodes, outside the queues' limits. Here all are guaranteed ones."},
		{Key: "yarn.resourcemanager.reservation-system.enable", Scope: either, Kind: Bool, Default: "false",
			Help: "Plans capacity ahead of time. Here nothing is booked ahead."},
		{Key: "yarn.resourcemanager.application-tag-based-placement.enable", Scope: either, Kind: Bool, Default: "false",
			AddedBy: tagPlacement, Help: "Places an app by the user in its tags. Apps here carry no tags."},
		{Key: "yarn.resourcemanager.monitor.capacity.queue-management.monitoring-interval", Scope: CapacityXML, Kind: Millis,
			Default: "1500", Help: "The time between moves of guarantees among auto-created leaves. Here they move at each step."},
		{Key: "yarn.node-labels.exclusive-enforced-partitions", Scope: CapacityXML, Kind: List, AddedBy: enforcedPartitions,
			Help: "Labels that only apps submitted with them may use. Here any request may name them."},
	} {
		p.Unmodelled = true
		define(p)
	}
}
