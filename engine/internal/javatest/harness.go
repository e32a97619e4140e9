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
	inRepairs  bool // after a Repairs directive, and before the next round
	changed    bool // since the last round
	repeated   bool // the last round ran on the same state as the one before
	// The mocks count on from one policy to the next until setup() or reset() is called.
	firstApp, nextApp int
	counted           map[counter]int64
	countedBefore     map[counter]int64
}

const maxNotes = 100

// runTest follows one method, and returns a test for each round in it.
func (m *machine) runTest(name string, body method) []Test {
	m.harness = harness{}
	m.variables = map[string]value{}
	m.setup()
	m.block(body.start, body.end)
	if !m.ensureRound() {
		return nil
	}
	m.flushNotes()
	for i := range m.tests {
		test := &m.tests[i]
		test.At = int(m.tokens[body.start].at)
		test.Directives = m.directives
		test.Name = name
		if i > 0 {
			test.Name = fmt.Sprintf("%s#%d", name, i+1)
		}
	}
	return m.tests
}

func (m *machine) lastTest() *Test { return &m.tests[len(m.tests)-1] }

func (m *machine) note(at int, message string) {
	if !m.inSetup && !m.inRepairs && len(m.notes) < maxNotes {
		m.notes = append(m.notes, Piece{message, at})
	}
}

// flushNotes gives the notes so far to the latest round.
func (m *machine) flushNotes() {
	last := m.lastTest()
	last.Notes = append(last.Notes, m.notes...)
	m.notes = nil
}

// applyDirective acts on a directive that bears on the harness, and keeps the others for the importer.
func (m *machine) applyDirective(d Piece) {
	// An export sets production's values above this line, since Hadoop's harness starts from others.
	if strings.HasPrefix(d.Text, "defaults:") {
		m.next.Conf = nil
	}
	if strings.HasPrefix(d.Text, Repairs+":") {
		m.inRepairs = true
	} else if cells, ok := strings.CutPrefix(d.Text, "maxCap:"); ok {
		m.maxCaps = strings.Fields(cells)
	} else if m.spend(directiveCost) {
		m.directives = append(m.directives, d)
	}
}

// setup starts the harness afresh, and runs the text's own setup method if it has one.
func (m *machine) setup() {
	if m.inSetup {
		return
	}
	m.next.Conf = nil
	m.nextApp = 0
	m.resetMocks()
	m.inSetup = true
	for _, name := range []string{"setup", "setUp"} {
		if own, ok := m.methods[name]; ok {
			m.callHelper(own, nil)
		}
	}
	m.inSetup = false
}

// resetMocks stands for Mockito's reset, after which verify counts from zero.
func (m *machine) resetMocks() {
	m.counted = map[counter]int64{}
	m.changed = true
}

// set gives a property a value, and reports whether the value is known.
func (m *machine) set(name string, v value, at int) bool {
	if namesClass(v) && v.receiver().kind == symbol {
		for namesClass(v) {
			v = v.receiver()
		}
		return name == setting.ResourceCalculator.Key && m.setCalculator(v)
	}
	if !v.known() || !m.spend(len(m.next.Conf)) {
		return false
	}
	// Earlier rounds keep the list that they ran with.
	m.next.Conf = slices.DeleteFunc(slices.Clone(m.next.Conf), func(s Setting) bool { return s.Name == name })
	m.next.Conf = append(m.next.Conf, Setting{name, v.text, at})
	m.changed = true
	return true
}

// namesClass reports whether v is a link of a chain such as X.class.getName().
func namesClass(v value) bool { return v.named("class", "getName", "getCanonicalName") }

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
		if !m.call(v) {
			m.note(v.at, "the arguments of "+v.text+" are not in the text, or are not plain values")
		}
		return true
	}
	m.setCalculator(v)
	return false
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
		m.next.Mock[mockQueues] = c.item(0).pieces
		m.changed = true
	case c.named("editSchedule"):
		if on.named("buildPolicy") && !m.call(on) {
			return false
		}
		return m.round()
	case isSetup(c.text):
		m.setup()
	case c.named("reset", "clearInvocations"):
		m.resetMocks()
	case c.named("thenReturn") && on.named("when"):
		return m.stub(on.item(0), c.item(0))
	case c.named("setLevel", "println", "debug", "info"):
		// Logging changes nothing.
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

// stub reads when(call).thenReturn(answer).
func (m *machine) stub(call, answer value) bool {
	if call.named("getResourceCalculator") {
		return m.setCalculator(answer) || answer.named("rc", "resourceCalculator")
	}
	startsClockAtZero := call.named("getTime") && answer.text == "0"
	return call.named("getConfiguration") || startsClockAtZero
}

// useDominant reads the last argument of buildPolicy or buildEnv, which chooses the dominant calculator.
func (m *machine) useDominant(flag value) bool {
	return flag.text != "true" || m.setCalculator(value{kind: symbol, at: flag.at, text: "DominantResourceCalculator"})
}

// configure reads a call of one of the configuration's setters.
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
	takesKey := c.named("set", "setBoolean", "setInt", "setLong", "setFloat", "setDouble", "setClass")
	return takesKey && m.set(key.text, c.item(1), c.at)
}

// round stands for policy.editSchedule(). It reports whether there is a state to run on.
func (m *machine) round() bool {
	m.inRepairs = false
	isBuilt := m.next.Matrix != nil || m.next.Mock[mockLabels] != nil
	if !isBuilt && !m.buildFromVariables() {
		return false
	}
	m.repeated = !m.changed
	if m.repeated || !m.spend(roundCost+len(m.counted)) {
		return true
	}
	if len(m.tests) > 0 {
		m.flushNotes()
	}
	m.tests = append(m.tests, m.next)
	m.changed = false
	m.countedBefore = maps.Clone(m.counted)
	return true
}

// ensureRound runs a round if the text has had none, and reports whether there is one now.
func (m *machine) ensureRound() bool {
	if len(m.tests) == 0 {
		m.round()
	}
	return len(m.tests) > 0
}
