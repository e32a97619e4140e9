package paste

import (
	"math"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// labels are those of the nodes and of the AMs.
func (p *planner) labels() (labels []string) {
	const most = 20
	add := func(label string) {
		if label != "" && len(labels) < most && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	for _, app := range p.waiting {
		add(app.Label)
	}
	for _, n := range p.Nodes {
		add(n.Label)
	}
	return labels
}

func (p *planner) writeProperties() {
	labels := p.labels()
	if len(labels) > 0 {
		p.assume("labels are exclusive, and each queue has the same share of every partition")
	}
	enabled := map[string]bool{}
	for _, q := range p.queues {
		for _, kind := range []string{preemption, intraPreemption} {
			enabled[kind] = enabled[kind] || isAny(q.stated[kind], "ENABLED")
		}
	}
	for _, q := range p.queues {
		p.setShares(q, labels)
		p.setStated(q, labels, enabled)
		for _, s := range q.settings {
			property := p.property(setting.CapacityPrefix+q.path+"."+s[0], s[1])
			property.KeyAt = q.at
			property.ValueAt = q.at
			p.Properties = append(p.Properties, property)
		}
		if q.isLeaf() {
			p.Leaves = append(p.Leaves, q.path)
		}
	}
}

// setShares puts the tree and the shares before the settings that the queue has already.
func (p *planner) setShares(q *queue, labels []string) {
	later := q.settings
	q.settings = nil
	names := make([]string, len(q.children))
	for i, child := range q.children {
		names[i] = child.name()
	}
	if len(names) > 0 {
		q.set("queues", strings.Join(names, ","))
	}
	share := decimal(q.share * 100)
	if len(later) > 0 && later[0][0] == "capacity" {
		share = later[0][1]
		later = later[1:]
	}
	prefixes := []string{""}
	if q.parent == nil {
		share = "100"
		prefixes = nil
	}
	for _, label := range labels {
		prefixes = append(prefixes, "accessible-node-labels."+label+".")
	}
	for _, prefix := range prefixes {
		q.set(prefix+"capacity", share)
		if q.maxShare < 1 {
			q.set(prefix+"maximum-capacity", decimal(q.maxShare*100))
		}
	}
	q.settings = append(q.settings, later...)
}

// setStated sets the rest of what a queue's report shows. enabled has the kinds of preemption that any queue shows as on.
func (p *planner) setStated(q *queue, labels []string, enabled map[string]bool) {
	// A draining queue still runs its apps, which a stopped one would reject here.
	if isAny(q.stated[state], "STOPPED") && len(q.apps) == 0 && q.held.IsZero() {
		q.set("state", "STOPPED")
	}
	if most := q.stated.whole(parallelApps); most > 0 && most < math.MaxInt32 {
		q.set("max-parallel-apps", digits(most))
	}
	if label := labelOf(q.stated[defaultLabel]); slices.Contains(labels, label) {
		q.set("default-node-label-expression", label)
	} else if label != "" {
		p.problems.Warn(report.Note, q.at, "the default label %s is left out, since no node is shown with it", label)
	}
	// A queue can show preemption as enabled only if the cluster has it on.
	for _, kind := range []struct{ label, cluster, queue string }{
		{preemption, setting.MonitorEnabled.Key, "disable_preemption"},
		{intraPreemption, setting.IntraQueuePreemption.Key, "intra-queue-preemption.disable_preemption"},
	} {
		switch {
		case isAny(q.stated[kind.label], "ENABLED"):
			p.setSite(kind.cluster, "true")
			p.assume("preemption has Hadoop's default timings and limits")
		case q.isLeaf() && q.stated[kind.label] != "" && enabled[kind.label]:
			q.set(kind.queue, "true")
		}
	}
}
