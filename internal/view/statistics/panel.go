package statistics

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/view/table"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// The page's variables that hold the reader's choices.
const (
	QueueVar  = "stats.queue"
	FigureVar = "stats.figure"
)

const (
	mostQueues = 100
	mostApps   = 50
)

// Panel is a run's statistics in the page.
type Panel struct {
	Run *report.Statistics
	// Baseline, if there is one, is drawn as a ghost.
	Baseline *report.Statistics
	// Of is the chosen queue, or the cluster.
	Of *report.Summary
	// NowMs is the time that the page shows, and StepMs the time between steps.
	NowMs, StepMs int64
}

// Overview has the chosen queue's use and waiting, and every queue's figures.
func (p Panel) Overview() g.Node {
	if p.Run.Cluster.Submitted == 0 {
		return h.Div(h.Class("ex"), note(Headline(p.Run)))
	}
	return h.Div(h.Class("ex ex-stats"),
		h.Div(h.Class("ex-head"), h.P(h.Class("ex-lede"), g.Text(Headline(p.Run))),
			h.Div(h.Class("ex-actions"), save("CSV", string(Queues), "Download the queues' figures as CSV"), save("JSON", "json", "Download everything as JSON"))),
		h.Div(h.Class("ex-pair"), p.useCharts(), p.waiting()),
		p.queueTable(),
		note("Choose a figure to see the apps behind it. A wait runs from submission to the AM's start."),
		g.Iff(p.Run.Cluster.Recorded != nil, func() g.Node { return PairedRows(recordedTitle, recordedTable(p.Run), true) }))
}

func note(text string) g.Node { return h.P(h.Class("ex-note"), g.Text(text)) }

func save(label, part, name string) g.Node {
	return widget.Button("small", "stats.save", part, "", h.Title(name), g.Text(label))
}

// open is a figure that leads to its apps.
func open(class string, of *report.Summary, figure string, children ...g.Node) g.Node {
	return widget.Button(class, "stats.open", figure, of.Path, children...)
}

func (p Panel) waiting() g.Node {
	allMs := totalMs(p.Of.Waiting)
	return h.Div(h.Class("ex-waiting"), h.H3(g.Text("Waiting in "+theName(p.Of)+", by reason")),
		g.If(allMs == 0, note("No app waited.")),
		g.Map(p.Of.Waiting, func(wait report.Wait) g.Node {
			title := span(wait.Ms) + " in all, of which " + span(wait.BeforeStartMs) + " before the AM's start"
			return open("ex-reason", p.Of, waitingPrefix+string(wait.Reason), h.Title(title),
				h.Span(g.Text(share(wait, allMs))),
				h.SVG(h.Aria("hidden", "true"), g.El("rect", h.Width(percent(wait.Ms, allMs)), h.Height("100%"))),
				h.Span(h.Class("ex-was"), g.Text(span(wait.Ms))))
		}))
}

func theName(s *report.Summary) string {
	if s.Path == "" {
		return "the cluster"
	}
	return s.Path
}

// column is one figure of every queue.
type column struct {
	title, figure string
	// text is empty where the queue has no such figure, or it is 0.
	text func(q *report.Summary) string
}

func queueColumns() []column {
	ofApps := func(ms int64, apps int) string { return unlessZero(int64(apps), span(ms)) }
	return []column{
		{"Apps", "submitted", func(q *report.Summary) string { return count(q.Submitted) }},
		{"Not started", "notStarted", func(q *report.Summary) string { return unlessZero(int64(q.NotStarted), count(q.NotStarted)) }},
		{"Wait p50", "waitMs", func(q *report.Summary) string { return ofApps(q.WaitMs.P50, q.Started) }},
		{"Wait p95", "waitMs", func(q *report.Summary) string { return ofApps(q.WaitMs.P95, q.Started) }},
		{"Wait max", "waitMs", func(q *report.Summary) string { return ofApps(q.WaitMs.Max, q.Started) }},
		{"Run p50", "runMs", func(q *report.Summary) string { return ofApps(q.RunMs.P50, q.Finished) }},
		{"Run p95", "runMs", func(q *report.Summary) string { return ofApps(q.RunMs.P95, q.Finished) }},
		{"Killed", "killed", func(q *report.Summary) string { return unlessZero(int64(q.Killed), count(q.Killed)) }},
		{"Work lost", "lostMs", func(q *report.Summary) string { return unlessZero(q.LostMs, span(q.LostMs)) }},
		{"Mean used", "meanUsed", func(q *report.Summary) string { return unlessZero(q.MeanUsed.Memory, meanUsed(q)) }},
		{"Below guarantee", "belowGuaranteeMs", func(q *report.Summary) string { return unlessZero(q.BelowGuaranteeMs, span(q.BelowGuaranteeMs)) }},
	}
}

func unlessZero(n int64, text string) string {
	if n == 0 {
		return ""
	}
	return text
}

