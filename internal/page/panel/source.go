package panel

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// The ways to look at the scenario, which are the values of the variable "source".
const (
	matrixTab   = "matrix"
	treeTab     = "queues"
	xmlTab      = "xml"
	siteTab     = "site"
	workloadTab = "workload"
	settingsTab = "settings"
	textTab     = "text"
)

// The forms' own variables.
const (
	formSearch = "form.search"
	// formQueue is the queue that is open, and formEntry an entry or a column that shows however many there are.
	formQueue = "form.queue"
	formEntry = "form.entry"
)

var sourceLabels = map[string]string{
	matrixTab: "Matrix", treeTab: "Queues", workloadTab: "Nodes and apps", settingsTab: "Settings", textTab: "Text",
}

func showSource(f *frame, e page.Event) error {
	f.Vars["source"] = e.Value
	delete(f.Vars, formSearch)
	return nil
}

func (f *frame) sourceChoices() []string {
	switch f.outline().source {
	case scenario.QData:
		return []string{matrixTab, settingsTab, textTab}
	case scenario.Mock:
		return []string{textTab, settingsTab}
	case "":
		return []string{textTab}
	}
	if f.outline().hasSite {
		return []string{treeTab, workloadTab, settingsTab, textTab, xmlTab, siteTab}
	}
	return []string{treeTab, workloadTab, settingsTab, textTab, xmlTab}
}

// editorOf names what the shell shows for a tab. Both files share one editor.
func editorOf(tab string) string {
	if tab == siteTab {
		return xmlTab
	}
	return tab
}

// canShow reports whether a form can be drawn. Where the text is too broken for one, only the text can be mended.
func (f *frame) canShow(tab string) bool {
	switch {
	case tab == textTab:
		return true
	case f.session.request.Halted || !f.outline().isScenario():
		return false
	}
	if tab == treeTab {
		return f.document().SourceIsWellFormed()
	}
	return tab != matrixTab || f.document().Width() > 0
}

// sourceTab is the way in which the scenario is shown, or "" if it is not.
func (f *frame) sourceTab() string {
	if !f.shows("editor") {
		return ""
	}
	choices := f.sourceChoices()
	tab := f.Vars["source"]
	if !slices.Contains(choices, tab) {
		tab = choices[0]
	}
	switch {
	case f.canShow(tab):
		return tab
	case tab == treeTab && f.canShow(xmlTab):
		return xmlTab
	}
	return textTab
}

// sourceTabs has the forms, and one tab for the texts. The scenario's XML files are chosen in a row below that.
func sourceTabs(f *frame) g.Node {
	current := f.sourceTab()
	isText := current == textTab || editorOf(current) == xmlTab
	var tabs, files g.Group
	for _, tab := range f.sourceChoices() {
		state := g.Group{h.ID("source-" + tab), disabled(!f.canShow(tab))}
		if editorOf(tab) == xmlTab {
			name := f.document().FileName(f.keyOfTab(tab))
			files = append(files, widget.Button("quiet small", "source", "", tab, state, widget.Pressed(tab == current), g.Text(name)))
			continue
		}
		isCurrent := tab == current || tab == textTab && isText
		tabs = append(tabs, widget.Button("tab", "source", "", tab, state, widget.Pressed(isCurrent), g.Text(sourceLabels[tab])))
	}
	controls := f.session.request.Controls
	return g.Group{
		h.Div(h.Class("tabs"), h.Role("group"), h.Aria("label", "Scenario"), tabs,
			h.Span(h.Class("tab-tools"),
				widget.Button("quiet icon small", "undo", "", "", widget.Named("Undo"), disabled(!controls.CanUndo), widget.Icon("undo")),
				widget.Button("quiet icon small", "redo", "", "", widget.Named("Redo"), disabled(!controls.CanRedo), widget.Icon("redo")))),
		g.If(isText && len(files) > 0, h.Div(h.Class("texts"), h.Role("group"), h.Aria("label", "Texts"),
			widget.Button("quiet small", "source", "", textTab, widget.Pressed(current == textTab), g.Text("Whole scenario")), files)),
	}
}

// disabled leaves a button focusable, so that the focus is not lost when pressing it is what disables it.
func disabled(is bool) g.Node { return g.If(is, h.Aria("disabled", "true")) }

func (f *frame) form(tab string) g.Node {
	var body g.Node
	switch tab {
	case matrixTab:
		body = matrixForm(f)
	case treeTab:
		body = treeForm(f)
	case workloadTab:
		body = workloadForm(f)
	case settingsTab:
		body = settingsForm(f)
	default:
		return nil
	}
	return h.Div(h.ID("form-"+tab), h.Class("form"), body)
}

func about(f *frame) g.Node {
	title := f.outline().scalar("title")
	text := f.outline().scalar("about")
	if !f.outline().isScenario() && f.report != nil {
		title = f.report.Title
		text = f.report.About
	}
	if f.embed {
		return embedHead(f, title)
	}
	if title == "" {
		title = "Untitled scenario"
	}
	return g.Group{h.H2(g.Text(title)), g.If(text != "", h.P(h.TabIndex("0"), h.Data("scrolls", ""), g.Text(text))), staleStory(f)}
}

func searchBox(f *frame, label string) g.Node {
	return h.Input(h.Type("search"), h.ID("form-search"), h.Aria("label", label), h.Placeholder(label),
		widget.Action("set", formSearch, ""), h.Value(f.Vars[formSearch]), widget.Verbatim())
}

// searched reports whether one of the texts holds what is in the form's search box.
func (f *frame) searched(texts ...string) bool {
	query := strings.ToLower(strings.TrimSpace(f.Vars[formSearch]))
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(strings.ToLower(text), query) })
}

// finder is the search box of a list that is too long to show whole. It stays for as long as it filters.
func (f *frame) finder(label, noun string, shown, total, most int) g.Node {
	return g.If(total > most || f.Vars[formSearch] != "", h.Div(h.ID("finder"), h.Class("row"), searchBox(f, label),
		h.Span(h.Class("muted"), g.Textf("%d of %d %s", shown, total, noun))))
}

// keepInSight sets formQueue or formEntry, unless there is nothing to show.
func (f *frame) keepInSight(variable, value string) {
	if value != "" {
		f.Vars[variable] = value
	}
}
