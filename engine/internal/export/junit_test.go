package export_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
)

func mockOf(queues string) string {
	return `mock: {labels: "=100,true", nodes: "n1=", queues: "root(=[100 100 100 30]);` + queues + `", apps: "a\t(1,1,n1,,90,false)"}` + "\n"
}

const (
	leafA   = "-a(=[60 100 90 0]);"
	parentB = "-b(=[40 100 10 30]){disable_preemption=true};--c(=[40 100 10 30]);"
)

func TestJUnitMakesUpForTheHarnessOrSaysThatItCannot(t *testing.T) {
	const matrix = "qdata: |\n  100 50 50\n" + rows
	const balance = "conf: {yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.enabled: true}\n"
	for name, c := range map[string]struct {
		text, want string
		ignored    bool
	}{
		"an inherited flag":      {mockOf(parentB + leafA), `when(cs.getQueue("root.b.c").getPreemptionDisabled()).thenReturn(true);`, false},
		"the default AM share":   {mockOf(parentB + leafA), `getMaxAMResourcePerQueuePercent()).thenReturn(0.1f);`, false},
		"a short queue name":     {mockOf(parentB + leafA), `"root.a\t(1,1,n1,,90,false);"`, false},
		"a second selector":      {balance + matrix, `when(c.getQueueName()).thenReturn("root.queueA")`, false},
		"a leaf before a parent": {mockOf(leafA + parentB), "list the parents first", true},
		"an older Hadoop":        {"patches: {YARN-3885: false}\n" + matrix, "before YARN-3885", true},
	} {
		t.Run(name, func(t *testing.T) {
			java := export(t, c.text, engine.FormatJUnit)
			if !strings.Contains(java, c.want) || strings.Contains(java, "@org.junit.Ignore") != c.ignored {
				t.Errorf("want %s, and ignored to be %t, in\n%s", c.want, c.ignored, java)
			}
			if diff := cmp.Diff(meaning(t, c.text), meaning(t, java)); diff != "" {
				t.Errorf("it imports differently: %s\n%s", diff, java)
			}
		})
	}
}
