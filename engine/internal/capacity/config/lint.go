package config

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Finding the likely name for an undeclared queue reads all its siblings, so only so many get the search.
const maxSuggestions = 100

// Settings that only leaves read, and that no leaf inherits.
var leafOnly = []*setting.Property{
	setting.QueueUserLimitFactor, setting.QueueMinimumUserLimitPercent, setting.QueueMaximumAMPercent,
	setting.QueueMaximumApplications, setting.DefaultApplicationPriority,
}

// lint warns of what Hadoop loads without a word: keys that it ignores, and values that will surprise.
func (c *Config) lint() {
	warned := map[string]bool{}
	for _, written := range c.conf.Written() {
		rest, ours := strings.CutPrefix(written.Key, setting.CapacityPrefix)
		if !ours {
			continue
		}
		p, args := setting.Find(written.Key)
		if p == nil {
			if rooted, _ := setting.Find(setting.CapacityPrefix + "root." + rest); rooted != nil {
				c.problems.Warn(report.Ignored, written.KeyAt, "Hadoop ignores %s, because a queue's path starts with root: write %sroot.%s",
					written.Key, setting.CapacityPrefix, rest)
			}
		} else if strings.Contains(p.Key, "<queue>") {
			c.lintQueueKey(written, p, args[0], warned)
		}
	}
	c.Root.lint()
}

func (c *Config) lintQueueKey(written scenario.Property, p *setting.Property, path string, warned map[string]bool) {
	if q := c.declared[path]; q != nil {
		if !q.Leaf && slices.Contains(leafOnly, p) && q.hasLeafWithout(p, strings.TrimSpace(written.Value)) {
			c.problems.Warn(report.Ignored, written.KeyAt, "Hadoop ignores %s: %s is a parent, and leaves do not inherit this setting", written.Key, path)
		}
		return
	}
	above, missing := path, ""
	for c.declared[above] == nil {
		cut := strings.LastIndex(above, ".")
		above, missing = above[:cut], above[cut+1:]
	}
	parent := c.declared[above]
	if parent.Managed || parent.Flexible || strings.Contains(path, "*") || warned[above+"."+missing] {
		return
	}
	warned[above+"."+missing] = true
	switch "." + missing {
	case leafQueueTemplate:
		c.problems.Warn(report.Ignored, written.KeyAt, "Hadoop ignores the leaf template of %s, because %s is not true", above, setting.AutoCreateLeaves.Name(above))
	case ".auto-queue-creation-v2":
		c.problems.Warn(report.Ignored, written.KeyAt, "Hadoop ignores the templates of %s, because %s is not true", above, setting.FlexibleCreation.Name(above))
	default:
		hint := ""
		if len(warned) <= maxSuggestions {
			hint = parent.suggest(missing)
		}
		c.problems.Warn(report.Ignored, written.KeyAt, "Hadoop ignores the settings of %s.%s, because %s does not list that queue%s",
			above, missing, parent.ChildrenSetting.Key, hint)
	}
}

func (q *Queue) suggest(name string) string {
	names := make([]string, len(q.Children))
	for i, child := range q.Children {
		names[i] = child.Name
	}
	return phrase.Hint(name, names)
}

// hasLeafWithout reports whether some leaf below would be changed by inheriting the value.
func (q *Queue) hasLeafWithout(p *setting.Property, value string) bool {
	if !q.Leaf {
		return slices.ContainsFunc(q.Children, func(child *Queue) bool { return child.hasLeafWithout(p, value) })
	}
	inEffect := q.Get(p).Setting
	for _, s := range []*report.Setting{q.UserLimitFactor.Setting, q.MinUserPercent.Setting, q.Shares[0].AMPercent.Setting} {
		if s.Key == inEffect.Key {
			inEffect = s
		}
	}
	return inEffect.Origin != report.Written && inEffect.Value != value
}

func (q *Queue) lint() {
	c := q.config
	for _, share := range q.Shares {
		if q.Parent == nil {
			break
		}
		if share.MaxCapacity > 1 || share.MaxCapacity < 0 {
			c.warn(report.Surprise, share.MaxSetting, "the maximum-capacity of %s is %s, and it is meant to be from 0 to 100, or -1", q.Path, share.MaxSetting.Value)
		}
		if !q.MayUse(share.Label) && share.Capacity > 0 {
			c.warn(report.Surprise, share.CapacitySetting, "%s has a capacity on %s but may not use that label; add it to its accessible-node-labels", q.Path, share.Label)
		}
		if q.Leaf && share.AMPercent.N > 1 {
			c.warn(report.Surprise, share.AMPercent.Setting, "maximum-am-resource-percent is %v, but it is a fraction: 0.1 is 10%%, and from 1 it limits nothing", share.AMPercent.N)
		}
	}
	if q.Priority != 0 && q.Parent != nil && q.Parent.Ordering != PriorityUtilization {
		c.warn(report.Ignored, q.Get(setting.QueuePriority).Setting, "the priority of %s has no effect unless %s is %s",
			q.Path, setting.OrderingPolicy.Name(q.Parent.Path), PriorityUtilization)
	}
	if q.Flexible && c.LegacyMode && len(q.Children) > 0 && formOf(q.Children, q.Shares).weight == nil {
		c.warn(report.Surprise, q.Get(setting.FlexibleCreation).Setting, "%s cannot create queues, because those under it do not use weights", q.Path)
	}
	for _, child := range q.Children {
		child.lint()
	}
}
