package config

import (
	"math"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// How far from 0 or 1 the children's fractions may sum.
const sumTolerance float32 = 0.0005

// form is the way in which a group of queues gives its capacities.
type form struct {
	// Each is the last setting seen in that form.
	percent, weight, absolute *report.Setting
}

// formOf looks at queues in their parent's partitions. As in Hadoop, resources hide any percentage before them.
func formOf(queues []*Queue, partitions []*Share) (f form) {
	for _, q := range queues {
		for _, partition := range partitions {
			share := q.Share(partition.Label)
			if share == nil {
				continue
			}
			if share.Capacity > 0 {
				f.percent = share.CapacitySetting
			}
			if share.Weight >= 0 {
				f.weight = share.CapacitySetting
			}
			keepsFormAtZero := share.Absolute && q.config.has(setting.ZeroMemoryVectors)
			if !share.Min.IsZero() || keepsFormAtZero {
				f.absolute = share.CapacitySetting
				f.percent = nil
			}
		}
	}
	return f
}

func (f form) isAbsolute() bool { return f.weight == nil && f.absolute != nil }
func (f form) isPercent() bool  { return f.weight == nil && f.absolute == nil }

// examples gives one setting for each form that is used.
func (f form) examples() (settings []*report.Setting) {
	for _, s := range []*report.Setting{f.percent, f.weight, f.absolute} {
		if s != nil {
			settings = append(settings, s)
		}
	}
	return settings
}

// checkChildren applies legacy mode's rules on what siblings may be given.
func (q *Queue) checkChildren() {
	c := q.config
	if !c.Has.Weights.On {
		q.checkChildrenBeforeWeights()
		return
	}
	children := formOf(q.Children, q.Shares)
	own := formOf([]*Queue{q}, q.Shares)
	if mixed := children.examples(); len(mixed) > 1 {
		c.refuse(mixed[1], "the queues under %s mix percentages, weights and resources (%s has %s, %s has %s); use one form, or set %s to false",
			q.Path, mixed[0].Queue, mixed[0].Value, mixed[1].Queue, mixed[1].Value, setting.LegacyQueueMode.Key)
		return
	}
	if q.Parent != nil && children.isAbsolute() != own.isAbsolute() {
		c.refuse(firstWritten(q.Children[0].Shares[0].CapacitySetting, q.Shares[0].CapacitySetting),
			"%s and the queues under it must all give their capacities as resources, or none of them", q.Path)
		return
	}
	for _, share := range q.Shares {
		if children.isPercent() {
			q.checkPercentSum(share, own.isPercent())
		}
		q.checkAbsoluteSum(share)
	}
}

func (q *Queue) checkAbsoluteSum(share *Share) {
	var sum resource.Amount
	for _, child := range q.Children {
		if part := child.Share(share.Label); part != nil {
			sum = sum.Add(part.Min)
		}
	}
	if !share.Min.IsZero() && q.config.compare(share.Min, sum) < 0 {
		q.config.refuse(share.CapacitySetting, "the queues under %s are given %v together, more than its own %v", q.in(share.Label), sum, share.Min)
	}
}

// checkPercentSum requires the children's percentages to sum to 100, or to 0 under a parent that has nothing.
func (q *Queue) checkPercentSum(share *Share, parentInPercent bool) {
	var sum float32
	var terms []string
	last := firstWritten(share.CapacitySetting, q.ChildrenSetting)
	for _, child := range q.Children {
		value := "unset"
		if part := child.Share(share.Label); part != nil && part.CapacitySetting.Origin != report.Default {
			sum += part.Capacity
			value = part.CapacitySetting.Value
			last = part.CapacitySetting
		}
		terms = append(terms, child.Name+" "+value)
	}
	const listed = 8
	if len(terms) > listed {
		terms = append(terms[:listed], "...")
	}
	sumsTo := func(target float32) bool { return float32(math.Abs(float64(target-sum))) <= sumTolerance }
	mustMatchParent := parentInPercent && !q.Get(setting.AllowZeroCapacitySum).Bool()
	mustBeFull := mustMatchParent && share.Capacity > sumTolerance
	written := firstWritten(share.CapacitySetting, share.MaxSetting)
	meantAsUnset := q.Parent == nil && share.Label != "" && written.Value == unsetOnLabel
	switch {
	case sumsTo(1) && mustMatchParent && share.Capacity <= 0:
		q.config.refuse(firstWritten(share.CapacitySetting, last), "%s has a capacity of 0, but the queues under it have some", q.in(share.Label))
	case sumsTo(1), sumsTo(0) && !mustBeFull:
		// Hadoop accepts these.
	case sumsTo(0) && meantAsUnset:
		q.config.olderRelease(written, "takes it as not set, as they do",
			"even at -1, %s gives the root all of the label %s, and no queue under it has any", written.Key, share.Label)
	default:
		q.config.refuse(last, "the capacities of the queues under %s sum to %s, not 100 (%s)",
			q.in(share.Label), strconv.FormatFloat(float64(sum)*100, 'g', 6, 64), strings.Join(terms, ", "))
	}
}
