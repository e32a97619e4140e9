package importer

import "strings"

const noBreakSpace = "\u00a0"

// tidy evens out line ends and blanks the fences of Markdown and JIRA. Lines and columns stay as they were.
func tidy(text string) string {
	text = strings.TrimPrefix(text, "\ufeff")
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	var out strings.Builder
	out.Grow(len(text))
	for line := range strings.Lines(strings.ToValidUTF8(text, "\ufffd")) {
		if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "{code") || strings.HasPrefix(line, "{noformat") {
			if !strings.ContainsAny(strings.TrimSpace(line), " \t<") {
				line = line[len(strings.TrimSuffix(line, "\n")):]
			}
		}
		out.WriteString(line)
	}
	return out.String()
}

// commentOutTitle makes comments of the lines of prose above a scenario.
func commentOutTitle(text string) string {
	var title strings.Builder
	rest := text
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		key, _, hasColon := strings.Cut(trimmed, ":")
		isEntry := hasColon && !strings.Contains(strings.TrimSpace(key), " ") && trimmed[0] != '#'
		if isEntry || strings.IndexAny(trimmed, "{[-%&!?") == 0 {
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
