package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// snapshot is a cluster as the ResourceManager's replies show it.
type snapshot struct {
	nodes     []nodeGroup
	apps      []liveApp
	hasDemand bool // the apps list what they ask for
}

type nodeGroup struct {
	count int64
	size  resource.Amount
	label string
	at    report.Position
}

// liveApp is an app with what it holds at 0 s and what it still asks for.
type liveApp struct {
	name, queue, user, label string
	priority                 int64
	started                  int64
	managed                  bool
	holds                    resource.Amount
	containers               int64
	asks                     []containerGroup
	at                       report.Position
}

type containerGroup struct {
	count int64
	size  resource.Amount
	label string
}

// readSnapshot reads the replies of /nodes and /apps.
func (j *job) readSnapshot() *snapshot {
	cluster := &snapshot{}
	for _, in := range j.replies {
		for _, reply := range in.parsed().replies {
			cluster.addNodes(in, children(reply, "node"))
			for _, app := range children(reply, "app") {
				cluster.addApp(in, app)
			}
		}
	}
	slices.SortStableFunc(cluster.apps, func(a, b liveApp) int { return cmp.Compare(a.started, b.started) })
	return cluster
}

func (s *snapshot) addNodes(in *input, nodes []*xmltree.Element) {
	index := map[nodeGroup]int{}
	for _, e := range nodes {
		if state := strings.ToUpper(text(e, "state")); state != "RUNNING" && state != "DECOMMISSIONING" && state != "" {
			continue
		}
		like := nodeGroup{size: in.amount(e, "totalResource"), label: text(e, "nodeLabels")}
		if like.size.Memory == 0 {
			like.size = resource.Of(in.whole(e, "usedMemoryMB")+in.whole(e, "availMemoryMB"),
				cmp.Or(in.whole(e, "usedVirtualCores")+in.whole(e, "availableVirtualCores"), 8))
		}
		if _, seen := index[like]; !seen {
			index[like] = len(s.nodes)
			s.nodes = append(s.nodes, nodeGroup{size: like.size, label: like.label, at: in.at(e.Start)})
		}
		s.nodes[index[like]].count++
	}
}

func (s *snapshot) addApp(in *input, e *xmltree.Element) {
	if slices.Contains([]string{"FINISHED", "FAILED", "KILLED"}, strings.ToUpper(text(e, "state"))) {
		return
	}
	id := text(e, "id")
	sequenceNumber := id[max(strings.LastIndex(id, "_"), 0):]
	app := liveApp{
		name:       shorten(cmp.Or(text(e, "name"), "app")) + sequenceNumber,
		queue:      text(e, "queue"),
		user:       text(e, "user"),
		label:      partition(text(e, "appNodeLabelExpression")),
		priority:   in.whole(e, "priority"),
		started:    in.whole(e, "startedTime"),
		managed:    text(e, "unmanagedApplication") != "true",
		containers: in.whole(e, "runningContainers"),
		holds:      resource.Of(in.whole(e, "allocatedMB"), in.whole(e, "allocatedVCores")),
		at:         in.at(e.Start),
	}
	for _, request := range children(e, "resourceRequests") {
		// The requests for hosts and racks repeat those for anywhere.
		if count := in.whole(request, "numContainers"); count > 0 && text(request, "resourceName") == "*" {
			label := partition(text(request, "nodeLabelExpression"))
			app.asks = append(app.asks, containerGroup{count, in.amount(request, "capability"), label})
			s.hasDemand = true
		}
	}
	if app.containers <= 0 || app.holds.Memory <= 0 {
		app.containers = 0
		app.holds = resource.Amount{}
	}
	if app.containers == 0 && len(app.asks) == 0 {
		app.asks = []containerGroup{{1, resource.Of(2048, 1), app.label}}
	}
	s.apps = append(s.apps, app)
}

func partition(label string) string {
	if strings.HasPrefix(label, "<") { // <Not set>, <DEFAULT_PARTITION>
		return ""
	}
	return label
}

func shorten(name string) string {
	runes := []rune(strings.Join(strings.Fields(printable(name)), " "))
	return string(runes[:min(len(runes), 32)])
}

