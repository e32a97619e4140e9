package generate

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// This file fits a Capacity Scheduler timeline to its release. For the reference release it makes no choice.

// uses reports whether to use what a patch brought. A release without it meets that now and then, to refuse or ignore it.
func (t *timeline) uses(p *setting.Patch) bool { return t.Has(p) || t.Chance(4) }

func lastName(path string) string { return path[strings.LastIndex(path, ".")+1:] }

// nameOf is a name by which the release finds a queue.
func (t *timeline) nameOf(path string) string {
	if t.uses(setting.FullQueuePaths) {
		return path
	}
	return lastName(path)
}

// giveRootItsLabels mostly writes what a release needs in order to share out a label.
func (t *timeline) giveRootItsLabels() {
	if t.Has(setting.RootHasEveryLabel) {
		return
	}
	for _, label := range t.labels {
		prefix := labelKey("root", label)
		isShared := slices.ContainsFunc(t.file, func(line [2]string) bool { return strings.HasSuffix(line[0], "."+label+".capacity") })
		if isShared {
			t.sometimes(90, prefix+"capacity", 100, 100, 100, 100, 50)
		}
		t.sometimes(5, prefix+"maximum-capacity", 100, 80)
	}
}

// mayTakeAnyCapacity reports whether a refresh can give a queue another percentage, which may be above its maximum.
func (t *timeline) mayTakeAnyCapacity(path string) bool {
	hasMaximum := func(line [2]string) bool { return line[0] == path+".maximum-capacity" }
	return t.Has(setting.QueueWeights) || !slices.ContainsFunc(t.file, hasMaximum)
}

// chooseOlderMappings adds the forms of mapping that have a rule of their own in a release without the rule engine.
func (t *timeline) chooseOlderMappings() []string {
	if t.Has(setting.MappingEngine) || !t.Chance(12) {
		return nil
	}
	t.mapsGroups = true
	mappings := []string{"u:%user:%primary_group", "u:alice:%primary_group", "u:%user:%user", "g:staff:%user", "u:bob:%user"}
	if t.uses(setting.SecondaryGroupMappings) {
		mappings = append(mappings, "u:%user:%secondary_group")
	}
	if t.uses(setting.GroupParentMappings) {
		mappings = append(mappings, "u:%user:%primary_group.%user", "u:%user:%secondary_group.%user")
	}
	for _, parent := range t.managed {
		mappings = append(mappings, "u:%user:"+t.nameOf(parent)+".%primary_group", "u:bob:"+t.nameOf(parent)+".own")
	}
	if len(t.leaves) > 0 && t.Chance(40) && t.uses(setting.AppNameRules) {
		t.Conf[setting.AppNameMappings.Key] = Pick(t.Source, "app2", "%application") + ":" + Pick(t.Source, t.leaves...)
		t.sometimesInConf(80, setting.PlacementRules, "app-name", "app-name,user-group", "user-group,app-name")
	}
	return []string{Pick(t.Source, mappings...)}
}
