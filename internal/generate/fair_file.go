package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// fairQueue is a queue of a generated allocation file.
type fairQueue struct {
	name, policy string
	parent       bool
	settings     []string
	children     []*fairQueue
	// fragile marks what a reload cannot be compared on: a queue that Hadoop does not create, on whose removal it
	// fails, or a cap on containers, which yarnlab applies once for each app.
	fragile bool
}

func xmlElement(name string, value any) string { return fmt.Sprintf("<%s>%v</%s>", name, value, name) }

func (q *fairQueue) xml() string {
	text := `<queue name="` + q.name + `"`
	if q.parent && len(q.children) == 0 {
		text += ` type="parent"`
	}
	text += ">" + xmlElement("schedulingPolicy", q.policy) + strings.Join(q.settings, "") + "\n"
	for _, child := range q.children {
		text += child.xml()
	}
	return text + "</queue>\n"
}

func (q *fairQueue) paths(leavesOnly bool) (paths []string) {
	if !leavesOnly || !q.parent {
		paths = append(paths, q.name)
	}
	for _, child := range q.children {
		for _, path := range child.paths(leavesOnly) {
			paths = append(paths, q.name+"."+path)
		}
	}
	return paths
}

func (q *fairQueue) reloadable() bool {
	return !q.fragile && !slices.ContainsFunc(q.children, func(child *fairQueue) bool { return !child.reloadable() })
}

func (m *fairMaker) drawQueue(name string, depth int, parentPolicy string) *fairQueue {
	q := &fairQueue{name: name, parent: depth == 0 || depth < 4 && m.Chance(25)}
	m.drawSettings(q, parentPolicy)
	if m.Chance(2) && depth > 0 {
		q.policy = Pick(m.Source, "drf", "fifo")
		q.fragile = true
	}
	if m.Chance(5) {
		q.settings = append(q.settings, xmlElement("maxContainerAllocation", m.spell(m.unit*m.Between(1, 4), m.Between(1, 3))))
		q.fragile = true
	}
	if q.parent {
		for range Pick(m.Source, 2, 3, 1, 4, 6, 0) {
			q.children = append(q.children, m.drawChild(depth+1, q.policy))
		}
	}
	return q
}

// drawChild names queues so that the order of their paths is not that of the file.
func (m *fairMaker) drawChild(depth int, parentPolicy string) *fairQueue {
	m.queues++
	return m.drawQueue(fmt.Sprint(Pick(m.Source, "q", "q", "a", "Z"), m.queues), max(depth, m.queues/4), parentPolicy)
}

// redraw changes a tree for a reload: new settings, and leaves that go, come or become parents.
func (m *fairMaker) redraw(q *fairQueue, parentPolicy string) {
	if !q.parent && m.Chance(10) {
		q.parent = true
	}
	m.drawSettings(q, parentPolicy)
	q.children = slices.DeleteFunc(q.children, func(child *fairQueue) bool { return !child.parent && m.Chance(15) })
	for _, child := range q.children {
		m.redraw(child, q.policy)
	}
	if q.parent && m.Chance(25) {
		m.queues++
		child := &fairQueue{name: fmt.Sprint("n", m.queues)}
		m.drawSettings(child, q.policy)
		q.children = append(q.children, child)
	}
}

func (m *fairMaker) drawSettings(q *fairQueue, parentPolicy string) {
	policies := []string{"fair", "fair"}
	if parentPolicy == "drf" {
		policies = append(policies, "drf", "drf")
	}
	if !q.parent {
		policies = append(policies, "fifo")
	}
	if !q.parent && m.proposals {
		policies = append(policies, "priority", "priority")
	}
	q.policy = Pick(m.Source, policies...)
	q.settings = nil
	set := func(percent int, name string, value func() any) {
		if m.Chance(percent) {
			q.settings = append(q.settings, xmlElement(name, value()))
		}
	}
	oneOf := func(values ...any) func() any { return func() any { return Pick(m.Source, values...) } }
	set(45, "weight", oneOf(2, 3, 0, 0.5, 0.1, 7.3, 100, 0, -1))
	set(30, "minResources", func() any { return m.spell(m.Between(0, m.memory*2/3), m.Between(0, m.vcores/2)) })
	set(18, "maxResources", m.drawMaximum)
	set(15, "maxRunningApps", oneOf(2, 1, 3, 5, 4, 0))
	if q.parent {
		set(25, "maxChildResources", m.drawMaximum)
		if !m.Has(setting.FairLeafAMShare) {
			set(10, "maxAMShare", oneOf(0.1))
		}
	} else {
		set(50, "maxAMShare", oneOf("-1.0f", 1, 0.2, 0.4, 0.1, 0.75, 0.9, 0, 1.5))
	}
	if m.preempts {
		set(25, "minSharePreemptionTimeout", oneOf(0, 1, 3))
		set(25, "fairSharePreemptionTimeout", oneOf(0, 2, 5))
		set(25, "fairSharePreemptionThreshold", oneOf(1, 0.8, 0.3, 0))
		set(6, "allowPreemptionFrom", oneOf(false, true))
	}
}

