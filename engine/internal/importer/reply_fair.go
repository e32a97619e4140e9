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
	if len(cluster.nodes) == 0 {
		cluster.addPartition(r.size, "", at)
	}
	hasApps := len(cluster.apps) > 0
	root.Walk(func(e *xmltree.Element) {
		if path := text(e, "queueName"); path != "" && e != root && len(fairChildren(e)) == 0 {
			app := liveApp{name: scenario.ShortName(path), queue: path, at: in.at(e.Start)}
			used := in.amount(e, "usedResources")
			r.shape.leaves = append(r.shape.leaves, path)
			if !hasApps {
				cluster.addUsage(app, used, in.whole(e, "allocatedContainers"))
			}
			asks := in.amount(e, "demandResources").Sub(used)
			cluster.addDemand(app, asks.NonNegative(), in.whole(e, "pendingContainers"))
		}
	})
	j.note(at, "this reply cannot tell preemption settings and timeouts, placement rules, user limits or node sizes, so defaults stand in; "+
		"weights are inferred from the steady shares, and maxAMShare where an active queue shows its limit")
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
	amShare := in.number(e, "amMaxResources", "memory") / max(in.number(e, "fairResources", "memory"), 1)
	showsAMShare := len(below) == 0 && amShare > 0 && amShare <= 1
	element(weight != 1, "weight", decimal(weight))
	element(!least.IsZero(), "minResources", fairAmount(least))
	element(most != "", "maxResources", most)
	element(apps < math.MaxInt32 && child(e, "maxApps") != nil, "maxRunningApps", digits(int64(apps)))
	element(showsAMShare && math.Abs(amShare-0.5) > 0.005, "maxAMShare", decimal(math.Round(amShare*100)/100))
	element(policy != "" && policy != "fair", "schedulingPolicy", policy)
	element(text(e, "preemptable") == "false", "allowPreemptionFrom", "false")
	for i, w := range r.weights(below) {
		r.queue(below[i], indent+"  ", w)
	}
	r.printf("%s</queue>\n", indent)
}

// maximum leaves out one that only repeats the cluster's size. Releases that did not count vcores show 0 of them.
func (r *fairReader) maximum(e *xmltree.Element) string {
	most := r.in.amount(e)
	all := r.size.Map(func(n int64) int64 { return cmp.Or(n, math.MaxInt32) })
	most.VCores = cmp.Or(most.VCores, all.VCores)
	if e == nil || all.FitsIn(most) {
		return ""
	}
	return fairAmount(most)
}

func fairAmount(a resource.Amount) string {
	return digits(a.Memory) + " mb, " + digits(a.VCores) + " vcores"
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
			weights[i] = math.Round(share/least*100) / 100
		}
	}
	return weights
}
