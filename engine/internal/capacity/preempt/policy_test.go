package preempt

import (
	"slices"
	"testing"

	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// These tests give the policy a snapshot directly. Package testbed shows each selector and setting on a whole scenario.

// leaf is a queue under the root, in GB of a cluster of 100 GB. It has one app, whose containers are 1 GB each.
type leaf struct{ guaranteed, used, pending int }

type oneAppEach []leaf

func gb(n int) resource.Amount { return resource.Of(1024, 1).Times(n) }

// Apps gives each leaf an app whose ID is the leaf's index in the snapshot, with containers numbered from 1.
func (leaves oneAppEach) Apps(queue int) []App {
	return []App{{ID: queue, Runs: []Run{{FirstID: 1, Count: leaves[queue-1].used, Size: gb(1)}}}}
}

func (oneAppEach) User(int, int, string) (used, limit resource.Amount) { return used, limit }

func snapshotAt(seconds int64, leaves ...leaf) *Snapshot {
	root := Share{Guaranteed: gb(100), Max: gb(100), AbsCapacity: 1}
	queues := []Queue{{Path: "root", Parent: -1}}
	for i, l := range leaves {
		root.Used = root.Used.Add(gb(l.used))
		queues = append(queues, Queue{Path: "root." + string(rune('a'+i)), Leaf: true, Shares: []Share{{
			Guaranteed: gb(l.guaranteed), Max: gb(100), AbsCapacity: float32(l.guaranteed) / 100,
			Used: gb(l.used), Pending: gb(l.pending), PendingLessReserved: gb(l.pending),
		}}})
	}
	queues[0].Shares = []Share{root}
	return &Snapshot{
		NowMs: 1000 * seconds, Cluster: gb(100), Partitions: []Partition{{Total: gb(100), Exclusive: true}},
		Queues: queues, Nodes: []Node{{Name: "node"}}, Workload: oneAppEach(leaves),
	}
}

// newPolicy has Hadoop's defaults: a round takes a fifth of at most 10% of the cluster, and kills after 15 s.
func newPolicy() *Policy { return New(sim.NewEnv(&scenario.Scenario{Source: scenario.QData}, 1e6)) }

// In borrowed, root.a holds the whole cluster, and root.b wants its half back.
var borrowed = []leaf{{guaranteed: 50, used: 100}, {guaranteed: 50, pending: 50}}

func TestIdealShares(t *testing.T) {
	for name, c := range map[string]struct {
		leaves []leaf
		ideals []int
	}{
		"a queue gets its guarantee back":      {borrowed, []int{50, 50}},
		"but no more than it asks for":         {[]leaf{{50, 100, 0}, {50, 0, 20}}, []int{80, 20}},
		"what nobody asks for may be borrowed": {[]leaf{{50, 100, 0}, {50, 0, 0}}, []int{100, 0}},
		"borrowers share by their guarantees":  {[]leaf{{30, 60, 0}, {20, 40, 0}, {50, 0, 25}}, []int{45, 30, 25}},
	} {
		figures := newPolicy().Round(snapshotAt(0, c.leaves...)).Figures[0]
		for i, want := range c.ideals {
			if got := figures[i+1].Ideal.Memory; got != gb(want).Memory {
				t.Errorf("%s: leaf %d has an ideal share of %d MB, want %d GB", name, i, got, want)
			}
		}
	}
}

func TestTheNewestContainersAreMarkedAndKilledAfterTheWait(t *testing.T) {
	policy := newPolicy()
	for _, c := range []struct {
		seconds int64
		want    []Action
	}{
		{0, []Action{{Verb: Mark, App: 1, FirstID: 99, Count: 2}}},
		{12, nil},
		{15, []Action{{Verb: Kill, App: 1, FirstID: 99, Count: 2}}},
	} {
		if got := policy.Round(snapshotAt(c.seconds, borrowed...)).Actions; !slices.Equal(got, c.want) {
			t.Errorf("at %d s the actions are %+v, want %+v", c.seconds, got, c.want)
		}
	}
}

func TestAMarkThatIsNotChosenAgainLapsesAfterTwiceTheWait(t *testing.T) {
	policy := newPolicy()
	policy.Round(snapshotAt(0, borrowed...))
	noDemand := []leaf{{guaranteed: 50, used: 100}, {guaranteed: 50}}
	outcome := policy.Round(snapshotAt(30, noDemand...))
	if len(outcome.Actions) > 0 || !policy.Waiting() {
		t.Errorf("at 30 s the actions are %+v and the marks %+v, want a mark and no kill", outcome.Actions, policy.Marks(1))
	}
	policy.Round(snapshotAt(33, noDemand...))
	if policy.Waiting() {
		t.Errorf("at 33 s the marks are %+v, want none", policy.Marks(1))
	}
}

func TestForgettingAContainerLeavesTheOtherMarks(t *testing.T) {
	policy := newPolicy()
	policy.Round(snapshotAt(0, borrowed...))
	policy.Forget(1, 99, 1)
	if got, want := policy.Marks(1), []Marking{{FirstID: 100, Count: 1}}; !slices.Equal(got, want) {
		t.Errorf("the marks are %+v, want %+v", got, want)
	}
}
