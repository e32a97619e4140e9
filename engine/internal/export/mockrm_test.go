package export_test

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
)

// These tests read the Java. That it compiles and passes on Hadoop is shown by conform junit.

const (
	fairQueue     = "allocations: <allocations><queue name=\"etl\"/></allocations>\nnodes: [{count: 2, memory: 4096, vcores: 4}]\n"
	capacityQueue = "capacityScheduler: <configuration/>\nnodes: [{count: 2, memory: 4096, vcores: 4}]\n" +
		"conf: {yarn.scheduler.capacity.root.queues: etl, yarn.scheduler.capacity.root.etl.capacity: 100}\n"
	oneApp = "apps: [{name: load, queue: etl, am: {memory: 1024}, tasks: [{count: 3, memory: 1024, duration: 6s}]}]\n"
)

func TestATestOnMockRMAssertsWhatTheRunDid(t *testing.T) {
	for queues, used := range map[string]string{fairQueue: `used("root.etl")`, capacityQueue: `used("root.etl", "")`} {
		java := export(t, "title: One load\n"+queues+oneApp, engine.FormatJUnit)
		rest := java
		for _, want := range []string{
			"public void testOneLoad()", `addNodes(2, size(4096, 4), "");`,
			`app("load", "user").queue("etl").am(size(1024, 1), null)`, ".tasks(3, size(1024, 1), null).lasting(6000);",
			"runUntil(0);", `assertEquals("RUNNING, 4 live, 0 marked, 0 killed", status("load"));`, "assertEquals(size(4096, 4), " + used,
			"runUntil(6000);", `assertEquals("FINISHED, 0 live, 0 marked, 0 killed", status("load"));`,
		} {
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found {
				t.Fatalf("want %s next in\n%s", want, java)
			}
		}
		if strings.Contains(java, "@org.junit.Ignore") {
			t.Error("the test is ignored")
		}
	}
}

func TestATestOnMockRMSaysWhatItCannotExpress(t *testing.T) {
	for text, why := range map[string]string{
		fairQueue + "hadoop: 3.3.6":                                                                         "shows Hadoop 3.3.6, and is written for 3.4.2",
		fairQueue + "patches: {cluster-am-share: true}":                                                     "needs cluster-am-share",
		capacityQueue + "patches: {YARN-3769: false}":                                                       "shows Hadoop before YARN-3769",
		capacityQueue + "apps: [{queue: etl, tasks: [{memory: 1024, running: true}]}]":                      "MockRM cannot start with",
		capacityQueue + "apps: [{queue: etl, tasks: [{memory: 99999}]}]":                                    "yarnlab rejects an app at once",
		fairQueue + "apps: [{queue: etl, tasks: [{memory: 1024, duration: 1s}, {memory: 1024, stage: 2}]}]": "the test's AMs ask for all",
		fairQueue + "events: [{at: 1s, conf: {yarn.scheduler.fair.preemption: true}}]":                      "the Fair Scheduler takes new properties",
	} {
		if java := export(t, text, engine.FormatJUnit); !strings.Contains(java, `@org.junit.Ignore("`+why) {
			t.Errorf("the test is not ignored because %s:\n%s", why, text)
		}
	}
}

func TestATestOnMockRMDeclaresTheResourcesThatCount(t *testing.T) {
	const train = "apps: [{queue: etl, tasks: [{memory: 1024, resources: {yarn.io/gpu: 1}}]}]"
	java := export(t, fairQueue+train, engine.FormatJUnit)
	if !strings.Contains(java, `RESOURCE_TYPES = "yarn.io/gpu";`) || !strings.Contains(java, `with(size(1024, 1), "yarn.io/gpu", 1)`) {
		t.Errorf("the GPU is missing from\n%s", java)
	}
	// The memory-only calculator counts none.
	if java := export(t, capacityQueue+train, engine.FormatJUnit); strings.Contains(java, "yarn.io/gpu") {
		t.Errorf("the GPU is in\n%s", java)
	}
}

func TestUsersTextStaysTextOnMockRM(t *testing.T) {
	const odd = `x"); */ \u000a 😀`
	text := "title: '" + odd + "'\nconf: {'a.b': '" + odd + "'}\nallocations: '<allocations><!-- " + odd + " --></allocations>'\n" +
		"nodes: [{memory: 4096}]\napps: [{name: '" + odd + "', groups: ['" + odd + "'], am: {memory: 1024}}]\n"
	java := export(t, text, engine.FormatJUnit)
	const quoted = `x\"); */ \\u000a \ud83d\ude00`
	if strings.Count(java, quoted) < 5 || strings.Count(java, "000a ") != strings.Count(java, quoted) {
		t.Errorf("want the text quoted wherever it stands in\n%s", java)
	}
}

func TestAScenarioTooLargeForJavaIsRefused(t *testing.T) {
	s, err := engine.Parse(fairQueue + "apps: [{count: 1001, queue: etl, am: {memory: 1024}}]")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := s.Export(engine.FormatJUnit); err == nil || !strings.Contains(err.Error(), "the limit is 1000") {
		t.Errorf("got %v, want a refusal that names the limit", err)
	}
}
