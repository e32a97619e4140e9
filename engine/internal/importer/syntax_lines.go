package importer

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// parseLines reads key=value lines, as Ambari shows them, or a table of two columns. Lines of any other form are titles
// or comments. It reports whether the text has any of YARN's properties.
func (in *input) parseLines() bool {
	const mostSkipped = 1000 // more than a list of problems keeps
	if !strings.Contains(in.text, "yarn.") {
		return false
	}
	var properties []scenario.Property
	var skipped []int
	end := 0
	for line := range strings.Lines(in.text) {
		end += len(line)
		line = strings.TrimLeft(line, " \t")
		start := end - len(line)
		line = strings.TrimSuffix(line, "\n")
		key, value, valueOffset := cutProperty(line)
		if !isPropertyLine(line, key) {
			isProse := line != "" && line[0] != '#' && line[0] != '!'
			if isProse && len(properties) > 0 && len(skipped) < mostSkipped {
				skipped = append(skipped, start)
			}
			continue
		}
		if value == "" {
			continue
		}
		valueAt := in.at(start + valueOffset)
		inner, quoted := unquote(strings.TrimSpace(value))
		if quoted && line[0] != '"' {
			in.problems.Warn(report.Note, valueAt, "the quotes are left out; Hadoop would take them for part of the value")
		}
		properties = append(properties, scenario.Property{Key: key, Value: keepBlank(inner), KeyAt: in.at(start), ValueAt: valueAt})
	}
	if !slices.ContainsFunc(properties, func(p scenario.Property) bool { return strings.HasPrefix(p.Key, "yarn.") }) {
		return false
	}
	for _, at := range skipped {
		in.problems.Warn(report.Ignored, in.at(at), "this line is no key=value property, so it is left out")
	}
	in.contents.isConfiguration = true
	in.contents.properties = properties
	return true
}

// isPropertyLine asks for an equals sign unless the key is YARN's, since a host's name has dots too.
func isPropertyLine(line, key string) bool {
	isKey := strings.Count(key, ".") >= 2 && len(key) <= limit.Name && !strings.ContainsAny(key, "#!/")
	return isKey && (strings.HasPrefix(strings.ToLower(key), "yarn") || strings.Contains(line, "="))
}

// cutProperty parts a line into its key and its value, and says where in the line the value starts.
func cutProperty(line string) (key, value string, offset int) {
	const blank, cellEnds = " \t", ",;|"
	rest := strings.TrimLeft(line, blank+`|"`)
	key = rest[:strings.IndexAny(rest+"=", blank+cellEnds+`=:"`)]
	value = strings.TrimLeft(strings.TrimPrefix(rest[len(key):], `"`), blank)
	isRow := strings.IndexAny(value, cellEnds) == 0 || strings.HasPrefix(line, `"`)
	if strings.IndexAny(value, cellEnds+"=:") == 0 {
		value = value[1:]
	}
	offset = len(line) - len(strings.TrimLeft(value, blank))
	if isRow {
		value = strings.TrimRight(value, blank+cellEnds)
	}
	return key, value, offset
}

func unquote(value string) (string, bool) {
	if last := len(value) - 1; last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
		return value[1:last], true
	}
	return value, false
}

// keepBlank trims a value, but keeps one of white space alone, which means "nobody" or "no labels" to Hadoop.
func keepBlank(value string) string {
	if trimmed := strings.TrimSpace(value); trimmed != "" {
		return trimmed
	}
	return " "
}
