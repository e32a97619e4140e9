package panel

import (
	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/engine"
)

func engineExports(*engine.Scenario) []export { return nil }

func offers(*Frame) g.Node { return nil }
