package importer

import (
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
	hasApps    bool
	mixed      bool // capacities come in forms that the legacy queue mode does not let meet
	properties []scenario.Property
	leaves     []leafReply
	rootLabels []string
	total      resource.Amount // the best estimate of the default partition so far
}

type leafReply struct {
	path string
	*xmltree.Element
}

func (j *job) capacityReply(in *input, root *xmltree.Element, cluster *snapshot) {
	at := in.at(root.Start)
	r := &capacityReader{in: in, cluster: cluster, hasApps: len(cluster.apps) > 0}
	r.queue(root, "root")
	if len(cluster.nodes) == 0 {
		r.addNodes(root)
	}
	for _, leaf := range r.leaves {
		r.addApps(leaf)
	}
	if r.mixed {
		r.properties = append(r.properties, propertyAt(at, setting.LegacyQueueMode.Key, "false"))
	}
	inferred := append(cluster.impliedConf(at, false), r.preemption(at)...)
	j.note(at, "this reply cannot tell the resource calculator (unless a container has several vcores), "+
		"the preemption policy's timings and limits, queue mappings, user weights, node sizes or whether labels are exclusive, "+
		"so defaults stand in; queues made on demand appear as fixed ones")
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

// queue writes a queue and those below it, and returns its capacity as written.
func (r *capacityReader) queue(e *xmltree.Element, path string) (capacity string) {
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
	capacities := make([]string, len(below))
	for i, q := range below {
		capacities[i] = r.queue(q, path+"."+names[i])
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
	r.setIf(len(labels) > 0 && !slices.Contains(labels, "*"), e, path, "accessible-node-labels", keepBlank(strings.Join(labels, ",")))
	if used := r.in.number(e, "absoluteUsedCapacity"); used > 0 && r.total.Memory == 0 {
		held := r.in.amount(e, "resourcesUsed")
		r.total.Memory = int64(min(math.Round(float64(held.Memory)*100/used/1024)*1024, 1e13))
		r.total.VCores = max(r.total.Memory/1024, held.VCores)
	}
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
	amShare := in.number(e, "configuredMaxAMResourceLimit")
	if all := partitions(e); amShare == 0 && len(all) > 0 {
		amShare = in.number(all[0], "maxAMLimitPercentage") / 100
	}
	r.setIf(amShare > 0 && decimal(amShare) != "0.1", e, path, "maximum-am-resource-percent", decimal(amShare))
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

func (r *capacityReader) addNodes(root *xmltree.Element) {
	at := r.in.at(root.Start)
	for _, p := range partitions(root) {
		r.cluster.addPartition(r.in.amount(p, "effectiveMaxResource"), text(p, "partitionName"), at)
	}
	if len(r.cluster.nodes) == 0 {
		r.cluster.addPartition(r.total, "", at)
	}
}

// addApps completes the apps from a leaf's totals: each user's holdings, and what is pending.
func (r *capacityReader) addApps(leaf leafReply) {
	in := r.in
	e := leaf.Element
	app := liveApp{name: scenario.ShortName(leaf.path), queue: leaf.path, at: in.at(e.Start)}
	users := children(e, "users", "user")
	used := in.amount(e, "resourcesUsed")
	containers := in.number(e, "numContainers")
	if !r.hasApps && len(users) == 0 {
		r.cluster.addUsage(app, used, int64(containers))
	}
	for _, user := range users {
		own := app
		own.user = text(user, "username")
		own.name += "-" + own.user
		if holds := in.amount(user, "resourcesUsed"); !r.hasApps {
			part := min(float64(holds.Memory)/float64(max(used.Memory, 1)), 1)
			r.cluster.addUsage(own, holds, int64(math.Round(containers*part)))
		}
	}
	if len(users) > 0 {
		app.user = text(users[0], "username")
	}
	usages := children(e, "resources", "resourceUsagesByPartition")
	for _, usage := range usages {
		app.label = text(usage, "partitionName")
		// The count of pending containers is not given by partition.
		containers = 0
		if len(usages) == 1 {
			containers = in.number(e, "pendingContainers")
		}
		r.cluster.addDemand(app, in.amount(usage, "pending"), int64(containers))
	}
}
