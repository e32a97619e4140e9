//go:build js && wasm

package browser

import (
	"syscall/js"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/shell"
)

func (a *app) draw(reply page.Reply, markup js.Value) {
	names := js.Global().Get("Object").Call("keys", markup)
	for i := range names.Length() {
		name := names.Index(i).String()
		if region, ok := a.regions[name]; ok {
			a.engine.bridge.Call("morph", region, markup.Get(name))
		}
	}
	root := a.root.Underlying()
	if !a.state.Awaiting() {
		a.engine.bridge.Call("resetControls", root, a.inUse)
		a.keepSelectionInSight()
	}
	if !a.state.Awaiting() && a.state.Running == nil {
		root.Call("removeAttribute", "data-arriving")
		root.Call("removeAttribute", "data-loading")
		a.showPoint()
	}
	if reply.Result != nil {
		a.yaml.mark(reply.Result.Problems)
	}
	if reply.XML != nil {
		if !a.inUse.Equal(a.xml.area.Underlying()) {
			a.xml.show(reply.XML.Text)
		}
		a.xml.mark(reply.XML.Problems)
		a.xml.lines = reply.XML.Lines
	}
	if reply.Flags != nil {
		a.setFlags(reply.Flags)
	}
}

// keepSelectionInSight follows what was just selected, which the panel that explains it may have covered.
func (a *app) keepSelectionInSight() {
	if a.selected.Truthy() && a.tab != nil {
		a.selected.Call("scrollIntoView", map[string]any{"block": "nearest"})
	}
	a.selected = js.Null()
}

// showPoint scrolls a new document to its start, or to what it selects.
func (a *app) showPoint() {
	if a.tab == nil || a.shownDocument == a.state.Documents {
		return
	}
	isFirst := a.shownDocument == 0
	a.shownDocument = a.state.Documents
	if !isFirst {
		// On the first, the reader may have scrolled while the engine loaded.
		js.Global().Call("scrollTo", 0, 0)
		for _, pane := range a.findAll(".result-body, .yl-lesson-body, .tab-panel, [data-region=form]") {
			pane.Set("scrollTop", 0)
		}
	}
	// A lesson has put the chart that it speaks of first.
	row := a.find(".panes:not(:has(.yl-lesson)) [data-region=charts] .is-selected")
	if row != nil {
		row.Call("scrollIntoView", map[string]any{"block": "nearest"})
	}
}

// setFlags sets the attributes by which the style sheet shows and hides the fixed parts.
func (a *app) setFlags(flags map[string]string) {
	for name, value := range flags {
		if value == "" {
			a.root.RemoveAttribute("data-" + name)
		} else {
			a.root.SetAttribute("data-"+name, value)
		}
	}
	switch flags["source"] {
	case "text":
		a.yaml.upgrade(a.engine.bridge)
	case "xml":
		a.xml.upgrade(a.engine.bridge)
	}
	a.showDialog(flags["dialog"] != "")
}

// showDialog takes the notices along, since all that is outside a modal dialog is out of reach.
func (a *app) showDialog(open bool) {
	dialog, notices := a.find("dialog"), a.regions["notice"]
	switch {
	case open && !dialog.Get("open").Bool() && a.state.Vars["dialog"] != "":
		dialog.Call("append", notices)
		dialog.Call("showModal")
	case !open && dialog.Call("contains", notices).Bool():
		dialog.Call("close")
		dialog.Call("before", notices)
	}
}

func (a *app) perform(effects page.Effects) {
	if effects.Copy != "" {
		a.copy(effects.Copy)
	}
	if effects.Download != nil {
		a.download(*effects.Download)
	}
	if place := effects.Reveal; place != nil {
		a.reveal(*place)
	}
}

func (a *app) reveal(place page.Place) {
	switch place.ID {
	case shell.TextID:
		a.yaml.reveal(place.Line, place.Column)
	case shell.XMLID:
		a.xml.reveal(place.Line, place.Column)
	default:
		if element := a.find("#" + place.ID); element != nil {
			if folded := element.Call("closest", "details"); folded.Truthy() {
				folded.Set("open", true)
			}
			element.Focus()
			if element.Matches("input:not([type])") {
				element.Call("select")
			}
		}
	}
}

// copy falls back on showing the text, because browsers deny the clipboard to plain http and to frames.
func (a *app) copy(content string) {
	byHand := func() {
		a.state.Notice = &page.Notice{Text: "This browser keeps the clipboard from the page. Copy it from here:", Detail: content}
		a.sync()
	}
	clipboard := js.Global().Get("navigator").Get("clipboard")
	if !clipboard.Truthy() {
		byHand()
		return
	}
	await(clipboard.Call("writeText", content), func(_ js.Value, failure string) {
		if failure != "" {
			byHand()
		}
	})
}
