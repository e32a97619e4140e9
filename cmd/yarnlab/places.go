package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

const commandLine = "command line"

// overridden is the place of what an override wrote. It has a line during the run, since a setting without one is taken
// for a default.
var overridden = report.Position{File: commandLine, Line: 1, Column: 1}

// dropOverriddenLines leaves only the name of that place in a report.
func dropOverriddenLines(r *report.Report) {
	drop := func(p *report.Position) {
		if *p == overridden {
			*p = report.Position{File: commandLine}
		}
	}
	for _, warning := range r.Warnings {
		drop(&warning.Position)
	}
	for i := range r.Checks {
		drop(&r.Checks[i].Position)
	}
	for _, step := range r.Steps {
		for _, s := range settingsOf(step) {
			drop(&s.At)
		}
	}
}

// overriddenLineDropper is dropOverriddenLines for the JSON of a run that still goes on, and so needs the line.
func overriddenLineDropper() func([]byte) []byte {
	// Positions always marshal.
	withLine, _ := json.Marshal(overridden)
	withoutLine, _ := json.Marshal(report.Position{File: commandLine})
	return func(text []byte) []byte { return bytes.ReplaceAll(text, withLine, withoutLine) }
}

func settingsOf(step *report.Step) (all []*report.Setting) {
	for _, d := range step.Decisions {
		all = append(all, d.Settings...)
	}
	for _, q := range step.Queues {
		if q.Preemption != nil {
			all = append(all, q.PreemptionSetting, q.IntraQueuePreemptionSetting)
		}
	}
	return slices.DeleteFunc(all, func(s *report.Setting) bool { return s == nil })
}

// inFile names the file in a problem that has none, and words one that lies in an override.
func inFile(name string, err error) error {
	problem, ok := errors.AsType[*report.Problem](err)
	switch {
	case ok && problem.File == commandLine && problem.Kind == report.Refused:
		return errors.New("the command line's change is refused: " + problem.Message)
	case ok && problem.File == commandLine:
		return errors.New(commandLine + ": " + problem.Message)
	case ok && problem.File == "":
		placed := *problem
		placed.File = name
		return &placed
	}
	return err
}
