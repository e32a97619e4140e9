package link

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// An address is an origin, which opens a document, and a place, which says how the view differs from what the
// origin opens: "example=borrowing" and "step=3&select=queue:root.a&tab=why". Any other key names a variable.
const (
	stepKey     = "step"
	selectKey   = "select"
	baselineKey = "baseline"
	// pinned is the baseline that is the document as it opens.
	pinned = "pinned"
)

var originKeys = []string{"v1", "example", "before", "lesson", "page", "answer", "draft"}

// passingVars belong to a dialog or to the reader, and to no place.
var passingVars = []string{"dialog", "gallery.query", "lesson.draft", LessonsDone}

// frameKeys are the options of embed.html, which share its fragment.
var frameKeys = []string{"panes", "compare", "edit", "theme"}

func isPlaceVar(name string) bool {
	return !slices.Contains(frameKeys, name) && !slices.Contains(originKeys, name) && !slices.Contains(passingVars, name)
}

// readable undoes the escapes that a fragment does not need, and keeps a value's ">" apart from afterLink's.
var readable = strings.NewReplacer("%3A", ":", "%2F", "/", "%3E", "%3e")

// Place returns what must follow the address of origin so that it opens v, whose text is the same.
func Place(origin, v View) string {
	var place strings.Builder
	write := func(key, value string) {
		value = readable.Replace(url.QueryEscape(value))
		if rest, endsInDot := strings.CutSuffix(value, "."); endsInDot {
			value = rest + "%2E" // Params would take it for the end of a sentence.
		}
		place.WriteString("&" + url.QueryEscape(key) + "=" + value)
	}
	if v.Step != origin.Step {
		write(stepKey, strconv.Itoa(v.Step))
	}
	if v.Selection != origin.Selection {
		write(selectKey, v.Selection)
	}
	switch v.Baseline {
	case origin.Baseline:
	case "":
		write(baselineKey, "")
	case origin.Text:
		write(baselineKey, pinned)
	}
	either := origin.Clone().Vars
	maps.Copy(either, v.Vars)
	for _, name := range slices.Sorted(maps.Keys(either)) {
		if isPlaceVar(name) && v.Vars[name] != origin.Vars[name] {
			write(name, v.Vars[name])
		}
	}
	return place.String()
}

// At returns the view at the place that a fragment names. It passes over a step that is no index.
func (v View) At(fragment string) View {
	v = v.Clone()
	params := Params(fragment)
	for key := range params {
		value := params.Get(key)
		switch {
		case key == stepKey:
			if step, err := strconv.Atoi(value); err == nil {
				v.Step = max(step, 0)
			}
		case key == selectKey:
			v.Selection = value
		case key == baselineKey && value == pinned:
			v.Baseline = v.Text
		case key == baselineKey:
			v.Baseline = ""
		case !isPlaceVar(key):
		case value == "":
			delete(v.Vars, key)
		default:
			v.Vars[key] = value
		}
	}
	return v
}
