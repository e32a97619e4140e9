package conformance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/generate"
)

func fairTimeline(index int) generate.Scenario {
	makers := []func(*generate.Source) generate.Scenario{generate.FairProposals, generate.FairPreemption, generate.FairProposals, generate.FairShares}
	return makers[index%len(makers)](generate.Seeded(5, index))
}

func playFair(t *testing.T, text string) *report.Report {
	t.Helper()
	r, err := runFair(t, text, engine.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return r
}

func runFair(t *testing.T, text string, options engine.Options) (*report.Report, error) {
	t.Helper()
	parsed, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	return engine.Run(t.Context(), parsed, options)
}

func fairApp(step *report.Step, name string) *report.App {
	return step.Apps[slices.IndexFunc(step.Apps, func(a *report.App) bool { return a.Name == name })]
}

func fairQueue(step *report.Step, path string) *report.Queue {
	return step.Queues[slices.IndexFunc(step.Queues, func(q *report.Queue) bool { return q.Path == path })]
}

func TestFairInvariantsHoldOverTime(t *testing.T) {
	kills := 0
	for index := range 400 {
		text := fairTimeline(index).JSON()
		a := fairMarksAudit{marked: map[fairContainer]bool{}, killed: map[fairContainer]bool{}, counts: map[string][2]int{}}
		for _, step := range playFair(t, text).Steps {
			for _, check := range []func(*report.Step) error{fairTotalsAgree, fairWaitsHaveReasons, a.preemption} {
				if err := check(step); err != nil {
					t.Fatalf("at %d ms: %v\n%s", step.TimeMs, err, text)
				}
			}
		}
		kills += len(a.killed)
	}
	if kills < 500 {
		t.Errorf("only %d containers were killed in all, which tests little", kills)
	}
}

func fairTotalsAgree(step *report.Step) error {
	var onNodes resource.Amount
	for _, n := range step.Nodes {
		onNodes = onNodes.Add(n.Used)
		if !n.Used.FitsIn(n.Total) {
			return fmt.Errorf("%s holds %v of %v", n.Name, n.Used, n.Total)
		}
	}
	if root := step.Queues[0]; onNodes != step.Cluster.Used || onNodes != root.Used || root.AMUsed != step.Cluster.AMUsed {
		return fmt.Errorf("the nodes hold %v, the cluster %+v and root %+v", onNodes, step.Cluster, root)
	}
	for _, q := range step.Queues {
		var used, pending resource.Amount
		for _, a := range step.Apps {
			if strings.HasPrefix(a.Queue+".", q.Path+".") {
				used = used.Add(a.Used)
				pending = pending.Add(a.Pending)
			}
		}
		if used != q.Used || pending != q.Pending {
			return fmt.Errorf("the apps of %s hold %v and want %v, but it says %v and %v", q.Path, used, pending, q.Used, q.Pending)
		}
	}
	return nil
}

func fairWaitsHaveReasons(step *report.Step) error {
	kinds := map[string][]reason.Kind{}
	for _, d := range step.Decisions {
		if err := d.Verify(); err != nil {
			return err
		}
		if slices.Contains(d.Settings, nil) {
			return fmt.Errorf("%s names a setting that is nil", d.Reason)
		}
		kinds[d.App] = append(kinds[d.App], reason.Lookup(d.Reason).Kind)
	}
	for _, a := range step.Apps {
		waits := a.State == report.Accepted && !a.AMRunning || a.Waiting > 0 || a.BlockedBy == report.Heartbeat
		if waits != (a.BlockedBy != "") || waits != slices.Contains(kinds[a.Name], reason.Blocked) ||
			(a.State == report.Rejected) != slices.Contains(kinds[a.Name], reason.Rejected) {
			return fmt.Errorf("%+v has decisions of the kinds %v", a, kinds[a.Name])
		}
	}
	return nil
}

type fairContainer struct {
	app string
	id  int
}

// fairMarksAudit follows marks and kills through the decisions alone, and holds the apps' totals to them.
type fairMarksAudit struct {
	marked, killed map[fairContainer]bool
	chosen         map[fairContainer]bool
	// counts holds how many containers of each app were marked, and how many killed.
	counts map[string][2]int
}

func (a *fairMarksAudit) preemption(step *report.Step) error {
	a.chosen = map[fairContainer]bool{}
	for _, d := range step.Decisions {
		for i := range d.Containers.Count {
			if err := a.follow(step, d, fairContainer{d.App, d.Containers.First + i}); err != nil {
				return fmt.Errorf("%s, container %d: %w", d.Text(), d.Containers.First+i, err)
			}
		}
	}
	for _, app := range step.Apps {
		if counts := a.counts[app.Name]; counts != [2]int{app.Marked, app.Killed} || app.Doomed > app.Containers {
			return fmt.Errorf("the decisions mark and kill %v of %+v", counts, app)
		}
	}
	return nil
}

func (a *fairMarksAudit) follow(step *report.Step, d *report.Decision, c fairContainer) error {
	counts := a.counts[c.app]
	switch kind := reason.Lookup(d.Reason).Kind; {
	case kind == reason.Selected:
		a.chosen[c] = true
	case d.Reason == reason.FairMarked:
		if a.marked[c] || !a.chosen[c] || d.For == "" || !fairQueue(step, d.Queue).Preemptable {
			return fmt.Errorf("marked twice (%v), unchosen (%v), for nobody, or in a protected queue", a.marked[c], !a.chosen[c])
		}
		a.marked[c] = true
		counts[0]++
	case kind == reason.Killed:
		if !a.marked[c] || a.killed[c] {
			return fmt.Errorf("killed twice (%v), or without a mark", a.killed[c])
		}
		a.killed[c] = true
		counts[1]++
	}
	a.counts[c.app] = counts
	return nil
}

func TestOneFairInputGivesOneReport(t *testing.T) {
	for index := range 12 {
		text := fairTimeline(index).JSON()
		if diff := cmp.Diff(playFair(t, text), playFair(t, text)); diff != "" {
			t.Fatalf("%s\n%s", diff, text)
		}
	}
}

func TestASettledFairRunStaysAsItIs(t *testing.T) {
	settled := 0
	for index := range 300 {
		s := fairTimeline(index)
		s.Until = ""
		parsed, err := engine.Parse(s.JSON())
		if err != nil {
			t.Fatal(err)
		}
		if run, last := playFairUntilSettled(t, parsed); last != nil {
			settled++
			for range 40 {
				if step, err := run.Step(); err != nil || !slices.EqualFunc(step.Apps, last.Apps, sameFairHoldings) {
					t.Fatalf("settled at %d ms, but the apps changed by %d ms (%v)\n%s", last.TimeMs, step.TimeMs, err, s.JSON())
				}
			}
		}
	}
	if settled < 250 {
		t.Errorf("only %d runs settled", settled)
	}
}

func playFairUntilSettled(t *testing.T, parsed *engine.Scenario) (run *engine.Simulation, last *report.Step) {
	t.Helper()
	run, err := engine.Start(parsed, engine.Options{})
	for steps := 0; err == nil && steps < 400; steps++ {
		last, err = run.Step()
		if err == nil && run.Done() {
			return run, last
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return nil, nil
}

func sameFairHoldings(a, b *report.App) bool {
	return a.State == b.State && a.Used == b.Used && a.Marked == b.Marked && a.Killed == b.Killed && a.Reservations == b.Reservations
}

func TestAFairRunOutOfWorkIsRefusedWhereverItStops(t *testing.T) {
	for index := range 40 {
		parsed, err := engine.Parse(fairTimeline(index).JSON())
		if err != nil {
			t.Fatal(err)
		}
		for work := int64(1); ; work += 1 + work/4 {
			if _, err := engine.Run(t.Context(), parsed, engine.Options{MaxWork: work}); err == nil {
				break
			} else if !strings.Contains(err.Error(), "total work") {
				t.Fatalf("with %d units of work: %v", work, err)
			}
		}
	}
}
