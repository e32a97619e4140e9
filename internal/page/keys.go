package page

// Focus is the kind of control that has the focus, and so may need a key for itself.
type Focus int

// The kinds of focus.
const (
	Elsewhere Focus = iota
	// OnButton keeps Space.
	OnButton
	// OnSlider keeps the arrows, Home and End.
	OnSlider
	// InSource, a control that edits the scenario, keeps every key but undo and redo.
	InSource
	// InText keeps every key.
	InText
)

// TextControls is the selector of what takes typed text.
const TextControls = "textarea, select, .code-editor, input:not([type=checkbox], [type=radio], [type=range], [type=file])"

// FocusPlaces tells the kinds of focus apart. The first selector that the focused element lies within decides.
var FocusPlaces = []struct {
	Selector string
	Focus    Focus
}{
	{"[data-undo] :is(" + TextControls + "):not([type=search])", InSource},
	{TextControls, InText},
	{"[type=range], [type=radio], [data-scrolls]:focus", OnSlider},
	{"button, a, summary, input", OnButton},
	{"*", Elsewhere},
}

// Key is a key press. Name is the DOM's name for it in lower case; Command is Ctrl or ⌘.
type Key struct {
	Name           string
	Command, Shift bool
	Focus          Focus
}

// Event returns what the key does, if it is the playground's to take.
func (k Key) Event() (Event, bool) {
	if k.Name == "?" && k.Focus < InSource {
		return Event{Action: "set", Arg: "dialog", Value: "help"}, true
	}
	action := k.action()
	return Event{Action: action}, action != ""
}

func (k Key) action() string {
	isRedo := k.Name == "y" || k.Name == "z" && k.Shift
	switch {
	case k.Focus == InText:
		return ""
	case k.Command && isRedo:
		return "redo"
	case k.Command && k.Name == "z":
		return "undo"
	case k.Command || k.Focus == InSource:
		return ""
	case k.Name == " " && k.Focus != OnButton, k.Name == "k":
		return "play"
	case k.Name == "n":
		return "next-event"
	case k.Name == "p":
		return "previous-event"
	case k.Focus == OnSlider:
		return ""
	}
	return sliderKeys[k.Name]
}

// sliderKeys move through time, unless a slider has the focus.
var sliderKeys = map[string]string{"arrowright": "forward", "arrowleft": "back", "home": "reset", "end": "end"}
