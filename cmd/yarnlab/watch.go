package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/view/stream"
)

// playable is a scenario for a command that keeps no more of a run than it prints.
type playable struct {
	cmd      *cobra.Command
	scenario *engine.Scenario
	file     string
	// endMs is the time of the last step, once the scenario has been watched.
	endMs int64
}

// open reads the named files, with the overrides.
func (o *overrides) open(cmd *cobra.Command, names ...string) (*playable, error) {
	files, err := readFiles(cmd, names)
	if err != nil {
		return nil, err
	}
	return o.openFiles(cmd, files)
}

func (o *overrides) openFiles(cmd *cobra.Command, files []engine.File) (*playable, error) {
	scenario, err := o.parse(cmd, files, chosenTest(cmd))
	return &playable{cmd: cmd, scenario: scenario, file: files[0].Name}, err
}

// watch plays the scenario to its end and prints its warnings. The observers get whole steps at the times asked for.
func (p *playable) watch(wholeSteps func(timeMs int64) bool, observers ...engine.Observer) (*report.Report, error) {
	line := newProgressLine(p.cmd)
	r, err := engine.Watch(p.cmd.Context(), p.scenario, engine.Options{WholeSteps: wholeSteps, Progress: line.showTime}, observers...)
	line.clear()
	if err != nil {
		return nil, inFile(p.file, err)
	}
	p.endMs = r.Last().TimeMs
	p.printWarnings(r)
	return r, nil
}

// replay plays the scenario again for an observer that writes every step out, so without a line of progress.
func (p *playable) replay(writer engine.Observer) error {
	_, err := engine.Watch(p.cmd.Context(), p.scenario, engine.Options{WholeSteps: stream.EveryStep}, writer)
	return inFile(p.file, err)
}

// intervalMs is the time between the scenario's steps.
func (p *playable) intervalMs() (int64, error) {
	simulation, err := engine.StartWatching(p.scenario, engine.Options{})
	if err != nil {
		return 0, inFile(p.file, err)
	}
	return simulation.Report().IntervalMs, nil
}

// moment returns the report of the whole run with one step: that in which a time falls, or the last if it is later.
func (p *playable) moment(timeMs int64) (*report.Report, error) {
	intervalMs, err := p.intervalMs()
	if err != nil {
		return nil, err
	}
	isWanted := func(stepMs int64) bool { return stepMs/intervalMs == timeMs/intervalMs }
	var wanted *report.Step
	r, err := p.watch(isWanted, engine.ObserverFunc(func(step *report.Step) error {
		if isWanted(step.TimeMs) {
			wanted = step
		}
		return nil
	}))
	if err == nil && wanted != nil {
		r.Steps = []*report.Step{wanted}
	}
	return r, err
}

// lastMoment is later than any step.
const lastMoment = 1 << 62

// momentAt is moment for the flag --at, which must name a step.
func (p *playable) momentAt(at string) (*report.Report, error) {
	if at == "end" {
		return p.moment(lastMoment)
	}
	timeMs, err := phrase.ParseMillis(at)
	if err != nil {
		return nil, fmt.Errorf("--at: %w", err)
	}
	r, err := p.moment(timeMs)
	if err != nil {
		return nil, err
	}
	if r.Last().TimeMs != timeMs {
		return nil, noStepAt(at, r.IntervalMs, p.endMs)
	}
	return r, nil
}
