package importer

import "strings"

// isOddSpace finds what comes with text from a web page; the last also where one file was appended to another.
func isOddSpace(c rune) bool { return c == '\u00a0' || c == '\u200b' || c == '\ufeff' }

var plainSpaces = strings.NewReplacer("\u00a0", " ", "\u200b", "", "\ufeff", "")

// tidy evens out line ends and blanks the marks of a quotation and the fences of Markdown and JIRA. Lines and columns
// stay as they were.
func tidy(text string) string {
	text = strings.TrimPrefix(text, "\ufeff")
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	text = blankQuotation(text)
	var out strings.Builder
	out.Grow(len(text))
	// A fence further in than the first line belongs to a block of text.
	above := text[:len(text)-len(strings.TrimLeft(text, " \t\n"))]
	margin := above[strings.LastIndex(above, "\n")+1:]
	for line := range strings.Lines(strings.ToValidUTF8(text, "\ufffd")) {
		if isFence(strings.TrimPrefix(line, margin)) {
			line = line[len(strings.TrimSuffix(line, "\n")):]
		}
		out.WriteString(line)
	}
	return out.String()
}

// blankQuotation replaces the > that starts every line of a quoted mail or comment.
func blankQuotation(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		rest := strings.TrimLeft(line, "> ")
		if line[0] != '>' && strings.TrimSpace(line) != "" {
			return text
		}
		out.WriteString(strings.Repeat(" ", len(line)-len(rest)))
		out.WriteString(rest)
	}
	return out.String()
}

// isFence is false for a fence that shares its line with the text, as after line breaks were lost.
func isFence(line string) bool {
	line = strings.TrimRight(line, " \t\n")
	switch {
	case strings.HasPrefix(line, "```"), strings.HasPrefix(line, "~~~"):
		return !strings.ContainsAny(line, " \t<")
	case strings.HasPrefix(line, "{code"), strings.HasPrefix(line, "{noformat"):
		return strings.Index(line, "}") == len(line)-1
	}
	return false
}
