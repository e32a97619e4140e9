package javatest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// harness is the state of Hadoop's test class as a method runs.
type harness struct {
	next       Test // what the next round would run on
	tests      []Test
	notes      []Piece
	directives []Piece
	maxCaps    []string // from a directive, since the string form has no vcores in that row
	inSetup    bool
	inRepairs  bool
	changed    bool // since the last round
	repeated   bool // the last round ran on the same state as the one before
	// The mocks count on from one policy to the next until setup() or reset() is called.
	firstApp, nextApp int
	counted           map[counter]int64
	countedBefore     map[counter]int64
}

const maxNotes = 100

func (m *machine) runTest(name string, body method) []Test {
	m.harness, m.variables = harness{}, map[string]value{}
	m.setup()
	m.block(body.start, body.end)
	if len(m.tests) == 0 && !m.round() {
		return nil
	}
	m.flushNotes()
	for i := range m.tests {
		t := &m.tests[i]
		if t.Name, t.At, t.Directives = name, int(m.tokens[body.start].at), m.directives; i > 0 {
			t.Name = fmt.Sprintf("%s#%d", name, i+1)
		}
	}
	return m.tests
}

func (m *machine) note(at int, message string) {
	if !m.inSetup && !m.inRepairs && len(m.notes) < maxNotes {
		m.notes = append(m.notes, Piece{message, at})
	}
}

func (m *machine) flushNotes() {
	last := &m.tests[len(m.tests)-1]
	last.Notes, m.notes = append(last.Notes, m.notes...), nil
}

func (m *machine) direct(d Piece) {
	// An export sets production's values above this line, since Hadoop's harness starts from others.
	if strings.HasPrefix(d.Text, "defaults:") {
		m.next.Conf = nil
	}
	if strings.HasPrefix(d.Text, Repairs+":") {
		m.inRepairs = true
	} else if cells, ok := strings.CutPrefix(d.Text, "maxCap:"); ok {
		m.maxCaps = strings.Fields(cells)
	} else if m.spend(100) {
		m.directives = append(m.directives, d)
	}
}

func (m *machine) setup() {
	if m.inSetup {
		return
	}
	m.next.Conf, m.nextApp, m.counted, m.changed = nil, 0, map[counter]int64{}, true
	m.inSetup = true
	for _, name := range []string{"setup", "setUp"} {
		if own, ok := m.methods[name]; ok {
			m.callHelper(own, nil)
		}
	}
	m.inSetup = false
}

func (m *machine) set(name string, v value, at int) bool {
	if v.named("class", "getName", "getCanonicalName") && v.receiver().kind == symbol {
		for v.named("class", "getName", "getCanonicalName") {
			v = v.receiver()
		}
		return name == setting.ResourceCalculator.Key && m.setCalculator(v)
	}
	if !v.known() || !m.spend(len(m.next.Conf)) {
		return false
	}
	// Earlier rounds keep the list that they ran with.
	m.next.Conf = slices.DeleteFunc(slices.Clone(m.next.Conf), func(s Setting) bool { return s.Name == name })
	m.next.Conf, m.changed = append(m.next.Conf, Setting{name, v.text, at}), true
	return true
}

func (m *machine) setCalculator(class value) bool {
	return class.named("DominantResourceCalculator", "DefaultResourceCalculator") &&
		m.set(setting.ResourceCalculator.Key, textAt(class.at, calculators+class.text), class.at)
}

// assign gives the harness's own fields their meaning, and reports whether name is one of them.
func (m *machine) assign(name string, v value) bool {
	switch {
	case name == "setAMContainer" && v.kind == boolValue:
		m.next.AMContainers = v.text == "true"
		return true
	case name == "setAMResourcePercent":
		return m.set(setting.MaximumAMPercent.Key, v, v.at)
	case name == "preemptEvenly":
		return m.set(setting.PreemptEvenly.Key, v, v.at)
	case name == "setLabeledContainer" && v.text == "true":
		m.note(v.at, "setLabeledContainer is not modelled; use a mock test for labels")
		return true
	case v.named("buildPolicy"):
		return m.call(v) || m.notBuilt(v)
	}
	m.setCalculator(v)
	return false
}

func (m *machine) notBuilt(call value) bool {
	m.note(call.at, "the arguments of "+call.text+" are not in the text, or are not plain values")
	return true
}

