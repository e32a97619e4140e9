package generate

import (
	"fmt"
	"strconv"
)

const fairPrefix = "yarn.scheduler.fair."

// fairMaker draws one scenario for the Fair Scheduler.
type fairMaker struct {
	*Source
	Scenario
	root *fairQueue
	// unit is the memory increment; sizes are drawn around its multiples.
	unit           int
	memory, vcores int
	nodes, seconds int
	queues         int
	// preempts adds timeouts and crowds the cluster; proposals adds what no release has.
	preempts, proposals bool
	// zeroSizes allows containers without memory or without vcores.
	zeroSizes bool
	// local allows tasks that name the nodes.
	local bool
}

// FairShares makes a timeline of shares, AM admission and running-app limits, without preemption.
func FairShares(s *Source) Scenario { return (&fairMaker{Source: s}).make() }

// FairPreemption makes a timeline with preemption, placement rules and events.
func FairPreemption(s *Source) Scenario { return (&fairMaker{Source: s, preempts: true}).make() }

// FairProposals is FairPreemption with the older preemption, the cluster's AM share and the priority options.
func FairProposals(s *Source) Scenario {
	m := &fairMaker{Source: s, preempts: true, proposals: true}
	scenario := m.make()
	scenario.Patches = map[string]bool{"YARN-4752": s.Chance(50), "cluster-am-share": s.Chance(30)}
	scenario.Conf["yarnlab.fair.priority-weight"] = s.Chance(30)
	scenario.Conf["yarnlab.fair.victim-scope"] = Pick(s, "policy", "all-queues", "most-over-queue")
	scenario.Conf[fairPrefix+"preemptionInterval"] = Pick(s, 1000, 2000, 5000)
	return scenario
}

func (m *fairMaker) make() Scenario {
	m.seconds = m.Between(0, 20)
	if m.preempts {
		m.seconds += 15
	}
	m.Until = Seconds(m.seconds)
	m.drawConf()
	m.drawPace()
	for range m.Between(1, 2) {
		m.Nodes = append(m.Nodes, m.drawNodes())
	}
	m.root = m.drawQueue("root", 0, "drf")
	contest := m.preempts && m.Chance(92)
	if contest {
		m.drawContestQueues()
	}
	m.Allocations = m.drawFile()
	for i := range m.Between(1, 10) {
		m.Apps = append(m.Apps, m.drawApp(i))
	}
	if contest {
		m.drawContestApps()
	}
	if m.Chance(35) {
		m.drawEvents()
	}
	return m.Scenario
}

// maybe sets a property to one of the values in this many cases out of a hundred.
func (m *fairMaker) maybe(percent int, key string, values ...any) {
	if m.Chance(percent) {
		m.Conf[key] = Pick(m.Source, values...)
	}
}

func (m *fairMaker) drawConf() {
	m.unit = Pick(m.Source, 1024, 1024, 512, 100, 1)
	m.zeroSizes = m.Chance(8)
	m.Conf = map[string]any{
		"yarn.scheduler.increment-allocation-mb": m.unit,
		"yarn.scheduler.minimum-allocation-mb":   Pick(m.Source, m.unit, m.unit, m.unit+m.unit/2),
		"yarn.scheduler.maximum-allocation-mb":   m.unit * Pick(m.Source, 8, 16, 4),
	}
	if m.zeroSizes {
		m.Conf["yarn.scheduler.minimum-allocation-mb"] = 0
		m.Conf["yarn.scheduler.minimum-allocation-vcores"] = 0
	}
	m.maybe(10, "yarn.scheduler.increment-allocation-vcores", 2)
	m.maybe(25, "yarn.scheduler.reservation-threshold.increment-multiple", 1, 0.09, 3.5)
	m.maybe(30, fairPrefix+"reservable-nodes", 0.5, 1, 0)
	m.maybe(35, fairPrefix+"assignmultiple", true)
	m.maybe(40, fairPrefix+"dynamic.max.assign", false)
	m.maybe(40, fairPrefix+"max.assign", 2, 3, 0)
	m.maybe(15, fairPrefix+"sizebasedweight", true)
	m.maybe(15, fairPrefix+"allow-undeclared-pools", false)
	m.maybe(30, fairPrefix+"user-as-default-queue", false)
	if m.preempts {
		m.Conf[fairPrefix+"preemption"] = true
		m.maybe(90, fairPrefix+"waitTimeBeforeKill", 0, 1000, 2500, 4000)
		m.maybe(85, fairPrefix+"waitTimeBeforeNextStarvationCheck", 0, 1000, 3000)
		m.maybe(75, fairPrefix+"preemption.cluster-utilization-threshold", 0, 0.3, 0.5)
		m.maybe(15, fairPrefix+"am.preemption", false)
		m.maybe(10, fairPrefix+"am.preemption.root.q1", false, true)
	}
}

