package testbed_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// queueA is idle and wants 10 back; queueB is at its ideal share and queueC 10 over.
var starved = qdata("100 40 40 20 / 100 100 100 100 / 100 0 60 40 / 10 10 0 0 / 0 0 0 0 / 3 1 1 1 / -1 1 1 1 / 3 0 0 0")

// queueB holds everything in three apps; queueA wants its half.
var halves = qdata("120 60 60 / 120 120 120 / 120 0 120 / 60 60 0 / 0 0 0 / 4 1 3 / -1 1 1 / 2 0 0")

// hi has a reservation of 30 on n1, which lo fills with an AM and tasks of 10; n2 holds lo's second app.
const outranked = `mock:
	  labels: =100,true
	  nodes: n1= res=50; n2= res=50
	  queues: root(=[100 100 100 30 30]);-hi(=[30 100 30 30 30]){priority=2};-lo(=[70 100 70 0]){priority=1}
`

const priorityOn = "C.ordering-policy.priority-utilization.underutilized-preemption."

// One queue, two users: ann holds all of it, and bob wants 30.
const twoUsers = `mock:
	  labels: =100,true
	  nodes: n1= res=100
	  queues: root(=[100 100 100 30]);-a(=[100 100 100 30])
	  apps: a(1,1,n1,,100,false,0,ann); a(1,1,n1,,0,false,30,bob)
`

