package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
	"github.com/yarnlab/yarnlab/internal/view/stream"
)

type sweepFlags struct {
	answerFlags
	with                  companions
	goals                 goalFlags
	from, to, plot, queue string
	points                int
}

func sweepCommand() *cobra.Command {
	var flags sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep FILE SETTING [VALUE...]",
		Short: "Run a scenario for each value of a setting, and plot an outcome",
		Long: "Run a scenario for each value of a setting, on all cores, and plot an outcome. FILE may be a folder of Hadoop's files.\n" +
			"With a goal, say which values meet it; the exit status is 1 if none does. The setting nodes is the size of the\n" +
			"cluster, and with a goal the sweep goes on until it has found the smallest.",
		Example: `  yarnlab sweep scenarios/borrowing.yaml natural_termination_factor --from 0.1 --to 1 --points 10
  yarnlab sweep scenarios/borrowing.yaml max_wait_before_kill 0s 15s 30s --plot guaranteeMs
  yarnlab sweep today.yaml nodes --workload resourcemanager.log --goal 'root.etl.waitMs.p95 < 2m'`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.sweep(cmd, args[0], args[1], args[2:]) },
	}
	flags.register(cmd)
	flags.with.register(cmd)
	flags.goals.register(cmd)
	cmd.Flags().StringVar(&flags.queue, "queue", "", "give the waits, kills and use of this queue, not of the cluster")
	cmd.Flags().StringVar(&flags.from, "from", "", "the first value (default: the start of the setting's usual range)")
	cmd.Flags().StringVar(&flags.to, "to", "", "the last value (default: the end of that range)")
	cmd.Flags().IntVar(&flags.points, "points", compare.DefaultPoints, "how many values to take from the range")
	cmd.Flags().StringVar(&flags.plot, "plot", "",
		"the outcome to draw (default: the first that varies): "+strings.Join(outcomeNames(), ", "))
	return cmd
}

func outcomeNames() (names []string) {
	for _, o := range compare.Outcomes {
		names = append(names, o.Name)
	}
	return names
}

func (f *sweepFlags) sweep(cmd *cobra.Command, file, name string, values []string) error {
	if f.plot != "" && !slices.Contains(outcomeNames(), f.plot) {
		return fmt.Errorf("--plot must be one of %s", strings.Join(outcomeNames(), ", "))
	}
	if f.points < 2 || f.points > compare.MaxPoints {
		return fmt.Errorf("--points must be from 2 to %d", compare.MaxPoints)
	}
	plan, err := f.plan(cmd, file, name, values)
	if err != nil {
		return err
	}
	line := newProgressLine(cmd)
	var oneAtATime sync.Mutex
	plan.Progress = func(done, total int) {
		if oneAtATime.TryLock() {
			line.show("%d of %d runs done", done, total)
			oneAtATime.Unlock()
		}
	}
	sweep, err := plan.Run(cmd.Context())
	line.clear()
	if err == nil && f.queue != "" {
		sweep, err = ofQueue(sweep, f.queue)
	}
	if err != nil {
		return err
	}
	if err := f.print(cmd, sweep, inspect.SweepText(sweep, sweep.Outcome(f.plot))); err != nil {
		return err
	}
	if f.goals.given() && !slices.ContainsFunc(sweep.Points, compare.Point.MeetsGoals) {
		return exitError(statusFailed)
	}
	return nil
}

func (f *sweepFlags) plan(cmd *cobra.Command, file, name string, values []string) (*compare.Plan, error) {
	files, err := f.with.read(cmd, file)
	if err != nil {
		return nil, err
	}
	p, err := f.openFiles(cmd, files)
	if err != nil {
		return nil, err
	}
	// This reads the goals, and refuses a faulty one before any run.
	if _, err := f.goals.addTo(cmd, p.scenario); err != nil {
		return nil, err
	}
	r, err := firstSteps(p.scenario)
	if err != nil {
		return nil, inFile(p.file, err)
	}
	p.printWarnings(r)
	plan := &compare.Plan{Text: p.scenario.Text(), Values: values, Goals: f.goals.files, Workers: runtime.GOMAXPROCS(0)}
	plan.Knob, err = knob.Parse(plan.Text, name)
	if err != nil {
		return nil, err
	}
	if len(values) == 0 {
		plan.OpenEnded = f.from == "" && f.to == ""
		plan.Values, err = compare.PositionOf(r, plan.Text, plan.Knob).Span(f.from, f.to, f.points)
		if err != nil {
			return nil, err
		}
	}
	warnIfIgnored(cmd, plan.Text, plan.Knob, plan.Values[0])
	return plan, nil
}

// firstSteps plays as much of a scenario as shows its warnings, and the values that its settings have.
func firstSteps(s *engine.Scenario) (*report.Report, error) {
	const most = 100
	var steps []*report.Step
	simulation, err := engine.StartWatching(s, engine.Options{WholeSteps: stream.EveryStep})
	if err != nil {
		return nil, err
	}
	for len(steps) < most && !simulation.Done() {
		step, err := simulation.Step()
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	r := simulation.Report()
	r.Steps = steps
	return r, nil
}

func ofQueue(sweep *compare.Sweep, name string) (*compare.Sweep, error) {
	paths := sweep.QueuePaths()
	matches := scenario.MatchQueues(paths, name)
	switch len(matches) {
	case 0:
		return nil, fmt.Errorf("--queue: no app was in a queue %s%s", phrase.Quote(name), phrase.Hint(name, paths))
	case 1:
		return sweep.Of(matches[0]), nil
	}
	return nil, fmt.Errorf("--queue: %s stands for %s", phrase.Quote(name), phrase.List(matches))
}

// warnIfIgnored tells a setting that is misnamed from one that makes no difference: both give a flat sweep.
func warnIfIgnored(cmd *cobra.Command, original string, k knob.Knob, value string) {
	if k == knob.Nodes {
		return
	}
	text, _, err := k.Turn(original, value)
	if err != nil {
		return // The sweep meets the same error.
	}
	before := engine.Lint([]engine.File{{Text: original}}, "")
	for _, p := range engine.Lint([]engine.File{{Text: text}}, "") {
		isNew := !slices.ContainsFunc(before, func(old *report.Problem) bool { return old.Message == p.Message })
		if p.Kind == report.Ignored && isNew {
			fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", commandLine, p.Message)
		}
	}
}
