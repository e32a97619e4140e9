package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine/report"
)

func init() { commands = append(commands, checkCommand) }

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE...",
		Short: "Run scenarios and compare them with their expect",
		Long: "Run scenarios and compare them with their expect. In a Markdown file, each fenced scenario is checked.\n" +
			"The exit status is 1 if an expectation fails and 2 if a file is refused.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			status := 0
			for _, name := range names {
				status = max(status, checkFile(cmd, name))
				if err := cmd.Context().Err(); err != nil {
					return err
				}
			}
			if status != 0 {
				return exitError(status)
			}
			return nil
		},
	}
}

// checkFile prints a line for the file and one for each fault, and returns the exit status that it earns.
func checkFile(cmd *cobra.Command, name string) (status int) {
	text, err := readText(cmd, name)
	if err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), inFile(name, err))
		return statusRefused
	}
	scenarios := []string{text}
	if isMarkdown(name) {
		scenarios = markdownScenarios(text)
	}
	met, expected := 0, 0
	for _, scenario := range scenarios {
		r, err := runText(cmd, name, scenario)
		if err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), err)
			status = statusRefused
			continue
		}
		met, expected = met+countMet(cmd, name, r.Checks), expected+len(r.Checks)
	}
	if met < expected {
		status = max(status, statusFailed)
	}
	outcome := map[int]string{0: "ok     ", statusFailed: "FAILED ", statusRefused: "REFUSED"}[status]
	fmt.Fprintf(cmd.OutOrStdout(), "%s %s: %d of %d expectations met\n", outcome, name, met, expected)
	return status
}

func countMet(cmd *cobra.Command, name string, checks []report.Check) (met int) {
	for _, check := range checks {
		if check.Passed {
			met++
			continue
		}
		message := fmt.Sprintf("at %g s, %s: expected %s, got %s", float64(check.AtMs)/1000, check.Field, check.Want, check.Got)
		fmt.Fprintln(cmd.ErrOrStderr(), inFile(name, &report.Problem{Position: check.Position, Message: message}))
	}
	return met
}
