package generate

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// timeline is a Capacity Scheduler scenario in the making.
type timeline struct {
	*Source
	Scenario
	file properties
	// unit is the minimum allocation, and nodeSize the largest node's memory.
	unit, nodeSize int
	labels         []string
	legacyMode     bool
	preempting     bool
	// contested says that the timeline is made to preempt.
	contested bool
	sizeBased bool
	// local says that some tasks name every node.
	local bool
	// mapsGroups says that a mapping fails for a user who is in no group.
	mapsGroups bool
	leaves     []string
	// partOf is about the part of the cluster that each of the leaves is guaranteed.
	partOf map[string]float64
	// managed and flexible are the parents that create queues, one way or the other.
	managed, flexible []string
	names, nodeCount  int
}

// properties are the lines of a capacity-scheduler.xml, without the common prefix.
type properties [][2]string

func (p *properties) set(key string, value any) { *p = append(*p, [2]string{key, fmt.Sprint(value)}) }

func (p properties) xml() string {
	var out strings.Builder
	out.WriteString("<configuration>\n")
	for _, line := range p {
		fmt.Fprintf(&out, "<property><name>%s%s</name><value>%s</value></property>\n", setting.CapacityPrefix, line[0], line[1])
	}
	return out.String() + "</configuration>\n"
}

// CapacityTimeline makes a small cluster with a capacity-scheduler.xml, apps that contend for it, and events.
func CapacityTimeline(s *Source) Scenario {
	t := &timeline{Source: s, Scenario: Scenario{Conf: map[string]any{}}, partOf: map[string]float64{}}
	t.legacyMode = !t.Chance(10) || !t.uses(setting.CapacityVectors)
	t.contested = t.Chance(88)
	t.chooseCluster()
	t.chooseSchedulerSettings()
	t.choosePace()
	t.choosePreemption()
	t.chooseChildren("root", t.chooseForm(percentForm, true), t.labels, 0, 1)
	t.giveRootItsLabels()
	t.chooseMappings()
	seconds := 3 * t.Between(0, 14)
	apps := t.Between(1, 9)
	if t.contested {
		seconds = max(seconds, t.addContest())
		apps = t.Between(1, 6)
	}
	for range apps {
		t.Apps = append(t.Apps, t.chooseApp(len(t.Apps), seconds))
	}
	t.chooseEvents(seconds)
	if t.Chance(4) && len(t.Events) == 0 {
		t.spoil()
	}
	t.CapacityScheduler = t.file.xml()
	t.Until = Seconds(seconds)
	t.mixFiles(seconds)
	return t.Scenario
}

// sometimes sets a property of the file in so many cases out of a hundred.
func (t *timeline) sometimes(percent int, key string, values ...any) {
	if t.Chance(percent) {
		t.file.set(key, Pick(t.Source, values...))
	}
}

func (t *timeline) sometimesInConf(percent int, p *setting.Property, values ...any) {
	if t.Chance(percent) {
		t.Conf[p.Key] = Pick(t.Source, values...)
	}
}

func (t *timeline) chooseCluster() {
	t.unit = Pick(t.Source, 1024, 1024, 512, 700, 1)
	t.nodeSize = t.unit*t.Between(4, 16) + Pick(t.Source, 0, 0, t.unit/3)
	t.Conf[setting.MinimumAllocationMB.Key] = t.unit
	t.Conf[setting.MaximumAllocationMB.Key] = t.unit * Pick(t.Source, 8, 16, 6)
	// The first node is the largest and is never removed, so no request outgrows the cluster.
	t.Nodes = []Node{{Count: t.Between(1, 5), Memory: t.nodeSize, VCores: 16}}
	if t.contested {
		// On a smaller cluster, the AMs hold most of what could be taken.
		t.Nodes[0].Count = t.Between(3, 6)
	}
	if t.Chance(40) {
		t.Nodes = append(t.Nodes, t.chooseNodes(""))
	}
	for _, label := range []string{"gpu", "ssd"}[:Pick(t.Source, 0, 0, 0, 1, 1, 2)] {
		nodes := t.chooseNodes(label)
		if t.Chance(50) {
			nodes.Exclusive = new(bool)
		}
		t.labels = append(t.labels, label)
		if !t.Chance(5) {
			t.Nodes = append(t.Nodes, nodes)
		}
	}
	for _, nodes := range t.Nodes {
		t.nodeCount += nodes.Count
	}
}

