package panel

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/shell"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// mostProblems bounds the list and the gutter.
const mostProblems = 200

var problemLabels = map[report.ProblemKind]string{
	report.Refused: "Error", report.OlderRelease: "Older releases only", report.Ignored: "Ignored",
	report.Surprise: "Surprise", report.Unmodelled: "Not modelled", report.Note: "Note",
}

func reveal(f *frame, e page.Event) error {
	line, _ := strconv.Atoi(e.Value)
	column, _ := strconv.Atoi(e.Arg)
	f.Vars["edit"] = flag(f.embed)
	at := report.Position{Line: line, Column: max(column, 1)}
	delete(f.Vars, formSearch)
	if in, found := f.inputAt(at); found {
		f.keepInSight(formQueue, in.queue)
		f.keepInSight(formEntry, in.entry)
		f.focus(in.id)
		return nil
	}
	tab := textTab
	place := page.Place{ID: shell.TextID, Line: at.Line, Column: at.Column}
	if fileTab, inner := f.inFile(at); fileTab != "" && f.sourceTab() != textTab {
		tab = fileTab
		place = page.Place{ID: shell.XMLID, Line: inner.Line, Column: inner.Column}
	}
	f.Vars["source"] = tab
	f.effects.Reveal = &place
	return nil
}

// problems are those of the text as it stands, the refusals first.
func (f *frame) problems() []*report.Problem {
	if f.session.request.Halted {
		return nil
	}
	return f.session.current.problems
}

func refuses(p *report.Problem) bool { return p.Kind == report.Refused }

func severity(p *report.Problem) string {
	if refuses(p) {
		return "error"
	}
	return "warning"
}

func gutter(problems []*report.Problem) []page.Problem {
	marks := []page.Problem{}
	for _, p := range problems[:min(len(problems), mostProblems)] {
		marks = append(marks, page.Problem{Line: p.Line, Column: p.Column, Message: p.Message, Severity: severity(p)})
	}
	return marks
}

func problemList(f *frame) g.Node {
	problems := f.problems()
	if len(problems) == 0 {
		return nil
	}
	shown := problems[:min(len(problems), mostProblems)]
	// A new id for errors makes the list open again, if it was closed on warnings.
	return h.Details(h.ID("problems-"+severity(problems[0])), h.Class("problems"), g.Attr("open"),
		h.Summary(g.Text("Problems "), h.Span(h.Class("count"), g.Text(phrase.Count(int64(len(problems)))))),
		h.Ul(h.TabIndex("0"), h.Data("scrolls", ""), h.Aria("label", "Problems"),
			g.Map(shown, func(p *report.Problem) g.Node {
				return h.Li(h.Span(h.Class("badge is-"+string(p.Kind)), g.Text(problemLabels[p.Kind])), f.problemText(p))
			}),
			g.If(len(shown) < len(problems), h.Li(g.Textf("These are the first %d. yarnlab lint lists them all.", len(shown))))))
}

// problemText is the cause, and a link to its place. That is an input, if the open form has one for it. A place in an
// XML file is counted as that file does.
func (f *frame) problemText(p *report.Problem) g.Node {
	if p.Line == 0 {
		return h.Span(g.Text(p.Message))
	}
	message := p.Message
	fileTab, at := f.inFile(p.Position)
	label := "line " + strconv.Itoa(at.Line) + ", column " + strconv.Itoa(at.Column)
	if fileTab != "" {
		message = f.withFileLines(message)
		label = f.document().FileName(f.keyOfTab(fileTab)) + ", " + label
	}
	if in, found := f.inputAt(p.Position); found {
		label = in.name
	}
	return h.Span(g.Text(message+" "), widget.LineLink("link", p.Line, p.Column, label))
}

// status goes above the result. It says why the result is out of date, or where the text came from.
func status(f *frame) g.Node {
	lastGood := g.If(f.report != nil, h.Span(h.Class("muted"), g.Text("Below is the last good result.")))
	problems := f.problems()
	refusal := slices.IndexFunc(problems, refuses)
	switch {
	case f.session.request.Halted:
		return h.Div(h.Class("status"), h.Role("status"),
			h.Span(g.Text("This text has not been run to its end.")), lastGood,
			widget.Button("small", "retry", "", "", g.Text("Run again")))
	case refusal >= 0:
		return g.Group{
			h.Div(h.Class("status is-error"), h.Role("status"), f.problemText(problems[refusal]), lastGood),
			fileList(f), importStatus(f),
		}
	}
	return g.Group{fileList(f), importStatus(f), embedWarnings(f), offerStatus(f)}
}
