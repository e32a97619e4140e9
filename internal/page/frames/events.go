package frames

import (
	"regexp"
	"slices"
	"strings"

	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/panel"
	"github.com/yarnlab/yarnlab/internal/page/shell"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// timeActions need no button, since keys and the clock send them too.
var timeActions = []string{"forward", "back", "tick", "play", "reset", "end", "next-event", "previous-event"}

// mostComparisons bounds how many of Compare's offers are recorded, since each is a run of its own.
const mostComparisons = 5

var comparisonButton = regexp.MustCompile(`data-action="(compare\.(?:release|patch))" data-arg="([\w.-]+)"`)

// eventsToRecord lists what a reader can do without the engine: move in time, ask why, and compare.
func (r *recorder) eventsToRecord() []page.Event {
	var events []page.Event
	for _, action := range append(slices.Clone(timeActions), "why.finding", "compare.first") {
		events = append(events, page.Event{Action: action})
	}
	tabs := slices.Concat([]string{"", "why", "compare", r.opening.Vars["tab"]}, panel.TabsAmong(r.start.Panes))
	slices.Sort(tabs)
	for _, tab := range slices.Compact(tabs) {
		events = append(events, page.Event{Action: "set", Arg: "tab", Value: tab})
	}
	hasCompareTab := !r.start.Embed || slices.Contains(r.start.Panes, "compare")
	if r.opening.Baseline != "" || !hasCompareTab {
		return events
	}
	comparing := r.opening
	comparing.View = comparing.Clone()
	comparing.Vars["tab"] = "compare"
	r.show(comparing, nil)
	events = append(events, page.Event{Action: "compare.pin"})
	for _, button := range comparisonButton.FindAllStringSubmatch(r.driver.Regions["tabs"], mostComparisons) {
		events = append(events, page.Event{Action: button[1], Arg: button[2]})
	}
	return events
}

// isOffered reports whether a reader at a position can send an event.
func isOffered(e page.Event, at page.Position, markup string) bool {
	if e.Action == "tick" {
		return at.Playing
	}
	if slices.Contains(timeActions, e.Action) {
		return true
	}
	// Comparisons of comparisons would have no end.
	comparesAgain := at.Baseline != "" && strings.HasPrefix(e.Action, "compare.") && e.Action != "compare.first"
	if comparesAgain {
		return false
	}
	button := shell.HTML(h.Button(widget.Action(e.Action, e.Arg, e.Value)))
	attributes := strings.TrimSuffix(strings.TrimPrefix(button, "<button"), "></button>")
	return strings.Contains(markup, attributes)
}

// keys asks the page what each key does, wherever the focus is.
func keys() (all []Keys) {
	names := []string{" ", "k", "n", "p", "arrowleft", "arrowright", "home", "end"}
	for _, place := range page.FocusPlaces {
		actions := map[string]string{}
		for _, name := range names {
			if e, bound := (page.Key{Name: name, Focus: place.Focus}).Event(); bound {
				actions[name] = e.Action
			}
		}
		all = append(all, Keys{Within: place.Selector, Actions: actions})
	}
	return all
}
