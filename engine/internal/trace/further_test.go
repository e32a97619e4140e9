package trace

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/internal/packed"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

func TestTasksKeepTheirGPUsFromATraceToItsPackedForm(t *testing.T) {
	log := logOf("0 node; 0 submit 1; 1 give 1 1 1024; 2 give 1 2 4096; 9 done 1 2; 10 end 1")
	for name, tc := range map[string]struct {
		text        string
		tasks, gpus int
	}{
		"SLS": {`{"job.queue.name": "a", "job.tasks": [{"count": 3, "duration.ms": 9000, "container.yarn.io/gpu": 2}]}`, 3, 2},
		"CSV": {"job,queue,tasks,GPUs,duration\nj,a,3,2,5s\n", 3, 2},
		"log": {strings.Replace(log, "4096, vCores:1>", "4096, vCores:1, yarn.io/gpu: 2>", 1), 1, 2},
		"Rumen": {`{"jobID": "job_1", "submitTime": 1, "mapTasks": [{"attempts": [{"startTime": 2, "finishTime": 9000}]}],
			"jobProperties": {"mapreduce.map.resource.yarn.io/gpu": "2"}}`, 1, 2},
		"/apps": {`{"apps": {"app": [{"id": "application_1_1", "state": "FINISHED", "startedTime": 1000, "launchTime": 1000,
			"finishedTime": 101000, "elapsedTime": 100000, "memorySeconds": 1331200, "vcoreSeconds": 400, "resourceSecondsMap": {
			"entry": {"key": "yarn.io/gpu", "value": "300"}, "entry": {"key": "vcores", "value": "400"}}}]}}`, 3, 1},
	} {
		t.Run(name, func(t *testing.T) {
			problems := &problem.List{}
			read := Read("t", strings.NewReader(tc.text), problems)
			if read == nil {
				t.Fatal(problems.Refusals())
			}
			apps, _, _ := Merge([]*Trace{read})
			apps, err := packed.Decode(packed.Encode(apps), report.Position{})
			if err != nil {
				t.Fatal(err)
			}
			if task := apps[0].Tasks[0]; task.Count != tc.tasks || task.Size.Get(resource.GPU) != int64(tc.gpus) {
				t.Errorf("got %d tasks of %v", task.Count, task.Size)
			}
		})
	}
}
