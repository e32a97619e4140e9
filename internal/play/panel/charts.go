package panel

import (
	"encoding/json"
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/view"
)

func init() {
	Register(Panel{Name: "charts", Slot: Chart, Order: 10, Render: func(f *Frame) g.Node { return view.Charts(f.Report, f.Options()) }})
	Register(Panel{Name: "timeline", Title: "Timeline", Slot: Tab, Order: 20, Render: func(f *Frame) g.Node {
		return f.history().Timeline(f.Options())
	}})
	Register(Panel{Name: "expect", Slot: Tab, Order: 90, Label: expectLabel, Render: func(f *Frame) g.Node {
		return h.Div(h.Class("stack"), offerButton(f), view.Expectations(f.Report, f.Options()))
	}})
	Handle("view.*", func(f *Frame, e Event) error {
		options, err := json.Marshal(f.Options().Apply(e.Action, e.Value))
		f.Vars["view"] = string(options)
		return err
	})
}

func (f *Frame) history() *view.History {
	return Memo(f, "history", func() *view.History { return view.NewHistory(f.Report) })
}

func (f *Frame) checksPassed() (passed, total int) {
	for _, check := range f.Report.Checks {
		if check.Passed {
			passed++
		}
	}
	return passed, len(f.Report.Checks)
}

func expectLabel(f *Frame) string {
	passed, total := f.checksPassed()
	if total == 0 {
		return ""
	}
	return fmt.Sprintf("Expected %d of %d", passed, total)
}
