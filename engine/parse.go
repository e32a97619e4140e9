package engine

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/load/place"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/scenario"
)

// Scenario is a parsed scenario. It can be run any number of times.
type Scenario struct{ model *scenario.Scenario }

// Parse reads a scenario.
func Parse(text string) (*Scenario, error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	problems := &problem.List{}
	model := load.Scenario(scenario.Text{Value: text, Locate: place.NewIndex("", text).Position}, problems)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return &Scenario{model}, nil
}
