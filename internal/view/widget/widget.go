// Package widget holds the controls that charts, panels and the page's frame have in common.
package widget

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// Action makes an element send an event. A control sends its own value in place of value.
func Action(action, arg, value string) g.Node {
	return g.Group{h.Data("action", action), g.If(arg != "", h.Data("arg", arg)), g.If(value != "", h.Data("value", value))}
}

// Button is a button that sends an event.
func Button(class, action, arg, value string, children ...g.Node) g.Node {
	return h.Button(h.Type("button"), g.If(class != "", h.Class(class)), Action(action, arg, value), g.Group(children))
}

// LineLink goes to a place in the scenario.
func LineLink(class string, line, column int, label string) g.Node {
	return h.Button(h.Type("button"), h.Class(class), h.Data("line", strconv.Itoa(line)), h.Data("column", strconv.Itoa(column)), g.Text(label))
}

// State is an ARIA state that is true or false, such as "pressed".
func State(name string, on bool) g.Node { return h.Aria(name, strconv.FormatBool(on)) }

// Pressed is the state of a button that stays down.
func Pressed(on bool) g.Node { return State("pressed", on) }

// Table is a table that a narrow screen can scroll, by keyboard too.
func Table(class, label string, parts ...g.Node) g.Node {
	return h.Div(h.Class("yl-scroll"), h.TabIndex("0"), h.Role("group"), h.Aria("label", label), h.Table(h.Class(class), g.Group(parts)))
}

// Heads is a table's row of column headings.
func Heads(titles ...string) g.Node {
	return h.THead(h.Tr(g.Map(titles, func(title string) g.Node { return h.Th(h.Scope("col"), g.Text(title)) })))
}

// Named gives a control that shows no text its name and its tooltip.
func Named(name string) g.Node { return g.Group{h.Aria("label", name), h.Title(name)} }

// Verbatim keeps the browser from correcting, completing or restoring what is typed.
func Verbatim() g.Node {
	return g.Group{g.Attr("spellcheck", "false"), g.Attr("autocapitalize", "off"), h.AutoComplete("off")}
}

// Outlines on a grid of 16.
var icons = map[string]string{
	"back":       "M10 3.5 5.5 8l4.5 4.5",
	"close":      "m4 4 8 8M12 4l-8 8",
	"down":       "m4.5 6.5 3.5 3.5 3.5-3.5",
	"download":   "M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
	"next-event": "m3 3.5 4.5 4.5L3 12.5M12.5 3v6.5m0 3v.1",
	"forward":    "M6 3.5 10.5 8 6 12.5",
	"help":       "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M6.2 6.3a1.8 1.8 0 1 1 2.7 1.6c-.6.3-.9.6-.9 1.2m0 2.2v.1",
	"out":        "M6.5 3.5h-3v9h9v-3M9.5 3H13v3.5M13 3 7.5 8.5",
	"pause":      "M5 3.5h1v9H5zm5 0h1v9h-1z",
	"play":       "M5 3.5v9L12.5 8z",
	"plus":       "M8 3.5v9M3.5 8h9",
	"redo":       "m10.5 3 3 3-3 3m3-3H6.25a3.5 3.5 0 0 0 0 7H9",
	"reset":      "M4 3.5v9m8-9L7.5 8l4.5 4.5",
	"theme":      "M13.5 9.5a5.75 5.75 0 0 1-7-7 5.75 5.75 0 1 0 7 7",
	"undo":       "m5.5 3-3 3 3 3m-3-3h7.25a3.5 3.5 0 0 1 0 7H7",
}

// Icon is a small picture beside a label, or in place of one that Named gives.
func Icon(name string) g.Node {
	return h.SVG(h.Class("glyph glyph-"+name), g.Attr("viewBox", "0 0 16 16"), h.Aria("hidden", "true"),
		g.El("path", g.Attr("d", icons[name])))
}
