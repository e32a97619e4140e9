package importer

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// snapshot is a cluster as the ResourceManager's replies show it. The reply_*.go files read what they state, and the
// snapshot_*.go files fill in the rest so that every stated total holds.
type snapshot struct {
	fair         bool
	nodes        []nodeGroup
	sharedLabels map[string]bool
	apps         []*liveApp
	queues       queueTotals
	// isIdle says that the replies show no apps, as opposed to saying nothing of them.
	isIdle bool
	idleAt report.Position
	// listsRequests says that the apps list what they ask for, so a queue's pending total adds nothing.
	listsRequests bool
	// A container's memory is a multiple of step, and no less than least.
	step, least int64
}

type nodeGroup struct {
	count int64
	size  resource.Amount
	label string
	at    report.Position
}

type containerGroup struct {
	count int64
	size  resource.Amount
	label string
	// node names the node of running containers that cannot be left to chance.
	node string
}

// readSnapshot reads the state in all replies, and writes its notes. Without replies the result is empty.
func (j *job) readSnapshot() *snapshot {
	s := &snapshot{fair: j.isFair(), sharedLabels: map[string]bool{}, queues: j.readTotals()}
	j.cluster = s
	j.writeVersion()
	j.readLabels(s)
	j.readNodes(s)
	j.completeNodes(s)
	j.readApps(s)
	j.findContainerSteps(s)
	s.completeApps()
	j.noteReservations(s)
	if in, list := j.lastReply("apps"); list != nil {
		s.idleAt = in.at(list.Start)
	} else if len(s.queues.leaves) > 0 {
		s.idleAt = s.queues.leaves[0].at
	}
	s.isIdle = len(s.apps) == 0 && s.idleAt.Line > 0
	return s
}

// isFair reports whether the inputs are the Fair Scheduler's.
func (j *job) isFair() bool {
	has := func(kind Kind) bool {
		return slices.ContainsFunc(j.inputs, func(in *input) bool { return in.kind == kind })
	}
	_, reply := j.lastReply("scheduler")
	switch {
	case has(fairFile) != has(capacityFile):
		return has(fairFile)
	case reply != nil:
		return child(reply, "schedulerInfo", "rootQueue") != nil
	}
	return j.siteIsFair()
}

// findContainerSteps takes the sizes that containers come in from the settings, or else from the figures themselves.
func (j *job) findContainerSteps(s *snapshot) {
	finest := int64(1024)
	fit := func(amount resource.Amount, containers int64) {
		finest = min(finest, grain(amount.Memory))
		for finest > 1 && amount.Memory > 0 && amount.Memory/finest < containers {
			finest /= 2
		}
	}
	for _, app := range s.apps {
		fit(app.held(), app.containers)
		fit(app.am.size, 1)
		for _, ask := range app.asks {
			fit(ask.size, 1)
		}
	}
	for _, leaf := range s.queues.leaves {
		var used resource.Amount
		for _, p := range leaf.partitions {
			used = used.Add(p.used)
			fit(p.amUsed, 1)
			fit(p.pending, 1)
			if !s.fair {
				fit(p.amLimit, 1)
			}
		}
		fit(used, leaf.containers)
		for _, user := range leaf.users {
			for _, p := range user.partitions {
				fit(p.used, 1)
				fit(p.amUsed, 1)
			}
		}
	}
	s.least = j.siteAllocation(setting.MinimumAllocationMB, cmp.Or(s.queues.smallest.Memory, finest))
	s.step = s.least
	if s.fair {
		s.step = j.siteNumber(setting.FairTypedIncrementMB.Key, j.siteNumber(setting.FairIncrementMB.Key, finest))
		s.least = divideUp(s.least, s.step) * s.step
	}
}

