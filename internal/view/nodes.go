package view

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

// nodesMatter reports whether nodes are more than one pool of room: they differ by label, or one is reserved.
func nodesMatter(nodes []*report.Node) bool {
	return slices.ContainsFunc(nodes, func(n *report.Node) bool { return n.Label != "" || n.ReservedFor != "" })
}

func (s *scene) nodesChart() g.Node {
	all := s.step.Nodes
	isOnePlainNode := len(all) < 2 && !nodesMatter(all)
	haveSizes := slices.ContainsFunc(all, func(n *report.Node) bool { return !n.Total.IsZero() })
	if isOnePlainNode || !haveSizes {
		return nil
	}
	if !nodesMatter(all) && s.More["nodes"] == 0 {
		return g.If(!s.Compact, s.frame(chart{
			name: "nodes", title: "Nodes", note: g.Text(phrase.Plural(len(all), "node") + ", " + amountText(s.step.Cluster.Total, s.step.Cluster)),
			tools: tool("view.more", "nodes", "Show nodes"), drawing: func() g.Node { return nil },
		}))
	}
	nodes := slices.DeleteFunc(slices.Clone(all), func(n *report.Node) bool { return !s.found(n.Name, n.Label, n.ReservedFor) })
	shown := foremost(nodes, s.rows("nodes", limitsPerPage), func(n *report.Node) int { return firstTrue(n.ReservedFor != "") })
	return s.frame(chart{
		name: "nodes", title: "Nodes", note: g.Text("in " + s.unit.label),
		drawing: func() g.Node { return s.nodeRows(shown) },
		table:   func() table.Table { return nodeTable(shown, s.step.Cluster) },
		footer:  s.more("nodes", len(shown), len(nodes), "node"),
	})
}

func (s *scene) nodeRows(nodes []*report.Node) g.Node {
	if len(nodes) == 0 {
		return empty("No node matches the search.")
	}
	var scale int64
	longest := 0
	for _, n := range nodes {
		scale = max(scale, s.unit.of(n.Total), s.unit.of(n.Used))
		longest = max(longest, len(n.Name)+len(n.Label))
	}
	body := g.Map(nodes, func(n *report.Node) g.Node {
		of := subject.Subject{Kind: subject.Node, Name: n.Name}
		var notes g.Group
		if n.ReservedFor != "" {
			notes = g.Group{h.Span(Term("reserved"), g.Text(" for "), s.subjectButton(appSubject(n.ReservedFor), g.Text(n.ReservedFor)))}
		}
		return s.row("nodes", of, "", s.nameCell(of, n.Name, nil, h.Span(h.Class("yl-aside"), g.Text(n.Label))),
			plotCell(s.bar("", scale, []mark{track.span(0, s.unit.of(n.Total)), held.span(0, s.unit.of(n.Used))})),
			s.figureCell(s.unit.cell(of.With("used"), n.Used)), s.figureCell(s.unit.cell(of.With("total"), n.Total)), noteCell(notes))
	})
	return rows("Nodes", namesClass(longest), "Node", s.unit.axis(scale), []g.Node{s.head("In use", ""), s.head("Size", "")}, body)
}
