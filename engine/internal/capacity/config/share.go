package config

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// NoWeight is the Weight of a share that is not given as one.
const NoWeight = -1

const maxWeight = 10000

// The first releases with labels wrote this for a capacity that is not set.
const unsetOnLabel = "-1"

// Share is what a queue is to have of one partition.
type Share struct {
	Label string
	// Capacity and MaxCapacity are fractions of the parent's. They are 0 and 1 where another form is written.
	Capacity, MaxCapacity float32
	Weight                float32
	// Absolute says that the capacity is written as resources. Min and Max are zero where they are not.
	Absolute bool
	Min, Max resource.Amount
	// Vector and MaxVector are the same settings as read outside legacy mode.
	Vector, MaxVector           Vector
	CapacitySetting, MaxSetting *report.Setting
	AMPercent                   Float
}

func shareOf(shares []*Share, label string) *Share {
	for _, share := range shares {
		if share.Label == label {
			return share
		}
	}
	return nil
}

// configuredLabels are those that the queue has settings for; the root has every queue's.
func (q *Queue) configuredLabels() []string {
	c := q.config
	if q.Parent == nil {
		return c.labels
	}
	if template := c.labelsOf[q.templatePath()]; len(template) > 0 {
		return template
	}
	return c.labelsOf[q.Path]
}

func (q *Queue) readShares(labels []string) []*Share {
	shares := []*Share{q.readShare("")}
	for _, label := range labels {
		shares = append(shares, q.readShare(label))
	}
	hashorder.Sort(shares, func(s *Share) string { return s.Label })
	for _, share := range shares {
		if q.Parent != nil && q.config.LegacyMode && share.Absolute != shares[0].Absolute {
			q.config.refuse(firstWritten(share.CapacitySetting, shares[0].CapacitySetting),
				"%s gives its capacity as resources in only some partitions; use one form for the default partition and %s", q.Path, share.Label)
		}
	}
	return shares
}

func (q *Queue) readShare(label string) *Share {
	capacity, maximum := q.Get(setting.QueueCapacity), q.Get(setting.QueueMaximumCapacity)
	amPercent := q.getOrCreated(setting.QueueMaximumAMPercent, "1", setting.MaximumAMPercent)
	if label != "" {
		capacity, maximum = q.Get(setting.LabelCapacity, label), q.Get(setting.LabelMaximumCapacity, label)
		amPercent = q.Get(setting.LabelMaximumAMPercent, label).Or(amPercent)
	}
	s := &Share{Label: label, MaxCapacity: 1, Weight: NoWeight, CapacitySetting: capacity.Setting, MaxSetting: maximum.Setting, AMPercent: number(amPercent)}
	q.readCapacity(s, capacity)
	q.readMaximum(s, maximum)
	if q.Origin == FromFlexibleTemplate && !capacity.IsSet() {
		// Outside legacy mode, a template's maximum is lost unless it has a capacity too.
		s.MaxVector = uniform(100, ByPercent)
	}
	if q.Parent == nil {
		s.Capacity = 1
	} else {
		q.inheritMax(s)
	}
	if !s.Max.IsZero() && q.config.Calculator.Compare(resource.Amount{}, s.Min, s.Max) > 0 {
		q.config.refuse(firstWritten(s.MaxSetting, s.CapacitySetting), "the maximum of %s, %v, is below its capacity, %v", q.in(label), s.Max, s.Min)
	}
	return s
}

