package finding

import (
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

type apps = []*report.App

func running(name string, containers, killed int) *report.App {
	return &report.App{
		Name: name, Queue: "root.q", State: report.Running, AMRunning: true,
		Containers: containers, Marked: killed, Killed: killed, LostMs: int64(killed) * 5000,
	}
}

func waiting(app *report.App, on report.Blocker) *report.App {
	app.Waiting = 1
	app.BlockedBy = on
	return app
}

func accepted(name string, on report.Blocker) *report.App {
	return waiting(&report.App{Name: name, Queue: "root.q", State: report.Accepted}, on)
}

func TestFindings(t *testing.T) {
	launcher := []scenario.App{{Name: "oozie", WaitsFor: []int{1}}, {Name: "child"}}
	marked := running("a", 5, 0)
	marked.Marked = 2
	marked.Doomed = 2
	for name, tc := range map[string]struct {
		steps   []apps
		settled bool
		specs   []scenario.App
		verdict report.Verdict
		text    string
	}{
		"settled when it last changed": {
			[]apps{{running("a", 5, 0)}, {running("a", 3, 2)}, {running("a", 3, 2)}}, true, nil,
			report.Settled, "Settled at 1 s: preemption takes 2 containers from a, at a cost of 10 s of work.",
		},
		"AMs that wait for each other's room": {
			[]apps{{waiting(running("a", 1, 0), report.NoRoom), waiting(running("b", 1, 0), report.NoRoom)}}, true, nil,
			report.Deadlocked, "Deadlocked at 0 s: every AM waits for room that AMs hold.",
		},
		"a launcher and its child": {
			[]apps{{running("oozie", 2, 0), accepted("child", report.QueueAMShare)}}, true, launcher,
			report.Deadlocked, "Deadlocked at 0 s: in root.q, oozie waits for apps that cannot start while it runs.",
		},
		"waiting behind an app that works is no deadlock": {
			[]apps{{running("a", 2, 0), accepted("b", report.QueueAMShare)}}, true, nil,
			report.Stuck, "Stuck: b never starts, held by the AM limit of root.q.",
		},
		"nor is a lone app": {
			[]apps{{waiting(running("a", 1, 0), report.NoRoom)}}, true, nil,
			report.Stuck, "Stuck: a waits for ever, for lack of room.",
		},
		"nothing is for ever in a run cut short": {
			[]apps{{running("oozie", 2, 0), accepted("child", report.QueueAMShare)}}, false, launcher,
			report.Unsettled, "At 0 s, child waits, held by the AM limit of root.q.",
		},
		"shrinking over several rounds is not thrashing": {
			[]apps{{running("a", 9, 0)}, {running("a", 8, 1)}, {running("a", 7, 2)}, {running("a", 6, 3)}}, false, nil,
			report.Unsettled, "At 3 s, 1 app runs. Preemption killed 3 containers, at a cost of 15 s of work.",
		},
		"growing back between kills is": {
			[]apps{{running("a", 9, 0)}, {running("a", 8, 1)}, {running("a", 9, 1)}, {running("a", 8, 2)}, {running("a", 9, 3)}}, false, nil,
			report.Thrashing, "Thrashing: root.q is preempted, grows back and is preempted again, 3 times by 4 s. " +
				"Preemption killed 3 containers, at a cost of 15 s of work.",
		},
		"a long wait that ended": {
			[]apps{{accepted("a", report.NoRoom)}, {accepted("a", report.NoRoom)}, {running("a", 1, 0)}}, true, nil,
			report.Settled, "Settled at 2 s: 1 app runs; a waited 2 s to start.",
		},
		"a wait for a heartbeat is no news": {
			[]apps{{accepted("a", report.Heartbeat)}, {running("a", 1, 0)}}, true, nil,
			report.Settled, "Settled at 1 s: 1 app runs.",
		},
		"nor is it blamed beside a limit": {
			[]apps{{accepted("a", report.Heartbeat), accepted("b", report.QueueAMShare)}}, false, nil,
			report.Unsettled, "At 0 s, b waits, held by the AM limit of root.q.",
		},
		"a run that ends while the cluster fills": {
			[]apps{{waiting(running("a", 4, 0), report.Heartbeat)}}, false, nil,
			report.Unsettled, "At 0 s, 1 app runs and a waits only for a heartbeat.",
		},
		"an app that is no longer listed still counts": {
			[]apps{{{Name: "oozie", State: report.Finished}}, {running("child", 1, 0)}}, true, launcher,
			report.Settled, "Settled at 1 s: 1 app runs and 1 app has finished.",
		},
		"marks that stand": {[]apps{{marked}}, false, nil, report.Preempting, "a is asked to give up 2 containers."},
		"a rejection":      {[]apps{{{Name: "a", State: report.Rejected}}}, true, nil, report.Refusing, "The scheduler rejects a."},
		"no apps":          {[]apps{{}}, true, nil, report.Settled, "Settled at 0 s: the cluster has no apps."},
	} {
		t.Run(name, func(t *testing.T) {
			finder := New(tc.specs)
			for i, listed := range tc.steps {
				if err := finder.Observe(&report.Step{TimeMs: int64(i) * 1000, Apps: listed, Nodes: []*report.Node{{}}}); err != nil {
					t.Fatal(err)
				}
			}
			if got := finder.Finding(tc.settled); got.Verdict != tc.verdict || got.Text != tc.text {
				t.Errorf("got %s: %q\nwant %s: %q", got.Verdict, got.Text, tc.verdict, tc.text)
			}
		})
	}
}
