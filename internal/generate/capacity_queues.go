package generate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// form is the way in which siblings give their capacities.
type form int

const (
	percentForm form = iota
	weightForm
	absoluteForm
	mixedForm
)

// chooseForm keeps to legacy mode's rule that resources, once used, are used all the way down from the root.
func (t *timeline) chooseForm(parent form, underRoot bool) form {
	f := t.chooseAnyForm(parent, underRoot)
	if f == weightForm && !t.uses(setting.QueueWeights) {
		return percentForm
	}
	return f
}

func (t *timeline) chooseAnyForm(parent form, underRoot bool) form {
	switch {
	case !t.legacyMode:
		return mixedForm
	case underRoot:
		return Pick(t.Source, percentForm, percentForm, weightForm, absoluteForm)
	case parent == absoluteForm:
		return absoluteForm
	}
	return Pick(t.Source, percentForm, weightForm)
}

// split divides a whole into parts, of which some may be zero.
func (t *timeline) split(whole, parts int) []int {
	sizes := make([]int, parts)
	for i := range parts - 1 {
		if !t.Chance(6) {
			sizes[i] = whole * t.Between(2, 15) / (10 * (parts - i))
		}
		whole -= sizes[i]
	}
	sizes[parts-1] = whole
	return sizes
}

func labelKey(path, label string) string {
	if label == "" {
		return path + "."
	}
	return path + ".accessible-node-labels." + label + "."
}

// chooseChildren writes the queues under a parent that has a capacity on these labels, and this part of the cluster.
func (t *timeline) chooseChildren(path string, f form, labels []string, depth int, part float64) {
	names := make([]string, t.Between(1, 3)+max(1-depth, 0))
	for i := range names {
		t.names++
		switch {
		case i == 0 && depth > 0 && t.Chance(10):
			names[i] = "same"
		case i == 0 && depth == 0 && t.Chance(50):
			names[i] = "default"
		default:
			names[i] = "q" + strconv.Itoa(t.names)
		}
	}
	t.file.set(path+".queues", strings.Join(names, ","))
	t.sometimes(15, path+".ordering-policy", "priority-utilization")
	own, tenths := make([][]string, len(names)), t.split(1000, len(names))
	if f == absoluteForm && len(labels) > 0 && !t.uses(setting.AbsoluteLabels) {
		labels = nil
	}
	for _, label := range append([]string{""}, labels...) {
		shares := tenths
		if label != "" {
			shares = t.split(1000, len(names))
		}
		for i, name := range names {
			if shares[i] > 0 && label != "" {
				own[i] = append(own[i], label)
			}
			if shares[i] > 0 || label == "" {
				t.chooseCapacity(labelKey(path+"."+name, label), f, shares[i], part, depth)
			}
		}
	}
	for i, name := range names {
		t.chooseQueue(path+"."+name, f, own[i], depth+1, part*float64(tenths[i])/1000)
	}
}

func (t *timeline) resources(part float64) string {
	return fmt.Sprintf("[memory=%d,vcores=%d]", int(part*float64(t.nodeSize*4)), int(part*48))
}

func (t *timeline) chooseCapacity(prefix string, f form, tenths int, parent float64, depth int) {
	percent := float64(tenths) / 10
	weight := fmt.Sprint(float64(tenths/50)/2, "w")
	part := parent * float64(tenths) / 1000
	capacities := []any{percent, weight, t.resources(part), fmt.Sprintf("[memory=%v%%,vcores=%s]", percent, weight)}
	if f == mixedForm {
		f = form(t.Between(0, 3))
	}
	if strings.Contains(prefix, "node-labels") && f == absoluteForm {
		capacities[f] = t.resources(float64(tenths) / 1000 / float64(int(1)<<(10*min(depth, 1))))
	}
	t.file.set(prefix+"capacity", capacities[f])
	switch {
	case !t.Chance(t.hindrance(35)):
	case f != absoluteForm:
		t.file.set(prefix+"maximum-capacity", min(100, int(percent)+t.Between(0, 50)))
	case !strings.Contains(prefix, "node-labels"):
		t.file.set(prefix+"maximum-capacity", t.resources(min(parent, part*1.5)))
	}
}

