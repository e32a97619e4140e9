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

// collectConf takes what yarn-site.xml would hold.
func collectConf(j *job, in *input) {
	for _, p := range in.confProperties() {
		known, _ := setting.Find(p.Key)
		describesCluster := p.Key == load.SchedulerClass || strings.HasPrefix(p.Key, "yarn.nodemanager.resource.")
		changesRun := known != nil && !known.Unmodelled && p.Value != "" && p.Value != known.Default
		if describesCluster || changesRun && known != setting.NodeLabelsEnabled && !concernsQueues(p.Key) {
			j.site = append(j.site, p)
		}
	}
}

// concernsQueues reports whether a key is one for which the reply of /scheduler or the queue file is the better source.
// /conf has such keys only where yarn-site.xml does, and does not follow a refresh.
func concernsQueues(key string) bool {
	switch known, _ := setting.Find(key); known {
	case setting.MaximumAMPercent, setting.UserLimitFactor, setting.MinimumUserLimitPercent, setting.MaxParallelApps,
		setting.MaximumApplications, setting.GlobalQueueMaxApplications,
		setting.QueueMappings, setting.MappingsOverride, setting.MappingFormat, setting.MappingJSON:
		return true
	}
	return strings.HasPrefix(key, setting.CapacityPrefix+"root.")
}

// writeConfAlone serves when no other input has the queues.
func writeConfAlone(j *job, in *input) {
	own := slices.DeleteFunc(slices.Clone(in.confProperties()), func(p scenario.Property) bool { return !concernsQueues(p.Key) })
	if j.siteIsFair() || len(own) == 0 {
		writeSiteAlone(j, in)
		return
	}
	j.writeAsCapacityFile(in, own)
}
