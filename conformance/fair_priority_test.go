package conformance

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/internal/generate"
)

const crowdedTaskMB = 1024

// crowdedFairNode fills one node with like containers from a few leaves of one policy. At 1 s an app in root.late starves.
func crowdedFairNode(index int, policy, scope string, older bool) generate.Scenario {
	s := generate.Seeded(9, index)
	file := ""
	scenario := generate.Scenario{
		Patches: map[string]bool{"YARN-4752": !older},
		Conf: map[string]any{
			"yarn.scheduler.fair.preemption": true, "yarn.scheduler.fair.preemptionInterval": 1000, "yarnlab.fair.victim-scope": scope,
		},
		Nodes: []generate.Node{{Count: 1, Memory: crowdedTaskMB * s.Between(12, 30), VCores: 100}},
		Until: "3s",
	}
	for leaf := range s.Between(2, 4) {
		file += fmt.Sprintf(`<queue name="q%d"><weight>%d</weight><schedulingPolicy>%s</schedulingPolicy></queue>`, leaf, s.Between(1, 3), policy)
		for app := range s.Between(1, 4) {
			scenario.Apps = append(scenario.Apps, generate.App{
				Name: fmt.Sprintf("app%d%d", leaf, app), Queue: fmt.Sprint("q", leaf), Priority: new(s.Between(-1, 3)),
				Tasks: []generate.Request{{Count: s.Between(2, 14), Memory: crowdedTaskMB, VCores: 1}},
			})
		}
	}
	scenario.Apps = append(scenario.Apps, generate.App{Name: "late", Queue: "late", Submit: "1s", Tasks: []generate.Request{{Count: 12, Memory: crowdedTaskMB, VCores: 1}}})
	scenario.Allocations = "<allocations>" + file + `<queue name="late"><weight>2</weight><fairSharePreemptionTimeout>0</fairSharePreemptionTimeout>` +
		`<fairSharePreemptionThreshold>1</fairSharePreemptionThreshold></queue></allocations>`
	return scenario
}

// victimChoice is a step in which victims are being chosen, with the memory that each app and leaf keeps net of marks.
type victimChoice struct {
	*report.Step
	kept map[string]int64
}

// lowest lists the apps that keep something, the least priority first, then the latest.
func (f victimChoice) lowest(match func(*report.App) bool) []*report.App {
	apps := slices.DeleteFunc(slices.Clone(f.Apps), func(a *report.App) bool { return f.kept[a.Name] == 0 || !match(a) })
	slices.Reverse(apps)
	slices.SortStableFunc(apps, func(a, b *report.App) int { return cmp.Compare(a.Priority, b.Priority) })
	return apps
}

func (f victimChoice) over(a *report.App) bool {
	return f.kept[a.Queue] > fairQueue(f.Step, a.Queue).FairShare.Memory
}

func (f victimChoice) canSpare(a *report.App) bool {
	return f.kept[a.Name]-crowdedTaskMB >= a.FairShare.Memory
}

// byDescent lists the apps leaf by leaf, the one that keeps most for its weight first, and then lowest first.
func (f victimChoice) byDescent() (apps []*report.App) {
	leaves := slices.Clone(f.Queues[1:])
	slices.SortFunc(leaves, func(a, b *report.Queue) int {
		return cmp.Or(cmp.Compare(float64(f.kept[b.Path])/float64(b.Weight), float64(f.kept[a.Path])/float64(a.Weight)), cmp.Compare(b.Path, a.Path))
	})
	for _, leaf := range leaves {
		apps = append(apps, f.lowest(func(a *report.App) bool { return a.Queue == leaf.Path })...)
	}
	return apps
}

func (f victimChoice) firstToSpare(apps []*report.App) *report.App {
	return apps[slices.IndexFunc(apps, f.canSpare)]
}

func (f victimChoice) placeInLeaf(a *report.App) int {
	return slices.Index(f.lowest(func(other *report.App) bool { return other.Queue == a.Queue }), a)
}

