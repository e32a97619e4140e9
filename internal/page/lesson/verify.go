package lesson

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view"
)

var phases = []reason.Phase{
	"", reason.Allocation, reason.Snapshot, reason.Extras, reason.Shares, reason.Amount, reason.Selection, reason.Mark, reason.Kill,
}

var panes = []string{"", "matrix", "queues", "xml", "workload", "settings", "text"}

// Verify plays the whole lesson and returns every fault: a scene that does not run, a claim that does not hold,
// a number that nothing backs, a challenge that is already met or that its solution does not meet.
func (l *Lesson) Verify() []error {
	var faults []error
	note := func(place string, errs ...error) {
		for _, err := range errs {
			if err != nil {
				faults = append(faults, fmt.Errorf("%s: %w", place, err))
			}
		}
	}
	for i := range l.Steps {
		note(fmt.Sprintf("step %d", i+1), l.verifyScene(&l.Steps[i], nil)...)
	}
	q, c := &l.Question, &l.Challenge
	// The question asks about the reveal's scenario, so it may quote the edits that lead there.
	note("question", l.verifyScene(&q.Scene, []any{q.Reveal.Edit, q.Reveal.At})...)
	note("reveal", l.verifyScene(&q.Reveal, nil, q.Choices[q.Answer-1])...)
	texts := []string{c.Hint}
	backing := []any{c.Solution}
	for _, goal := range c.Goals {
		texts = append(texts, goal.Text)
		backing = append(backing, goal.Expect)
	}
	note("challenge", l.verifyScene(&c.Scene, backing, texts...)...)
	note("challenge", l.verifySolution())
	return faults
}

// verifyScene checks a scene's text, and other texts that are shown with it. A number that is typed rather than
// computed must stand in the scenario, in the scene's own keys, or in backing.
func (l *Lesson) verifyScene(s *Scene, backing []any, texts ...string) []error {
	stage, err := l.Stage(s)
	if err != nil {
		return []error{err}
	}
	faults := []error{verifyClaims(stage, s)}
	known := numbersIn(fmt.Sprint(l.Scenario, " ", s.Edit, " ", s.At, " ", s.Expect, " ", backing))
	for _, text := range append(texts, s.Text) {
		prose, err := stage.Prose(text)
		faults = append(faults, err)
		for _, span := range prose {
			if span.Kind == Term && !view.Defines(span.Text) {
				faults = append(faults, fmt.Errorf("the glossary has no term %q", span.Text))
			}
		}
		for _, number := range typedAmounts(prose) {
			if !slices.Contains(known, number) {
				faults = append(faults, fmt.Errorf("the number %s is not in the scenario or an expect; "+
					"compute it, as in {queue.used:root}, or write {=%s} if it is no figure of the run", number, number))
			}
		}
	}
	return faults
}

func verifyClaims(stage *Stage, s *Scene) error {
	of, _ := subject.Parse(s.Select)
	switch {
	case strings.TrimSpace(s.Text) == "":
		return errors.New("it has no text")
	case s.Select != "" && entry(stage.report.Steps[stage.Step], of) == nil:
		return fmt.Errorf("select names %q, which is no queue, app or user of that step", s.Select)
	case !slices.Contains(phases, reason.Phase(s.Phase)):
		return fmt.Errorf("phase must be one of %v", phases[1:])
	case !slices.Contains(panes, s.Pane):
		return fmt.Errorf("pane must be one of %v", panes[1:])
	case slices.ContainsFunc(s.Charts, func(name string) bool { return !slices.Contains(setting.Charts, name) }):
		return fmt.Errorf("charts must be among %v", setting.Charts)
	case s.Expect == nil:
		return nil
	}
	check, err := unmet(stage.Scenario, s.Expect)
	if check != nil {
		return fmt.Errorf("at %s, %s is %s, not %s", phrase.Time(check.AtMs), check.Field, check.Got, check.Want)
	}
	return err
}

func (l *Lesson) verifySolution() error {
	solved, err := l.Solved()
	if err != nil {
		return err
	}
	verdict, err := l.Judge(solved)
	switch {
	case err != nil:
		return err
	case verdict.Forbidden != "":
		return fmt.Errorf("the solution changes %s, which mayChange does not allow", verdict.Forbidden)
	}
	for i, check := range verdict.Unmet {
		if check != nil {
			return fmt.Errorf("the solution misses goal %d: at %s, %s is %s, not %s",
				i+1, phrase.Time(check.AtMs), check.Field, check.Got, check.Want)
		}
	}
	start, _ := edited(l.Scenario, l.Challenge.Edit)
	verdict, err = l.Judge(start)
	if err == nil && verdict.Solved() {
		return errors.New("its goals are met before the learner changes anything")
	}
	return err
}
