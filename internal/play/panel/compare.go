package panel

import (
	"strconv"

	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/internal/compare"
	"github.com/yarnlab/yarnlab/internal/edit"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
)

func init() {
	Register(Panel{Name: "compare", Title: "Compare", Slot: Tab, Order: 30, Render: comparePanel})
	Handle("compare.pin", withReport(func(f *Frame, _ Event) error {
		f.Baseline, f.Vars["tab"] = f.Text, "compare"
		return nil
	}))
	Handle("compare.unpin", func(f *Frame, _ Event) error {
		f.Baseline = ""
		return nil
	})
	Handle("compare.swap", func(f *Frame, _ Event) error {
		if f.Baseline != "" {
			f.Text, f.Baseline = f.Baseline, f.Text
		}
		return nil
	})
	Handle("compare.patch", withReport(func(f *Frame, e Event) (err error) {
		f.Baseline, f.Vars["tab"] = f.Text, "compare"
		f.Text, err = edit.Patch(f.Text, e.Arg, !f.Report.Patches[e.Arg])
		return err
	}))
	Handle("compare.first", withReport(func(f *Frame, _ Event) error {
		if f.Base != nil {
			f.Step = int(max(f.comparison().DivergesAtMs, 0) / f.Report.IntervalMs)
		}
		return nil
	}))
}

func (f *Frame) comparison() compare.Comparison {
	whole := Memo(f, "comparison", func() compare.Comparison { return compare.Diff(f.Base, f.Report) })
	return whole.At(f.Current().TimeMs)
}

func comparePanel(f *Frame) g.Node {
	switch base := f.session.base; {
	case f.Baseline == "":
		return inspect.Unpinned(f.Report.Patches)
	case f.Base != nil:
		return inspect.Comparison(f.comparison(), f.Baseline, f.Source)
	case base != nil && len(base.problems) > 0:
		return inspect.NoBaseline("The baseline does not run. Line " + strconv.Itoa(base.problems[0].Line) + ": " + base.problems[0].Message)
	}
	return inspect.NoBaseline("The baseline is still running.")
}
