package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
)

type diffFlags struct {
	answerFlags
	with companions
	at   string
}

func diffCommand() *cobra.Command {
	var flags diffFlags
	cmd := &cobra.Command{
		Use:   "diff A [B]",
		Short: "List what differs between two runs, with their statistics side by side",
		Long: "List what differs between the runs of A, the baseline, and B. Each is a file, or a folder of Hadoop's files.\n" +
			"They may use different schedulers: queues are matched by path. --workload and --with go to both.\n" +
			"--set, --patch, --pace and --hadoop change B, which is A again if left out. Given twice, --hadoop names the\n" +
			"release of A and then of B. Where two releases differ, the changes to Hadoop that account for it are found.",
		Example: `  yarnlab diff scenarios/borrowing.yaml --set natural_termination_factor=0.5
  yarnlab diff cluster.yaml --hadoop 3.3.6 --hadoop 3.4.2
  yarnlab diff old.xml new.xml --with yarn-site.xml --workload resourcemanager.log
  yarnlab diff /etc/hadoop/conf fs2cs-output --workload resourcemanager.log`,
		Args: cobra.RangeArgs(1, 2),
		RunE: flags.diff,
	}
	flags.register(cmd)
	flags.with.register(cmd)
	cmd.Flags().StringVar(&flags.at, "at", "end", "the time of the step whose figures are listed, such as 15s")
	return cmd
}

// side is A or B.
type side struct {
	*compare.Side
	*playable
}

func (f *diffFlags) diff(cmd *cobra.Command, args []string) error {
	if len(args) == 1 && f.empty() {
		return errors.New("give a second file, or change the first with --set, --patch or --hadoop")
	}
	if len(f.releases) > 2 {
		return errors.New("give --hadoop at most twice: for A, and then for B")
	}
	atMs, err := f.atMs()
	if err != nil {
		return err
	}
	a, b, err := f.startBoth(cmd, args)
	if err != nil {
		return err
	}
	line := newProgressLine(cmd)
	c, err := compare.Watch(cmd.Context(), a.Side, b.Side, atMs, func(nowMs int64) { line.showTime(nowMs, report.Never) })
	line.clear()
	switch {
	case a.Err != nil:
		return inFile(a.file, a.Err)
	case err != nil:
		return inFile(b.file, err)
	}
	twoReleases := a.Report.Hadoop != b.Report.Hadoop
	printWarningsOfBoth(a, b, len(args) == 1, twoReleases)
	if err := f.checkAt(atMs, a.Report, b.Report); err != nil {
		return err
	}
	if twoReleases && !c.SchedulersDiffer && !c.IsEmpty() {
		c.Causes, err = compare.FindCauses(cmd.Context(), a.scenario, b.scenario, line.showTrial)
		line.clear()
		if err != nil {
			return err
		}
	}
	if f.json {
		return f.print(cmd, c, "")
	}
	return f.print(cmd, nil, inspect.ComparisonText(c, a.scenario.Text(), b.scenario.Text()))
}

func (f *diffFlags) atMs() (int64, error) {
	if f.at == "end" {
		return compare.End, nil
	}
	ms, err := phrase.ParseMillis(f.at)
	if err != nil {
		return 0, fmt.Errorf("--at: %w", err)
	}
	if ms < 0 {
		return 0, errors.New("--at: a time cannot be negative")
	}
	return ms, nil
}

// checkAt requires a step of the longer run.
func (f *diffFlags) checkAt(atMs int64, a, b *report.Report) error {
	longer := b
	if a.Last().TimeMs > b.Last().TimeMs {
		longer = a
	}
	endMs := longer.Last().TimeMs
	if atMs == compare.End || atMs <= endMs && atMs%longer.IntervalMs == 0 {
		return nil
	}
	return noStepAt(f.at, longer.IntervalMs, endMs)
}

// startBoth starts A as it is written but for its release, and B with the overrides.
func (f *diffFlags) startBoth(cmd *cobra.Command, args []string) (a, b *side, err error) {
	files, err := f.with.read(cmd, args[0])
	if err != nil {
		return nil, nil, err
	}
	ofA := &overrides{}
	if len(f.releases) == 2 {
		ofA.releases = f.releases[:1]
	}
	a, err = startSide(cmd, ofA, files)
	if err != nil {
		return nil, nil, err
	}
	if len(args) == 2 {
		files, err = f.with.read(cmd, args[1])
		if err != nil {
			return nil, nil, err
		}
	}
	b, err = startSide(cmd, &f.overrides, files)
	return a, b, err
}

func startSide(cmd *cobra.Command, changes *overrides, files []engine.File) (*side, error) {
	p, err := changes.openFiles(cmd, files)
	if err != nil {
		return nil, err
	}
	return &side{compare.Start(p.scenario), p}, nil
}

// printWarningsOfBoth says only once what both sides say of one file.
func printWarningsOfBoth(a, b *side, sameFiles, twoReleases bool) {
	if !sameFiles || twoReleases {
		a.printWarnings(a.Report)
		b.Report.Warnings = slices.DeleteFunc(b.Report.Warnings, func(p *report.Problem) bool {
			isOfOneFile := sameFiles || p.File != ""
			return isOfOneFile && slices.ContainsFunc(a.Report.Warnings, func(said *report.Problem) bool { return *said == *p })
		})
	}
	b.printWarnings(b.Report)
}

// printWarnings prints what a run warns of.
func (p *playable) printWarnings(r *report.Report) {
	dropOverriddenLines(r)
	for _, warning := range r.Warnings {
		fmt.Fprintln(p.cmd.ErrOrStderr(), inFile(p.file, warning))
	}
}
