package panel

import (
	"encoding/json"
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view"
)

func chartsPanel(f *frame) g.Node { return view.Charts(f.report, f.chartOptions()) }

func timelinePanel(f *frame) g.Node {
	return g.Group{f.history().Over(f.report).Timeline(f.chartOptions()), f.samplingNote()}
}

func expectPanel(f *frame) g.Node {
	return h.Div(h.Class("stack"), offerButton(f), view.Expectations(f.report, f.chartOptions()))
}

func adjustCharts(f *frame, e page.Event) error {
	options, err := json.Marshal(f.chartOptions().Apply(e.Action, e.Value))
	f.Vars["view"] = string(options)
	return err
}

func (f *frame) history() *view.History {
	good := f.session.good
	if good.history == nil {
		good.history = view.NewHistory(good.outline)
	}
	return good.history
}

func (f *frame) checksPassed() (passed, total int) {
	for _, check := range f.report.Checks {
		if check.Passed {
			passed++
		}
	}
	return passed, len(f.report.Checks)
}

func expectLabel(f *frame) string {
	passed, total := f.checksPassed()
	if total == 0 {
		return ""
	}
	return fmt.Sprintf("Expected %d of %d", passed, total)
}
