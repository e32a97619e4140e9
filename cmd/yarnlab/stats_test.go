package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
)

// The queue etl has half of two nodes of 16 GB. Each job has an AM of 2 GB or less, and a task of 2 GB.
var repository = map[string]string{
	"conf/capacity-scheduler.xml": `<configuration>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>etl,adhoc</value></property>
  <property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>50</value></property>
  <property><name>yarn.scheduler.capacity.root.adhoc.capacity</name><value>50</value></property>
  <property><name>yarn.scheduler.capacity.maximum-am-resource-percent</name><value>0.5</value></property>
</configuration>`,
	"conf/yarn-site.xml": "<configuration><property><name>yarn.scheduler.minimum-allocation-mb</name><value>1024</value></property></configuration>",
	"conf/nodes.json": `{"nodes": {"node": [
  {"id": "a:1", "nodeHostName": "a", "state": "RUNNING", "usedMemoryMB": 0, "availMemoryMB": 16384, "usedVirtualCores": 0, "availableVirtualCores": 8},
  {"id": "b:1", "nodeHostName": "b", "state": "RUNNING", "usedMemoryMB": 0, "availMemoryMB": 16384, "usedVirtualCores": 0, "availableVirtualCores": 8}]}}`,
	"fair/fair-scheduler.xml": `<allocations><queue name="etl"/><queue name="old"/></allocations>`,
	"replay/jobs.csv":         "name,queue,submit,duration,tasks,memory\nfirst,etl,0s,5m,1,2 GB\nsecond,etl,10s,5m,1,2 GB\n",
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func inRepository(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range repository {
		write(t, name, text)
	}
}

// fence returns the first block of a language in Markdown.
func fence(markdown []byte, language string) string {
	_, rest, _ := strings.Cut(string(markdown), "```"+language+"\n")
	block, _, _ := strings.Cut(rest, "```")
	return block
}

func TestTheManualsRecipeForCI(t *testing.T) {
	manual, err := os.ReadFile("../../docs/replay.md")
	if err != nil {
		t.Fatal(err)
	}
	inRepository(t)
	write(t, "replay/goals.txt", fence(manual, "ini"))
	job := func() (output string, status int) {
		for line := range strings.Lines(fence(manual, "sh")) {
			line = strings.ReplaceAll(line, "conf/*.xml", "conf/capacity-scheduler.xml conf/yarn-site.xml")
			stdout, stderr, own := ask(t, "", strings.TrimPrefix(line, "yarnlab "))
			output += stdout + stderr
			status = max(status, own)
		}
		return output, status
	}
	if output, status := job(); status != 0 || !strings.Contains(output, "2 of 2 expectations met") {
		t.Errorf("status %d:\n%s", status, output)
	}

	const queues = "conf/capacity-scheduler.xml"
	write(t, queues, strings.Replace(repository[queues], ">0.5<", ">0.01<", 1))
	if output, status := job(); status != statusFailed || !strings.Contains(output, "replay/goals.txt:3:1: root.etl.waitMs.p95: expected under 2 min, got 4 min") {
		t.Errorf("with room for one AM, status %d:\n%s", status, output)
	}

	if err := os.Remove("conf/nodes.json"); err != nil {
		t.Fatal(err)
	}
	if output, status := job(); status != statusRefused || !strings.Contains(output, "made-up nodes") {
		t.Errorf("without nodes, status %d:\n%s", status, output)
	}
}

func TestStatsAsJSON(t *testing.T) {
	inRepository(t)
	var got struct {
		Yarnlab int
		report.Statistics
	}
	if err := json.Unmarshal([]byte(succeed(t, "stats conf replay/jobs.csv --json")), &got); err != nil {
		t.Fatal(err)
	}
	etl := got.Of("root.etl")
	if got.Yarnlab != 1 || got.Cluster.Finished != 2 || etl.RunMs.P50 < 300_000 || etl.RunMs.Max > 305_000 || got.Apps != nil {
		t.Errorf("got %+v, with %+v", got, etl)
	}
}

func TestCommandsThatDecide(t *testing.T) {
	inRepository(t)
	for line, want := range map[string]string{
		"stats conf --apps --csv":                                             "\nsecond,root.etl,",
		"diff fair conf/capacity-scheduler.xml --with conf/nodes.json":        "Only A has root.old.\nOnly B has root.adhoc.",
		"sweep conf nodes --goal finished=2":                                  "The smallest cluster tried, of 1 node, meets the goal.",
		"check conf/capacity-scheduler.xml conf/nodes.json --goal rejected=0": "1 of 1 expectations met",
	} {
		if stdout := succeed(t, line+" --workload replay/jobs.csv"); !strings.Contains(stdout, want) {
			t.Errorf("%s:\n%s", line, stdout)
		}
	}
}
