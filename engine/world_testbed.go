package engine

import (
	"github.com/yarnlab/yarnlab/engine/internal/capacity/testbed"
	"github.com/yarnlab/yarnlab/engine/internal/scenario"
)

func init() {
	worlds[scenario.QData] = testbed.New
	worlds[scenario.Mock] = testbed.New
}
