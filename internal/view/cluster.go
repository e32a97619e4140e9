package view

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

// The cluster view's layout, in pixels: nodes on the left, and the queues' waiting lines on the right.
const (
	clusterWidth = 700
	nodesWidth   = 474
	linesLeft    = 498
	linesWidth   = clusterWidth - linesLeft
)

const (
	// mostBoxes is the number of nodes beyond which boxes give way to a heat map.
	mostBoxes    = 50
	nodesPerPage = 50
	// stretchSteps is how many steps share one layout. Within them nothing moves but what changes.
	stretchSteps = 256
)

// clusterView is the drawing of containers on nodes, in the making.
type clusterView struct {
	*scene
	canvas
	// unit is the reader's choice, or else memory, since only that gives every container a tile.
	unit unit
	// nodes are those that match the search, or else the step's pools.
	nodes []*report.Node
	// stretch holds the steps that share the layout, and past those of them up to this one.
	stretch, past []*report.Step
	// before and after are the steps on either side. They are empty at the run's ends.
	before, after *report.Step
	fates         *fates
	badges        map[string]badge
	// oneByOne are the nodes whose containers each have a tile.
	oneByOne []*report.Node

	// The layers, from the back to the front. Tiles are the containers and the requests.
	back, front g.Group
	tiles       []*tile
	height      float64
}

func (s *scene) newClusterView(standalone bool) *clusterView {
	v := &clusterView{scene: s, canvas: canvas{clusterWidth, standalone}, before: &report.Step{}, after: &report.Step{}}
	v.unit = s.unit
	if s.unit.key != s.Resource {
		v.unit = s.memoryUnit()
	}
	steps := s.report.Steps
	if len(steps) == 0 {
		return v
	}
	first := s.Step - s.Step%stretchSteps
	v.stretch = steps[first:min(first+stretchSteps, len(steps))]
	v.past = steps[first : s.Step+1]
	if s.Step > 0 {
		v.before = steps[s.Step-1]
	}
	if s.Step+1 < len(steps) {
		v.after = steps[s.Step+1]
	}
	v.nodes = slices.DeleteFunc(slices.Clone(placesOf(s.step)), func(n *report.Node) bool { return !v.matches(n) })
	return v
}

// placesOf lists where a step's containers lie.
func placesOf(step *report.Step) []*report.Node {
	if step.Pools != nil {
		return step.Pools
	}
	return step.Nodes
}

func isPool(n *report.Node) bool { return n.Name == "" }

func runsOn(n *report.Node) []*report.Run {
	if n == nil || n.Contents == nil {
		return nil
	}
	return n.Contents.Runs
}

// matches reports whether a node, or something on it, has the name searched for.
func (v *clusterView) matches(n *report.Node) bool {
	if isPool(n) {
		return !n.Total.IsZero() || !n.Used.IsZero()
	}
	return v.found(n.Name, n.Label) || slices.ContainsFunc(runsOn(n), func(r *report.Run) bool { return v.found(r.App, r.Queue) })
}

// clusterChart draws the nodes with their containers, and beside them what each queue waits for.
func (s *scene) clusterChart() g.Node {
	v := s.newClusterView(false)
	c := chart{name: "cluster", title: "Cluster", note: g.Text(v.summary()), drawing: func() g.Node {
		return g.Group{v.draw(), v.legend()}
	}}
	if len(s.step.Nodes) > 0 && s.step.Pools == nil {
		shown := v.nodes[:min(len(v.nodes), s.rows("cluster", nodesPerPage))]
		c.table = func() table.Table { return nodeTable(shown, s.step.Cluster) }
		c.footer = g.If(s.Tables["cluster"], s.more("cluster", len(shown), len(v.nodes), "node"))
	}
	return s.frame(c)
}

func (v *clusterView) summary() string {
	c := v.step.Cluster
	use := v.unit.figure(v.unit.of(c.Used)) + " of " + v.unit.figure(v.unit.of(c.Total)) + " " + v.unit.label + v.furtherUse(c.Used, c.Total) + " used"
	switch all := len(v.step.Nodes); {
	case v.step.Pools != nil:
		return use
	case len(v.nodes) < all:
		return phrase.Count(int64(len(v.nodes))) + " of " + phrase.Plural(all, "node") + " · " + use
	default:
		return phrase.Plural(all, "node") + " · " + use
	}
}

