package export

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/matrix"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// expectations writes what Hadoop's harness can check as Java, and the rest as directives.
func (m *method) expectations() {
	apps := m.appIndexes()
	var rest []scenario.Expectation
	for _, e := range m.Expect {
		app, isApp := apps[e.Subject]
		inFirstRound := e.AtMs == 0
		switch {
		case inFirstRound && isApp && canVerify(e):
			m.verify(e, app)
		case inFirstRound && canAssert(e):
			m.assert(e)
		default:
			rest = append(rest, e)
		}
	}
	for _, e := range rest {
		text := wantYAML(e.Want)
		for _, field := range slices.Backward(e.Field) {
			text = "{" + yamlString(field) + ": " + text + "}"
		}
		if e.Section != "cluster" {
			text = "{" + yamlString(e.Subject) + ": " + text + "}"
		}
		m.direct("expect", fmt.Sprintf("{at: %s, %s: %s}", phrase.ShortTime(e.AtMs), e.Section, text))
	}
}

func (m *method) appIndexes() map[string]int {
	indexes := map[string]int{}
	for _, column := range m.Matrix {
		if column.Subqueues != 0 {
			continue
		}
		for range column.Apps {
			next := len(indexes)
			indexes[matrix.AppName(next)] = next
		}
	}
	if m.parsed != nil {
		for i := range m.parsed.Apps {
			indexes["app"+strconv.Itoa(i+1)] = i
		}
	}
	return indexes
}

// wantYAML writes what an expectation wants.
func wantYAML(value any) string {
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return yamlString(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case scenario.Range:
		var bounds []string
		if !math.IsInf(value.Min, 0) {
			bounds = append(bounds, "min: "+wantYAML(value.Min))
		}
		if !math.IsInf(value.Max, 0) {
			bounds = append(bounds, "max: "+wantYAML(value.Max))
		}
		return "{" + strings.Join(bounds, ", ") + "}"
	}
	return fmt.Sprint(value)
}

// wantedInt returns the one number that an expectation wants, if a Java int can hold it.
func wantedInt(e scenario.Expectation) (int, bool) {
	n, isNumber := e.Want.(float64)
	if !isNumber || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
		return 0, false
	}
	return int(n), true
}

// canVerify reports whether an expectation is a count of an app's marks, which Mockito's verify can check.
func canVerify(e scenario.Expectation) bool {
	count, isInt := wantedInt(e)
	return e.Section == "apps" && slices.Equal(e.Field, []string{"marked"}) && isInt && count >= 0
}

func (m *method) verify(e scenario.Expectation, app int) {
	mode := "never()"
	if count, _ := wantedInt(e); count > 0 {
		mode = fmt.Sprintf("times(%d)", count)
	}
	// Hadoop's class has appA to appE; its appF is appE again.
	const namedApps = 5
	switch {
	case m.Source == scenario.Mock:
		m.line("verify(eventHandler, %s).handle(argThat(\n"+
			"        new TestProportionalCapacityPreemptionPolicy.IsPreemptionRequestFor(getAppAttemptId(%d))));", mode, app+1)
	case app < namedApps:
		m.line("verify(mDisp, %s).handle(argThat(new IsPreemptionRequestFor(%s)));", mode, e.Subject)
	default:
		m.line("verify(mDisp, %s).handle(argThat(new IsPreemptionRequestFor( // %s\n"+
			"        ApplicationAttemptId.newInstance(ApplicationId.newInstance(TS, %d), 0))));", mode, e.Subject, app)
	}
}

// policyMembers maps the report's fields to the members of the policy's TempQueuePerPartition.
var policyMembers = map[string]string{
	"ideal":            "getIdealAssigned()",
	"toBePreempted":    "toBePreempted",
	"untouchableExtra": "untouchableExtra",
	"preemptableExtra": "preemptableExtra",
}

var resourceGetters = map[string]string{"memory": "getMemorySize", "vcores": "getVirtualCores"}

// canAssert reports whether an expectation is one resource of a figure that the policy keeps for a queue.
func canAssert(e scenario.Expectation) bool {
	_, isInt := wantedInt(e)
	return e.Section == "queues" && len(e.Field) == 2 && isInt && policyMembers[e.Field[0]] != ""
}

func (m *method) assert(e scenario.Expectation) {
	figure, _ := wantedInt(e)
	path, partition, _ := strings.Cut(e.Subject, "@")
	m.line("assertEquals(%d, policy.getQueuePartitions().get(%s).get(%s)\n        .%s.%s());",
		figure, javaString(path), javaString(partition), policyMembers[e.Field[0]], resourceGetters[e.Field[1]])
}
