package setting

import "slices"

// The Capacity Scheduler lays its queue file over a copy of yarn-site.xml, and reads most properties from that copy.
// These are read from the ResourceManager's own configuration, which never sees the queue file.
var siteOnly = []*Property{
	MinimumAllocationMB, MinimumAllocationVCores, MaxApplicationPriority, MonitorEnabled, MonitorPolicies,
	NodeLabelsEnabled, AMDefaultLabel, AMOnSharedLabels, NodeHeartbeatInterval, AllocateInterval,
	typedMinimumMB, typedMinimumVCores, ResourceTypes,
}

// SiteOnly reports whether a key cannot be set in capacity-scheduler.xml.
func SiteOnly(key string) bool {
	return slices.ContainsFunc(siteOnly, func(p *Property) bool { return p.Key == key })
}

// InBothFiles reports whether a key's value in yarn-site.xml counts even where capacity-scheduler.xml has another.
// The cluster's maximum allocation starts as the one, and the queues' is the other.
func InBothFiles(key string) bool {
	return slices.Contains([]string{MaximumAllocationMB.Key, MaximumAllocationVCores.Key, typedMaximumMB.Key, typedMaximumVCores.Key}, key)
}
