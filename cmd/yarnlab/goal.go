package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// goalFlags are --goal and --goals, which add to a scenario's expect.
type goalFlags struct {
	goals, names []string
	// files holds both, once they are read.
	files []engine.File
}

func (g *goalFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&g.goals, "goal", nil, "expect a `BOUND` on a statistic: 'root.etl.waitMs.p95 < 2m', 'rejected = 0'")
	cmd.Flags().StringArrayVar(&g.names, "goals", nil, "expect the bounds in this `FILE`, one to a line")
}

func (g *goalFlags) given() bool { return len(g.goals)+len(g.names) > 0 }

// watch plays what the files make up to its end, with the overrides and the goals, and keeps no steps.
func (g *goalFlags) watch(cmd *cobra.Command, changes *overrides, files []engine.File, test string) (*playable, *report.Report, error) {
	scenario, err := changes.parse(cmd, files, test)
	if err != nil {
		return nil, nil, err
	}
	scenario, err = g.addTo(cmd, scenario)
	if err != nil {
		return nil, nil, err
	}
	p := &playable{cmd: cmd, scenario: scenario, file: files[0].Name}
	r, err := p.watch(nil)
	return p, r, err
}

// addTo returns the scenario with the goals.
func (g *goalFlags) addTo(cmd *cobra.Command, scenario *engine.Scenario) (*engine.Scenario, error) {
	if !g.given() {
		return scenario, nil
	}
	if g.files == nil {
		files, err := readFiles(cmd, g.names)
		if err != nil {
			return nil, err
		}
		for _, goal := range g.goals {
			files = append(files, engine.File{Name: commandLine, Text: goal})
		}
		g.files = files
	}
	for _, file := range g.files {
		var err error
		scenario, err = scenario.Expecting(file)
		if problem, ok := errors.AsType[*report.Problem](err); ok && file.Name == commandLine {
			return nil, fmt.Errorf("--goal %s: %s", phrase.Quote(file.Text), problem.Message)
		} else if err != nil {
			return nil, err
		}
	}
	return scenario, nil
}
