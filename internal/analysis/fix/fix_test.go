package fix

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func fair(queues, apps string) string {
	return "yarnlab: 1\nallocations: <allocations>" + queues + "</allocations>\n" +
		"nodes: [{count: 2, memory: 4096, vcores: 40}]\napps: [" + apps + "]\n"
}

const (
	threeAMs = "{name: etl, count: 3, queue: a, am: {memory: 1024, vcores: 1}}"
	matrix   = "yarnlab: 1\ndefaults: tests\nqdata: |\n  100 50 50\n  100 100 100\n  100 0 100\n  10 10 0\n  0 0 0\n  2 1 1\n  -1 1 1\n  2 0 0\n"
)

func TestSearch(t *testing.T) {
	for name, tc := range map[string]struct{ text, app, want string }{
		"the smallest value that cures": {
			fair(`<queue name="a"><maxAMShare>0.25</maxAMShare></queue>`, threeAMs), "etl-3",
			"raise root.a.maxAMShare from 0.25 to 0.38: etl-3 starts at 0 s; no other app fares worse",
		},
		"two limits, one behind the other": {
			fair(`<queue name="a"><maxAMShare>0.25</maxAMShare><maxRunningApps>1</maxRunningApps></queue>`, threeAMs), "etl-3",
			"raise root.a.maxRunningApps from 1 to 3, and raise root.a.maxAMShare from 0.25 to 0.38: etl-3 starts at 0 s; no other app fares worse",
		},
		"a resource keeps its form": {
			fair(`<queue name="a"><maxResources>2048 mb, 20 vcores</maxResources></queue>`, "{name: job, queue: a, tasks: [{count: 3, memory: 1024}]}"), "job",
			"raise root.a.maxResources from 2048 mb, 20 vcores to 3072 mb, 30 vcores: job gets all that it asks for; no other app fares worse",
		},
		"a cost that comes after the last step": {
			matrix, "appB", "raise max_ignored_over_capacity from 0.1 to 1: appB is not preempted; appA loses 10 containers",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := Search(t.Context(), tc.text, tc.app, quietly)
			if err != nil || len(result.Fixes) == 0 || result.Fixes[0].Text != tc.want {
				t.Errorf("got %+v, %v\nwant first %q", result, err, tc.want)
			}
		})
	}
}

func TestPuttingPreemptionOffIsNoCure(t *testing.T) {
	text := fair(`<queue name="a"/><queue name="b"><fairSharePreemptionTimeout>5</fairSharePreemptionTimeout></queue>`,
		"{name: hog, queue: a, tasks: [{count: 8, memory: 1024}]}, {name: late, queue: b, submit: 1s, tasks: [{count: 4, memory: 1024}]}") +
		"conf: {yarn.scheduler.fair.preemption: true}\nuntil: 30s\n"
	result, err := Search(t.Context(), text, "hog", quietly)
	if err != nil || len(result.Fixes) == 0 {
		t.Fatalf("got %+v, %v", result, err)
	}
	for _, f := range result.Fixes {
		if strings.Contains(f.Text, "Timeout") {
			t.Errorf("%q only moves the preemption past the last step", f.Text)
		}
	}
}

func TestWithoutACureItSaysWhatIsShort(t *testing.T) {
	result, err := Search(t.Context(), fair(`<queue name="a"/>`, "{name: big, queue: a, tasks: [{count: 7, memory: 2048}]}"), "big", quietly)
	if err != nil || len(result.Fixes) > 0 || len(result.Remedies) == 0 {
		t.Fatalf("got %+v, %v", result, err)
	}
	if !strings.Contains(result.Short, "short of 2 GB") || !strings.HasPrefix(result.Remedies[0].Text, "raise nodes.count from 2 to 4: big gets all") {
		t.Errorf("got %q and %q", result.Short, result.Remedies[0].Text)
	}
}

func TestASearchShowsProgressAndStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reached := 0
	_, err := Search(ctx, fair(`<queue name="a"><maxAMShare>0.1</maxAMShare></queue>`, threeAMs), "etl-3", func(done, total int) {
		reached = done
		if done >= total {
			t.Errorf("progress %d of %d", done, total)
		}
		if done == 3 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || reached != 3 {
		t.Errorf("stopped after %d runs with %v", reached, err)
	}
}

func TestFirstStop(t *testing.T) {
	for stops := range 70 {
		for want := 1; want <= stops+1; want++ {
			if got, ok := firstStop(stops, func(n int) bool { return n >= want }); ok != (want <= stops) || ok && got != want {
				t.Fatalf("of %d stops, got %d, %v; want %d", stops, got, ok, want)
			}
		}
	}
}

func TestWithoutACureItOffersWhatHelpsMost(t *testing.T) {
	text := fair(`<queue name="a"><maxResources>2048 mb, 20 vcores</maxResources></queue>`, "{name: job, queue: a, tasks: [{count: 900, memory: 1024}]}")
	result, err := Search(t.Context(), text, "job", quietly)
	const want = "raise root.a.maxResources from 2048 mb, 20 vcores to 8192 mb, 80 vcores: job gets 8 of its 900 tasks; no other app fares worse"
	if err != nil || len(result.Fixes) > 0 || len(result.Remedies) == 0 || result.Remedies[0].Text != want {
		t.Errorf("got %+v, %v", result, err)
	}
}
