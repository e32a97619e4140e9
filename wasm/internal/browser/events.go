//go:build js && wasm

package browser

import (
	"strings"
	"syscall/js"

	dom "honnef.co/go/js/dom/v2"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/shell"
)

const clickable = `[data-subject], [data-line], [data-action]:not(input, select, textarea, form), ` +
	`a[href^="#example="], a[href^="#lesson="]`

// on listens until the playground is unmounted. Capturing also hears events that do not bubble.
func (a *app) on(target js.Value, kind string, listener func(event js.Value)) {
	f := js.FuncOf(func(_ js.Value, args []js.Value) any {
		listener(args[0])
		return nil
	})
	target.Call("addEventListener", kind, f, true)
	a.cleanups = append(a.cleanups, func() {
		target.Call("removeEventListener", kind, f, true)
		f.Release()
	})
}

func (a *app) listen() {
	root := a.root.Underlying()
	a.on(root, "click", a.clicked)
	a.on(root, "input", a.changed)
	a.on(root, "submit", a.submitted)
	a.on(root, "keydown", a.pressed)
	a.on(root, "pointerover", a.pointed)
	a.on(root, "focusin", a.pointed)
	a.on(root, "close", func(js.Value) {
		if a.state.Vars["dialog"] != "" {
			a.update(page.Event{Action: "set", Arg: "dialog"})
		}
	})
}

func (a *app) clicked(event js.Value) {
	if event.Get("target").Call("matches", "dialog").Bool() {
		event.Get("target").Call("close") // Only the backdrop is the dialog itself.
		return
	}
	element := closest(event, clickable)
	if element == nil || text(element.Call("getAttribute", "aria-disabled")) == "true" {
		return
	}
	if element.Matches("a[href]") {
		if event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy() || event.Get("shiftKey").Truthy() {
			return
		}
		event.Call("preventDefault")
	}
	e := clickEvent(element)
	isDouble := event.Get("detail").Equal(js.ValueOf(2))
	if isDouble && e.IsSlipAfter(a.lastClick) {
		return
	}
	a.lastClick = e
	if menu := closest(event, "[popover]"); menu != nil && !element.HasAttribute("data-stay") {
		menu.Call("hidePopover")
	}
	if element.HasAttribute("data-subject") {
		a.selected = element.Underlying()
	}
	a.update(e)
}

func clickEvent(element *dom.BasicHTMLElement) page.Event {
	switch {
	case element.HasAttribute("data-action"):
		return page.Event{Action: data(element, "action"), Arg: data(element, "arg"), Value: data(element, "value")}
	case element.HasAttribute("data-subject"):
		return page.Event{Action: "select", Value: data(element, "subject")}
	case element.HasAttribute("data-line"):
		return page.Event{Action: "reveal", Value: data(element, "line"), Arg: data(element, "column")}
	}
	return page.AddressEvent(element.GetAttribute("href"))
}

func (a *app) changed(event js.Value) {
	control := closest(event, "[data-action]:is(input, select, textarea)")
	if control == nil {
		return
	}
	e := page.Event{Action: data(control, "action"), Arg: data(control, "arg"), Value: text(control.Get("value"))}
	switch text(control.Get("type")) {
	case "file":
		a.readFiles(control.Get("files"))
		control.Set("value", "")
		return
	case "checkbox":
		e.Value = js.Global().Call("String", control.Get("checked")).String()
	case "radio", "select-one":
		// A choice is a single act, with its value as it is.
	default:
		e.Typed = true
		a.inUse = control.Underlying()
	}
	switch control.ID() {
	case shell.TextID:
		a.yaml.shown = e.Value
	case shell.XMLID:
		a.xml.shown = e.Value
	}
	a.update(e)
}

func (a *app) submitted(event js.Value) {
	event.Call("preventDefault")
	form := basic(event.Get("target"))
	e := page.Event{Action: data(form, "action"), Arg: data(form, "arg"), Form: map[string]string{}}
	formData := js.Global().Get("FormData").New(form.Underlying(), event.Get("submitter"))
	fields := js.Global().Get("Array").Call("from", formData)
	for i := range fields.Length() {
		e.Form[fields.Index(i).Index(0).String()] = text(fields.Index(i).Index(1))
	}
	a.update(e)
}

func (a *app) pressed(event js.Value) {
	if closest(event, "dialog, [popover]") != nil || event.Get("altKey").Truthy() {
		return
	}
	key := page.Key{
		Name:    strings.ToLower(text(event.Get("key"))),
		Command: event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy(),
		Shift:   event.Get("shiftKey").Truthy(),
	}
	for _, place := range page.FocusPlaces {
		if closest(event, place.Selector) != nil {
			key.Focus = place.Focus
			break
		}
	}
	if e, bound := key.PresenterEvent(a.state.Stage); bound && a.tab != nil {
		consume(event)
		a.update(e)
		return
	}
	moved := moveInGrid(event, key)
	if moved {
		event.Call("preventDefault")
	} else if e, bound := key.Event(); bound {
		event.Call("preventDefault")
		a.update(e)
	}
}

// moveInGrid lets Up, Down and Enter move along a table's column, as in a spreadsheet.
func moveInGrid(event js.Value, key page.Key) bool {
	cell := closest(event, ".sheet td:has(input)")
	if cell == nil {
		return false
	}
	row := cell.Get("parentElement")
	column := cell.Get("cellIndex").Int()
	switch key.Name {
	case "arrowup":
		focusCell(row.Get("previousElementSibling"), column)
	case "arrowdown", "enter":
		focusCell(row.Get("nextElementSibling"), column)
	default:
		return false
	}
	return true
}

// focusCell selects the input in one column of a row, if there is one.
func focusCell(row js.Value, column int) {
	if !row.Truthy() {
		return
	}
	cell := row.Get("cells").Index(column)
	if !cell.Truthy() {
		return
	}
	if input := cell.Call("querySelector", "input"); input.Truthy() {
		input.Call("focus")
		input.Call("select")
	}
}

// pointed lights everything that is about the same queue or app as what the pointer or the focus is on.
func (a *app) pointed(event js.Value) {
	subject := ""
	if element := closest(event, "[data-link]"); element != nil {
		subject = data(element, "link")
	}
	if subject == a.linked {
		return
	}
	a.linked = subject
	a.xml.light(subject)
	a.engine.bridge.Call("light", a.root.Underlying(), subject)
}
