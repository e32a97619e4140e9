package inspect

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/explain"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// Finding is what a run comes to, with the questions that it raises, and what happens in the step that is shown.
func Finding(r *report.Report, index int, offersFix bool) g.Node {
	f := r.Finding
	if f == nil {
		return nil
	}
	var fixable g.Node
	if offersFix && len(f.Apps) > 0 && f.Verdict != report.Preempting && (f.Verdict != report.Settled || f.Killed == 0) {
		fixable = widget.Button("ex-link", "fix.search", f.Apps[0], "", g.Text("Find the fix"))
	}
	return h.Div(h.Class("ex-finding is-"+string(f.Verdict)),
		h.P(h.Class("ex-verdict"), h.Span(h.Data("finding", string(f.Verdict)), g.Text(f.Text)), g.Text(" "),
			h.Span(h.Class("ex-asks"), widget.Button("ex-link", "why.finding", "", "", g.Text("Why?")), fixable)),
		g.If(len(r.Steps) > 1, h.P(h.Class("ex-headline"),
			h.Span(h.Class("ex-time"), g.Text(phrase.Time(r.Steps[index].TimeMs))), g.Text(" "+explain.Headline(r, index)))))
}

// SubjectOf is what to ask about in order to understand a run's finding.
func SubjectOf(r *report.Report) subject.Subject {
	f := r.Finding
	for _, app := range r.Last().Apps {
		if len(f.Apps) == 0 || app.Name != f.Apps[0] {
			continue
		}
		about := subject.Subject{Kind: subject.App, Name: app.Name}
		if app.Marked > 0 && f.Verdict != report.Deadlocked && f.Verdict != report.Stuck {
			about.Figure = "marked"
		}
		return about
	}
	if f.Queue != "" {
		return subject.Subject{Kind: subject.Queue, Name: f.Queue}
	}
	return subject.Subject{Kind: subject.Cluster}
}
