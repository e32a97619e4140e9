package lesson

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view"
)

// maxWork keeps a lesson's runs, which the page makes while it draws, short.
const maxWork = 20_000_000

// Stage is a scene that has been run.
type Stage struct {
	// Scenario and Baseline are the texts to open; Step is the index of the step to show.
	Scenario, Baseline string
	Step               int

	report *report.Report
}

// Stage runs one of the lesson's scenes.
func (l *Lesson) Stage(s *Scene) (*Stage, error) {
	text, err := edited(l.Scenario, s.Edit)
	if err != nil {
		return nil, err
	}
	stage := &Stage{Scenario: text}
	if s.Compare {
		stage.Baseline = l.Scenario
	}
	stage.report, err = run(text)
	if err != nil {
		return nil, fmt.Errorf("in the scenario, at %w", err)
	}
	if s.At != "" {
		stage.Step, err = stage.stepAt(s.At)
	}
	return stage, err
}

// Following returns the stage at the same time in another run, such as that of the learner's edit.
func (s *Stage) Following(r *report.Report) *Stage {
	next := *s
	next.report = r
	next.Step = min(int(s.report.Steps[s.Step].TimeMs/max(r.IntervalMs, 1)), len(r.Steps)-1)
	return &next
}

// Time words the time of the scene's step.
func (s *Stage) Time() string { return phrase.Time(s.report.Steps[s.Step].TimeMs) }

// WriteSVG draws the scene's step.
func (s *Stage) WriteSVG(w io.Writer) error { return view.SVG(w, s.report, view.Options{Step: s.Step}) }

func run(text string) (*report.Report, error) {
	parsed, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	return engine.Run(context.Background(), parsed, engine.Options{MaxWork: maxWork})
}

func (s *Stage) stepAt(time string) (int, error) {
	ms, err := phrase.ParseMillis(time)
	if err != nil {
		return 0, err
	}
	i := slices.IndexFunc(s.report.Steps, func(step *report.Step) bool { return step.TimeMs == ms })
	if i < 0 {
		return 0, fmt.Errorf("the run has no step at %s", time)
	}
	return i, nil
}

// Prose splits text into spans, and puts each figure's value in place of its name.
func (s *Stage) Prose(text string) ([]Span, error) {
	out := spans(text)
	for i, span := range out {
		if span.Kind != Figure {
			continue
		}
		name, time, hasTime := strings.Cut(span.Text, " at ")
		step := s.Step
		var err error
		if hasTime {
			step, err = s.stepAt(time)
			if err != nil {
				return nil, err
			}
		}
		out[i].Text, err = figure(s.report.Steps[step], name)
		if err != nil {
			return nil, err
		}
		if of, ok := subject.Parse(name); ok {
			out[i].Link = of.Whole().String()
		}
	}
	return out, nil
}

// figure words one field of the JSON report. An amount is its memory, unless the name ends in ".vcores".
func figure(step *report.Step, name string) (string, error) {
	if name == "time" {
		return phrase.Time(step.TimeMs), nil
	}
	of, _ := subject.Parse(name)
	// A failure leaves the value nil, which is reported below as a missing figure.
	var value any
	data, _ := json.Marshal(entry(step, of))
	_ = json.Unmarshal(data, &value)
	for key := range strings.SplitSeq(of.Figure, ".") {
		fields, _ := value.(map[string]any)
		value = fields[key]
	}
	switch value := value.(type) {
	case string:
		return value, nil
	case float64:
		if strings.HasSuffix(of.Figure, "Ms") {
			return phrase.Time(int64(value)), nil
		}
		return strconv.FormatFloat(value, 'f', -1, 64), nil
	case map[string]any:
		if memory, ok := value["memory"].(float64); ok {
			return phrase.Memory(int64(memory)), nil
		}
	}
	return "", fmt.Errorf("the step at %s has no figure %s", phrase.Time(step.TimeMs), phrase.Quote(name))
}

// entry is what the step reports of a subject, or nil.
func entry(step *report.Step, of subject.Subject) any {
	if of.Kind == subject.Cluster {
		return step.Cluster
	}
	for _, app := range step.Apps {
		if of.Kind == subject.App && of.Name == app.Name {
			return app
		}
	}
	for _, q := range step.Queues {
		name := q.Name()
		if of.Kind == subject.Queue && of.Name == name {
			return q
		}
		if of.Kind == subject.User && q.Capacity != nil {
			if i := slices.IndexFunc(q.Users, func(u report.User) bool { return of.Name == name+"/"+u.Name }); i >= 0 {
				return q.Users[i]
			}
		}
	}
	return nil
}

// unmet runs a scenario against other expectations than its own, and returns the first that fails, or nil.
func unmet(text string, expect []any) (*report.Check, error) {
	text, err := scenario.Read(text).Set(editable(expect), "expect")
	if err != nil {
		return nil, err
	}
	r, err := run(text)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(r.Checks, func(c report.Check) bool { return !c.Passed }); i >= 0 {
		return &r.Checks[i], nil
	}
	return nil, nil
}

// editable turns decoded YAML into the values that an edit writes.
func editable(value any) any {
	switch value := value.(type) {
	case []any:
		list := make(scenario.List, len(value))
		for i, item := range value {
			list[i] = editable(item)
		}
		return list
	case map[string]any:
		var fields scenario.Map
		for _, key := range slices.Sorted(maps.Keys(value)) {
			fields = append(fields, scenario.Field{Key: key, Value: editable(value[key])})
		}
		return fields
	}
	return value
}
