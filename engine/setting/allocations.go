package setting

// Elements of a queue in the allocation file.
var (
	FairWeight = element(InQueue, "weight", Property{
		Kind: Number, Default: "1", Min: 0, Max: 10, Step: 0.5, Help: "The queue's part of its parent's share, relative to its siblings.",
	})
	FairMinResources = element(InQueue, "minResources", Property{
		Kind: Resources, Default: "0 mb, 0 vcores", Help: "An active queue's share is at least this, and below it the queue is served first.",
	})
	FairMaxResources = element(InQueue, "maxResources", Property{
		Kind: Resources, DefaultNote: "queueMaxResourcesDefault", Help: "The most that the queue may hold: an amount, or a percentage of the cluster.",
	})
	FairMaxChildResources = element(InQueue, "maxChildResources", Property{
		Kind: Resources, DefaultNote: "queueMaxResourcesDefault", Help: "The maximum of each child that is created on submission.",
	})
	FairMaxContainer = element(InQueue, "maxContainerAllocation", Property{
		Kind: Resources, DefaultNote: "the parent's", AddedBy: FairContainerMaximum,
		Help: "The largest container that the queue's apps may have.",
	})
	FairMaxRunningApps = element(InQueue, "maxRunningApps", Property{
		Kind: Integer, DefaultNote: "queueMaxAppsDefault", Min: 1, Max: 100, Step: 1, Help: "How many apps may run at once in and below the queue.",
	})
	FairMaxAMShare = element(InQueue, "maxAMShare", Property{
		Kind: Number, Default: "0.5", Min: 0, Max: 1, Step: 0.01,
		Help: "The fraction of a leaf's fair share that application masters may hold; -1 lifts the limit.",
	})
	FairSchedulingPolicy = element(InQueue, "schedulingPolicy", Property{
		Kind: Choice, Default: "fair", Choices: []string{"fair", "drf", "fifo", "priority"},
		Help: "How the queue orders its children and divides its share. fifo is for leaves, and so is priority, which no Hadoop release has.",
	})
	FairMinShareTimeout = element(InQueue, "minSharePreemptionTimeout", Property{
		Kind: Seconds, DefaultNote: "the parent's", Min: 0, Max: 300, Step: 5, Help: "How long a leaf stays below its minimum before it preempts.",
	})
	FairShareTimeout = element(InQueue, "fairSharePreemptionTimeout", Property{
		Kind: Seconds, DefaultNote: "the parent's", Min: 0, Max: 300, Step: 5,
		Help: "How long an app stays below its fair-share threshold before it preempts.",
	})
	FairShareThreshold = element(InQueue, "fairSharePreemptionThreshold", Property{
		Kind: Number, Default: "0.5", Min: 0, Max: 1, Step: 0.05, Help: "The fraction of its fair share below which an app is starved. Children inherit it.",
	})
	FairAllowPreemptionFrom = element(InQueue, "allowPreemptionFrom", Property{
		Kind: Bool, Default: "true", Help: "Whether containers may be taken from the queue. false binds every queue below it.",
	})

	_ = element(InQueue, "aclSubmitApps", Property{Kind: Text, Unmodelled: true, Help: "Who may submit apps."})
	_ = element(InQueue, "aclAdministerApps", Property{Kind: Text, Unmodelled: true, Help: "Who may submit and kill apps."})
	_ = element(InQueue, "aclSubmitReservations", Property{Kind: Text, Unmodelled: true, Help: "Who may book the reservation system."})
	_ = element(InQueue, "aclListReservations", Property{Kind: Text, Unmodelled: true, Help: "Who may list bookings."})
	_ = element(InQueue, "aclAdministerReservations", Property{Kind: Text, Unmodelled: true, Help: "Who may change others' bookings."})
	_ = element(InQueue, "reservation", Property{
		Kind: Text, Unmodelled: true, Help: "Opens the queue to the reservation system, which makes it a parent.",
	})
)

// Elements of a user, and of the allocation file itself.
var (
	FairUserMaxRunningApps = element(InUser, "maxRunningApps", Property{
		Kind: Integer, DefaultNote: "userMaxAppsDefault", Min: 1, Max: 100, Step: 1, Help: "How many apps the user may run at once.",
	})
	FairUserMaxAppsDefault = element(InAllocations, "userMaxAppsDefault", Property{
		Kind: Integer, DefaultNote: "no limit", Min: 1, Max: 100, Step: 1, Help: "maxRunningApps of every user that sets none.",
	})
	FairQueueMaxAppsDefault = element(InAllocations, "queueMaxAppsDefault", Property{
		Kind: Integer, DefaultNote: "no limit", Min: 1, Max: 100, Step: 1, Help: "maxRunningApps of every queue that sets none, root included.",
	})
	FairQueueMaxResourcesDefault = element(InAllocations, "queueMaxResourcesDefault", Property{
		Kind: Resources, DefaultNote: "no limit", Help: "maxResources of every queue that sets none, root included.",
	})
	FairQueueMaxAMShareDefault = element(InAllocations, "queueMaxAMShareDefault", Property{
		Kind: Number, Default: "0.5", Min: 0, Max: 1, Step: 0.01, Help: "maxAMShare of every leaf that sets none.",
	})
	FairDefaultPolicy = element(InAllocations, "defaultQueueSchedulingPolicy", Property{
		Kind: Choice, Default: "fair", Choices: []string{"fair", "drf"}, Help: "schedulingPolicy of every queue that sets none.",
	})
	FairDefaultMinShareTimeout = element(InAllocations, "defaultMinSharePreemptionTimeout", Property{
		Kind: Seconds, DefaultNote: "never", Min: 0, Max: 300, Step: 5, Help: "The root queue's minSharePreemptionTimeout.",
	})
	FairDefaultShareTimeout = element(InAllocations, "defaultFairSharePreemptionTimeout", Property{
		Kind: Seconds, DefaultNote: "never", Min: 0, Max: 300, Step: 5, Help: "The root queue's fairSharePreemptionTimeout.",
	})
	FairDefaultShareThreshold = element(InAllocations, "defaultFairSharePreemptionThreshold", Property{
		Kind: Number, Default: "0.5", Min: 0, Max: 1, Step: 0.05, Help: "The root queue's fairSharePreemptionThreshold.",
	})
	FairPlacementPolicy = element(InAllocations, "queuePlacementPolicy", Property{
		Kind: Text, DefaultNote: "the queue that the app names, then the user's", Help: "The rules that choose an app's queue, tried in order.",
	})
	FairClusterMaxAMShare = element(InAllocations, "clusterMaxAMShare", Property{
		Kind: Number, Default: "0.5", Min: 0, Max: 1, Step: 0.01, Proposal: true,
		Help: "With the patch cluster-am-share, the fraction of the cluster that all application masters may hold; 0 or less is off.",
	})

	_ = element(InAllocations, "reservation-agent", Property{Kind: Text, Unmodelled: true, Help: "The class that places bookings."})
	_ = element(InAllocations, "reservation-policy", Property{Kind: Text, Unmodelled: true, Help: "The class that admits bookings."})
	_ = element(InAllocations, "reservation-planner", Property{Kind: Text, Unmodelled: true, Help: "The class that replans bookings."})
)

func element(place Place, name string, p Property) *Property {
	p.Key = name
	p.Place = place
	p.Scope = Fair
	return define(p)
}
