package panel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

func openEmbedLink(f *frame, e page.Event) error { return f.openLink(e.Value) }

// compareWith pins the scenario, then flips a patch or sets KEY=VALUE.
func compareWith(f *frame, e page.Event) (err error) {
	f.Baseline = f.Text
	key, value, sets := strings.Cut(e.Value, "=")
	i := slices.IndexFunc(setting.Patches(), func(p *setting.Patch) bool { return p.Name == key })
	switch {
	case i >= 0 && sets:
		f.Text, err = scenario.Read(f.Text).SetPatch(key, isTrue(value))
	case i >= 0:
		f.Text, err = scenario.Read(f.Text).SetPatch(key, !f.patchIsOn(setting.Patches()[i]))
	case sets:
		f.Text, err = scenario.Read(f.Text).SetProperty(key, value)
	default:
		err = fmt.Errorf("compare takes a patch's name or KEY=VALUE, and %s is neither", phrase.Quote(key))
	}
	return err
}

// stepTo goes to a step's index, or to the step that a time falls in.
func stepTo(f *frame, e page.Event) error {
	if index, err := strconv.Atoi(e.Value); err == nil {
		f.Step = max(index, 0)
		return nil
	}
	ms, err := phrase.ParseMillis(e.Value)
	if err != nil {
		return fmt.Errorf("step takes an index or a time: %w", err)
	}
	if f.report != nil {
		f.Step = int(ms / f.report.IntervalMs)
	}
	return nil
}

func embedHead(f *frame, title string) g.Node {
	options := f.session.request.Options
	editing := f.Vars["edit"] == "true"
	return h.Div(h.Class("embed-head"),
		h.Strong(g.Text(title)),
		g.If(!slices.Contains(options.Panes, "editor"),
			widget.Button("quiet small", "set", "edit", flag(!editing), widget.Pressed(editing), g.Text("Edit"))),
		g.Iff(options.PageURL != "", func() g.Node {
			return h.A(h.Href(options.PageURL+"#"+f.fragment()), h.Target("_blank"), h.Rel("noopener"),
				g.Text("Open in yarnlab"), widget.Icon("out"))
		}))
}
