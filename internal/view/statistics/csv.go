package statistics

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

// Part is one of the tables that statistics make.
type Part string

// The parts.
const (
	Queues Part = "queues"
	Apps   Part = "apps"
	Use    Part = "use"
)

// reasons fixes the order of the columns of waiting time.
var reasons = []report.Blocker{
	report.MaxRunningApps, report.ClusterAMShare, report.QueueAMShare, report.UserAMShare,
	report.Label, report.QueueMax, report.UserLimit, report.NoRoom, report.Heartbeat,
}

// WriteCSV writes one part in milliseconds and MB, under the names that the JSON has. A time that is unknown is empty.
func WriteCSV(out io.Writer, s *report.Statistics, part Part) error {
	w := &csvWriter{csv: csv.NewWriter(out)}
	summaries := append([]*report.Summary{s.Cluster}, s.Queues...)
	recorded := s.Cluster.Recorded != nil
	switch part {
	case Apps:
		w.apps(s.Apps, recorded)
	case Use:
		w.use(summaries, s.UseIntervalMs)
	default:
		w.queues(summaries, recorded)
	}
	w.csv.Flush()
	return w.csv.Error()
}

// csvWriter builds one row at a time.
type csvWriter struct {
	csv *csv.Writer
	row []string
}

func (w *csvWriter) text(cells ...string) { w.row = append(w.row, cells...) }

func (w *csvWriter) numbers(all ...int64) {
	for _, n := range all {
		if n == report.Never {
			w.text("")
		} else {
			w.text(strconv.FormatInt(n, 10))
		}
	}
}

func (w *csvWriter) percentiles(p report.Percentiles, apps int) {
	if apps == 0 {
		w.text("", "", "")
	} else {
		w.numbers(p.P50, p.P95, p.Max)
	}
}

func (w *csvWriter) waiting(waiting []report.Wait) {
	for _, reason := range reasons {
		var ms int64
		for _, wait := range waiting {
			if wait.Reason == reason {
				ms = wait.Ms
			}
		}
		w.numbers(ms)
	}
}

func (w *csvWriter) endRow() {
	_ = table.WriteCSVRow(w.csv, w.row) // The writer keeps its error.
	w.row = w.row[:0]
}

// header has a column for each reason after the first titles.
func (w *csvWriter) header(titles string, recorded bool, recordedTitles string) {
	w.text(strings.Fields(titles)...)
	for _, reason := range reasons {
		w.text(waitingPrefix + string(reason))
	}
	if recorded {
		for title := range strings.FieldsSeq(recordedTitles) {
			w.text("recorded." + title)
		}
	}
	w.endRow()
}

func (w *csvWriter) queues(summaries []*report.Summary, recorded bool) {
	const times = " waitMs.p50 waitMs.p95 waitMs.max runMs.p50 runMs.p95 runMs.max killed "
	kinds := kindsIn(summaries)
	w.header("queue submitted started finished rejected"+times+"lostMs "+amountTitles(kinds, "meanUsed")+"belowGuaranteeMs",
		recorded, "started"+times)
	for _, q := range summaries {
		w.text(NameOf(q))
		w.numbers(int64(q.Submitted), int64(q.Started), int64(q.Finished), int64(q.Rejected))
		w.percentiles(q.WaitMs, q.Started)
		w.percentiles(q.RunMs, q.Finished)
		w.numbers(int64(q.Killed), q.LostMs)
		w.amounts(kinds, q.MeanUsed)
		w.numbers(q.BelowGuaranteeMs)
		w.waiting(q.Waiting)
		if r := q.Recorded; r != nil {
			w.numbers(int64(r.Started))
			w.percentiles(r.WaitMs, r.Started)
			w.percentiles(r.RunMs, r.Finished)
			w.numbers(int64(r.Killed))
		} else if recorded {
			w.text(make([]string, 8)...)
		}
		w.endRow()
	}
}

func (w *csvWriter) apps(apps []*report.AppSummary, recorded bool) {
	w.header("name queue user state submitMs waitMs runMs killed lostMs", recorded, "waitMs runMs killed")
	for _, app := range apps {
		w.text(app.Name, app.Queue, app.User, string(app.State))
		w.numbers(app.SubmitMs, app.WaitMs, app.RunMs, int64(app.Killed), app.LostMs)
		w.waiting(app.Waiting)
		if r := app.Recorded; r != nil {
			w.numbers(r.WaitMs, r.RunMs, int64(r.Killed))
		} else if recorded {
			w.text("", "", "")
		}
		w.endRow()
	}
}

func (w *csvWriter) use(summaries []*report.Summary, intervalMs int64) {
	kinds := kindsIn(summaries)
	w.text(strings.Fields("queue fromMs " + amountTitles(kinds, "used", "pending", "guaranteed"))...)
	w.endRow()
	for _, q := range summaries {
		for i, u := range q.Use {
			w.text(NameOf(q))
			w.numbers(int64(i) * intervalMs)
			w.amounts(kinds, u.Used, u.Pending, u.Guaranteed)
			w.endRow()
		}
	}
}

// kindsIn lists the resources that need columns.
func kindsIn(summaries []*report.Summary) []resource.Kind {
	var met resource.Amount
	for _, q := range summaries {
		for _, u := range q.Use {
			met = met.MaxEach(u.Used).MaxEach(u.Pending).MaxEach(u.Guaranteed)
		}
	}
	return resource.KindsOf(met)
}

// amountTitles heads the columns of some amounts, each title followed by a space.
func amountTitles(kinds []resource.Kind, amounts ...string) (titles string) {
	for _, amount := range amounts {
		for _, kind := range kinds {
			titles += amount + "." + table.FieldOf(kind) + " "
		}
	}
	return titles
}

func (w *csvWriter) amounts(kinds []resource.Kind, amounts ...resource.Amount) {
	for _, a := range amounts {
		for _, kind := range kinds {
			w.numbers(a.Get(kind))
		}
	}
}
