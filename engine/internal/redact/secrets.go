// Package redact takes out of a scenario's text what should not leave the operator's hands: always its passwords and
// keys, and on request the names of its users, apps and hosts.
package redact

import (
	"regexp"
	"slices"
	"strings"
)

// Mark stands where a secret was.
const Mark = "REDACTED"

var (
	// secretKey covers the default of hadoop.security.sensitive-config-keys, and what JVM options and ZooKeeper add.
	secretKey = regexp.MustCompile(`(?i)(password|passwd|passphrase|secret|token|credentials?|(^|[._-])(pass|pwd|auth|sig)|` +
		`([._-]|access|secret|api|private|account)key([._-]?id)?)$|account\.key\.|\.oauth2\.|\.sas\.|password\.|secret\.`)

	xmlProperty  = regexp.MustCompile(`(?is)<property\b[^>]*/>|<property\b.*?</property\s*>`)
	xmlName      = regexp.MustCompile(`(?i)<name\s*>(?:\s|<!\[CDATA\[)*([^<\s\]]+)|\bname\s*=\s*\\?["']([^"'\\]+)`)
	xmlValue     = regexp.MustCompile(`(?is)<value\s*>(.+?)</value\s*>|\bvalue\s*=\s*(?:\\?"(.*?)\\?"|'(.*?)')`)
	jsonProperty = regexp.MustCompile(`"(?:name|key)"\s*:\s*"([^"]+)"\s*,\s*"value"\s*:\s*"((?:[^"\\]|\\.)+)"`)
	// assignment is a key with what parts it from its value.
	assignment = regexp.MustCompile(`([\w.-]+)(\\?["']?[ \t]*[:=][ \t]*|\t+| {2,})`)

	variable = regexp.MustCompile(`\$\{([\w.-]+)\}`)

	// inValues find secrets by their own shape, whatever the key.
	inValues = []*regexp.Regexp{
		regexp.MustCompile(`://[^/\s:@]+:([^/\s]+)@`),
		regexp.MustCompile(`\bdigest:[^\s:]+:([^\s,<"']+)`),
		regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----(.*?)-----END`),
	}
)

// maxSubstitutions is how far Hadoop follows one variable to the next.
const maxSubstitutions = 20

// marker replaces secrets with Mark.
type marker struct {
	// sources are the properties from which a secret takes its value, as ${variables}.
	sources map[string]bool
}

// isSecret never holds for a scheduler's key, in which a queue may have any name.
func (m marker) isSecret(key string) bool {
	isSchedulers := strings.HasPrefix(key, "yarn.scheduler.capacity.") || strings.HasPrefix(key, "yarn.scheduler.fair.") ||
		strings.HasPrefix(key, "root.")
	soundsSecret := maySayASecret(key) && secretKey.MatchString(key)
	return !isSchedulers && (soundsSecret || m.sources[key])
}

// maySayASecret spares most text the slow patterns.
func maySayASecret(text string) bool {
	text = strings.ToLower(text)
	words := []string{"pass", "pwd", "secret", "token", "credential", "key", "auth", "sig", ".sas.", "://", "digest:"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// Secrets replaces each password and key with Mark. It goes by the text alone, so it also serves a scenario that does
// not parse, and a property that is commented out.
func Secrets(text string) string {
	if !maySayASecret(text) {
		return text
	}
	m := marker{sources: map[string]bool{}}
	marked := m.mark(text)
	for range maxSubstitutions {
		if !m.addSources(text, marked) {
			break
		}
		marked = m.mark(text)
	}
	return marked
}

// addSources notes the variables that went with the secrets, and reports whether any is new.
func (m marker) addSources(text, marked string) bool {
	uses := map[string]int{}
	for _, match := range variable.FindAllStringSubmatch(text, -1) {
		uses[match[1]]++
	}
	for _, match := range variable.FindAllStringSubmatch(marked, -1) {
		uses[match[1]]--
	}
	known := len(m.sources)
	for name, inSecrets := range uses {
		if inSecrets > 0 {
			m.sources[name] = true
		}
	}
	return len(m.sources) > known
}

func (m marker) mark(text string) string {
	text = xmlProperty.ReplaceAllStringFunc(text, func(property string) string {
		for _, name := range xmlName.FindAllStringSubmatch(property, -1) {
			if m.isSecret(name[1] + name[2]) {
				return markGroups(property, xmlValue)
			}
		}
		return property
	})
	text = jsonProperty.ReplaceAllStringFunc(text, func(property string) string {
		parts := jsonProperty.FindStringSubmatch(property)
		if !m.isSecret(parts[1]) {
			return property
		}
		return strings.TrimSuffix(property, parts[2]+`"`) + Mark + `"`
	})
	for _, pattern := range inValues {
		text = markGroups(text, pattern)
	}
	return m.markAssignments(text)
}

// markGroups replaces what the groups of a pattern match.
func markGroups(text string, pattern *regexp.Regexp) string {
	var out strings.Builder
	done := 0
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		for bounds := range slices.Chunk(match[2:], 2) {
			if bounds[0] >= 0 {
				out.WriteString(text[done:bounds[0]] + Mark)
				done = bounds[1]
			}
		}
	}
	return out.String() + text[done:]
}

// markAssignments serves YAML, JSON, lines of properties, options of a command and the parameters of an address.
func (m marker) markAssignments(text string) string {
	const noValue = -1
	var out strings.Builder
	keyIndent := noValue // the lines that are indented further than this continue a secret
	for line := range strings.Lines(text) {
		content := strings.TrimRight(line, "\r\n")
		indent := len(content) - len(strings.TrimLeft(content, " \t"))
		if keyIndent != noValue && (indent > keyIndent || indent == len(content)) {
			continue
		}
		keyIndent = noValue
		marked, mayContinue := m.markLine(content)
		if mayContinue {
			keyIndent = indent
		}
		out.WriteString(marked + line[len(content):])
	}
	return out.String()
}

// markLine also reports whether the line ends in a secret that YAML would let go on in the next.
func (m marker) markLine(line string) (marked string, mayContinue bool) {
	if len(m.sources) == 0 && !maySayASecret(line) {
		return line, false
	}
	lead := len(line) - len(strings.TrimLeft(line, " \t#-"))
	var out strings.Builder
	done := 0
	for _, match := range assignment.FindAllStringSubmatchIndex(line, -1) {
		key := line[match[2]:match[3]]
		separator := line[match[4]:match[5]]
		value := line[match[1]:]
		if match[0] < done || !m.isSecret(key) {
			continue
		}
		isFirst := match[0] <= lead
		isDotted := strings.Contains(key, ".")
		// A plain word is a key only where prose would not put it.
		isKey := isDotted || strings.ContainsAny(separator, `="'`) || isFirst && strings.Contains(separator, ":")
		holdsOthers := strings.IndexAny(value, "{[") == 0 || value == ""
		isProperty := isDotted && isFirst
		if !isKey || holdsOthers && !isProperty {
			continue
		}
		start, end := valueBounds(value, isFirst)
		mayContinue = isFirst && start == 0 && strings.Contains(separator, ":")
		out.WriteString(line[done : match[1]+start])
		if value == "" && strings.HasSuffix(separator, ":") {
			out.WriteString(" ")
		}
		out.WriteString(Mark)
		done = match[1] + end
	}
	return out.String() + line[done:], mayContinue
}

// valueBounds finds a value at the start of a text: inside its quotes, or to the line's end, or to the next delimiter.
func valueBounds(text string, takesLine bool) (start, end int) {
	for _, quote := range []string{`\"`, `"`, `'`} {
		if !strings.HasPrefix(text, quote) {
			continue
		}
		for i := len(quote); i < len(text); i++ {
			switch {
			case quote == `'` && strings.HasPrefix(text[i:], `''`):
				i++
			case strings.HasPrefix(text[i:], quote):
				return len(quote), i
			case quote == `"` && text[i] == '\\':
				i++
			}
		}
	}
	if end := strings.IndexAny(text, " \t&;,}<\"'\\"); end >= 0 && !takesLine {
		return 0, end
	}
	return 0, len(text)
}
