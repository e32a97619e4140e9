package importer_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

const (
	notActivated = "[Mon Jan 12 10:02:11 +0000 2026] Application is added to the scheduler and is not yet activated. "
	activated    = "[Mon Jan 12 10:02:11 +0000 2026] Application is Activated, waiting for resources to be assigned for AM. "
)

func amDiagnostic(whose, partition, request, limit, ownLimit, used string) string {
	size := func(figures string) string { return "<memory:" + strings.Replace(figures, ":", ", vCores:", 1) + ">" }
	return fmt.Sprintf("%s%s's AM resource limit exceeded.  Details : AM Partition = %s; AM Resource Request = %s; Queue Resource Limit for AM = %s; "+
		"User AM Resource Limit of the queue = %s; Queue AM Resource Usage = %s; ",
		notActivated, whose, partition, size(request), size(limit), size(ownLimit), size(used))
}

func roomDiagnostic(partition string, memory int, share, used, most string) string {
	return fmt.Sprintf("%s Details : AM Partition = %s ; Partition Resource = <memory:%d, vCores:16> ; Queue's Absolute capacity = %s %% ; "+
		"Queue's Absolute used capacity = %s %% ; Queue's Absolute max capacity = %s %% ; ", activated, partition, memory, share, used, most)
}

const noLabel = "<DEFAULT_PARTITION>"

// diagnostics have the wording of Hadoop's FiCaSchedulerApp, FSAppAttempt and MaxRunningAppsEnforcer. A figure of 0 is
// not compared.
var diagnostics = map[string]struct {
	text, partition        string
	blockedBy              report.Blocker
	amLimit, amUsed, holds int64
}{
	"the queue's AM limit": {
		text: amDiagnostic("Queue", noLabel, "2048:1", "7168:1", "7168:1", "6144:3"), blockedBy: report.QueueAMShare, amLimit: 7168, amUsed: 6144,
	},
	"a first AM past the limit": {
		text: amDiagnostic("Queue", noLabel, "12288:1", "1024:1", "1024:1", "12288:1"), blockedBy: report.QueueAMShare, amLimit: 1024, amUsed: 12288,
	},
	"EMR's small minimum": {
		text: amDiagnostic("Queue", noLabel, "896:1", "3072:1", "3072:1", "2688:3"), blockedBy: report.QueueAMShare, amLimit: 3072, amUsed: 2688,
	},
	"vcores alone": {
		text: amDiagnostic("Queue", noLabel, "1024:1", "40960:4", "40960:4", "4096:4"), blockedBy: report.QueueAMShare, amLimit: 40960, amUsed: 4096,
	},
	"a user's AM limit": {
		text: amDiagnostic("User", noLabel, "2048:1", "21504:1", "3072:1", "6144:3"), blockedBy: report.UserAMShare, amLimit: 21504, amUsed: 6144,
	},
	"a user's vcores": {
		text: amDiagnostic("User", noLabel, "1024:1", "40960:8", "20480:4", "4096:4"), blockedBy: report.UserAMShare, amLimit: 40960, amUsed: 4096,
	},
	"a partition": {
		text: amDiagnostic("User", "gpu", "2048:1", "8192:1", "4096:1", "4096:2"), partition: "gpu", blockedBy: report.UserAMShare, amLimit: 8192, amUsed: 4096,
	},
	"a limit of zero": {
		text: amDiagnostic("Queue", "CORE", "896:1", "0:0", "0:0", "896:1"), partition: "CORE", blockedBy: report.QueueAMShare, amUsed: 896,
	},
	"cut short": {text: notActivated + "Queue's AM resource limit exceeded.", blockedBy: report.QueueAMShare},
	"no nodes": {
		text: notActivated + "Skipping AM assignment as cluster resource is empty.  Details : AM Partition = <DEFAULT_PARTITION>; " +
			"AM Resource Request = <memory:2048, vCores:1>; Queue Resource Limit for AM = <memory:0, vCores:0>; ",
		blockedBy: report.NoRoom,
	},
	"a full cluster":       {text: roomDiagnostic(noLabel, 16384, "100.0", "100.0", "100.0"), blockedBy: report.NoRoom, holds: 16384},
	"a queue at its limit": {text: roomDiagnostic(noLabel, 65536, "20.0", "50.0", "50.0"), blockedBy: report.QueueMax, holds: 32768},
	"others hold the rest": {text: roomDiagnostic(noLabel, 65536, "30.000002", "12.5", "100.0"), blockedBy: report.NoRoom, holds: 8192},
	"a full partition":     {text: roomDiagnostic("gpu", 8192, "100.0", "100.0", "100.0"), partition: "gpu", blockedBy: report.NoRoom, holds: 8192},
	"an empty partition":   {text: roomDiagnostic(noLabel, 0, "100.0", "0.0", "100.0"), blockedBy: report.NoRoom},
	"Fair: the AM share": {
		text: activated + " (Resource request: <memory:3072, vCores:1> exceeds maximum AM resource allowed).", blockedBy: report.QueueAMShare, amUsed: 6144,
	},
	"Fair: the maximum": {
		text: activated + " (Resource request: <memory:2048, vCores:1> exceeds current queue or its parents maximum resource allowed). " +
			"Max share of queue: <memory:8192, vCores:4>",
		blockedBy: report.QueueMax, holds: 8192,
	},
	"Fair: the maximum, before it was stated": {
		text:      activated + " (Resource request: <memory:2048, vCores:1> exceeds current queue or its parents maximum resource allowed).",
		blockedBy: report.QueueMax,
	},
	"Fair: no node": {
		text:      activated + " (Resource request: <memory:2048, vCores:1> exceeds the available resources of the node and the request cannot be reserved)",
		blockedBy: report.NoRoom,
	},
	"Fair: a user's apps": {
		text: notActivated + `The user "ada" has reached the maximum limit of runnable applications.`, blockedBy: report.MaxRunningApps,
	},
	"Fair: a queue's apps": {
		text: notActivated + `The queue "root.default" has reached the maximum limit of runnable applications.`, blockedBy: report.MaxRunningApps,
	},
}

