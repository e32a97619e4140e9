package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/knob"
	"github.com/yarnlab/yarnlab/internal/units"
)

// overrides are the --set and --patch flags.
type overrides struct{ sets, patches []string }

func (o *overrides) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&o.sets, "set", nil, "change a setting, as `KEY=VALUE`: root.etl.maxAMShare=0.6, until=60s")
	cmd.Flags().StringArrayVar(&o.patches, "patch", nil, "switch a patch, as `NAME=BOOL`: YARN-3885=false")
}

func (o *overrides) empty() bool { return len(o.sets)+len(o.patches) == 0 }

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
	v, err := runFiles(cmd, o, []engine.File{{Name: name, Text: text}}, chosenTest(cmd))
	if err == nil {
		v.file = cmp.Or(v.file, name)
	}
	return v, err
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

func (o *overrides) apply(v *variant) error {
	// Patches go first, since one of them may bring the element that a --set names.
	for i, flag := range slices.Concat(o.patches, o.sets) {
		isPatch := i < len(o.patches)
		text, err := override(v.text, flag, isPatch)
		if err != nil {
			return fmt.Errorf("%s %s: %w", map[bool]string{true: "--patch", false: "--set"}[isPatch], units.Quote(flag), err)
		}
		v.drafts, v.text = append(v.drafts, v.text), text
	}
	return nil
}

func override(text, flag string, isPatch bool) (string, error) {
	name, value, hasValue := strings.Cut(flag, "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if isPatch {
		on, err := strconv.ParseBool(value)
		if err != nil {
			return "", errors.New("write NAME=true or NAME=false")
		}
		k, err := knob.ParsePatch(text, name)
		if err != nil {
			return "", err
		}
		return k.Set(text, strconv.FormatBool(on))
	}
	if !hasValue {
		return "", errors.New("write KEY=VALUE")
	}
	k, err := knob.Parse(text, name)
	if err != nil {
		return "", err
	}
	return k.Set(text, value)
}

// restorePlaces turns the lines of the changed text, in the report or in its error, into those of the user's file.
func (v *variant) restorePlaces(err error) error {
	original := lineOrigins(append(v.drafts, v.text))
	restore := func(p *report.Position) {
		if p.Line > 0 && p.Line <= len(original) && p.File == "" {
			if p.File, p.Line = v.file, original[p.Line-1]; p.Line == 0 {
				*p = report.Position{File: "command line"}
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
