package importer

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/further"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Four such nodes make 100 GB, so that a percentage reads as gigabytes.
const (
	starterNodes   = 4
	starterMemory  = 25 * 1024
	starterVCores  = 25
	starterFurther = 8
	starterApps    = 12
	starterTasks   = 2000
)

// The starter's timeline: the cluster fills, is contested, and is watched a while longer as tasks end.
const (
	longestFillSeconds = 300
	contestedSeconds   = 35
	watchedSeconds     = 75
)

// StarterNote begins the warning about a starter cluster or workload.
const StarterNote = "the input has no "

// workload writes nodes and apps: the cluster's own where the input has them, and otherwise starters.
func (j *job) workload(in *input, cluster *snapshot, shape outline) {
	if j.pastedWorkload(cluster) {
		return
	}
	at := in.at(in.start)
	noNodes := len(cluster.nodes) == 0 && len(j.given.nodesFrom) == 0
	noApps := len(cluster.apps) == 0 && !cluster.isIdle && !j.given.hasApps
	switch {
	case noNodes && noApps:
		j.problems.Warn(report.Note, at, StarterNote+"nodes or apps, so it gets a starter cluster and workload; change them to match yours")
	case noNodes:
		j.problems.Warn(report.Note, at, StarterNote+"nodes, so it gets a starter cluster; change it to match yours")
	case noApps:
		j.problems.Warn(report.Note, at, StarterNote+"apps, so it gets a starter workload; change it to match yours")
	}
	j.point(at)
	if noNodes {
		j.starters = append(j.starters, "nodes")
		j.comment("Starter cluster: made up, not yours. Change the count and sizes.")
		cluster.nodes = j.starterNodes(at, shape, cluster.held().MaxEach(j.given.demand()))
	}
	j.nodes(cluster.nodes)
	if j.given.hasApps {
		return
	}
	if len(j.given.nodesFrom) > 0 {
		cluster.nodes = j.given.nodeGroups()
	}
	j.point(at)
	fullSeconds := int64(0)
	if noApps {
		j.starters = append(j.starters, "apps")
		fullSeconds = j.starterApps(shape, cluster)
	} else {
		j.apps(cluster.apps)
	}
	j.point(at)
	j.printf("until: %ds\n", fullSeconds+watchedSeconds)
}

// siteAllocation reads a bound on a container's memory, under whichever of its two keys counts.
func (j *job) siteAllocation(p *setting.Property, otherwise int64) int64 {
	return j.siteNumber(setting.ByResourceType(p).Key, j.siteNumber(p.Key, otherwise))
}

func (j *job) starterNodes(at report.Position, shape outline, held resource.Amount) []nodeGroup {
	size := resource.Of(
		j.siteNumber("yarn.nodemanager.resource.memory-mb", starterMemory),
		j.siteNumber("yarn.nodemanager.resource.cpu-vcores", starterVCores),
	)
	needed := shape.promised.MaxEach(held)
	size = j.withStarterResources(size, needed)
	count := int64(starterNodes)
	for _, kind := range resource.KindsOf(size) {
		count = max(count, divideUp(needed.Get(kind), size.Get(kind)))
	}
	// Bigger nodes keep a large cluster quick to run.
	const mostNodes = 200
	scale := divideUp(count, mostNodes)
	size = size.Map(func(n int64) int64 { return min(n*scale, limit.Amount) })
	nodes := []nodeGroup{{count: divideUp(count, scale), size: size, at: at}}
	for _, label := range shape.labels {
		nodes = append(nodes, nodeGroup{count: 1, size: size, label: label, at: at})
	}
	return nodes
}

// withStarterResources gives a starter node each further resource that is listed or needed: as much as its
// NodeManager is set to have, or else enough for the usual request.
func (j *job) withStarterResources(size, needed resource.Amount) resource.Amount {
	listed, _ := j.siteProperty(setting.ResourceTypes.Key)
	for _, kind := range append(scenario.ListedKinds(listed.Value), resource.KindsOf(needed)...) {
		stated, _ := j.siteProperty("yarn.nodemanager.resource-type." + string(kind))
		unit, _ := j.siteProperty(setting.ResourceUnits.Name(string(kind)))
		n, err := further.Parse(stated.Value, strings.TrimSpace(unit.Value))
		if err != nil || n <= 0 {
			n = starterFurther
		}
		size = further.With(size, string(kind), digits(n))
	}
	return size
}

func wholeGigabytes(megabytes int64) int64 { return megabytes / 1024 * 1024 }

func divideUp(a, b int64) int64 { return (a + b - 1) / b }

// starterApps writes one app that fills the cluster, and others that arrive once it has. It returns that time.
func (j *job) starterApps(shape outline, cluster *snapshot) (fullSeconds int64) {
	total := cluster.total()
	leaves := shape.leaves
	if len(leaves) == 0 && shape.createsQueues {
		leaves = []string{"root.default"}
	}
	if len(leaves) == 1 {
		leaves = append(leaves, leaves[0])
	}
	least := j.siteAllocation(setting.MinimumAllocationMB, 1024)
	most := j.siteAllocation(setting.MaximumAllocationMB, 8192)
	am := min(max(least, 1024), most)
	// A task has 2 GB: less in a cluster too small for 16 of them, and more in one that they would take long to fill.
	usual := min(2048, wholeGigabytes(total.Memory/16))
	task := min(max(am, usual, wholeGigabytes(total.Memory/starterTasks)), most)
	tasks := min(divideUp(total.Memory, task), starterTasks*10)
	count := min(len(leaves), starterApps)
	taken := map[string]bool{}
	// A node takes one container a second.
	fillSeconds := divideUp(tasks, max(cluster.nodeCount(), 1)) + 1
	fullSeconds = min(divideUp(fillSeconds, 10)*10, longestFillSeconds)
	taskSeconds := fullSeconds + contestedSeconds
	j.comment(fmt.Sprintf("Starter workload: made up, not yours. The first app takes all that it may; the others arrive at %ds, "+
		"and get room by preemption or as its tasks end after %ds.", fullSeconds, taskSeconds))
	j.printf("apps:")
	if count == 0 {
		j.printf(" []")
	}
	j.printf("\n")
	for i := range count {
		queue := leaves[i*len(leaves)/count]
		name := scenario.ShortName(queue)
		name = name[:min(len(name), 100)] + "-job"
		for taken[name] {
			name += strconv.Itoa(i + 1)
		}
		taken[name] = true
		j.printf("  - name: %s\n    queue: %s\n    user: user%d\n", scalar(name), scalar(queue), i+1)
		asked := 3 * tasks
		if i > 0 {
			j.printf("    submit: %ds\n", fullSeconds)
			asked = 2 * tasks
		}
		j.printf("    am: {memory: %d, vcores: 1}\n", am)
		j.printf("    tasks:\n      - {count: %d, memory: %d, vcores: 1, duration: %ds}\n", asked, task, taskSeconds)
	}
	return fullSeconds
}
