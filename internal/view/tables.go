package view

import (
	"slices"
	"strconv"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

func textColumns(titles ...string) []table.Column {
	columns := make([]table.Column, len(titles))
	for i, title := range titles {
		columns[i].Title = title
	}
	return columns
}

func figureColumns(titles ...string) []table.Column {
	columns := textColumns(titles...)
	for i := range columns {
		columns[i].Figures = true
	}
	return columns
}

// amountCell writes an amount as a matrix does: MB, or MB:vcores where vcores count.
func amountCell(a resource.Amount, c report.Cluster) string {
	cell := ""
	for _, u := range countedUnits(c) {
		cell = joined(":", cell, strconv.FormatInt(u.of(a), 10))
	}
	return cell
}

// amountHeading heads the first column of a table of amounts, and names their unit.
func amountHeading(title string, c report.Cluster) string {
	labels := ""
	for _, u := range countedUnits(c) {
		labels = joined(":", labels, u.label)
	}
	return title + " (" + labels + ")"
}

func queueTable(queues []*report.Queue, figures []*queueFigure, step *report.Step) table.Table {
	c := step.Cluster
	t := table.Table{Columns: textColumns(amountHeading("Queue", c))}
	for _, f := range figures {
		t.Columns = append(t.Columns, figureColumns(f.title)...)
	}
	for _, q := range queues {
		row := []string{q.Name()}
		for _, f := range figures {
			row = append(row, when(f.of(q) != nil, amountCell(f.amount(q), c)))
		}
		t.Rows = append(t.Rows, row)
	}
	intraQueueOn := usesIntraQueue(step.Queues)
	t = withRemarks(t, "Intra-queue preemption", func(i int) string { return intraQueueText(queues[i], intraQueueOn) })
	return withRemarks(t, "Remark", func(i int) string { return queueRemark(queues[i], step) })
}

func queueRemark(q *report.Queue, step *report.Step) string {
	switch {
	case q.Fair != nil:
		return joined("; ", when(!q.Preemptable, "cannot be preempted"), starvationText(q.Starvation, step.TimeMs))
	case hasLostNow(q):
		return "the policy's figures are from before the kills, when it used " + amountCell(q.UsedBefore, step.Cluster)
	case q.Preemption != nil && q.PreemptionDisabled && q.PreemptionSetting != nil && q.PreemptionSetting.Queue != "":
		return "preemption disabled"
	}
	return ""
}

// withRemarks adds a column of words, if any row has some.
func withRemarks(t table.Table, title string, remark func(row int) string) table.Table {
	remarks := make([]string, len(t.Rows))
	for i := range remarks {
		remarks[i] = remark(i)
	}
	if slices.ContainsFunc(remarks, func(text string) bool { return text != "" }) {
		t.Columns = append(t.Columns, textColumns(title)...)
		for i, text := range remarks {
			t.Rows[i] = append(t.Rows[i], text)
		}
	}
	return t
}

func appTable(apps []*report.App, nowMs int64) table.Table {
	t := table.Table{Columns: textColumns("App", "Queue", "State")}
	for _, f := range appTableFigures {
		t.Columns = append(t.Columns, figureColumns(f.title)...)
	}
	for _, app := range apps {
		row := []string{app.Name, app.Queue, string(app.State)}
		for _, f := range appTableFigures {
			row = append(row, strconv.Itoa(f.of(app)))
		}
		t.Rows = append(t.Rows, row)
	}
	t = withRemarks(t, "Blocked by", func(i int) string { return string(apps[i].BlockedBy) })
	return withRemarks(t, "Starved", func(i int) string { return starvationText(apps[i].Starvation, nowMs) })
}

func amTable(limits []*amLimit) table.Table {
	t := table.Table{Columns: slices.Concat(textColumns("AM limit on", "Unit"),
		figureColumns("Running", "Next AM", "Limit"), textColumns("Holds back"))}
	for _, l := range limits {
		cell := func(a resource.Amount) string { return strconv.FormatInt(l.unit.of(a), 10) }
		unit := wholeUnit(l.unit.kind)
		t.Rows = append(t.Rows, []string{l.label, unit.label, cell(l.Used), cell(l.Next), cell(l.Limit), when(l.binds(), l.NextApp)})
	}
	return t
}

func userTable(users []*queueUser, c report.Cluster) table.Table {
	t := table.Table{Columns: append(textColumns(amountHeading("User", c), "Queue"), figureColumns("Used", "User limit")...)}
	for _, u := range users {
		t.Rows = append(t.Rows, []string{u.Name, u.queue.Name(), amountCell(u.Used, c), amountCell(u.Limit, c)})
	}
	return t
}

func nodeTable(nodes []*report.Node, c report.Cluster) table.Table {
	t := table.Table{Columns: slices.Concat(textColumns(amountHeading("Node", c), "Label"),
		figureColumns("In use", "Size"), textColumns("Reserved for"))}
	for _, n := range nodes {
		t.Rows = append(t.Rows, []string{n.Name, n.Label, amountCell(n.Used, c), amountCell(n.Total, c), n.ReservedFor})
	}
	return t
}
