package panel

import (
	"encoding/json"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/statistics"
)

const statisticsTab = "statistics"

// statisticsLabel offers the tab once apps come and go. What a few standing apps do, the charts show whole.
func statisticsLabel(f *frame) string {
	const manyApps = 20
	cluster := f.report.Statistics.Cluster
	hasWorkload := cluster.Finished > 0 || cluster.Submitted >= manyApps || cluster.Recorded != nil
	if hasWorkload || f.Vars["tab"] == statisticsTab {
		return "Statistics"
	}
	return ""
}

func statisticsPanel(f *frame) g.Node {
	s := f.report.Statistics
	p := statistics.Panel{Run: s, Of: s.Of(f.Vars[statistics.QueueVar]), NowMs: int64(f.index()) * f.report.IntervalMs, StepMs: f.report.IntervalMs}
	if p.Of == nil {
		p.Of = s.Cluster
	}
	if f.base != nil {
		p.Baseline = f.base.Statistics
	}
	figure := f.Vars[statistics.FigureVar]
	if figure == "" {
		return p.Overview()
	}
	behind := func() []*report.AppSummary { return statistics.Behind(s, p.Of, figure) }
	return p.Apps(figure, memo(f, "behind "+figure+" "+p.Of.Path, behind))
}

func openFigure(f *frame, e page.Event) error {
	f.Vars[statistics.FigureVar] = e.Arg
	f.Vars[statistics.QueueVar] = e.Value
	return nil
}

// whyAtMoment opens the Why panel on an app, at the first step that is not before a time.
func whyAtMoment(f *frame, e page.Event) error {
	atMs, err := strconv.ParseInt(e.Arg, 10, 64)
	if err != nil {
		return err
	}
	f.Selection = subject.Subject{Kind: subject.App, Name: e.Value}.String()
	f.Vars["tab"] = "why"
	f.Step = int((atMs + f.report.IntervalMs - 1) / f.report.IntervalMs)
	return nil
}

func saveStatistics(f *frame, e page.Event) error {
	var text strings.Builder
	if e.Arg == "json" {
		err := json.NewEncoder(&text).Encode(statistics.NewDocument(f.report, true, true))
		f.download("statistics.json", "application/json", text.String())
		return err
	}
	err := statistics.WriteCSV(&text, f.report.Statistics, statistics.Part(e.Arg))
	f.download("statistics-"+e.Arg+".csv", "text/csv", text.String())
	return err
}
