// Package lesson reads lessons, works out the figures in their text, and judges their challenges.
package lesson

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/phrase"
)

// The limits on a lesson's file. The second keeps its nesting within what a browser's stack can parse.
const (
	MaxBytes   = 64 << 10
	maxOpeners = 1500
	maxSteps   = 30
)

const firstLine = "a lesson starts with the line `lesson: 1`"

// Lesson is a few steps, a question and a challenge about one scenario.
type Lesson struct {
	Format    int       `yaml:"lesson"`
	Title     string    `yaml:"title"`
	Summary   string    `yaml:"summary"`
	Scenario  string    `yaml:"scenario"`
	Steps     []Scene   `yaml:"steps"`
	Question  Question  `yaml:"question"`
	Challenge Challenge `yaml:"challenge"`
}

// Scene is some text, and what the playground shows beside it.
type Scene struct {
	Text string `yaml:"text"`
	// Edit changes the lesson's scenario for this scene alone.
	Edit []Edit `yaml:"edit"`
	// Compare shows the unedited scenario as the baseline.
	Compare bool   `yaml:"compare"`
	At      string `yaml:"at"`
	Select  string `yaml:"select"`
	Phase   string `yaml:"phase"`
	// Charts are drawn first, in place of those that the scenario names.
	Charts []string `yaml:"charts"`
	// Pane is the tab of the editor to show.
	Pane string `yaml:"pane"`
	// Expect backs what the text claims, in the form of a scenario's expect.
	Expect []any `yaml:"expect"`
}

// Edit replaces a piece of text that occurs once in the scenario.
type Edit struct {
	From string `yaml:"from"`
	To   string `yaml:"to"`
}

// Question asks for a prediction, then shows the answer.
type Question struct {
	Scene   `yaml:",inline"`
	Choices []string `yaml:"choices"`
	// Answer is the place of the right choice, from 1.
	Answer int   `yaml:"answer"`
	Reveal Scene `yaml:"reveal"`
}

// Challenge asks the learner to change the scenario until every goal is met.
type Challenge struct {
	Scene `yaml:",inline"`
	Goals []Goal `yaml:"goals"`
	// MayChange names the properties, elements, keys and matrix rows that the learner may change.
	MayChange []string `yaml:"mayChange"`
	Hint      string   `yaml:"hint"`
	Solution  []Edit   `yaml:"solution"`
}

// Goal is one thing to achieve.
type Goal struct {
	Text   string `yaml:"text"`
	Expect []any  `yaml:"expect"`
}

// Parse reads a lesson. It does not run it; Verify does.
func Parse(text string) (*Lesson, error) { return parse(text, 0) }

// parse counts lines from the top of the file that the lesson is a part of.
func parse(text string, linesAbove int) (*Lesson, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the lesson is larger than the limit of %d KiB", MaxBytes>>10)
	}
	levels := strings.Count(text, "[") + strings.Count(text, "{") + strings.Count(text, "- ") + strings.Count(text, "? ")
	if levels > maxOpeners {
		return nil, fmt.Errorf("the lesson has more than the limit of %d brackets and list items", maxOpeners)
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the lesson is empty")
	}
	decoder := yaml.NewDecoder(strings.NewReader(strings.Repeat("\n", linesAbove) + strings.TrimPrefix(text, "\ufeff")))
	decoder.KnownFields(true)
	var l Lesson
	if err := decoder.Decode(&l); err != nil {
		return nil, plainYAMLError(err)
	}
	if err := l.complete(); err != nil {
		return nil, err
	}
	return &l, nil
}

// plainYAMLError keeps the first fault, without the names of Go's types.
func plainYAMLError(err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if typed, ok := errors.AsType[*yaml.TypeError](err); ok {
		line, cause, _ := strings.Cut(typed.Errors[0], ": ")
		message = line + ": this value is repeated, or has the wrong form"
		if strings.HasSuffix(cause, "into lesson.Lesson") {
			message = firstLine
		}
		if key, _, unknown := strings.Cut(strings.TrimPrefix(cause, "field "), " not found in type"); unknown {
			message = line + ": a lesson has no key " + phrase.Quote(key) + " here"
		}
	}
	return errors.New(message)
}

// complete names the first part that the lesson lacks.
func (l *Lesson) complete() error {
	hasAnswer := l.Question.Answer >= 1 && l.Question.Answer <= len(l.Question.Choices)
	hasEmptyGoal := slices.ContainsFunc(l.Challenge.Goals, func(g Goal) bool { return g.Text == "" || len(g.Expect) == 0 })
	for _, rule := range []struct {
		holds   bool
		message string
	}{
		{l.Format == 1, firstLine},
		{l.Title != "", "the lesson needs a title"},
		{l.Scenario != "", "the lesson needs a scenario"},
		{len(l.Steps) > 0 && len(l.Steps) <= maxSteps, fmt.Sprintf("the lesson needs 1 to %d steps", maxSteps)},
		{len(l.Question.Choices) > 1, "the question needs two or more choices"},
		{hasAnswer, "the question's answer must be the place of a choice, from 1"},
		{len(l.Challenge.Goals) > 0 && len(l.Challenge.Goals) <= maxSteps, fmt.Sprintf("the challenge needs 1 to %d goals", maxSteps)},
		{!hasEmptyGoal, "each goal needs a text and an expect"},
		{len(l.Challenge.MayChange) > 0, "the challenge needs mayChange: what the learner may change"},
		{len(l.Challenge.Solution) > 0, "the challenge needs a solution"},
	} {
		if !rule.holds {
			return errors.New(rule.message)
		}
	}
	return nil
}

// Pages is the number of pages: the steps, the question, then the challenge.
func (l *Lesson) Pages() int { return len(l.Steps) + 2 }

// Page is the scene of a page. On the question's page that is the reveal, once it is answered.
func (l *Lesson) Page(i int, answered bool) *Scene {
	switch {
	case i < len(l.Steps):
		return &l.Steps[max(i, 0)]
	case i > len(l.Steps):
		return &l.Challenge.Scene
	case answered:
		return &l.Question.Reveal
	}
	return &l.Question.Scene
}

// Solved is the challenge's scenario with the solution applied.
func (l *Lesson) Solved() (string, error) {
	start, err := edited(l.Scenario, l.Challenge.Edit)
	if err != nil {
		return "", err
	}
	return edited(start, l.Challenge.Solution)
}

func edited(text string, edits []Edit) (string, error) {
	for _, e := range edits {
		if n := strings.Count(text, e.From); n != 1 {
			return "", fmt.Errorf("an edit's text %s occurs %d times in the scenario, and must occur once", phrase.Quote(e.From), n)
		}
		text = strings.Replace(text, e.From, e.To, 1)
	}
	return text, nil
}
