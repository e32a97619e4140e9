// Package inspect draws answers, comparisons, sweeps and fixes, as HTML for the page and as text for a terminal.
package inspect

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
)

// subjectLink opens the explanation of a subject.
func subjectLink(about, label string) g.Node {
	return h.Button(h.Type("button"), h.Class("ex-link"), h.Data("subject", about), g.Text(label))
}

func lede(text string) g.Node { return h.P(h.Class("ex-lede"), g.Text(text)) }

// Note is a quiet paragraph.
func Note(text string) g.Node { return h.P(h.Class("ex-note"), g.Text(text)) }

func group(title string, children ...g.Node) g.Node {
	return h.Div(h.Class("ex-group"), h.H3(g.Text(title)), g.Group(children))
}

func omitted(count int) g.Node {
	return g.If(count > 0, Note("And "+phrase.Count(int64(count))+" more."))
}

const (
	mostLines     = 8
	longestOfLine = 200
)

// changedLine is a line that an edit takes away or brings.
type changedLine struct {
	compare.Line
	added bool
}

// substance leaves out the keys that have no bearing on a run, whose lines would bury the change that has.
func substance(text string) string {
	var kept strings.Builder
	inert := false
	for line := range strings.Lines(text) {
		if !strings.ContainsAny(line[:1], " -#\r\n") {
			key, _, _ := strings.Cut(line, ":")
			inert = slices.Contains([]string{"title", "about", "charts", "notes", "expect", "imported"}, key)
		}
		if !inert {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// changedLines lists the first few lines in which two texts differ, and counts the rest.
func changedLines(before, after string) (lines []changedLine, more int) {
	removed, added := compare.Lines(substance(before), substance(after))
	for i, side := range [][]compare.Line{removed, added} {
		for _, line := range side[:min(len(side), mostLines)] {
			if runes := []rune(line.Text); len(runes) > longestOfLine {
				line.Text = string(runes[:longestOfLine]) + "…"
			}
			lines = append(lines, changedLine{line, i == 1})
		}
	}
	return lines, len(removed) + len(added) - len(lines)
}

func edits(before, after string) g.Node {
	lines, more := changedLines(before, after)
	if len(lines) == 0 {
		return nil
	}
	return g.Group{h.Ul(h.Class("ex-edits"), g.Map(lines, func(line changedLine) g.Node {
		if line.added {
			return h.Li(h.Ins(g.Text("+\u00a0" + line.Text)))
		}
		return h.Li(h.Del(g.Text("−\u00a0" + line.Text)))
	})), omitted(more)}
}
