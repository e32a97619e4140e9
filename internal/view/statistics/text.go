package statistics

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

// Text is a run's statistics for a terminal.
func Text(s *report.Statistics) string {
	parts := []string{Headline(s) + "\n"}
	if s.Cluster.Submitted == 0 {
		return parts[0]
	}
	if waiting := s.Cluster.Waiting; len(waiting) > 0 {
		parts[0] += "Waiting for AMs and tasks took " + span(totalMs(waiting)) + " in all: " + Reasons(waiting, len(waiting)) + ".\n"
	}
	times := table.Table{Columns: columns("queue", "apps", "not started", "wait p50", "wait p95", "wait max", "run p50", "run p95", "run max")}
	use := table.Table{Columns: columns("queue", "mean used", "below guarantee", "killed", "work lost")}
	use.Columns = append(use.Columns, table.Column{Title: "waiting, by reason"})
	for _, q := range busy(s) {
		row := []string{NameOf(q), count(q.Submitted), count(q.NotStarted)}
		row = append(row, percentileCells(q.WaitMs, q.Started)...)
		times.Rows = append(times.Rows, append(row, percentileCells(q.RunMs, q.Finished)...))
		use.Rows = append(use.Rows,
			[]string{NameOf(q), meanUsed(q), span(q.BelowGuaranteeMs), count(q.Killed), span(q.LostMs), Reasons(q.Waiting, 3)})
	}
	parts = append(parts, times.Text(), use.Text())
	if s.Cluster.Recorded != nil {
		parts = append(parts, recordedTitle+":\n"+recordedTable(s).Text())
	}
	return strings.Join(parts, "\n")
}

// columns heads a table that has names first, and then figures.
func columns(titles ...string) []table.Column {
	all := make([]table.Column, len(titles))
	for i, title := range titles {
		all[i] = table.Column{Title: title, Figures: i > 0}
	}
	return all
}

func percentileCells(p report.Percentiles, apps int) []string {
	return []string{spanOf(p.P50, apps), spanOf(p.P95, apps), spanOf(p.Max, apps)}
}

const recordedTitle = "What really happened, beside the replay"

// recordedTable has two rows for each queue that has apps from a cluster's history.
func recordedTable(s *report.Statistics) table.Table {
	t := table.Table{Columns: columns("queue", "source", "started", "wait p50", "wait p95", "wait max", "run p50", "run p95", "run max", "killed")}
	addRow := func(name, source string, r *report.RecordedSummary) {
		row := append([]string{name, source, count(r.Started)}, percentileCells(r.WaitMs, r.Started)...)
		row = append(row, percentileCells(r.RunMs, r.Finished)...)
		t.Rows = append(t.Rows, append(row, count(r.Killed)))
	}
	for _, q := range busy(s) {
		if q.Recorded != nil {
			addRow(NameOf(q), "real", q.Recorded)
			addRow("", "replay", &report.RecordedSummary{Started: q.Started, Finished: q.Finished, WaitMs: q.WaitMs, RunMs: q.RunMs, Killed: q.Killed})
		}
	}
	return t
}

// AppsText lists every app for a terminal, the longest wait first.
func AppsText(s *report.Statistics) string {
	t := table.Table{Columns: columns("app", "queue", "state", "submitted", "wait", "run", "killed")}
	t.Columns[1].Figures = false
	t.Columns[2].Figures = false
	recorded := s.Cluster.Recorded != nil
	if recorded {
		t.Columns = append(t.Columns, columns("", "real wait", "real run", "real killed")[1:]...)
	}
	t.Columns = append(t.Columns, table.Column{Title: "waiting, by reason"})
	for _, app := range Behind(s, s.Cluster, "submitted") {
		row := append([]string{app.Name, app.Queue, string(app.State), phrase.Time(app.SubmitMs)}, courseCells(&app.Course)...)
		if recorded {
			row = append(row, courseCells(app.Recorded)...)
		}
		t.Rows = append(t.Rows, append(row, Reasons(app.Waiting, 2)))
	}
	return t.Text()
}

func courseCells(c *report.Course) []string {
	if c == nil {
		return []string{nothing, nothing, nothing}
	}
	return []string{spanIfKnown(c.WaitMs), spanIfKnown(c.RunMs), count(c.Killed)}
}

func spanIfKnown(ms int64) string {
	if ms == report.Never {
		return nothing
	}
	return span(ms)
}
