package headless_test

import (
	"fmt"

	"github.com/yarnlab/yarnlab/internal/page/headless"
)

// A driver takes the same actions as the page's controls send.
func Example() {
	d := headless.Open(nil, `yarnlab: 1
allocations: <allocations><queue name="etl"/></allocations>
nodes: [{memory: 8192}]
until: 2s
`)
	d.Do("end", "")
	fmt.Println("step", d.State.Step, "of", d.State.Result.Steps)

	d.Do("text", "", "yarnlab: 1\nqdata: [\n")
	fmt.Println("a faulty text runs:", d.State.Result.OK)
	fmt.Println("the last good chart stays:", d.Regions["charts"] != "")

	d.Do("undo", "")
	fmt.Println("after undo it runs:", d.State.Result.OK)
	// Output:
	// step 2 of 3
	// a faulty text runs: false
	// the last good chart stays: true
	// after undo it runs: true
}
