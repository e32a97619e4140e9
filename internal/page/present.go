package page

// Stage is how the page stands before a class. It belongs to the tab, so no document, draft or link holds it.
type Stage string

// The values are those of the root's attribute data-present.
const (
	NotPresenting Stage = ""
	Presenting    Stage = "shown"
	// Blanked is presenting with the screen dark, so that the class looks at the speaker.
	Blanked Stage = "blank"
)

// present handles the events that change the stage, and says whether e was one.
func (s *State) present(e Event) bool {
	switch {
	case s.Options.Embed:
		return false
	case e.Action == "present":
		s.Stage = Presenting
	case e.Action == "present.blank":
		s.Stage = Blanked
		s.Playing = false
	case e.Action == "present.leave":
		s.Stage = NotPresenting
	default:
		return false
	}
	return true
}

// clickerKeys are what the makes of clicker send for back, forward and a dark screen.
var clickerKeys = map[string]string{
	"pageup": "present.back", "arrowleft": "present.back", "arrowup": "present.back",
	"pagedown": "present.next", "arrowright": "present.next", "arrowdown": "present.next",
	".": "present.blank", "b": "present.blank",
	"escape": "present.leave", "f": "present.leave",
}

// PresenterEvent returns what a key does on a stage, if that differs from what it does elsewhere.
func (k Key) PresenterEvent(stage Stage) (Event, bool) {
	isTyped := k.Focus >= InSource
	isPaging := k.Name == "pageup" || k.Name == "pagedown"
	_, movesSlider := sliderKeys[k.Name]
	movesSlider = movesSlider || k.Name == "arrowup" || k.Name == "arrowdown"
	action := ""
	switch {
	case k.Command:
	case stage == Blanked:
		action = "present"
	case stage == NotPresenting:
		if k.Name == "f" && !isTyped {
			action = "present"
		}
	case isPaging:
		// A clicker must work wherever the presenter has left the focus.
		action = clickerKeys[k.Name]
	case isTyped, k.Shift, k.Focus == OnSlider && movesSlider:
	default:
		action = clickerKeys[k.Name]
	}
	return Event{Action: action}, action != ""
}
