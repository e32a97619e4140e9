package reason

// Why the Fair Scheduler places, rejects or holds back an app.
const (
	FairPlaced             = "fair-placed"
	FairRejectedByRules    = "fair-rejected-by-rules"
	FairRejectedName       = "fair-rejected-queue-name"
	FairRejectedParent     = "fair-rejected-parent-queue"
	FairRejectedUnderLeaf  = "fair-rejected-under-leaf"
	FairRejectedPolicy     = "fair-rejected-policy"
	FairRejectedAMSize     = "fair-rejected-am-size"
	FairRejectedZeroMax    = "fair-rejected-zero-maximum"
	FairUserMaxApps        = "fair-user-max-apps"
	FairQueueMaxApps       = "fair-queue-max-apps"
	FairClusterAMShare     = "fair-cluster-am-share"
	FairQueueAMShare       = "fair-queue-am-share"
	FairQueueAMShareOfFree = "fair-queue-am-share-of-free"
	FairQueueMax           = "fair-queue-max"
	FairAMQueueMax         = "fair-am-queue-max"
	FairNoRoom             = "fair-no-room"
	FairAMNoRoom           = "fair-am-no-room"
	FairReserved           = "fair-reserved"
	FairAMReserved         = "fair-am-reserved"
	FairNodeReserved       = "fair-node-reserved"
	FairAMReservedEnough   = "fair-am-reserved-enough"
	FairAMNodeReserved     = "fair-am-node-reserved"
	FairAskRefused         = "fair-ask-refused"
	FairNoNodes            = "fair-no-nodes"
	FairFitsNoNode         = "fair-fits-no-node"
	FairRoomJustFreed      = "fair-room-just-freed"
	FairHeartbeatLimit     = "fair-heartbeat-limit"
	FairHeartbeatHalf      = "fair-heartbeat-half"
	FairHeartbeatFills     = "fair-heartbeat-fills"
)

const (
	amWaits       = "Application is added to the scheduler and is not yet activated. "
	cannotReserve = amWaits + " (Resource request: {size:hadoop} exceeds the available resources of the node and the request cannot be reserved)"
	notALeaf      = "{queue} is not a leaf queue"
	heartbeatWait = "{app} waits for a heartbeat, the next at {next}: there is room for a container of {size}, but "
)

var (
	maximumWorking = []string{"{full} holds {used:unit}, and would hold {need} with this container", "{need} > its maximum, {limit}"}
	roomWorking    = []string{"the request {size} does not fit in {free}, the most that is free on a node that is not reserved"}
)

