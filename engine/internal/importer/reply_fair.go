package importer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// fairReader writes an allocation file from the Fair Scheduler's reply.
type fairReader struct {
	*job
	in    *input
	size  resource.Amount // the cluster's
	shape outline
}

func (j *job) fairReply(in *input, root *xmltree.Element, cluster *snapshot) {
	at := in.at(root.Start)
	r := &fairReader{job: j, in: in, size: in.amount(root, "clusterResources"), shape: outline{createsQueues: true}}
	for _, leaf := range cluster.queues.leaves {
		r.shape.leaves = append(r.shape.leaves, leaf.path)
	}
	j.note(at, "this reply cannot tell preemption timeouts, placement rules or user limits, so defaults stand in; "+
		"weights are estimates from the steady shares, and maxAMShare from the AM limit of an active queue; "+
		"give fair-scheduler.xml beside it for the real ones")
	j.conf(j.siteConf(true, nil, cluster.impliedConf(at, true)))
	j.point(at)
	j.printf("%s: |\n  <allocations>\n", scenario.Allocations)
	r.queue(root, "    ", 1)
	j.printf("  </allocations>\n")
	j.workload(in, cluster, r.shape)
}

// fairChildren reads both forms: releases before 2.8 have no queue member inside childQueues.
func fairChildren(e *xmltree.Element) []*xmltree.Element {
	all := append(children(e, "childQueues", "queue"), children(e, "childQueues")...)
	return slices.DeleteFunc(all, func(q *xmltree.Element) bool { return child(q, "queueName") == nil })
}

func (r *fairReader) queue(e *xmltree.Element, indent string, weight float64) {
	in := r.in
	path := text(e, "queueName")
	below := fairChildren(e)
	r.point(in.at(e.Start))
	r.printf("%s<queue name=\"%s\">\n", indent, escapeXML(scenario.ShortName(path)))
	element := func(needed bool, name, value string) {
		if needed {
			r.printf("%s  <%s>%s</%s>\n", indent, name, escapeXML(value), name)
		}
	}
	least := in.amount(e, "minResources")
	most := r.maximum(child(e, "maxResources"))
	policy := strings.ToLower(text(e, "schedulingPolicy"))
	apps := in.number(e, "maxApps")
	amShare := r.amShare(e)
	largest := in.amount(e, "maxContainerAllocation")
	element(weight != 1, "weight", decimal(weight))
	element(!least.IsZero(), "minResources", r.amount(least))
	element(most != "", "maxResources", most)
	element(apps < math.MaxInt32 && child(e, "maxApps") != nil, "maxRunningApps", digits(int64(apps)))
	element(len(below) == 0 && amShare != usualFairAMShare, "maxAMShare", decimal(amShare))
	element(len(below) == 0 && largest.Memory > 0 && largest != r.cluster.queues.largest, "maxContainerAllocation", r.amount(largest))
	element(policy != "" && policy != "fair", "schedulingPolicy", policy)
	element(text(e, "preemptable") == "false", "allowPreemptionFrom", "false")
	for i, w := range r.weights(below) {
		r.queue(below[i], indent+"  ", w)
	}
	r.printf("%s</queue>\n", indent)
}

const usualFairAMShare = 0.5

// amShare works a leaf's maxAMShare out from its AM limit, which is that part of its fair share.
func (r *fairReader) amShare(e *xmltree.Element) float64 {
	stated := r.in.amount(e, "amMaxResources").Memory
	// Hadoop never works the limit out where the share is -1.
	if child(e, "amMaxResources") != nil && stated == 0 && r.in.amount(e, "amUsedResources").Memory > 0 {
		return -1
	}
	return cmp.Or(shareOf(stated, r.in.amount(e, "fairResources").Memory, 1, usualFairAMShare), usualFairAMShare)
}

// maximum leaves out one that only repeats the cluster's size. Releases that did not count vcores show 0 of them.
func (r *fairReader) maximum(e *xmltree.Element) string {
	most := r.in.amount(e)
	all := r.size.Map(func(n int64) int64 { return cmp.Or(n, math.MaxInt32) })
	most.VCores = cmp.Or(most.VCores, all.VCores)
	if e == nil || all.FitsIn(most) {
		return ""
	}
	return r.amount(most)
}

// amount names every resource if the cluster has further ones, since a maximum takes what it leaves out as no limit.
func (r *fairReader) amount(a resource.Amount) string {
	if r.size.Resources.IsZero() {
		return digits(a.Memory) + " mb, " + digits(a.VCores) + " vcores"
	}
	var pairs []string
	for _, kind := range resource.KindsOf(r.size) {
		pairs = append(pairs, string(kind)+"="+digits(a.Get(kind)))
	}
	return strings.Join(pairs, ", ")
}

// weights gives siblings the ratios of their steady shares, with the smallest as 1.
func (r *fairReader) weights(siblings []*xmltree.Element) []float64 {
	shares := make([]float64, len(siblings))
	least := math.Inf(1)
	for i, e := range siblings {
		shares[i] = r.in.number(e, "steadyFairResources", "memory")
		if shares[i] > 0 {
			least = min(least, shares[i])
		}
	}
	weights := make([]float64, len(siblings))
	for i, share := range shares {
		if math.IsInf(least, 1) {
			weights[i] = 1
		} else {
			weights[i] = roundWeight(share, least)
		}
	}
	return weights
}

// roundWeight gives the ratio of two shares with the fewest digits that their rounding to whole megabytes allows.
func roundWeight(share, least float64) float64 {
	ratio := share / least
	for scale := 1.0; scale < 1e4; scale *= 10 {
		if weight := math.Round(ratio*scale) / scale; math.Abs(weight*least-share) <= ratio+1 {
			return weight
		}
	}
	return ratio
}