func (t *timeline) chooseNodes(label string) Node {
	return Node{Count: t.Between(1, 3), Memory: t.nodeSize - t.Between(0, t.nodeSize/2), VCores: Pick(t.Source, 8, 4, 16, 3), Label: label}
}

func (t *timeline) chooseSchedulerSettings() {
	t.sometimes(40, "resource-calculator", setting.DominantCalculator)
	t.sometimes(75, "maximum-am-resource-percent", 0.5, 1, 0.3, 0.25, 0)
	if t.contested {
		t.file.set("user-limit-factor", Pick(t.Source, 100, -1, 10))
	} else {
		t.sometimes(20, "user-limit-factor", 2, 100, -1)
	}
	t.sometimes(10, "reservations-continue-look-all-nodes", false)
	t.sometimes(4, "maximum-applications", 30, 8, 3)
	t.sometimes(4, "global-queue-max-application", 2, 5)
	t.sometimes(5, "max-parallel-apps", 2, 4)
	t.sometimes(5, "user.max-parallel-apps", 1, 3)
	t.sometimes(5, "user.alice.max-parallel-apps", 1, 2)
	t.sometimesInConf(60, setting.MaxApplicationPriority, 10, 2)
	t.sometimesInConf(10, setting.MinimumAllocationVCores, 2)
	t.sometimesInConf(10, setting.AMOnSharedLabels, true)
	t.sizeBased = t.Chance(15)
	if !t.legacyMode {
		t.file.set("legacy-queue-mode.enabled", false)
	}
}

func (t *timeline) choosePreemption() {
	t.preempting = t.contested || t.Chance(60)
	if !t.preempting {
		return
	}
	t.Conf[setting.MonitorEnabled.Key] = true
	t.Conf[setting.MaxWaitBeforeKill.Key] = Pick(t.Source, 3000, 6000, 15000)
	t.sometimesInConf(70, setting.PreemptionPerRound, 1, 0.3)
	t.sometimesInConf(80, setting.NaturalTermination, 1, 0.5)
	t.sometimesInConf(50, setting.DeadZone, 0)
	t.sometimesInConf(25, setting.SelectForReservations, true)
	t.sometimesInConf(15, setting.CountReservations, true)
	t.sometimesInConf(15, setting.ConservativeDRF, true)
	t.sometimesInConf(3, setting.ObserveOnly, true)
	if t.Chance(20) {
		t.Conf[setting.Balance.Key] = true
		t.Conf[setting.BalanceWaitBeforeKill.Key] = 3000
	}
	if t.Chance(45) {
		t.Conf[setting.IntraQueuePreemption.Key] = true
		t.sometimesInConf(50, setting.IntraQueueOrder, "priority_first")
		t.sometimesInConf(50, setting.IntraQueueLimit, 1, 0.5)
		t.sometimesInConf(30, setting.IntraQueueThreshold, 0.1, 1)
	}
	if t.Chance(20) {
		t.Conf[setting.PriorityPreemption.Key] = true
		t.Conf[setting.PriorityPreemptionDelay.Key] = Pick(t.Source, 0, 6000)
		t.sometimesInConf(30, setting.PriorityPreemptionMoves, true)
		t.file.set("root.ordering-policy", "priority-utilization")
	}
}

