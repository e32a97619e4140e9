package importer

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/scenario"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/limit"
	"github.com/yarnlab/yarnlab/internal/setting"
)

// keepProperties takes properties as the Capacity Scheduler's if they say anything about its queues.
func (in *input) keepProperties(properties []scenario.Property, kind Kind) {
	in.properties, in.kind = properties, Site
	own := 0
	for _, p := range properties {
		if strings.HasPrefix(p.Key, setting.CapacityPrefix) {
			own++
		}
	}
	if own*2 > len(properties) || slices.ContainsFunc(properties, func(p scenario.Property) bool { return p.Key == rootQueues }) {
		in.kind = kind
	}
}

const rootQueues = setting.CapacityPrefix + "root.queues"

// readProperties reads key=value lines, as Ambari shows them. Lines of any other form are titles or comments.
func (in *input) readProperties() bool {
	var properties []scenario.Property
	var skipped []int
	offset := 0
	for line := range strings.Lines(in.text) {
		start := offset + len(line) - len(strings.TrimLeft(line, " \t"))
		rest := strings.TrimRight(in.text[start:offset+len(line)], "\n")
		offset += len(line)
		key := rest[:strings.IndexAny(rest+"=", "=:, \t")]
		value := strings.TrimLeft(rest[len(key):], " \t")
		if strings.IndexAny(value, "=:,") == 0 {
			value = value[1:]
		}
		switch isYARN := strings.HasPrefix(strings.ToLower(key), "yarn"); {
		case strings.Count(key, ".") >= 2 && len(key) <= limit.Name && !strings.ContainsAny(key, "#!/") && (isYARN || strings.Contains(rest, "=")):
			if valueAt := in.at(start + len(rest) - len(strings.TrimLeft(value, " \t"))); value != "" {
				if inner, quoted := unquote(strings.TrimSpace(value)); quoted {
					in.problems.Warn(report.Note, valueAt, "the quotes are left out; Hadoop would take them for part of the value")
					value = inner
				}
				properties = append(properties, scenario.Property{Key: key, Value: keepBlank(value), KeyAt: in.at(start), ValueAt: valueAt})
			}
		case len(properties) > 0 && rest != "" && !strings.ContainsAny(rest[:1], "#!"):
			skipped = append(skipped, start)
		}
	}
	if !slices.ContainsFunc(properties, func(p scenario.Property) bool { return strings.HasPrefix(p.Key, "yarn.") }) {
		return false
	}
	for _, at := range skipped {
		in.problems.Warn(report.Ignored, in.at(at), "this line is no key=value property, so it is left out")
	}
	in.keepProperties(properties, Properties)
	return true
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
