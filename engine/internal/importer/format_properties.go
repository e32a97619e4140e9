package importer

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// isCapacityProperties takes the Capacity Scheduler's properties as lines, as Ambari shows them, or as a few elements.
func isCapacityProperties(in *input) bool { return describeQueues(in.parsed().properties) }

// writeProperties makes a capacity-scheduler.xml of the scheduler's own properties. The rest count as yarn-site.xml's,
// unless a wrapper has given them to this file.
func writeProperties(j *job, in *input) {
	var own []scenario.Property
	for _, p := range in.parsed().properties {
		// A near miss of the prefix stays with its neighbours, where it is reported.
		isNearMiss := strings.Contains(p.Key, "root.") && strings.Contains(strings.ToLower(p.Key), "capacity")
		if isNearMiss || in.outer != nil || strings.HasPrefix(p.Key, setting.CapacityPrefix) {
			own = append(own, p)
		} else {
			j.site = append(j.site, p)
		}
	}
	j.writeAsCapacityFile(in, own)
}

func (j *job) writeAsCapacityFile(in *input, own []scenario.Property) {
	cluster := j.beginConfiguration(in, scenario.CapacityScheduler, own)
	own = j.withDefaultQueue(in, own)
	j.capacityXML(own)
	j.workload(in, cluster, capacityOutline(own))
}

// withDefaultQueue adds the queue of Hadoop's shipped file, where the input leaves it in place.
func (j *job) withDefaultQueue(in *input, own []scenario.Property) []scenario.Property {
	const defaultCapacity = setting.CapacityPrefix + "root.default.capacity"
	at := in.at(in.start)
	find := func(key string) int {
		return slices.IndexFunc(own, func(p scenario.Property) bool { return p.Key == key })
	}
	keepsDefault := true
	if listed := find(rootQueues); listed >= 0 {
		keepsDefault = in.overlays() && slices.Contains(setting.Split(own[listed].Value), "default")
	} else {
		j.note(at, "%s is not set here, so the queue of Hadoop's shipped capacity-scheduler.xml is assumed", rootQueues)
		own = append(own, propertyAt(at, rootQueues, "default"))
	}
	if keepsDefault && find(defaultCapacity) < 0 {
		own = append(own, propertyAt(at, defaultCapacity, "100"))
	}
	return own
}

// overlays reports whether the properties only change those that a cluster comes with.
func (in *input) overlays() bool { return in.outer != nil && in.outer.wrapped.Overlays }

// propertyAt is a property that is not written in the input, but follows from what stands at a place.
func propertyAt(at report.Position, key, value string) scenario.Property {
	return scenario.Property{Key: key, Value: value, KeyAt: at, ValueAt: at}
}