func (t *timeline) chooseApp(index, seconds int) App {
	app := App{Name: "app" + strconv.Itoa(index+1), Queue: t.chooseTarget(), User: Pick(t.Source, "alice", "bob", "carol", "d.lee")}
	if app.Queue == "" || t.Chance(10) || t.mapsGroups {
		app.Groups = Pick(t.Source, []string{"staff"}, []string{"staff", "q1", "q2"}, []string{"q2", "ops"})
	}
	if t.Chance(20) {
		app.Count = t.Between(2, 5)
	}
	if t.Chance(35) {
		app.Priority = new(t.Between(0, 5))
	}
	submit := 0
	if t.Chance(55) {
		submit = t.Between(0, seconds*2/3)
		app.Submit = Seconds(submit)
	}
	if t.Chance(20) {
		app.Finish = Seconds(submit + t.Between(1, seconds+1))
	}
	if index > 0 && t.Chance(8) {
		app.WaitsFor = []string{t.Apps[t.Between(0, index-1)].Name}
	}
	// Under size-based weights, Hadoop slips an unmanaged app past the AM limit by accident.
	if !t.Chance(12) || t.sizeBased {
		app.AM = new(t.chooseRequest(2, 8))
	}
	for range Pick(t.Source, 1, 1, 2, 0, 3) {
		task := t.chooseRequest(Pick(t.Source, 1, 2, 4, 6), 30)
		task.Count = t.Between(1, Pick(t.Source, 4, 12, 40))
		if t.Chance(45) {
			task.Duration = Seconds(t.Between(1, 15))
		}
		app.Tasks = append(app.Tasks, task)
	}
	t.paceApp(&app)
	return app
}

func (t *timeline) chooseRequest(units, labelChance int) Request {
	r := Request{Memory: t.unit*t.Between(1, units) - Pick(t.Source, 0, 0, t.unit/4), VCores: Pick(t.Source, 1, 1, 1, 2, 4)}
	if len(t.labels) > 0 && t.Chance(labelChance) {
		r.Label = Pick(t.Source, t.labels...)
	}
	return r
}

// chooseTarget names a queue: mostly a leaf, and at times one to be created, none, or one that cannot take apps.
func (t *timeline) chooseTarget() string {
	switch {
	case len(t.managed) > 0 && t.Chance(60), t.Chance(4):
		return ""
	case len(t.flexible) > 0 && t.Chance(55):
		return Pick(t.Source, t.flexible...) + Pick(t.Source, ".x", ".y", ".team.z", ".team.w", ".a.b.c")
	case len(t.leaves) == 0, t.Chance(2):
		return Pick(t.Source, "root", "nowhere", "root.q1.nowhere")
	}
	path := Pick(t.Source, t.leaves...)
	if t.Chance(30) {
		return lastName(path)
	}
	return t.nameOf(path)
}

func (t *timeline) chooseEvents(seconds int) {
	// A refresh that fail-on-exceeding-parent-capacity stops leaves Hadoop's queues half changed, which is not modelled.
	refreshable := !strings.Contains(t.file.xml(), "fail-on-exceeding")
	for at := t.Between(1, 15); at <= seconds && t.Chance(35); at += t.Between(1, 12) {
		event := Event{At: Seconds(at)}
		switch kind := t.Between(0, 3); {
		case kind == 0:
			event.AddNodes = []Node{t.chooseNodes("")}
			t.nodeCount += event.AddNodes[0].Count
		case kind == 1 && t.nodeCount > 1 && !t.hasRemovedNode():
			event.RemoveNodes = []string{"node" + strconv.Itoa(t.Between(2, t.nodeCount))}
		case !refreshable || len(t.leaves) == 0:
			continue
		case kind == 2:
			event.Conf = t.chooseChange()
		default:
			event.CapacityScheduler = t.chooseNewFile()
		}
		t.Events = append(t.Events, event)
	}
}

func (t *timeline) hasRemovedNode() bool {
	for _, event := range t.Events {
		if len(event.RemoveNodes) > 0 {
			return true
		}
	}
	return false
}

func (t *timeline) chooseChange() map[string]any {
	leaf := Pick(t.Source, t.leaves...)
	change := Pick(t.Source,
		[2]any{setting.QueueUserLimitFactor.Name(leaf), 3}, [2]any{setting.QueueMaximumAMPercent.Name(leaf), 0.9},
		[2]any{setting.QueueState.Name(leaf), "STOPPED"}, [2]any{setting.OrderingPolicy.Name(leaf), "fair"},
		[2]any{setting.OrderingPolicy.Name(leaf), "fifo"}, [2]any{setting.QueueMaxParallelApps.Name(leaf), 5},
		[2]any{setting.QueueMinimumUserLimitPercent.Name(leaf), 20}, [2]any{setting.DisablePreemption.Name(leaf), true},
		[2]any{setting.MonitorEnabled.Key, true})
	return map[string]any{fmt.Sprint(change[0]): change[1]}
}
