package importer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// capacityReader turns the Capacity Scheduler's reply into properties.
type capacityReader struct {
	in         *input
	cluster    *snapshot
	sizes      map[string]resource.Amount // of the partitions
	mixed      bool                       // capacities come in forms that the legacy queue mode does not let meet
	properties []scenario.Property
	leaves     []leafReply
	rootLabels []string
	// estimatesAMShare says that a maximum-am-resource-percent was worked out from a limit.
	estimatesAMShare bool
}

type leafReply struct {
	path string
	*xmltree.Element
}

func (j *job) capacityReply(in *input, root *xmltree.Element, cluster *snapshot) {
	at := in.at(root.Start)
	r := &capacityReader{in: in, cluster: cluster, sizes: cluster.sizesByLabel()}
	r.queue(root, "root", cluster.queues.largest)
	if r.mixed {
		r.properties = append(r.properties, propertyAt(at, setting.LegacyQueueMode.Key, "false"))
	}
	inferred := append(cluster.impliedConf(at, false), r.preemption(at)...)
	untold := "queue mappings or the scheduler's general switches"
	if len(j.site) == 0 {
		untold = "the preemption policy's timings and limits, " + untold
	}
	j.note(at, "this reply cannot tell %s, so defaults stand in, and queues made on demand appear as fixed ones; "+
		"give capacity-scheduler.xml beside it for the real settings", untold)
	if r.estimatesAMShare {
		j.note(at, "this release does not state maximum-am-resource-percent, so it is an estimate that gives each stated AM limit")
	}
	j.conf(j.siteConf(false, r.properties, inferred))
	j.point(at)
	j.capacityXML(r.properties)
	j.workload(in, cluster, capacityOutline(r.properties))
}

// setIf adds a queue's property, placed at its element, if it is needed.
func (r *capacityReader) setIf(needed bool, e *xmltree.Element, path, name, value string) {
	if needed {
		at := r.in.at(e.Start)
		r.properties = append(r.properties, propertyAt(at, setting.CapacityPrefix+path+"."+name, value))
	}
}

func partitions(e *xmltree.Element) []*xmltree.Element {
	return children(e, "capacities", "queueCapacitiesByPartition")
}

// queue writes a queue and those below it, and returns its capacity as written. It inherits its largest container.
func (r *capacityReader) queue(e *xmltree.Element, path string, inherited resource.Amount) (capacity string) {
	below := children(e, "queues", "queue")
	if len(path) > limit.Name/2 {
		r.in.refuse(e.Start, "a queue's path is longer than the limit of %d characters", limit.Name/2)
		return ""
	}
	names := make([]string, len(below))
	share := 0.0
	for i, q := range below {
		names[i] = scenario.ShortName(text(q, "queueName"))
		share += r.in.number(q, "capacity")
	}
	// Leaves made on demand need not use up their parent, but fixed ones must.
	hasCreatedLeaves := text(e, "autoCreateChildQueueEnabled") == "true" && len(below) > 0
	if hasCreatedLeaves && share < 99.99 && text(below[0], "mode") != "absolute" {
		r.setIf(true, e, path+".unassigned", "capacity", decimal(100-share))
		names = append(names, "unassigned")
	}
	r.setIf(len(below) > 0, e, path, "queues", strings.Join(names, ","))
	if path != "root" {
		capacity = r.shares(e, path)
	}
	r.limits(e, path, len(below) == 0)
	largest := cmp.Or(r.in.amount(e, "maximumAllocation"), inherited)
	if largest.Resources == inherited.Resources {
		r.setIf(largest.Memory < inherited.Memory, e, path, "maximum-allocation-mb", digits(largest.Memory))
		r.setIf(largest.VCores < inherited.VCores, e, path, "maximum-allocation-vcores", digits(largest.VCores))
	} else {
		r.setIf(true, e, path, "maximum-allocation", "memory-mb="+digits(largest.Memory)+",vcores="+digits(largest.VCores)+furtherPairs(largest))
	}
	capacities := make([]string, len(below))
	for i, q := range below {
		capacities[i] = r.queue(q, path+"."+names[i], largest)
	}
	r.mixed = r.mixed || mixesForms(capacity, capacities)
	return capacity
}

