//go:build js && wasm

package browser

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"syscall/js"
	"time"

	"github.com/yarnlab/yarnlab/internal/page"
)

// silenceLimit is how long a worker that owes a reply may stay silent. A long run
// reports many times a second, so only a runaway or a huge parse comes near it.
const silenceLimit = 60 * time.Second

// client is one user of the worker: a playground, or a call of run.
type client interface {
	receive(reply page.Reply, regions js.Value)
	// workerReplaced has a cause only for the client whose work stopped the old worker.
	workerReplaced(cause string)
	expecting() bool
}

// engine is the page's end of the one worker, which it replaces on a panic or a runaway.
type engine struct {
	bridge, worker     js.Value
	onMessage, onError js.Func
	clients            map[int]client
	lastID             int
	// working is the id of the client that the worker is working for.
	working int
	// loading is set while the worker waits for the page, which is not its fault.
	loading  bool
	watchdog *time.Timer
}

func newEngine(bridge js.Value) *engine {
	e := &engine{bridge: bridge, clients: map[int]client{}}
	e.onMessage = js.FuncOf(func(_ js.Value, args []js.Value) any {
		e.receive(args[0].Get("data"))
		return nil
	})
	e.onError = js.FuncOf(func(js.Value, []js.Value) any {
		e.working = 0
		e.replace("The engine's worker could not start: its script did not load, or the page's security policy forbids it.")
		return nil
	})
	return e
}

func (e *engine) join(c client) int {
	e.lastID++
	e.clients[e.lastID] = c
	return e.lastID
}

func (e *engine) leave(id int) {
	delete(e.clients, id)
	if e.worker.Truthy() {
		e.send(page.Request{Session: id, Close: true})
	}
}

func (e *engine) send(request page.Request) {
	if !e.worker.Truthy() {
		e.spawn()
	}
	e.worker.Call("postMessage", map[string]any{"request": encode(request)})
	if e.watchdog == nil {
		e.watch()
	}
}

func (e *engine) spawn() {
	e.worker = e.bridge.Call("spawnWorker")
	if e.worker.Get("failed").Truthy() {
		// Its error came before anyone listened; the next one's will be heard.
		e.worker = e.bridge.Call("spawnWorker")
	}
	e.worker.Set("onmessage", e.onMessage)
	e.worker.Set("onerror", e.onError)
}

func (e *engine) receive(message js.Value) {
	switch {
	case message.Get("reply").Truthy():
		var reply page.Reply
		if err := json.Unmarshal([]byte(message.Get("reply").String()), &reply); err != nil {
			e.replace("The engine sent a reply that cannot be read.")
		} else if c, ok := e.clients[reply.Session]; ok {
			c.receive(reply, message.Get("regions"))
		}
	case message.Get("session").Truthy():
		e.working = message.Get("session").Int()
	case message.Get("load").Truthy():
		e.load(message.Get("load").String())
	case message.Get("crashed").Truthy():
		e.replace("The engine stopped: " + message.Get("crashed").String() + ".")
	}
	e.watch()
}

func (e *engine) load(path string) {
	asker := e.worker
	e.loading = true
	await(e.bridge.Call("fetchText", path), func(file js.Value, failure string) {
		if !asker.Equal(e.worker) {
			return
		}
		answer := map[string]any{"file": text(file)}
		if failure != "" {
			answer = map[string]any{"failed": failure}
		}
		e.loading = false
		e.worker.Call("postMessage", answer)
		e.watch()
	})
}

// watch starts the wait for the worker's next message afresh, if one is due.
func (e *engine) watch() {
	if e.watchdog != nil {
		e.watchdog.Stop()
		e.watchdog = nil
	}
	for _, c := range e.clients {
		if c.expecting() && !e.loading {
			e.watchdog = time.AfterFunc(silenceLimit, func() {
				e.replace(fmt.Sprintf("The engine gave no sign of life for %.0f seconds.", silenceLimit.Seconds()))
			})
			return
		}
	}
}

// replace ends the worker, blaming the session that it was working for, or all if there is none.
// The next request starts another.
func (e *engine) replace(cause string) {
	if e.worker.Truthy() {
		e.worker.Set("onmessage", nil)
		e.worker.Set("onerror", nil)
		e.worker.Call("terminate")
	}
	blamed := e.working
	e.worker = js.Null()
	e.working = 0
	e.loading = false
	for _, id := range slices.Sorted(maps.Keys(e.clients)) {
		if id == blamed || blamed == 0 {
			e.clients[id].workerReplaced(cause)
		} else {
			e.clients[id].workerReplaced("")
		}
	}
	e.watch()
}
