package statistics

import (
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

// SideBySide has two rows for the cluster and for each queue whose apps fare differently in two runs, and none if no
// time passes in them. before and after are the runs' names.
func SideBySide(c compare.Comparison, before, after string) table.Table {
	t := table.Table{Columns: columns("queue", "run", "apps", "not started", "wait p50", "wait p95", "run p95", "killed", "work lost", "mean used", "below guarantee")}
	t.Columns[1].Figures = false
	t.Columns = append(t.Columns, table.Column{Title: "waiting, by reason"})
	if !c.HasLength {
		return t
	}
	for _, p := range append([]compare.Pair{c.Cluster}, c.Queues...) {
		isWholeCluster := p.Path == "root" && len(c.Queues) > 1
		if isWholeCluster || !p.Differs() {
			continue
		}
		name := NameOf(&report.Summary{Path: p.Path})
		t.Rows = append(t.Rows, sideRow(name, before, p.Before, len(t.Columns)), sideRow("", after, p.After, len(t.Columns)))
	}
	return t
}

func sideRow(name, side string, q *report.Summary, width int) []string {
	row := []string{name, side}
	if q == nil {
		for len(row) < width-1 {
			row = append(row, nothing)
		}
		return append(row, "no such queue")
	}
	return append(row, count(q.Submitted), count(q.NotStarted), spanOf(q.WaitOfAllMs.P50, q.Submitted), spanOf(q.WaitOfAllMs.P95, q.Submitted),
		spanOf(q.RunMs.P95, q.Finished), count(q.Killed), span(q.LostMs), meanUsed(q), span(q.BelowGuaranteeMs), Reasons(q.Waiting, 2))
}