func (t *timeline) chooseQueue(path string, f form, labels []string, depth int, part float64) {
	t.sometimes(20, path+".priority", 1, 2)
	t.sometimes(8, path+".max-parallel-apps", 1, 2, 3)
	t.sometimes(8, path+".user-settings.alice.weight", 0.5, 1, 0.3)
	t.sometimes(4, path+".maximum-allocation-mb", t.unit*5-t.unit/8, t.unit*6)
	t.sometimes(1, path+".state", "STOPPED")
	if t.preempting {
		t.sometimes(t.hindrance(10), path+".disable_preemption", true, false)
		t.sometimes(10, path+".intra-queue-preemption.disable_preemption", true, false)
	}
	if len(labels) > 0 && t.Chance(15) {
		t.file.set(path+".default-node-label-expression", labels[0])
	}
	// Where queues are known by their short names, Hadoop takes a parent for its namesake, which is not modelled.
	mustBeLeaf := lastName(path) == "same" && !t.Has(setting.FullQueuePaths)
	roomy := part > 0.05 && !mustBeLeaf
	switch {
	case roomy && depth < 3 && t.Chance(25):
		form := t.chooseForm(f, false)
		if form == weightForm && t.Chance(50) {
			t.chooseFlexible(path)
		}
		t.chooseChildren(path, form, labels, depth, part)
	case roomy && f != absoluteForm && t.Chance(8) && t.uses(setting.FlexibleQueues):
		t.chooseFlexible(path)
	case roomy && t.legacyMode && t.Chance(t.hindrance(12)):
		t.chooseManaged(path, f, labels, part)
	default:
		t.leaves = append(t.leaves, path)
		t.partOf[path] = part
		t.chooseLeaf(path)
		if len(t.labels) > 0 && t.Chance(15) {
			t.file.set(path+".accessible-node-labels", Pick(t.Source, strings.Join(t.labels, ","), strings.Join(labels, ",")+" "))
		}
	}
}

func (t *timeline) chooseLeaf(path string) {
	if t.contested && !t.Has(setting.ClusterUserLimits) {
		t.sometimes(90, path+".user-limit-factor", 100, 10)
	}
	t.sometimes(t.hindrance(55), path+".user-limit-factor", 10, 2, 1.5, 0.5, -1)
	t.sometimes(15, path+".maximum-am-resource-percent", 0.2, 0.6, 1)
	t.sometimes(10, path+".default-application-priority", 1, 3)
	t.sometimes(4, path+".maximum-applications", 2, 50)
	if t.Chance(35) {
		percent := Pick[any](t.Source, 50, 25, 10, 33.3)
		if percent == 33.3 && !t.uses(setting.FractionalUserPercent) {
			percent = 33
		}
		t.file.set(path+".minimum-user-limit-percent", percent)
		t.sometimes(30, path+".user-settings.bob.weight", 2, 1.5)
	}
	if t.Chance(30) {
		t.file.set(path+".ordering-policy", "fair")
		if t.sizeBased {
			t.file.set(path+".ordering-policy.fair.enable-size-based-weight", true)
		}
	}
}

func (t *timeline) chooseFlexible(path string) {
	t.flexible = append(t.flexible, path)
	prefix := path + ".auto-queue-creation-v2."
	t.file.set(prefix+"enabled", true)
	t.sometimes(10, prefix+"max-queues", 2, 4)
	t.sometimes(10, prefix+"maximum-queue-depth", 1, 3)
	t.sometimes(40, prefix+"template.capacity", "2w", "0.5w")
	t.sometimes(20, prefix+"parent-template.capacity", "3w")
	t.sometimes(20, prefix+"leaf-template.maximum-capacity", 60)
	t.sometimes(20, path+".*.auto-queue-creation-v2.template.user-limit-factor", 1)
	if t.Chance(40) {
		t.chooseLeaf(prefix + "leaf-template")
	}
}

func (t *timeline) chooseManaged(path string, f form, labels []string, part float64) {
	t.managed = append(t.managed, path)
	template := path + ".leaf-queue-template"
	t.file.set(path+".auto-create-child-queue.enabled", true)
	t.sometimes(10, path+".auto-create-child-queue.max-queues", 2)
	t.sometimes(15, path+".auto-create-child-queue.fail-on-exceeding-parent-capacity", true)
	percent := Pick(t.Source, 50, 30, 100)
	if f == absoluteForm {
		t.file.set(template+".capacity", t.resources(part*float64(percent)/100))
	} else {
		t.file.set(template+".capacity", percent)
		t.sometimes(30, template+".maximum-capacity", 80)
		for _, label := range labels {
			t.sometimes(60, labelKey(template, label)+"capacity", percent)
		}
	}
	t.chooseLeaf(template)
	if t.preempting && t.Chance(50) {
		t.Conf[setting.MonitorPolicies.Key] = setting.QueueManagementPolicy + "," + setting.PreemptionPolicy
	}
}

