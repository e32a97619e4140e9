package engine

import (
	"github.com/yarnlab/yarnlab/engine/internal/capacity"
	"github.com/yarnlab/yarnlab/engine/internal/scenario"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
)

func init() {
	worlds[scenario.CapacityScheduler] = func(env *sim.Env) sim.Simulation { return capacity.New(env) }
}
