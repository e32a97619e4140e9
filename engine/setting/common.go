package setting

// The prefixes of Hadoop's property names.
const (
	CapacityPrefix   = "yarn.scheduler.capacity."
	PreemptionPrefix = "yarn.resourcemanager.monitor.capacity.preemption."
	FairPrefix       = "yarn.scheduler.fair."
)

// The class names of the resource calculators.
const (
	DefaultCalculator  = "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator"
	DominantCalculator = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
)

// Properties that more than one scheduler or policy reads.
var (
	MinimumAllocationMB = define(Property{
		Key: "yarn.scheduler.minimum-allocation-mb", Scope: Any, Kind: Megabytes, Default: "1024", TestDefault: "1",
		Min: 128, Max: 4096, Step: 128, Help: "The least memory that a container gets.",
	})
	MinimumAllocationVCores = define(Property{
		Key: "yarn.scheduler.minimum-allocation-vcores", Scope: Any, Kind: Integer, Default: "1",
		Min: 1, Max: 8, Step: 1, Help: "The fewest vcores that a container gets.",
	})
	MaximumAllocationMB = define(Property{
		Key: "yarn.scheduler.maximum-allocation-mb", Scope: CapacityXML | Fair, Kind: Megabytes, Default: "8192",
		Min: 1024, Max: 262144, Step: 1024, Help: "The most memory that one container may ask for.",
	})
	MaximumAllocationVCores = define(Property{
		Key: "yarn.scheduler.maximum-allocation-vcores", Scope: CapacityXML | Fair, Kind: Integer, Default: "4",
		Min: 1, Max: 128, Step: 1, Help: "The most vcores that one container may ask for.",
	})
	ResourceCalculator = define(Property{
		Key: CapacityPrefix + "resource-calculator", Scope: Capacity, Kind: Choice, Default: DefaultCalculator,
		Choices: []string{DefaultCalculator, DominantCalculator}, Label: "Resource calculator",
		Help: "How amounts are compared: by memory alone, or by the larger share of memory and vcores.",
	})
	MaximumAMPercent = define(Property{
		Key: CapacityPrefix + "maximum-am-resource-percent", Scope: Capacity, Kind: Number, Default: "0.1", TestDefault: "0",
		Min: 0, Max: 1, Step: 0.01, Label: "AM share of a queue",
		Help: "The fraction of a queue that application masters may hold. Preemption spares that much of them.",
	})
	QueueMaximumAMPercent = define(Property{
		Key: CapacityPrefix + "<queue>.maximum-am-resource-percent", Scope: Capacity, Kind: Number,
		DefaultNote: "the cluster-wide value", Min: 0, Max: 1, Step: 0.01,
		Help: "The fraction of this leaf that application masters may hold.",
	})
)
