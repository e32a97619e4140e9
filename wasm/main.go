//go:build js && wasm

// The yarnlab module is downloaded once and run twice: on the page, where it
// drives the DOM, and in a Web Worker, where it runs the engine.
package main

import (
	"syscall/js"

	"github.com/yarnlab/yarnlab/internal/heap"
	"github.com/yarnlab/yarnlab/wasm/internal/browser"
	"github.com/yarnlab/yarnlab/wasm/internal/worker"
)

func main() {
	heap.MakeRoom()
	bridge := js.Global().Get("yarnlabBridge")
	if bridge.IsUndefined() {
		// The page hears of a panic, and replaces the worker.
		panic(worker.Serve())
	}
	browser.Export(bridge)
	select {}
}
