package setting

// Changes to how the Fair Scheduler shares the cluster and preempts.
var (
	FairVictimByPolicy = fairPatch("YARN-596", Hadoop310, "Victims by each queue's policy",
		"The older preemption (YARN-4752 off) follows the policies down the tree to the app that is most over its share. "+
			"Off, it takes the containers of the highest priority number from any leaf that is over its share.")
	FairActiveShares = fairPatch("YARN-2026", Hadoop310, "Fair share among active queues",
		"Only queues with a runnable app have a fair share. Off, idle queues keep theirs, and busy ones get that much less.")
	FairEachResource = fairPatch("YARN-6964", Hadoop336, "Nodes and minimums by each resource",
		"A request is held against a node's size, and a leaf's use against its minimum, one resource at a time. "+
			"Off, an app may reserve a node with too few vcores, and the min-share clock also runs while a leaf is above its minimum.")
	FairFreshOrder = fairPatch("YARN-8436", Hadoop336, "Queues ordered afresh",
		"A parent orders its children afresh for each offer of a node. "+
			"Off, it sorts one list again and again, so an inconsistent comparison gives an order that depends on earlier heartbeats.")
	FairLongShares = fairPatch("YARN-8833", Hadoop336, "Shares add up in 64 bits",
		"The search for fair shares adds them up in 64 bits. Off, a huge weight makes it give wrong shares or never end.")
	FairLongMaximums = fairPatch("YARN-9173", Hadoop336, "Maximums add up in 64 bits",
		"The search for fair shares adds up the siblings' maximums without overflow. "+
			"Off, a queue with a maximum that comes before one with none can cut the shares of them all down to that maximum.")
	FairLocalVictims = fairPatch("YARN-9041", Hadoop336, "Local victims win a tie",
		"Victims for a local request stay on the named node unless another costs fewer AMs. "+
			"Off, the first node that costs as few is taken.")
	FairAMProtection = fairPatch("YARN-9537", Hadoop336, "A leaf may protect its AMs",
		"Adds am.preemption for each leaf. Off, that property is ignored.")
	FairClusterAMProtection = fairPatch("YARN-10625", Hadoop342, "The cluster may protect its AMs",
		"Adds am.preemption for the whole cluster. Off, that property is ignored.")
	FairOwnUsage = fairPatch("YARN-11482", Hadoop336, "drf tests each queue's own use",
		"Under drf a queue goes first if its own use is below its minimum. "+
			"Off, the second of two queues is tested by the use of the first.")
)

// Changes to how the Fair Scheduler creates queues, and places and admits apps.
var (
	FairNoDefaultQueue = fairPatch("YARN-7769", Hadoop342, "No built-in default queue",
		"root.default exists only if the file or an app asks for it. Off, it is always there, and takes a steady share.")
	FairQueueRemoval = fairPatch("YARN-8191", Hadoop336, "Queues go without a restart",
		"A reloaded file turns a busy leaf into a parent, or a parent into a leaf, once it is empty. "+
			"Off, that declaration is dropped until the next reload.")
	FairQuietFailure = fairPatch("YARN-8990", Hadoop336, "A failed creation changes nothing",
		"The steady shares are divided again only if a queue was created. Off, that happens after a failed attempt too.")
	FairZeroMaximum = fairPatch("YARN-8248", Hadoop336, "Refuse what a queue has none of",
		"An app or a request is refused if it needs a resource of which its leaf's maximum is 0. Off, it waits for ever.")
	FairReservableParent = fairPatch("YARN-8268", Hadoop336, "A reservable queue is a parent",
		"A queue of the reservation system is declared as a parent only. Off, it counts as a leaf too, so nestedUserQueue passes it by.")
	FairPlacementRules = fairPatch("YARN-8967", Hadoop336, "Placement rules with parents",
		"Any user or group rule may have a parent rule, and rules look at the queues that exist. "+
			"Off, only nestedUserQueue holds a rule, it can never be the last, and rules look at the queues that the file declares.")
	FairEveryGroup = fairPatch("HADOOP-17079", Hadoop342, "Secondary groups include the first",
		"The rule secondaryGroupExistingQueue tries the primary group too. Off, it begins with the second group.")
)

// Changes to what an allocation file may say.
var (
	FairStrictResources = fairPatch("YARN-7291", Hadoop336, "Amounts are read whole",
		"An amount with stray text in it is refused. Off, the digits next to each unit count, so that 4 096 mb is 96 MB.")
	FairNamedResources = fairPatch("YARN-7556", Hadoop336, "Resources by name",
		"An amount may be written as memory-mb=1024, vcores=2. Off, that spelling is unknown.")
	FairContainerMaximum = fairPatch("YARN-8468", Hadoop336, "A queue's largest container",
		"Adds maxContainerAllocation. Off, that element is ignored.")
	FairNoNegativeResources = fairPatch("YARN-8738", Hadoop336, "No negative amounts",
		"A negative amount is refused. Off, its minus sign is overlooked.")
	FairLeafAMShare = fairPatch("YARN-10528", Hadoop336, "maxAMShare is for leaves",
		"A file with maxAMShare on a parent queue is refused. Off, the element is ignored.")
)

// Hadoop 3.5.0 changes no decision of the Fair Scheduler's, unless this is set.
var _ = define(Property{
	Key: "yarn.resourcemanager.scheduler.autocorrect.container.allocation", Scope: CapacityXML | Fair, Kind: Bool, Default: "false",
	AddedBy:    unmodelledPatch("YARN-11702", Hadoop350, CapacityXML|Fair, "Corrected requests", "a correction of AMs' requests"),
	Unmodelled: true, Help: "Takes the containers that an AM has yet to collect off what it asks for. Here an AM never asks for one twice.",
})

func fairPatch(name string, since Release, label, help string) *Patch {
	return definePatch(Patch{Name: name, Scope: Fair, Since: since, Label: label, Help: help})
}
