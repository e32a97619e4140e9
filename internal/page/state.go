// Package page is a playground's state and the rules by which it changes.
//
// It knows neither the browser nor the engine. The page feeds State with events
// and with the worker's replies, and sends on what Next returns. The worker's
// side is package panel.
package page

import (
	"strconv"
	"time"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

// State is everything that a playground must keep if its worker is replaced.
type State struct {
	link.View
	Options Options
	// Address is the fragment that opens this document, or "" once it is a draft. Fragment adds the place in it.
	Address string
	// Documents counts the documents opened, so that the page can tell a new one from an edit.
	Documents int
	Notice    *Notice
	Running   *Progress
	Result    Result
	Playing   bool
	Stage     Stage

	speed   float64
	horizon Horizon
	history history
	now     func() time.Time
	addressBar
	draftStore
	progress
	exchange
}

// New returns a playground with no document. With no storage it keeps no drafts.
func New(options Options, storage Storage, now func() time.Time) *State {
	s := &State{View: link.View{}.Clone(), Options: options, speed: 1, now: now}
	s.storage = storage
	s.listDrafts()
	s.attempts = map[string]string{}
	s.addLessonsDone("")
	return s
}

// Update takes in what the user did.
func (s *State) Update(e Event) {
	switch e.Action {
	case "text":
		s.typed(e)
	case "dismiss":
		s.Notice = nil
	case "cancel":
		s.halt()
		s.stale = true
		s.Notice = &Notice{Text: "The run was cancelled."}
	default:
		s.enqueue(e)
		s.drain()
	}
}

// halt keeps the text from being run until the user edits it or asks again.
func (s *State) halt() {
	s.halted = true
	s.Playing = false
	s.afterRun = nil
	s.horizon = Horizon{}
}

func (s *State) resume() {
	s.halted = false
	s.Notice = nil
}

// typed applies an edit at once, ahead of the queue, because the editor already shows the new text.
// An action under way was working on the text before, so its outcome is dropped.
func (s *State) typed(e Event) {
	s.overtaken = s.acting != nil
	s.edit(e.Value, e)
	if e.Typed {
		// The editor may be showing only because the text was faulty; mending it must not take it away.
		s.setVar("source", "text")
	}
}

// apply handles the events that need no report, and says whether e was one.
func (s *State) apply(e Event) bool {
	switch e.Action {
	case "set":
		s.setVar(e.Arg, e.Value)
	case "select":
		s.Selection = e.Value
		s.setVar("tab", "why")
	case "undo":
		s.setText(s.history.undo(s.Text))
	case "redo":
		s.setText(s.history.redo(s.Text))
	case "retry":
		s.resume()
	case "speed":
		if speed, err := strconv.ParseFloat(e.Value, 64); err == nil && speed > 0 {
			s.speed = speed
		}
	case "draft.open":
		s.openDraft(e.Value)
	case "draft.delete":
		s.deleteDraft(e.Value)
	case "draft.restore":
		s.restoreDraft()
	default:
		return s.present(e) || s.move(e)
	}
	return true
}

func (s *State) setVar(key, value string) {
	if value == "" {
		delete(s.Vars, key)
		return
	}
	s.Vars[key] = value
}

// edit changes the text in a way that can be undone.
func (s *State) edit(text string, cause Event) {
	if text == s.Text {
		return
	}
	control := ""
	if cause.Typed {
		control = cause.Action + " " + cause.Arg
	}
	s.history.record(s.Text, control, s.now())
	s.setText(text)
}

func (s *State) setText(text string) {
	if text == s.Text {
		return
	}
	if s.halted {
		s.resume()
	}
	s.Text = text
	if !s.inLesson() {
		s.Address = ""
	}
	s.stale = true
}

// Open shows another document. The one before is saved first, if it is a draft.
func (s *State) Open(v link.View, address string) {
	s.Save()
	s.leavePage()
	s.overtaken = s.acting != nil
	s.View = v.Clone()
	s.Address = address
	s.origin = v.Clone()
	s.moved = true
	s.addLessonsDone("")
	s.Documents++
	s.history = history{}
	s.horizon = Horizon{Steps: v.Step + 1}
	s.Result = Result{}
	s.Playing = false
	s.afterRun = nil
	s.halted = false
	s.lastGood = ""
	s.stale = true
	s.draft = ""
	s.saved = storedDraft{}
	if s.inLesson() {
		s.enterPage()
	}
}
