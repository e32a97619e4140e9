package panel

import (
	"encoding/json"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/view"
)

// frame is what a panel draws from, and what an action changes.
type frame struct {
	link.View
	// report is the last good run, or nil if there has been none. base is the baseline's, or nil.
	report, base *report.Report
	// ran is the text that report came from. It differs from Text while that is refused or still running.
	ran   string
	embed bool

	session *Session
	effects page.Effects
	// imported is set by an action that opens an import.
	imported *imported
}

// reportIsCurrent says whether the report is that of the text as it stands.
func (f *frame) reportIsCurrent() bool { return f.report != nil && f.ran == f.Text }

// current is the step shown.
func (f *frame) current() *report.Step { return f.report.Steps[f.index()] }

// index is the view's step, kept within the report.
func (f *frame) index() int {
	if f.report == nil {
		return max(f.Step, 0)
	}
	return max(min(f.Step, len(f.report.Steps)-1), 0)
}

// chartOptions tells the charts what to draw.
func (f *frame) chartOptions() view.Options {
	var o view.Options
	if json.Unmarshal([]byte(f.Vars["view"]), &o) != nil {
		o = view.Options{}
	}
	o.Step = f.index()
	o.Selected = f.Selection
	if f.Vars["tab"] == "phases" {
		o.Phase = f.Vars["why.phase"]
	}
	o.Lead = f.leadingCharts()
	o.Baseline = f.base
	o.Compact = f.embed && !f.shows("editor")
	return o
}

// file returns a file of the site, such as "scenarios/index.json".
func (f *frame) file(path string) (string, error) { return f.session.site(path) }

// open starts another document, which is saved as a draft of its own.
func (f *frame) open(text string) {
	f.View = link.View{Text: text, Vars: map[string]string{link.LessonsDone: f.Vars[link.LessonsDone]}}
	f.effects.Opened = &page.Opening{}
}

// openAt is open for a document that a fragment, such as "lesson=NAME", opens
// again. It becomes a draft only when it is edited.
func (f *frame) openAt(address, text string) {
	f.open(text)
	f.effects.Opened.Address = address
}

// say shows a passing message.
func (f *frame) say(text string) { f.effects.Notice = &page.Notice{Text: text} }

// copy puts text on the clipboard.
func (f *frame) copy(text string) { f.effects.Copy = text }

// download offers text as a file.
func (f *frame) download(name, mediaType, text string) {
	f.effects.Download = &page.File{Name: name, Type: mediaType, Text: text}
}

// memo computes a value once for the frame's pair of reports.
func memo[T any](f *frame, key string, compute func() T) T {
	s := f.session
	reports := [2]*report.Report{f.report, f.base}
	if s.memo == nil || s.memoOf != reports {
		s.memo = map[string]any{}
		s.memoOf = reports
	}
	value, known := s.memo[key].(T)
	if !known {
		value = compute()
		s.memo[key] = value
	}
	return value
}
