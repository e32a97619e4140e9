package main

import (
	"os"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/scenario"
)

const (
	borrowerTest = `void testPaysBack() {
  int[][] qData = {{100,10,10,80},{100,100,100,100},{100,90,10,0},{100,50,50,0},{0,0,0,0},{2,1,1,0},{-1,1,1,1},{3,0,0,0}};
  verify(mDisp, times(40)).handle(argThat(new IsPreemptionRequestFor(appA)));
}
void testKeeps() {
  int[][] qData = {{9,9},{9,9},{9,9},{0,0},{0,0},{1,1},{1,1},{1,0}};
  verify(mDisp, never()).handle(argThat(new IsPreemptionRequestFor(appA)));
}`
	balancingFlag = "--set yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.enabled=true"
	oneFairQueue  = `<allocations><queue name="etl"/></allocations>`
	// A queue must be stopped before it is removed.
	dropsRunningQueue = `capacityScheduler: <configuration/>
conf: {yarn.scheduler.capacity.root.queues: a, yarn.scheduler.capacity.root.a.capacity: 100}
events: [{at: 3s, conf: {yarn.scheduler.capacity.root.queues: b, yarn.scheduler.capacity.root.b.capacity: 100}}]`
)

func TestInputCommands(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"test.java": borrowerTest,
		"fair.xml":  oneFairQueue,
		"site.xml":  "<configuration><property><name>yarn.nodemanager.resource.memory-mb</name><value>5120</value></property></configuration>",
		"typo.xml":  `<allocations><queue name="etl"><wieght>2</wieght></queue></allocations>`,
		"old.xml":   `<allocations><queue name="a"><maxAMShare>0.1</maxAMShare><queue name="b"/></queue></allocations>`,
		"bad.xml":   "<allocations>\n  <queue></allocations>",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, tc := range []struct {
		args, stdin    string
		status         int
		stdout, stderr string
	}{
		{"run fair.xml", "", 0, "etl-job", "fair.xml:1:1: the input has no nodes or apps"},
		{"run fair.xml site.xml --json", "", 0, `"total":{"memory":20480`, "starter"},
		{"run - --json", oneFairQueue, 0, `"path":"root.etl"`, "-:1:1: "},
		{"run bad.xml", "", 2, "", "bad.xml:2:10: broken XML"},
		{"run missing.xml", "", 2, "", "missing.xml"},
		{"run -", "", 2, "", "-:1:1: the input is empty"},
		{"run -", strings.Repeat(" ", scenario.MaxBytes+1), 2, "", "-:1:1: the input is larger than the limit of 8 MiB"},
		{"run test.java", "", 0, "appA", "test.java:3:3: at 0 s, apps.appA.marked: expected 40, got 0"},
		{"run test.java --test testKeeps --json", "", 0, `"title":"testKeeps"`, ""},
		{"render test.java --test testKeeps", "", 0, "testKeeps", ""},
		{"explain fair.xml node1/3", "", 2, "", `the run has no "node1/3"; did you mean node1?`},
		{"check test.java missing.xml", "", 2, "REFUSED missing.xml", "missing.xml"},
		{"check test.java", "", 1, "FAILED  test.java testPaysBack: 0 of 1 expectations met\nok      test.java testKeeps", "with balancing on: " + balancingFlag},
		{"check test.java " + balancingFlag, "", 0, "ok      test.java testPaysBack: 1 of 1", ""},
		{"check -", dropsRunningQueue, 1, "FAILED  -: 0 of 0 expectations met, but 1 new configuration never took effect", "is not applied"},
		{"check bad.xml test.java", "", 2, "REFUSED bad.xml", ""},
		{"lint fair.xml site.xml", "", 0, "refusals: 0, warnings: 0", ""},
		{"lint typo.xml", "", 0, "warnings: 1", "typo.xml:1:32: "},
		{"lint typo.xml --strict --json", "", 1, `"kind":"ignored"`, ""},
		{"lint old.xml", "", 1, "", "[older-release]"},
		{"lint fair.xml bad.xml", "", 2, "refusals: 1", "bad.xml:2:10: "},
		{"export #example=borowing", "", 2, "", "did you mean borrowing?"},
		{"export https://example.org/#lesson=first", "", 2, "", "there is no lesson named"},
		{"run #example=borrowing", "", 2, "", "only yarnlab export takes a link"},
		{"run http://rm.example.org/ws/v1/cluster/scheduler", "", 2, "", "only yarnlab import fetches"},
		{"run", "", 2, "", "usage: yarnlab run FILE..."},
		{"diff - -", oneFairQueue, 2, "", "standard input can stand for only one file"},
		{"explain fair.xml site.xml", "", 2, "", "yarnlab convert fair.xml site.xml | yarnlab explain -"},
		{"render fair.xml --format SVG --unit GB", "", 0, "<svg", ""},
		{"queue -status=etl fair.xml", "", 0, "etl", ""},
		{"lesson fair.xml", "", 2, "", "a lesson starts with the line"},
		{"convert fair.xml", "", 0, "allocations: |\n  " + oneFairQueue, "starter"},
		{"convert test.java --to junit", "", 0, "public void testPaysBack()", ""},
		{"convert fair.xml --to junit", "", 0, "new MockRM(", "starter"},
		{"convert test.java --to xml", "", 2, "", "its formats are yaml, junit"},
	} {
		var stdout, stderr strings.Builder
		status := execute(t.Context(), strings.Fields(tc.args), strings.NewReader(tc.stdin), &stdout, &stderr)
		if status != tc.status || !strings.Contains(stdout.String(), tc.stdout) || !strings.Contains(stderr.String(), tc.stderr) {
			t.Errorf("yarnlab %s: status %d\n%.500s\n%s", tc.args, status, &stdout, &stderr)
		}
	}
}

func TestALinkMayNameAnExample(t *testing.T) {
	for _, address := range []string{"#example=borrowing", "https://example.org/index.html#example=borrowing", "file:///site/index.html#example=borrowing"} {
		if shared, err := openLink(address); !shareLink.MatchString(address) || err != nil || !strings.Contains(shared.Text, "qdata:") {
			t.Errorf("%s: %v, %.40q", address, err, shared.Text)
		}
	}
}
