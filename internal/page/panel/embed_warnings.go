package panel

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/page"
)

// embedWarnings tells the reader of an embed what the full page says in its lists of files and of problems.
func embedWarnings(f *frame) g.Node {
	if !f.embed || !f.reportIsCurrent() {
		return nil
	}
	var lines []string
	if parts := madeUpParts(f.report.Starter); parts != "" {
		lines = append(lines, "The "+parts+" are made up, since the input has none.")
	}
	warnings := slices.DeleteFunc(slices.Clone(f.problems()), func(p *report.Problem) bool {
		return f.shows("editor") || strings.HasPrefix(p.Message, starterNote)
	})
	const mostUnfolded = 2
	var folded g.Group
	for i, p := range warnings[:min(len(warnings), mostProblems)] {
		if i < mostUnfolded {
			lines = append(lines, page.Sentence(p.Message))
		} else {
			folded = append(folded, h.P(g.Text(page.Sentence(p.Message))))
		}
	}
	return g.If(len(lines) > 0, h.Div(h.Class("embed-warnings"), h.Role("note"),
		g.Map(lines, func(line string) g.Node { return h.P(g.Text(line)) }),
		g.If(len(folded) > 0, h.Details(h.Summary(g.Text(phrase.Plural(len(folded), "more warning"))), folded))))
}

func madeUpParts(starter report.Starter) string {
	switch {
	case starter.Nodes && starter.Apps:
		return "nodes and apps"
	case starter.Nodes:
		return "nodes"
	case starter.Apps:
		return "apps"
	}
	return ""
}
