package trace

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine/internal/packed"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// sketch reads a trace, and writes a line for each entry of nodes and each app. notes has its notes or its refusal.
func sketch(text string) (lines, notes string) {
	problems := &problem.List{}
	t := Read("t", strings.NewReader(text), problems)
	notes = fmt.Sprint(slices.Concat(problems.Refusals(), problems.Warnings()))
	if t == nil {
		return "", notes
	}
	var out []string
	for _, nodes := range t.Nodes {
		out = append(out, strings.TrimSpace(fmt.Sprintf("%d nodes %d/%d %s", nodes.Count, nodes.Size.Memory, nodes.Size.VCores, nodes.Label)))
	}
	apps, _, _ := Merge([]*Trace{t})
	for _, app := range apps {
		line := fmt.Sprintf("%s %s %s @%d am %d:", app.Name, app.Queue, app.User, app.SubmitMs, app.AM.Size.Memory)
		for _, task := range app.Tasks {
			line += fmt.Sprintf(" s%d+%d %dx%d %dms", task.Stage, task.DelayMs, task.Count, task.Size.Memory, task.DurationMs)
			if task.StartsEarly {
				line += " early"
			}
		}
		if app.Recorded != nil {
			line += fmt.Sprintf(" was %v", *app.Recorded)
		}
		out = append(out, line)
	}
	return strings.Join(out, "\n"), notes
}

// logOf makes a log of lines such as "3 give 0001 2 2048": a second, what happens, an app, a container and its size.
func logOf(events string) string {
	var log strings.Builder
	for event := range strings.SplitSeq(events, ";") {
		var second, number, memory int
		var what, app string
		_, _ = fmt.Sscan(event, &second, &what, &app, &number, &memory) // Most events have fewer parts.
		id := "1700000000000_" + app
		container := fmt.Sprintf("container_e07_%s_01_%06d", id, number)
		message := map[string]string{
			"node":   "NodeManager from node w1(cmPort: 1 httpPort: 2) registered with capability: <memory:8192, vCores:8>\nAdded node w1:1 clusterResource: <memory:8192, vCores:8>",
			"submit": "Accepted application application_" + id + " from user: ann, in queue: root.a",
			"give":   fmt.Sprintf("OPERATION=AM Allocated Container\tCONTAINERID=%s\tRESOURCE=<memory:%d, vCores:1>", container, memory),
			"done":   container + " Container Transitioned from RUNNING to COMPLETED",
			"kill":   "Non-AM container preempted, containerId=" + container + ",\n" + container + " Container Transitioned from RUNNING to KILLED",
			"end":    "application_" + id + " State change from FINISHING to FINISHED on event = ATTEMPT_FINISHED",
		}[what]
		for line := range strings.SplitSeq(message, "\n") {
			fmt.Fprintf(&log, "2024-03-01 08:%02d:%02d,000 INFO rm: %s\n", second/60, second%60, line)
		}
	}
	return log.String()
}

const endedApp = `"id": "application_1_0007", "name": "load", "user": "fay", "queue": "etl", "state": "FINISHED", "applicationType": "SPARK",
 "startedTime": 1700000000000, "launchTime": 1700000005000, "finishedTime": 1700000105000, "memorySeconds": 819200, "vcoreSeconds": 400`

