package view

import (
	"math"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

const (
	// The heat map and the opened node share the nodes' room.
	heatWidth, heatHeight = 330, 190
	openedLeft            = heatWidth + 18
	// mostCells bounds the markup. Beyond it, a cell stands for several nodes.
	mostCells = 1000
	// shades is how many levels of use are told apart. With few, most cells stay as they are from step to step.
	shades = 5
)

// heatCell is one node, or a few that follow each other.
type heatCell struct {
	// node is the one that a click opens: that in the gravest state.
	node        *report.Node
	state       tileState
	used, total int64
}

// gravity orders the states that a cell can show.
var gravity = map[tileState]int{reserved: 1, marked: 2, killed: 3}

// drawHeatMap draws a cell for each node, darker as it fills, and one node as a box. With a queue selected, the shade
// is that queue's use.
func (v *clusterView) drawHeatMap(lines []*waitingLine) {
	perCell := (len(v.nodes) + mostCells - 1) / mostCells
	count := (len(v.nodes) + perCell - 1) / perCell
	columns := int(math.Ceil(math.Sqrt(float64(count) * heatWidth / heatHeight)))
	side := float64(heatWidth) / float64(columns)
	opened := v.openedNode()
	queue := v.selectedLeaf()
	var cells g.Group
	index := 0
	for i := range count {
		nodes := v.nodes[i*perCell : min((i+1)*perCell, len(v.nodes))]
		at := area{float64(i%columns) * side, overhang + float64(i/columns)*side, side, side}
		cell := v.heatOf(nodes, queue, &index)
		cells = append(cells, v.drawCell(cell, at))
		if slices.Contains(nodes, opened) {
			v.front = append(v.front, v.rect("opened", at, look{stroke: "ink", weight: 2, radius: 2}))
		}
		v.height = at.bottom() + captionHeight
	}
	what := "a cell for each node"
	if perCell > 1 {
		what = "a cell for every " + phrase.Plural(perCell, "node")
	}
	shade := "stronger is fuller"
	if len(v.fates.marked)+len(v.fates.killed) > 0 {
		what = "● marked, ○ killed"
	}
	if queue != "" {
		shade = "shaded by what " + belowRoot(queue) + " holds"
	}
	caption := area{1, v.height - captionHeight + 2, heatWidth, captionHeight - 3}
	// The search box and the table lead the keyboard to the same nodes.
	v.back = append(v.back, g.El("g", v.onPage(h.Class("yl-heat"), h.Aria("hidden", "true")), cells),
		v.label("heat-text", caption, font{size: 11, colour: "muted"}, what+"; "+shade, shade, what))
	v.drawNodes([]*report.Node{opened}, area{openedLeft, 0, nodesWidth - openedLeft, v.height}, lines)
}

// openedNode is the one that the reader has opened or selected, or else the first.
func (v *clusterView) openedNode() *report.Node {
	name := v.Node
	if selected, _ := subject.Parse(v.Selected); name == "" && selected.Kind == subject.Node {
		name = selected.Name
	}
	return v.nodes[max(slices.IndexFunc(v.nodes, func(n *report.Node) bool { return n.Name == name }), 0)]
}

func (v *clusterView) selectedLeaf() string {
	selected, _ := subject.Parse(v.Selected)
	_, hasLine := v.badges[selected.Name]
	return when(selected.Kind == subject.Queue && hasLine, selected.Name)
}

// heatOf sums up some nodes. index is where the last node was found in the step before.
func (v *clusterView) heatOf(nodes []*report.Node, queue string, index *int) heatCell {
	cell := heatCell{node: nodes[0]}
	for _, node := range nodes {
		cell.total += v.unit.of(node.Total)
		cell.used += v.heldOn(node, queue)
		if state := v.gravestOn(node, index); gravity[state] > gravity[cell.state] {
			cell.state = state
			cell.node = node
		}
	}
	return cell
}

// heldOn is what a queue holds on a node, or with no queue what all do.
func (v *clusterView) heldOn(node *report.Node, queue string) (held int64) {
	if queue == "" {
		return v.unit.of(node.Used)
	}
	for _, run := range runsOn(node) {
		if run.Queue == queue && !run.Reserved {
			held += v.unit.of(run.Size.Times(run.Count))
		}
	}
	return held
}

func (v *clusterView) gravestOn(node *report.Node, index *int) tileState {
	holdsAny := func(n *report.Node, byApp map[string][]report.Containers) bool {
		return slices.ContainsFunc(runsOn(n), func(run *report.Run) bool { return among(run.Containers, byApp[run.App]) > 0 })
	}
	if len(v.fates.killed) > 0 {
		was := sameNode(v.before, node, index)
		*index++
		if holdsAny(was, v.fates.killed) {
			return killed
		}
	}
	switch {
	case len(v.fates.marked) > 0 && holdsAny(node, v.fates.marked):
		return marked
	case node.ReservedFor != "":
		return reserved
	}
	return live
}

// cellLooks tells the states of a cell apart by shape as well as by colour.
var cellLooks = map[tileState]look{
	reserved: {fill: "surface", stroke: "used", weight: 2},
	marked:   {fill: "marked", radius: heatWidth},
	killed:   {fill: "surface", stroke: "error", weight: 2, radius: heatWidth},
}

func (v *clusterView) drawCell(cell heatCell, at area) g.Node {
	opens := v.onPage(widget.Action("view.node", "", cell.node.Name), tip(cell.node.Name))
	at = at.inset(at.width / 14)
	switch {
	case cell.state != live:
		l := cellLooks[cell.state]
		return v.rect("", at.inset(l.weight/2), l, opens)
	case cell.used == 0:
		return v.rect("", at, look{fill: "line"}, opens)
	}
	// Only a full node has the strongest shade.
	level := math.Floor(fraction(cell.used, cell.total)*(shades-1)) + 1
	return v.rect("", at, look{fill: "used"}, g.If(level < shades, number("opacity", 0.1+0.16*level)), opens)
}