func (t *timeline) chooseMappings() {
	var listed, written []string
	add := func(mapping, rule string) {
		listed = append(listed, mapping)
		written = append(written, "{"+rule+"}")
	}
	if len(t.leaves) > 0 && t.Chance(25) {
		leaf := Pick(t.Source, t.leaves...)
		add("u:bob:"+t.nameOf(leaf), `"type": "user", "matches": "bob", "policy": "custom", "customPlacement": "`+leaf+`"`)
		add("g:ops:"+t.nameOf(leaf), `"type": "group", "matches": "ops", "policy": "reject"`)
	}
	if t.Chance(6) && t.uses(setting.SecondaryGroupMappings) {
		t.mapsGroups = !t.Has(setting.MappingEngine)
		add("u:carol:%secondary_group", `"type": "user", "matches": "carol", "policy": "primaryGroup", "fallbackResult": "placeDefault"`)
	}
	for _, parent := range t.managed {
		add("u:%user:"+t.nameOf(parent)+".%user", `"type": "user", "matches": "*", "policy": "user", "parentQueue": "`+parent+`"`)
	}
	for _, parent := range t.flexible {
		add("g:staff:"+parent+".%primary_group.%user", `"type": "group", "matches": "staff", "policy": "primaryGroupUser", "parentQueue": "`+parent+`"`)
	}
	listed = append(t.chooseOlderMappings(), listed...)
	switch {
	case len(listed) == 0:
		return
	case t.Chance(25) && t.uses(setting.JSONMappings):
		t.file.set("mapping-rule-format", "json")
		t.file.set("mapping-rule-json", `{"rules": [`+strings.Join(written, ", ")+"]}")
	default:
		t.file.set("queue-mappings", strings.Join(listed, ","))
	}
	t.sometimes(15, "queue-mappings-override.enable", true)
}

// chooseNewFile swaps the capacities of two leaves under the root, or adds a leaf there.
func (t *timeline) chooseNewFile() string {
	file := slices.Clone(t.file)
	var capacities []int
	for i, line := range file {
		if path, ok := strings.CutSuffix(line[0], ".capacity"); ok && strings.Count(path, ".") == 1 && slices.Contains(t.leaves, path) &&
			!strings.HasPrefix(line[1], "[") && t.mayTakeAnyCapacity(path) {
			capacities = append(capacities, i)
		}
	}
	switch {
	case len(capacities) > 1 && t.Chance(60):
		a, b := &file[capacities[0]][1], &file[capacities[1]][1]
		*a, *b = *b, *a
	case len(capacities) > 0:
		file[slices.IndexFunc(file, func(line [2]string) bool { return line[0] == "root.queues" })][1] += ",added"
		if value := file[capacities[0]][1]; strings.HasSuffix(value, "w") {
			file.set("root.added.capacity", value)
		}
	}
	return file.xml()
}

// spoil gives the file a fault that Hadoop may refuse.
func (t *timeline) spoil() {
	path := Pick(t.Source, append(t.leaves, "root")...)
	fault := Pick(t.Source,
		[2]string{"capacity", "7"}, [2]string{"capacity", "3w"}, [2]string{"capacity", "120"}, [2]string{"capacity", "50%"},
		[2]string{"capacity", "[memory=999999,vcores=1]"}, [2]string{"maximum-capacity", "1"}, [2]string{"maximum-capacity", "150"},
		[2]string{"maximum-capacity", "[memory=1,vcores=1]"}, [2]string{"state", "PAUSED"}, [2]string{"ordering-policy", "utilization"},
		[2]string{"ordering-policy", "fair"}, [2]string{"maximum-allocation-mb", "999999"}, [2]string{"user-settings.bob.weight", "20"},
		[2]string{"accessible-node-labels.gpu.capacity", "30"}, [2]string{"accessible-node-labels.gpu.capacity", "-1"},
		[2]string{"maximum-allocation", "memory-mb=2G"}, [2]string{"queues", "child"})
	t.file.set(path+"."+fault[0], fault[1])
}
