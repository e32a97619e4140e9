package importer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// fairReader writes an allocation file from the Fair Scheduler's reply.
type fairReader struct {
	*job
	in      *input
	cluster resource.Amount
	shape   outline
}

func (j *job) fairReply(in *input, root *xmltree.Element, c *standing) {
	at := in.at(root.Start)
	r := &fairReader{job: j, in: in, cluster: in.amount(root, "clusterResources"), shape: outline{open: true}}
	if len(c.nodes) == 0 {
		c.addPartition(r.cluster, "", at)
	}
	hasApps := len(c.apps) > 0
	root.Walk(func(e *xmltree.Element) {
		if path := text(e, "queueName"); path != "" && e != root && len(fairChildren(e)) == 0 {
			app := liveApp{name: path[strings.LastIndex(path, ".")+1:], queue: path, at: in.at(e.Start)}
			used := in.amount(e, "usedResources")
			if r.shape.leaves = append(r.shape.leaves, path); !hasApps {
				c.addUsage(app, used, in.whole(e, "allocatedContainers"))
			}
			asks := in.amount(e, "demandResources").Sub(used)
			c.addDemand(app, resource.Of(asks.Memory, max(asks.VCores, 0)), in.whole(e, "pendingContainers"))
		}
	})
	j.note(report.Note, at, "this reply cannot tell preemption settings and timeouts, placement rules, user limits or node sizes, so defaults stand in; "+
		"weights are inferred from the steady shares, and maxAMShare where an active queue shows its limit")
	j.conf(j.siteConf(true, nil, c.conf(at, true)))
	j.point(at)
	j.printf("%s: |\n  <allocations>\n", scenario.Allocations)
	r.queue(root, "    ", 1)
	j.printf("  </allocations>\n")
	j.workload(in, c, r.shape)
}

// fairChildren reads both forms: releases before 2.8 have no queue member inside childQueues.
func fairChildren(e *xmltree.Element) []*xmltree.Element {
	all := append(children(e, "childQueues", "queue"), children(e, "childQueues")...)
	return slices.DeleteFunc(all, func(q *xmltree.Element) bool { return child(q, "queueName") == nil })
}

func (r *fairReader) queue(e *xmltree.Element, indent string, weight float64) {
	in, path, below := r.in, text(e, "queueName"), fairChildren(e)
	r.point(in.at(e.Start))
	r.printf("%s<queue name=\"%s\">\n", indent, escapeXML(path[strings.LastIndex(path, ".")+1:]))
	element := func(needed bool, name, value string) {
		if needed {
			r.printf("%s  <%s>%s</%s>\n", indent, name, escapeXML(value), name)
		}
	}
	least, most := in.amount(e, "minResources"), r.maximum(child(e, "maxResources"))
	policy, apps := strings.ToLower(text(e, "schedulingPolicy")), in.number(e, "maxApps")
	amShare := in.number(e, "amMaxResources", "memory") / max(in.number(e, "fairResources", "memory"), 1)
	element(weight != 1, "weight", decimal(weight))
	element(least != resource.Amount{}, "minResources", digits(least.Memory)+" mb, "+digits(least.VCores)+" vcores")
	element(most != "", "maxResources", most)
	element(apps < math.MaxInt32 && child(e, "maxApps") != nil, "maxRunningApps", digits(int64(apps)))
	element(len(below) == 0 && amShare > 0 && amShare <= 1 && math.Abs(amShare-0.5) > 0.005, "maxAMShare", decimal(math.Round(amShare*100)/100))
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
	all := resource.Of(cmp.Or(r.cluster.Memory, math.MaxInt32), cmp.Or(r.cluster.VCores, math.MaxInt32))
	if most.VCores = cmp.Or(most.VCores, all.VCores); e == nil || all.FitsIn(most) {
		return ""
	}
	return digits(most.Memory) + " mb, " + digits(most.VCores) + " vcores"
}

// weights gives siblings the ratios of their steady shares, with the smallest as 1.
func (r *fairReader) weights(siblings []*xmltree.Element) []float64 {
	weights, least := make([]float64, len(siblings)), math.Inf(1)
	for i, e := range siblings {
		if weights[i] = r.in.number(e, "steadyFairResources", "memory"); weights[i] > 0 {
			least = min(least, weights[i])
		}
	}
	for i, share := range weights {
		if weights[i] = math.Round(share/least*100) / 100; math.IsInf(least, 1) {
			weights[i] = 1
		}
	}
	return weights
}
