package inspect

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/fix"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

const mostTroubledApps = 12

// TroubledApps offers the apps that something is wrong with.
func TroubledApps(apps []*compare.Career, chosen string) g.Node {
	if len(apps) == 0 {
		return Note("No app is stuck, late or preempted in this run, so there is nothing to fix.")
	}
	shown := apps[:min(len(apps), mostTroubledApps)]
	return g.Group{
		g.If(chosen == "", Note("Choose an app. Each setting that its decisions name is searched for the change that cures it at the least cost to others.")),
		h.Div(h.Class("ex-chips"), h.Role("group"), h.Aria("label", "App to fix"), g.Map(shown, func(c *compare.Career) g.Node {
			return widget.Button("ex-chip", "fix.search", c.Name, "", widget.Pressed(c.Name == chosen), h.B(g.Text(c.Name)), g.Text(" "+fix.Describe(c)))
		})),
		g.If(len(apps) > len(shown), Note("For the "+phrase.Count(int64(len(apps)-len(shown)))+" others, select the app in the chart.")),
	}
}

// Applied confirms a fix, and offers to take it back.
func Applied(text string) g.Node {
	return h.Div(h.Class("ex-head ex-applied"), h.Role("status"),
		h.P(h.B(g.Text("Applied: ")), g.Text(text+".")), widget.Button("small", "undo", "", "", g.Text("Undo")))
}

// Fixes lists what a search of this text found, each with a button that applies it.
func Fixes(r *fix.Result, text string) g.Node {
	var cards g.Group
	for i, f := range r.All() {
		cards = append(cards, card(f, text, i, i == 0 && len(r.Fixes) > 0))
	}
	return g.Group{
		g.If(len(r.Tried) == 0 || len(r.Fixes) == 0, lede(r.Text)),
		g.If(r.Short != "", h.P(h.Class("ex-short"), g.Text(r.Short))),
		g.If(len(r.Remedies) > 0, h.H3(g.Text("What would help"))),
		g.If(len(cards) > 0, h.Ol(h.Class("ex-fixes"), cards)),
		g.If(r.Trouble != fix.Healthy, Note(effort(r))),
	}
}

func card(f fix.Fix, text string, index int, best bool) g.Node {
	class := "small"
	if best {
		class += " primary"
	}
	instruction := f.Instruction()
	files := WhichFiles(text, f.Scenario)
	return h.Li(
		h.Div(h.Class("ex-head"),
			h.Div(
				h.P(h.Class("ex-change"), g.Text(strings.ToUpper(instruction[:1])+instruction[1:])),
				g.If(files != "", Note(files)),
				h.P(h.Span(h.Class("ex-gain"), g.Text(f.Result)), g.Text("; "), h.Span(g.If(f.Harms(), h.Class("ex-cost")), g.Text(f.Cost()+".")))),
			widget.Button(class, "fix.apply", strconv.Itoa(index), "", h.Aria("label", "Apply: "+instruction), g.Text("Apply"))),
		h.Details(h.Class("ex-more"), h.Summary(g.Text("The edit, and every effect")), edits(text, f.Scenario),
			g.If(len(f.Effects) > 0, h.Ul(g.Map(f.Effects[:min(len(f.Effects), mostDifferences)], func(e compare.Effect) g.Node {
				return h.Li(g.Text(e.Text))
			})))))
}

func effort(r *fix.Result) string {
	names := make([]string, len(r.Tried))
	for i, k := range r.Tried {
		names[i] = k.Name()
	}
	text := "Found in " + phrase.Plural(r.Runs, "run") + "."
	if len(names) > 0 {
		text = "Searched in " + phrase.Plural(r.Runs, "run") + ": " + strings.Join(names, ", ") + "."
	}
	if r.Exhausted {
		text += " The search stopped at its limit, so there may be other fixes."
	}
	return text
}
