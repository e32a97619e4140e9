package importer

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// The reply of /conf lists a thousand properties, nearly all of them defaults and some of them secret. Only those that
// change a run are taken from it.

// isConfReply knows the reply by the source that it names for each default.
func isConfReply(in *input) bool {
	namesDefaults := containsAny(in.text, "<source>yarn-default.xml</source>", `"yarn-default.xml"`)
	return namesDefaults && len(in.confProperties()) > 0
}

func (in *input) confProperties() []scenario.Property {
	found := in.parsed()
	if found.syntax == xmlSyntax {
		return found.properties
	}
	var properties []scenario.Property
	for _, e := range children(found.tree, "", "properties") {
		if key := text(e, "key"); key != "" {
			properties = append(properties, propertyAt(in.at(e.Start), key, text(e, "value")))
		}
	}
	return properties
}

// collectConf takes what yarn-site.xml would hold. The Capacity Scheduler's keys wait until it is known which input
// has the queues.
func collectConf(j *job, in *input) {
	for _, p := range in.confProperties() {
		known, _ := setting.Find(p.Key)
		describesCluster := p.Key == load.SchedulerClass || strings.HasPrefix(p.Key, "yarn.nodemanager.resource.")
		changesRun := known != nil && !known.Unmodelled && p.Value != "" && p.Value != known.Default
		switch {
		case strings.HasPrefix(p.Key, setting.CapacityPrefix):
		case known == setting.NodeLabelsEnabled:
		case describesCluster, changesRun:
			j.site = append(j.site, p)
		}
	}
}

// confQueueKeys are the Capacity Scheduler's properties in the replies of /conf.
func (j *job) confQueueKeys() (properties []scenario.Property) {
	for _, in := range j.inputs {
		if in.kind != confReply {
			continue
		}
		for _, p := range in.confProperties() {
			if strings.HasPrefix(p.Key, setting.CapacityPrefix) {
				properties = append(properties, p)
			}
		}
	}
	// The reply has no order of its own.
	slices.SortStableFunc(properties, func(a, b scenario.Property) int { return strings.Compare(a.Key, b.Key) })
	return properties
}

// writeConfAlone serves when no other input has the queues.
func writeConfAlone(j *job, in *input) {
	if j.siteIsFair() {
		writeSiteAlone(j, in)
		return
	}
	j.writeAsCapacityFile(in, j.confQueueKeys())
}

// completesReply reports whether a property of /conf says something that the reply of /scheduler cannot. The reply
// wins wherever it speaks, since /conf does not follow a refresh. Mappings are left out: the apps are already placed.
func completesReply(key string, leaves map[string]bool) bool {
	known, args := setting.Find(key)
	switch known {
	case nil, setting.MaximumAMPercent, setting.UserLimitFactor, setting.MinimumUserLimitPercent, setting.MaxParallelApps,
		setting.MaximumApplications, setting.GlobalQueueMaxApplications,
		setting.QueueMappings, setting.MappingsOverride, setting.MappingFormat, setting.MappingJSON:
		return false
	case setting.UserWeight, setting.SizeBasedWeight:
		return leaves[args[0]]
	}
	return !known.Unmodelled && !strings.Contains(known.Key, "<queue>")
}
