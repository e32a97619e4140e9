package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/analysis/fix"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

type fixFlags struct {
	answerFlags
	apply int
}

func fixCommand() *cobra.Command {
	var flags fixFlags
	cmd := &cobra.Command{
		Use:   "fix FILE APP",
		Short: "Find the smallest change of settings that cures a stuck or preempted app",
		Long: `Find the smallest change of settings that cures a stuck or preempted app. Each one is proven by a run, and shown
with its cost to other apps. The exit status is 1 if no setting cures the app.`,
		Example: `  yarnlab fix scenarios/borrowing.yaml appC
  yarnlab fix scenarios/borrowing.yaml appC --apply 1 > fixed.yaml`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.fix(cmd, args[0], args[1]) },
	}
	flags.register(cmd)
	cmd.Flags().IntVar(&flags.apply, "apply", 0, "print the scenario with the fix of this `number` made in it")
	cmd.MarkFlagsMutuallyExclusive("apply", "json")
	return cmd
}

func (f *fixFlags) fix(cmd *cobra.Command, file, app string) error {
	v, err := f.runFile(cmd, file)
	if err != nil {
		return err
	}
	line := newProgressLine(cmd)
	result, err := fix.Search(cmd.Context(), v.text, app, func(done, total int) {
		line.show("run %d of about %d", done+1, total)
	})
	line.clear()
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("apply") {
		return f.printFixed(cmd, result.All())
	}
	if err := f.print(cmd, result, inspect.FixesText(result, v.text)); err != nil {
		return err
	}
	if len(result.Fixes) == 0 && result.Trouble != fix.Healthy {
		return exitError(statusFailed)
	}
	return nil
}

func (f *fixFlags) printFixed(cmd *cobra.Command, fixes []fix.Fix) error {
	if f.apply < 1 || f.apply > len(fixes) {
		return fmt.Errorf("--apply %d: the search found %s", f.apply, phrase.Plural(len(fixes), "change"))
	}
	fmt.Fprintln(cmd.ErrOrStderr(), table.Printable(fixes[f.apply-1].Text))
	_, err := io.WriteString(cmd.OutOrStdout(), fixes[f.apply-1].Scenario)
	return err
}
