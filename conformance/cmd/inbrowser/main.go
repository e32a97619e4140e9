//go:build js

// Command inbrowser times the scenario in the global of that name, and leaves the median in medianNs.
package main

import (
	"syscall/js"

	"github.com/yarnlab/yarnlab/conformance/internal/stopwatch"
)

func main() {
	result, err := stopwatch.Measure(js.Global().Get("scenario").String())
	if err != nil {
		panic(err)
	}
	js.Global().Set("medianNs", result.Median.Nanoseconds())
}
