package javatest

import "strings"

// counter names what a verify call counts.
type counter struct {
	app   int
	field string
}

// check turns a verify or an assertion into an expectation, and reports whether it could.
func (m *machine) check(call value) bool {
	if !call.named("handle", "assertEquals", "isEqualTo", "verifyZeroInteractions", "verifyNoInteractions") {
		return false
	}
	if !m.ensureRound() {
		return false
	}
	if m.repeated {
		m.note(call.at, "this checks a later round on a state that the test holds still; later steps here are live, so it is left out")
		return true
	}
	on := call.receiver()
	switch {
	case call.named("handle"):
		return on.named("verify") && m.verify(on.item(1), call.item(0), call.at)
	case call.named("isEqualTo"):
		return on.named("assertThat") && m.assertFigure(call.item(0), on.item(0), call.at)
	case call.named("assertEquals"):
		return m.assertEquals(call)
	}
	m.expectNoEvent(call.at)
	return true
}

// assertEquals tries each order of the arguments: JUnit 4 puts its message first and JUnit 5 last, and people swap
// the other two.
func (m *machine) assertEquals(call value) bool {
	for i := range 2 {
		first, second := call.item(i), call.item(i+1)
		if m.assertFigure(first, second, call.at) || m.assertFigure(second, first, call.at) {
			return true
		}
	}
	return false
}

func (m *machine) expect(e Expectation) {
	last := m.lastTest()
	last.Expect = append(last.Expect, e)
}

func (m *machine) expectNoEvent(at int) {
	for _, field := range []string{"marked", "killed", "reservationsDropped"} {
		m.expect(Expectation{App: EveryApp, Field: field, At: at})
	}
}

// verify reads verify(dispatcher, mode).handle(event).
func (m *machine) verify(mode, event value, at int) bool {
	e := Expectation{Field: "marked", At: at}
	if !e.readMode(mode) {
		return false
	}
	if event.named("isA", "any") && e.Max == 0 {
		m.expectNoEvent(at)
		return true
	}
	matcher := event.item(0)
	app, found := m.appIndex(matcher.item(0))
	if !found || !event.named("argThat") {
		return false
	}
	e.App = app
	if matcher.named("IsPreemptionRequestForQueueAndNode") {
		return m.verifyOnNode(e)
	}
	if len(matcher.items) > 1 {
		e.Field = eventFields[matcher.item(1).text]
	}
	if !matcher.named("IsPreemptionRequestFor") || e.Field == "" {
		return false
	}
	if e.Min == e.Max {
		// Mockito's count includes the earlier rounds, and each of our tests has one.
		key := counter{app, e.Field}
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
	last := m.lastTest()
	for i := range last.Expect {
		earlier := &last.Expect[i]
		boundsSameCounter := earlier.App == e.App && earlier.Field == e.Field && earlier.Max < 0
		if m.spend(1) && boundsSameCounter {
			earlier.Min += e.Min
			return true
		}
	}
	e.Max = unbounded
	m.expect(e)
	return true
}

// unbounded is the Min or Max of an expectation that has none.
const unbounded = -1

// readMode sets the bounds from one of Mockito's verification modes, and reports whether it knows the mode.
func (e *Expectation) readMode(mode value) bool {
	argument := mode.item(0)
	count := int64(argument.number)
	hasCount := argument.kind == numberValue && count >= 0
	leftOut := mode.kind == opaque && mode.at == 0
	switch {
	case leftOut:
		e.Min, e.Max = 1, 1
	case mode.named("never"):
		e.Min, e.Max = 0, 0
	case mode.named("atLeastOnce"):
		e.Min, e.Max = 1, unbounded
	case mode.named("times") && hasCount:
		e.Min, e.Max = count, count
	case mode.named("atLeast") && hasCount:
		e.Min, e.Max = count, unbounded
	case mode.named("atMost") && hasCount:
		e.Min, e.Max = unbounded, count
	default:
		return false
	}
	return true
}

// appIndex finds the app that an ApplicationAttemptId names. Matrix tests count apps from 0, mock tests from 1.
func (m *machine) appIndex(id value) (int, bool) {
	first := 1
	if m.next.Matrix != nil {
		first = m.firstApp
	}
	letter := strings.TrimPrefix(id.text, "app")
	namedByLetter := id.kind == symbol && len(letter) == 1 && letter[0] >= 'A' && letter[0] <= 'Z'
	var number value
	switch {
	case id.named("newInstance"):
		number = id.item(0).item(1)
	case id.named("appF"):
		m.note(id.at, "Hadoop's test class gives appF the id of appE, so this is read as appE")
		number = numberAt(0, 'E'-'A', true)
	case namedByLetter:
		number = numberAt(0, float64(letter[0]-'A'), true)
	default: // Such as getAppAttemptId(2).
		number = id.item(0)
	}
	index := int(min(number.number, 1<<30)) - first
	return index, number.kind == numberValue && index >= 0
}

// assertFigure matches policy.getQueuePartitions().get(queue).get(partition).member.getMemorySize().
func (m *machine) assertFigure(want, got value, at int) bool {
	member := got.receiver()
	getPartition := member.receiver()
	getQueue := getPartition.receiver()
	queue, partition := getQueue.item(0), getPartition.item(0)
	field := queueFields[member.text]

	namesQueue := getQueue.receiver().named("getQueuePartitions") && queue.kind == textValue && queue.text != ""
	namesFigure := field != "" && got.named("getMemory", "getMemorySize", "getVirtualCores")
	if !namesQueue || !namesFigure || partition.kind != textValue || want.kind != numberValue {
		return false
	}
	e := Expectation{
		Queue: queue.text, Partition: partition.text, Field: field, Resource: "memory",
		Min: int64(want.number), Max: int64(want.number), At: at,
	}
	if got.named("getVirtualCores") {
		e.Resource = "vcores"
	}
	m.expect(e)
	return true
}
