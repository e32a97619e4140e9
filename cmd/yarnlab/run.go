package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/internal/view"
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
			files, err := readFiles(cmd, names)
			if err != nil {
				return err
			}
			v, err := changes.runFiles(cmd, files, chosenTest(cmd))
			if err != nil {
				return err
			}
			printFailures(cmd, names[0], v)
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(v.report)
			}
			return view.Text(cmd.OutOrStdout(), v.report)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	changes.register(cmd)
	addTestFlag(cmd)
	return cmd
}
