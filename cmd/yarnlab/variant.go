package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

// variant is a scenario's text after the overrides, with its run.
type variant struct {
	text   string
	report *report.Report
	// file is what the lines of the report's settings are lines of.
	file string
	// drafts are the text before each override.
	drafts []string
}

// runFile runs the named file with the overrides, and prints its warnings.
func (o *overrides) runFile(cmd *cobra.Command, name string) (*variant, error) {
	text, err := readText(cmd, name)
	if err != nil {
		return nil, err
	}
	return o.runText(cmd, name, text)
}

func (o *overrides) runText(cmd *cobra.Command, name, text string) (*variant, error) {
	return o.runFiles(cmd, []engine.File{{Name: name, Text: text}}, chosenTest(cmd))
}

// runFiles is run, with its warnings printed and every problem given a file.
func (o *overrides) runFiles(cmd *cobra.Command, files []engine.File, test string) (*variant, error) {
	name := files[0].Name
	// A lone file's name stays out of the report, which is then the same as the page's and the server's.
	if len(files) == 1 && o.empty() {
		files = []engine.File{{Text: files[0].Text}}
	}
	v, err := o.run(cmd, files, test)
	if err != nil {
		return nil, inFile(name, err)
	}
	v.file = cmp.Or(v.file, name)
	for _, warning := range v.report.Warnings {
		if warning.File == commandLine {
			fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", commandLine, warning.Message)
		} else {
			fmt.Fprintln(cmd.ErrOrStderr(), inFile(name, warning))
		}
	}
	return v, nil
}

// run runs what the files make up, with the overrides.
func (o *overrides) run(cmd *cobra.Command, files []engine.File, test string) (*variant, error) {
	scenario, err := engine.ParseFiles(files, test)
	if err != nil {
		return nil, err
	}
	v := &variant{text: scenario.Text(), file: files[0].Name}
	if o.empty() {
		v.report, err = play(cmd, scenario)
		return v, err
	}
	var notes []*report.Problem
	if imported, err := engine.Import(files, test); err == nil && !engine.IsScenario(files[0].Text) {
		v.file, notes = v.file+" (as YAML)", imported.Notes
	}
	if err := o.apply(v); err != nil {
		return nil, err
	}
	if scenario, err = engine.Parse(v.text); err == nil {
		v.report, err = play(cmd, scenario)
	}
	if err = v.restorePlaces(err); err != nil {
		return nil, err
	}
	v.report.Warnings = slices.Insert(v.report.Warnings, 0, notes...)
	return v, nil
}
