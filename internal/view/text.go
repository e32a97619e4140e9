package view

import (
	"cmp"
	"io"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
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

// mostTextEvents bounds the events that a Summary lists between the first step and the last.
const mostTextEvents = 40

// Summary follows a run, and keeps only what a terminal shows of it. It needs the first step whole.
type Summary struct {
	history History
	first   *report.Step
	// events holds the time and the text of the first events, and count is how many there have been.
	events [][]string
	count  int
}

// NewSummary returns a summary of no steps yet.
func NewSummary() *Summary {
	return &Summary{history: History{lives: map[string][]appAt{}, latestOnly: true}}
}

// Observe takes in the next step.
func (s *Summary) Observe(step *report.Step) error {
	s.first = cmp.Or(s.first, step)
	event := s.history.next(step)
	if event.Text == "" {
		return nil
	}
	s.count++
	if len(s.events) < mostTextEvents {
		s.events = append(s.events, []string{phrase.Time(step.TimeMs), event.Text})
	}
	return nil
}

// Write writes the run's finding, its first step, what happened next, and its last step.
func (s *Summary) Write(w io.Writer, r *report.Report) error {
	blocks := append([]string{headingText(r)}, stepText(s.first)...)
	if last := r.Last(); last.TimeMs != s.first.TimeMs {
		blocks = append(blocks, "== Events ==\n", s.eventsText())
		blocks = append(blocks, stepText(last)...)
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

func headingText(r *report.Report) string {
	return joined("\n", table.Printable(titleOf(r))+" (Hadoop "+r.Hadoop+")", table.Printable(findingOf(r))) + "\n"
}

func stepText(step *report.Step) []string {
	blocks := []string{"== At " + phrase.Time(step.TimeMs) + " ==\n"}
	for _, t := range stepTables(step) {
		blocks = append(blocks, t.Text())
	}
	return blocks
}

func (s *Summary) eventsText() string {
	if s.count == 0 {
		return "Nothing happens.\n"
	}
	t := table.Table{Columns: append(figureColumns("Time"), textColumns("Event")...), Rows: s.events}
	later := s.count - len(s.events)
	return t.Text() + when(later > 0, "and "+phrase.Plural(later, "later event")+"\n")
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
