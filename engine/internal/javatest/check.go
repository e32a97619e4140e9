package javatest

import "strings"

// counter names what a verify call counts.
type counter struct {
	app   int
	field string
}

// check turns a verify or an assertion into an expectation, and reports whether it could.
func (m *machine) check(c value) bool {
	on := c.receiver()
	if !c.named("handle", "assertEquals", "isEqualTo", "verifyZeroInteractions", "verifyNoInteractions") || len(m.tests) == 0 && !m.round() {
		return false
	}
	if m.repeated {
		m.note(c.at, "this checks a later round on a state that the test holds still; later steps here are live, so it is left out")
		return true
	}
	switch {
	case c.named("handle"):
		return on.named("verify") && m.verify(on.item(1), c.item(0), c.at)
	case c.named("isEqualTo"):
		return on.named("assertThat") && m.assertFigure(c.item(0), on.item(0), c.at)
	case c.named("assertEquals"):
		// JUnit 4 puts its message first and JUnit 5 last; people swap the other two.
		for i := range 2 {
			if m.assertFigure(c.item(i), c.item(i+1), c.at) || m.assertFigure(c.item(i+1), c.item(i), c.at) {
				return true
			}
		}
		return false
	}
	m.expectNoEvent(c.at)
	return true
}

func (m *machine) expect(e Expectation) {
	last := &m.tests[len(m.tests)-1]
	last.Expect = append(last.Expect, e)
}

func (m *machine) expectNoEvent(at int) {
	for _, field := range []string{"marked", "killed", "reservationsDropped"} {
		m.expect(Expectation{App: EveryApp, Field: field, At: at})
	}
}

func (m *machine) verify(mode, event value, at int) bool {
	e := Expectation{Field: "marked", At: at}
	if !e.bound(mode) {
		return false
	}
	if event.named("isA", "any") && e.Max == 0 {
		m.expectNoEvent(at)
		return true
	}
	matcher := event.item(0)
	app, ok := m.appIndex(matcher.item(0))
	if e.App = app; !ok || !event.named("argThat") {
		return false
	}
	if matcher.named("IsPreemptionRequestForQueueAndNode") {
		return m.verifyOnNode(e)
	}
	if len(matcher.items) > 1 {
		e.Field = eventFields[matcher.item(1).text]
	}
	if !matcher.named("IsPreemptionRequestFor") || e.Field == "" {
		return false
	}
	if key := (counter{app, e.Field}); e.Min == e.Max {
		m.counted[key] = e.Min
		e.Min = max(0, e.Min-m.countedBefore[key])
		e.Max = e.Min
	}
	m.expect(e)
	return true
}

// verifyOnNode keeps what a count on one node says about the app's total.
func (m *machine) verifyOnNode(e Expectation) bool {
	if e.Min <= 0 {
		return false
	}
	m.note(e.At, "expectations count per app, not per node, so this became a lower bound for the app")
	last := &m.tests[len(m.tests)-1]
	for i := range last.Expect {
		if earlier := &last.Expect[i]; m.spend(1) && earlier.App == e.App && earlier.Field == e.Field && earlier.Max < 0 {
			earlier.Min += e.Min
			return true
		}
	}
	e.Max = -1
	m.expect(e)
	return true
}

// bound reads one of Mockito's verification modes.
func (e *Expectation) bound(mode value) bool {
	count := mode.item(0)
	n := int64(count.number)
	switch counted := count.kind == numberValue && n >= 0; {
	case mode.kind == opaque && mode.at == 0: // left out
		e.Min, e.Max = 1, 1
	case mode.named("never"):
	case mode.named("atLeastOnce"):
		e.Min, e.Max = 1, -1
	case mode.named("times") && counted:
		e.Min, e.Max = n, n
	case mode.named("atLeast") && counted:
		e.Min, e.Max = n, -1
	case mode.named("atMost") && counted:
		e.Min, e.Max = -1, n
	default:
		return false
	}
	return true
}

// appIndex finds the app that an ApplicationAttemptId names. Matrix tests count apps from 0, mock tests from 1.
func (m *machine) appIndex(id value) (int, bool) {
	number, first := id.item(0), 1
	if m.next.Matrix != nil {
		first = m.firstApp
	}
	switch letter := strings.TrimPrefix(id.text, "app"); {
	case id.named("getAppAttemptId"):
	case id.named("newInstance"):
		number = id.item(0).item(1)
	case id.named("appF"):
		m.note(id.at, "Hadoop's test class gives appF the id of appE, so this is read as appE")
		number = numberAt(0, 4, true)
	case id.kind == symbol && len(letter) == 1 && letter[0] >= 'A' && letter[0] <= 'Z':
		number = numberAt(0, float64(letter[0]-'A'), true)
	}
	index := int(min(number.number, 1<<30)) - first
	return index, number.kind == numberValue && index >= 0
}

// assertFigure matches policy.getQueuePartitions().get(queue).get(partition).member.getMemorySize().
func (m *machine) assertFigure(want, got value, at int) bool {
	member := got.receiver()
	partition := member.receiver()
	queue := partition.receiver()
	e := Expectation{
		Queue: queue.item(0).text, Partition: partition.item(0).text, Field: queueFields[member.text], Resource: "memory",
		Min: int64(want.number), Max: int64(want.number), At: at,
	}
	if got.named("getVirtualCores") {
		e.Resource = "vcores"
	}
	ok := want.kind == numberValue && got.named("getMemory", "getMemorySize", "getVirtualCores") && e.Field != "" && e.Queue != "" &&
		queue.receiver().named("getQueuePartitions") && queue.item(0).kind == textValue && partition.item(0).kind == textValue
	if ok {
		m.expect(e)
	}
	return ok
}
