package engine

import (
	"github.com/yarnlab/yarnlab/engine/internal/fair"
	"github.com/yarnlab/yarnlab/engine/internal/scenario"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
)

func init() {
	worlds[scenario.Allocations] = func(env *sim.Env) sim.Simulation { return fair.New(env) }
}
