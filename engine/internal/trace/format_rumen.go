package trace

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/shape"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

func isRumen(head string) bool {
	return hasKey(head, "mapTasks", "reduceTasks") || hasKey(head, "jobID") && hasKey(head, "jobProperties", "submitTime")
}

type rumenJob struct {
	ID       word        `json:"jobID"`
	User     word        `json:"user"`
	Queue    word        `json:"queue"`
	SubmitMs number      `json:"submitTime"`
	MapMB    number      `json:"jobMapMB"`
	ReduceMB number      `json:"jobReduceMB"`
	Maps     []rumenTask `json:"mapTasks"`
	Reduces  []rumenTask `json:"reduceTasks"`
	// Properties are the job's own settings. One may hold a ${variable}, so they are words.
	Properties struct {
		AMMemory     word `json:"yarn.app.mapreduce.am.resource.mb"`
		AMVCores     word `json:"yarn.app.mapreduce.am.resource.cpu-vcores"`
		MapMemory    word `json:"mapreduce.map.memory.mb"`
		MapVCores    word `json:"mapreduce.map.cpu.vcores"`
		ReduceMemory word `json:"mapreduce.reduce.memory.mb"`
		ReduceVCores word `json:"mapreduce.reduce.cpu.vcores"`
		AMGPUs       word `json:"yarn.app.mapreduce.am.resource.yarn.io/gpu"`
		MapGPUs      word `json:"mapreduce.map.resource.yarn.io/gpu"`
		ReduceGPUs   word `json:"mapreduce.reduce.resource.yarn.io/gpu"`
		SlowStart    word `json:"mapreduce.job.reduce.slowstart.completedmaps"`
	} `json:"jobProperties"`
}

type rumenTask struct {
	Attempts []rumenAttempt `json:"attempts"`
}

type rumenAttempt struct {
	Host     word   `json:"hostName"`
	Result   string `json:"result"`
	StartMs  number `json:"startTime"`
	FinishMs number `json:"finishTime"`
}

// figure is the word as a number, which is left out if the word is none.
func (w word) figure() (n number) {
	_ = n.parse(string(w))
	return n
}

func readRumen(r *reader) {
	r.readsDevices = true
	r.caveat = "; each task is replayed as its last successful attempt, and a size that the job does not state is 1 GB"
	r.trace.HasIDs = true
	hosts := map[string]bool{}
	r.eachObject(func(decode func(any) bool) {
		var job rumenJob
		if decode(&job) {
			r.rumenJob(&job, hosts)
		}
		r.checkCount(int64(len(hosts))-1, limit.Nodes, "nodes")
	})
	r.addHosts(hosts, false)
}

func (r *reader) rumenJob(job *rumenJob, hosts map[string]bool) {
	if job.SubmitMs.or(-1) < 0 {
		r.leaveOut("job", withoutSubmits)
		return
	}
	own := &job.Properties
	size := func(memory, vcores, gpus word, stated number) resource.Amount {
		size := resource.Of(memory.figure().positiveOr(stated.positiveOr(slsMemory)), vcores.figure().positiveOr(1))
		return size.With(resource.GPU, gpus.figure().positiveOr(0))
	}

	var tasks taskList
	var lastMapEndMs int64
	mapTask := scenario.Request{Size: size(own.MapMemory, own.MapVCores, own.MapGPUs, job.MapMB), Local: true, Stage: 1}
	for _, attempt := range r.lastAttempts(job.Maps, hosts) {
		tasks.add(mapTask, 1, attempt.FinishMs.or(0)-attempt.StartMs.or(0))
		lastMapEndMs = max(lastMapEndMs, attempt.FinishMs.or(0))
	}
	reduceTask := scenario.Request{Size: size(own.ReduceMemory, own.ReduceVCores, own.ReduceGPUs, job.ReduceMB), Stage: 2}
	reduces := r.lastAttempts(job.Reduces, hosts)
	for _, attempt := range reduces {
		if attempt.StartMs.or(0) < lastMapEndMs {
			reduceTask.StartsEarly = true
			reduceTask.SlowStart = shape.SlowStart
		}
	}
	if share := own.SlowStart.figure(); share.isGiven && reduceTask.StartsEarly {
		reduceTask.SlowStart = max(min(share.value, 1), 0)
	}
	for _, attempt := range reduces {
		// What a reduce spent waiting for the maps is for the replay to decide.
		workMs := attempt.FinishMs.or(0) - max(attempt.StartMs.or(0), lastMapEndMs)
		tasks.add(reduceTask, 1, max(workMs, 0))
	}
	if len(tasks.kinds) == 0 {
		r.leaveOut("job", "in which no task ran")
		return
	}
	r.add(scenario.App{
		Name: string(job.ID), Queue: string(job.Queue), User: string(job.User), SubmitMs: job.SubmitMs.or(0),
		AM: master(size(own.AMMemory, own.AMVCores, own.AMGPUs, number{}), ""), Tasks: tasks.requests(),
	})
}

// lastAttempts picks the attempt that stands for each task, and notes its host.
func (r *reader) lastAttempts(tasks []rumenTask, hosts map[string]bool) (picked []*rumenAttempt) {
	for _, task := range tasks {
		var last *rumenAttempt
		for i := range task.Attempts {
			attempt := &task.Attempts[i]
			hasRun := attempt.StartMs.or(-1) >= 0 && attempt.FinishMs.or(-1) >= attempt.StartMs.or(0)
			if hasRun && (last == nil || attempt.succeeded() || !last.succeeded()) {
				last = attempt
			}
		}
		if last == nil {
			r.leaveOut("task", "that never ran")
			continue
		}
		for range task.Attempts[1:] {
			r.leaveOut("attempt", "that failed or ran beside another")
		}
		hosts[string(last.Host)] = true
		picked = append(picked, last)
	}
	return picked
}

func (a *rumenAttempt) succeeded() bool { return strings.EqualFold(a.Result, "SUCCESS") }

func isRumenTopology(head string) bool {
	return hasKey(head, "children") && strings.Contains(head, `"<root>"`)
}

type rumenPlace struct {
	Children []rumenPlace `json:"children"`
}

func readRumenTopology(r *reader) {
	r.caveat = "; it states no sizes, so each has the simulator's default of 10 GB and 10 vcores"
	r.eachObject(func(decode func(any) bool) {
		var root rumenPlace
		if !decode(&root) {
			return
		}
		for _, rack := range root.Children {
			r.addNodes(Nodes{Count: len(rack.Children), Size: resource.Of(slsNodeMemory, slsNodeVCores)})
		}
	})
}
