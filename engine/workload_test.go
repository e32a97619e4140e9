package engine_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
)

const (
	fairFile     = `<allocations><queue name="a"/></allocations>`
	capacityFile = `<configuration><property><name>yarn.scheduler.capacity.root.queues</name><value>a</value></property>
<property><name>yarn.scheduler.capacity.root.a.capacity</name><value>100</value></property></configuration>`
)

// tableOf is a CSV of so many jobs, ten to a second.
func tableOf(jobs int) string {
	table := "name,queue,user,submit (ms),duration,tasks,memory\n"
	for i := range jobs {
		table += fmt.Sprintf("secret%d,a,alice,%d,2s,1,1g\n", i, i*100)
	}
	return table
}

// outcome runs a scenario, and gives its last step as JSON.
func outcome(t *testing.T, s *engine.Scenario, err error) string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	r, err := engine.Run(t.Context(), s, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	last := r.Last()
	text, _ := json.Marshal([]any{last.TimeMs, last.Cluster.Total, last.Apps})
	return string(text)
}

func TestAWorkloadTakesThePlaceOfAppsAndNodes(t *testing.T) {
	const own = "allocations: " + fairFile + "\nnodes: [{memory: 4g}]\napps: [{name: old, queue: a}]"
	for name, tc := range map[string]struct{ scenario, workload, want string }{
		"YAML with an alias":  {own, "apps:\n- &a {name: new, queue: a}\n- {<<: *a, name: newer}", `"memory":4096.*"new".*"newer"`},
		"JSON in JSON":        {`{"allocations": "<allocations/>"}`, `{"nodes": [{"memory": "6g"}], "apps": [{"name": "new", "queue": "a"}]}`, `"memory":6144.*"new"`},
		"a whole scenario":    {fairFile, strings.Replace(own, "old", "new", 1), `"memory":4096.*"new"`},
		"a table":             {own, tableOf(1), `"memory":4096.*"secret0".*FINISHED`},
		"hosts of SLS's jobs": {own, `{"job.id": "new", "job.tasks": [{"container.host": "/r/h", "duration.ms": 5}]}`, `"memory":4096.*"new"`},
	} {
		t.Run(name, func(t *testing.T) {
			w, err := engine.ReadWorkload("w", strings.NewReader(tc.workload))
			if err != nil {
				t.Fatal(err)
			}
			s, err := engine.ParseWith([]engine.File{{Text: tc.scenario}}, []*engine.Workload{w}, "")
			got := outcome(t, s, err)
			for part := range strings.SplitSeq(tc.want, ".*") {
				if !strings.Contains(got, part) || strings.Contains(got, `"old"`) {
					t.Errorf("want %s and no old app in %s", part, got)
				}
			}
		})
	}
}

func TestAFaultOfAWorkloadIsPlacedInItsFile(t *testing.T) {
	_, err := engine.ParseFiles([]engine.File{{Name: "f", Text: fairFile}, {Name: "w", Text: "apps:\n  - queue: a\n    submit: soon"}}, "")
	if err == nil || !strings.HasPrefix(err.Error(), "w:3:13: submit") {
		t.Errorf("got %v", err)
	}
}

func TestALargeTraceRunsAsItsPackedTextDoes(t *testing.T) {
	s, err := engine.ParseFiles([]engine.File{{Text: fairFile}, {Name: "jobs.csv", Text: tableOf(600)}}, "")
	want := outcome(t, s, err)
	again, err := engine.Parse(s.Text())
	if got := outcome(t, again, err); got != want || strings.Count(got, "FINISHED") != 600 || strings.Contains(s.Text(), "secret") {
		t.Errorf("the packed text runs otherwise, or is not packed:\n%.2000s", s.Text())
	}

	texts, err := engine.Anonymise(s.Text())
	if err != nil {
		t.Fatal(err)
	}
	renamed, err := engine.Parse(texts[0])
	if got := outcome(t, renamed, err); strings.Contains(got, "secret") || strings.Contains(got, "alice") {
		t.Error("a name survives in the packed apps")
	}
}

func TestAWorkloadStaysWhileQueueFilesAreSwapped(t *testing.T) {
	for _, jobs := range []int{3, 600} {
		text := ""
		open := func(name, file string, wantJobs int) {
			t.Helper()
			opened, err := engine.Open(text, []engine.File{{Name: name, Text: file}})
			if err != nil {
				t.Fatal(err)
			}
			text = opened.YAML
			s, err := engine.Parse(text)
			if got := strings.Count(outcome(t, s, err), "FINISHED"); got != wantJobs || strings.Contains(text, "\nuntil:") {
				t.Fatalf("after %s, %d jobs finish, want %d:\n%.3000s", name, got, wantJobs, text)
			}
		}
		open("jobs.csv", tableOf(jobs), jobs)
		open("fair.xml", fairFile, jobs)
		open("newer.xml", strings.Replace(fairFile, "/>", "><weight>2</weight></queue>", 1), jobs)
		open("capacity.xml", capacityFile, jobs)
		open("nodes.json", `{"rack": "r", "nodes": [{"node": "n", "memory-mb": 999424, "vcores": 999}]}`, jobs)
		open("today.csv", tableOf(2), 2)
		if !strings.Contains(text, "999424") || strings.Contains(text, "jobs.csv\n") {
			t.Errorf("the nodes are lost:\n%s", text)
		}
	}
}
