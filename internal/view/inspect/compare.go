package inspect

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view/statistics"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

const mostDifferences = 100

// Unpinned invites a comparison: by hand, with another release, or with a patch flipped that no release decides.
func Unpinned(r *report.Report) g.Node {
	var releases, patches g.Group
	for _, release := range setting.Releases() {
		if name := string(release); name != r.Hadoop {
			releases = append(releases, widget.Button("small", "compare.release", name, "",
				h.Aria("label", "Compare with Hadoop "+name), g.Text("Hadoop "+name)))
		}
	}
	for _, p := range setting.Patches() {
		on, applies := r.Patches[p.Name]
		if applies && !p.PartsReleases() {
			flipped := compare.Switch{Name: p.Name, On: !on}.Words()
			patches = append(patches, widget.Button("small", "compare.patch", p.Name, "",
				h.Aria("label", "Compare with "+flipped), h.Title(p.Label), g.Text(flipped)))
		}
	}
	return h.Div(h.Class("ex ex-compare"),
		Note("Pin this run, then change a setting, a patch or the file. "+
			"The charts keep the baseline as a ghost, and the differences are listed here."),
		h.Div(h.Class("ex-actions"), widget.Button("small primary", "compare.pin", "", "", g.Text("Pin as baseline"))),
		h.Div(h.Class("ex-actions ex-or"), h.Span(g.Text("Or compare with")), releases, patches))
}

// NoBaseline says why a pinned baseline has no run to show.
func NoBaseline(why string) g.Node {
	return h.Div(h.Class("ex ex-compare"), h.Div(h.Class("ex-head"), Note(why), widget.Button("small", "compare.unpin", "", "", g.Text("Unpin"))))
}

// Comparison lists how the run of a text differs from that of its baseline. causes may be nil.
func Comparison(c compare.Comparison, baseline, text string, causes g.Node) g.Node {
	changed := edits(baseline, text)
	summary := c.Text
	if changed == nil && c.DivergesAtMs == compare.Never {
		summary = "The baseline is pinned. Change anything to see what it does."
	}
	var goThere g.Node
	if len(c.Figures) == 0 && c.DivergesAtMs != compare.Never {
		goThere = h.P(h.Class("ex-note"), g.Text("Nothing differs in this step. "),
			widget.Button("ex-link", "compare.first", "", "", g.Text("Go to the first difference, at "+phrase.Time(c.DivergesAtMs))))
	}
	return h.Div(h.Class("ex ex-compare"),
		h.Div(h.Class("ex-head"), lede(summary), h.Div(h.Class("ex-actions"),
			g.If(changed != nil, widget.Button("small", "compare.swap", "", "", g.Text("Swap"))),
			widget.Button("small", "compare.unpin", "", "", g.Text("Unpin")))),
		g.If(!c.SchedulersDiffer, changed),
		causes,
		g.Map(c.Unmatched("the baseline", "this run"), Note),
		statistics.PairedRows("Statistics side by side", statistics.SideBySide(c, "baseline", "now"), false),
		h.Div(h.Class("ex-columns"), differences("Over the whole run", c.Outcomes), differences("At "+phrase.Time(c.AtMs), c.Figures)),
		goThere)
}

func differences(title string, all []compare.Difference) g.Node {
	if len(all) == 0 {
		return nil
	}
	shown := all[:min(len(all), mostDifferences)]
	return h.Div(widget.Table("ex-table", title, widget.Heads(title, "Baseline", "Now", "Change"), h.TBody(g.Map(shown, difference))),
		omitted(len(all)-len(shown)))
}

func difference(d compare.Difference) g.Node {
	before, after, change := d.Words()
	name := g.Text(d.Label)
	about, isSubject := subject.Parse(d.Subject)
	if isSubject {
		name = g.Group{subjectLink(d.Subject, d.Of), g.Text(" " + d.Label)}
	}
	return h.Tr(g.If(isSubject, h.Data("link", about.Whole().String())),
		h.Th(h.Scope("row"), name), h.Td(h.Class("ex-was"), g.Text(before)), h.Td(h.B(g.Text(after))), h.Td(g.Text(change)))
}
