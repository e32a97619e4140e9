package panel

import (
	"bytes"
	"slices"

	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/page"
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
func (d *drawn) put(reply *page.Reply, name string, node g.Node) {
	d.buffer.Reset()
	if node != nil {
		_ = node.Render(&d.buffer) // A buffer takes every write.
	}
	if last, known := d.regions[name]; !known || last != string(d.buffer.Bytes()) { //nolint:staticcheck // Compared so, it is not copied.
		d.regions[name] = d.buffer.String()
		reply.Regions[name] = d.regions[name]
	}
}

func (s *Session) draw(f *frame, reply *page.Reply) {
	f.Step = f.index()
	tab := f.sourceTab()
	reply.Regions = map[string]string{}
	reply.Flags = map[string]string{
		"source": tab, "stale": flag(f.ran != f.Text || s.request.Halted), "dialog": flag(f.dialogPanel() != nil),
	}
	for _, r := range regions {
		var node g.Node
		if (f.report != nil || !r.needsReport) && (r.pane == "" || f.shows(r.pane)) {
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

// shows reports whether a pane is on screen. The full page has them all.
func (f *frame) shows(pane string) bool {
	panes := f.session.request.Options.Panes
	switch {
	case !f.embed, slices.Contains(panes, pane):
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

func (f *frame) result() *page.Result {
	s := f.session
	r := &page.Result{
		OK: s.current.report != nil && !s.request.Halted, Title: s.outline.scalar("title"),
		Events: []int{}, Problems: gutter(f.problems()),
	}
	if f.report == nil || s.request.WholeReport {
		return r
	}
	r.Steps = len(f.report.Steps)
	for _, event := range f.history().Events {
		r.Events = append(r.Events, event.Step)
	}
	r.Events = slices.Compact(r.Events)
	if f.report.Finding != nil {
		r.Finding = f.report.Finding.Text
	}
	return r
}
