package panel

import (
	"slices"
	"strconv"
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
	xmlTab      = "xml"
	siteTab     = "site"
	workloadTab = "workload"
	settingsTab = "settings"
	textTab     = "text"
)

// The forms' own variables.
const (
	formSearch = "form.search"
	formQueue  = "form.queue"
)

var sourceLabels = map[string]string{
	matrixTab: "Matrix", xmlTab: "Queues", siteTab: "Site", workloadTab: "Nodes and apps", settingsTab: "Settings", textTab: "Text",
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
		return []string{xmlTab, siteTab, workloadTab, settingsTab, textTab}
	}
	return []string{xmlTab, workloadTab, settingsTab, textTab}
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
	if !f.canShow(tab) {
		return textTab
	}
	return tab
}

func sourceTabs(f *frame) g.Node {
	current := f.sourceTab()
	controls := f.session.request.Controls
	return h.Div(h.Class("tabs"), h.Role("group"), h.Aria("label", "Scenario"),
		g.Map(f.sourceChoices(), func(tab string) g.Node {
			return widget.Button("tab", "source", "", tab, h.ID("source-"+tab), widget.Pressed(tab == current),
				disabled(!f.canShow(tab)), g.Text(sourceLabels[tab]))
		}),
		h.Span(h.Class("tab-tools"),
			widget.Button("quiet icon small", "undo", "", "", widget.Named("Undo"), disabled(!controls.CanUndo), widget.Icon("undo")),
			widget.Button("quiet icon small", "redo", "", "", widget.Named("Redo"), disabled(!controls.CanRedo), widget.Icon("redo"))))
}

// disabled leaves a button focusable, so that the focus is not lost when pressing it is what disables it.
func disabled(is bool) g.Node { return g.If(is, h.Aria("disabled", "true")) }

func (f *frame) form(tab string) g.Node {
	var body g.Node
	switch tab {
	case matrixTab:
		body = matrixForm(f)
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
	return g.Group{h.H2(g.Text(title)), g.If(text != "", h.P(h.TabIndex("0"), h.Data("scrolls", ""), g.Text(text)))}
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

// typedValue lets what looks like a number or a truth value be written as one, without quotes.
func typedValue(text string) any {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil && strings.Trim(text, "-.0123456789") == "" {
		return x
	}
	if text == "true" || text == "false" {
		return text == "true"
	}
	return text
}
