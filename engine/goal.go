package engine

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/stats"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Expecting returns a copy of the scenario that also expects the goals in a file. Each line is a bound on a statistic,
// as in the scenario's own expect: "root.etl.waitMs.p95 < 2m". A # begins a comment. Text stays as it was.
func (s *Scenario) Expecting(goals File) (*Scenario, error) {
	model := *s.model
	model.Goals = slices.Clip(model.Goals)
	at := report.Position{File: goals.Name, Column: 1}
	for line := range strings.Lines(strings.TrimPrefix(goals.Text, "\uFEFF")) {
		at.Line++
		line, _, _ = strings.Cut(line, "#")
		// A line that was copied from a scenario has a dash, and perhaps quotes.
		line = strings.Trim(line, "-'\" \t\r\n")
		if line == "" {
			continue
		}
		goal, err := stats.ParseGoal(line)
		if err != nil {
			return nil, &report.Problem{Position: at, Kind: report.Refused, Message: err.Error()}
		}
		goal.At = at
		model.Goals = append(model.Goals, goal)
	}
	if len(model.Goals) == len(s.model.Goals) {
		at.Line = 1
		return nil, &report.Problem{Position: at, Kind: report.Refused, Message: "there is no goal here, such as rejected = 0"}
	}
	expecting := *s
	expecting.model = &model
	return &expecting, nil
}
