//go:build js && wasm

package browser

import (
	"strings"
	"syscall/js"
	"time"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

// saveDelay lets a burst of typing be saved once.
const saveDelay = 300 * time.Millisecond

// tab is what only the full page owns: the address, the history, the title and the drafts.
// Each document is an entry of the history, so Back returns to the one before.
type tab struct {
	app *app
	// entry is what the current entry of the history says.
	entry     entry
	documents int
	title     string
	saving    *time.Timer
}

type entry struct{ address, draft string }

func openTab(a *app) *tab {
	t := &tab{app: a}
	window := js.Global()
	document := window.Get("document")
	a.yaml.shown = a.yaml.area.Value()
	first := "example=" + a.root.GetAttribute("data-example")
	a.state.Open(link.View{Text: a.yaml.area.Get("defaultValue").String()}, first)
	t.navigate()

	a.on(window, "popstate", func(js.Value) {
		t.navigate()
		a.sync()
	})
	a.on(window, "pagehide", func(js.Value) { t.save() })
	a.on(document, "visibilitychange", func(js.Value) { t.save() })
	a.on(document, "keydown", func(event js.Value) {
		if event.Get("target").Equal(document.Get("body")) {
			a.pressed(event)
		}
	})
	a.acceptFiles(document)
	return t
}

// navigate opens what the browser's address and history say.
func (t *tab) navigate() {
	t.entry = entry{address: strings.TrimPrefix(js.Global().Get("location").Get("hash").String(), "#")}
	if stored := js.Global().Get("history").Get("state"); stored.Type() == js.TypeObject {
		t.entry.draft = text(stored.Get("draft"))
	}
	t.app.state.Navigate(t.entry.address, t.entry.draft)
	t.documents = t.app.state.Documents
}

func (t *tab) sync() {
	state := t.app.state
	if title := state.Result.Title; title != t.title && title != "" {
		t.title = title
		js.Global().Get("document").Set("title", title+" · yarnlab for Hadoop YARN")
	}
	if state.Opening() {
		return
	}
	method := "replaceState"
	if state.Documents != t.documents {
		t.documents = state.Documents
		method = "pushState"
	}
	wanted := entry{state.Address, state.Draft()}
	if wanted == t.entry {
		return
	}
	t.entry = wanted
	location := js.Global().Get("location")
	url := location.Get("pathname").String() + location.Get("search").String()
	var stored any
	if wanted.address != "" {
		url += "#" + wanted.address
	} else {
		stored = map[string]any{"draft": wanted.draft}
	}
	js.Global().Get("history").Call(method, stored, "", url)
}

func (t *tab) saveSoon() {
	if t.saving == nil && t.app.state.Address == "" {
		t.saving = time.AfterFunc(saveDelay, t.save)
	}
}

func (t *tab) save() {
	if t.saving != nil {
		t.saving.Stop()
		t.saving = nil
		t.app.state.Save()
		t.app.sync()
	}
}
