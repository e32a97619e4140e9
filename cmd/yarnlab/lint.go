package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

func lintCommand() *cobra.Command {
	var strict, asJSON bool
	var hadoop string
	cmd := &cobra.Command{
		Use:   "lint FILE...",
		Short: "List what Hadoop would refuse or ignore, and what would surprise",
		Long: "List what Hadoop would refuse or ignore, and what would surprise. Each file with queues is checked by itself,\n" +
			"with any yarn-site.xml beside it. The exit status is 2 if a file is refused, and 1 if only older releases load it.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			if err := checkRelease(hadoop); hadoop != "" && err != nil {
				return err
			}
			files, err := readFiles(cmd, names)
			if err != nil {
				return err
			}
			problems := engine.LintFor(hadoop, files, chosenTest(cmd))
			if err := printLint(cmd, problems, asJSON); err != nil {
				return err
			}
			if status := lintStatus(problems, strict); status != 0 {
				return exitError(status)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "exit with 1 for what Hadoop ignores and for surprises too")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the problems as JSON")
	cmd.Flags().StringVar(&hadoop, "hadoop", "", hadoopHelp())
	addTestFlag(cmd)
	return cmd
}

func printLint(cmd *cobra.Command, problems []*report.Problem, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(append([]*report.Problem{}, problems...))
	}
	refused := 0
	for _, p := range problems {
		fmt.Fprintf(cmd.ErrOrStderr(), "%v [%s]\n", inFile("", p), p.Kind)
		if p.Kind == report.Refused {
			refused++
		}
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "refusals: %d, warnings: %d\n", refused, len(problems)-refused)
	return err
}

func lintStatus(problems []*report.Problem, strict bool) (status int) {
	for _, p := range problems {
		isDoubtful := p.Kind == report.Ignored || p.Kind == report.Surprise
		switch {
		case p.Kind == report.Refused:
			return statusRefused
		case p.Kind == report.OlderRelease, strict && isDoubtful:
			status = statusFailed
		}
	}
	return status
}