func TestFirstRound(t *testing.T) {
	for name, tc := range map[string]struct {
		scenario string
		marked   []int
		// reason must be among the decisions, and its sentence must hold says.
		reason, says string
	}{
		"the queue furthest over pays":      {starved, []int{0, 0, 10}, reason.OverIdeal, "root.queueC uses 10 MB more than its ideal share"},
		"borrowing that harms nobody stays": {starved, []int{0, 0, 10}, reason.WithinIdeal, "root.queueB keeps what it has borrowed"},
		"natural termination takes a part": {
			starved + "conf: {P.natural_termination_factor: 0.25}", []int{0, 0, 3}, reason.ToTake, "take 3 MB",
		},
		"natural termination may round to nothing": {
			starved + "conf: {P.natural_termination_factor: 0.04}", []int{0, 0, 0}, reason.LeftToFinish, "4% of its excess of 10 MB",
		},
		"the allowance is a widened float, so 70% of 100 is 69": {
			starved + "conf: {P.total_preemption_per_round: 0.7}", []int{0, 0, 10}, reason.RoundAllowance, "at most 69 MB",
		},
		"the dead zone spares a queue": {
			starved + "conf: {P.max_ignored_over_capacity: 1}", []int{0, 0, 0}, reason.DeadZone, "it uses 40 MB, and its dead zone ends at 40 MB",
		},
		"a disabled queue shifts the cost": {
			starved + "conf: {C.root.queueC.disable_preemption: true}", []int{0, 10, 0}, reason.ExtraUntouchable, "root.queueC uses 20 MB beyond",
		},
		"observing marks nothing": {starved + "conf: {P.observe_only: true}", []int{0, 0, 0}, reason.ObserveOnly, "1 app"},
		"the monitor may be off": {
			starved + "conf: {yarn.resourcemanager.scheduler.monitor.enable: false}", []int{0, 0, 0}, reason.MonitorOff, "does not run",
		},
		"the newest app pays first":   {halves, []int{0, 0, 20, 40}, reason.ChosenAsNewest, "40 containers of appD"},
		"evenly, the apps take turns": {halves + "conf: {P.preempt_evenly: true}", []int{0, 20, 20, 20}, reason.ChosenInTurn, "20 containers of appD"},
		"a container larger than the allowance is skipped": {
			qdata("100 50 50 / 100 100 100 / 100 0 100 / 50 50 0 / 0 0 0 / 2 1 1 / -1 20 20 / 2 0 0") + "conf: {P.total_preemption_per_round: 0.1}",
			[]int{0, 0}, reason.AllowanceSpent, "container of 20 MB does not fit the 10 MB left",
		},
		"AMs go last": {
			qdata("100 90 10 / 100 100 100 / 100 0 100 / 90 90 0 / 0 0 0 / 6 1 5 / -1 10 10 / 2 0 0") + "amContainers: true",
			[]int{0, 1, 2, 2, 2, 2}, reason.ChosenAM, "appF's application master",
		},
		"AMs within their percent are spared": {
			qdata("100 90 10 / 100 100 100 / 100 0 100 / 90 90 0 / 0 0 0 / 6 1 5 / -1 10 10 / 2 0 0") +
				"amContainers: true\nconf: {C.maximum-am-resource-percent: 4}",
			[]int{0, 1, 1, 1, 1, 2}, reason.AMsSpared, "they hold 40 MB",
		},
		"reservations go before tasks": {
			qdata("100 50 50 / 100 100 100 / 100 40 60 / 10 10 0 / 4 0 4 / 2 1 1 / -1 1 1 / 2 0 0"),
			[]int{0, 10}, reason.ReservationDropped, "4 containers",
		},
		"containers that ignore exclusivity go first": {
			`mock:
			  labels: =100,true; x=100,false
			  nodes: n1=x; n2=
			  queues: root(x=[100 100 100 50]);-a(x=[50 100 100 0]);-b(x=[50 100 0 50])
			  apps: a(1,1,n1,,50,false); a(1,1,n1,x,50,false)`,
			[]int{50, 0}, reason.ChosenAsGuest, "did not ask for the label x",
		},
		"a reservation is cleared on its own node": {
			`mock:
			  labels: =100,true
			  nodes: n1= res=50; n2= res=50
			  queues: root(=[100 100 100 10 10]);-a(=[50 100 90 0]);-b(=[50 100 10 10 10])
			  apps: a(1,5,n1,,9,false); a(1,5,n2,,9,false); b(1,10,n1,,1,true)
			conf: {P.select_based_on_reserved_containers: true}`,
			[]int{1, 0, 0}, reason.ChosenForReservation, "lets app3's reservation start",
		},
		"a higher priority displaces a queue within its guarantee": {
			outranked + "  apps: lo(1,10,n1,,5,false); lo(1,10,n2,,2,false); hi(1,30,n1,,1,true)\nconf: {" + priorityOn + "enabled: true}",
			[]int{3, 0, 0}, reason.ChosenByQueuePriority, "root.hi outranks root.lo",
		},
		"a reservation moves to where it can be helped": {
			outranked + "  apps: lo(1,50,n1,,1,false); lo(1,10,n2,,2,false); hi(1,30,n1,,1,true)\n" +
				"conf: {" + priorityOn + "enabled: true, " + priorityOn + "allow-move-reservation: true}",
			[]int{0, 0, 0}, reason.ReservationMoved, "from n1 to n2",
		},
		"a user over the limit pays within the queue": {
			twoUsers + "conf: {P.intra-queue-preemption.enabled: true}", []int{20, 0}, reason.ChosenWithinQueue, "20 containers of app1 for app2",
		},
		"a user is left above the limit": {
			strings.ReplaceAll(twoUsers, "30", "80") + "conf: {P.intra-queue-preemption.enabled: true, P.intra-queue-preemption.max-allowable-limit: 1}",
			[]int{49, 0}, reason.OwedWithinQueue, "app2 is owed 50 MB",
		},
		"a queue may opt out of intra-queue preemption": {
			twoUsers + "conf: {P.intra-queue-preemption.enabled: true, C.root.intra-queue-preemption.disable_preemption: true}",
			[]int{0, 0}, reason.IntraQueueDisabled, "root.a's apps",
		},
		"two billion containers cost no more than two": {
			qdata("2000000000 1000000000 1000000000 / 2000000000 2000000000 1000000000 / 2000000000 0 2000000000 / 8 1000000000 0 / 0 0 0 / 3 1 2 / -1 1 1 / 2 0 0") +
				"conf: {P.preempt_evenly: true}",
			[]int{0, 500000000, 500000000}, reason.ChosenInTurn, "500000000 containers",
		},
	} {
		t.Run(name, func(t *testing.T) {
			step := mustRun(t, withTestDefaults(tc.scenario)).Steps[0]
			if got := perApp(step, marked); !slices.Equal(got, tc.marked) {
				t.Errorf("marked = %v, want %v", got, tc.marked)
			}
			var texts []string
			for _, d := range decisions(step, tc.reason) {
				texts = append(texts, d.Text())
			}
			if !strings.Contains(strings.Join(texts, "\n"), tc.says) {
				t.Errorf("no %s decision says %q: %q", tc.reason, tc.says, texts)
			}
		})
	}
}