// furtherUse words the use of each further resource that the drawing does not measure, since a node that looks empty
// may be full in one of those.
func (v *clusterView) furtherUse(used, total resource.Amount) (text string) {
	for _, u := range furtherUnits(total) {
		text += when(u != v.unit, ", "+u.figure(u.of(used))+" of "+u.exact(u.of(total)))
	}
	return text
}

func (v *clusterView) isHeatMap() bool { return len(v.nodes) > mostBoxes }

// draw lays the view out, and leaves its height in v.
func (v *clusterView) draw(attrs ...g.Node) g.Node {
	v.fates = fatesOf(v.step)
	lines := v.waitingLines()
	switch {
	case v.isHeatMap():
		v.drawHeatMap(lines)
	case len(v.nodes) > 0:
		v.drawNodes(v.nodes, area{0, 0, nodesWidth, nodesHeight(len(v.nodes))}, lines)
	default:
		v.drawNoNodes()
	}
	v.drawLines(lines)
	tiles, marks := v.drawTiles()
	return h.SVG(g.If(!v.standalone, h.Width("100%")), number("height", v.height), g.Group(attrs),
		v.onPage(h.Class("yl-floor"), h.Role("group"), h.Aria("label", "Containers on nodes, and requests by queue")),
		g.El("g", v.back),
		// The apps' chart and the details of a node offer the same to the keyboard and to a screen reader.
		g.El("g", v.onPage(h.Class("yl-tiles"), h.Aria("hidden", "true")), tiles),
		g.El("g", v.onPage(h.Class("yl-decor"), h.Aria("hidden", "true")), marks, v.front))
}

func (v *clusterView) drawNoNodes() {
	text := "The cluster has no nodes."
	if len(v.step.Nodes) > 0 {
		text = "No node matches the search."
	}
	room := area{1, 1, nodesWidth, 64}
	v.back = append(v.back, v.rect("none", room, look{stroke: "line-strong", radius: 6, dashed: true}),
		v.label("none-text", room, font{size: 12, colour: "muted", anchor: "middle"}, text))
	v.height = room.bottom() + 1
}

// tileKey is one entry of the legend.
type tileKey struct {
	term string
	tile tile
}

func (v *clusterView) keys() []tileKey {
	keys := []tileKey{{"container", tile{}}, {"AM", tile{am: true}}, {"marked", tile{state: marked}}, {"killed", tile{state: killed}}}
	hasReserved := func(step *report.Step) bool { return len(step.Queues) > 0 && !step.Queues[0].Reserved.IsZero() }
	if slices.ContainsFunc(v.stretch, hasReserved) {
		keys = append(keys, tileKey{"reserved", tile{state: reserved}})
	}
	return append(keys, tileKey{"waiting", tile{state: waiting}})
}

const sampleWidth, sampleHeight = 18, 14

// sampleOf draws a tile as the legend shows it, in no queue's colour.
func (v *clusterView) sampleOf(t tile, attrs ...g.Node) g.Node {
	c := canvas{sampleWidth, v.standalone}
	t.badge = badge{fill: "line", stroke: "line-strong"}
	a := area{1, 1, sampleWidth - 2, sampleHeight - 2}
	return h.SVG(number("width", sampleWidth), number("height", sampleHeight), h.Aria("hidden", "true"), g.Group(attrs),
		c.rect("", a, t.look()), g.If(t.am, c.rect("", a.inset(2.5), ringLook)),
		c.text("", a, t.font(a), t.sign(), ""))
}

func (v *clusterView) legend() g.Node {
	return legend(g.Map(v.keys(), func(k tileKey) g.Node { return key(v.sampleOf(k.tile), Term(k.term)) }))
}

// drawCluster adds the cluster view to a picture.
func (p *picture) drawCluster() {
	v := p.newClusterView(true)
	p.heading("Cluster: "+v.summary(), nil)
	p.nodes = append(p.nodes, v.draw(number("x", pictureMargin), number("y", p.y+4),
		number("width", pictureWidth-2*pictureMargin), g.Attr("overflow", "visible")))
	p.y += v.height + 26
	x := float64(pictureMargin)
	for _, k := range v.keys() {
		p.nodes = append(p.nodes, v.sampleOf(k.tile, number("x", x), number("y", p.y-11)))
		p.text(x+sampleWidth+5, p.y, k.term, "muted", small)
		x += sampleWidth + 20 + float64(len(k.term))*6.5
	}
}
