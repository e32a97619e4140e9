package panel

import (
	"bytes"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/play"
	"github.com/yarnlab/yarnlab/internal/play/shell"
)

// drawn is what the page already has, and so need not be sent again.
type drawn struct {
	document int
	regions  map[string]string
	result   resultKey
	source   sourceKey
	buffer   bytes.Buffer
}

type resultKey struct {
	run    *run
	report *report.Report
	halted bool
}

// sourceKey holds what the form and the problems are drawn from, which neither time nor a selection changes.
type sourceKey struct {
	resultKey
	text, tab, search, queue string
}

// put adds a region to the reply, unless the page has that very markup.
func (d *drawn) put(reply *play.Reply, name string, node g.Node) {
	d.buffer.Reset()
	if node != nil {
		_ = node.Render(&d.buffer) // A buffer takes every write.
	}
	if last, known := d.regions[name]; !known || last != string(d.buffer.Bytes()) { //nolint:staticcheck // Compared so, it is not copied.
		d.regions[name] = d.buffer.String()
		reply.Regions[name] = d.regions[name]
	}
}

func (s *Session) draw(f *Frame, reply *play.Reply) {
	f.Step = f.index()
	tab := f.sourceTab()
	reply.Regions = map[string]string{}
	reply.Flags = map[string]string{
		"source": tab, "stale": flag(f.Source != f.Text || s.request.Halted), "dialog": flag(f.dialogPanel() != nil),
	}
	for _, r := range regions {
		var node g.Node
		if (f.Report != nil || !r.needsReport) && (r.pane == "" || f.shows(r.pane)) {
			node = r.render(f)
		}
		s.drawn.put(reply, r.name, node)
	}
	var key resultKey
	if !s.current.busy() {
		if key = (resultKey{s.current, s.current.report, s.request.Halted}); key != s.drawn.result {
			s.drawn.result, reply.Result = key, f.result()
		}
	}
	if source := (sourceKey{key, f.Text, tab, f.Vars[formSearch], f.Vars[formQueue]}); tab != "" && source != s.drawn.source {
		s.drawn.source = source
		s.drawn.put(reply, "form", f.form(tab))
		s.drawn.put(reply, "problems", problemList(f))
		if tab == xmlTab {
			reply.XML = f.xmlPane()
		}
	}
}

// regions are the parts of package shell's frame. Those of the pane "page" are not in an embed.
var regions = []struct {
	name, pane  string
	needsReport bool
	render      func(*Frame) g.Node
}{
	{"examples", "page", false, examplesMenu},
	{"share", "page", false, shareMenu},
	{"top", "page", false, func(f *Frame) g.Node { return f.renderAll(Top) }},
	{"about", "", false, about},
	{"status", "", false, status},
	{"finding", "finding", true, func(f *Frame) g.Node { return f.renderAll(Finding) }},
	{"switches", "switches", true, switches},
	{"charts", "chart", true, func(f *Frame) g.Node { return f.renderAll(Chart) }},
	{"tabs", "", true, tabs},
	{"stepper", "time", true, stepper},
	{"source-tabs", "editor", false, sourceTabs},
	{"dialog", "", false, dialog},
}

// shows reports whether a pane is on screen. The full page has them all.
func (f *Frame) shows(pane string) bool {
	panes := f.session.request.Options.Panes
	switch {
	case !f.Embed, slices.Contains(panes, pane):
		return true
	case pane == "editor", pane == "switches":
		return f.Vars["edit"] == "true"
	}
	return len(panes) == 0 && (pane == "finding" || pane == "chart" || pane == "time")
}

func flag(on bool) string {
	if on {
		return "true"
	}
	return ""
}

func (f *Frame) result() *play.Result {
	s := f.session
	r := &play.Result{
		OK: s.current.report != nil && !s.request.Halted, Title: s.outline.scalar("title"),
		Events: []int{}, Problems: gutter(f.problems()),
	}
	if f.Report == nil || s.request.WholeReport {
		return r
	}
	r.Steps = len(f.Report.Steps)
	for _, event := range f.history().Events {
		r.Events = append(r.Events, event.Step)
	}
	r.Events = slices.Compact(r.Events)
	if f.Report.Finding != nil {
		r.Finding = f.Report.Finding.Text
	}
	return r
}

func (f *Frame) dialogPanel() *Panel {
	i := slices.IndexFunc(panels, func(p Panel) bool { return p.Slot == Dialog && p.Name == f.Vars["dialog"] })
	if i < 0 {
		return nil
	}
	return &panels[i]
}

func dialog(f *Frame) g.Node {
	p := f.dialogPanel()
	if p == nil {
		return nil
	}
	return h.Div(h.ID("dialog-"+p.Name), h.Class("dialog-frame"),
		h.Div(h.Class("dialog-head"),
			h.H2(h.ID("dialog-title"), g.Text(p.Title)),
			shell.Button("quiet icon", "set", "dialog", "", shell.Named("Close"), shell.Icon("close"))),
		h.Div(h.Class("dialog-body"), h.TabIndex("0"), p.Render(f)))
}

// tabs draws the row of tabs and the open one. An embed lists only those among its panes, and the open one.
func tabs(f *Frame) g.Node {
	var buttons g.Group
	var open g.Node
	for _, p := range panelsIn(Tab) {
		label, isOpen := p.Title, f.Vars["tab"] == p.Name
		if p.Label != nil {
			label = p.Label(f)
		}
		if label == "" || !isOpen && !f.shows(p.Name) {
			continue
		}
		next := p.Name
		if isOpen {
			next = ""
			open = h.Div(h.ID("tab-panel-"+p.Name), h.Class("tab-panel"), h.Role("group"), h.Aria("label", label),
				h.TabIndex("0"), p.Render(f))
		}
		buttons = append(buttons, shell.Button("tab", "set", "tab", next, h.ID("tab-"+p.Name), state("expanded", isOpen), g.Text(label)))
	}
	if buttons == nil {
		return nil
	}
	end := h.Span(h.Class("tab-hint"), g.Text("Select any name or number to see why"))
	if open != nil {
		end = shell.Button("quiet icon small", "set", "tab", "", shell.Named("Close this panel"), shell.Icon("close"))
	}
	return g.Group{h.Div(h.Class("tabs"), h.Role("group"), h.Aria("label", "Look closer"), buttons, end), open}
}

// state is an ARIA state that is true or false.
func state(name string, on bool) g.Node {
	if on {
		return h.Aria(name, "true")
	}
	return h.Aria(name, "false")
}
