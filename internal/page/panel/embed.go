package panel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

func openEmbedLink(f *frame, e page.Event) error { return f.openLink(e.Value) }

// paneNames lists what an embed's attribute of that name may hold.
func paneNames() (names []string) {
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

// usualPanes are those of an embed that names none.
var usualPanes = []string{"finding", "chart", "time"}

// UsualRegions gives the pane of each region that such an embed shows, and another may leave out.
func UsualRegions() map[string]string {
	panes := map[string]string{}
	for _, r := range regions {
		if slices.Contains(usualPanes, r.pane) {
			panes[r.name] = r.pane
		}
	}
	return panes
}

// TabsAmong returns the panes that are tabs.
func TabsAmong(panes []string) []string {
	return slices.DeleteFunc(slices.Clone(panes), func(name string) bool {
		return !slices.ContainsFunc(tabPanels, func(p panel) bool { return p.name == name })
	})
}

// CheckPanes refuses a name that is no pane's.
func CheckPanes(panes []string) error {
	known := paneNames()
	for _, name := range panes {
		if !slices.Contains(known, name) {
			return fmt.Errorf("there is no pane %s; they are %s", phrase.Quote(name), strings.Join(known, ", "))
		}
	}
	return nil
}

// openPanes opens the first tab that an embed names, unless its link has opened one.
func openPanes(f *frame, _ page.Event) error {
	panes := f.session.request.Options.Panes
	if tabs := TabsAmong(panes); len(tabs) > 0 && f.Vars["tab"] == "" {
		f.Vars["tab"] = tabs[0]
	}
	if err := CheckPanes(panes); err != nil {
		f.effects.Notice = &page.Notice{Text: page.Sentence(err.Error()), Error: true}
	}
	return nil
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
	if f.report == nil {
		return nil
	}
	step, err := link.StepOf(e.Value, f.report.IntervalMs)
	f.Step = step
	return err
}

// linked is the fragment of a text and its baseline, which is slow to make.
type linked struct{ text, baseline, fragment string }

// fragment opens the view on the full page. Its place follows in plain words, so that a step changes little of it.
func (f *frame) fragment() string {
	last := &f.session.linked
	if last.fragment == "" || last.text != f.Text || last.baseline != f.Baseline {
		texts := link.View{Text: f.Text, Baseline: f.Baseline}.Rewritten(engine.WithoutSecrets)
		*last = linked{f.Text, f.Baseline, link.Encode(texts)}
	}
	place := link.View{Step: f.index(), Selection: f.Selection, Vars: f.Vars}.Lasting().Rewritten(engine.WithoutSecrets)
	return last.fragment + link.Place(link.View{}, place)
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
