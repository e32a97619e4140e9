package panel_test

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page/headless"
)

// longRun has so many steps that they cannot all be kept. In them, second waits for only three seconds.
const longRun = `yarnlab: 1
allocations: <allocations><queue name="a"><maxRunningApps>1</maxRunningApps></queue></allocations>
nodes: [{memory: 8g, vcores: 8}]
apps:
  - {name: first, queue: a, submit: 110001s, am: {memory: 1g}, tasks: [{memory: 1g, duration: 3s}]}
  - {name: second, queue: a, submit: 110001s, am: {memory: 1g}, tasks: [{memory: 1g, duration: 3s}]}
until: 120000s
`

func TestAnyMomentOfALongRunOpensWithItsReasons(t *testing.T) {
	d := headless.Open(repository, longRun)
	if d.State.Result.Steps != 120_001 {
		t.Fatalf("the run has %d steps", d.State.Result.Steps)
	}
	d.Do("select", "", "app:second")
	d.Do("step", "", "110002")
	mustHold(t, d.HTML(), "maxRunningApps", "are left out here")

	d.Do("set", "tab", "timeline")
	mustHold(t, d.HTML(), "The moment that you open is exact")

	d.Do("set", "tab", "why")
	d.Do("step", "", "119000")
	if html := d.HTML(); !strings.Contains(html, "second has finished") {
		t.Errorf("at the later moment, Why does not say that second has finished")
	}
}
