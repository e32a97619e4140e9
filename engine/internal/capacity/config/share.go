package config

import (
	"slices"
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

// configuredLabels are those that the queue has settings for; the root may have every queue's.
func (q *Queue) configuredLabels() []string {
	c := q.config
	if q.Parent == nil && c.has(setting.RootHasEveryLabel) {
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
		mixesForms := share.Absolute != shares[0].Absolute
		if mixesForms && q.Parent != nil && q.config.LegacyMode {
			q.config.refuse(firstWritten(share.CapacitySetting, shares[0].CapacitySetting),
				"%s gives its capacity as resources in only some partitions; use one form for the default partition and %s", q.Path, share.Label)
		}
	}
	return shares
}

func (q *Queue) readShare(label string) *Share {
	capacity := q.Get(setting.QueueCapacity)
	maximum := q.Get(setting.QueueMaximumCapacity)
	amPercent := q.getOrCreated(setting.QueueMaximumAMPercent, "1", setting.MaximumAMPercent)
	if label != "" {
		capacity = q.Get(setting.LabelCapacity, label)
		maximum = q.Get(setting.LabelMaximumCapacity, label)
		amPercent = q.Get(setting.LabelMaximumAMPercent, label).Or(amPercent)
	}
	s := &Share{
		Label: label, MaxCapacity: 1, Weight: NoWeight,
		CapacitySetting: capacity.Setting, MaxSetting: maximum.Setting, AMPercent: number(amPercent),
	}
	q.readCapacity(s, capacity)
	q.readMaximum(s, maximum)
	if q.Origin == FromFlexibleTemplate && !capacity.IsSet() {
		// Outside legacy mode, a template's maximum is lost unless it has a capacity too.
		s.MaxVector = uniform(100, ByPercent)
	}
	if q.hasAllOf(s) {
		s.Capacity = 1
	}
	if q.Parent != nil {
		q.inheritMax(s)
	}
	if !s.Max.IsZero() && q.config.compare(s.Min, s.Max) > 0 {
		q.config.refuse(firstWritten(s.MaxSetting, s.CapacitySetting), "the maximum of %s, %v, is below its capacity, %v", q.in(label), s.Max, s.Min)
	}
	return s
}

// hasAllOf reports whether the queue has 100% of the share's partition whatever is written, as the root does.
func (q *Queue) hasAllOf(s *Share) bool {
	return q.Parent == nil && (s.Label == "" || q.config.has(setting.RootLabelCapacity))
}

// readsVector reports whether a capacity or a maximum in brackets counts. Where it does not, it is as if unset.
func (q *Queue) readsVector(s *Share, v conf.Value) bool {
	if s.Label != "" {
		q.config.require(setting.AbsoluteLabels, v.Setting, "%s is given as resources, and a label takes only percentages", v.Key)
	}
	return q.Origin != FromLeafTemplate || q.config.Has.AbsoluteTemplates.On
}

// compare orders two configured amounts. As in Hadoop, the cluster has no size yet when the queues are read.
func (c *Config) compare(a, b resource.Amount) int {
	return c.Calculator.Compare(resource.Amount{}, a, b)
}

// isUnset reports whether a capacity or a maximum of the share is not written, or written as not set.
func (s *Share) isUnset(v conf.Value) bool {
	return !v.IsSet() || (s.Label != "" && v.Value == unsetOnLabel)
}

func (q *Queue) readCapacity(s *Share, v conf.Value) {
	switch {
	case !v.IsSet() && q.Origin == FromFlexibleTemplate:
		s.Weight = 1
		s.Vector = uniform(1, ByWeight)
		s.CapacitySetting.Value = "1w"
	case v.Value == unsetOnLabel && q.hasAllOf(s):
		q.warnOfRootPercent(v)
	case s.isUnset(v):
		// The capacity stays 0.
	case strings.HasPrefix(v.Value, "["):
		if q.readsVector(s, v) {
			q.readCapacityVector(s, v)
		}
	case strings.HasSuffix(v.Value, "w"):
		q.readCapacityWeight(s, v)
	case q.hasAllOf(s):
		q.warnOfRootPercent(v)
	default:
		percent := q.percent(v)
		s.Capacity = percent / 100
		s.Vector = uniform(percent, ByPercent)
	}
}

func (q *Queue) readCapacityVector(s *Share, v conf.Value) {
	s.Vector = q.config.readVector(v)
	s.Min = s.Vector.resources()
	memory := s.Vector.Of(resource.Memory)
	if q.config.LegacyMode {
		s.Absolute = !strings.Contains(v.Value, "%")
	} else {
		s.Absolute = memory.Unit == ByAmount && !s.Vector.has(ByPercent) && !s.Vector.has(ByWeight)
	}
	if s.Min.IsZero() && !q.config.has(setting.AbsoluteByForm) {
		s.Absolute = false
	}
	differs := func(kind resource.Kind) bool { return s.Vector.Of(kind) != memory }
	if memory.Unit == ByWeight && !slices.ContainsFunc(q.config.conf.Types().Kinds(), differs) {
		s.Weight = memory.N
	}
}

func (q *Queue) readCapacityWeight(s *Share, v conf.Value) {
	if !q.hasAllOf(s) {
		q.config.require(setting.QueueWeights, v.Setting, "the capacity of %s is the weight %s; write a percentage", q.in(s.Label), v.Value)
	}
	weight, isNumber := conf.ParseFloat(strings.TrimSuffix(v.Value, "w"), 32)
	outOfRange := (weight < 0 && weight != NoWeight) || weight > maxWeight
	if !isNumber || outOfRange {
		q.config.refuse(v.Setting, "the weight of %s must be between 0w and %dw, not %s", q.in(s.Label), maxWeight, v.Value)
	}
	s.Weight = float32(weight)
	s.Vector = uniform(max(s.Weight, 0), ByWeight)
}

func (q *Queue) readMaximum(s *Share, v conf.Value) {
	switch {
	case s.isUnset(v):
		// The maximum stays all of the parent's.
	case strings.HasPrefix(v.Value, "["):
		if q.readsVector(s, v) {
			q.readMaximumVector(s, v)
		}
	case s.Label != "" && q.hasAllOf(s):
		q.warnOfRootPercent(v)
	case s.Label != "":
		percent := q.percent(v)
		s.MaxCapacity = percent / 100
		s.MaxVector = uniform(percent, ByPercent)
	default:
		// Hadoop checks no range here.
		percent := q.config.plainNumber(v)
		if percent != -1 {
			s.MaxCapacity = percent / 100
			s.MaxVector = uniform(max(percent, 0), ByPercent)
		}
	}
}

func (q *Queue) readMaximumVector(s *Share, v conf.Value) {
	s.MaxVector = q.config.readVector(v)
	s.Max = s.MaxVector.resources()
	if s.MaxVector.has(ByWeight) {
		q.config.refuse(v.Setting, "the maximum of %s cannot be a weight", q.in(s.Label))
	}
}

func (q *Queue) warnOfRootPercent(v conf.Value) {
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
		c.refuse(v.Setting, "%s is %q; write a percentage without the sign (30), "+
			"resources ([memory=8192,vcores=4]) or, for a capacity, a weight (2w)", v.Key, v.Value)
	}
	return float32(n)
}

// inheritMax holds a maximum in resources to the parent's, and takes the parent's where the queue has none.
func (q *Queue) inheritMax(s *Share) {
	parent := q.Parent.Share(s.Label)
	if parent == nil && s.Absolute && q.config.LegacyMode && q.config.Has.Weights.On {
		q.config.refuse(s.CapacitySetting, "%s has resources on the label %s, and its parent has none there", q.Path, s.Label)
	}
	if parent == nil || parent.Max.IsZero() {
		return
	}
	if q.config.compare(s.Max, parent.Max) > 0 {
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
