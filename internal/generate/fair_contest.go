package generate

// A contest is an app that fills the cluster and a later one that is starved by it. It stands among the other queues
// and apps of a timeline, so that preemption meets their awkward settings too.

// drawContestQueues adds a leaf for each side.
func (m *fairMaker) drawContestQueues() {
	m.seconds += 12
	m.Until = Seconds(m.seconds)
	late := []string{
		xmlElement("weight", Pick(m.Source, 1, 3, 10)),
		xmlElement("fairSharePreemptionTimeout", m.Between(0, 3)),
		xmlElement("fairSharePreemptionThreshold", Pick(m.Source, 1, 1, 0.8)),
	}
	m.root.children = append(m.root.children,
		&fairQueue{name: "early", policy: "fair"},
		&fairQueue{name: "late", policy: Pick(m.Source, "fair", "fifo"), settings: late})
}

func (m *fairMaker) drawContestApps() {
	early := App{Name: "early", Queue: "root.early", User: "dee", Tasks: []Request{{Count: 200, Memory: m.drawMemory(2), VCores: 1}}}
	late := App{Name: "late", Queue: "root.late", User: "eve", Submit: Seconds(m.Between(m.seconds/4, m.seconds/2))}
	if m.Chance(40) {
		early.AM = &Request{Memory: m.unit, VCores: 1}
	}
	for range m.Between(1, 2) {
		late.Tasks = append(late.Tasks, Request{Count: m.Between(2, 20), Memory: m.drawMemory(2), VCores: 1})
	}
	m.paceApp(&early)
	m.paceApp(&late)
	m.Apps = append(m.Apps, early, late)
}
