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
	"github.com/yarnlab/yarnlab/internal/page/lesson"
)

type checkFlags struct {
	overrides
	goals goalFlags
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Run scenarios and compare them with their expect, or a configuration with its goals",
		Long: "Run scenarios and compare them with their expect. Each fenced scenario and <yarn-lab> of a page is checked, and each\n" +
			"Hadoop test of a Java file or patch. With a workload or a goal, Hadoop's own files make up one configuration,\n" +
			"as a folder of them always does. The exit status is 1 if an expectation fails or the scheduler turns down\n" +
			"a refresh of the queues, and 2 if a file is refused. A lesson or a course is played through, and a fault in it gives 1.",
		Example: `  yarnlab check scenarios/*.yaml
  yarnlab check capacity-scheduler.xml yarn-site.xml --workload resourcemanager.log --goal 'rejected = 0'`,
		Args: cobra.MinimumNArgs(1),
		RunE: flags.check,
	}
	flags.register(cmd)
	flags.goals.register(cmd)
	addTestFlag(cmd)
	return cmd
}

var outcomes = map[int]string{0: "ok     ", statusFailed: "FAILED ", statusRefused: "REFUSED"}

func (f *checkFlags) check(cmd *cobra.Command, names []string) error {
	joins := f.goals.given() || cmd.Flags().Changed("workload")
	status := 0
	var configuration []engine.File
	for _, name := range names {
		files, err := readConfiguration(cmd, name)
		switch {
		case err != nil:
			fmt.Fprintln(cmd.ErrOrStderr(), err)
			fmt.Fprintln(cmd.OutOrStdout(), outcomes[statusRefused], name)
			status = statusRefused
		case isFolder(name) && (!joins || !slices.ContainsFunc(names, isNoFolder)):
			status = max(status, f.checkRuns(cmd, name, "", files))
		case joins && !isPage(name) && !engine.IsScenario(files[0].Text):
			configuration = append(configuration, files...)
		default:
			status = max(status, f.checkFile(cmd, files[0]))
		}
		if err := cmd.Context().Err(); err != nil {
			return err
		}
	}
	if configuration != nil && status != statusRefused {
		status = max(status, f.checkRuns(cmd, configuration[0].Name, chosenTest(cmd), configuration))
	}
	if status != 0 {
		return exitError(status)
	}
	return nil
}

func isNoFolder(name string) bool { return !isFolder(name) }

// checkFile prints a line for the file, or for each of its Hadoop tests, and returns the exit status that it earns.
func (f *checkFlags) checkFile(cmd *cobra.Command, file engine.File) (status int) {
	if isPage(file.Name) {
		return f.checkPage(cmd, file)
	}
	if lesson.Is(file.Text) {
		return checkCourse(cmd, file.Name, file.Text)
	}
	for _, test := range testsToCheck(cmd, file.Text) {
		if cmd.Context().Err() == nil {
			status = max(status, f.checkRuns(cmd, file.Name, test, []engine.File{file}))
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

// checkRuns prints one line for some runs, each of which has its files.
func (f *checkFlags) checkRuns(cmd *cobra.Command, name, test string, runs ...[]engine.File) (status int) {
	failed, expected, turnedDown := 0, 0, 0
	for _, files := range runs {
		p, r, err := f.goals.watch(cmd, &f.overrides, files, test)
		if cmd.Context().Err() != nil {
			return statusInterrupted
		}
		if err == nil && f.goals.given() {
			err = needsRealInput(p.file, r)
		}
		if err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), err)
			status = statusRefused
			continue
		}
		failed += p.printFailures(r)
		expected += len(r.Checks)
		turnedDown += r.RefusedRefreshes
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

// needsRealInput keeps a gate from passing on the starter cluster.
func needsRealInput(file string, r *report.Report) error {
	switch {
	case r.Starter.Apps:
		return fmt.Errorf("%s: goals mean nothing for made-up apps; give yours with --workload", file)
	case r.Starter.Nodes:
		return fmt.Errorf("%s: goals mean nothing on made-up nodes; give yours too, such as the reply of /ws/v1/cluster/nodes", file)
	}
	return nil
}

// printFailures lists a run's failed expectations, then the switches under which they would hold.
func (p *playable) printFailures(r *report.Report) (failed int) {
	var at report.Position
	say := func(format string, args ...any) {
		fmt.Fprintln(p.cmd.ErrOrStderr(), inFile(p.file, &report.Problem{Position: at, Message: fmt.Sprintf(format, args...)}))
	}
	ofAStep := false
	for _, check := range r.Checks {
		if check.Passed {
			continue
		}
		failed++
		at = check.Position
		if check.WholeRun {
			say("%s: expected %s, got %s", check.Field, check.Want, check.Got)
		} else {
			ofAStep = true
			say("at %s, %s: expected %s, got %s", phrase.Seconds(float64(check.AtMs)), check.Field, check.Want, check.Got)
		}
	}
	if ofAStep {
		for _, offer := range engine.Offers(p.cmd.Context(), p.scenario) {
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
