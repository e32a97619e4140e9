//go:build js

// Command inbrowser times the scenario in the global of that name, and leaves the result, in JSON, in spread.
package main

import (
	"encoding/json"
	"syscall/js"
	"time"

	"github.com/yarnlab/yarnlab/conformance/internal/stopwatch"
	"github.com/yarnlab/yarnlab/engine"
)

// patience lets the browser's optimising compiler catch up.
const patience = 10 * time.Second

func main() {
	scenario, err := engine.Parse(js.Global().Get("scenario").String())
	if err != nil {
		panic(err)
	}
	result, err := stopwatch.Measure(scenario, stopwatch.Keeping, patience)
	if err != nil {
		panic(err)
	}
	spread, _ := json.Marshal(result.Spread) // Numbers always marshal.
	js.Global().Set("spread", string(spread))
}
