package panel

import (
	"encoding/json"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/play"
	"github.com/yarnlab/yarnlab/internal/play/link"
	"github.com/yarnlab/yarnlab/internal/view"
)

// Frame is what a panel draws from, and what an action changes.
type Frame struct {
	link.View
	// Report is the last good run, or nil if there has been none. Base is the baseline's, or nil.
	Report, Base *report.Report
	// Source is the text that Report came from. It differs from Text while that is refused or still running.
	Source string
	Embed  bool

	session *Session
	effects play.Effects
	// imported is set by an action that opens an import.
	imported *imported
}

// Current is the step shown.
func (f *Frame) Current() *report.Step { return f.Report.Steps[f.index()] }

func (f *Frame) index() int {
	if f.Report == nil {
		return max(f.Step, 0)
	}
	return max(min(f.Step, len(f.Report.Steps)-1), 0)
}

// Options tells the charts what to draw.
func (f *Frame) Options() view.Options {
	var o view.Options
	if json.Unmarshal([]byte(f.Vars["view"]), &o) != nil {
		o = view.Options{}
	}
	o.Step, o.Selected = f.index(), f.Selection
	if f.Vars["tab"] == "phases" {
		o.Phase = f.Vars["why.phase"]
	}
	o.Baseline, o.Compact = f.Base, f.Embed && !f.shows("editor")
	return o
}

// File returns a file of the site, such as "scenarios/index.json".
func (f *Frame) File(path string) (string, error) { return f.session.site(path) }

// Open starts another document, which is saved as a draft of its own.
func (f *Frame) Open(text string) {
	f.View = link.View{Text: text, Vars: map[string]string{link.LessonsDone: f.Vars[link.LessonsDone]}}
	f.effects.Opened = &play.Opening{}
}

// OpenAt is Open for a document that a fragment, such as "lesson=NAME", opens
// again. It becomes a draft only when it is edited.
func (f *Frame) OpenAt(address, text string) {
	f.Open(text)
	f.effects.Opened.Address = address
}

// Say shows a passing message.
func (f *Frame) Say(text string) { f.effects.Notice = &play.Notice{Text: text} }

// Copy puts text on the clipboard.
func (f *Frame) Copy(text string) { f.effects.Copy = text }

// Download offers text as a file.
func (f *Frame) Download(name, mediaType, text string) {
	f.effects.Download = &play.File{Name: name, Type: mediaType, Text: text}
}

// Memo computes a value once for the frame's pair of reports.
func Memo[T any](f *Frame, key string, compute func() T) T {
	s := f.session
	if reports := [2]*report.Report{f.Report, f.Base}; s.memo == nil || s.memoOf != reports {
		s.memo, s.memoOf = map[string]any{}, reports
	}
	value, known := s.memo[key].(T)
	if !known {
		value = compute()
		s.memo[key] = value
	}
	return value
}

// Site reads a file of the site by its path.
type Site func(path string) (string, error)

// CachedSite reads each file once. A failure is not kept, for the network may come back.
func CachedSite(read Site) Site {
	files := map[string]string{}
	return func(path string) (string, error) {
		if text, ok := files[path]; ok {
			return text, nil
		}
		text, err := read(path)
		if err == nil {
			files[path] = text
		}
		return text, err
	}
}