// shares writes a queue's capacities and labels, and returns its capacity in the default partition.
func (r *capacityReader) shares(e *xmltree.Element, path string) (capacity string) {
	var labels []string
	for _, label := range children(e, "nodeLabels") {
		labels = append(labels, strings.TrimSpace(label.Text))
	}
	figures := e
	for _, p := range partitions(e) {
		if label := text(p, "partitionName"); label == "" {
			figures = p
		} else if r.in.number(p, "capacity") > 0 && len(label) < limit.Name/4 {
			r.share(e, p, path, "accessible-node-labels."+label+".")
			isUnderRoot := strings.Count(path, ".") == 1
			if isUnderRoot && !slices.Contains(r.rootLabels, label) && len(r.rootLabels) < 1000 {
				r.rootLabels = append(r.rootLabels, label)
				r.setIf(true, e, "root", "accessible-node-labels."+label+".capacity", "100")
			}
		}
	}
	capacity = r.share(e, figures, path, "")
	// A reply that lists partitions leaves the labels out only where the queue has none.
	hasNone := len(labels) == 0 && len(partitions(e)) > 0 && len(r.sizes) > 1
	hasSome := len(labels) > 0 && !slices.Contains(labels, "*")
	r.setIf(hasNone || hasSome, e, path, "accessible-node-labels", keepBlank(cmp.Or(strings.Join(labels, ","), " ")))
	return capacity
}

func (r *capacityReader) limits(e *xmltree.Element, path string, leaf bool) {
	in := r.in
	differs := func(field, name string, usual ...string) {
		written := text(e, field)
		value := strings.TrimSuffix(written, ".0")
		r.setIf(written != "" && !slices.Contains(usual, value), e, path, name, value)
	}
	// A draining queue still runs its apps, which a stopped one would reject here.
	r.setIf(text(e, "state") == "STOPPED" && in.number(e, "numApplications") == 0, e, path, "state", "STOPPED")
	differs("queuePriority", "priority", "0")
	differs("maxParallelApps", "max-parallel-apps", "2147483647")
	differs("defaultNodeLabelExpression", "default-node-label-expression", "<DEFAULT_PARTITION>")
	switch policy := strings.ToLower(text(e, "orderingPolicyInfo")); {
	case leaf && strings.HasPrefix(policy, "fair"):
		r.setIf(true, e, path, "ordering-policy", "fair")
	case !leaf && policy == "priority-utilization":
		r.setIf(true, e, path, "ordering-policy", policy)
	}
	if !leaf {
		return
	}
	r.leaves = append(r.leaves, leafReply{path, e})
	differs("userLimit", "minimum-user-limit-percent", "100")
	differs("userLimitFactor", "user-limit-factor", "1")
	differs("defaultPriority", "default-application-priority", "0")
	if usual := in.number(e, "absoluteCapacity") * 100; math.Abs(in.number(e, "maxApplications")-usual) > 2 {
		differs("maxApplications", "maximum-applications")
	}
	r.amShares(e, path)
	for _, user := range children(e, "users", "user") {
		weight := in.number(user, "userWeight")
		r.setIf(weight > 0 && weight != 1, user, path, "user-settings."+text(user, "username")+".weight", decimal(weight))
	}
}

// amShares writes a leaf's maximum-am-resource-percent, and that of each label in which it differs.
func (r *capacityReader) amShares(e *xmltree.Element, path string) {
	const usual = 0.1
	share := statedAMShare(r.in, e)
	if share == 0 {
		share = cmp.Or(r.amShareOfLimit(e), usual)
		r.estimatesAMShare = r.estimatesAMShare || share != usual
	}
	r.setIf(decimal(share) != decimal(usual), e, path, "maximum-am-resource-percent", decimal(share))
	for _, p := range partitions(e) {
		label := text(p, "partitionName")
		own := r.in.number(p, "maxAMLimitPercentage") / 100
		differs := label != "" && own > 0 && decimal(own) != decimal(share)
		r.setIf(differs, p, path, "accessible-node-labels."+label+".maximum-am-resource-percent", decimal(own))
	}
}

// amShareOfLimit finds the share that gives a leaf its stated AM limit at 0 s, where that is a part of its maximum.
func (r *capacityReader) amShareOfLimit(e *xmltree.Element) float64 {
	step := r.cluster.step
	total := float64(r.sizes[""].Memory)
	guaranteed := int64(total * r.in.number(e, "absoluteCapacity") / 100)
	maximum := int64(total*r.in.number(e, "absoluteMaxCapacity")/100) / step * step
	return shareOf(r.in.amount(e, "AMResourceLimit").Memory, max(guaranteed, maximum), step, 0.1)
}

// preemption infers the cluster-wide switches: a queue can show preemption as on only if they are.
func (r *capacityReader) preemption(at report.Position) (conf []scenario.Property) {
	for _, flag := range []struct{ field, cluster, queue string }{
		{"preemptionDisabled", setting.MonitorEnabled.Key, "disable_preemption"},
		{"intraQueuePreemptionDisabled", setting.IntraQueuePreemption.Key, "intra-queue-preemption.disable_preemption"},
	} {
		if !slices.ContainsFunc(r.leaves, func(leaf leafReply) bool { return text(leaf.Element, flag.field) == "false" }) {
			break
		}
		conf = append(conf, propertyAt(at, flag.cluster, "true"))
		for _, leaf := range r.leaves {
			r.setIf(text(leaf.Element, flag.field) == "true", leaf.Element, leaf.path, flag.queue, "true")
		}
	}
	return conf
}