func (m *fairMaker) drawNodes() Node {
	n := Node{Count: m.Between(1, 4), Memory: m.unit * m.Between(3, 16), VCores: Pick(m.Source, 16, 32, 8, 5)}
	if m.Chance(25) {
		n.Memory += m.Between(0, m.unit)
	}
	m.nodes += n.Count
	m.memory += n.Count * n.Memory
	m.vcores += n.Count * n.VCores
	return n
}

func (m *fairMaker) drawApp(index int) App {
	app := App{Name: "app" + strconv.Itoa(index+1), Queue: m.drawQueueName(), User: Pick(m.Source, "ann", "bob", "c.d")}
	submit := m.Between(0, m.seconds/2)
	if m.preempts && index < 2 {
		submit = 0
	}
	app.Submit = Seconds(submit)
	if m.Chance(25) {
		app.Finish = Seconds(submit + m.Between(0, m.seconds))
	}
	if m.Chance(40) {
		app.Groups = Pick(m.Source, []string{"q1"}, []string{"staff", "q2", "q1"}, []string{"q3", "x.y"})
	}
	if m.Chance(60) {
		app.AM = &Request{Memory: m.drawMemory(Pick(m.Source, 1, 2, 2, 5)), VCores: Pick(m.Source, 1, 1, 1, 1, 2, 2, 5)}
	}
	for range Pick(m.Source, 1, 1, 1, 2, 3, 0) {
		app.Tasks = append(app.Tasks, m.drawTasks())
	}
	if index > 0 && m.Chance(8) {
		app.WaitsFor = []string{m.Apps[m.Between(0, index-1)].Name}
	}
	if m.proposals || m.Chance(10) {
		app.Priority = new(m.Between(-1, 4))
	}
	if m.Chance(12) {
		app.Count = m.Between(2, 6)
	}
	m.paceApp(&app)
	return app
}

func (m *fairMaker) drawMemory(most int) int {
	size := m.unit * m.Between(1, most)
	if m.Chance(20) {
		size -= m.Between(0, m.unit-1)
	}
	return size
}

func (m *fairMaker) drawTasks() Request {
	tasks := Request{
		Count: m.Between(1, Pick(m.Source, 4, 12, 40)), Memory: m.drawMemory(Pick(m.Source, 1, 2, 3, 9)), VCores: Pick(m.Source, 1, 1, 1, 2, 4),
	}
	if m.zeroSizes && m.Chance(40) {
		*Pick(m.Source, &tasks.VCores, &tasks.Memory) = 0
	}
	timedPercent := 60
	if m.preempts {
		timedPercent = 30
	}
	if m.Chance(timedPercent) {
		tasks.Duration = Seconds(m.Between(1, 12))
	}
	return tasks
}

// drawQueueName is mostly a declared leaf, and otherwise anything that the placement rules must deal with.
func (m *fairMaker) drawQueueName() string {
	if leaves := m.root.paths(true); len(leaves) > 0 && m.Chance(80) {
		return Pick(m.Source, leaves...)
	}
	anyQueue := Pick(m.Source, m.root.paths(false)...)
	return Pick(m.Source, "", "", "default", "root.default", "fresh", "root.new.deep", anyQueue, anyQueue+".sub", anyQueue+".")
}

func (m *fairMaker) drawEvents() {
	at := func() string { return Seconds(m.Between(1, max(m.seconds, 1))) }
	if m.Chance(50) {
		m.Events = append(m.Events, Event{At: at(), RemoveNodes: []string{fmt.Sprint("node", m.Between(1, m.nodes))}})
	}
	if m.Chance(40) {
		m.Events = append(m.Events, Event{At: at(), AddNodes: []Node{m.drawNodes()}})
	}
	if m.Chance(60) && m.root.reloadable() {
		m.redraw(m.root, "drf")
		m.Events = append(m.Events, Event{At: at(), Allocations: m.drawFile()})
	}
}
