package page

import (
	"encoding/json"
	"strings"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

// Start is how a host page sets up an embed: the options of mount in web/runtime.js.
type Start struct {
	Options
	Text, Example, Link string
	Selection, Compare  string
	Edit                bool
	// Step is an index, or a time such as "45s".
	Step json.RawMessage
	// Resume is where the reader has got to in recorded frames, and Recorded is their result. Text is then the scenario.
	Resume   *Position
	Recorded Result
}

// Start opens an embed's document.
func (s *State) Start(o Start) {
	switch {
	case o.Resume != nil:
		s.Open(link.View{Text: o.Text}, "")
		s.Resume(*o.Resume, o.Recorded)
		return
	case link.Example(o.Link) != "":
		s.Update(AddressEvent(o.Link))
	case o.Link != "":
		s.Update(Event{Action: "embed.link", Value: o.Link})
	case o.Example != "":
		s.Update(Event{Action: "example", Value: o.Example})
	default:
		s.Open(link.View{Text: o.Text}, "")
	}
	if len(o.Panes) > 0 {
		s.Update(Event{Action: "embed.panes"})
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
