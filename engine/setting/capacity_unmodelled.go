package setting

// Properties of the Capacity Scheduler that yarnlab knows and does not read. Each Default is the value at which the
// property changes nothing that yarnlab shows.
func init() {
	const (
		locality     = "Delay scheduling. A request here names no node, or with local every node, so it never waits for a better one."
		access       = "An access control list. Here everyone may submit to every queue."
		lifetime     = "Kills apps that run too long. Here they run until they finish."
		reservations = "Part of the reservation system, which plans capacity ahead of time."
		threads      = "Tunes asynchronous scheduling. Here that places all that fits at each heartbeat."
		multiNode    = "Chooses among several nodes at once. Here each node is offered in turn."
		removal      = "Removes idle auto-created queues. Here they stay."
		workflows    = "Priorities by workflow tag. Apps here carry no tags."
	)
	for _, p := range []Property{
		{Key: "node-locality-delay", Kind: Integer, Default: "40", Help: locality},
		{Key: "rack-locality-additional-delay", Kind: Integer, Default: "-1", Help: locality},
		{Key: "rack-locality-full-reset", Kind: Bool, Default: "true", Help: locality},
		{Key: "<queue>.acl_submit_applications", Kind: Text, Default: "*", Help: access},
		{Key: "<queue>.acl_administer_queue", Kind: Text, Default: "*", Help: access},
		{Key: "<queue>.acl_application_max_priority", Kind: Text, Default: "*", Help: access},
		{Key: "<queue>.acl_submit_reservations", Kind: Text, Default: "*", Help: access},
		{Key: "<queue>.acl_list_reservations", Kind: Text, Default: "*", Help: access},
		{Key: "<queue>.acl_administer_reservations", Kind: Text, Default: "*", Help: access},
		{Key: "<queue>.maximum-application-lifetime", Kind: Seconds, Default: "-1", Help: lifetime},
		{Key: "<queue>.default-application-lifetime", Kind: Seconds, Default: "-1", Help: lifetime},
		{Key: "<queue>.reservable", Kind: Bool, Default: "false", Help: reservations},
		{Key: "<queue>.average-capacity", Kind: Number, Default: "100", Help: reservations},
		{Key: "<queue>.instantaneous-max-capacity", Kind: Number, Default: "100", Help: reservations},
		{Key: "<queue>.reservation-<name>", Kind: Text, Help: reservations},
		{Key: "<queue>.show-reservations-as-queues", Kind: Bool, Default: "false", Help: reservations},
		{Key: "schedule-asynchronously.maximum-threads", Kind: Integer, Default: "1", Help: threads},
		{Key: "schedule-asynchronously.maximum-pending-backlogs", Kind: Integer, Default: "100", Help: threads},
		{Key: "schedule-asynchronously.scheduling-interval-ms", Kind: Millis, Default: "5", Help: threads},
		{Key: "multi-node-placement-enabled", Kind: Bool, Default: "false", AddedBy: multiNodePlacement, Help: multiNode},
		{Key: "multi-node-sorting.<name>", Kind: Text, AddedBy: multiNodePlacement, Help: multiNode},
		{Key: "<queue>.multi-node-sorting.policy", Kind: Text, AddedBy: multiNodePlacement, Help: multiNode},
		{Key: "skip-allocate-on-nodes-with-reserved-containers", Kind: Bool, Default: "false", AddedBy: skipReservedNodes, Help: multiNode},
		{Key: "<queue>.auto-queue-creation-v2.queue-auto-removal.enable", Kind: Bool, Default: "true", AddedBy: idleQueueRemoval, Help: removal},
		{Key: "auto-queue-creation-v2.queue-expiration-time", Kind: Seconds, Default: "300", AddedBy: idleQueueRemoval, Help: removal},
		{Key: "workflow-priority-mappings", Kind: List, AddedBy: workflowPriorities, Help: workflows},
		{Key: "workflow-priority-mappings-override.enable", Kind: Bool, Default: "false", AddedBy: workflowPriorities, Help: workflows},
		{Key: "<queue>.auto-create-child-queue.management-policy", Kind: Text, Help: "Replaces the policy that gives auto-created leaves their guarantees."},
		{Key: "<queue>.ordering-policy.exclusive-enforced-partitions", Kind: List, AddedBy: enforcedPartitions, Help: "Labels that only apps submitted with them may use."},
		{Key: "mapping-rule-json-file", Kind: Text, AddedBy: JSONMappings, Help: "Placement rules in another file. Paste them into mapping-rule-json."},
	} {
		p.Key = CapacityPrefix + p.Key
		p.Scope = CapacityXML
		p.Unmodelled = true
		define(p)
	}
	for _, p := range []Property{
		{Key: CapacityPrefix + "application.fail-fast", Kind: Bool, Default: "false", Help: "Matters only when a ResourceManager recovers its apps."},
		{Key: CapacityPrefix + "user-metrics.enable", Kind: Bool, Default: "false", Help: "Publishes metrics for each user."},
	} {
		p.Scope = CapacityXML
		define(p)
	}
}
