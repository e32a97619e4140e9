package main

import (
	"bufio"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/view"
	"github.com/yarnlab/yarnlab/internal/view/stream"
)

func runCommand() *cobra.Command {
	var changes overrides
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "run FILE...",
		Short: "Run a scenario, a matrix, a Hadoop test or a cluster's own files, and print what happens",
		Long: "Run a scenario and print what happens. FILE may also be a matrix, a Hadoop test, either scheduler's XML,\n" +
			"key=value properties, a ConfigMap or an export that holds them, a reply of /ws/v1/cluster/scheduler,\n" +
			"an app's diagnostic, or the output of yarn queue, node or application; - is standard input.\n" +
			"Further files go beside it: yarn-site.xml, and the replies of /apps and /nodes.",
		Example: "  yarnlab run scenarios/borrowing.yaml\n  yarnlab run capacity-scheduler.xml yarn-site.xml --json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			p, err := changes.open(cmd, names...)
			if err != nil {
				return err
			}
			summary := view.NewSummary()
			r, err := p.watch(isFirstStep, summary)
			if err != nil {
				return err
			}
			p.printFailures(r)
			if asJSON {
				return p.writeJSON(r)
			}
			return summary.Write(cmd.OutOrStdout(), r)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	changes.register(cmd)
	addTestFlag(cmd)
	return cmd
}

func isFirstStep(timeMs int64) bool { return timeMs == 0 }

// writeJSON writes the report of a run that has been watched. The finding comes before the steps, so the scenario is
// played again for those.
func (p *playable) writeJSON(watched *report.Report) error {
	before, after, err := stream.Around(watched)
	if err != nil {
		return err
	}
	// The writer keeps its first error for the steps and for Flush.
	out := bufio.NewWriterSize(p.cmd.OutOrStdout(), 64<<10)
	_, _ = out.Write(before)
	steps := stream.NewSteps(out)
	steps.Rewrite = overriddenLineDropper()
	if err := p.replay(steps); err != nil {
		return err
	}
	_, _ = out.Write(after)
	return out.Flush()
}
