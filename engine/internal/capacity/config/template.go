package config

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// What follows a parent's path in the keys of its templates.
const (
	leafQueueTemplate = ".leaf-queue-template"
	anyTemplate       = ".auto-queue-creation-v2.template"
	leafTemplate      = ".auto-queue-creation-v2.leaf-template"
	parentTemplate    = ".auto-queue-creation-v2.parent-template"
)

// Create reads the settings of a queue that this parent creates.
func (q *Queue) Create(name string, leaf bool) *Queue {
	child := &Queue{Path: q.Path + "." + name, Name: name, Parent: q, Leaf: leaf, config: q.config}
	if q.Managed {
		child.Origin = FromLeafTemplate
		// The template is also last, so that a setting which is not written names the key that would set it.
		child.sources = []string{q.Path + leafQueueTemplate, child.Path, q.Path + leafQueueTemplate}
		if child.seesOnlyTemplate() {
			child.sources = child.sources[:1]
		}
	} else {
		child.Origin = FromFlexibleTemplate
		child.Flexible = !leaf
		child.sources = q.flexibleSources(child)
	}
	child.read()
	if !leaf {
		child.readCreation()
	}
	return child
}

// flexibleSources lists the child's own path, its kind's templates and then the common ones. Each kind is looked for
// under the parent's path, and then with more and more of its last parts as wildcards.
func (q *Queue) flexibleSources(child *Queue) []string {
	parents := []string{q.Path}
	parts := strings.Split(q.Path, ".")
	for i := len(parts) - 1; i > 0 && len(parents) <= q.MaxDepth.N; i-- {
		parts[i] = "*"
		parents = append(parents, strings.Join(parts, "."))
	}
	kind := parentTemplate
	if child.Leaf {
		kind = leafTemplate
	}
	sources := []string{child.Path}
	for _, template := range []string{kind, anyTemplate} {
		for _, parent := range parents {
			sources = append(sources, parent+template)
		}
	}
	return append(sources, q.Path+kind)
}

// templatePath is where a created queue's labels are looked for.
func (q *Queue) templatePath() string {
	switch q.Origin {
	case FromLeafTemplate:
		return q.Parent.Path + leafQueueTemplate
	case FromFlexibleTemplate:
		return q.Parent.Path + anyTemplate
	default:
		return q.Path
	}
}

// seesOnlyTemplate reports whether the queue is given a configuration of its own, with nothing but its template in it.
func (q *Queue) seesOnlyTemplate() bool {
	return q.Origin == FromLeafTemplate && !q.config.has(setting.TemplatesSeeCluster)
}

// getOrCreated is Get, or else the cluster-wide value. A flexibly created leaf takes created instead, and only a
// template can change that: a setting under the leaf's own path is overwritten and hides the template too.
func (q *Queue) getOrCreated(p *setting.Property, created string, general *setting.Property) conf.Value {
	if q.Origin != FromFlexibleTemplate || !q.Leaf {
		return q.getOr(p, general)
	}
	v := q.Get(p)
	if !v.IsSet() || v.Key == p.Name(q.Path) {
		v.Value = created
		v.Origin = report.Default
		v.At = report.Position{}
	}
	return v
}

// readCreation reads how a parent may create queues.
func (q *Queue) readCreation() {
	c := q.config
	q.MaxDepth = c.whole(q.Get(setting.QueueFlexibleDepth).Or(c.conf.Get(setting.FlexibleDepth)))
	if !q.Managed {
		q.MaxChildren = c.whole(q.Get(setting.FlexibleMaxQueues))
		return
	}
	within := q.Get(setting.AutoCreateWithinCapacity)
	q.MaxChildren = c.whole(q.Get(setting.AutoCreateMaxLeaves))
	q.WithinCapacity = within.Bool()
	q.WithinCapacitySetting = within.Setting
	template := q.Create(leafQueueTemplate[1:], true)
	template.checkAgainstMaximums()
	template.lintOlderTemplate()
	q.Template = template.Shares
	for _, share := range q.Template {
		isListed := slices.Contains(q.Labels, share.Label)
		isConfigured := slices.Contains(q.Labels, AnyLabel) && q.Share(share.Label) != nil
		if share.Label != "" && !isListed && !isConfigured && c.Has.TemplateLabels.On {
			c.refuse(firstWritten(share.CapacitySetting, share.MaxSetting), "the leaf template of %s uses the label %s, which that queue does not", q.Path, share.Label)
		}
		if !share.Min.IsZero() && !q.Shares[0].Absolute {
			c.refuse(share.CapacitySetting, "the leaf template of %s gives resources, so that queue must give its own capacity as resources too", q.Path)
		}
	}
	if !c.LegacyMode {
		c.warn(report.Unmodelled, q.Get(setting.AutoCreateLeaves).Setting,
			"%s creates leaves from a leaf-queue-template outside legacy mode; their guarantees are only approximate", q.Path)
	}
}
