package engine

import (
	"errors"

	"github.com/yarnlab/yarnlab/engine/internal/scenario"
)

// Scenario is a parsed scenario. It can be run any number of times.
type Scenario struct{ model *scenario.Scenario }

// Parse reads a scenario.
func Parse(string) (*Scenario, error) { return nil, errors.ErrUnsupported }
