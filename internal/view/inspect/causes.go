package inspect

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

const jiraAddress = "https://issues.apache.org/jira/browse/"

// Causes names the changes to Hadoop that account for a difference.
func Causes(c *compare.Causes) g.Node {
	return h.Div(h.Class("ex-causes"), h.P(g.Text(c.Text)),
		g.If(len(c.Switches) > 0, h.Ul(g.Map(c.Switches, func(s compare.Switch) g.Node {
			name := h.Code(g.Text(s.Name))
			if !s.IsProposal {
				name = h.A(h.Href(jiraAddress+s.Name), h.Target("_blank"), h.Rel("noreferrer"), g.Text(s.Name))
			}
			return h.Li(name, g.Text(": "+s.Help+" "),
				widget.Button("ex-link", "compare.cause", s.Name, "", g.Text("Switch only this")))
		}))))
}

func (p *printout) causes(c *compare.Causes) {
	p.heading(c.Text)
	for _, s := range c.Switches {
		p.line(1, s.Name+": "+s.Help)
	}
}
