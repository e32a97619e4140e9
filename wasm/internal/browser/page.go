//go:build js && wasm

// Package browser joins a playground's state to the DOM and to the worker.
// What the state does with an event is decided, and tested, in package page.
package browser

import (
	"syscall/js"

	"github.com/yarnlab/yarnlab/internal/page"
)

// Export adds mount and run to the bridge that web/runtime.js has made.
func Export(bridge js.Value) {
	e := newEngine(bridge)
	bridge.Set("mount", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return mount(e, args[0], args[1]).handle()
	}))
	bridge.Set("run", js.FuncOf(func(_ js.Value, args []js.Value) any {
		r := &wholeRun{engine: e, text: text(args[0]), done: args[1]}
		r.id = e.join(r)
		r.ask()
		return nil
	}))
}

// wholeRun is one call of run: a session that draws nothing and ends with its report.
type wholeRun struct {
	engine *engine
	id     int
	text   string
	done   js.Value
}

func (r *wholeRun) ask() {
	r.engine.send(page.Request{Session: r.id, View: page.Delta{Text: &r.text}, WholeReport: true})
}

func (r *wholeRun) expecting() bool { return true }

func (r *wholeRun) receive(reply page.Reply, regions js.Value) {
	if reply.Result != nil {
		r.finish(regions.Get("report"), reply.Result.Problems)
	}
}

func (r *wholeRun) workerReplaced(cause string) {
	if cause == "" {
		r.ask()
		return
	}
	r.finish(js.Undefined(), page.Failure(cause).Problems)
}

func (r *wholeRun) finish(report js.Value, problems []page.Problem) {
	r.engine.leave(r.id)
	r.done.Invoke(report, toJS(problems))
}