// call reports whether it understood a call.
func (m *machine) call(c value) bool {
	on := c.receiver()
	switch {
	case c.kind != symbol:
		return false
	case c.named("buildPolicy"):
		return m.buildMatrix(c.item(0), c.item(1)) && m.useDominant(c.item(2))
	case c.named("buildEnv"):
		return m.buildMock(c.items) && m.useDominant(c.item(4))
	case c.named("updateQueueConfig") && c.item(0).kind == textValue:
		m.next.Mock[2], m.changed = c.item(0).pieces, true
	case c.named("editSchedule"):
		return (!on.named("buildPolicy") || m.call(on)) && m.round()
	case isSetup(c.text):
		m.setup()
	case c.named("reset", "clearInvocations"):
		m.counted, m.changed = map[counter]int64{}, true
	case c.named("thenReturn") && on.named("when"):
		return m.stub(on.item(0), c.item(0))
	case c.named("setLevel", "println", "debug", "info"):
	case strings.HasPrefix(c.text, "set") && c.on != nil:
		return m.configure(c)
	default:
		if helper, ok := m.methods[c.text]; ok && c.on == nil {
			return m.callHelper(helper, c.items)
		}
		return m.check(c)
	}
	return true
}

func (m *machine) stub(call, answer value) bool {
	if call.named("getResourceCalculator") {
		return m.setCalculator(answer) || answer.named("rc", "resourceCalculator")
	}
	return call.named("getConfiguration") || call.named("getTime") && answer.text == "0"
}

func (m *machine) useDominant(flag value) bool {
	return flag.text != "true" || m.setCalculator(value{kind: symbol, at: flag.at, text: "DominantResourceCalculator"})
}

func (m *machine) configure(c value) bool {
	key := c.item(0)
	if name, ok := clusterSetters[c.text]; ok {
		return m.set(name, key, c.at)
	}
	if c.named("setResourceComparator") {
		return m.set(setting.ResourceCalculator.Key, key, c.at)
	}
	if key.kind != textValue {
		return false
	}
	if suffix, ok := queueSetters[c.text]; ok {
		return m.set(setting.CapacityPrefix+key.text+"."+suffix, c.item(1), c.at)
	}
	return c.named("set", "setBoolean", "setInt", "setLong", "setFloat", "setDouble", "setClass") && m.set(key.text, c.item(1), c.at)
}

// buildMatrix takes eight rows, or the three rows of counts and five of resources that the string form has.
func (m *machine) buildMatrix(counts, resources value) bool {
	rows := counts.items
	if counts.kind != listValue || len(rows) == 0 {
		return false
	}
	stringForm := len(rows) == 3 && len(resources.items) == 5
	if r := resources.items; stringForm {
		rows = []value{r[0], rows[0], r[1], r[2], r[3], rows[1], r[4], rows[2]}
	}
	matrix := make([][]Piece, len(rows))
	for i, row := range rows {
		if row.kind != listValue || len(row.items) == 0 || !m.spend(len(row.items)*tokenCost) {
			return false
		}
		for column, cell := range row.items {
			text := cell.text
			switch {
			case i == 1 && column < len(m.maxCaps) && strings.HasPrefix(m.maxCaps[column], text+":"):
				text = m.maxCaps[column]
			case !cell.known():
				text = m.text[cell.at:min(len(m.text), cell.at+40)]
				text = text[:strings.IndexAny(text+",", ",}\r\n")]
			case stringForm && cell.kind == textValue && !strings.Contains(text, ":") && text != "0" && text != "-1":
				text += ":0" // a string cell has no vcores unless it says so
			}
			matrix[i] = append(matrix[i], Piece{text, cell.at})
		}
	}
	m.next.Matrix, m.next.Mock, m.changed = matrix, [4][]Piece{}, true
	m.firstApp = m.nextApp
	if len(rows) == 8 {
		for column, apps := range rows[5].items {
			if column > 0 && rows[7].item(column).number == 0 {
				m.nextApp += int(min(max(apps.number, 0), 1<<20))
			}
		}
	}
	return true
}

func (m *machine) buildMock(parts []value) bool {
	if len(parts) < 4 || slices.ContainsFunc(parts[:4], func(v value) bool { return v.kind != textValue }) {
		return false
	}
	m.next.Matrix, m.changed = nil, true
	for i := range m.next.Mock {
		m.next.Mock[i] = parts[i].pieces
	}
	return true
}

// round stands for policy.editSchedule(). A text that never builds its policy is read by its variables' usual names.
func (m *machine) round() bool {
	m.inRepairs = false
	if v := m.variables; m.next.Matrix == nil && m.next.Mock[0] == nil && !m.buildMatrix(v["qData"], v["resData"]) &&
		!m.buildMock([]value{v["labelsConfig"], v["nodesConfig"], v["queuesConfig"], v["appsConfig"]}) {
		return false
	}
	if m.repeated = !m.changed; m.repeated || !m.spend(1000+len(m.counted)) {
		return true
	}
	if len(m.tests) > 0 {
		m.flushNotes()
	}
	m.tests, m.changed = append(m.tests, m.next), false
	m.countedBefore = maps.Clone(m.counted)
	return true
}
