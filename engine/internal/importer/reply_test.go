package importer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Each folder of testdata/captures holds what a whole ResourceManager replied while it played the scenario.yaml there:
//
//	./build.sh conformance --live --capture FOLDER --capture-at 17s scenario.yaml
//
// The replies of /conf are cut down to the scheduler's properties, and conf.xml is given a password.
func captured(tb testing.TB, scheduler, format string, replies ...string) (files []engine.File) {
	tb.Helper()
	for _, reply := range replies {
		files = append(files, fixture(tb, "captures/"+scheduler+"/"+reply+"."+format))
	}
	return files
}

// queueFigures are those of the leaves that a reply states, by partition.
func queueFigures(step *report.Step) (lines []string) {
	for _, q := range step.Queues {
		if q.Leaf && q.Used.Memory > 0 {
			lines = append(lines, fmt.Sprint(q.Name(), " uses ", q.Used, ", its AMs ", q.AMUsed.Memory, " of ", q.AMLimit.Memory))
		}
	}
	slices.Sort(lines)
	return append(lines, fmt.Sprint("total ", step.Cluster.Total))
}

func appFigures(step *report.Step) (lines []string) {
	for _, app := range step.Apps {
		name, _, _ := strings.Cut(app.Name, "_")
		lines = append(lines, fmt.Sprint(name, " ", app.Queue, " ", app.User, " ", app.State, " ", app.Priority, " ", app.Containers, " ", app.Used, app.Pending))
	}
	slices.Sort(lines)
	return lines
}

func wantNoDifference(t *testing.T, r *report.Report) {
	t.Helper()
	for _, p := range r.Warnings {
		if strings.Contains(p.Message, "in the reply and") || strings.Contains(p.Message, "no room at 0s") {
			t.Error(p)
		}
	}
}

func TestCapturesComeBackAsTheScenarioThatMadeThem(t *testing.T) {
	for _, scheduler := range []string{"capacity", "fair"} {
		original := fixture(t, "captures/"+scheduler+"/scenario.yaml")
		want := run(t, original).Last()
		queueFile := engine.File{Text: scenario.Read(original.Text).SourceText()}
		for _, format := range []string{"json", "xml"} {
			for name, files := range map[string][]engine.File{
				"all":           captured(t, scheduler, format, "conf", "info", "metrics", "nodes", "apps", "scheduler"),
				"three":         captured(t, scheduler, format, "scheduler", "apps", "nodes"),
				"twice":         captured(t, scheduler, format, "scheduler", "apps", "nodes", "apps", "nodes"),
				"beside a file": append(captured(t, scheduler, format, "scheduler", "apps", "nodes", "conf"), queueFile),
				"no apps":       captured(t, scheduler, format, "scheduler", "metrics"),
			} {
				t.Run(scheduler+"/"+format+"/"+name, func(t *testing.T) {
					r := run(t, files...)
					wantNoDifference(t, r)
					if diff := cmp.Diff(queueFigures(want), queueFigures(r.Steps[0])); diff != "" {
						t.Error(diff)
					}
					if name == "no apps" {
						return
					}
					// The cluster had settled, so it stays as it is.
					for _, step := range []*report.Step{r.Steps[0], r.Last()} {
						if diff := cmp.Diff(appFigures(want), appFigures(step)); diff != "" {
							t.Errorf("at %d ms: %s", step.TimeMs, diff)
						}
					}
					wantProblem(t, r.Warnings, "1 node (1 SHUTDOWN)")
					wantProblem(t, r.Warnings, "1 app (1 FINISHED)")
				})
			}
		}
	}
}

