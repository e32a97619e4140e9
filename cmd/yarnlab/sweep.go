package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
)

type sweepFlags struct {
	answerFlags
	from, to, plot string
	points         int
}

func sweepCommand() *cobra.Command {
	var flags sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep FILE SETTING [VALUE...]",
		Short: "Run a scenario for each value of a setting, and plot an outcome",
		Example: `  yarnlab sweep scenarios/borrowing.yaml natural_termination_factor --from 0.1 --to 1 --points 10
  yarnlab sweep scenarios/borrowing.yaml max_wait_before_kill 0s 15s 30s --plot guaranteeMs`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.sweep(cmd, args[0], args[1], args[2:]) },
	}
	flags.register(cmd)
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
	v, err := f.runFile(cmd, file)
	if err != nil {
		return err
	}
	k, err := knob.Parse(v.text, name)
	if err != nil {
		return err
	}
	if len(values) == 0 {
		values, err = compare.PositionOf(v.report, k).Span(f.from, f.to, f.points)
		if err != nil {
			return err
		}
	}
	warnIfIgnored(cmd, v, k, values[0])
	line := newProgressLine(cmd)
	sweep, err := compare.Run(cmd.Context(), v.text, k, values, func(done, total int) {
		line.show("run %d of %d", done+1, total)
	})
	line.clear()
	if err != nil {
		return err
	}
	return f.print(cmd, sweep, inspect.SweepText(sweep, sweep.Outcome(f.plot)))
}

// warnIfIgnored tells a setting that is misnamed from one that makes no difference: both give a flat sweep.
func warnIfIgnored(cmd *cobra.Command, v *variant, k knob.Knob, value string) {
	text, _, err := k.Turn(v.text, value)
	if err != nil {
		return // The sweep meets the same error.
	}
	before := engine.Lint([]engine.File{{Text: v.text}}, "")
	for _, p := range engine.Lint([]engine.File{{Text: text}}, "") {
		isNew := !slices.ContainsFunc(before, func(old *report.Problem) bool { return old.Message == p.Message })
		if p.Kind == report.Ignored && isNew {
			fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", commandLine, p.Message)
		}
	}
}
