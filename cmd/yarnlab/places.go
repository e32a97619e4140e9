package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
)

// commandLine is the file of what an override wrote. Such a place has no line.
const commandLine = "command line"

// restorePlaces turns the lines of the changed text, in the report or in its error, into those of the user's file.
func (v *variant) restorePlaces(err error) error {
	original := lineOrigins(append(v.drafts, v.text))
	restore := func(p *report.Position) {
		if p.Line > 0 && p.Line <= len(original) && p.File == "" {
			if p.File, p.Line = v.file, original[p.Line-1]; p.Line == 0 {
				*p = report.Position{File: commandLine}
			}
		}
	}
	if problem, ok := errors.AsType[*report.Problem](err); ok {
		if restore(&problem.Position); problem.Line == 0 {
			return errors.New("the command line's change is refused: " + problem.Message)
		}
	}
	if err != nil {
		return err
	}
	for _, warning := range v.report.Warnings {
		restore(&warning.Position)
	}
	for i := range v.report.Checks {
		restore(&v.report.Checks[i].Position)
	}
	for _, step := range v.report.Steps {
		for _, s := range settingsOf(step) {
			restore(&s.At)
		}
	}
	return nil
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

// lineOrigins gives each line of the last draft its number in the first, or 0 if an edit wrote it. Each edit changes
// one stretch of lines.
func lineOrigins(drafts []string) []int {
	before := strings.Split(drafts[0], "\n")
	origins := make([]int, len(before))
	for i := range origins {
		origins[i] = i + 1
	}
	for _, draft := range drafts[1:] {
		after := strings.Split(draft, "\n")
		head, tail, shorter := 0, 0, min(len(before), len(after))
		for head < shorter && before[head] == after[head] {
			head++
		}
		for head+tail < shorter && before[len(before)-1-tail] == after[len(after)-1-tail] {
			tail++
		}
		origins = slices.Replace(origins, head, len(before)-tail, make([]int, len(after)-head-tail)...)
		before = after
	}
	return origins
}