func (q *Queue) readCapacity(s *Share, v conf.Value) {
	c := q.config
	weight, weighted := strings.CutSuffix(v.Value, "w")
	switch {
	case !v.IsSet() && q.Origin == FromFlexibleTemplate:
		s.Weight, s.Vector, v.Value = 1, uniform(1, ByWeight), "1w"
	case !v.IsSet(), s.Label != "" && v.Value == unsetOnLabel:
	case strings.HasPrefix(v.Value, "["):
		s.Vector = c.readVector(v)
		s.Min, s.Absolute = s.Vector.resources(), !strings.Contains(v.Value, "%")
		if !c.LegacyMode {
			s.Absolute = s.Vector[0].Unit == ByAmount && s.Vector[1].Unit == ByAmount
		}
		if s.Vector[0].Unit == ByWeight && s.Vector[0] == s.Vector[1] {
			s.Weight = s.Vector[0].N
		}
	case weighted:
		n, ok := conf.ParseFloat(weight, 32)
		if !ok || n < 0 && n != NoWeight || n > maxWeight {
			c.refuse(v.Setting, "the weight of %s must be between 0w and %dw, not %s", q.in(s.Label), maxWeight, v.Value)
		}
		s.Weight, s.Vector = float32(n), uniform(max(float32(n), 0), ByWeight)
	case q.Parent == nil:
		q.passOverRootPercent(v)
	default:
		percent := q.percent(v)
		s.Capacity, s.Vector = percent/100, uniform(percent, ByPercent)
	}
}

func (q *Queue) readMaximum(s *Share, v conf.Value) {
	switch {
	case !v.IsSet(), s.Label != "" && v.Value == unsetOnLabel:
	case strings.HasPrefix(v.Value, "["):
		s.MaxVector = q.config.readVector(v)
		s.Max = s.MaxVector.resources()
		if s.MaxVector[0].Unit == ByWeight || s.MaxVector[1].Unit == ByWeight {
			q.config.refuse(v.Setting, "the maximum of %s cannot be a weight", q.in(s.Label))
		}
	case s.Label != "" && q.Parent == nil:
		q.passOverRootPercent(v)
	case s.Label != "":
		percent := q.percent(v)
		s.MaxCapacity, s.MaxVector = percent/100, uniform(percent, ByPercent)
	default:
		// Hadoop checks no range here.
		if percent := q.config.plainNumber(v); percent != -1 {
			s.MaxCapacity, s.MaxVector = percent/100, uniform(max(percent, 0), ByPercent)
		}
	}
}

func (q *Queue) passOverRootPercent(v conf.Value) {
	if n, _ := conf.ParseFloat(v.Value, 32); n != 100 {
		q.config.warn(report.Ignored, v.Setting, "%s is %s, which Hadoop ignores: the root always has 100", v.Key, v.Value)
	}
}

func (q *Queue) percent(v conf.Value) float32 {
	percent := q.config.plainNumber(v)
	if percent < 0 || percent > 100 {
		q.config.refuse(v.Setting, "%s must be between 0 and 100, not %s", v.Key, v.Value)
	}
	return percent
}

func (c *Config) plainNumber(v conf.Value) float32 {
	n, ok := conf.ParseFloat(v.Value, 32)
	if !ok {
		c.refuse(v.Setting, "%s is %q; write a percentage without the sign (30), resources ([memory=8192,vcores=4]) or, for a capacity, a weight (2w)", v.Key, v.Value)
	}
	return float32(n)
}

func (q *Queue) inheritMax(s *Share) {
	parent := q.Parent.Share(s.Label)
	if parent == nil && s.Absolute && q.config.LegacyMode {
		q.config.refuse(s.CapacitySetting, "%s has resources on the label %s, and its parent has none there", q.Path, s.Label)
	}
	if parent == nil || parent.Max.IsZero() {
		return
	}
	if q.config.Calculator.Compare(resource.Amount{}, s.Max, parent.Max) > 0 {
		q.config.refuse(s.MaxSetting, "the maximum of %s, %v, is above its parent's, %v", q.in(s.Label), s.Max, parent.Max)
	}
	if s.Max.IsZero() && !s.Min.IsZero() {
		s.Max = parent.Max
	}
}

// in names the queue, with the label unless that is the default partition's.
func (q *Queue) in(label string) string {
	if label == "" {
		return q.Path
	}
	return q.Path + " on the label " + label
}
