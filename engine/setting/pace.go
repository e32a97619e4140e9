package setting

// The intervals of the heartbeat pace.
var (
	NodeHeartbeatInterval = define(Property{
		Key: "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", Scope: CapacityXML | Fair, Kind: Millis, Default: "1000",
		Min: 100, Max: 5000, Step: 100, Help: "At the heartbeat pace, the time between two heartbeats of a node.",
	})
	AllocateInterval = define(Property{
		Key: "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", Scope: CapacityXML | Fair, Kind: Millis, Default: "1000",
		Min: 100, Max: 5000, Step: 100,
		Help: "At the heartbeat pace, the time between two calls of allocate. Here it holds for every AM, not only MapReduce's.",
	})
	_ = define(Property{
		Key: "yarn.resourcemanager.nodemanagers.heartbeat-interval-scaling-enable", Scope: CapacityXML | Fair, Kind: Bool,
		Default: "false", Unmodelled: true, AddedBy: scaledHeartbeats, Help: "Varies each node's heartbeat interval with its use of CPU.",
	})
)
