package live

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
)

const (
	// maxLateMs is how far a stand-in may fall behind its time before the run is thrown away.
	maxLateMs = 500
	maxTries  = 3
	// settledMs is how long a scenario without until is watched after the engine says that it has settled.
	settledMs = 10_000
	maxRunMs  = 600_000
	maxNodes  = 200
	maxApps   = 200
)

// Player plays cases against ResourceManagers, one for each.
type Player struct {
	Build judge.Build
	// Batch is how many ResourceManagers run side by side.
	Batch int
	// Capture, if set, saves each ResourceManager's replies, log and files.
	Capture *Capture
	// Progress is told what goes on, since that takes minutes.
	Progress io.Writer
}

// Result is a case's recording, or why there is none.
type Result struct {
	Recording
	Err error
}

// run is one try at a case.
type run struct {
	result  Result
	plan    *plan
	manager *Manager
	tries   int
	late    bool
}

// outcome is what Run.java answers.
type outcome struct {
	Changes [][]Change
	LateMs  int64
	Failed  string
}

// Play reports each case's result as its batch ends. A run that the machine held up is played again.
func (p *Player) Play(ctx context.Context, cases []Case, report func(Result) error) error {
	var waiting []*run
	for _, c := range cases {
		r := &run{}
		r.result.Case = c
		r.result.Err = p.prepare(ctx, r)
		if r.result.Err == nil {
			waiting = append(waiting, r)
		} else if err := report(r.result); err != nil {
			return err
		}
	}
	if len(waiting) > 1 {
		if err := ensureArchive(ctx, p.Build); err != nil {
			fmt.Fprintf(p.Progress, "Going on without a class-data archive: %v\n", err)
		}
	}
	// A batch lasts as long as its longest case.
	slices.SortStableFunc(waiting, func(a, b *run) int { return cmp.Compare(a.plan.EndMs, b.plan.EndMs) })
	for len(waiting) > 0 {
		batch := waiting[:min(p.Batch, len(waiting))]
		waiting = slices.Clone(waiting[len(batch):])
		fmt.Fprintf(p.Progress, "Starting a batch of %d; %d more to come\n", len(batch), len(waiting))
		if err := p.playBatch(ctx, batch); err != nil {
			return err
		}
		for _, r := range batch {
			if r.late && r.tries < maxTries {
				fmt.Fprintf(p.Progress, "%s will be played again: %v\n", r.result.Name, r.result.Err)
				waiting = append(waiting, r)
			} else if err := report(r.result); err != nil {
				return err
			}
		}
	}
	return nil
}

// prepare makes the plan. The engine's report gives only the length of the run and of a round of preemption.
func (p *Player) prepare(ctx context.Context, r *run) error {
	s, err := r.result.read()
	if err != nil {
		return err
	}
	simulated, err := r.result.simulate(ctx)
	if err != nil {
		return err
	}
	r.plan = newPlan(s)
	untilMs := int64(valueOr(s.Until, millis(simulated.Last().TimeMs+settledMs)))
	if untilMs > maxRunMs || len(r.plan.Nodes) > maxNodes || len(r.plan.Apps) > maxApps {
		return fmt.Errorf("a run in real time may have at most %d s, %d nodes and %d apps", maxRunMs/1000, maxNodes, maxApps)
	}
	r.result.Hadoop = p.Build.Hadoop
	r.result.UntilMs = untilMs
	r.plan.EndMs = untilMs + roundMs + ToleranceMs
	r.plan.Manager.MonitorMs = simulated.IntervalMs
	if keys := r.plan.setup.LeftOut(); len(keys) > 0 {
		fmt.Fprintf(p.Progress, "%s: the ResourceManager is not given %s\n", r.result.Name, strings.Join(keys, ", "))
	}
	return nil
}

func (p *Player) playBatch(ctx context.Context, batch []*run) error {
	started := p.startManagers(ctx, batch)
	defer func() {
		for _, r := range started {
			r.manager.Close()
		}
	}()
	if len(started) == 0 {
		return ctx.Err()
	}
	plans := make([]*plan, len(started))
	for i, r := range started {
		plans[i] = r.plan
		if err := r.plan.aimAt(r.manager); err != nil {
			return fmt.Errorf("%s: %w", r.result.Name, err)
		}
	}
	question, err := json.Marshal(plans)
	if err != nil {
		return err
	}
	driver := started[0].manager.java(ctx, p.Build.Classes(), "yarnlab.conformance.live.Driver")
	driver.Stdin = bytes.NewReader(question)
	driver.Stderr = os.Stderr
	answers, err := driver.StdoutPipe()
	if err != nil {
		return err
	}
	if err := driver.Start(); err != nil {
		return err
	}
	err = p.follow(ctx, started, json.NewDecoder(answers))
	_ = driver.Process.Kill() // After its last answer it ends by itself.
	_ = driver.Wait()
	return err
}

// startManagers returns the runs whose ResourceManager started.
func (p *Player) startManagers(ctx context.Context, batch []*run) []*run {
	var group sync.WaitGroup
	cores := make(chan struct{}, runtime.NumCPU())
	for _, r := range batch {
		r.tries++
		r.late = false
		group.Go(func() {
			cores <- struct{}{}
			r.manager, r.result.Err = StartManager(ctx, p.Build, r.plan.setup)
			<-cores
			if r.result.Err == nil && p.Capture != nil {
				warmUpWeb(ctx, r.manager)
			}
		})
	}
	group.Wait()
	return slices.DeleteFunc(slices.Clone(batch), func(r *run) bool { return r.manager == nil })
}

// follow reads the driver's two answers, and takes the captures between them.
func (p *Player) follow(ctx context.Context, runs []*run, answers *json.Decoder) error {
	var zeroEpochMs []int64
	if err := answers.Decode(&zeroEpochMs); err != nil {
		return fmt.Errorf("the stand-ins stopped: %w", err)
	}
	fmt.Fprintf(p.Progress, "Playing %d s\n", runs[len(runs)-1].plan.EndMs/1000)
	var captures sync.WaitGroup
	if p.Capture != nil {
		for i, r := range runs {
			captures.Go(func() { r.result.Err = p.Capture.take(ctx, r, time.UnixMilli(zeroEpochMs[i])) })
		}
	}
	var outcomes []outcome
	err := answers.Decode(&outcomes)
	captures.Wait()
	if err != nil {
		return fmt.Errorf("the stand-ins stopped: %w", err)
	}
	for i, r := range runs {
		r.accept(outcomes[i])
		if p.Capture != nil && r.result.Err == nil {
			r.result.Err = p.Capture.finish(r, zeroEpochMs[i])
		}
	}
	return nil
}

func (r *run) accept(o outcome) {
	switch {
	case o.Failed != "":
		r.result.Err = fmt.Errorf("a stand-in failed: %s", o.Failed)
	case o.LateMs > maxLateMs:
		r.late = true
		r.result.Err = fmt.Errorf("the machine is too busy: a heartbeat or a call was %d ms late, and the limit is %d", o.LateMs, maxLateMs)
	default:
		r.result.LateMs = o.LateMs
		r.result.Apps = map[string][]Change{}
		for i, app := range r.plan.Apps {
			r.result.Apps[app.Name] = o.Changes[i]
		}
	}
}