func TestFairVictimsFollowTheStatedRules(t *testing.T) {
	for name, tc := range map[string]struct {
		policy, scope string
		older         bool
		right         func(f victimChoice, victim *report.App) bool
	}{
		"older, all queues: the lowest app of the leaves over their share": {"fair", "all-queues", true, func(f victimChoice, v *report.App) bool {
			return v == f.lowest(f.over)[0]
		}},
		"older, most over: the lowest app of the last leaf": {"fair", "most-over-queue", true, func(f victimChoice, v *report.App) bool {
			return v == f.byDescent()[0] && f.over(v)
		}},
		"older, priority policy: the same": {"priority", "policy", true, func(f victimChoice, v *report.App) bool {
			return v == f.byDescent()[0] && f.over(v)
		}},
		"today, all queues: leaves over their share first, then lowest first": {"fair", "all-queues", false, func(f victimChoice, v *report.App) bool {
			return v == f.firstToSpare(append(f.lowest(f.over), f.lowest(func(a *report.App) bool { return !f.over(a) })...))
		}},
		"today, most over: leaves by the descent, then lowest first": {"fair", "most-over-queue", false, func(f victimChoice, v *report.App) bool {
			return v == f.firstToSpare(f.byDescent())
		}},
		"today, priority policy: no app of an earlier rank could have paid": {"priority", "policy", false, func(f victimChoice, v *report.App) bool {
			return f.canSpare(v) && !slices.ContainsFunc(f.lowest(f.canSpare), func(a *report.App) bool { return f.placeInLeaf(a) < f.placeInLeaf(v) })
		}},
	} {
		t.Run(name, func(t *testing.T) {
			victims := 0
			for index := range 100 {
				text := crowdedFairNode(index, tc.policy, tc.scope, tc.older).JSON()
				victims += checkFairVictims(t, text, tc.right)
			}
			if victims < 200 {
				t.Errorf("only %d victims were chosen, which tests little", victims)
			}
		})
	}
}

func checkFairVictims(t *testing.T, text string, right func(victimChoice, *report.App) bool) (victims int) {
	t.Helper()
	marked := map[string]int64{}
	for _, step := range playFair(t, text).Steps {
		f := victimChoice{step, map[string]int64{}}
		for _, a := range step.Apps {
			f.kept[a.Name] = a.Used.Memory - marked[a.Name]
			f.kept[a.Queue] += f.kept[a.Name]
		}
		for _, d := range step.Decisions {
			for i := 0; i < d.Containers.Count && reason.Lookup(d.Reason).Kind == reason.Selected; i++ {
				if !right(f, fairApp(step, d.App)) {
					t.Fatalf("%s is the wrong victim where apps keep %v\n%s", d.App, f.kept, text)
				}
				victims++
				marked[d.App] += crowdedTaskMB
				f.kept[d.App] -= crowdedTaskMB
				f.kept[d.Queue] -= crowdedTaskMB
			}
		}
	}
	return victims
}

func TestThePriorityPolicyServesTheHighestFirst(t *testing.T) {
	for index := range 100 {
		text := crowdedFairNode(index, "priority", "policy", false).JSON()
		step := playFair(t, text).Steps[0]
		highestFirst := slices.SortedStableFunc(slices.Values(step.Apps), func(a, b *report.App) int { return cmp.Compare(b.Priority, a.Priority) })
		shared, unmet := map[string]int64{}, map[string]bool{}
		for _, a := range highestFirst {
			want := min(a.Used.Memory+a.Pending.Memory, fairQueue(step, a.Queue).FairShare.Memory-shared[a.Queue])
			if a.FairShare.Memory != want || unmet[a.Queue] && a.Containers > 0 {
				t.Fatalf("%+v should have a share of %d, and nothing while a higher app waits\n%s", a, want, text)
			}
			shared[a.Queue] += want
			unmet[a.Queue] = unmet[a.Queue] || a.Waiting > 0
		}
	}
}

func TestPriorityWeighsAnAppsShare(t *testing.T) {
	weight := func(a *report.App) float64 { return float64(1 + max(a.Priority, 0)) }
	for index := range 100 {
		s := crowdedFairNode(index, "fair", "policy", false)
		s.Conf["yarnlab.fair.priority-weight"] = true
		step := playFair(t, s.JSON()).Steps[0]
		weights := map[string]float64{}
		for _, a := range step.Apps {
			weights[a.Queue] += weight(a)
		}
		for _, a := range step.Apps {
			if want := float64(fairQueue(step, a.Queue).FairShare.Memory) * weight(a) / weights[a.Queue]; math.Abs(float64(a.FairShare.Memory)-want) > 3 {
				t.Fatalf("%+v should have a share of about %.0f\n%s", a, want, s.JSON())
			}
		}
	}
}

func TestNoOptionChangesAQueuesShareOrTurn(t *testing.T) {
	for index := range 100 {
		plain := playFair(t, crowdedFairNode(index, "fair", "policy", false).JSON()).Steps[1]
		s := crowdedFairNode(index, "priority", "all-queues", false)
		s.Conf["yarnlab.fair.priority-weight"] = true
		for i, q := range playFair(t, s.JSON()).Steps[1].Queues {
			if want := plain.Queues[i]; q.FairShare != want.FairShare || q.SteadyFairShare != want.SteadyFairShare || q.Used != want.Used {
				t.Fatalf("%s has %+v with the options and %+v without\n%s", q.Path, q.Fair, want.Fair, s.JSON())
			}
		}
	}
}
