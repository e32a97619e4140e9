package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
)

type diffFlags struct {
	answerFlags
	at string
}

func diffCommand() *cobra.Command {
	var flags diffFlags
	cmd := &cobra.Command{
		Use:   "diff A [B]",
		Short: "List what differs between two runs",
		Long: "List what differs between the runs of A, the baseline, and B. " +
			"--set, --patch and --pace change B, which is A again if left out.",
		Example: `  yarnlab diff before.yaml after.yaml
  yarnlab diff scenarios/borrowing.yaml --set natural_termination_factor=0.5`,
		Args: cobra.RangeArgs(1, 2),
		RunE: flags.diff,
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.at, "at", "end", "the time of the step whose figures are listed, such as 15s")
	return cmd
}

func (f *diffFlags) diff(cmd *cobra.Command, args []string) error {
	if len(args) == 1 && f.empty() {
		return errors.New("give a second file, or change the first with --set or --patch")
	}
	a, b, err := f.runBoth(cmd, args)
	if err != nil {
		return err
	}
	longer := b.report
	if a.report.Last().TimeMs > longer.Last().TimeMs {
		longer = a.report
	}
	index, err := stepAt(longer, f.at)
	if err != nil {
		return err
	}
	c := compare.Diff(a.report, b.report).At(longer.Steps[index].TimeMs)
	return f.print(cmd, c, inspect.ComparisonText(c, a.text, b.text))
}

// runBoth runs A as it is written, and B with the overrides.
func (f *diffFlags) runBoth(cmd *cobra.Command, args []string) (a, b *variant, err error) {
	var none overrides
	if len(args) == 2 {
		a, err = none.runFile(cmd, args[0])
		if err != nil {
			return nil, nil, err
		}
		b, err = f.runFile(cmd, args[1])
		return a, b, err
	}
	// Standard input can be read only once.
	text, err := readText(cmd, args[0])
	if err != nil {
		return nil, nil, err
	}
	// The warnings of A are those of B again, so only B's are printed.
	a, err = none.run(cmd, []engine.File{{Name: args[0], Text: text}}, chosenTest(cmd))
	if err != nil {
		return nil, nil, err
	}
	b, err = f.runText(cmd, args[0], text)
	return a, b, err
}
