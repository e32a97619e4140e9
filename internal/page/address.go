package page

import (
	"errors"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

// addressBar is the one record of the user's place. The address says what is on screen: each document, and each
// page of a lesson, is an entry of the browser's history, and a move within it rewrites that entry.
type addressBar struct {
	// origin is the view that the document's own address opens.
	origin link.View
	// written is what the bar says.
	written string
	// moved is set when the user has opened a document that has no entry yet.
	moved bool
}

// AddressEvent returns the event that opens #example=NAME or #lesson=NAME.
// For any other fragment its Action is "".
func AddressEvent(fragment string) Event {
	params := link.Params(fragment)
	switch {
	case params.Has("example") && params.Has("before"):
		return Event{Action: "gallery.both", Arg: params.Get("before"), Value: params.Get("example"), Address: fragment}
	case params.Has("example"):
		return Event{Action: "example", Value: params.Get("example"), Address: fragment}
	case params.Has("lesson"):
		return Event{Action: "lesson.open", Value: params.Get("lesson"), Address: fragment}
	}
	return Event{}
}

// Navigate opens what the address bar says. If nothing opens, the document stays.
// With no fragment it opens the given draft, as older entries of the history name one, or else the latest work.
func (s *State) Navigate(fragment, draft string) {
	if !s.openAddress(strings.TrimPrefix(fragment, "#")) {
		s.openLatest(draft)
	}
	s.loadedAt(fragment)
}

// loadedAt notes that the document belongs to the history's current entry, whose address is fragment.
func (s *State) loadedAt(fragment string) {
	s.written = strings.TrimPrefix(fragment, "#")
	s.moved = false
	s.stale = true
	s.finishTyping()
}

// openAddress reports whether the fragment names anything, even something that does not open.
func (s *State) openAddress(fragment string) bool {
	params := link.Params(fragment)
	v, err := link.Decode(fragment)
	e := AddressEvent(fragment)
	switch {
	case err == nil:
		s.Open(v, "v1="+params.Get("v1"))
		s.goTo(fragment)
	case e.Action != "":
		e.InBar = true
		s.Update(e)
	case params.Has("draft"):
		if s.openDraft(params.Get("draft")) {
			s.View = s.withLessonsDone(s.origin)
			s.goTo(fragment)
		}
	case errors.Is(err, link.ErrNoScenario):
		return false
	default:
		s.Notice = &Notice{Text: Sentence(err.Error()), Error: true}
	}
	return true
}

// openLatest opens the draft that was edited last, or the lesson that was left open since.
func (s *State) openLatest(draft string) {
	lesson := s.readBookmark()
	switch {
	case draft != "":
		s.openDraft(draft)
	case len(s.drafts) > 0 && s.drafts[0].SavedMs > lesson.SavedMs:
		s.openDraft(s.drafts[0].ID)
	default:
		s.openAddress(lesson.Address)
	}
}

// arrive goes on from a document that the worker has opened to the place that was asked for.
func (s *State) arrive(cause Event) {
	if cause.Address != "" {
		s.goTo(cause.Address)
	}
	s.moved = !cause.InBar
}

// goTo moves to the place that a fragment names, in the document that it has just opened.
func (s *State) goTo(fragment string) {
	place := s.origin.At(fragment)
	place.Text = s.Text
	s.View = s.withLessonsDone(place)
	s.horizon = Horizon{Steps: s.Step + 1}
	step := link.Params(fragment).Get("step")
	if _, err := strconv.Atoi(step); err != nil && step != "" {
		s.queue = append([]Event{{Action: "embed.step", Value: step}}, s.queue...)
	}
}

// Opening reports whether an action is under way, which may yet open another document.
func (s *State) Opening() bool { return s.acting != nil || len(s.queue) > 0 }

// Fragment is the address of what is on screen. It is "" for a draft that could not be saved.
func (s *State) Fragment() string {
	origin := s.Address
	if origin == "" && s.draft != "" {
		origin = "draft=" + s.draft
	}
	if origin == "" {
		return ""
	}
	v := s.View
	v.Step = s.shown()
	return origin + link.Place(s.origin, v)
}

// WriteAddress brings the address bar up to date. write adds an entry to the history if isNew, and otherwise
// replaces the current one. It may put that off, by returning false.
func (s *State) WriteAddress(write func(fragment string, isNew bool) bool) {
	if s.Address == "" && s.draft == "" && s.saveFailure == nil {
		// The first edit is saved at once, or a reload would ask for the example again.
		s.Save()
	}
	if s.Opening() || s.Playing && !s.moved {
		return
	}
	fragment := s.Fragment()
	if fragment == s.written || write(fragment, s.moved) {
		s.written = fragment
		s.moved = false
	}
}