var samples = map[string]struct{ text, want, note string }{
	"SLS: reduces follow the maps, and a count repeats the job": {`// A comment.
{"num.nodes": 3}
{"job.id": "j", "job.count": 2, "job.queue.name": "a", "job.start.ms": "500", "am.memory-mb": 2048, "job.tasks": [
  {"container.type": "reduce", "duration.ms": 9000}, /* and maps */
  {"count": 4, "container.start.ms": 1000, "container.end.ms": 8000, "container.memory-mb": 3072}]}
{"job.id": "empty", "job.tasks": []}`,
		"3 nodes 10240/10\nj-1 a default @500 am 2048: s1+0 4x3072 7000ms s2+0 1x1024 9000ms\nj-2 a default @500 am 2048: s1+0 4x3072 7000ms s2+0 1x1024 9000ms",
		"t:6:1: left out: 1 job without tasks"},
	"SLS topology": {`{"rack": "r", "nodes": [{"node": "a", "memory-mb": 2048, "labels": "gpu(exclusive=false)"}, {"node": "b"}, {"node": "c"}]}`,
		"1 nodes 2048/10 gpu\n2 nodes 10240/10", "gives 3 nodes"},
	"Rumen: a reduce's wait for the maps is no work": {`{"jobID": "job_1", "user": "u", "queue": "a", "submitTime": 1700000000000,
 "mapTasks": [{"attempts": [{"startTime": 1700000001000, "finishTime": 1700000002000, "result": "FAILED"},
   {"startTime": 1700000003000, "finishTime": 1700000013000, "result": "SUCCESS"}]}],
 "reduceTasks": [{"attempts": [{"startTime": 1700000005000, "finishTime": 1700000020000}]}],
 "jobProperties": {"mapreduce.map.memory.mb": "-1", "mapreduce.reduce.memory.mb": "4096"}}`,
		"job_1 a u @0 am 1024: s1+0 1x1024 10000ms s2+0 1x4096 7000ms early", "left out: 1 attempt"},
	"DynoYARN: requests follow each other": {`{"appId": "b", "queue": "a", "submitTime": 1607151674623, "amResourceRequest": {"memoryMB": 2048},
 "resourceRequestSpecs": [{"runtimes": [10, 40], "numInstances": 2, "resource": {"memoryMB": 4096}}, {"averageRuntime": 7, "numInstances": 3}]}
{"appId": "a", "queue": "a", "submitTime": 1607151674543}`,
		"a a user @0 am 1024:\nb a user @80 am 2048: s1+0 1x4096 40ms s1+0 1x4096 10ms s2+0 3x1024 7ms", "gives 2 apps"},
	"SYNTH": {`{"num_nodes": 2, "num_jobs": 1, "rand_seed": 1, "workloads": [{"workload_weight": 1, "queue_name": "a",
 "time_distribution": [{"time": 5, "weight": 1}, {"time": 6, "weight": -1}], "job_classes": [{"class_name": "c", "class_weight": 1,
 "tasks": [{"type": "map", "count": {"val": 3}, "time": {"discrete": ["60000"]}, "max_memory": {"val": 2048}}]}]}]}`,
		"2 nodes 10240/10\nc_1 a default @5000 am 1024: s1+0 3x2048 60000ms", "other draws"},
	"/apps: tasks make up the totals": {`{"apps": {"app": [{` + endedApp + `},
 {"id": "application_1_0008", "state": "KILLED", "startedTime": 1700000000000, "launchTime": 0}]}}`,
		"load_0007 etl fay @0 am 2048: s1+0 3x2048 98000ms was {5000 100000 0}", "left out: 1 app that ended before getting an AM"},
	"/apps as XML": {`<apps><app><id>application_1_0007</id><queue>etl</queue><state>FAILED</state><startedTime>1700000000000</startedTime>
<finishedTime>1700000100000</finishedTime><memorySeconds>204800</memorySeconds><timeouts><name>x</name></timeouts></app></apps>`,
		"app_0007 etl user @0 am 1024: s1+0 1x8192 12500ms", "without a launchTime"},
	"log: a request is late only where there was room": {logOf("0 node;0 submit 1;2 give 1 1 1024;3 give 1 2 1024;30 give 1 3 1024;" +
		"40 done 1 2;50 done 1 3;60 give 1 4 2048;70 done 1 4;71 end 1;72 give 9 5 1024"),
		"1 nodes 8192/8\napplication_1700000000000_1 root.a ann @0 am 1024: s1+0 1x1024 36500ms s1+27000 1x1024 19500ms s2+9000 1x2048 9500ms was {2000 69000 0}",
		"left out: 1 app submitted before the log begins"},
	"log: a task that waited for room was asked for with the first, and a preempted one counts once": {
		logOf("0 node;0 submit 1;1 give 1 1 2048;2 give 1 2 6144;20 kill 1 2;40 give 1 3 6144;60 done 1 3;61 give 1 4 6144;81 done 1 4;82 end 1"),
		"1 nodes 8192/8\napplication_1700000000000_1 root.a ann @0 am 2048: s1+0 2x6144 19500ms was {1000 81000 1}", "is inferred"},
	"a log of summaries": {`24/03/01 08:00:00 INFO RMAppManager$ApplicationSummary: appId=application_1_0007,name=a\,b,user=u,queue=q,` +
		`state=FINISHED,startTime=1700000000000,launchTime=1700000001000,finishTime=1700000011000,memorySeconds=10240,preemptedNonAMContainers=2`,
		"application_1_0007 q u @0 am 1024: was {1000 10000 2}", "only each app's totals"},
	"CSV: rows of one name are its stages": {"job,queue,submit,stage,tasks,duration\nj,a,10s,1,2,5s\nj,,,2,1,1m\nj,a,1h,1,2,5s\n",
		"j a user @10000 am 1024: s1+0 2x1024 5000ms s2+0 1x1024 60000ms\nj-2 a user @3600000 am 1024: s1+0 2x1024 5000ms", "tasks of 1 GB"},
}