func (j *job) noteReservations(s *snapshot) {
	var reserved int64
	var at report.Position
	for _, leaf := range s.queues.leaves {
		for _, p := range leaf.partitions {
			if p.reserved.Memory > 0 {
				reserved += p.reserved.Memory
				at = cmp.Or(at, leaf.at)
			}
		}
	}
	if reserved > 0 {
		j.note(at, "%s is reserved on nodes that a reply does not name; it is pending at 0 s, and is reserved anew at the heartbeats",
			phrase.Memory(reserved))
	}
}

func (s *snapshot) sizesByLabel() map[string]resource.Amount {
	sizes := map[string]resource.Amount{}
	for _, n := range s.nodes {
		sizes[n.label] = sizes[n.label].Add(n.size.Times(int(n.count)))
	}
	return sizes
}

// allNodes is the size of the nodes of every partition.
func (s *snapshot) allNodes() (size resource.Amount) {
	for _, n := range s.nodes {
		size = size.Add(n.size.Times(int(n.count)))
	}
	return size
}

// total is the size of the nodes without a label.
func (s *snapshot) total() resource.Amount { return s.sizesByLabel()[""] }

// nodeCount counts the nodes without a label.
func (s *snapshot) nodeCount() (count int64) {
	for _, n := range s.nodes {
		if n.label == "" {
			count += n.count
		}
	}
	return count
}

func (s *snapshot) held() (sum resource.Amount) {
	for _, app := range s.apps {
		sum = sum.Add(app.held())
	}
	return sum
}

// countsVCores reports whether the figures show the dominant calculator. The default one makes every container, and
// every AM limit, one vcore, and does not start with further resources.
func (s *snapshot) countsVCores() bool {
	if slices.ContainsFunc(s.nodes, func(n nodeGroup) bool { return !n.size.Resources.IsZero() }) {
		return true
	}
	hasSeveral := func(g containerGroup) bool { return g.size.VCores > 1 || !g.size.Resources.IsZero() }
	for _, app := range s.apps {
		if slices.ContainsFunc(app.groups(), hasSeveral) {
			return true
		}
	}
	for _, leaf := range s.queues.leaves {
		if slices.ContainsFunc(leaf.partitions, func(p partitionUsage) bool { return p.amLimit.VCores > 1 }) {
			return true
		}
	}
	return false
}

// impliedConf is the settings that the replies imply, where Hadoop's defaults would change what they state.
func (s *snapshot) impliedConf(at report.Position, fair bool) (conf []scenario.Property) {
	usualLargest := resource.Of(8192, 4)
	largest := cmp.Or(s.queues.largest, usualLargest).MaxEach(resource.Of(s.least, 1))
	priority := int64(0)
	for _, app := range s.apps {
		// A reply shows a priority after it was cut to the cluster's maximum.
		priority = max(priority, app.priority)
		for _, g := range app.groups() {
			largest = largest.MaxEach(g.size)
		}
	}
	for _, leaf := range s.queues.leaves {
		priority = max(priority, leaf.defaultPriority)
	}
	set := func(needed bool, p *setting.Property, value int64) {
		if needed {
			conf = append(conf, propertyAt(at, p.Key, digits(value)))
		}
	}
	if !fair && s.countsVCores() {
		conf = append(conf, propertyAt(at, setting.ResourceCalculator.Key, setting.DominantCalculator))
	}
	set(s.least > 0 && s.least != 1024, setting.MinimumAllocationMB, s.least)
	set(s.step > 0 && s.step < 1024 && fair, setting.FairIncrementMB, s.step)
	set(largest.Memory != usualLargest.Memory, setting.MaximumAllocationMB, largest.Memory)
	set(largest.VCores != usualLargest.VCores, setting.MaximumAllocationVCores, largest.VCores)
	for kind := range s.allNodes().Resources.All() {
		if n := largest.Get(kind); s.queues.largest.Get(kind) > 0 && n < limit.Amount {
			conf = append(conf, propertyAt(at, setting.ResourceMaximum.Name(string(kind)), digits(n)))
		}
	}
	set(priority > 0 && !fair, setting.MaxApplicationPriority, priority)
	return conf
}