func TestFlagsNameTheAncestorThatTheyComeFrom(t *testing.T) {
	// root holds a and d; a holds b and c.
	r := mustRun(t, withTestDefaults(qdata("3 2 1 1 1 / 3 3 3 3 3 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / -1 -1 1 1 1 / 2 2 0 0 0")+`conf:
		  P.intra-queue-preemption.enabled: true
		  C.root.queueA.disable_preemption: true
		  C.root.queueA.queueC.disable_preemption: false
		  C.root.intra-queue-preemption.disable_preemption: true
		  C.root.queueD.intra-queue-preemption.disable_preemption: false`))
	type flags struct {
		disabled, intraDisabled bool
		from, intraFrom         string
	}
	want := []flags{
		{false, true, "", ""}, {true, true, "", ""}, {true, true, "root.queueA", "root.queueA"}, {false, true, "", "root"}, {false, false, "", ""},
	}
	for i, q := range r.Steps[0].Queues {
		if got := (flags{q.PreemptionDisabled, q.IntraQueuePreemptionDisabled, q.PreemptionSetting.From, q.IntraQueuePreemptionSetting.From}); got != want[i] {
			t.Errorf("%s has %+v, want %+v", q.Path, got, want[i])
		}
	}
}

func TestMarksBecomeKillsAndTheRoomChangesHands(t *testing.T) {
	r := mustRun(t, withTestDefaults(starved+"until: 18s"))
	for i, want := range map[int]struct{ killed, containers []int }{
		3: {[]int{0, 0, 0}, []int{0, 60, 40}},
		4: {[]int{0, 0, 10}, []int{0, 60, 30}},
		5: {[]int{0, 0, 10}, []int{10, 60, 30}},
	} {
		if step := r.Steps[i]; !slices.Equal(perApp(step, killed), want.killed) || !slices.Equal(perApp(step, containers), want.containers) {
			t.Errorf("step %d has killed %v and containers %v, want %v", i, perApp(step, killed), perApp(step, containers), want)
		}
	}
	if victim := r.Steps[6].Apps[2]; !r.Settled || victim.Waiting != 10 || victim.BlockedBy != report.NoRoom || victim.LostMs != 120_000 {
		t.Errorf("settled = %t, and the victim is %+v", r.Settled, victim)
	}
	if !slices.Equal(r.Steps[1].Decisions, r.Steps[2].Decisions) || !slices.Equal(r.Steps[1].Queues, r.Steps[2].Queues) {
		t.Error("steps in which nothing changed do not share their decisions and queues")
	}
}

func TestAMarkFromBalancingLapsesBeforeItsDefaultWaitEnds(t *testing.T) {
	r := mustRun(t, withTestDefaults(qdata("100 30 30 40 / 100 100 100 100 / 100 30 70 0 / 80 40 40 0 / 0 0 0 0 / 2 1 1 0 / -1 1 1 1 / 3 0 0 0")+
		"conf: {P.preemption-to-balance-queue-after-satisfied.enabled: true}\nuntil: 24s"))
	if got := r.Steps[8].Apps[1]; len(decisions(r.Steps[7], reason.MarkLapsed)) != 1 || got.Marked != 40 || got.Killed != 0 {
		t.Errorf("want the 20 marks to lapse at 21 s and be made again, got %+v", got)
	}
}

func TestAClearedReservationStarts(t *testing.T) {
	r := mustRun(t, withTestDefaults(outranked+"  apps: lo(1,10,n1,,5,false); lo(1,10,n2,,2,false)(1,30,n2,,1,false); hi(1,30,n1,,1,true,30)\n"+
		"conf: {"+priorityOn+"enabled: true}\nuntil: 15s"))
	first, last := r.Steps[0].Apps[2], r.Steps[5].Apps[2]
	if first.State != report.Accepted || last.State != report.Running || last.Reservations != 0 || last.Waiting != 0 {
		t.Errorf("the app went from %+v to %+v", first, last)
	}
}

func TestFreeRoomStopsAtAMaximum(t *testing.T) {
	r := mustRun(t, withTestDefaults(qdata("100 20 80 / 100 30 100 / 0 0 0 / 90 50 40 / 0 0 0 / 1 1 0 / -1 5 5 / 2 0 0")+"until: 3s"))
	before, after := r.Steps[0], r.Steps[1]
	if before.Apps[0].BlockedBy != "" || after.Apps[0].BlockedBy != report.QueueMax || after.Apps[0].Containers != 6 {
		t.Errorf("appA went from %+v to %+v", before.Apps[0], after.Apps[0])
	}
	if used := after.Queues[2].Used.Memory; used != 40 {
		t.Errorf("the queue without apps uses %d, want the 40 that it had pending", used)
	}
}

func TestAnEventChangesThePolicy(t *testing.T) {
	r := mustRun(t, withTestDefaults(starved+"conf: {P.observe_only: true}\nevents: [{at: 6s, conf: {P.observe_only: false}}]\nuntil: 6s"))
	if before, after := r.Steps[1].Apps[2].Marked, r.Steps[2].Apps[2].Marked; before != 0 || after != 10 {
		t.Errorf("marked = %d before the event and %d after it, want 0 and 10", before, after)
	}
}
