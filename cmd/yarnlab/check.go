package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

func checkCommand() *cobra.Command {
	var changes overrides
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Run scenarios and compare them with their expect",
		Long: "Run scenarios and compare them with their expect. Each fenced scenario of a Markdown file is checked, and each\n" +
			"Hadoop test of a Java file or patch. The exit status is 1 if an expectation fails or the scheduler turns down\n" +
			"a refresh of the queues, and 2 if a file is refused.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			status := 0
			for _, name := range names {
				status = max(status, checkFile(cmd, &changes, name))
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
	changes.register(cmd)
	addTestFlag(cmd)
	return cmd
}

var outcomes = map[int]string{0: "ok     ", statusFailed: "FAILED ", statusRefused: "REFUSED"}

// checkFile prints a line for the file, or for each of its Hadoop tests, and returns the exit status that it earns.
func checkFile(cmd *cobra.Command, changes *overrides, name string) (status int) {
	text, err := readText(cmd, name)
	if err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), err)
		fmt.Fprintln(cmd.OutOrStdout(), outcomes[statusRefused], name)
		return statusRefused
	}
	if isMarkdown(name) {
		return checkTexts(cmd, changes, name, "", markdownScenarios(text)...)
	}
	for _, test := range testsToCheck(cmd, text) {
		if cmd.Context().Err() == nil {
			status = max(status, checkTexts(cmd, changes, name, test, text))
		}
	}
	return status
}

// testsToCheck returns the test that --test names, or else every Hadoop test of the text. "" stands for the only one.
func testsToCheck(cmd *cobra.Command, text string) []string {
	if test := chosenTest(cmd); test != "" {
		return []string{test}
	}
	imported, err := engine.Import([]engine.File{{Text: text}}, "")
	if err == nil && len(imported.Tests) > 1 {
		return imported.Tests
	}
	return []string{""}
}

func checkTexts(cmd *cobra.Command, changes *overrides, name, test string, texts ...string) (status int) {
	failed, expected, turnedDown := 0, 0, 0
	for _, text := range texts {
		v, err := changes.runFiles(cmd, []engine.File{{Name: name, Text: text}}, test)
		if cmd.Context().Err() != nil {
			return statusInterrupted
		}
		if err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), err)
			status = statusRefused
			continue
		}
		failed += printFailures(cmd, name, v)
		expected += len(v.report.Checks)
		turnedDown += v.report.RefusedRefreshes
	}
	if failed > 0 || turnedDown > 0 {
		status = max(status, statusFailed)
	}
	title := strings.TrimSpace(name + " " + test)
	summary := fmt.Sprintf("%d of %d expectations met", expected-failed, expected)
	if turnedDown > 0 {
		summary += ", but " + phrase.Plural(turnedDown, "new configuration") + " never took effect"
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s %s: %s\n", outcomes[status], title, summary)
	return status
}

// printFailures lists a run's failed expectations, then the switches under which they would hold.
func printFailures(cmd *cobra.Command, name string, v *variant) (failed int) {
	var at report.Position
	say := func(format string, args ...any) {
		fmt.Fprintln(cmd.ErrOrStderr(), inFile(name, &report.Problem{Position: at, Message: fmt.Sprintf(format, args...)}))
	}
	for _, check := range v.report.Checks {
		if !check.Passed {
			failed++
			at = check.Position
			say("at %s, %s: expected %s, got %s", phrase.Seconds(float64(check.AtMs)), check.Field, check.Want, check.Got)
		}
	}
	if failed == 0 {
		return 0
	}
	if s, err := engine.Parse(v.text); err == nil {
		for _, offer := range engine.Offers(cmd.Context(), s) {
			say("every expectation holds with %s: %s", offer.Label, offerFlags(offer))
		}
	}
	return failed
}

func offerFlags(offer engine.Offer) string {
	var flags []string
	for _, patch := range slices.Sorted(maps.Keys(offer.Patches)) {
		flags = append(flags, fmt.Sprintf("--patch %s=%t", patch, offer.Patches[patch]))
	}
	for _, key := range slices.Sorted(maps.Keys(offer.Conf)) {
		flags = append(flags, "--set "+key+"="+offer.Conf[key])
	}
	return strings.Join(flags, " ")
}
