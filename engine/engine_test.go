package engine

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
)

const briefJob = `yarnlab: 1
allocations: <allocations><queue name="a"/></allocations>
nodes: [{count: 1, memory: 4096, vcores: 4}]
apps: [{name: job, queue: a, tasks: [{count: 2, memory: 1024, duration: 3s}]}]
`

func runWith(t *testing.T, text string, options Options) (*report.Report, error) {
	t.Helper()
	s, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return Run(t.Context(), s, options)
}

func TestWhereARunEnds(t *testing.T) {
	for name, tc := range map[string]struct {
		more    string
		lastMs  int64
		settled bool
	}{
		"without until, once nothing changes": {"", 3000, true},
		"at until, settled or not":            {"until: 1500ms", 1000, false},
		"not before the last expectation":     {"expect: [{at: 9s, apps: {job: {state: FINISHED}}}]", 9000, true},
	} {
		t.Run(name, func(t *testing.T) {
			r, err := runWith(t, briefJob+tc.more, Options{})
			if err != nil {
				t.Fatal(err)
			}
			if last := r.Last().TimeMs; last != tc.lastMs || r.Settled != tc.settled {
				t.Errorf("ends at %d ms, settled %v; want %d, %v", last, r.Settled, tc.lastMs, tc.settled)
			}
		})
	}
}

func TestEachLimitIsNamed(t *testing.T) {
	for want, tc := range map[string]struct {
		more    string
		options Options
	}{
		"the limit is 100000":     {"until: 100h", Options{}},
		"the limit on total work": {"until: 60s", Options{MaxWork: 50}},
		"2 apps and nodes pass":   {"", Options{MaxEntries: 1}},
		"the limit of 5 entries":  {"", Options{MaxEntries: 5}},
	} {
		_, err := runWith(t, briefJob+tc.more, tc.options)
		if problem, ok := errors.AsType[*report.Problem](err); !ok || !strings.Contains(problem.Message, want) || problem.Line == 0 {
			t.Errorf("got %v, want a placed refusal with %q", err, want)
		}
	}
}

func TestARunCanBeCancelled(t *testing.T) {
	s, err := Parse(briefJob + "until: 60s")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	steps := 0
	_, err = Run(ctx, s, Options{Progress: func(int64, int64) { steps++; cancel() }})
	if !errors.Is(err, context.Canceled) || steps != 1 {
		t.Errorf("%d steps, then %v", steps, err)
	}
}

func TestChecksSayWhatWasFound(t *testing.T) {
	r, err := runWith(t, briefJob+`expect:
  - {at: 0s, apps: {job: {containers: {min: 3}}, ghost: {killed: 0}}, cluster: {used: {memory: 2048}}}
  - {at: 500ms, apps: {job: {state: RUNNING}}}
`, Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{
		"apps.job.containers": "at least 3, 2", "apps.ghost.killed": "0, nothing",
		"cluster.used.memory": "2048, 2048", "apps.job.state": "RUNNING, no step at this time",
	}
	for _, check := range r.Checks {
		if got := check.Want + ", " + check.Got; got != want[check.Field] || check.Passed != (check.Want == check.Got) {
			t.Errorf("%+v", check)
		}
	}
	if len(r.Checks) != len(want) {
		t.Errorf("%d checks, want %d", len(r.Checks), len(want))
	}
}