// The folder gpus holds the replies at 15 s of the example of that name, without many of the fields that are not read.
func TestRepliesBringTheirGPUs(t *testing.T) {
	for _, format := range []string{"json", "xml"} {
		for _, replies := range []string{"scheduler", "scheduler metrics", "scheduler apps", "scheduler apps nodes"} {
			t.Run(format+"/"+replies, func(t *testing.T) {
				r := run(t, captured(t, "gpus", format, strings.Fields(replies)...)...)
				wantNoDifference(t, r)
				step := r.Steps[0]
				got := []string{fmt.Sprint("total ", step.Cluster.Total.Get(resource.GPU))}
				for _, q := range step.Queues[1:] {
					got = append(got, fmt.Sprint(q.Path, " uses ", q.Used.Get(resource.GPU), ", waits for ", q.Pending.Get(resource.GPU)))
				}
				want := []string{"total 8", "root.prod uses 0, waits for 4", "root.research uses 8, waits for 0"}
				if diff := cmp.Diff(want, got); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestGPUsThatDifferBetweenRepliesAreNoted(t *testing.T) {
	files := captured(t, "gpus", "json", "scheduler", "nodes", "apps")
	files[2] = edited(files[2], `"value":8}`, `"value":6}`)
	wantProblem(t, run(t, files...).Warnings, "the use of root.research is 8 GPUs in the reply and 6 GPUs here")
}

func importedText(t *testing.T, files ...engine.File) string {
	t.Helper()
	imported, err := engine.Import(files, "")
	if err != nil {
		t.Fatal(err)
	}
	return imported.YAML
}

func TestRepliesKeepWeightsAndTheRelease(t *testing.T) {
	files := captured(t, "capacity", "xml", "scheduler", "info", "conf")
	files[1] = edited(files[1], "3.4.2", "2.10.1")
	text := importedText(t, files...)
	for _, want := range []string{"user-settings.alice.weight</name><value>1.5<", "hadoop: 2.10.1"} {
		if !strings.Contains(text, want) || strings.Contains(text, "hunter2") {
			t.Errorf("%q is missing from, or a password is in:\n%s", want, text)
		}
	}
}

func TestADifferenceFromTheRepliesIsNamed(t *testing.T) {
	queueFile := engine.File{Text: scenario.Read(fixture(t, "captures/capacity/scenario.yaml").Text).SourceText()}
	r := run(t, append(captured(t, "capacity", "json", "scheduler", "apps", "nodes"), edited(queueFile, ">0.08<", ">0.5<"))...)
	wantProblem(t, r.Warnings, "the AM limit of root.etl is 5632 MB in the reply and 32768 MB here")
}

// oldReply is a reply from before Hadoop 2.8: one leaf, with no partitions and no AM percent.
func oldReply(members string) engine.File {
	return engine.File{Text: `{"scheduler": {"schedulerInfo": {"queueName": "root", "queues": {"queue": [
		{"queueName": "etl", "capacity": 100, "absoluteCapacity": 100, "absoluteMaxCapacity": 100, ` + members + `}]}}}}`}
}

func appsReply(apps ...string) engine.File {
	for i, members := range apps {
		apps[i] = fmt.Sprintf(`{"id": "application_1_%d", "name": "a", "user": "u", "queue": "etl", %s}`, i+1, members)
	}
	return engine.File{Text: `{"apps": {"app": [` + strings.Join(apps, ",") + `]}}`}
}

func holding(memory, containers int) string {
	return fmt.Sprintf(`"state": "RUNNING", "allocatedMB": %d, "allocatedVCores": %d, "runningContainers": %[2]d`, memory, containers)
}

func TestTotalsFillInWhatAppsLeaveOut(t *testing.T) {
	metrics := engine.File{Text: `{"clusterMetrics": {"totalMB": 40960, "totalVirtualCores": 40, "activeNodes": 4}}`}
	const busy = `"resourcesUsed": {"memory": 20480, "vCores": 6}, "numContainers": 6, "usedAMResource": {"memory": 5120, "vCores": 2},
		"AMResourceLimit": {"memory": 8192, "vCores": 1}, "numActiveApplications": 2, "numPendingApplications": 1`
	const waiting = `"state": "ACCEPTED"`
	for name, tc := range map[string]struct {
		apps []engine.File
		want string
	}{
		"no reply of /apps":             {nil, "RUNNING 3, RUNNING 3, ACCEPTED 0"},
		"AMs of unknown size":           {[]engine.File{appsReply(holding(18432, 4), holding(2048, 2), waiting)}, "RUNNING 4, RUNNING 2, ACCEPTED 0"},
		"apps that we may not view":     {[]engine.File{appsReply(`"state": "RUNNING"`, holding(1024, 1), waiting)}, "RUNNING 5, RUNNING 1, ACCEPTED 0"},
		"a single app, in XML":          {[]engine.File{{Text: "<app><id>application_1_1</id><queue>etl</queue><allocatedMB>2048</allocatedMB><runningContainers>1</runningContainers></app>"}}, "RUNNING 1, RUNNING 5, ACCEPTED 0"},
		"a single app, as jq prints it": {[]engine.File{{Text: `{"id": "application_1_1", "queue": "etl", ` + holding(2048, 1) + `}`}}, "RUNNING 1, RUNNING 5, ACCEPTED 0"},
	} {
		t.Run(name, func(t *testing.T) {
			r := run(t, append(tc.apps, oldReply(busy), metrics)...)
			wantNoDifference(t, r)
			for _, step := range []*report.Step{r.Steps[0], r.Last()} {
				var got []string
				for _, app := range step.Apps {
					got = append(got, fmt.Sprint(app.State, " ", app.Containers))
				}
				etl := step.Queues[1]
				if strings.Join(got, ", ") != tc.want || etl.Used.Memory != 20480 || etl.AMUsed.Memory != 5120 || etl.AMLimit.Memory != 8192 {
					t.Errorf("at %d ms: %v, %v", step.TimeMs, got, queueFigures(step))
				}
				if len(step.Nodes) != 4 {
					t.Errorf("%d nodes", len(step.Nodes))
				}
			}
		})
	}
}

func TestAWaitingAMHasTheSizeThatItAsksFor(t *testing.T) {
	for _, members := range []string{
		`"diagnostics": "Application is added to the scheduler and is not yet activated. AM Resource Request = <memory:3072, vCores:1>; "`,
		`"diagnostics": "(Resource request: <memory:3072, vCores:1> exceeds maximum AM resource allowed)."`,
		`"resourceRequests": {"resourceName": "*", "numContainers": 1, "capability": {"memory": 3072, "virtualCores": 1}}`,
	} {
		r := run(t, oldReply(`"resourcesUsed": {"memory": 1024}`), appsReply(holding(1024, 1), `"state": "ACCEPTED", `+members))
		if app := r.Steps[0].Apps[1]; app.Pending.Memory != 3072 {
			t.Errorf("%s: %+v", members, app)
		}
	}
}

func TestAFullClusterHoldsAllItsContainers(t *testing.T) {
	node := `{"usedMemoryMB": 8192, "availMemoryMB": 0, "usedVirtualCores": 3, "availableVirtualCores": -1}`
	nodes := engine.File{Text: `{"nodes": {"node": [` + strings.Repeat(node+",", 2) + node + `]}}`}
	// Tasks of 5 GB, 6 GB and 6 GB leave gaps that no other container fills.
	r := run(t, oldReply(`"resourcesUsed": {"memory": 24576}`), appsReply(holding(18432, 4), holding(6144, 2)), nodes)
	if cluster := r.Steps[0].Cluster; cluster.Used.Memory != 24576 || cluster.Total.VCores != 6 {
		t.Errorf("%+v", cluster)
	}
}

func TestANodeCountsByItsState(t *testing.T) {
	for state, want := range map[string]int64{"RUNNING": 12288, "DECOMMISSIONING": 12288, "UNHEALTHY": 4096, "NEW": 4096} {
		nodes := engine.File{Text: `{"node": {"id": "a", "state": "RUNNING", "availMemoryMB": 4096}}
			{"node": {"id": "b", "state": "` + state + `", "usedMemoryMB": 1024, "availMemoryMB": 7168}}`}
		if got := run(t, oldReply(`"state": "RUNNING"`), nodes).Steps[0].Cluster.Total.Memory; got != want {
			t.Errorf("%s: %d MB, want %d", state, got, want)
		}
	}
}

func TestAnIdleClusterGetsNoApps(t *testing.T) {
	r := run(t, fixture(t, "capacity-scheduler.xml"), engine.File{Text: `{"apps": null}`})
	wantProblem(t, r.Warnings, "no app that runs or waits")
	if apps := r.Last().Apps; len(apps) > 0 {
		t.Error(apps)
	}
}

func TestConfGivesOnlyWhatChangesARun(t *testing.T) {
	for _, format := range []string{"json", "xml"} {
		text := importedText(t, captured(t, "capacity", format, "conf")...)
		if !strings.Contains(text, "minimum-allocation-mb: 512") || strings.Contains(text, "hostname") || strings.Contains(text, "vcores: 4\n") {
			t.Error(text)
		}
	}
}

func FuzzSnapshot(f *testing.F) {
	const user = `"users": {"user": [{"username": "u", "resourcesUsed": {"memory": 9216, "vCores": 4}, "numActiveApplications": 3,
		"AMResourceUsed": {"memory": 3072}, "userWeight": 2}]}, "numContainers": 5, "pendingContainers": 2, "AMResourceLimit": {"memory": 4096},
		"resources": {"resourceUsagesByPartition": [{"used": {"memory": 9216}, "reserved": {"memory": 1024}, "pending": {"memory": 2048}}]}`
	const others = `{"clusterMetrics": {"totalMB": 10240, "activeNodes": 3}} {"clusterInfo": {"resourceManagerVersion": "2.7.3"}}
		{"node": {"id": "a", "usedMemoryMB": 1024, "availMemoryMB": 2048, "nodeLabels": ["x"]}} {"nodeLabelInfo": {"name": "x", "exclusivity": false}}`
	apps := appsReply(holding(5120, 3), `"state": "ACCEPTED", "priority": 3`, `"state": "RUNNING", "unmanagedApplication": true`).Text
	f.Add(oldReply(user).Text + apps + others)
	f.Add(`{"scheduler": {"schedulerInfo": {"rootQueue": {"queueName": "root", "childQueues": [{"queueName": "root.etl", "numActiveApps": 3,
		"usedResources": {"memory": 9216}, "amUsedResources": {"memory": 3072}, "amMaxResources": {"memory": 4096}, "allocatedContainers": 5,
		"fairResources": {"memory": 10240}, "demandResources": {"memory": 10240}, "maxResources": {"memory": 10240}, "pendingContainers": 2}]}}}}` +
		apps + others)
	fuzzFrom(f, "captures/capacity/conf.xml", "captures/fair/conf.json")
}
