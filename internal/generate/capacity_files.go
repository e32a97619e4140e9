package generate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// mixFiles changes a finished scenario in ways that depend on which file Hadoop reads a key from, and when.
func (t *timeline) mixFiles(seconds int) {
	if t.Chance(15) {
		t.misplaceSiteKeys()
	}
	if seconds > 1 && t.Chance(12) {
		t.changeCalculator(seconds)
	}
}

// misplaceSiteKeys moves keys of yarn-site.xml to the queue file, and gives others a second value there.
func (t *timeline) misplaceSiteKeys() {
	misplaced := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(t.Conf)) {
		// The sizes of nodes and requests were chosen for the bounds on an allocation.
		if !strings.Contains(key, "-allocation-") && t.Chance(25) {
			misplaced[key] = t.Conf[key]
			delete(t.Conf, key)
		}
	}
	rival := func(p *setting.Property, values ...any) {
		if t.Chance(25) {
			misplaced[p.Key] = Pick(t.Source, values...)
		}
	}
	rival(setting.MinimumAllocationMB, 2*t.unit, 3*t.unit, 20*t.unit)
	rival(setting.MinimumAllocationVCores, 2, 3)
	rival(setting.MaximumAllocationMB, 4*t.unit, 32*t.unit)
	rival(setting.MaximumAllocationVCores, 3, 8)
	rival(setting.MaxApplicationPriority, 1, 5)
	rival(setting.MonitorEnabled, true, false)
	rival(setting.PreemptionPerRound, 0.05, 0.6)
	rival(setting.MaxWaitBeforeKill, 0, 9000)
	if len(t.labels) > 0 {
		rival(setting.AMDefaultLabel, t.labels[0])
	}

	var lines strings.Builder
	for _, key := range slices.Sorted(maps.Keys(misplaced)) {
		fmt.Fprintf(&lines, "<property><name>%s</name><value>%v</value></property>\n", key, misplaced[key])
	}
	const end = "</configuration>"
	t.CapacityScheduler = strings.Replace(t.CapacityScheduler, end, lines.String()+end, 1)
	for i := range t.Events {
		event := &t.Events[i]
		event.CapacityScheduler = strings.Replace(event.CapacityScheduler, end, lines.String()+end, 1)
	}
}

// changeCalculator adds a refresh that asks for the other calculator, before the other events.
func (t *timeline) changeCalculator(seconds int) {
	other := setting.DominantCalculator
	if strings.Contains(t.CapacityScheduler, other) {
		other = setting.DefaultCalculator
	}
	// A refresh under fail-on-exceeding-parent-capacity can leave Hadoop's queues half changed.
	if strings.Contains(t.CapacityScheduler, "fail-on-exceeding") {
		return
	}
	event := Event{At: Seconds(1), Conf: map[string]any{setting.ResourceCalculator.Key: other}}
	if len(t.Events) == 0 {
		event.At = Seconds(t.Between(1, seconds/2))
	}
	t.Events = slices.Insert(t.Events, 0, event)
}
