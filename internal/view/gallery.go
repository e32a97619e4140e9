package view

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/view/catalog"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// GalleryQuery is the key under which the gallery's search box asks the page to keep its text.
const GalleryQuery = "gallery.query"

// Gallery lists the examples in their groups, or those that match the query.
func Gallery(entries []catalog.Entry, query string) g.Node {
	var groups []string
	cards := map[string]g.Group{}
	for _, e := range catalog.Search(entries, query) {
		if strings.TrimSpace(query) != "" {
			e.Group = "Best matches first"
		}
		if cards[e.Group] == nil {
			groups = append(groups, e.Group)
		}
		cards[e.Group] = append(cards[e.Group], galleryCard(e))
	}
	return h.Div(h.Class("yl-gallery"),
		h.Input(h.Type("search"), h.ID("gallery-search"), h.Class("yl-search"), h.Value(query), h.AutoFocus(),
			h.Aria("label", "Search the examples"), h.Placeholder("Symptom, property or JIRA id"),
			widget.Action("set", GalleryQuery, "")),
		g.Map(groups, func(group string) g.Node {
			return h.Div(h.H3(g.Text(group)), h.Ul(h.Class("yl-cards"), cards[group]))
		}),
		g.If(len(groups) == 0, h.P(h.Class("yl-empty"), h.Role("status"), g.Text("No example matches “"+query+"”."))),
	)
}

func galleryCard(e catalog.Entry) g.Node {
	button := func(label, action, name string) g.Node {
		return widget.Button("", action, e.Name, name, h.Aria("label", label+": "+e.Title), g.Text(label))
	}
	open := button("Open", "example", e.Name)
	if e.After != "" {
		open = g.Group{button("Before", "example", e.Name), button("After", "example", e.After), button("Compare", "gallery.both", e.After)}
	}
	return h.Li(h.Class("yl-card"), h.ID("example-"+e.Name),
		h.P(h.Class("yl-tags"),
			tag("", e.Scheduler), g.If(e.JIRA != "", tag("", e.JIRA)),
			g.If(e.Proposal, tag("warn", "Proposal: in no Hadoop release"))),
		h.H4(g.Text(e.Title)),
		h.P(g.Text(e.Summary)),
		g.If(e.Change != "", h.P(h.Strong(g.Text("After: ")), g.Text(e.Change+"."))),
		h.P(h.Class("yl-card-links"), open),
	)
}