func TestEachFormat(t *testing.T) {
	for name, sample := range samples {
		t.Run(name, func(t *testing.T) {
			got, notes := sketch(sample.text)
			if diff := cmp.Diff(sample.want, got); diff != "" || !strings.Contains(notes, sample.note) {
				t.Errorf("(-want +got)\n%s\nnotes: %s", diff, notes)
			}
		})
	}
}

func TestATableMeansTheSameHoweverItIsSaved(t *testing.T) {
	const want = "a etl user @0 am 1024: s1+0 1200x1536 90000ms\nb etl user @3600000 am 1024: s1+0 2x2048 30000ms"
	for _, text := range []string{
		"name,queue,submit,duration,tasks,memory\na,etl,0s,90s,1200,1536\nb,etl,1h,30s,2,2g",
		"\ufeffJobs of March;;\r\n\r\nJob;Queue;Start;Run time (min);Tasks;Memory (GB)\r\na;etl;31.03.2024 23:30;1,5;1.200;1,5\r\n;;;;;\r\n" +
			"b;etl;01.04.2024 00:30;0,5;2;2\r\nTotal;;;2;1.202;\r\n",
		"name,queue,submitted,duration,tasks,memory_mb\ra,etl,3/31/24 11:30 PM,0:01:30,\"1,200\",1536.0\rb,etl,4/1/24 12:30 AM,0:00:30,2,2048\r",
		"name\tqueue\tstart\tend\ttasks\tmemory\nb\tetl\t2024-03-01T10:00:00+01:00\t2024-03-01T09:00:30Z\t2\t2 GB\n" +
			"a\tetl\t1 Mar 2024 08:00\tMarch 1, 2024 8:01:30 am\t1 200\t1.5g\n",
		"| name | queue | submit | duration (s) | tasks | memory |\n|---|---|---|\n| a | etl | 1700000000 | 90 | 1200 | 1536 |\n|b|etl|1700003600|30|2|2048|",
	} {
		if got, notes := sketch(text); got != want {
			t.Errorf("%q gives\n%s\n%s", text, got, notes)
		}
	}
}

func TestAFaultIsNamedWithItsLine(t *testing.T) {
	const head = "name;submit;duration;memory\n"
	for text, want := range map[string]string{
		head + "a;1/2/2024 8:00;5s;2g\nb;2/2/2024 8:00;5s;2g": "t:3:1: the dates do not tell",
		head + "a;0;1.500;2g":                  "t:2:1: duration: \"1.500\" could have",
		head + "a;0;5:30;2g":                   "no certain length",
		head + "a;0;5s;4":                      "needs its unit",
		head + "a;45352.33333;5s;2g":           "number for a date",
		`{"apps": {"app": [{` + endedApp + "}": "breaks off after",
		"{\"job.tasks\": [],\n\n oops}":        "t:3:1: this JSON is broken",
		`{"num.nodes": 1e9}`:                   "limit of 20,000 nodes",
		`{"workloads": [], "num_jobs": 1e9}`:   "limit of 2,000,000 apps",
		logOf("200 submit 1;0 submit 2"):       "t:2:1: the time goes back",
	} {
		if _, notes := sketch(text); !strings.Contains(notes, want) {
			t.Errorf("%q: %s, want %q", text, notes, want)
		}
	}
}

func TestManyDurationsShareFewEntriesAndKeepTheirWork(t *testing.T) {
	var tasks taskList
	var wantMs, gotMs, count int64
	for ms := int64(1000); ms < 600_000; ms += 97 {
		tasks.add(scenario.Request{}, 1, ms)
		wantMs += ms
		count++
	}
	requests := tasks.requests()
	for _, request := range requests {
		gotMs += int64(request.Count) * request.DurationMs
	}
	if len(requests) > mostDurations || gotMs > wantMs || gotMs < wantMs-count {
		t.Errorf("%d entries with %d ms of work, want %d ms", len(requests), gotMs, wantMs)
	}
}

// FuzzRead holds that any text is refused or gives apps which survive their packing, and so are within every limit.
func FuzzRead(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = packed.Decode(text, report.Position{})
		problems := &problem.List{}
		read := Read("", strings.NewReader(text), problems)
		if (read == nil) != (problems.Err() != nil) {
			t.Fatalf("got %v with %v", read, problems.Err())
		}
		if read == nil {
			return
		}
		apps, _, _ := Merge([]*Trace{read})
		word := packed.Encode(apps)
		again, err := packed.Decode(word, report.Position{})
		if err != nil || packed.Encode(again) != word {
			t.Fatalf("%+v do not survive their packing: %v", apps, err)
		}
	})
}