var fairAllocation = map[string]Spec{
	FairPlaced: {
		Kind: Admitted, Phase: Allocation, Figures: []string{"queue"},
		Text: "The placement rule {rule} puts {app} in {queue}.",
	},
	FairRejectedByRules: {
		Kind: Rejected, Phase: Allocation, Figures: []string{"state"},
		Text:       "{app} is rejected: no placement rule gives it a queue.",
		Diagnostic: "Reject application {id} submitted by user {user} application rejected by placement rules.",
	},
	FairRejectedName: {
		Kind: Rejected, Phase: Allocation, Figures: []string{"state"},
		Text:       "{app} is rejected: no part of a queue's name may be empty or have white space around it, as in '{queue}'.",
		Diagnostic: "Application submitted by user {user}with illegal queue name '{queue}'.",
	},
	FairRejectedParent: {
		Kind: Rejected, Phase: Allocation, Figures: []string{"state"},
		Text:       "{app} is rejected: {queue} is a parent queue, and only leaves take apps.",
		Diagnostic: notALeaf,
	},
	FairRejectedUnderLeaf: {
		Kind: Rejected, Phase: Allocation, Figures: []string{"state"},
		Text:       "{app} is rejected: {queue} cannot be created, because {leaf} is a leaf.",
		Diagnostic: notALeaf,
	},
	FairRejectedPolicy: {
		Kind: Rejected, Phase: Allocation, Figures: []string{"state"},
		Text:       "{app} is rejected: {queue} cannot be created under {parent}, a {policy} queue. No drf queue may stand under fair, and fifo is for leaves.",
		Diagnostic: notALeaf,
	},
	FairRejectedAMSize: {
		Kind: Rejected, Phase: Allocation, Figures: []string{"state"}, Comparison: "am > largest",
		Text: "{app} is rejected: its AM asks for {am}, and the largest container allowed is {largest}.",
		Diagnostic: "Invalid resource request! Cannot allocate containers as requested resource is greater than maximum allowed allocation. " +
			"Requested resource type=[{type}], Requested resource={am:hadoop}, maximum allowed allocation={largest:hadoop}",
	},
	FairRejectedZeroMax: {
		Kind: Rejected, Phase: Allocation, Figures: []string{"state"}, Comparison: "am > max",
		Text:       "{app} is rejected: its AM needs {am}, and the maximum of {queue} is 0 for one of these.",
		Diagnostic: "Cannot submit application {id} to queue {queue} because it has zero amount of resource for a requested resource!",
	},
	FairUserMaxApps: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "running >= limit",
		Text:       "{app} waits because {user} already runs {running:app}, and may run {limit}.",
		Arithmetic: []string{"running {running} ≥ limit {limit}"},
		Diagnostic: amWaits + "The user \"{user}\" has reached the maximum limit of runnable applications.",
	},
	FairQueueMaxApps: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "running >= limit",
		Text:       "{app} waits because {full} already runs {running:app}, and may run {limit}.",
		Arithmetic: []string{"running {running} ≥ limit {limit}, counting apps whose AM still waits"},
		Diagnostic: amWaits + "The queue \"{queue}\" has reached the maximum limit of runnable applications.",
	},
	FairClusterAMShare: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "need > limit",
		Text: "{app} waits because its AM would bring all AMs to {need:unit}, over the cluster's limit of {limit}.",
		Arithmetic: []string{
			"AMs hold {used} + this AM {size} = {need:unit}",
			"limit = {base} × {factor} = {limit:unit}, rounded down",
			"{need} > {limit}",
		},
		Diagnostic: amWaits + " (Resource request: {am:hadoop} exceeds maximum AM resource allowed).",
	},
	FairQueueAMShare: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "need > limit",
		Text: "{app} waits because its AM would bring the AMs of {queue} to {need:unit}, over the limit of {limit}, which is {factor:%} of the queue's fair share.",
		Arithmetic: []string{
			"AMs hold {used} + this AM {size} = {need:unit}",
			"limit = {base} × {factor} = {limit:unit}, rounded up",
			"{need} > {limit}",
		},
		Diagnostic: amWaits + " (Resource request: {am:hadoop} exceeds maximum AM resource allowed).",
	},
	FairQueueAMShareOfFree: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "need > limit",
		Text: "{app} waits because its AM would bring the AMs of {queue} to {need:unit}, over the limit of {limit}. The queue's share of this resource is 0, so the limit is {factor:%} of the {base:unit} that are free and within its maximum.",
		Arithmetic: []string{
			"AMs hold {used} + this AM {size} = {need:unit}",
			"limit = {base} × {factor} = {limit:unit}, rounded up",
			"{need} > {limit}",
		},
		Diagnostic: amWaits + " (Resource request: {am:hadoop} exceeds maximum AM resource allowed).",
	},
	FairQueueMax: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "need > limit",
		Text:       "{app} gets no more because a container of {size} would take {full} past its maximum of {limit:unit}.",
		Arithmetic: maximumWorking,
	},
	FairAMQueueMax: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "need > limit",
		Text:       "{app} waits because its AM of {size} would take {full} past its maximum of {limit:unit}.",
		Arithmetic: maximumWorking,
		Diagnostic: amWaits + " (Resource request: {size:hadoop} exceeds current queue or its parents maximum resource allowed). Max share of queue: {leafMax:hadoop}",
	},
	FairNoRoom: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "size > free",
		Text:       "{app} gets no more because no node has room for a container of {size}.",
		Arithmetic: roomWorking,
	},
	FairAMNoRoom: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "size > free",
		Text:       "{app} waits because no node has room for its AM of {size}.",
		Arithmetic: roomWorking,
		Diagnostic: cannotReserve,
	},
	FairReserved: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending", "reservations"}, Comparison: "size > free",
		Text:       "{app} finds no room for a container of {size}, and has reserved {nodes:node}, starting with {node}, until there is.",
		Arithmetic: roomWorking,
	},
	FairAMReserved: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending", "reservations"}, Comparison: "size > free",
		Text:       "{app} finds no room for its AM of {size}, and has reserved {nodes:node}, starting with {node}, until there is.",
		Arithmetic: roomWorking,
		Diagnostic: amWaits + " (Resource request: {size:hadoop} exceeds the available resources of the node and the request is reserved)",
	},
	FairNodeReserved: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "size > free",
		Text:       "{app} waits for a container of {size}: {node} has the room, but is reserved for {holder}.",
		Arithmetic: roomWorking,
	},
	FairAMReservedEnough: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending", "reservations"}, Comparison: "size > free",
		Text:       "{app} finds no room for its AM of {size}. It has reserved {nodes:node}, starting with {node}, and may reserve no other.",
		Arithmetic: roomWorking,
		Diagnostic: cannotReserve,
	},
	FairAMNodeReserved: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "size > free",
		Text:       "{app} waits for room for its AM of {size}: {node} has it, but is reserved for {holder}.",
		Arithmetic: roomWorking,
		Diagnostic: cannotReserve,
	},
	FairAskRefused: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "pending"}, Comparison: "size > max",
		Text: "{app} gets no task: its AM asked for {size} where the maximum of {queue} was {max}, and Hadoop refuses a whole call that needs a resource whose maximum is 0.",
	},
	FairNoNodes: waits("{app} waits: the cluster has no nodes.", ""),
	FairFitsNoNode: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "size > largest",
		Text:       "{app} waits for a container of {size}, which is more than any node has even when empty.",
		Arithmetic: []string{"the request {size} does not fit the largest node, {largest}"},
	},
	FairHeartbeatLimit: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"},
		Text: heartbeatWait + "a node takes at most {most:container} every {interval}, and the cluster has {nodes:node}.",
	},
	FairHeartbeatHalf: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"},
		Text: heartbeatWait + "a node gives out just over half of its room every {interval}, and the cluster has {nodes:node}.",
	},
	FairHeartbeatFills: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"},
		Text: heartbeatWait + "the room of the cluster's {nodes:node} is given out only every {interval}.",
	},
	FairRoomJustFreed: {
		Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy", "state", "pending"}, Comparison: "size <= free",
		Text: "{app} waits for a container of {size}; the room that this step's kills freed is handed out in the next.",
	},
}
