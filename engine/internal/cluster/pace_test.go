package cluster

import (
	"slices"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// oneEach starts one container on each node in a heartbeat, and notes the times of the heartbeats.
type oneEach struct {
	*greedy
	heartbeatsMs []int64
}

func (o *oneEach) Heartbeats() (more bool) {
	o.heartbeatsMs = append(o.heartbeatsMs, o.NowMs)
	for _, node := range o.Nodes {
		more = o.startOne(node) || more
	}
	return more
}

func (o *oneEach) startOne(node *Node) bool {
	for _, app := range o.Present {
		for _, group := range app.Requests() {
			if group.Wanted() > 0 && group.Size.FitsIn(node.Free()) {
				o.Start(app, group, node, app.NextID())
				return true
			}
		}
	}
	return false
}

func paced(app scenario.App, startupMs int64, conf ...scenario.Property) *oneEach {
	app.AM.StartupMs = startupMs
	return &oneEach{greedy: newGreedy(&scenario.Scenario{Pace: report.HeartbeatPace, Conf: conf, Apps: []scenario.App{app}})}
}

func containersEachSecond(t *testing.T, o *oneEach, seconds int64) (counts []int) {
	for second := range seconds {
		o.Play(second*1000, o)
		checkTotals(t, o.Cluster)
		counts = append(counts, o.Apps[0].Containers)
	}
	return counts
}

func TestContainersFollowHeartbeatsAndCalls(t *testing.T) {
	slowCalls := scenario.Property{Key: setting.AllocateInterval.Key, Value: "3000"}
	quickNodes := scenario.Property{Key: setting.NodeHeartbeatInterval.Key, Value: "500"}
	for name, tc := range map[string]struct {
		app       scenario.App
		startupMs int64
		conf      []scenario.Property
		want      []int
	}{
		"two nodes place two tasks a second":                        {job("a", 5, never), 500, nil, []int{1, 3, 5, 6, 6}},
		"a slow AM asks late":                                       {job("a", 5, never), 2500, nil, []int{1, 1, 1, 3, 5}},
		"heartbeats between steps count":                            {job("a", 9, never), 500, []scenario.Property{quickNodes}, []int{1, 5, 9, 10}},
		"a task of 2 s holds its room for 3, and its AM for 1 more": {job("a", 1, 2000), 500, nil, []int{1, 2, 2, 2, 1, 0}},
		"a task works only once it is collected":                    {job("a", 1, 1000), 500, []scenario.Property{slowCalls}, []int{1, 2, 2, 2, 2, 1, 1, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			o := paced(tc.app, tc.startupMs, tc.conf...)
			if got := containersEachSecond(t, o, int64(len(tc.want))); !slices.Equal(got, tc.want) {
				t.Errorf("containers = %v, want %v", got, tc.want)
			}
		})
	}
}

func TestAnAppIsAcceptedUntilItsAMRegisters(t *testing.T) {
	o := paced(job("a", 1, never), 2500)
	for second, want := range []report.State{report.Accepted, report.Accepted, report.Running} {
		o.Play(int64(second)*1000, o)
		if app := o.Step().Apps[0]; app.State != want || !app.AMRunning {
			t.Errorf("at %d s: %+v", second, app)
		}
	}
}

func TestAKilledTaskIsAskedForAtTheNextCall(t *testing.T) {
	o := paced(job("a", 1, never), 500)
	containersEachSecond(t, o, 3)
	app := o.Apps[0]
	o.Kill(app, 2)
	checkTotals(t, o.Cluster)
	if why := o.ExplainUnasked(app); app.Waiting != 0 || why == nil || why.Reason != reason.AMAsksAgain || o.Idle() {
		t.Errorf("after the kill: %+v, because %+v", app.App, why)
	}
	o.Play(3000, o)
	if app.Containers != 2 {
		t.Errorf("a second later: %+v", app.App)
	}
}

func TestTheRequestForAnUncollectedTaskIsRestoredAtOnce(t *testing.T) {
	o := paced(job("a", 1, never), 500)
	containersEachSecond(t, o, 2)
	app := o.Apps[0]
	o.Kill(app, 2)
	if app.Waiting != 1 || app.Unasked() != 0 {
		t.Errorf("after the kill: %+v", app.App)
	}
}

func TestHeartbeatsThatCanDoNothingAreSkipped(t *testing.T) {
	late := job("a", 0, never)
	late.SubmitMs = 1_800_200
	o := paced(late, 500)
	o.Play(0, o)
	o.Play(3_600_000, o)
	if want := []int64{0, 1000, 1_801_000, 1_802_000, 3_600_000}; !slices.Equal(o.heartbeatsMs, want) {
		t.Errorf("heartbeats at %v, want %v", o.heartbeatsMs, want)
	}
}
