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
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

func openEmbedLink(f *frame, e page.Event) error { return f.openLink(e.Value) }

// Panes lists what an embed's attribute of that name may hold.
func Panes() (names []string) {
	for _, r := range regions {
		isChosen := r.pane != "" && r.pane != "page"
		if isChosen {
			names = append(names, r.pane)
		}
	}
	for _, p := range tabPanels {
		names = append(names, p.name)
	}
	return names
}

// compareWith pins the scenario, then changes it.
func compareWith(f *frame, e page.Event) error {
	text, err := Compared(f.Text, e.Value)
	if err != nil {
		return err
	}
	f.Baseline = f.Text
	f.Text = text
	return nil
}

// Compared returns a scenario after the change that an embed's attribute compare names: a patch to flip, or KEY=VALUE
// as the command's --set and --patch take it.
func Compared(text, change string) (string, error) {
	key, value, sets := strings.Cut(change, "=")
	key = strings.TrimSpace(key)
	value = strings.TrimSpace(value)
	patch, err := knob.ParsePatch(text, key)
	switch isPatch := err == nil; {
	case isPatch && sets:
		on, err := strconv.ParseBool(value)
		if err != nil {
			return "", fmt.Errorf("a patch is true or false, not %s", phrase.Quote(value))
		}
		return patch.Set(text, strconv.FormatBool(on))
	case isPatch:
		isOn := isTrue(patch.In(scenario.Read(text)).Value)
		return patch.Set(text, strconv.FormatBool(!isOn))
	case !sets:
		return "", fmt.Errorf("compare takes a patch's name or KEY=VALUE, and %s is neither: %w", phrase.Quote(key), err)
	}
	k, err := knob.Parse(text, key)
	if err != nil {
		return "", err
	}
	return k.Set(text, value)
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
