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

// lint warns of what Hadoop loads without a word: keys that it ignores, and values that will surprise.
func (c *Config) lint() {
	warned := map[string]bool{}
	for _, written := range c.conf.Written() {
		rest, ours := strings.CutPrefix(written.Key, setting.CapacityPrefix)
		if !ours {
			continue
		}
		p, args := setting.Find(written.Key)
		switch {
		case p == nil:
			c.lintMissingRoot(written, rest)
		case !strings.Contains(p.Key, "<queue>"):
			// The key names no queue, so it cannot name a wrong one.
		case c.declared[args[0]] != nil:
			c.declared[args[0]].lintLeafSetting(written, p)
		default:
			c.lintUndeclaredQueue(written, args[0], warned)
		}
	}
	c.Root.lint()
}

// lintMissingRoot warns of an unknown key that would be known with "root." before the rest of it.
func (c *Config) lintMissingRoot(written scenario.Property, rest string) {
	withRoot := setting.CapacityPrefix + "root." + rest
	if p, _ := setting.Find(withRoot); p != nil {
		c.problems.Warn(report.Ignored, written.KeyAt, "Hadoop ignores %s, because a queue's path starts with root: write %s", written.Key, withRoot)
	}
}

// lintLeafSetting warns of a leaf's setting on a parent, if inheriting it would have changed anything.
func (q *Queue) lintLeafSetting(written scenario.Property, p *setting.Property) {
	isMisplaced := !q.Leaf && p.ForLeaves()
	if isMisplaced && q.hasLeafWithout(p, strings.TrimSpace(written.Value)) {
		q.config.problems.Warn(report.Ignored, written.KeyAt, "Hadoop ignores %s: %s is a parent, and leaves do not inherit this setting", written.Key, q.Path)
	}
}

// lintUndeclaredQueue warns once of each queue that has settings and that its parent does not list.
func (c *Config) lintUndeclaredQueue(written scenario.Property, path string, warned map[string]bool) {
	// above becomes the nearest declared ancestor, and missing the name below it.
	above, missing := path, ""
	for c.declared[above] == nil {
		dot := strings.LastIndex(above, ".")
		missing = above[dot+1:]
		above = above[:dot]
	}
	parent := c.declared[above]
	mayBeCreated := parent.Managed || parent.Flexible || strings.Contains(path, "*")
	if mayBeCreated || warned[above+"."+missing] {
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
	// These three fall back on a value for the whole cluster, which Get does not see.
	for _, s := range []*report.Setting{q.UserLimitFactor.Setting, q.MinUserPercent.Setting, q.Shares[0].AMPercent.Setting} {
		if s.Key == inEffect.Key {
			inEffect = s
		}
	}
	return inEffect.Origin != report.Written && inEffect.Value != value
}

func (q *Queue) lint() {
	c := q.config
	if q.Parent != nil {
		for _, share := range q.Shares {
			q.lintShare(share)
			q.lintLabelAbove(share)
		}
	}
	priorityIsIgnored := q.Parent != nil && q.Parent.Ordering != PriorityUtilization
	if q.Priority != 0 && priorityIsIgnored {
		c.warn(report.Ignored, q.Get(setting.QueuePriority).Setting, "the priority of %s has no effect unless %s is %s",
			q.Path, setting.OrderingPolicy.Name(q.Parent.Path), PriorityUtilization)
	}
	childrenNeedWeights := q.Flexible && c.LegacyMode && len(q.Children) > 0
	if childrenNeedWeights && formOf(q.Children, q.Shares).weight == nil {
		c.warn(report.Surprise, q.Get(setting.FlexibleCreation).Setting, "%s cannot create queues, because those under it do not use weights", q.Path)
	}
	for _, child := range q.Children {
		child.lint()
	}
}

func (q *Queue) lintShare(share *Share) {
	c := q.config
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
