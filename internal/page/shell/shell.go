// Package shell is the fixed markup of a playground: the frame around the regions that the worker draws.
package shell

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// The ids of the two editors' textareas.
const (
	TextID = "scenario-text"
	XMLID  = "scenario-xml"
)

// Content is what the frame holds from the start.
type Content struct {
	Regions   map[string]string
	Text, XML string
}

// HTML renders a node. A nil node gives "".
func HTML(node g.Node) string {
	var out strings.Builder
	if node != nil {
		_ = node.Render(&out) // A strings.Builder takes every write.
	}
	return out.String()
}

// Page is the full playground.
func Page(c Content) g.Node {
	return g.Group{
		c.header(),
		notices(),
		h.Main(h.Class("panes"),
			h.Div(h.Class("intro"), c.region("top"), c.region("welcome"), c.region("about")),
			c.result(),
			c.source()),
		presenter(),
		h.Div(h.Class("loading"), h.Role("status"), h.Progress(h.Aria("label", "Loading")), g.Text("Loading the engine…")),
		c.dialog(),
		h.Div(h.Class("drop-hint"), h.Aria("hidden", "true"), g.Text("Drop to open. Nothing leaves your browser.")),
	}
}

// Embed is the playground inside another page. It has no landmarks, which belong to its host.
func Embed() g.Node {
	var c Content
	return g.Group{
		c.region("about"),
		notices(),
		h.Div(h.Class("panes"), c.source(), c.result()),
		c.dialog(),
	}
}

func (c Content) region(name string, attrs ...g.Node) g.Node {
	return h.Div(h.Data("region", name), g.Group(attrs), g.Raw(c.Regions[name]))
}

func (c Content) header() g.Node {
	return h.Header(h.Class("bar"),
		h.H1(h.Class("brand"), h.Img(h.Src("icon.svg"), h.Alt(""), h.Width("22"), h.Height("22")), h.Span(g.Text("yarnlab"))),
		h.Div(h.Class("tagline"), g.Text("See why Hadoop YARN preempts a container, or keeps an app waiting"),
			c.region("release", h.Class("release"))),
		widget.Button("quiet", "set", "dialog", "lessons", g.Text("Learn")),
		c.menu("examples", "Examples", "quiet"),
		widget.Button("quiet", "set", "dialog", "open", g.Text("Open")),
		h.Button(h.Type("button"), h.ID("theme"), h.Class("quiet icon"),
			widget.Named("Switch between light and dark"), widget.Icon("theme")),
		widget.Button("quiet icon", "set", "dialog", "help", widget.Named("Help"), widget.Icon("help")),
		c.menu("share", "Share", ""),
	)
}

func (c Content) menu(name, label, class string) g.Node {
	return g.Group{
		h.Button(h.Type("button"), h.Class(class), g.Attr("popovertarget", name+"-menu"), g.Text(label), widget.Icon("down")),
		c.region(name, h.ID(name+"-menu"), h.Class("menu"), g.Attr("popover")),
	}
}

func notices() g.Node {
	return h.Div(h.Data("region", "notice"), h.Aria("live", "polite"))
}

func (c Content) result() g.Node {
	return h.Div(h.Class("result"),
		h.Div(h.Class("running"),
			h.Span(g.Text("Running")), h.Progress(h.Aria("label", "Progress of the run")),
			widget.Button("small", "cancel", "", "", g.Text("Cancel"))),
		h.Div(h.Class("result-body"),
			c.region("status"),
			c.region("finding", h.Aria("live", "polite")),
			c.region("switches"),
			c.region("charts")),
		h.Div(h.Class("dock"), c.region("tabs"), c.region("stepper")),
	)
}

func (c Content) source() g.Node {
	return h.Div(h.Class("source"), h.Data("undo", ""),
		c.region("source-tabs"),
		c.region("form"),
		editor("text", TextID, "Scenario as YAML", c.Text),
		editor("xml", XMLID, "Scheduler's XML file", c.XML),
		c.region("problems"),
	)
}

func editor(action, id, label, text string) g.Node {
	// HTML drops one line break after the tag, which must not be the text's own.
	return h.Div(h.Class("editor editor-"+action),
		h.Textarea(h.ID(id), h.Aria("label", label), h.Data("action", action),
			widget.Verbatim(), g.Attr("wrap", "off"), g.Text("\n"+text)))
}

func (c Content) dialog() g.Node {
	return h.Dialog(h.Aria("labelledby", "dialog-title"), c.region("dialog"))
}

// Notice draws a message to the user. A nil notice draws nothing.
func Notice(n *page.Notice) g.Node {
	if n == nil {
		return nil
	}
	class := "notice"
	switch {
	case n.Error:
		class += " is-error"
	case n.Detail == "" && n.Undo == "":
		class += " is-passing"
	}
	return h.Div(h.Class(class),
		h.P(g.Text(n.Text), g.If(n.Undo != "", g.Group{g.Text(" "), widget.Button("link", n.Undo, "", "", g.Text("Bring it back"))})),
		widget.Button("quiet icon small", "dismiss", "", "", widget.Named("Dismiss"), widget.Icon("close")),
		g.If(n.Detail != "", h.Textarea(h.ReadOnly(), h.Rows("4"), h.Aria("label", "Text to copy"), g.Text(n.Detail))),
	)
}
