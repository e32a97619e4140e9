package importer

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const rootQueues = setting.CapacityPrefix + "root.queues"

func isCapacityFile(in *input) bool {
	found := in.parsed()
	if found.syntax != xmlSyntax || !found.isConfiguration {
		return false
	}
	if len(found.properties) == 0 {
		return strings.Contains(in.name, "capacity")
	}
	// A property or two are changes, and no whole file.
	isChange := found.missingRoot != "" && !hasProperty(found.properties, rootQueues)
	return !isChange && describeQueues(found.properties)
}

// describeQueues tells the Capacity Scheduler's properties from those of a yarn-site.xml, which may have a few of them.
func describeQueues(properties []scenario.Property) bool {
	own := 0
	for _, p := range properties {
		if p.Key == rootQueues {
			return true
		}
		if strings.HasPrefix(p.Key, setting.CapacityPrefix) {
			own++
		}
	}
	return own*2 > len(properties)
}

func writeCapacityFile(j *job, in *input) {
	own := in.parsed().properties
	cluster := j.beginConfiguration(in, scenario.CapacityScheduler, own)
	j.copyXML(scenario.CapacityScheduler, in)
	j.workload(in, cluster, capacityOutline(j.withSiteVariables(own)))
}