// addUsage stands in for /apps with one app for what a queue or a user holds.
func (s *snapshot) addUsage(app liveApp, holds resource.Amount, containers int64) {
	if holds.Memory > 0 {
		app.holds = holds
		app.containers = containersIn(holds, containers)
		s.apps = append(s.apps, app)
	}
}

// containersIn is the count that a reply states, or else a guess: one for each vcore, or for each 2 GB.
func containersIn(total resource.Amount, stated int64) int64 {
	return cmp.Or(stated, total.VCores, divideUp(total.Memory, 2048))
}

// addDemand adds one app for what a queue asks for.
func (s *snapshot) addDemand(app liveApp, asks resource.Amount, containers int64) {
	if asks.Memory > 0 && !s.hasDemand {
		app.name += "-pending"
		app.asks = divide(asks, containersIn(asks, containers), grain(asks.Memory), app.label)
		s.apps = append(s.apps, app)
	}
}

// addPartition stands in for /nodes with nodes of up to 128 GB that add up to a partition's size.
func (s *snapshot) addPartition(size resource.Amount, label string, at report.Position) {
	if size.Memory > 0 {
		count := min(divideUp(size.Memory, 128*1024), 1000)
		for _, g := range divide(resource.Of(size.Memory, cmp.Or(size.VCores, count*8)), count, grain(size.Memory), label) {
			s.nodes = append(s.nodes, nodeGroup{g.count, g.size, label, at})
		}
	}
}

// grain is the largest power of two, up to 1024, that divides an amount of memory.
func grain(memory int64) int64 { return (memory | 1024) & -(memory | 1024) }

// divide cuts an amount into count parts that are as alike as the grain of memory allows, the smallest first.
func divide(total resource.Amount, count, grain int64, label string) (groups []containerGroup) {
	grains := total.Memory / grain
	count = max(min(count, grains), 1)
	// The parts from these indexes on take what is left over.
	moreMemory := count - grains%count
	moreVCores := count - total.VCores%count
	from := int64(0)
	for _, to := range []int64{min(moreMemory, moreVCores), max(moreMemory, moreVCores), count} {
		size := resource.Of(grains/count*grain, total.VCores/count)
		if from >= moreMemory {
			size.Memory += grain
		}
		if from >= moreVCores {
			size.VCores++
		}
		if to > from {
			groups = append(groups, containerGroup{to - from, resource.Of(size.Memory, max(size.VCores, 1)), label})
		}
		from = to
	}
	return groups
}

func (s *snapshot) total() (sum resource.Amount) {
	for _, n := range s.nodes {
		if n.label == "" {
			sum = sum.Add(n.size.Times(int(n.count)))
		}
	}
	return sum
}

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
		sum = sum.Add(app.holds)
	}
	return sum
}

// groups are the containers that an app holds, and then those that it asks for.
func (app liveApp) groups() []containerGroup {
	return slices.Concat(app.running(), app.asks)
}

func (app liveApp) running() []containerGroup {
	if app.containers == 0 {
		return nil
	}
	step := grain(app.holds.Memory)
	for step > 1 && app.holds.Memory/step < app.containers {
		step /= 2
	}
	return divide(app.holds, app.containers, step, app.label)
}

// impliedConf is the settings that the apps' containers imply, where Hadoop's defaults would change their sizes.
func (s *snapshot) impliedConf(at report.Position, fair bool) (conf []scenario.Property) {
	least := int64(1024)
	most := resource.Of(8192, 4)
	for _, app := range s.apps {
		for _, g := range app.groups() {
			least = min(least, grain(g.size.Memory))
			most = most.MaxEach(g.size)
		}
	}
	set := func(needed bool, key string, value int64) {
		if needed {
			conf = append(conf, propertyAt(at, key, digits(value)))
		}
	}
	// The default calculator gives every container one vcore.
	if !fair && slices.ContainsFunc(s.apps, func(app liveApp) bool { return app.holds.VCores > app.containers }) {
		conf = append(conf, propertyAt(at, setting.ResourceCalculator.Key, setting.DominantCalculator))
	}
	set(least < 1024, setting.MinimumAllocationMB.Key, least)
	set(least < 1024 && fair, setting.FairIncrementMB.Key, least)
	set(most.Memory > 8192, setting.MaximumAllocationMB.Key, most.Memory)
	set(most.VCores > 4, setting.MaximumAllocationVCores.Key, most.VCores)
	return conf
}
