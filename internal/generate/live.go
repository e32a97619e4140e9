package generate

import (
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// liveMaker builds a timeline for a whole ResourceManager, which runs in real time and has its own hash order.
// So the timeline is short, and an app's count of containers never hangs on which of two like victims is chosen.
type liveMaker struct {
	*Source
	Scenario
	fair bool
	// unit is the size of a container in MB, and slots is how many of them the cluster holds.
	unit, slots int
	// queues holds the Capacity Scheduler's file, and elements the XML inside each of the Fair Scheduler's queues.
	queues   properties
	elements map[string]string
}

// liveStories are told in turn, by each scheduler. More than half of them end in kills.
var liveStories = []func(*liveMaker){
	(*liveMaker).lateArrival,
	(*liveMaker).amLimit,
	(*liveMaker).twoArrivals,
	(*liveMaker).waves,
	(*liveMaker).insideOneQueue,
	(*liveMaker).earlyArrival,
	(*liveMaker).lateArrival,
	(*liveMaker).launcher,
	(*liveMaker).changedShares,
	(*liveMaker).largeTasks,
}

// LiveTimeline makes the index-th timeline for a whole ResourceManager. The index chooses the scheduler and the story.
func LiveTimeline(s *Source, index int) Scenario {
	m := &liveMaker{Source: s, fair: index%2 == 1, elements: map[string]string{}}
	m.Pace = "heartbeat"
	m.Conf = map[string]any{}
	m.Until = Seconds(48)
	m.unit = Pick(s, 1024, 2048)
	nodes := s.Between(3, 5)
	slotsPerNode := Pick(s, 4, 8)
	m.slots = nodes * slotsPerNode
	m.Nodes = []Node{{Count: nodes, Memory: slotsPerNode * m.unit, VCores: 16}}
	m.choosePace()
	m.chooseQueues()
	liveStories[index/2%len(liveStories)](m)
	if m.fair {
		m.Allocations = m.allocations()
	} else {
		m.CapacityScheduler = m.queues.xml()
	}
	return m.Scenario
}

func (m *liveMaker) choosePace() {
	if m.Chance(25) {
		m.Conf[setting.NodeHeartbeatInterval.Key] = Pick(m.Source, 2000, 500)
	}
	switch choice := m.Between(0, 3); {
	case choice == 0:
	case m.fair:
		m.Conf[fairPrefix+"assignmultiple"] = true
		if choice > 1 {
			m.Conf[fairPrefix+"dynamic.max.assign"] = false
			m.Conf[fairPrefix+"max.assign"] = Pick(m.Source, 2, 3, -1)
		}
	case choice == 1:
		m.queues.set("per-node-heartbeat.maximum-offswitch-assignments", m.Between(2, 4))
	case choice == 2:
		m.queues.set("per-node-heartbeat.maximum-offswitch-assignments", 8)
		m.queues.set("per-node-heartbeat.maximum-container-assignments", m.Between(2, 3))
	default:
		m.queues.set("per-node-heartbeat.multiple-assignments-enabled", false)
	}
}

var liveQueues = []string{"etl", "adhoc", "ml"}

// chooseQueues gives three leaves that may each take the whole cluster, and AMs all the room they want.
func (m *liveMaker) chooseQueues() {
	shares := Pick(m.Source, []int{50, 25, 25}, []int{25, 50, 25}, []int{20, 40, 40}, []int{30, 45, 25})
	m.queues.set("maximum-am-resource-percent", 1)
	m.queues.set("root.queues", strings.Join(liveQueues, ","))
	for i, name := range liveQueues {
		m.queues.set("root."+name+".capacity", shares[i])
		m.queues.set("root."+name+".user-limit-factor", 10)
		m.elements[name] = xmlElement("weight", shares[i])
	}
}

func (m *liveMaker) allocations() string {
	var file strings.Builder
	file.WriteString("<allocations>\n" + xmlElement("queueMaxAMShareDefault", -1) + m.elements["root"] + "\n")
	for _, name := range liveQueues {
		fmt.Fprintf(&file, "<queue name=%q>%s</queue>\n", name, m.elements[name])
	}
	return file.String() + "</allocations>\n"
}

// preempt turns preemption on. The Capacity Scheduler's wait is no whole number of rounds: at one that is, a
// millisecond of jitter decides which round kills.
func (m *liveMaker) preempt() {
	if m.fair {
		m.Conf[fairPrefix+"preemption"] = true
		m.Conf[fairPrefix+"waitTimeBeforeKill"] = Pick(m.Source, 3000, 5000, 8000)
		m.elements["root"] = xmlElement("defaultFairSharePreemptionTimeout", m.Between(2, 5)) +
			xmlElement("defaultFairSharePreemptionThreshold", Pick(m.Source, 0.5, 0.8, 1))
		return
	}
	m.Conf[setting.MonitorEnabled.Key] = true
	m.Conf[setting.PreemptionPrefix+"max_wait_before_kill"] = Pick(m.Source, 1500, 4500, 7500)
	m.Conf[setting.PreemptionPrefix+"total_preemption_per_round"] = Pick(m.Source, 0.1, 0.3, 1)
	m.Conf[setting.PreemptionPrefix+"natural_termination_factor"] = Pick(m.Source, 0.2, 0.5, 1)
}

// add appends an app with one group of tasks, and returns it for further choices.
func (m *liveMaker) add(name, queue string, submit, tasks int) *App {
	startup := Pick(m.Source, "", "", "1500ms", "2500ms")
	// The Fair Scheduler preempts for local tasks only on the node or rack whose name hashes first.
	local := m.Chance(30) && m.Conf[fairPrefix+"preemption"] == nil
	m.Apps = append(m.Apps, App{
		Name: name, Queue: "root." + queue, Submit: Seconds(submit),
		AM:    &Request{Memory: m.unit, VCores: 1, Startup: startup},
		Tasks: []Request{{Count: tasks, Memory: m.unit, VCores: 1, Local: local}},
	})
	return &m.Apps[len(m.Apps)-1]
}

// fill has one app take the whole cluster, and returns a second by which it has.
func (m *liveMaker) fill() (full int) {
	m.add("hog", "etl", 0, m.slots+m.Between(0, 4))
	slotsPerNode := m.slots / m.Nodes[0].Count
	if m.Conf[setting.NodeHeartbeatInterval.Key] == 2000 {
		return 5 + 2*slotsPerNode
	}
	return 5 + slotsPerNode
}

func (m *liveMaker) lateArrival() {
	m.preempt()
	full := m.fill()
	m.add("late", "adhoc", full+m.Between(0, 2), m.Between(m.slots/4, m.slots))
}

func (m *liveMaker) twoArrivals() {
	m.preempt()
	full := m.fill()
	m.add("second", "adhoc", full, m.Between(2, m.slots/4))
	m.add("third", "ml", full+m.Between(3, 8), m.Between(1, 2))
}

// earlyArrival is where the instant pace invents kills: the second app comes while there is still room.
func (m *liveMaker) earlyArrival() {
	m.preempt()
	m.fill()
	// Local tasks fill the cluster within one round, and the second app would race with that round.
	m.Apps[0].Tasks[0].Local = false
	m.add("early", "adhoc", m.Between(1, 3), m.Between(m.slots/4, m.slots/2))
}

func (m *liveMaker) insideOneQueue() {
	m.preempt()
	full := m.fill()
	urgent := m.add("urgent", "etl", full, m.Between(2, m.slots/3))
	if !m.fair {
		urgent.Priority = new(5)
		m.Conf["yarn.cluster.max-application-priority"] = 10
		m.Conf[setting.PreemptionPrefix+"intra-queue-preemption.enabled"] = true
		m.Conf[setting.PreemptionPrefix+"intra-queue-preemption.max-allowable-limit"] = Pick(m.Source, 0.2, 0.5)
	}
}

// changedShares has the operator give a starved queue more by refreshQueues, and then add a node.
func (m *liveMaker) changedShares() {
	m.preempt()
	full := m.fill()
	m.add("late", "adhoc", full, m.slots)
	event := Event{At: Seconds(full + 9)}
	if m.fair {
		before := m.elements["adhoc"]
		m.elements["adhoc"] = xmlElement("weight", 200)
		event.Allocations = m.allocations()
		m.elements["adhoc"] = before
	} else {
		prefix := setting.CapacityPrefix + "root."
		event.Conf = map[string]any{prefix + "etl.capacity": 15, prefix + "adhoc.capacity": 75, prefix + "ml.capacity": 10}
	}
	m.Events = []Event{event, {At: Seconds(42), AddNodes: []Node{{Count: 1, Memory: 2 * m.unit, VCores: 16}}}}
}

// largeTasks has tasks of two slots wait for room that small ones free, so that nodes are reserved.
func (m *liveMaker) largeTasks() {
	full := m.fill()
	m.Apps[0].Tasks[0].Count = m.slots - 2
	m.Apps[0].Tasks[0].Duration = Seconds(full + m.Between(3, 8))
	large := m.add("large", "adhoc", full, m.Between(2, 4))
	large.Tasks[0].Memory = 2 * m.unit
	large.Tasks[0].Duration = Seconds(m.Between(5, 9))
}

// amLimit has room for two or three AMs, and more apps than that.
func (m *liveMaker) amLimit() {
	share := (float64(m.Between(2, 3)) + 0.25) / float64(m.slots)
	m.queues.set("root.etl.maximum-am-resource-percent", fmt.Sprintf("%.3f", share))
	m.elements["etl"] += xmlElement("maxAMShare", fmt.Sprintf("%.3f", share))
	for i := range m.Between(5, 7) {
		job := m.add(fmt.Sprint("job", i+1), "etl", i, m.Between(1, 2))
		job.Tasks[0].Duration = Seconds(m.Between(5, 12))
	}
}

// waves has more tasks than room, then a second group of them.
func (m *liveMaker) waves() {
	job := m.add("job", "etl", 0, m.slots*m.Between(2, 3))
	job.Tasks[0].Duration = Seconds(m.Between(5, 9))
	job.Tasks = append(job.Tasks, Request{Count: m.Between(2, 6), Memory: m.unit, VCores: 1, Duration: Seconds(m.Between(3, 6))})
}

// launcher has an app wait for a job, beside an unmanaged one that ends at a set time, while a node leaves.
func (m *liveMaker) launcher() {
	launcher := m.add("launcher", "ml", 0, 0)
	launcher.Tasks = nil
	launcher.WaitsFor = []string{"job"}
	job := m.add("job", "etl", 2, m.slots/2)
	job.Tasks[0].Duration = Seconds(m.Between(8, 14))
	// It takes only what the others leave, so that a second's delay cannot decide who gets the room.
	shell := m.add("shell", "adhoc", 4, m.slots/2-2)
	shell.AM = nil
	shell.Finish = Seconds(m.Between(40, 44))
	m.Events = []Event{{At: Seconds(33), RemoveNodes: []string{"node2"}}}
}
