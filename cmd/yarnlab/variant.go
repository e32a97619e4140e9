package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

// variant is a scenario's text after the overrides, with its run.
type variant struct {
	text   string
	report *report.Report
	// file names the input that the report's line numbers refer to.
	file string
}

// runFiles is run, with its warnings printed.
func (o *overrides) runFiles(cmd *cobra.Command, files []engine.File, test string) (*variant, error) {
	v, err := o.run(cmd, files, test)
	if err != nil {
		return nil, err
	}
	for _, warning := range v.report.Warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), inFile(v.file, warning))
	}
	return v, nil
}

// parse reads what the files make up, with the overrides.
func (o *overrides) parse(cmd *cobra.Command, files []engine.File, test string) (*engine.Scenario, error) {
	name := files[0].Name
	// A lone file's name stays out of the report, which is then the same as the page's and the server's.
	if len(files) == 1 && files[0].Text != "" && !cmd.Flags().Changed("workload") {
		files = []engine.File{{Text: files[0].Text}}
	}
	scenario, err := parseFiles(cmd, files, test)
	if err == nil && !o.empty() {
		scenario, err = o.apply(scenario)
	}
	if err != nil {
		return nil, inFile(name, err)
	}
	return scenario, nil
}

// run runs what the files make up, with the overrides.
func (o *overrides) run(cmd *cobra.Command, files []engine.File, test string) (*variant, error) {
	name := files[0].Name
	scenario, err := o.parse(cmd, files, test)
	if err != nil {
		return nil, err
	}
	r, err := play(cmd, scenario)
	if err != nil {
		return nil, inFile(name, err)
	}
	if !o.empty() {
		dropOverriddenLines(r)
	}
	return &variant{text: scenario.Text(), report: r, file: name}, nil
}