func TestADiagnosticBecomesTheWaitThatItTellsOf(t *testing.T) {
	ways := map[string]func(string) string{
		"as it is":      func(s string) string { return s },
		"on a terminal": func(s string) string { return regexp.MustCompile(`.{37}`).ReplaceAllString(s, "$0\n") },
		"in JSON":       func(s string) string { return jsonText(t, map[string][]string{"log": {"\t diagnostics: " + s}}) },
		"on a web page": strings.NewReplacer(noLabel, "", "<", "&lt;", ">", "&gt;", "'", "’").Replace,
		"twice":         func(s string) string { return s + "\n" + s },
	}
	for name, tc := range diagnostics {
		for way, copied := range ways {
			t.Run(name+"/"+way, func(t *testing.T) {
				last := run(t, engine.File{Text: copied(tc.text)}).Last()
				if app := last.Apps[len(last.Apps)-1]; app.Name != "your-app" || app.State != report.Accepted || app.BlockedBy != tc.blockedBy {
					t.Errorf("%s is %s, blocked by %q", app.Name, app.State, app.BlockedBy)
				}
				q := queueIn(t, last, "root.default", tc.partition)
				for what, figures := range map[string][2]int64{
					"AM limit": {tc.amLimit, q.AMLimit.Memory}, "AM use": {tc.amUsed, q.AMUsed.Memory}, "use": {tc.holds, q.Used.Memory},
				} {
					if want, got := figures[0], figures[1]; want != 0 && got != want {
						t.Errorf("the %s is %d, not %d", what, got, want)
					}
				}
			})
		}
	}
}

func TestALogNamesTheAppItsQueueAndItsUser(t *testing.T) {
	log := fixture(t, "pastes/spark.log").Text
	for way, text := range map[string]string{
		"as it is":          log,
		"inside a log":      strings.ReplaceAll(log, "\n", "\n[2026-01-12, 10:02:12 UTC] {spark_submit.py:495} INFO - "),
		"on one line":       flatten(log),
		"without its start": log[max(strings.Index(log, "diagnostics"), 0):],
		"in JSON":           jsonText(t, map[string][]string{"log": strings.Split(log, "\n")}),
	} {
		r := run(t, engine.File{Text: text})
		app := r.Last().Apps[len(r.Last().Apps)-1]
		if got := fmt.Sprint(app.Name, " ", app.Queue, " ", app.User, " ", app.BlockedBy); got != "app_0041 root.science ada user-am-share" {
			t.Errorf("%s: %s", way, got)
		}
		wantProblem(t, r.Warnings, "assumed: root.science has a capacity of 25%")
	}
}

func TestTheCommandsTogetherGiveTheCluster(t *testing.T) {
	commands := fixture(t, "pastes/commands.txt").Text
	texts := map[string]string{"without tabs": strings.ReplaceAll(commands, "\t", " ")}
	for way, resave := range savedOtherwise {
		texts[way] = resave(commands)
	}
	for way, text := range texts {
		first := run(t, engine.File{Text: text}).Steps[0]
		got := []any{first.Cluster.Total.Memory, queueIn(t, first, "root.dev", "").Max.Memory}
		for _, app := range first.Apps {
			got = append(got, app.Name, app.Queue, app.User, app.Used.Memory)
		}
		want := []any{int64(65536), int64(32768), "nightly load_0007", "root.prod.etl", "ada", int64(24576)}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(way, diff)
		}
	}
}

