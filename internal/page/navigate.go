package page

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

// AddressEvent returns the event that opens #example=NAME or #lesson=NAME.
// For any other fragment its Action is "".
func AddressEvent(fragment string) Event {
	params := link.Params(fragment)
	switch {
	case params.Has("example"):
		return Event{Action: "example", Value: params.Get("example")}
	case params.Has("lesson"):
		return Event{Action: "lesson.open", Value: params.Get("lesson")}
	}
	return Event{}
}

// Navigate opens what a fragment names. With none it opens the given draft, or
// else the latest. If nothing opens, the document stays.
func (s *State) Navigate(fragment, draft string) {
	fragment = strings.TrimPrefix(fragment, "#")
	v, err := link.Decode(fragment)
	e := AddressEvent(fragment)
	switch {
	case err == nil:
		s.Open(v, fragment)
	case e.Action != "":
		s.Update(e)
	case !errors.Is(err, link.ErrNoScenario):
		s.Notice = &Notice{Text: Sentence(err.Error()), Error: true}
	case draft != "":
		s.openDraft(draft)
	case len(s.drafts) > 0:
		s.openDraft(s.drafts[0].ID)
	}
	s.stale = true
}

// Opening reports whether an action is under way, which may yet open another document.
func (s *State) Opening() bool { return s.acting != nil || len(s.queue) > 0 }

// Start is how a host page sets up an embed: the options of mount in web/runtime.js.
type Start struct {
	Options
	Text, Example, Link string
	Selection, Compare  string
	Edit                bool
	// Step is an index, or a time such as "45s".
	Step json.RawMessage
}

// Start opens an embed's document.
func (s *State) Start(o Start) {
	switch {
	case link.Example(o.Link) != "":
		s.Update(AddressEvent(o.Link))
	case o.Link != "":
		s.Update(Event{Action: "embed.link", Value: o.Link})
	case o.Example != "":
		s.Update(Event{Action: "example", Value: o.Example})
	default:
		s.Open(link.View{Text: o.Text}, "")
	}
	if o.Edit {
		s.Update(Event{Action: "set", Arg: "edit", Value: "true"})
	}
	if o.Compare != "" {
		s.Update(Event{Action: "embed.compare", Value: o.Compare})
	}
	if step := strings.Trim(string(o.Step), `"`); step != "" && step != "null" {
		s.Update(Event{Action: "embed.step", Value: step})
	}
	if o.Selection != "" {
		s.Update(Event{Action: "select", Value: o.Selection})
	}
}
