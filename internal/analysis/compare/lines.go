package compare

import (
	"strings"
	"unicode/utf8"
)

// Line is a line that only one of two texts has.
type Line struct {
	Number int    `json:"line"`
	Text   string `json:"text"`
}

// Lines lists the lines that only the first text has, and those that only the second has. Blank lines, comments and
// indentation do not count.
func Lines(before, after string) (removed, added []Line) {
	a, b := meaningful(before), meaningful(after)
	for len(a) > 0 && len(b) > 0 && a[0].Text == b[0].Text {
		a = a[1:]
		b = b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1].Text == b[len(b)-1].Text {
		a = a[:len(a)-1]
		b = b[:len(b)-1]
	}
	removed = without(a, b)
	added = without(b, a)
	if len(removed) == 1 && len(added) == 1 {
		removed[0].Text, added[0].Text = fromDifference(removed[0].Text, added[0].Text)
	}
	return removed, added
}

func meaningful(text string) (lines []Line) {
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			lines = append(lines, Line{i + 1, line})
		}
	}
	return lines
}

func without(lines, others []Line) []Line {
	left := map[string]int{}
	for _, line := range others {
		left[line.Text]++
	}
	kept := []Line{}
	for _, line := range lines {
		left[line.Text]--
		if left[line.Text] < 0 {
			kept = append(kept, line)
		}
	}
	return kept
}

// fromDifference cuts off a long common start, so that the change in a one-line document shows.
func fromDifference(a, b string) (string, string) {
	const context = 100
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	cut := same - context
	for cut > 0 && !utf8.RuneStart(a[cut]) {
		cut--
	}
	if cut <= 0 {
		return a, b
	}
	return "…" + a[cut:], "…" + b[cut:]
}
