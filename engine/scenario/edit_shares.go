package scenario

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// SetCapacity gives a queue of the Capacity Scheduler a capacity, or with "" removes it. If that is a percentage and so
// are its siblings', they share the rest of 100 in the proportions that they had.
func (d *Document) SetCapacity(path, value string) (string, error) {
	e := &edits{Document: d}
	key := capacityKey(path, "")
	if value == "" {
		e.take(d.RemoveProperty(key))
	} else {
		e.take(d.SetProperty(key, value))
	}
	if percent, isPercent := percentOf(value); isPercent {
		e.shareOut(100-percent, "", d.siblingsOf(path))
	}
	return e.result()
}

// capacityKey is the key of a queue's capacity on a label. The empty label is the default partition.
func capacityKey(path, label string) string {
	if label == "" {
		return setting.QueueCapacity.Name(path)
	}
	return setting.LabelCapacity.Name(path, label)
}

// percentOf reads a capacity that is a percentage. One that is not set is 0.
func percentOf(capacity string) (percent float64, isPercent bool) {
	if capacity == "" {
		return 0, true
	}
	percent, err := strconv.ParseFloat(capacity, 64)
	return percent, err == nil && percent >= 0 && percent <= 100
}

// capacityOf is a queue's capacity on a label as written. The root has all of each partition.
func (d *Document) capacityOf(path, label string) string {
	if path == "root" {
		return "100"
	}
	return d.Property(capacityKey(path, label)).Value
}

// childrenOf lists the paths of a queue's children in the Capacity Scheduler.
func (d *Document) childrenOf(path string) (children []string) {
	for _, name := range setting.Split(d.Property(setting.Queues.Name(path)).Value) {
		children = append(children, path+"."+name)
	}
	return children
}

func (d *Document) siblingsOf(path string) []string {
	return slices.DeleteFunc(d.childrenOf(ParentPath(path)), func(child string) bool { return child == path })
}

// partitionsOf lists the default partition, and the labels on which a queue has a capacity.
func (d *Document) partitionsOf(path string) []string {
	keys := slices.Concat(slices.Collect(maps.Keys(d.fileProperties())), slices.Collect(maps.Keys(d.yarnSite().properties)))
	for _, entry := range d.Get("conf").Entries() {
		keys = append(keys, entry.Name)
	}
	labels := []string{""}
	for _, key := range keys {
		rest, isOnLabel := strings.CutPrefix(key, setting.AccessibleLabels.Name(path)+".")
		label, isCapacity := strings.CutSuffix(rest, ".capacity")
		if isOnLabel && isCapacity {
			labels = append(labels, label)
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// shareOut makes the percentages of some queues add up to total. It leaves weights and resources alone, which have
// no sum to keep. On a label, only the queues that have a capacity there take part.
func (e *edits) shareOut(total float64, label string, queues []string) {
	var keys []string
	var had []float64
	for _, path := range queues {
		written := e.capacityOf(path, label)
		if label != "" && (written == "" || written == "-1") {
			continue
		}
		percent, isPercent := percentOf(written)
		if !isPercent {
			return
		}
		keys = append(keys, capacityKey(path, label))
		had = append(had, percent)
	}
	changed := map[string]string{}
	for i, percent := range apportion(total, had) {
		value := strconv.FormatFloat(percent, 'f', -1, 64)
		switch {
		case percent == had[i]:
		case e.Property(keys[i]).Value == "":
			e.take(e.SetProperty(keys[i], value))
		default:
			changed[keys[i]] = value
		}
	}
	e.rewriteProperties(func(key, value string) (string, string) {
		if percent, isChanged := changed[key]; isChanged && value != "" {
			return key, percent
		}
		return key, value
	})
}

// apportion divides total in the proportions of parts, or equally if all are 0. It uses no more decimals than it takes
// to reach the total and to leave something to each part that had some.
func apportion(total float64, parts []float64) []float64 {
	sum := 0.0
	for _, part := range parts {
		sum += part
	}
	if len(parts) == 0 || math.Abs(sum-total) < 1e-9 {
		return parts
	}
	if sum == 0 {
		parts = slices.Repeat([]float64{1}, len(parts))
		sum = float64(len(parts))
	}
	var shares []float64
	for perPercent := 1.0; perPercent <= 1e4; perPercent *= 10 {
		shares = roundedShares(total, parts, sum, perPercent)
		isFineEnough := math.Abs(total*perPercent-math.Round(total*perPercent)) < 1e-6
		for i, part := range parts {
			isFineEnough = isFineEnough && (shares[i] > 0 || part == 0 || total == 0)
		}
		if isFineEnough {
			break
		}
	}
	return shares
}

// roundedShares rounds the running sum and not each share, so that the shares add up exactly.
func roundedShares(total float64, parts []float64, sum, perPercent float64) []float64 {
	shares := make([]float64, len(parts))
	upTo, given := 0.0, 0.0
	for i, part := range parts {
		upTo += part
		due := math.Round(total * perPercent * upTo / sum)
		shares[i] = (due - given) / perPercent
		given = due
	}
	return shares
}

// giveShare gives a queue that has just joined its parent an equal part on a label, in the form that its siblings use.
func (e *edits) giveShare(path, label string) {
	siblings := slices.DeleteFunc(e.siblingsOf(path), func(sibling string) bool { return e.capacityOf(sibling, label) == "" })
	parent := ParentPath(path)
	like := e.capacityOf(parent, label)
	if len(siblings) > 0 {
		like = e.capacityOf(siblings[0], label)
	}
	own := e.capacityOf(path, label)
	needsWeights := len(siblings) == 0 && e.isOn(setting.FlexibleCreation, parent)
	parentPercent, parentIsPercent := percentOf(e.capacityOf(parent, label))
	value := ""
	switch {
	case strings.HasSuffix(like, "w") || needsWeights:
		value = "1w"
		if strings.HasSuffix(own, "w") {
			value = own
		}
	case strings.HasPrefix(like, "[") && strings.HasPrefix(own, "["):
		value = own
	case strings.HasPrefix(like, "[") && len(siblings) > 0:
		value = "[memory=0,vcores=0]" // Any more could pass what the parent has.
	case strings.HasPrefix(like, "["):
		value = like
	case parentIsPercent && parentPercent == 0:
		value = "0" // Hadoop lets a parent that has nothing give nothing.
	default:
		percent := max(math.Round(100/float64(len(siblings)+1)), 1)
		value = strconv.FormatFloat(percent, 'f', -1, 64)
		e.shareOut(100-percent, label, e.siblingsOf(path))
	}
	e.take(e.SetProperty(capacityKey(path, label), value))
}

// returnShare hands what a queue has, in each partition, to its siblings.
func (e *edits) returnShare(path string) {
	for _, label := range e.partitionsOf(path) {
		if percent, isPercent := percentOf(e.capacityOf(path, label)); isPercent && percent > 0 {
			e.shareOut(100, label, e.siblingsOf(path))
		}
	}
}