// spell writes an amount in one of the ways that Hadoop reads.
func (m *fairMaker) spell(memory, vcores int) string {
	spellings := []string{"%d mb, %d vcores", "%dMB,%dvcores", "%[2]d vcores %[1]d.5 mb"}
	if m.Has(setting.FairNamedResources) {
		spellings = append(spellings, "memory-mb=%d, vcores=%d")
	}
	return fmt.Sprintf(Pick(m.Source, spellings...), memory, vcores)
}

func (m *fairMaker) drawMaximum() any {
	kinds := []string{"amount", "amount", "percent"}
	percentages := []string{"%[1]d%%", "%d.5%% memory, %d%% cpu"}
	if m.Has(setting.FairNamedResources) {
		kinds = append(kinds, "one")
		percentages = append(percentages, "vcores=%d%%, memory-mb=%d%%")
	}
	switch Pick(m.Source, kinds...) {
	case "percent":
		return fmt.Sprintf(Pick(m.Source, percentages...), m.Between(10, 110), m.Between(0, 100))
	case "one":
		return Pick(m.Source, fmt.Sprint("vcores=", m.Between(0, m.vcores)), fmt.Sprint("memory-mb=", m.Between(0, m.memory)))
	}
	return m.spell(m.Between(m.unit, m.memory), m.Between(0, m.vcores))
}

func (m *fairMaker) drawFile() string {
	text := "<allocations>\n" + m.root.xml()
	set := func(percent int, name string, values ...any) {
		if m.Chance(percent) {
			text += xmlElement(name, Pick(m.Source, values...)) + "\n"
		}
	}
	set(25, "queueMaxAMShareDefault", -1, 1, 0.3)
	set(10, "queueMaxAppsDefault", 6, 3)
	set(15, "userMaxAppsDefault", 2, 1, 4)
	set(5, "queueMaxResourcesDefault", "80%", m.spell(m.memory/2, m.vcores))
	set(15, "defaultQueueSchedulingPolicy", "drf")
	if m.Chance(15) {
		text += `<user name="ann">` + xmlElement("maxRunningApps", m.Between(0, 3)) + "</user>\n"
	}
	if m.preempts {
		set(85, "defaultFairSharePreemptionTimeout", 0, 1, 2, 4)
		set(50, "defaultMinSharePreemptionTimeout", 0, 2)
		set(60, "defaultFairSharePreemptionThreshold", 1, 0.9, 0.7)
		set(40, "queuePlacementPolicy", m.drawRules())
	}
	if m.proposals {
		set(30, "clusterMaxAMShare", 0.3, 1, -1)
	}
	return text + "</allocations>\n"
}

// drawRules makes a policy in which the last rule, and no other, is terminal.
func (m *fairMaker) drawRules() string {
	parent := Pick(m.Source, m.root.paths(false)...)
	underParent := `<rule name="default" queue="` + parent + `"/>`
	rules := Pick(m.Source, `<rule name="specified"/>`, `<rule name="specified" create="false"/>`, `<rule name="specified"/>`, "")
	if !m.Has(setting.FairPlacementRules) {
		return rules + m.drawOlderRules(underParent)
	}
	for range m.Between(0, 2) {
		rules += Pick(m.Source,
			`<rule name="user" create="false"/>`,
			`<rule name="primaryGroup" create="false"/>`,
			`<rule name="secondaryGroupExistingQueue"/>`,
			`<rule name="default" queue="`+parent+`" create="false"/>`,
			`<rule name="nestedUserQueue"><rule name="primaryGroup" create="false"/></rule>`,
			`<rule name="nestedUserQueue"><rule name="secondaryGroupExistingQueue"/></rule>`,
			`<rule name="user"><rule name="specified" create="false"/></rule>`,
			`<rule name="secondaryGroupExistingQueue">`+underParent+`</rule>`,
		)
	}
	return rules + Pick(m.Source, `<rule name="default"/>`, `<rule name="reject"/>`, `<rule name="user"/>`, `<rule name="primaryGroup"/>`, underParent,
		`<rule name="nestedUserQueue">`+underParent+`</rule>`, `<rule name="primaryGroup"><rule name="user"/></rule>`)
}

// drawOlderRules ends a policy as Hadoop took it before YARN-8967.
func (m *fairMaker) drawOlderRules(underParent string) (rules string) {
	uncreated := strings.Replace(underParent, "/>", ` create="false"/>`, 1)
	for range m.Between(0, 2) {
		inner := Pick(m.Source, `<rule name="primaryGroup" create="false"/>`, `<rule name="secondaryGroupExistingQueue"/>`,
			`<rule name="user" create="false"/>`, `<rule name="specified" create="false"/>`)
		parent := Pick(m.Source, inner, underParent, `<rule name="primaryGroup"/>`, `<rule name="reject"/>`)
		rules += Pick(m.Source, inner, `<rule name="nestedUserQueue"`+Pick(m.Source, "", "", ` create="false"`)+">"+parent+"</rule>")
	}
	return rules + Pick(m.Source, `<rule name="default"/>`, `<rule name="reject"/>`, `<rule name="user"/>`, `<rule name="primaryGroup"/>`,
		underParent, uncreated)
}
