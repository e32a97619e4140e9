package view

import (
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

// stepTables are the tables that tell one step in text.
func stepTables(step *report.Step) []table.Table {
	tables := []table.Table{queueTable(step.Queues, headline(step.Queues, true), step)}
	if len(step.Apps) > 0 {
		tables = append(tables, appTable(step.Apps, step.TimeMs))
	}
	if limits := amLimits(step, megabytes); len(limits) > 0 {
		tables = append(tables, amTable(limits))
	}
	if users := notableUsers(step, step.Queues); len(users) > 0 {
		tables = append(tables, userTable(users, step.Cluster))
	}
	return tables
}

func titleOf(r *report.Report) string { return cmp.Or(r.Title, "Scenario") }

func findingOf(r *report.Report) string {
	if r.Finding == nil {
		return ""
	}
	return r.Finding.Text
}

// mostTextEvents bounds the events that Text lists between the first step and the last.
const mostTextEvents = 40

// Text writes a run for a terminal: its finding, its first step, what happened next, and its last step.
// Given the indexes of steps, it writes those instead.
func Text(w io.Writer, r *report.Report, steps ...int) error {
	blocks := []string{joined("\n", table.Printable(titleOf(r))+" (Hadoop "+r.Hadoop+")", table.Printable(findingOf(r))) + "\n"}
	write := func(step *report.Step) {
		blocks = append(blocks, "== At "+phrase.Time(step.TimeMs)+" ==\n")
		for _, t := range stepTables(step) {
			blocks = append(blocks, t.Text())
		}
	}
	for _, i := range steps {
		write(newScene(r, Options{Step: i}).step)
	}
	if len(steps) == 0 && len(r.Steps) > 0 {
		write(r.Steps[0])
		if last := len(r.Steps) - 1; last > 0 {
			blocks = append(blocks, "== Events ==\n", eventsText(r))
			write(r.Steps[last])
		}
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

func eventsText(r *report.Report) string {
	events := NewHistory(r).Events
	if len(events) == 0 {
		return "Nothing happens.\n"
	}
	t := table.Table{Columns: append(figureColumns("Time"), textColumns("Event")...)}
	for _, e := range events[:min(len(events), mostTextEvents)] {
		t.Rows = append(t.Rows, []string{phrase.Time(r.Steps[e.Step].TimeMs), e.Text})
	}
	return t.Text() + when(len(events) > mostTextEvents, "and "+phrase.Plural(len(events)-mostTextEvents, "later event")+"\n")
}

// Markdown writes one step as tables for a README or a GitHub issue.
func Markdown(w io.Writer, r *report.Report, o Options) error {
	return ticket(w, r, o, "### ", table.MarkdownText, table.Table.Markdown)
}

// JIRA writes one step as tables in JIRA's wiki markup.
func JIRA(w io.Writer, r *report.Report, o Options) error {
	return ticket(w, r, o, "h3. ", table.JIRAText, table.Table.JIRA)
}

func ticket(w io.Writer, r *report.Report, o Options, heading string, escape func(string) string, draw func(table.Table) string) error {
	step := newScene(r, o).step
	blocks := []string{
		heading + escape(titleOf(r)) + ", at " + phrase.Time(step.TimeMs) + "\n",
		joined(" ", "Simulated by yarnlab for Hadoop "+r.Hadoop+".", escape(findingOf(r))) + "\n",
	}
	for _, t := range stepTables(step) {
		blocks = append(blocks, draw(t))
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

// CSV writes a row for each queue and each app in each step. Its columns carry the JSON report's names.
func CSV(w io.Writer, r *report.Report) error {
	out := csv.NewWriter(w)
	// An event may turn the policy on later, so each step's root has a say in the columns.
	samples := newScene(r, Options{}).queues
	for _, step := range r.Steps {
		samples = append(samples, step.Queues[:min(len(step.Queues), 1)]...)
	}
	figures := applicable(samples)
	header := []string{"timeMs", "kind", "name", "partition", "queue", "user", "state", "blockedBy"}
	for _, f := range appFigures {
		header = append(header, f.field)
	}
	firstAmount := len(header)
	for _, f := range figures {
		for kind := range resource.Kinds() {
			// The report says "memory" where Hadoop says "memory-mb".
			header = append(header, f.field+"."+strings.TrimSuffix(kind.String(), "-mb"))
		}
	}
	rows := [][]string{header}
	for _, step := range r.Steps {
		time := strconv.FormatInt(step.TimeMs, 10)
		for _, q := range step.Queues {
			row := append([]string{time, "queue", q.Path, q.Partition}, make([]string, firstAmount-4)...)
			rows = append(rows, append(row, csvAmounts(q, figures, nil)...))
		}
		for _, app := range step.Apps {
			row := []string{time, "app", app.Name, "", app.Queue, app.User, string(app.State), string(app.BlockedBy)}
			for _, f := range appFigures {
				row = append(row, strconv.Itoa(f.of(app)))
			}
			// An app has two of a queue's amounts, and shares their columns.
			amounts := &report.Queue{Used: app.Used, Pending: app.Pending}
			rows = append(rows, append(row, csvAmounts(amounts, figures, []*queueFigure{usedFigure, pendingFigure})...))
		}
		for _, row := range rows {
			if err := table.WriteCSVRow(out, row); err != nil {
				return err
			}
		}
		rows = rows[:0]
	}
	out.Flush()
	return out.Error()
}

// csvAmounts gives a cell for each resource of each figure. They are empty where it does not apply, or is not among only.
func csvAmounts(q *report.Queue, figures, only []*queueFigure) []string {
	cells := make([]string, 0, len(wholeUnits)*len(figures))
	for _, f := range figures {
		applies := f.of(q) != nil && (only == nil || slices.Contains(only, f))
		for kind := range resource.Kinds() {
			cells = append(cells, when(applies, strconv.FormatInt(f.amount(q).Get(kind), 10)))
		}
	}
	return cells
}
