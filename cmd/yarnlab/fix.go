package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/fix"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

type fixFlags struct {
	answerFlags
	apply       int
	diff, write bool
}

func fixCommand() *cobra.Command {
	var flags fixFlags
	cmd := &cobra.Command{
		Use:   "fix FILE... APP",
		Short: "Find the least harmful change of settings that cures a stuck or preempted app",
		Long: `Find the least harmful change of settings that cures a stuck or preempted app. Each one is proven by a run, and shown
with its cost to other apps and the file that it belongs in. The exit status is 1 if no setting cures the app.
--diff and --write take the first fix, or the one that --apply names, and change only its lines of your files.`,
		Example: `  yarnlab fix scenarios/borrowing.yaml appC
  yarnlab fix scenarios/borrowing.yaml appC --apply 1 > fixed.yaml
  yarnlab fix capacity-scheduler.xml yarn-site.xml apps.json report_0042 --diff | git apply`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			last := len(args) - 1
			return flags.fix(cmd, args[:last], args[last])
		},
	}
	flags.register(cmd)
	cmd.Flags().IntVar(&flags.apply, "apply", 0, "take the fix of this `number`; alone, print the scenario with it")
	cmd.Flags().BoolVar(&flags.diff, "diff", false, "print the fix as a patch of the files, for git apply")
	cmd.Flags().BoolVar(&flags.write, "write", false, "make the fix in the files")
	for _, name := range []string{"apply", "diff", "write"} {
		cmd.MarkFlagsMutuallyExclusive(name, "json")
	}
	return cmd
}

func (f *fixFlags) fix(cmd *cobra.Command, names []string, app string) error {
	if f.write && slices.Contains(names, "-") {
		return errors.New("--write needs files, not standard input")
	}
	files, err := readSavedFiles(cmd, names)
	if err != nil {
		return err
	}
	original, err := parseFiles(cmd, textsOf(files), chosenTest(cmd))
	if err != nil {
		return inFile(names[0], err)
	}
	start := original
	if !f.empty() {
		start, err = f.overrides.apply(original)
		if err != nil {
			return inFile(names[0], err)
		}
	}
	line := newProgressLine(cmd)
	result, err := fix.SearchIn(cmd.Context(), start, app, func(done, total int) {
		line.show("run %d of about %d", done+1, total)
	})
	line.clear()
	if err != nil {
		return inFile(names[0], err)
	}
	dropOverriddenLines(&report.Report{Warnings: result.Warnings})
	for _, warning := range result.Warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), warning)
	}
	if f.diff || f.write || cmd.Flags().Changed("apply") {
		return f.take(cmd, result, files, original)
	}
	if err := f.print(cmd, result, inspect.FixesText(result, start.Text())); err != nil {
		return err
	}
	return statusOf(result)
}

func statusOf(result *fix.Result) error {
	if len(result.Fixes) == 0 && result.Trouble != fix.Healthy {
		return exitError(statusFailed)
	}
	return nil
}

// take makes one fix: in the scenario, which it prints, or in the files.
func (f *fixFlags) take(cmd *cobra.Command, result *fix.Result, files []savedFile, original *engine.Scenario) error {
	number := f.apply
	if !cmd.Flags().Changed("apply") {
		// What only eases the trouble is not taken unasked.
		if len(result.Fixes) == 0 {
			fmt.Fprintln(cmd.ErrOrStderr(), table.Printable(result.Text), "Nothing is changed.")
			return statusOf(result)
		}
		number = 1
	}
	fixes := result.All()
	if number < 1 || number > len(fixes) {
		return fmt.Errorf("--apply %d: the search found %s", number, phrase.Plural(len(fixes), "change"))
	}
	chosen := fixes[number-1]
	fmt.Fprintln(cmd.ErrOrStderr(), table.Printable(chosen.Text))
	if !f.diff && !f.write {
		_, err := io.WriteString(cmd.OutOrStdout(), chosen.Scenario)
		return err
	}
	changes, err := changesOf(files, original, chosen)
	if err != nil {
		return err
	}
	return f.deliver(cmd, changes)
}

func (f *fixFlags) deliver(cmd *cobra.Command, changes []fileChange) error {
	if f.diff {
		patch, err := patchOf(changes)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(cmd.OutOrStdout(), patch); err != nil {
			return err
		}
	}
	if !f.write {
		return nil
	}
	if err := writeChanges(changes); err != nil {
		return err
	}
	for _, change := range changes {
		fmt.Fprintln(cmd.ErrOrStderr(), "wrote", table.Printable(change.Name))
	}
	return nil
}
