package importer

import (
	"cmp"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// entry is an app or a node, with the input that lists it.
type entry struct {
	in *input
	*xmltree.Element
}

// entries lists the apps or the nodes of all replies. Of two with one id, the later replaces the earlier.
func (j *job) entries(name string) (all []entry) {
	indexOf := map[string]int{}
	for _, in := range j.replies {
		for _, e := range in.listed(name) {
			id := text(e, "id")
			if i, seen := indexOf[id]; seen && id != "" {
				all[i] = entry{in, e}
				continue
			}
			indexOf[id] = len(all)
			all = append(all, entry{in, e})
		}
	}
	return all
}

// readNodes groups the nodes that take part in scheduling by size and label.
func (j *job) readNodes(s *snapshot) {
	indexOf := map[nodeGroup]int{}
	leftOut := tally{}
	var firstLeftOut report.Position
	for _, node := range j.entries("node") {
		at := node.in.at(node.Start)
		state := cmp.Or(strings.ToUpper(text(node.Element, "state")), "RUNNING")
		like := nodeGroup{size: node.size(state), label: partition(text(node.Element, "nodeLabels"))}
		if like.size.Memory <= 0 {
			firstLeftOut = cmp.Or(firstLeftOut, at)
			leftOut.add(state)
			continue
		}
		if _, seen := indexOf[like]; !seen {
			indexOf[like] = len(s.nodes)
			s.nodes = append(s.nodes, nodeGroup{size: like.size, label: like.label, at: at})
		}
		s.nodes[indexOf[like]].count++
	}
	if leftOut.total > 0 {
		j.note(firstLeftOut, "left out, as the scheduler has no room there: %s (%s)", phrase.Plural(leftOut.total, "node"), leftOut)
	}
}

// size is what the scheduler counts of a node.
func (node entry) size(state string) resource.Amount {
	in := node.in
	e := node.Element
	used := resource.Of(in.whole(e, "usedMemoryMB"), in.whole(e, "usedVirtualCores"))
	// What is available is below zero on a node that is overcommitted, as the default calculator allows for vcores.
	available := resource.Of(in.signed(e, "availMemoryMB"), in.signed(e, "availableVirtualCores"))
	size := in.amount(e, "totalResource")
	if size.Memory == 0 {
		size = used.Add(available).NonNegative()
		size.Resources = in.amount(e, "usedResource").Add(in.amount(e, "availableResource")).Resources
	}
	// A node that is being decommissioned still counts, with the size that Hadoop has shrunk it to.
	if state != "RUNNING" && state != "DECOMMISSIONING" {
		return resource.Amount{}
	}
	size.VCores = cmp.Or(size.VCores, usualVCores)
	return size
}

// usualVCores is a NodeManager's default, for the replies of releases that did not count vcores.
const usualVCores = 8

// readLabels finds the labels that are not exclusive in the reply of /get-node-labels.
func (j *job) readLabels(s *snapshot) {
	for _, in := range j.replies {
		for _, label := range in.listed("nodeLabelInfo") {
			if text(label, "exclusivity") == "false" {
				s.sharedLabels[text(label, "name")] = true
			}
		}
	}
}

// writeVersion names the ResourceManager's release. Without a reply of /info, its nodes' has to do.
func (j *job) writeVersion() {
	in, info := j.lastReply("clusterInfo")
	version := text(info, "resourceManagerVersion")
	if nodes := j.entries("node"); version == "" && len(nodes) > 0 {
		in, info = nodes[0].in, nodes[0].Element
		version = text(info, "version")
	}
	if _, ok := setting.NearestRelease(version); ok {
		j.point(in.at(info.Start))
		j.printf("hadoop: %s\n", scalar(version))
	}
}

// partitionSize is the size of all nodes with one label, as a reply states it.
type partitionSize struct {
	label string
	size  resource.Amount
	at    report.Position
}

// completeNodes adds nodes for the part of the cluster that the totals state and no reply of /nodes lists.
func (j *job) completeNodes(s *snapshot) {
	sizes := s.queues.partitions
	in, metrics := j.lastReply("clusterMetrics")
	unlisted := int64(0)
	if metrics != nil {
		unlisted = in.whole(metrics, "activeNodes") + in.whole(metrics, "decommissioningNodes")
		for _, n := range s.nodes {
			unlisted -= n.count
		}
		total := resource.Of(in.whole(metrics, "totalMB"), in.whole(metrics, "totalVirtualCores"))
		total.Resources = in.amount(metrics, "totalClusterResourcesAcrossPartition").Resources
		if len(sizes) == 0 && total.Memory > 0 && (unlisted > 0 || len(s.nodes) == 0) {
			sizes = []partitionSize{{size: total, at: in.at(metrics.Start)}}
		}
	}
	if len(sizes) == 0 && len(s.nodes) == 0 && s.queues.estimate.size.Memory > 0 {
		sizes = []partitionSize{s.queues.estimate}
		j.note(sizes[0].at, "the cluster's size, %s, is an estimate from the queues' percentages; /metrics or /nodes would state it",
			phrase.Memory(sizes[0].size.Memory))
	}
	if len(sizes) > 1 {
		unlisted = 0 // The count is not given by partition.
	}
	listed := s.sizesByLabel()
	groups := len(s.nodes)
	for _, p := range sizes {
		if rest := p.size.Sub(listed[p.label]).NonNegative(); rest.Memory > 0 {
			s.addNodes(rest, unlisted, p)
		}
	}
	if len(s.nodes) > groups {
		j.note(sizes[0].at, "nodes that no reply of /nodes lists are estimates, which add up to the cluster's size")
	}
}

// addNodes adds like nodes that add up to a size: a number of them, or else as many as have up to 128 GB each.
func (s *snapshot) addNodes(size resource.Amount, count int64, p partitionSize) {
	const mostMadeUp = 1000
	if count <= 0 {
		count = min(divideUp(size.Memory, 128*1024), mostMadeUp)
	}
	size.VCores = cmp.Or(size.VCores, count*usualVCores)
	for _, g := range divide(size, count, grain(size.Memory), p.label) {
		s.nodes = append(s.nodes, nodeGroup{count: g.count, size: g.size, label: p.label, at: p.at})
	}
}

// tally counts things by their state, in the order in which the states first appear.
type tally struct {
	states []string
	counts map[string]int64
	total  int64
}

func (t *tally) add(state string) {
	if t.counts == nil {
		t.counts = map[string]int64{}
	}
	if t.counts[state] == 0 {
		t.states = append(t.states, state)
	}
	t.counts[state]++
	t.total++
}

func (t tally) String() string {
	parts := make([]string, len(t.states))
	for i, state := range t.states {
		parts[i] = phrase.Count(t.counts[state]) + " " + state
	}
	return strings.Join(parts, ", ")
}
