// Package panel is the worker's side of a playground. A Session keeps the
// reports, handles the actions that need them, and draws every panel as HTML.
//
// This file lists the regions and the panels, and actions.go the actions.
package panel

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// region is a part of package shell's frame that the worker fills.
type region struct {
	name string
	// pane is the name by which an embed asks for the region. "" is always shown, and "page" is not in an embed.
	pane        string
	needsReport bool
	render      func(*frame) g.Node
}

var regions = []region{
	{"release", "page", false, releaseChooser},
	{"examples", "page", false, examplesMenu},
	{"share", "page", false, shareMenu},
	{"top", "page", false, lessonPanel},
	{"welcome", "page", false, welcome},
	{"about", "", false, about},
	{"status", "", false, status},
	{"finding", "finding", true, findingPanel},
	{"switches", "switches", true, switches},
	{"charts", "chart", true, chartsPanel},
	{"tabs", "", true, tabs},
	{"stepper", "time", true, notedStepper},
	{"source-tabs", "editor", false, sourceTabs},
	{"dialog", "", false, dialog},
}

// panel is a tab or a dialog.
type panel struct {
	name, title string
	render      func(*frame) g.Node
	// label, if set, replaces a tab's title; "" hides the tab.
	label func(*frame) string
}

// tabPanels are drawn only when there is a report. The variable "tab" names the open one.
var tabPanels = []panel{
	{name: "why", title: "Why", render: whyPanel},
	{name: "phases", title: "Phases", render: phasesPanel},
	{name: "timeline", title: "Timeline", render: timelinePanel},
	{name: statisticsTab, label: statisticsLabel, render: statisticsPanel},
	{name: "compare", title: "Compare", render: comparePanel},
	{name: "sweep", title: "Sweep", render: sweepPanel},
	{name: "fix", title: "Fix", render: fixPanel},
	{name: "expect", label: expectLabel, render: expectPanel},
}

// dialogPanels open over the page when the variable "dialog" names them.
var dialogPanels = []panel{
	{name: "gallery", title: "Issue gallery", render: galleryDialog},
	{name: "lessons", title: "Learn", render: courseDialog},
	{name: "open", title: "Open what you have", render: openDialog},
	{name: "note", title: "Note on this step", render: noteDialog},
	{name: "help", title: "Help", render: helpDialog},
}

func (f *frame) dialogPanel() *panel {
	i := slices.IndexFunc(dialogPanels, func(p panel) bool { return p.name == f.Vars["dialog"] })
	if i < 0 {
		return nil
	}
	return &dialogPanels[i]
}

func dialog(f *frame) g.Node {
	p := f.dialogPanel()
	if p == nil {
		return nil
	}
	return h.Div(h.ID("dialog-"+p.name), h.Class("dialog-frame"),
		h.Div(h.Class("dialog-head"),
			h.H2(h.ID("dialog-title"), g.Text(p.title)),
			widget.Button("quiet icon", "set", "dialog", "", widget.Named("Close"), widget.Icon("close"))),
		h.Div(h.Class("dialog-body"), h.TabIndex("0"), p.render(f)))
}

// tabs draws the row of tabs and the open one. An embed lists only those among its panes, and the open one.
func tabs(f *frame) g.Node {
	var buttons g.Group
	var open g.Node
	for _, p := range tabPanels {
		label := p.title
		if p.label != nil {
			label = p.label(f)
		}
		isOpen := f.Vars["tab"] == p.name
		isListed := isOpen || f.shows(p.name)
		if label == "" || !isListed {
			continue
		}
		next := p.name
		if isOpen {
			next = ""
			open = h.Div(h.ID("tab-panel-"+p.name), h.Class("tab-panel"), h.Role("group"), h.Aria("label", label),
				h.TabIndex("0"), p.render(f))
		}
		buttons = append(buttons, widget.Button("tab", "set", "tab", next,
			h.ID("tab-"+p.name), widget.State("expanded", isOpen), g.Text(label)))
	}
	if buttons == nil {
		return nil
	}
	end := h.Span(h.Class("tab-hint"), h.Span(g.Text("Select a number to see why")))
	if open != nil {
		end = widget.Button("quiet icon small", "set", "tab", "", widget.Named("Close this panel"), widget.Icon("close"))
	}
	return g.Group{h.Div(h.Class("tabs"), h.Role("group"), h.Aria("label", "Look closer"), buttons, end), open}
}
