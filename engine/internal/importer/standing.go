package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// standing is a cluster as the ResourceManager's replies show it.
type standing struct {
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

// standing reads the replies of /nodes and /apps.
func (j *job) standing() *standing {
	c := &standing{}
	for _, in := range j.replies {
		for _, reply := range in.replies {
			c.addNodes(in, children(reply, "node"))
			for _, app := range children(reply, "app") {
				c.addApp(in, app)
			}
		}
	}
	slices.SortStableFunc(c.apps, func(a, b liveApp) int { return cmp.Compare(a.started, b.started) })
	return c
}

func (c *standing) addNodes(in *input, nodes []*xmltree.Element) {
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
			index[like] = len(c.nodes)
			c.nodes = append(c.nodes, nodeGroup{size: like.size, label: like.label, at: in.at(e.Start)})
		}
		c.nodes[index[like]].count++
	}
}

func (c *standing) addApp(in *input, e *xmltree.Element) {
	if slices.Contains([]string{"FINISHED", "FAILED", "KILLED"}, strings.ToUpper(text(e, "state"))) {
		return
	}
	id := text(e, "id")
	app := liveApp{
		name: shorten(cmp.Or(text(e, "name"), "app")) + id[max(strings.LastIndex(id, "_"), 0):], queue: text(e, "queue"), user: text(e, "user"),
		label: partition(text(e, "appNodeLabelExpression")), priority: in.whole(e, "priority"), started: in.whole(e, "startedTime"),
		managed: text(e, "unmanagedApplication") != "true", at: in.at(e.Start),
	}
	app.containers, app.holds = in.whole(e, "runningContainers"), resource.Of(in.whole(e, "allocatedMB"), in.whole(e, "allocatedVCores"))
	for _, request := range children(e, "resourceRequests") {
		// The requests for hosts and racks repeat those for anywhere.
		if count := in.whole(request, "numContainers"); count > 0 && text(request, "resourceName") == "*" {
			app.asks = append(app.asks, containerGroup{count, in.amount(request, "capability"), partition(text(request, "nodeLabelExpression"))})
			c.hasDemand = true
		}
	}
	if app.containers <= 0 || app.holds.Memory <= 0 {
		app.containers = 0
		app.holds = resource.Amount{}
	}
	if app.containers == 0 && len(app.asks) == 0 {
		app.asks = []containerGroup{{1, resource.Of(2048, 1), app.label}}
	}
	c.apps = append(c.apps, app)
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
func (c *standing) addUsage(app liveApp, holds resource.Amount, containers int64) {
	if holds.Memory > 0 {
		app.holds, app.containers = holds, cmp.Or(containers, holds.VCores, divideUp(holds.Memory, 2048))
		c.apps = append(c.apps, app)
	}
}

// addDemand adds one app for what a queue asks for.
func (c *standing) addDemand(app liveApp, asks resource.Amount, containers int64) {
	if asks.Memory > 0 && !c.hasDemand {
		app.name += "-pending"
		app.asks = divide(asks, cmp.Or(containers, asks.VCores, divideUp(asks.Memory, 2048)), grain(asks.Memory), app.label)
		c.apps = append(c.apps, app)
	}
}

// addPartition stands in for /nodes with nodes of up to 128 GB that add up to a partition's size.
func (c *standing) addPartition(size resource.Amount, label string, at report.Position) {
	if size.Memory > 0 {
		count := min(divideUp(size.Memory, 128*1024), 1000)
		for _, g := range divide(resource.Of(size.Memory, cmp.Or(size.VCores, count*8)), count, grain(size.Memory), label) {
			c.nodes = append(c.nodes, nodeGroup{g.count, g.size, label, at})
		}
	}
}

// grain is the largest power of two, up to 1024, that divides an amount of memory.
func grain(memory int64) int64 { return (memory | 1024) & -(memory | 1024) }

// divide cuts an amount into count parts that are as alike as the grain of memory allows, the smallest first.
func divide(total resource.Amount, count, grain int64, label string) (groups []containerGroup) {
	grains := total.Memory / grain
	count = max(min(count, grains), 1)
	moreMemory, moreVCores := count-grains%count, count-total.VCores%count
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

func (c *standing) total() (sum resource.Amount) {
	for _, n := range c.nodes {
		if n.label == "" {
			sum = sum.Add(resource.Of(n.size.Memory*n.count, n.size.VCores*n.count))
		}
	}
	return sum
}

// nodeCount counts the nodes without a label.
func (c *standing) nodeCount() (count int64) {
	for _, n := range c.nodes {
		if n.label == "" {
			count += n.count
		}
	}
	return count
}

func (c *standing) held() (sum resource.Amount) {
	for _, app := range c.apps {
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

// conf is the settings that the apps' containers imply, where Hadoop's defaults would change their sizes.
func (c *standing) conf(at report.Position, fair bool) (conf []scenario.Property) {
	least, most := int64(1024), resource.Of(8192, 4)
	for _, app := range c.apps {
		for _, g := range app.groups() {
			least, most = min(least, grain(g.size.Memory)), resource.Of(max(most.Memory, g.size.Memory), max(most.VCores, g.size.VCores))
		}
	}
	set := func(needed bool, key string, value int64) {
		if needed {
			conf = append(conf, scenario.Property{Key: key, Value: strconv.FormatInt(value, 10), KeyAt: at, ValueAt: at})
		}
	}
	// The default calculator gives every container one vcore.
	if !fair && slices.ContainsFunc(c.apps, func(app liveApp) bool { return app.holds.VCores > app.containers }) {
		conf = append(conf, scenario.Property{Key: setting.ResourceCalculator.Key, Value: setting.DominantCalculator, KeyAt: at, ValueAt: at})
	}
	set(least < 1024, setting.MinimumAllocationMB.Key, least)
	set(least < 1024 && fair, setting.FairIncrementMB.Key, least)
	set(most.Memory > 8192, setting.MaximumAllocationMB.Key, most.Memory)
	set(most.VCores > 4, setting.MaximumAllocationVCores.Key, most.VCores)
	return conf
}

func (j *job) nodes(nodes []nodeGroup) {
	j.printf("nodes:\n")
	for _, n := range nodes {
		j.point(n.at)
		j.printf("  - {count: %d, %s}\n", n.count, sized(n.size, n.label))
	}
}

func sized(size resource.Amount, label string) string {
	text := "memory: " + strconv.FormatInt(size.Memory, 10) + ", vcores: " + strconv.FormatInt(size.VCores, 10)
	if label != "" {
		text += ", label: " + scalar(label)
	}
	return text
}

func (j *job) apps(apps []liveApp) {
	if len(apps) > limit.Apps {
		j.problems.Refuse(apps[limit.Apps].at, "the replies make more than the limit of %d apps", limit.Apps)
		return
	}
	j.note(report.Note, apps[0].at, "a reply gives totals, so each app's containers are taken as alike and as running for ever, and are dealt to the nodes in turn")
	j.printf("apps:\n")
	taken := map[string]int{}
	for _, app := range apps {
		j.point(app.at)
		name := app.name
		for taken[name]++; taken[name] > 1; taken[name]++ {
			name += "." + strconv.Itoa(taken[name])
		}
		j.printf("  - name: %s\n    queue: %s\n", scalar(name), scalar(app.queue))
		if app.user != "" {
			j.printf("    user: %s\n", scalar(app.user))
		}
		if app.priority != 0 {
			j.printf("    priority: %d\n", app.priority)
		}
		j.containers(app)
	}
}

func (j *job) containers(app liveApp) {
	groups := app.groups()
	running := len(app.running())
	describe := func(i int) string {
		if i < running {
			return sized(groups[i].size, groups[i].label) + ", running: true"
		}
		return sized(groups[i].size, groups[i].label)
	}
	if app.managed {
		j.printf("    am: {%s}\n", describe(0))
		groups[0].count--
	}
	heading := "    tasks:\n"
	for i, g := range groups {
		if g.count > 0 {
			j.printf("%s      - {count: %d, %s}\n", heading, g.count, describe(i))
			heading = ""
		}
	}
}
