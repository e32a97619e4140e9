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
	// hasCaughtUp is set once the first runs are done.
	hasCaughtUp bool
	// only chooses the regions to draw, unless it is nil.
	only func(name string) bool
}

type resultKey struct {
	run    *run
	report *report.Report
	halted bool
}

// sourceKey holds what the form and the problems are drawn from, which neither time nor a selection changes.
type sourceKey struct {
	resultKey
	text, tab, search, queue, entry string
}

func (d *drawn) isChosen(region string) bool { return d.only == nil || d.only(region) }

// put adds a region to the reply, unless the page has that very markup.
func (d *drawn) put(reply *page.Reply, name string, node g.Node) {
	d.buffer.Reset()
	if node != nil {
		_ = node.Render(&d.buffer) // A buffer takes every write.
	}
	last, known := d.regions[name]
	if !known || last != string(d.buffer.Bytes()) { //nolint:staticcheck // Unlike String, this makes no copy.
		d.regions[name] = d.buffer.String()
		reply.Regions[name] = d.regions[name]
	}
}

// draw adds to the reply whatever has changed since the page was last drawn.
func (s *Session) draw(f *frame, reply *page.Reply) {
	f.Step = f.index()
	// Until the first runs end, the page keeps the result that the build drew into it.
	s.drawn.hasCaughtUp = s.drawn.hasCaughtUp || s.progress() == nil && !f.repeatsRecordedSearch()
	keepsPrerendered := !s.drawn.hasCaughtUp
	tab := f.sourceTab()
	reply.Flags = map[string]string{
		"source": editorOf(tab),
		"stale":  flag(f.ran != f.Text && !keepsPrerendered || s.request.Halted),
		"dialog": flag(f.dialogPanel() != nil),
	}
	reply.LessonMet = f.newlyMet()
	reply.Regions = map[string]string{}
	for _, r := range regions {
		isKept := keepsPrerendered && (r.needsReport || r.name == "status")
		if s.drawn.isChosen(r.name) && !isKept {
			s.drawn.put(reply, r.name, r.draw(f))
		}
	}

	var result resultKey
	if !s.current.busy() {
		result = resultKey{run: s.current, report: s.current.report, halted: s.request.Halted}
		if result != s.drawn.result {
			s.drawn.result = result
			reply.Result = f.result()
		}
	}

	source := sourceKey{resultKey: result, text: f.Text, tab: tab, search: f.Vars[formSearch], queue: f.Vars[formQueue], entry: f.Vars[formEntry]}
	if tab == "" || source == s.drawn.source {
		return
	}
	s.drawn.source = source
	s.drawn.put(reply, "form", f.form(tab))
	s.drawn.put(reply, "problems", problemList(f))
	if editorOf(tab) == xmlTab {
		reply.XML = f.xmlPane(tab)
	}
}

// DrawOnly has the session leave all but the chosen regions as they are. nil chooses all.
func (s *Session) DrawOnly(regions func(name string) bool) { s.drawn.only = regions }

// draw returns nil for a region that is hidden, or has no report to show.
func (r region) draw(f *frame) g.Node {
	if r.needsReport && f.report == nil {
		return nil
	}
	if r.pane != "" && !f.shows(r.pane) {
		return nil
	}
	return r.render(f)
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
	return len(panes) == 0 && slices.Contains(usualPanes, pane)
}

// flag is the value of a variable or an attribute that is either set or absent.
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
