//go:build js && wasm

package browser

import (
	"syscall/js"
	"time"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/link"
)

// saveDelay lets a burst of typing be saved once.
const saveDelay = 300 * time.Millisecond

// Safari throws at the hundredth change of the address in half a minute, and dragging the slider would make that
// many. So after a burst, the address changes once in writeInterval.
const (
	writeInterval = 400 * time.Millisecond
	writeBurst    = 20
)

// tab is what only the full page owns: the address, the history, the title and the drafts.
type tab struct {
	app   *app
	title string
	// paidUntil is when the changes of the address so far would be done, at one in each writeInterval.
	paidUntil       time.Time
	saving, writing *time.Timer
}

func openTab(a *app, start page.Start) *tab {
	t := &tab{app: a}
	window := js.Global()
	document := window.Get("document")
	a.yaml.shown = a.yaml.area.Value()
	first := "example=" + a.root.GetAttribute("data-example")
	a.state.Open(link.View{Text: a.yaml.area.Get("defaultValue").String()}, first)
	if start.Resume != nil {
		a.state.ResumeInTab(window.Get("location").Get("hash").String(), *start.Resume, start.Recorded)
	} else {
		t.navigate()
	}

	a.on(window, "popstate", func(js.Value) {
		t.navigate()
		a.sync()
	})
	a.on(window, "pagehide", func(js.Value) { a.state.Leave() })
	a.on(window, "storage", func(js.Value) {
		a.state.StorageChanged()
		a.sync()
	})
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
	draft := ""
	if stored := js.Global().Get("history").Get("state"); stored.Type() == js.TypeObject {
		draft = text(stored.Get("draft"))
	}
	// What was being typed belongs to the document before.
	t.app.inUse = js.Null()
	t.app.state.Navigate(js.Global().Get("location").Get("hash").String(), draft)
}

func (t *tab) sync() {
	state := t.app.state
	if title := state.Result.Title; title != t.title && title != "" {
		t.title = title
		js.Global().Get("document").Set("title", title+" · yarnlab for Hadoop YARN")
	}
	state.WriteAddress(t.write)
}

// write changes the address, or puts that off and returns false.
func (t *tab) write(fragment string, isNew bool) bool {
	owed := max(time.Until(t.paidUntil), 0)
	if owed > writeBurst*writeInterval && !isNew {
		t.syncSoon()
		return false
	}
	t.paidUntil = time.Now().Add(min(owed, writeBurst*writeInterval) + writeInterval)
	location := js.Global().Get("location")
	url := location.Get("pathname").String() + location.Get("search").String()
	if fragment != "" {
		url += "#" + fragment
	}
	method := "replaceState"
	if isNew {
		method = "pushState"
	}
	js.Global().Get("history").Call(method, nil, "", url)
	return true
}

func (t *tab) syncSoon() {
	if t.writing == nil {
		t.writing = time.AfterFunc(writeInterval, func() {
			t.writing = nil
			t.app.sync()
		})
	}
}

func (t *tab) saveSoon() {
	if t.saving == nil {
		t.saving = time.AfterFunc(saveDelay, t.save)
	}
}

func (t *tab) save() {
	if t.saving != nil {
		t.saving.Stop()
		t.saving = nil
	}
	t.app.state.Save()
	t.app.sync()
}
