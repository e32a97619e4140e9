// Package panel is the worker's side of a playground. A Session keeps the
// reports, handles the actions that need them, and draws every panel as HTML.
//
// A panel or an action is one call of Register or Handle from its own file.
package panel

import (
	"cmp"
	"slices"
	"strings"

	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/internal/play"
)

// Slot is a place on the page.
type Slot int

// The slots. Panels in Finding, Chart and Tab are drawn only when there is a report.
const (
	// Top is above the scenario.
	Top Slot = iota
	// Finding is the headline.
	Finding
	// Chart panels are all shown.
	Chart
	// Tab panels are shown one at a time, on request.
	Tab
	// Dialog panels open over the page when the variable "dialog" names them.
	Dialog
)

// Panel is one part of the page.
type Panel struct {
	Name, Title string
	Slot        Slot
	Order       int
	// Render returns nil to show nothing.
	Render func(*Frame) g.Node
	// Label, if set, replaces a tab's Title; "" hides the tab.
	Label func(*Frame) string
}

// Event is what the user did.
type Event = play.Event

var (
	panels  []Panel
	actions = map[string]func(*Frame, Event) error{}
)

// Register adds a panel.
func Register(p Panel) {
	panels = append(panels, p)
	slices.SortStableFunc(panels, func(a, b Panel) int { return cmp.Compare(a.Order, b.Order) })
}

// Handle sets what an action does; "name.*" takes every action that starts with "name.".
// The handler changes the frame's view as it likes. If it returns an error, that is shown and nothing changes.
func Handle(action string, handler func(*Frame, Event) error) { actions[action] = handler }

func handlerOf(action string) func(*Frame, Event) error {
	if handler, ok := actions[action]; ok {
		return handler
	}
	family, _, _ := strings.Cut(action, ".")
	return actions[family+".*"]
}

func panelsIn(slot Slot) []Panel {
	return slices.DeleteFunc(slices.Clone(panels), func(p Panel) bool { return p.Slot != slot })
}

func (f *Frame) renderAll(slot Slot) g.Node {
	return g.Map(panelsIn(slot), func(p Panel) g.Node { return p.Render(f) })
}
