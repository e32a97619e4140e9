package importer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// outline is as much of a queue file as a starter needs. It passes over faults, which the schedulers report.
type outline struct {
	leaves []string // those that can run an app
	labels []string
	open   bool // an app may name a queue that the file lacks
	// memory and vcores are the most that the file's absolute figures promise.
	memory, vcores int64
}

const maxStarterLabels = 4

func capacityOutline(properties []scenario.Property) (o outline) {
	values := make(map[string]string, len(properties))
	for _, p := range properties {
		key := strings.TrimPrefix(p.Key, setting.CapacityPrefix)
		values[key] = strings.TrimSpace(p.Value)
		_, rest, _ := strings.Cut(key, ".accessible-node-labels.")
		label, isCapacity := strings.CutSuffix(rest, ".capacity")
		if isCapacity && leadingNumber(values[key]) > 0 && len(o.labels) < maxStarterLabels && !slices.Contains(o.labels, label) {
			o.labels = append(o.labels, label)
		}
	}
	visited := 0
	var visit func(path string, depth int) (memory, vcores int64)
	visit = func(path string, depth int) (memory, vcores int64) {
		capacity := values[path+".capacity"]
		if visited++; visited > limit.Queues || depth > limit.QueueDepth || len(path) > limit.Name || strings.EqualFold(values[path+".state"], "STOPPED") {
			return 0, 0
		}
		names := setting.Split(values[path+".queues"])
		createsLeaves := strings.EqualFold(values[path+".auto-create-child-queue.enabled"], "true") ||
			strings.EqualFold(values[path+".auto-queue-creation-v2.enabled"], "true")
		switch {
		case len(names) == 0 && createsLeaves:
			o.leaves = append(o.leaves, path+".starter")
		case len(names) == 0 && depth > 0 && strings.Trim(capacity, "0.w") != "":
			o.leaves = append(o.leaves, path)
		}
		for _, name := range names[:min(len(names), max(limit.Queues-visited, 0))] {
			m, v := visit(path+"."+name, depth+1)
			memory, vcores = memory+m, vcores+v
		}
		return max(memory, figureAfter(capacity, "memory=")), max(vcores, figureAfter(capacity, "vcores="))
	}
	o.memory, o.vcores = visit("root", 0)
	return o
}

func fairOutline(root *xmltree.Element) (o outline) {
	var visit func(e *xmltree.Element, path string) (memory, vcores int64)
	visit = func(e *xmltree.Element, path string) (memory, vcores int64) {
		kind, _ := e.Attr("type")
		leaf := kind != "parent" && child(e, "reservation") == nil && path != "root"
		for _, q := range e.Children {
			name, _ := q.Attr("name")
			if name = strings.TrimSpace(name); q.Name != "queue" && q.Name != "pool" || len(path)+len(name) >= limit.Name {
				continue
			}
			below := path + "." + name
			if e == root && strings.EqualFold(name, "root") {
				below = "root"
			}
			m, v := visit(q, below)
			memory, vcores, leaf = memory+m, vcores+v, false
		}
		if leaf {
			o.leaves = append(o.leaves, path)
		}
		minimum := strings.ToLower(text(e, "minResources"))
		return max(memory, figureAfter(minimum, "memory-mb="), figureBefore(minimum, "mb")),
			max(vcores, figureAfter(minimum, "vcores="), figureBefore(minimum, "vcores"))
	}
	o.memory, o.vcores = visit(root, "root")
	o.open = true
	return o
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
	if before = strings.TrimSpace(before); !found {
		return 0
	}
	return int64(leadingNumber(before[len(strings.TrimRight(before, figureCharacters)):]))
}