// queueTable leaves out the columns that would be empty.
func (p Panel) queueTable() g.Node {
	all := busy(p.Run)
	shown := all[:min(len(all), mostQueues)]
	columns := slices.DeleteFunc(queueColumns(), func(c column) bool {
		return !slices.ContainsFunc(shown, func(q *report.Summary) bool { return c.text(q) != "" })
	})
	titles := []string{"Queue"}
	for _, c := range columns {
		titles = append(titles, c.title)
	}
	row := func(q *report.Summary) g.Node {
		return h.Tr(g.If(q.Path != "", h.Data("link", "queue:"+q.Path)),
			h.Th(h.Scope("row"), widget.Button("ex-link", "set", QueueVar, q.Path, widget.Pressed(q == p.Of), g.Text(NameOf(q)))),
			g.Map(columns, func(c column) g.Node {
				if text := c.text(q); text != "" {
					return h.Td(open("ex-link ex-figure", q, c.figure, g.Text(text)))
				}
				return h.Td(h.Class("ex-was"), g.Text(nothing))
			}))
	}
	return g.Group{
		widget.Table("ex-table ex-broad", "Statistics by queue", widget.Heads(titles...), h.TBody(g.Map(shown, row))),
		g.If(len(all) > len(shown), note("The CSV has "+phrase.Plural(len(all)-len(shown), "more queue")+".")),
	}
}

// PairedRows draws a table of SideBySide's form, in which each queue has two rows. What the second changes stands out.
func PairedRows(title string, t table.Table, headed bool) g.Node {
	if len(t.Rows) == 0 {
		return nil
	}
	shown := t.Rows[:min(len(t.Rows), 2*mostQueues)]
	var bodies g.Group
	for pair := range slices.Chunk(shown, 2) {
		first := g.Group{h.Th(h.Scope("rowgroup"), h.RowSpan("2"), g.Text(pair[0][0]))}
		var second g.Group
		for i := 1; i < len(t.Columns); i++ {
			first = append(first, h.Td(h.Class("ex-was"), g.Text(pair[0][i])))
			cell := g.Text(pair[1][i])
			if i > 1 && pair[0][i] != pair[1][i] {
				cell = h.B(cell)
			}
			second = append(second, h.Td(cell))
		}
		bodies = append(bodies, h.TBody(h.Tr(first), h.Tr(second)))
	}
	titles := t.Titles()
	for i, title := range titles {
		titles[i] = strings.ToUpper(title[:1]) + title[1:]
	}
	return h.Div(g.If(headed, h.H3(g.Text(title))),
		widget.Table("ex-table ex-broad ex-paired", title, widget.Heads(titles...), bodies),
		g.If(len(t.Rows) > len(shown), note("And "+phrase.Plural((len(t.Rows)-len(shown))/2, "more queue")+".")))
}

var figureTitles = map[string]string{
	"submitted":        "the longest wait first",
	"notStarted":       "those that did not start",
	"waitMs":           "the longest wait first",
	"runMs":            "the longest run first",
	"killed":           "those with containers killed",
	"lostMs":           "those that lost work to kills",
	"meanUsed":         "those that ran longest first",
	"belowGuaranteeMs": "those that waited longest for more than a heartbeat",
}

// Apps lists those that Behind gives for a figure. Each leads to Why, at the moment that explains it.
func (p Panel) Apps(figure string, apps []*report.AppSummary) g.Node {
	which := figureTitles[figure]
	if reason, ok := strings.CutPrefix(figure, waitingPrefix); ok {
		which = "by their time waiting on “" + reasonWords[report.Blocker(reason)] + "”"
	}
	recorded := p.Of.Recorded != nil
	titles := []string{"App", "Queue", "Submitted", "Wait", "Run", "Killed"}
	if recorded {
		titles = append(titles, "Real wait", "Real run", "Real killed")
	}
	row := func(app *report.AppSummary) g.Node {
		cells := append([]string{app.Queue, span(app.SubmitMs)}, courseCells(&app.Course)...)
		if recorded {
			cells = append(cells, courseCells(app.Recorded)...)
		}
		reasons := Reasons(app.Waiting, 2)
		if app.State == report.Rejected {
			reasons = "rejected"
		}
		why := widget.Button("ex-link", "stats.why", count64(Moment(app, figure, p.Run.EndMs)), app.Name, h.Title("Say why"), g.Text(app.Name))
		return h.Tr(h.Data("link", "app:"+app.Name), h.Th(h.Scope("row"), why),
			g.Map(append(cells, reasons), func(cell string) g.Node { return h.Td(g.Text(cell)) }))
	}
	shown := apps[:min(len(apps), mostApps)]
	return h.Div(h.Class("ex ex-stats"),
		h.Div(h.Class("ex-head"), h.P(h.Class("ex-lede"), g.Text(phrase.Plural(len(apps), "app")+" in "+theName(p.Of)+": "+which+".")),
			h.Div(h.Class("ex-actions"), widget.Button("small", "set", FigureVar, "", widget.Icon("back"), g.Text("All figures")),
				save("CSV", string(Apps), "Download every app's figures as CSV"))),
		widget.Table("ex-table ex-broad", "Apps", widget.Heads(append(titles, "Waiting, by reason")...), h.TBody(g.Map(shown, row))),
		g.If(len(apps) > len(shown), note("And "+count(len(apps)-len(shown))+" more, which the CSV has.")))
}
