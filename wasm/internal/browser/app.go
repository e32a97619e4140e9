//go:build js && wasm

package browser

import (
	"encoding/json"
	"strconv"
	"syscall/js"
	"time"

	dom "honnef.co/go/js/dom/v2"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/shell"
)

// app is one mounted playground.
type app struct {
	engine *engine
	id     int
	state  *page.State
	// options are the host's, kept for its callbacks.
	options js.Value
	root    *dom.BasicHTMLElement
	regions map[string]js.Value
	yaml    *editor
	xml     *editor
	// tab is nil in an embed, which leaves the address, storage and title alone.
	tab *tab

	// inUse is the control that the last event was typed into.
	inUse js.Value
	// selected is the name or number that was clicked, until that is drawn.
	selected js.Value
	// lastClick is what the last click asked for.
	lastClick page.Event
	// shownDocument counts the document that has been scrolled to its point.
	shownDocument int
	notice        *page.Notice
	// linked is the subject that the pointer or the focus is on.
	linked string
	ticker *time.Timer
	// cleanups remove the listeners. It is nil once the playground is unmounted.
	cleanups []func()
}

func mount(e *engine, container, options js.Value) *app {
	var start page.Start
	plain := js.Global().Get("JSON").Call("stringify", options).String()
	malformed := json.Unmarshal([]byte(plain), &start)

	a := &app{engine: e, options: options, root: basic(container), inUse: js.Null()}
	a.id = e.join(a)
	if start.Embed && start.Resume == nil {
		a.root.SetInnerHTML(shell.HTML(shell.Embed()))
		a.root.SetAttribute("data-embed", "")
		a.root.Class().Add("yarnlab")
	}
	a.findParts()
	a.listen()
	if start.Embed {
		a.state = page.New(start.Options, nil, time.Now)
		a.state.Start(start)
	} else {
		a.state = page.New(start.Options, localStorage{}, time.Now)
		a.state.Stage = stageOfAddress()
		a.tab = openTab(a, start)
	}
	if malformed != nil {
		a.state.Notice = &page.Notice{Text: "An option of this playground has the wrong type.", Detail: malformed.Error(), Error: true}
	}
	a.sync()
	return a
}

func (a *app) findParts() {
	a.regions = map[string]js.Value{}
	for _, region := range a.findAll("[data-region]") {
		a.regions[data(region, "region")] = region.Underlying()
	}
	a.yaml = newEditor(a.find("#" + shell.TextID))
	a.xml = newEditor(a.find("#" + shell.XMLID))
}

// handle is what mount returns to JavaScript.
func (a *app) handle() map[string]any {
	return map[string]any{
		"setText": js.FuncOf(func(_ js.Value, args []js.Value) any {
			a.update(page.Event{Action: "text", Value: text(args[0])})
			return nil
		}),
		"send": js.FuncOf(func(_ js.Value, args []js.Value) any {
			a.update(page.Event{Action: text(args[0]), Arg: text(args[1]), Value: text(args[2])})
			return nil
		}),
		"unmount": js.FuncOf(func(js.Value, []js.Value) any {
			a.unmount()
			return nil
		}),
	}
}

func (a *app) unmount() {
	for _, cleanup := range a.cleanups {
		cleanup()
	}
	a.cleanups = nil
	a.state.Playing = false
	a.keepTime()
	a.yaml.destroy()
	a.xml.destroy()
	a.engine.leave(a.id)
	a.root.SetInnerHTML("")
}

func (a *app) update(e page.Event) {
	if a.cleanups == nil {
		return // A file that was still being read at unmount.
	}
	if !e.Typed {
		a.inUse = js.Null()
	}
	if e.Action == "cancel" && a.state.Awaiting() {
		// The worker is not listening, so it has to go.
		a.engine.working = a.id
		a.engine.replace("The run was cancelled.")
		return
	}
	a.state.Update(e)
	if a.tab != nil {
		a.tab.saveSoon()
	}
	a.sync()
}

func (a *app) expecting() bool { return a.state.Expecting() }

func (a *app) workerReplaced(cause string) {
	a.state.WorkerReplaced(cause)
	if cause != "" {
		a.root.SetAttribute("data-stale", "")
		a.root.RemoveAttribute("data-arriving")
		a.root.RemoveAttribute("data-loading")
		a.announce(page.Failure(cause))
	}
	a.sync()
}

func (a *app) receive(reply page.Reply, regions js.Value) {
	a.state.Receive(reply)
	// The worker can start on what waits while this reply is drawn.
	a.request()
	a.draw(reply, regions)
	a.sync()
	a.perform(reply.Effects)
	if a.tab != nil && (reply.View != nil || reply.Result != nil) {
		a.tab.saveSoon()
	}
	if reply.Result != nil {
		a.announce(*reply.Result)
	}
}

// announce tells the host of a result, in a microtask, where a throw cannot unwind Go.
func (a *app) announce(result page.Result) {
	callback := a.options.Get("onResult")
	value := any(result)
	if !result.OK {
		callback = a.options.Get("onError")
		value = result.Problems
	}
	if callback.Type() == js.TypeFunction {
		js.Global().Call("queueMicrotask", callback.Call("bind", nil, toJS(value)))
	}
}

func (a *app) request() {
	if request, ok := a.state.Next(); ok {
		request.Session = a.id
		a.engine.send(request)
	}
}

// sync brings the worker, and the parts of the page that it does not draw, up to the state.
func (a *app) sync() {
	if a.tab != nil {
		a.tab.sync()
		a.showStage()
	}
	a.request()
	a.yaml.show(a.state.Text)
	if a.notice != a.state.Notice {
		a.notice = a.state.Notice
		a.regions["notice"].Set("innerHTML", shell.HTML(shell.Notice(a.notice)))
	}
	a.showProgress()
	a.keepTime()
}

func (a *app) showProgress() {
	root := a.root.Underlying()
	root.Call("toggleAttribute", "data-busy", a.state.Busy())
	root.Call("toggleAttribute", "data-waiting", a.state.Awaiting() || a.state.Running != nil)
	bar := a.find(".running progress")
	if p := a.state.Running; p != nil && p.Total > 0 {
		bar.Call("setAttribute", "value", strconv.FormatFloat(float64(p.Done)/float64(p.Total), 'f', 3, 64))
	} else {
		bar.Call("removeAttribute", "value")
	}
}

// keepTime starts or stops the timer that moves to the next step during play.
func (a *app) keepTime() {
	switch {
	case a.state.Playing && a.ticker == nil:
		a.ticker = time.AfterFunc(a.state.Tick(), func() {
			a.ticker = nil
			// This skips a.update, which would release the control that the user is typing into.
			a.state.Update(page.Event{Action: "tick"})
			a.sync()
		})
	case !a.state.Playing && a.ticker != nil:
		a.ticker.Stop()
		a.ticker = nil
	}
}
