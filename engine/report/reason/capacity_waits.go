package reason

// Why an app of the Capacity Scheduler is not activated, or is.
const (
	UserMaxParallel      = "user-max-parallel-apps"
	QueueMaxParallel     = "queue-max-parallel-apps"
	ParallelNotRechecked = "parallel-apps-not-rechecked"
	QueueAMLimit         = "queue-am-limit"
	UserAMLimit          = "user-am-limit"
	ClusterEmpty         = "cluster-empty"
	FirstAM              = "first-am-exempt"
)

func waits(text, comparison string, arithmetic ...string) Spec {
	return Spec{Kind: Blocked, Phase: Allocation, Figures: []string{"blockedBy"}, Text: text, Comparison: comparison, Arithmetic: arithmetic}
}

func notActivated(cause string, spec Spec) Spec {
	spec.Diagnostic = "Application is added to the scheduler and is not yet activated. " + cause +
		"  Details : AM Partition = {amPartition}; AM Resource Request = {am:hadoop}; Queue Resource Limit for AM = {queueLimit:hadoop}; " +
		"User AM Resource Limit of the queue = {ownLimit:hadoop}; Queue AM Resource Usage = {queueUsed:hadoop}; "
	return spec
}

var capacityAdmission = map[string]Spec{
	UserMaxParallel:  waits("{app} waits: {user} already runs {apps:app}, and may run {limit} at once.", "apps >= limit"),
	QueueMaxParallel: waits("{app} waits: {full} already runs {apps:app}, and may run {limit} at once.", "apps >= limit"),
	ParallelNotRechecked: waits("{app} was held by max-parallel-apps, and waits until Hadoop looks at it again, "+
		"when an app ends at one of its limits.", ""),
	QueueAMLimit: notActivated("Queue's AM resource limit exceeded.", waits(
		"{app} waits: with its AM, the AMs of {queue} would hold {need}, and their limit is {queueLimit}.", "need > queueLimit",
		"limit = {percent} × {base} = {queueLimit}, rounded up to whole containers",
		"AMs activated {queueUsed} + this one {am} = {need}")),
	UserAMLimit: notActivated("User's AM resource limit exceeded.", waits(
		"{app} waits: with its AM, the AMs of {user} in {queue} would hold {need}, and one user's limit is {limit}.", "need > limit",
		"limit = guarantee {guaranteed} × AM share {percent} × the user's part {part} × user limit factor {factor} (-1 counts as 1)",
		"rounded up to whole containers, and at most the queue's {queueLimit}: {limit}",
		"the user's AMs {used} + this one {am} = {need}")),
	ClusterEmpty: notActivated("Skipping AM assignment as cluster resource is empty.", waits("{app} waits: the cluster has no nodes.", "")),
	FirstAM: {
		Kind: Admitted, Phase: Allocation, Comparison: "need > limit",
		Text: "{app} is activated although its AM needs {need} and the limit is {limit}, because a queue may always start its first AM.",
	},
}

// Why an activated app gets no container.
const (
	NoUnlabelledNodes   = "no-unlabelled-nodes"
	NoNodesWithLabel    = "no-nodes-with-label"
	LabelOutOfReach     = "label-out-of-reach"
	NoShareOfLabel      = "no-capacity-on-label"
	QueueAtMax          = "maximum-capacity"
	UserAtFactor        = "user-limit-factor"
	UserAtShare         = "user-limit-share"
	UserForgotten       = "user-forgotten"
	HoldsReservations   = "holds-reservations"
	NodesFull           = "nodes-full"
	NodesFullOrReserved = "nodes-full-or-reserved"
	ShortOfHeadroom     = "short-of-headroom"
	RoomJustFreed       = "room-just-freed"
	BehindOthers        = "behind-other-requests"
	HeartbeatLimit      = "heartbeat-limit"
	NextHeartbeat       = "next-heartbeat"
)

var capacityAllocation = map[string]Spec{
	NoUnlabelledNodes: waits("it names no label, and every node has one that it may not borrow.", ""),
	NoNodesWithLabel:  waits("no node has the label {label}.", ""),
	LabelOutOfReach:   waits("{lacking} may not use the label {label}.", ""),
	NoShareOfLabel:    waits("{lacking} has no capacity on the label {label}, and access to a label alone gives a queue none of its nodes.", ""),
	QueueAtMax: waits("with one more container {full} would hold {need}, and its maximum is {limit}.", "need > limit",
		"used {used} + container {size} = {need}"),
	UserAtFactor: waits("{user} holds {used} in {queue}, which is past one user's limit of {limit}, however idle the cluster is.", "used > limit",
		"one user may have at most the guarantee {guaranteed} × user limit factor {factor}, in whole containers and times the user's weight: {limit}",
		"a user at or below the limit gets one more container, and {user} is above it"),
	UserAtShare: waits("{user} holds {used} in {queue}, which is past the limit of {limit} that its users each have now.", "used > limit",
		"the {users:user} who ask for more share the queue equally, down to {percent}% of it each: {limit}",
		"a user at or below the limit gets one more container, and {user} is above it"),
	UserForgotten:     waits("Hadoop dropped its record of {user} in {queue} when an app held by max-parallel-apps ended, and serves no user without one.", ""),
	HoldsReservations: waits("it has reserved {nodes:node}, such as {first}, and waits for {need} to come free there.", ""),
	NodesFull:         waits("it needs {need} on one node, and the emptiest has {free} free.", "need > free"),
	NodesFullOrReserved: waits("it needs {need} on one node; other requests have reserved {reserved:node}, and the emptiest of the rest has {free} free.",
		"need > free"),
	ShortOfHeadroom: waits("it needs {need}, and {queue} can grow by only {headroom} while the queues above it hold and reserve what they do.",
		"need > headroom"),
	RoomJustFreed: waits("room for {need} came free at the end of this step, and is given out in the next.", ""),
	BehindOthers:  waits("a node has room for {need}, but a request that comes first cannot be served, and holds up those behind it.", ""),
	HeartbeatLimit: waits("there is room for {need}, but a node takes at most {most:container} like it in a heartbeat, "+
		"and has one every {interval}. The next is at {next}.", ""),
	NextHeartbeat: waits("there is room for {need}, and it is given out at the nodes' next heartbeat, at {next}.", ""),
}

// ForAM is the code under which an allocation's reason is given when the container is the app's AM.
func ForAM(code string) string { return "am-" + code }

// withAMForms completes each reason's sentence once for a task, and once for an AM with the ResourceManager's diagnostic.
func withAMForms(causes map[string]Spec) map[string]Spec {
	specs := map[string]Spec{}
	for code, task := range causes {
		am := task
		cause := ""
		if code == UserAtFactor || code == UserAtShare {
			cause = "User capacity has reached its maximum limit."
		}
		task.Text = "{app} waits for a container: " + task.Text
		am.Text = "{app} waits for its AM: " + am.Text
		am.Diagnostic = "Application is Activated, waiting for resources to be assigned for AM. " + cause +
			" Details : AM Partition = {amPartition} ; Partition Resource = {partitionTotal:hadoop} ; " +
			"Queue's Absolute capacity = {guaranteedPercent} % ; Queue's Absolute used capacity = {usedPercent} % ; " +
			"Queue's Absolute max capacity = {maxPercent} % ; Queue's capacity (absolute resource) = {queueGuaranteed:hadoop} ; " +
			"Queue's used capacity (absolute resource) = {queueUsed:hadoop} ; Queue's max capacity (absolute resource) = {queueMax:hadoop} ; "
		specs[code] = task
		specs[ForAM(code)] = am
	}
	return specs
}
