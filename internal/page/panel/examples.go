package panel

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

func openExample(f *frame, e page.Event) error {
	// The name becomes part of an address, which must stay inside scenarios/.
	leavesFolder := strings.Contains(e.Value, "..") || strings.ContainsAny(e.Value, `?#%\`)
	if e.Value == "" || leavesFolder {
		return fmt.Errorf("there is no example %s", phrase.Quote(e.Value))
	}
	text, err := f.file("scenarios/" + e.Value + ".yaml")
	if err != nil {
		return fmt.Errorf("the example %s did not open: %w", phrase.Quote(e.Value), err)
	}
	f.openAt("example="+url.QueryEscape(e.Value), text)
	f.Step = catalog.OpeningStep(f.examples(), e.Value)
	return nil
}

// openBeforeAndAfter shows an issue's two scenarios on one scale: the after, over the before as its baseline.
func openBeforeAndAfter(f *frame, e page.Event) error {
	if err := openExample(f, page.Event{Value: e.Arg}); err != nil {
		return err
	}
	before := f.Text
	if err := openExample(f, e); err != nil {
		return err
	}
	f.effects.Opened.Address += "&before=" + url.QueryEscape(e.Arg)
	f.Baseline = before
	f.Vars["tab"] = "compare"
	return nil
}

func galleryDialog(f *frame) g.Node { return view.Gallery(f.examples(), f.Vars[view.GalleryQuery]) }

// examples is read once, so that a list that cannot be had does not hold up every redraw.
func (f *frame) examples() []catalog.Entry {
	s := f.session
	if s.examples == nil {
		s.examples = []catalog.Entry{}
		if text, err := f.file(catalog.Examples); err == nil {
			entries, _ := catalog.Parse(text)
			s.examples = append(s.examples, entries...)
		}
	}
	return s.examples
}

func examplesMenu(f *frame) g.Node {
	controls := f.session.request.Controls
	var groups []string
	links := map[string]g.Group{}
	for _, e := range f.examples() {
		if !slices.Contains(groups, e.Group) {
			groups = append(groups, e.Group)
		}
		links[e.Group] = append(links[e.Group], h.A(h.Href("#example="+url.QueryEscape(e.Name)), h.Title(e.Summary),
			g.If(e.Name == controls.Example, h.Aria("current", "true")), g.Text(e.Title), h.Small(g.Text(e.Scheduler))))
	}
	return g.Group{
		h.Div(h.Class("menu-group"), widget.Button("", "set", "dialog", "gallery",
			h.Strong(g.Text("Search the issue gallery")), h.Small(g.Text("before and after")))),
		blankMenu(),
		g.If(len(controls.Drafts) > 0, menuGroup("Your drafts", h.Div(h.Class("drafts"),
			g.Map(controls.Drafts, func(d page.DraftLabel) g.Node { return draftItem(d, d.ID == controls.Draft) })))),
		g.Map(groups, func(group string) g.Node { return menuGroup(group, links[group]) }),
		g.If(len(groups) == 0, h.P(h.Class("hint"), g.Text("The list of examples did not load."))),
	}
}

func menuGroup(title string, items ...g.Node) g.Node {
	return h.Div(h.Class("menu-group"), h.Role("group"), h.Aria("label", title),
		h.P(h.Class("menu-title"), h.Aria("hidden", "true"), g.Text(title)), g.Group(items))
}

func draftItem(d page.DraftLabel, open bool) g.Node {
	title := cmp.Or(d.Title, "Untitled scenario")
	return h.Div(h.Class("draft"), h.ID("draft-"+d.ID),
		widget.Button("", "draft.open", "", d.ID, g.If(open, h.Aria("current", "true")),
			g.Text(title), h.Small(g.Text(time.UnixMilli(d.SavedMs).Format("2 Jan 15:04")))),
		g.If(!open, widget.Button("quiet icon small", "draft.delete", "", d.ID, h.Data("stay", ""),
			widget.Named("Delete the draft "+title), widget.Icon("close"))))
}
