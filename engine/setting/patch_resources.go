package setting

// The changes to Hadoop that show most, or only, on a cluster with GPUs or other further resources.
var (
	SharesWithoutAResource = definePatch(Patch{
		Name: "YARN-9785", Scope: Any, Since: Hadoop336, Label: "Dominant shares when a resource is missing",
		Help: "The dominant calculator passes over a resource of which there is none. " +
			"Off, it then compares resource by resource, so that most amounts tie.",
	})
	FurtherInUserLimit = definePatch(Patch{
		Name: "YARN-10009", Scope: CapacityXML, Since: Hadoop336, Label: "Users' equal shares of GPUs",
		Help: "A user's equal share of a queue covers further resources. Off, it has none, so minimum-user-limit-percent acts as a maximum.",
	})
	FurtherInCapacities = definePatch(Patch{
		Name: "YARN-10503", Scope: CapacityXML, Since: Hadoop336, Label: "GPUs in absolute capacities",
		Help: "A capacity in resources may name further ones, such as yarn.io/gpu. Off, they are ignored, and the queue gets none.",
	})
	FurtherInAMShare = definePatch(Patch{
		Name: "YARN-9323", Scope: Fair, Since: Hadoop336, Label: "An AM may use free GPUs",
		Help: "A leaf with no fair share of a further resource takes its AM limit from what is free. Off, that limit is 0.",
	})
	FurtherByAMShare = definePatch(Patch{
		Name: "YARN-9318", Scope: Fair, Since: Hadoop336, Label: "maxAMShare covers GPUs",
		Help: "maxAMShare applies to further resources too. Off, AMs may hold a leaf's whole share of them.",
	})
	UnreserveByAnyResource = definePatch(Patch{
		Name: "YARN-8771", Scope: CapacityXML, Since: Hadoop336, Label: "Unreserving on a cluster without GPUs",
		Help: "An app gives up a reservation if it would pass a limit in any resource. " +
			"Off, it does not where the cluster has none of some resource and the amounts so tie.",
	})
	RatioOfNothing = definePatch(Patch{
		Name: "YARN-9019", Scope: CapacityXML, Since: Hadoop336, Label: "A user's share of a missing resource",
		Help: "A user holds none of a resource that a partition lacks. Off, that share is not a number, which spoils the user limit.",
	})
)
