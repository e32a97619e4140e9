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
	return strconv.FormatInt(a.Memory, 10) + when(c.CountsVCores, ":"+strconv.FormatInt(a.VCores, 10))
}

// amountHeading heads the first column of a table of amounts, and names their unit.
func amountHeading(title string, c report.Cluster) string {
	return title + " (MB" + when(c.CountsVCores, ":vcores") + ")"
}

func queueTable(queues []*report.Queue, figures []*queueFigure, c report.Cluster) table.Table {
	t := table.Table{Columns: textColumns(amountHeading("Queue", c))}
	for _, f := range figures {
		t.Columns = append(t.Columns, figureColumns(f.title)...)
	}
	for _, q := range queues {
		row := []string{queueName(q)}
		for _, f := range figures {
			row = append(row, when(f.of(q) != nil, amountCell(f.amount(q), c)))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func appTable(apps []*report.App) table.Table {
	t := table.Table{Columns: textColumns("App", "Queue", "State")}
	for _, f := range appFigures {
		t.Columns = append(t.Columns, figureColumns(f.title)...)
	}
	t.Columns = append(t.Columns, textColumns("Blocked by")...)
	for _, app := range apps {
		row := []string{app.Name, app.Queue, string(app.State)}
		for _, f := range appFigures {
			row = append(row, strconv.Itoa(f.of(app)))
		}
		t.Rows = append(t.Rows, append(row, string(app.BlockedBy)))
	}
	return t
}

func amTable(limits []*amLimit) table.Table {
	t := table.Table{Columns: slices.Concat(textColumns("AM limit on", "Unit"), figureColumns("Running", "Next AM", "Limit"), textColumns("Holds back"))}
	for _, l := range limits {
		cell := func(a resource.Amount) string { return strconv.FormatInt(l.unit.of(a), 10) }
		unit := megabytes
		if l.unit == vcores {
			unit = vcores
		}
		t.Rows = append(t.Rows, []string{l.label, unit.label, cell(l.Used), cell(l.Next), cell(l.Limit), when(l.binds(), l.NextApp)})
	}
	return t
}

func userTable(users []*queueUser, c report.Cluster) table.Table {
	t := table.Table{Columns: append(textColumns(amountHeading("User", c), "Queue"), figureColumns("Used", "User limit")...)}
	for _, u := range users {
		t.Rows = append(t.Rows, []string{u.Name, queueName(u.queue), amountCell(u.Used, c), amountCell(u.Limit, c)})
	}
	return t
}

func nodeTable(nodes []*report.Node, c report.Cluster) table.Table {
	t := table.Table{Columns: slices.Concat(textColumns(amountHeading("Node", c), "Label"), figureColumns("In use", "Size"), textColumns("Reserved for"))}
	for _, n := range nodes {
		t.Rows = append(t.Rows, []string{n.Name, n.Label, amountCell(n.Used, c), amountCell(n.Total, c), n.ReservedFor})
	}
	return t
}
