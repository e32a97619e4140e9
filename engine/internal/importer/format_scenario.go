package importer

import (
	"iter"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/place"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

func recogniseScenario(in *input) bool {
	if !IsScenario(in.text) {
		return false
	}
	in.text = commentOutTitle(in.text)
	in.index = place.NewIndex(in.name, in.text)
	return true
}

// isFaultyScenario takes a text that has some key of a scenario, so that what it lacks is what gets reported.
func isFaultyScenario(in *input) bool {
	return in.parsed().syntax == plainText && hasKeyLine(in.text, setting.ScenarioKeys...)
}

func keepScenario(j *job, in *input) {
	j.result.YAML = scenario.Text{Value: in.text, Locate: in.at}
}

// commentOutTitle makes comments of the lines of prose above a scenario.
func commentOutTitle(text string) string {
	var title strings.Builder
	rest := text
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if startsYAML(trimmed) {
			return title.String() + rest
		}
		if trimmed != "" && trimmed[0] != '#' {
			title.WriteString("# ")
		}
		title.WriteString(line)
		rest = rest[len(line):]
	}
	return text
}

// startsYAML tells a scenario's first line from a title.
func startsYAML(line string) bool {
	isTicket := strings.HasPrefix(line, "[") && strings.Contains(line, "]") // "[YARN-3885] A title"
	isUnderline := len(line) > len("---") && strings.Trim(line, "-") == ""
	if isTicket || isUnderline || strings.HasPrefix(line, "#") {
		return false
	}
	firstWord := line[:strings.IndexAny(line+" ", " \t=")]
	if firstWord != "yarnlab" && firstWord != "notes" && slices.Contains(setting.ScenarioKeys, firstWord) {
		return true // As a title, a key that lacks its colon would be lost in silence.
	}
	key, _, hasColon := strings.Cut(line, ":")
	hasKey := hasColon && !strings.Contains(strings.TrimSpace(key), " ")
	return hasKey || strings.IndexAny(line, "{[-%&!?") == 0
}

// IsScenario reports whether text has one of the keys that only a scenario has. By itself, a line such as
// "Allocations: prod" is a heading above other input.
func IsScenario(text string) bool {
	text = strings.TrimLeft(text, "\ufeff \t\r\n")
	if strings.HasPrefix(text, "<") || isHelmValues(text) {
		return false
	}
	var hasSource, hasOtherKey bool
	for key, value := range keyLines(text) {
		isSource := slices.Contains(setting.Sources, key)
		opensValue := strings.IndexAny(value, `|>"'{[<&*!`) == 0
		switch {
		case key == "yarnlab", isSource && opensValue:
			return true
		case isSource:
			hasSource = true
		case key == "title", key == "about", key == "notes":
		case key == "apps", key == "nodes":
			// With a figure, it is a row of a matrix or a further heading.
			hasFigure := strings.IndexAny(strings.TrimLeft(value, `{[" `), "0123456789") == 0
			hasOtherKey = hasOtherKey || !hasFigure
		default:
			hasOtherKey = true
		}
	}
	return hasSource && hasOtherKey || isJSONScenario(text)
}

func isJSONScenario(text string) bool {
	hasKey := func(key string) bool { return hasJSONKey(text, key) }
	return strings.HasPrefix(text, "{") && (hasKey("yarnlab") || slices.ContainsFunc(setting.Sources, hasKey))
}

// isFlowStyle finds a YAML map in braces, below any title. It leaves out JSON, whose first key is in double quotes.
func isFlowStyle(text string) bool {
	rest := text
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if startsYAML(trimmed) && trimmed != "---" {
			break
		}
		rest = rest[len(line):]
	}
	inside, hasBrace := strings.CutPrefix(strings.TrimSpace(rest), "{")
	return hasBrace && !strings.HasPrefix(strings.TrimSpace(inside), `"`)
}

// keyLines yields the scenario's keys that start a line, in any letter case, each with the rest of its line. In YAML's
// flow style a comma does what a line end does.
func keyLines(text string) iter.Seq2[string, string] {
	if isFlowStyle(text) {
		text = strings.ReplaceAll(text, ",", "\n")
	}
	return func(yield func(key, value string) bool) {
		for line := range strings.Lines(text) {
			key, value, ok := strings.Cut(line, ":")
			if !ok {
				continue
			}
			key = strings.Trim(key, " \t{\"'")
			i := slices.IndexFunc(setting.ScenarioKeys, func(known string) bool { return strings.EqualFold(key, known) })
			if i >= 0 && !yield(setting.ScenarioKeys[i], strings.TrimSpace(value)) {
				return
			}
		}
	}
}

func hasKeyLine(text string, keys ...string) bool {
	for key := range keyLines(text) {
		if slices.Contains(keys, key) {
			return true
		}
	}
	return false
}

func hasJSONKey(text, key string) bool {
	for {
		_, after, found := strings.Cut(text, `"`+key+`"`)
		if !found {
			return false
		}
		if strings.HasPrefix(strings.TrimLeft(after, " \t\r\n"), ":") {
			return true
		}
		text = after
	}
}
