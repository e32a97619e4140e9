package setting

import "strings"

const resourceTypesPrefix = "yarn.resource-types."

// The further resources, such as GPUs. Hadoop reads them once, from resource-types.xml or yarn-site.xml.
var (
	ResourceTypes = define(Property{
		Key: "yarn.resource-types", Scope: Any, Kind: List, DefaultNote: "those that the nodes and apps name",
		Help: "The resources that count besides memory and vcores, such as yarn.io/gpu.",
	})
	ResourceUnits = define(Property{
		Key: resourceTypesPrefix + "<name>.units", Scope: Any, Kind: Text,
		Help: "The unit in which a further resource is counted, such as k, M, G, Mi or Gi.",
	})
	ResourceMinimum = define(Property{
		Key: resourceTypesPrefix + "<name>.minimum-allocation", Scope: Any, Kind: Integer, Default: "0",
		Help: "The least of a further resource that every container gets, even one that asks for none.",
	})
	ResourceMaximum = define(Property{
		Key: resourceTypesPrefix + "<name>.maximum-allocation", Scope: CapacityXML | Fair, Kind: Integer, DefaultNote: "no limit",
		Help: "The most of a further resource that one container may ask for.",
	})
	ResourceIncrement = define(Property{
		Key: resourceTypesPrefix + "<name>.increment-allocation", Scope: Fair, Kind: Text, DefaultNote: "no rounding",
		Help: "Requests for a further resource are rounded up to a multiple of this.",
	})
)

// The bounds on a container as resource-types.xml gives them. Each takes the place of an older property.
var (
	typedMinimumMB     = typedBound("memory-mb.minimum-allocation", MinimumAllocationMB)
	typedMaximumMB     = typedBound("memory-mb.maximum-allocation", MaximumAllocationMB)
	typedMinimumVCores = typedBound("vcores.minimum-allocation", MinimumAllocationVCores)
	typedMaximumVCores = typedBound("vcores.maximum-allocation", MaximumAllocationVCores)
)

func typedBound(name string, older *Property) *Property {
	olderName := strings.TrimPrefix(older.Key, "yarn.scheduler.")
	return define(Property{
		Key: resourceTypesPrefix + name, Scope: older.Scope, Kind: older.Kind, DefaultNote: olderName,
		Min: older.Min, Max: older.Max, Step: older.Step,
		Help: "Takes the place of " + olderName + ", unless it is -1. It may stand in resource-types.xml.",
	})
}

// ByResourceType returns the property of resource-types.xml that Hadoop reads before p, or nil if there is none.
func ByResourceType(p *Property) *Property {
	switch p {
	case MinimumAllocationMB:
		return typedMinimumMB
	case MaximumAllocationMB:
		return typedMaximumMB
	case MinimumAllocationVCores:
		return typedMinimumVCores
	case MaximumAllocationVCores:
		return typedMaximumVCores
	}
	return nil
}
