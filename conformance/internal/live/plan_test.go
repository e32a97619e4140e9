package live

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

const launchers = `
yarnlab: 1
title: Launchers
conf:
  yarn.scheduler.capacity.root.queues: etl
  yarn.resourcemanager.nodemanagers.heartbeat-interval-ms: 2000
  yarn.resourcemanager.address: elsewhere.test:8032
  yarn.scheduler.fair.allocation.file: /etc/fair.xml
capacityScheduler: <configuration><property><name>yarn.scheduler.capacity.root.queues</name><value>old</value></property></configuration>
nodes:
  - {name: rack, count: 2, memory: 8g, label: gpu}
apps:
  - {name: launcher, am: {memory: 1g, startup: 2s}, waitsFor: [job]}
  - {name: job, count: 2, submit: 1m, tasks: [{memory: 512, duration: 5s}]}
events:
  - {at: 9s, removeNodes: [rack-2]}
  - {at: 3s, conf: {yarn.scheduler.capacity.root.etl.state: STOPPED}}
`

func caseOf(t *testing.T, text string) Case {
	t.Helper()
	c, err := NewCase("case", text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func planOf(t *testing.T, text string) *plan {
	t.Helper()
	s, err := caseOf(t, text).read()
	if err != nil {
		t.Fatal(err)
	}
	return newPlan(s)
}

func TestAPlanHasPlainFigures(t *testing.T) {
	p := planOf(t, launchers)
	wantNode := planNode{Host: "node2.test", Memory: 8192, VCores: 8, Label: "gpu", JoinMs: never, LeaveMs: 9000, name: "rack-2"}
	if !reflect.DeepEqual(p.Nodes[1], wantNode) || p.HeartbeatMs != 2000 || !p.setup.Labels {
		t.Errorf("got %+v", p)
	}
	if launcher := p.Apps[0]; !slices.Equal(launcher.WaitsFor, []int{1, 2}) || launcher.StartupMs != 2000 {
		t.Errorf("got %+v", launcher)
	}
	if job := p.Apps[2]; job.Name != "job-2" || job.AM != nil || job.SubmitMs != 60_000 || job.Tasks[0].DurationMs != 5000 {
		t.Errorf("got %+v", job)
	}
}

func TestConfIsSplitBetweenTheFilesAndNamesNoAddress(t *testing.T) {
	p := planOf(t, launchers)
	if err := p.aimAt(&Manager{addresses: map[string]string{addressKeys[0]: "127.0.0.1:1"}}); err != nil {
		t.Fatal(err)
	}
	site := p.Events[0].Files["yarn-site.xml"]
	for text, wanted := range map[string]bool{"heartbeat-interval-ms": true, "127.0.0.1:1": true, "capacity": false, "elsewhere": false, "fair.xml": false} {
		if strings.Contains(site, text) != wanted {
			t.Errorf("yarn-site.xml and %q:\n%s", text, site)
		}
	}
	queues := p.Events[0].Files["capacity-scheduler.xml"]
	if strings.Index(queues, ">etl<") < strings.Index(queues, ">old<") || !strings.Contains(queues, "STOPPED") {
		t.Errorf("the overrides do not come last:\n%s", queues)
	}
	if got := p.setup.LeftOut(); len(got) != 2 {
		t.Errorf("left out %q", got)
	}
}

func TestWhatNoReleaseHasIsUnjudged(t *testing.T) {
	for added, want := range map[string]string{
		"patches: {YARN-7813: true}":        "",
		"patches: {YARN-7813: false}":       "YARN-7813: false",
		"patches: {cluster-am-share: true}": "cluster-am-share: true",
		"defaults: tests":                   "defaults",
	} {
		got := caseOf(t, launchers+added).Unjudged()
		if !strings.Contains(got, want) || (want == "") != (got == "") {
			t.Errorf("%s: got %q, want %q", added, got, want)
		}
	}
}

func TestARecordingHoldsUntilItsScenarioChanges(t *testing.T) {
	recordings := Recordings{"case": {Case: caseOf(t, launchers)}}
	if _, current := recordings.Of(caseOf(t, strings.Replace(launchers, "Launchers", "Another title", 1))); !current {
		t.Error("a new title outdates the recording")
	}
	if _, current := recordings.Of(caseOf(t, strings.Replace(launchers, "512", "1024", 1))); current {
		t.Error("a new size does not outdate the recording")
	}
}
