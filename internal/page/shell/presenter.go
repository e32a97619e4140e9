package shell

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// presenter is the foot of the page in presenter mode, and is hidden otherwise. Its buttons do what a clicker does.
func presenter() g.Node {
	return h.Nav(h.Class("presenter"), h.Aria("label", "Presentation"),
		widget.Button("quiet small", "present.back", "", "", h.Title("Page Up"), g.Text("Previous")),
		widget.Button("quiet small", "present.next", "", "", h.Title("Page Down"), g.Text("Continue")),
		widget.Button("quiet small", "present.leave", "", "", h.Title("Esc"), g.Text("Stop presenting")),
		h.Div(h.Class("blank-screen"), widget.Action("present", "", "")))
}
