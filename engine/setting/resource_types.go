package setting

import "strings"

const resourceTypesPrefix = "yarn.resource-types."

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
