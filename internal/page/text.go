package page

import (
	"strings"
	"unicode/utf16"
)

// Sentence turns a Go error's wording into a sentence for the page.
func Sentence(message string) string {
	if message == "" {
		return ""
	}
	if first := message[0]; 'a' <= first && first <= 'z' {
		message = string(first-'a'+'A') + message[1:]
	}
	if strings.ContainsAny(message[len(message)-1:], ".?!") {
		return message
	}
	return message + "."
}

// IsMultiline reports whether text is more than one line, blank ends aside.
func IsMultiline(text string) bool { return strings.Contains(strings.TrimSpace(text), "\n") }

// Span returns the stretch from a position to the end of its line, in the
// UTF-16 units by which a textarea counts. Lines and columns start at 1.
func Span(text string, line, column int) (start, end int) {
	atLine, atColumn := 1, 1
	for _, r := range text {
		if r == '\n' && atLine >= line {
			break
		}
		end += utf16.RuneLen(r)
		if atLine < line || atColumn < column {
			start = end
		}
		atColumn++
		if r == '\n' {
			atLine++
			atColumn = 1
		}
	}
	return start, end
}
