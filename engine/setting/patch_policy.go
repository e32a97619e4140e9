package setting

// The changes to the Capacity Scheduler's preemption policy, oldest first.
var (
	PendingWithinUserLimits = definePatch(Patch{
		Name: "YARN-3769", Scope: CapacityXML, Since: Hadoop310, Label: "Pending within user limits",
		Help: "The preemption policy counts only the requests that their users' limits would let in. " +
			"Off, it kills containers for a queue that cannot use the room.",
	})
	TerminationRounding = definePatch(Patch{
		Name: "YARN-8179", Scope: Capacity, Since: Hadoop336, Label: "Rounding of natural termination",
		Help: "What a round takes from a queue is rounded up under the dominant calculator, and to the nearest MB otherwise. " +
			"Off, it is rounded down, so a few vcores become none.",
	})
	PreemptionByEachResource = definePatch(Patch{
		Name: "YARN-8292", Scope: Capacity, Since: Hadoop336, Label: "Preemption by each resource",
		Help: "Ideal shares keep each resource within what there is, and preemption goes on while any resource is wanted. " +
			"Off, amounts are compared whole, and it stops once exactly none of one resource is wanted.",
	})
	FairIntraQueue = definePatch(Patch{
		Name: "YARN-4781", Scope: Capacity, Since: Hadoop336, Label: "Intra-queue preemption in fair order",
		Help: "In a leaf with the fair ordering policy, intra-queue preemption serves the user who holds least first. " +
			"Off, it goes by priority and age in every leaf.",
	})
	QueueBalancing = definePatch(Patch{
		Name: "YARN-8379", Scope: Capacity, Since: Hadoop336, Label: "Balancing beyond guarantees",
		Help: "Preemption can also balance queues that have their guarantees. " +
			"Off, the preemption-to-balance-queue-after-satisfied properties are unknown.",
	})
	UnderServedAfresh = definePatch(Patch{
		Name: "YARN-8709", Scope: Capacity, Since: Hadoop336, Label: "Queues in need, afresh each round",
		Help: "Intra-queue preemption looks at the queues that this round finds in need. " +
			"Off, it looks at all that ever were, and the policy fails for good once one of them is deleted.",
	})
	ConservativeDRFSettings = definePatch(Patch{
		Name: "YARN-10613", Scope: Capacity, Since: Hadoop336, Label: "Settings for conservative DRF",
		Help: "Conservative DRF can be set between queues and within them. Off, both conservative-drf properties are unknown.",
	})
	TinyQueueShares = definePatch(Patch{
		Name: "YARN-11073", Scope: Capacity, Since: Hadoop342, Label: "Ideal shares of tiny queues",
		Help: "Where a guarantee rounds to none of a resource, spare room is offered by capacity, or else equally. " +
			"Off, such a queue is offered none of it, and is preempted even on an idle cluster.",
	})
	AbstractParentQueue = definePatch(Patch{
		Name: "YARN-11079", Scope: CapacityXML, Since: Hadoop342, Label: "A common class for parent queues",
		Help: "Parents of auto-created leaves get another superclass, so the preemption policy takes an empty one for a leaf, and fails. " +
			"Off, it passes over such a parent.",
	})
	EmptyParentSkipped = definePatch(Patch{
		Name: "YARN-11801", Scope: CapacityXML, Since: Hadoop350, Label: "Preemption beside an empty parent",
		Help: "The preemption policy passes over a parent that has no queues yet. Off, with YARN-11079, it fails there and preempts nothing.",
	})
)
