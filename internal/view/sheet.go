package view

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

// CSV writes a row for each queue and each app in each step. Its columns carry the JSON report's names.
func CSV(w io.Writer, r *report.Report) error {
	sheet := NewSheet(w)
	for _, step := range r.Steps {
		sheet.Survey(step)
	}
	for _, step := range r.Steps {
		if err := sheet.Write(step); err != nil {
			return err
		}
	}
	return sheet.Flush()
}

// Sheet is CSV for a run whose steps are not kept. It surveys them all, to choose its columns, before it writes any.
type Sheet struct {
	out *csv.Writer
	// applies holds the figures that some step has.
	applies map[*queueFigure]bool
	// figures are those in their order, once the header is written.
	figures []*queueFigure
	// met has some of each resource that a step has or waits for, and kinds lists those once the header is written.
	met   resource.Amount
	kinds []resource.Kind
}

// NewSheet returns a sheet that writes to w.
func NewSheet(w io.Writer) *Sheet {
	return &Sheet{out: csv.NewWriter(w), applies: map[*queueFigure]bool{}}
}

// Survey notes the columns that a step needs. An event may turn the policy on later, so each step's root has a say.
func (s *Sheet) Survey(step *report.Step) {
	samples := step.Queues[:min(len(step.Queues), 1)]
	s.met = s.met.MaxEach(step.Cluster.Total)
	for _, root := range samples {
		s.met = s.met.MaxEach(root.Pending)
	}
	if len(s.applies) == 0 {
		samples = inPartition(step, "")
	}
	for _, f := range applicable(samples) {
		s.applies[f] = true
	}
}

// Write writes a step's rows, after the header if they are the first.
func (s *Sheet) Write(step *report.Step) error {
	if s.figures == nil {
		s.kinds = resource.KindsOf(s.met)
		s.figures = slices.DeleteFunc(slices.Clone(queueFigures), func(f *queueFigure) bool { return !s.applies[f] })
		if err := table.WriteCSVRow(s.out, s.header()); err != nil {
			return err
		}
	}
	time := strconv.FormatInt(step.TimeMs, 10)
	for _, q := range step.Queues {
		if err := table.WriteCSVRow(s.out, s.queueRow(time, q)); err != nil {
			return err
		}
	}
	for _, app := range step.Apps {
		if err := table.WriteCSVRow(s.out, s.appRow(time, app)); err != nil {
			return err
		}
	}
	return nil
}

// Flush writes the rows that are still in hand.
func (s *Sheet) Flush() error {
	s.out.Flush()
	return s.out.Error()
}

func (s *Sheet) header() []string {
	header := []string{"timeMs", "kind", "name", "partition", "queue", "user", "state", "blockedBy"}
	for _, f := range appFigures {
		header = append(header, f.field)
	}
	for _, f := range s.figures {
		for _, kind := range s.kinds {
			header = append(header, f.field+"."+table.FieldOf(kind))
		}
	}
	return header
}

func (s *Sheet) queueRow(time string, q *report.Queue) []string {
	row := []string{time, "queue", q.Path, q.Partition, "", "", "", ""}
	row = append(row, make([]string, len(appFigures))...)
	return append(row, s.amounts(q, nil)...)
}

func (s *Sheet) appRow(time string, app *report.App) []string {
	row := []string{time, "app", app.Name, "", app.Queue, app.User, string(app.State), string(app.BlockedBy)}
	for _, f := range appFigures {
		row = append(row, strconv.Itoa(f.of(app)))
	}
	// An app has two of a queue's amounts, and shares their columns.
	amounts := &report.Queue{Used: app.Used, Pending: app.Pending}
	return append(row, s.amounts(amounts, []*queueFigure{usedFigure, pendingFigure})...)
}

// amounts gives a cell for each resource of each figure. They are empty where it does not apply, or is not among only.
func (s *Sheet) amounts(q *report.Queue, only []*queueFigure) []string {
	cells := make([]string, 0, len(s.kinds)*len(s.figures))
	for _, f := range s.figures {
		applies := f.of(q) != nil && (only == nil || slices.Contains(only, f))
		for _, kind := range s.kinds {
			cells = append(cells, when(applies, strconv.FormatInt(f.amount(q).Get(kind), 10)))
		}
	}
	return cells
}
