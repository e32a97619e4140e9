package export

import (
	"fmt"
	"math"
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
		if inJava := e.AtMs == 0 && (isApp && m.verify(e, app) || m.assert(e)); !inJava {
			rest = append(rest, e)
		}
	}
	for _, e := range rest {
		text := want(e.Want)
		for i := range e.Field {
			text = "{" + yamlString(e.Field[len(e.Field)-1-i]) + ": " + text + "}"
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
		for i := 0; i < column.Apps && column.Subqueues == 0; i++ {
			indexes[matrix.AppName(len(indexes))] = len(indexes)
		}
	}
	if m.parsed != nil {
		for i := range m.parsed.Apps {
			indexes["app"+strconv.Itoa(i+1)] = i
		}
	}
	return indexes
}

func want(value any) string {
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
			bounds = append(bounds, "min: "+want(value.Min))
		}
		if !math.IsInf(value.Max, 0) {
			bounds = append(bounds, "max: "+want(value.Max))
		}
		return "{" + strings.Join(bounds, ", ") + "}"
	}
	return fmt.Sprint(value)
}

func isInt(n float64) bool { return n == math.Trunc(n) && math.Abs(n) <= math.MaxInt32 }

func (m *method) verify(e scenario.Expectation, app int) bool {
	count, exact := e.Want.(float64)
	if e.Section != "apps" || len(e.Field) != 1 || e.Field[0] != "marked" || !exact || !isInt(count) || count < 0 {
		return false
	}
	mode := fmt.Sprintf("times(%d)", int(count))
	if count == 0 {
		mode = "never()"
	}
	// Hadoop's class has appA to appE; its appF is appE again.
	const namedApps = 5
	switch {
	case m.Source == scenario.Mock:
		m.line("verify(eventHandler, %s).handle(argThat(\n        new TestProportionalCapacityPreemptionPolicy.IsPreemptionRequestFor(getAppAttemptId(%d))));", mode, app+1)
	case app < namedApps:
		m.line("verify(mDisp, %s).handle(argThat(new IsPreemptionRequestFor(%s)));", mode, e.Subject)
	default:
		m.line("verify(mDisp, %s).handle(argThat(new IsPreemptionRequestFor( // %s\n        ApplicationAttemptId.newInstance(ApplicationId.newInstance(TS, %d), 0))));", mode, e.Subject, app)
	}
	return true
}

func (m *method) assert(e scenario.Expectation) bool {
	figure, exact := e.Want.(float64)
	if e.Section != "queues" || len(e.Field) != 2 || !exact || !isInt(figure) {
		return false
	}
	member := map[string]string{
		"ideal": "getIdealAssigned()", "toBePreempted": "toBePreempted", "untouchableExtra": "untouchableExtra", "preemptableExtra": "preemptableExtra",
	}[e.Field[0]]
	if member == "" {
		return false
	}
	getter := map[string]string{"memory": "getMemorySize", "vcores": "getVirtualCores"}[e.Field[1]]
	path, partition, _ := strings.Cut(e.Subject, "@")
	m.line("assertEquals(%d, policy.getQueuePartitions().get(%s).get(%s)\n        .%s.%s());", int(figure), javaString(path), javaString(partition), member, getter)
	return true
}
