package importer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// outline is as much of a queue file as a starter needs. It is read from what the import has parsed already, because
// a scenario.Document would parse the file again. It passes over faults, which the schedulers report.
type outline struct {
	leaves        []string // those that can run an app
	labels        []string
	createsQueues bool // an app may name a queue that the file lacks
	// promised is the most that the file's absolute figures add up to.
	promised resource.Amount
}

const maxStarterLabels = 4

func capacityOutline(properties []scenario.Property) outline {
	walk := capacityWalk{values: make(map[string]string, len(properties))}
	for _, p := range properties {
		key := strings.TrimPrefix(p.Key, setting.CapacityPrefix)
		walk.values[key] = strings.TrimSpace(p.Value)
		_, rest, _ := strings.Cut(key, ".accessible-node-labels.")
		label, isCapacity := strings.CutSuffix(rest, ".capacity")
		isGivenOut := isCapacity && leadingNumber(walk.values[key]) > 0
		if isGivenOut && len(walk.labels) < maxStarterLabels && !slices.Contains(walk.labels, label) {
			walk.labels = append(walk.labels, label)
		}
	}
	walk.promised = walk.visit("root", 0)
	return walk.outline
}

type capacityWalk struct {
	outline
	values  map[string]string // by key, without the scheduler's prefix
	visited int
}

// visit adds the leaves from a queue down, and returns what those queues are promised.
func (w *capacityWalk) visit(path string, depth int) (promised resource.Amount) {
	has := func(name, value string) bool { return strings.EqualFold(w.values[path+name], value) }
	w.visited++
	pastLimit := w.visited > limit.Queues || depth > limit.QueueDepth || len(path) > limit.Name
	if pastLimit || has(".state", "STOPPED") {
		return promised
	}
	capacity := w.values[path+".capacity"]
	hasCapacity := strings.Trim(capacity, "0.w") != ""
	names := setting.Split(w.values[path+".queues"])
	switch {
	case has(".auto-create-child-queue.enabled", "true"):
		// Only a mapping leads to a leaf of this parent, so an app that names one is rejected.
	case len(names) == 0 && has(".auto-queue-creation-v2.enabled", "true"):
		w.leaves = append(w.leaves, path+".starter")
	case len(names) == 0 && depth > 0 && hasCapacity:
		w.leaves = append(w.leaves, path)
	}
	for _, name := range names[:min(len(names), limit.Queues-w.visited)] {
		promised = promised.Add(w.visit(path+"."+name, depth+1))
	}
	return promised.MaxEach(resource.Of(figureAfter(capacity, "memory="), figureAfter(capacity, "vcores=")))
}

func fairOutline(file *xmltree.Element) outline {
	o := outline{createsQueues: true}
	o.promised = o.visitFair(file, file, "root")
	return o
}

// visitFair adds the leaves from a queue down, and returns what those queues are promised.
func (o *outline) visitFair(file, queue *xmltree.Element, path string) (promised resource.Amount) {
	queueType, _ := queue.Attr("type")
	isLeaf := queueType != "parent" && child(queue, "reservation") == nil && path != "root"
	for _, e := range queue.Children {
		name, _ := e.Attr("name")
		name = strings.TrimSpace(name)
		isQueue := e.Name == "queue" || e.Name == "pool"
		if !isQueue || len(path)+len(name) >= limit.Name {
			continue
		}
		childPath := path + "." + name
		if queue == file && strings.EqualFold(name, "root") {
			childPath = "root"
		}
		promised = promised.Add(o.visitFair(file, e, childPath))
		isLeaf = false
	}
	if isLeaf {
		o.leaves = append(o.leaves, path)
	}
	minimum := strings.ToLower(text(queue, "minResources"))
	newStyle := resource.Of(figureAfter(minimum, "memory-mb="), figureAfter(minimum, "vcores="))
	oldStyle := resource.Of(figureBefore(minimum, "mb"), figureBefore(minimum, "vcores"))
	return promised.MaxEach(newStyle).MaxEach(oldStyle)
}

const figureCharacters = "0123456789."

func leadingNumber(text string) float64 {
	text = strings.TrimPrefix(text, "[memory=")
	n, _ := strconv.ParseFloat(text[:len(text)-len(strings.TrimLeft(text, figureCharacters))], 64)
	return min(n, limit.Amount)
}

func figureAfter(text, name string) int64 {
	_, after, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), name)
	n := leadingNumber(after)
	switch unit := strings.TrimLeft(after, figureCharacters); {
	case strings.HasPrefix(unit, "G"):
		n *= 1 << 10
	case strings.HasPrefix(unit, "T"):
		n *= 1 << 20
	case strings.HasPrefix(unit, "%"), strings.HasPrefix(unit, "w"):
		n = 0
	}
	return int64(min(n, limit.Amount))
}

func figureBefore(text, unit string) int64 {
	before, _, found := strings.Cut(text, unit)
	if !found {
		return 0
	}
	before = strings.TrimSpace(before)
	return int64(leadingNumber(before[len(strings.TrimRight(before, figureCharacters)):]))
}
