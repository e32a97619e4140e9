package config

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/placement"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// This file has the checks and warnings that apply only while a switch is off.

// checkChildrenBeforeWeights is checkChildren without YARN-10504. The root's children may mix forms, and their
// percentages need not add up if any of them has resources.
func (q *Queue) checkChildrenBeforeWeights() {
	c := q.config
	for _, child := range q.Children {
		if share := child.Shares[0]; q.Parent != nil && share.Absolute != q.Shares[0].Absolute {
			c.refuse(firstWritten(share.CapacitySetting, q.Shares[0].CapacitySetting),
				"%s and the queues under it must all give their capacities as resources, or none of them; "+
					"Hadoop %s takes the capacity of %s for the other form", q.Path, c.scenario.Release(), child.Path)
			return
		}
	}
	anyInResources := slices.ContainsFunc(q.Children, func(child *Queue) bool { return !child.Shares[0].Min.IsZero() })
	for _, share := range q.Shares {
		if !anyInResources || share.Capacity == 0 {
			q.checkPercentSum(share, true)
		}
		q.checkAbsoluteSum(share)
	}
}

// checkAgainstMaximums refuses a percentage that comes to more of the partition than its maximum does.
func (q *Queue) checkAgainstMaximums() {
	if q.config.Has.Weights.On {
		return
	}
	for _, share := range q.Shares {
		capacity, most := q.partsOf(share.Label)
		if capacity > most {
			q.config.require(setting.QueueWeights, firstWritten(share.MaxSetting, share.CapacitySetting),
				"%s is guaranteed %.4g%% of the partition, and its maximum is only %.4g%%", q.in(share.Label), capacity*100, most*100)
		}
	}
}

// partsOf multiplies out the queue's percentages of a partition, from the root down.
func (q *Queue) partsOf(label string) (capacity, most float32) {
	if q == nil {
		return 1, 1
	}
	share := q.Share(label)
	if share == nil {
		return 0, 0
	}
	capacity, most = q.Parent.partsOf(label)
	return share.Capacity * capacity, max(share.MaxCapacity, 0) * most
}

// checkName refuses a second leaf of one name, where queues are known only by their short names.
func (q *Queue) checkName() {
	c := q.config
	if c.Has.FullPaths.On {
		return
	}
	namesake := c.lastNamed[q.Name]
	c.lastNamed[q.Name] = q
	switch {
	case namesake == nil:
		// The name is its own.
	case namesake.Leaf && q.Leaf:
		c.require(setting.FullQueuePaths, q.Parent.ChildrenSetting, "the leaves %s and %s have the same name", namesake.Path, q.Path)
	default:
		c.warn(report.Unmodelled, q.Parent.ChildrenSetting, "%s and %s have the same name, so %s takes one for the other; yarnlab keeps them apart",
			namesake.Path, q.Path, c.scenario.Without(setting.FullQueuePaths))
	}
}

// sharesLikeDefault gives a leaf from a template a share of each label of its parent, which the default partition's
// settings will fill. It has an AM share only on those that the template names.
func (q *Queue) sharesLikeDefault() (shares []*Share) {
	own := q.Shares[0]
	for _, above := range q.Parent.Shares {
		share := q.Share(above.Label)
		if share == nil {
			share = &Share{Label: above.Label, Weight: NoWeight, AMPercent: Float{Setting: own.AMPercent.Setting}}
		}
		share.CapacitySetting = own.CapacitySetting
		share.MaxSetting = own.MaxSetting
		shares = append(shares, share)
	}
	return shares
}

// lintLabelAbove warns of a capacity on a label that the root does not have.
func (q *Queue) lintLabelAbove(share *Share) {
	c := q.config
	if q.Parent == c.Root && c.Root.Share(share.Label) == nil {
		c.warn(report.Surprise, firstWritten(share.CapacitySetting, share.MaxSetting), "in %s, no queue gets anything of the label %s unless %s is 100",
			c.scenario.Without(setting.RootHasEveryLabel), share.Label, setting.LabelCapacity.Name(c.Root.Path, share.Label))
	}
}

// lintOlderTemplate warns of what does not reach the leaves that are made from this template.
func (q *Queue) lintOlderTemplate() {
	c := q.config
	parent := q.Parent.Path
	for _, share := range q.Shares {
		if strings.HasPrefix(share.CapacitySetting.Value, "[") && !c.Has.AbsoluteTemplates.On {
			c.warn(report.Ignored, share.CapacitySetting, "%s takes the resources in the leaf template of %s as a capacity of 0",
				c.scenario.Without(setting.AbsoluteTemplates), parent)
		}
	}
	for _, label := range c.labelsOf[q.templatePath()] {
		if v := q.Get(setting.LabelCapacity, label); v.IsSet() && !c.Has.TemplateLabels.On {
			c.warn(report.Ignored, v.Setting, "%s ignores this, and gives the leaves of %s the same percentage of %s as of the default partition",
				c.scenario.Without(setting.TemplateLabels), parent, label)
		}
	}
	general := c.conf.Get(setting.MaximumAMPercent)
	own := q.Shares[0].AMPercent
	if own.Setting.Origin == report.Default && general.Float32() != own.N {
		c.warn(report.Ignored, general.Setting, "in %s, this does not reach the leaves of %s, which have %v; set %s",
			c.scenario.Without(setting.TemplatesSeeCluster), parent, own.N, own.Setting.Key)
	}
}

// ruleKind is one of the lists of mappings.
type ruleKind struct {
	property *setting.Property
	parse    func(string) ([]placement.Rule, error)
}

// olderRuleKinds lists the kinds of mapping that are turned on, in their order, without YARN-10425.
func (c *Config) olderRuleKinds() (kinds []ruleKind) {
	const userGroup, appName = "user-group", "app-name"
	listed := c.conf.Get(setting.PlacementRules).List()
	if len(listed) == 0 {
		listed = []string{userGroup}
	}
	for _, name := range listed {
		switch name {
		case userGroup:
			kinds = append(kinds, ruleKind{setting.QueueMappings, placement.ParseMappings})
		case appName:
			c.require(setting.AppNameRules, c.conf.Get(setting.PlacementRules).Setting, "it has no placement rule %s", appName)
			kinds = append(kinds, ruleKind{setting.AppNameMappings, placement.ParseAppNames})
		}
	}
	warnIfUnlisted := func(name string, p *setting.Property) {
		if v := c.conf.Get(p); v.Value != "" && !slices.Contains(listed, name) {
			c.warn(report.Ignored, v.Setting, "%s ignores these mappings unless %s lists %s",
				c.scenario.Without(setting.MappingEngine), setting.PlacementRules.Key, name)
		}
	}
	warnIfUnlisted(userGroup, setting.QueueMappings)
	warnIfUnlisted(appName, setting.AppNameMappings)
	return kinds
}
