package config

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// MaxLabels bounds the labels of a scenario, since every queue, user and app keeps figures for every label.
const MaxLabels = 200

// AnyLabel in a queue's Labels gives it access to all.
const AnyLabel = "*"

// MayUse reports whether the queue's apps may ask for a label.
func (q *Queue) MayUse(label string) bool {
	return label == "" || slices.Contains(q.Labels, label) || slices.Contains(q.Labels, AnyLabel)
}

// NamedLabels lists every label that the configuration mentions, some more than once. The cluster is taken to have them.
func (c *Config) NamedLabels() []string {
	return slices.Concat(c.labels, c.mentionedLabels, []string{c.AMLabel})
}

// indexLabelKey notes the label of a key whose rest, after accessible-node-labels, is such as "gpu.capacity".
func (c *Config) indexLabelKey(p scenario.Property, path, rest string) {
	label, _, complete := strings.Cut(rest, ".")
	if !complete {
		c.problems.Refuse(p.KeyAt, "%s ends at the label; add what it sets, such as .capacity", p.Key)
	}
	// Whatever its value, such a key gives the root all of the label.
	opensLabel := path == "root" && c.has(setting.RootLabelCapacity)
	if strings.HasSuffix(rest, "capacity") && strings.TrimSpace(p.Value) == unsetOnLabel && !opensLabel {
		c.olderRelease(&report.Setting{At: p.ValueAt}, "takes it as not set, as they do", "%s is -1, an illegal capacity for a label", p.Key)
		return
	}
	c.labelsOf[path] = appendNew(c.labelsOf[path], label)
	c.labels = appendNew(c.labels, label)
}

func (q *Queue) readLabels() {
	q.readAccessibleLabels()
	q.readDefaultLabel()
}

func (q *Queue) readAccessibleLabels() {
	c := q.config
	labels := q.Get(setting.AccessibleLabels)
	listed := labels.List()
	if len(listed) > MaxLabels {
		c.refuse(labels.Setting, "%s lists more than %d labels, which is the limit", labels.Key, MaxLabels)
		listed = nil
	}
	q.LabelsSetting = labels.Setting
	for _, label := range listed {
		q.Labels = appendNew(q.Labels, label)
		if label != AnyLabel {
			c.mentionedLabels = append(c.mentionedLabels, label)
		}
	}
	switch {
	case q.Parent == nil:
		q.Labels = []string{AnyLabel}
		return
	case slices.Contains(q.Labels, AnyLabel):
		q.Labels = []string{AnyLabel}
	case !labels.IsSet():
		q.Labels = q.Parent.Labels
		q.LabelsSetting = inherited(labels, q.Parent.LabelsSetting)
	}
	for _, label := range q.Labels {
		if !q.Parent.MayUse(label) {
			c.refuse(labels.Setting, "%s may not use the label %s, because its parent may not", q.Path, label)
		}
	}
}

// readDefaultLabel takes the parent's default only for a queue that lists every label of its parent, as Hadoop does.
func (q *Queue) readDefaultLabel() {
	own := q.Get(setting.DefaultLabel)
	q.DefaultLabel = own.Value
	q.DefaultLabelSetting = own.Setting
	if own.Value != "" {
		q.config.mentionedLabels = append(q.config.mentionedLabels, own.Value)
	}
	if own.IsSet() || q.Parent == nil {
		return
	}
	for _, label := range q.Parent.Labels {
		if !slices.Contains(q.Labels, label) {
			return
		}
	}
	q.DefaultLabel = q.Parent.DefaultLabel
	q.DefaultLabelSetting = inherited(own, q.Parent.DefaultLabelSetting)
}

// inherited is the parent's setting under the child's own key.
func inherited(own conf.Value, parent *report.Setting) *report.Setting {
	return own.Or(conf.Value{Setting: parent}).Setting
}