func queueStatus(name, capacity, rest string) string {
	return "Queue Information : \nQueue Name : " + name + "\n\tState : RUNNING\n\tCapacity : " + capacity + "\n\tCurrent Capacity : .0%\n" + rest + "\n"
}

func TestQueueReports(t *testing.T) {
	const unlimited = "\tMaximum Capacity : 100.0%"
	for name, tc := range map[string]struct {
		text       string
		guaranteed int64
	}{
		"one queue of several": {queueStatus("a", "40.0%", unlimited), 40960},
		"a decimal comma":      {queueStatus("a", "12,5%", unlimited), 12800},
		"rounded thirds":       {queueStatus("b", "33.3%", "") + queueStatus("a", "33.3%", "") + queueStatus("c", "33.3%", ""), 34099},
		"weights":              {queueStatus("a", ".00%", "\tWeight : 3.00") + queueStatus("b", ".00%", "\tWeight : 1.00"), 76800},
	} {
		if got := queueIn(t, run(t, engine.File{Text: tc.text}).Steps[0], "root.a", "").Guaranteed.Memory; got != tc.guaranteed {
			t.Errorf("%s: the guarantee is %d", name, got)
		}
	}
	fair := "Scheduler Name : FairScheduler\nQueue Name : root.a\n\tWeight : 2.00\n\tState : RUNNING\n\tMinResource : <memory : 1024, vCores:1>\n" +
		"\tMaxResource : <memory : 8192, vCores:4>\n"
	if r := run(t, engine.File{Text: fair}); r.Source != "allocations" || queueIn(t, r.Steps[0], "root.a", "").Max.Memory != 8192 {
		t.Errorf("the Fair queue gave %+v", r.Steps[0].Queues)
	}
	for want, text := range map[string]string{
		"these queues add up to 130%":        queueStatus("a", "70.0%", "") + queueStatus("b", "60.0%", ""),
		"this comes from the Capacity Sched": fair + queueStatus("b", "60.0%", ""),
	} {
		wantProblem(t, engine.Lint([]engine.File{{Text: text}}, ""), want)
	}
}

func TestADiagnosticGoesWithWhatIsBesideIt(t *testing.T) {
	diagnostic := "application_1_0001 queue: etl diagnostics: " + amDiagnostic("Queue", noLabel, "2048:1", "8192:1", "8192:1", "8192:4") + "\n"
	queueFile := fixture(t, "capacity-scheduler.xml")
	node := "Node-Id : north:1\nMemory-Capacity : 40960MB\nCPU-Capacity : 16 vcores\n"
	for name, tc := range map[string]struct {
		files []engine.File
		total int64
	}{
		"a queue file":      {[]engine.File{queueFile, {Text: diagnostic}}, 81920},
		"one in the ticket": {[]engine.File{{Text: diagnostic + "Our file:\n" + queueFile.Text}}, 81920},
		"a property":        {[]engine.File{{Text: diagnostic + "yarn.scheduler.capacity.maximum-am-resource-percent=0.5"}}, 16384},
		"a node":            {[]engine.File{{Text: node}, {Text: diagnostic}}, 40960},
		"its queue":         {[]engine.File{{Text: queueStatus("etl", "20.0%", "\tMaximum Capacity : 50.0%") + diagnostic}}, 163840},
	} {
		last := run(t, tc.files...).Last()
		got := []any{last.Cluster.Total.Memory, queueIn(t, last, "root.etl", "").AMLimit.Memory, last.Apps[len(last.Apps)-1].BlockedBy}
		if diff := cmp.Diff([]any{tc.total, int64(8192), report.QueueAMShare}, got); diff != "" {
			t.Error(name, diff)
		}
	}
	wantProblem(t, run(t, queueFile, engine.File{Text: node + diagnostic}).Warnings, "the diagnostic states an AM limit of 8192 MB")
}

func TestAWaitThatTheFiguresDoNotExplainIsSaidSo(t *testing.T) {
	for want, text := range map[string]string{
		"these figures leave room for the AM": roomDiagnostic(noLabel, 16384, "100.0", "0.0", "100.0"),
		"does not hold this app back":         "AM container is launched, waiting for AM container to Register with RM",
		"does not say why an app waits":       "INFO Client: Application report for application_1_0001 (state: ACCEPTED)",
	} {
		r := run(t, engine.File{Text: text})
		wantProblem(t, r.Warnings, want)
		if state := r.Last().Apps[0].State; state != report.Running {
			t.Errorf("%s: the app is %s", want, state)
		}
	}
}
