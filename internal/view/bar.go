package view

import (
	"math"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// shape is one kind of mark on a bar, placed within the bar's height. A shape with a width marks a
// point; the others span a range.
type shape struct {
	class            string
	y, height, width float64
	patterned        bool
	phase            reason.Phase
}

const barHeight = 30

var (
	track       = shape{class: "track", y: 9, height: 14}
	held        = shape{class: "used", y: 9, height: 14, phase: reason.Snapshot}
	unclassed   = shape{class: "unclassed", y: 9, height: 14, phase: reason.Snapshot}
	untouchable = shape{class: "untouchable", y: 9, height: 14, patterned: true, phase: reason.Extras}
	preemptable = shape{class: "preemptable", y: 9, height: 14, patterned: true, phase: reason.Extras}
	asked       = shape{class: "pending", y: 9.5, height: 13, phase: reason.Snapshot}
	refused     = shape{class: "refused", y: 9.5, height: 13}
	beyond      = shape{class: "beyond", y: 12, height: 8, width: 5, phase: reason.Snapshot}
	toTake      = shape{class: "take", y: 21, height: 7, phase: reason.Amount}
	doomed      = shape{class: "marked", y: 9, height: 14, phase: reason.Mark}
	dead        = shape{class: "killed", y: 14.5, height: 3, phase: reason.Kill}
	running     = shape{class: "used", y: 15, height: 6}
	unstarted   = shape{class: "pending", y: 15.5, height: 5}
	minimum     = shape{class: "minimum", y: 25, height: 2}
	tick        = shape{class: "tick", y: 6, height: 20, width: 2, phase: reason.Snapshot}
	caret       = shape{class: "caret", y: 0, height: 7, width: 10, phase: reason.Shares}
)

// mark is a shape at its place on the scale. A point lies at from, and is absent when that is negative.
type mark struct {
	shape
	from, to int64
}

func (s shape) span(from, to int64) mark { return mark{s, from, to} }
func (s shape) at(value int64) mark      { return mark{s, value, value} }

// request is the outline of what is asked for, with an arrow where that runs off the scale.
func request(s shape, from, amount, scale int64) []mark {
	arrow := beyond.at(-1)
	if amount > 0 && amount > scale-from {
		arrow = beyond.at(scale)
	}
	return []mark{s.span(from, from+min(amount, scale)), arrow}
}

// fraction is where a value lies on a scale, from 0 to 1.
func fraction(value, scale int64) float64 {
	if scale <= 0 {
		return 0
	}
	return min(max(float64(value)/float64(scale), 0), 1)
}

// extent gives a mark's left edge and its length, as fractions of the scale.
func (m mark) extent(scale int64) (left, length float64) {
	left = fraction(m.from, scale)
	return left, max(fraction(m.to, scale)-left, 0)
}

// bar draws marks on a scale. Empty marks keep their element, so that they can grow from nothing.
func (o Options) bar(class string, scale int64, marks []mark, more ...g.Node) g.Node {
	return h.SVG(classes("yl-bar", class), h.Width("100%"), number("height", barHeight), h.Aria("hidden", "true"),
		g.Map(marks, func(m mark) g.Node {
			left, length := m.extent(scale)
			width := percent(length)
			if m.width > 0 && m.from >= 0 {
				width = decimal(m.width)
			}
			return o.rect(m.shape, percent(left), width)
		}), g.Group(more))
}

func (o Options) rect(s shape, x, width string) g.Node {
	return g.El("rect", classes("yl-"+s.class, o.lit(s.phase)),
		g.Attr("x", x), number("y", s.y), h.Width(width), number("height", s.height),
		g.If(s.patterned, g.Attr("fill", "url(#"+idText(s.class, "")+")")))
}

// sample is a shape as the legend shows it.
func (o Options) sample(s shape) g.Node {
	x, width := "1", "14"
	if s.width > 0 {
		x = "8"
		width = decimal(s.width)
	}
	top := s.y + s.height/2 - 7
	if s == toTake {
		top += 2
	}
	return h.SVG(h.Width("16"), h.Height("14"), g.Attr("viewBox", "0 "+decimal(top)+" 16 14"), h.Aria("hidden", "true"), o.rect(s, x, width))
}

// patterns defines the fills that tell the two kinds of extra apart without colour.
func patterns(stripe, hatch g.Node) g.Node {
	block := func(paint g.Node, width, height string, more ...g.Node) g.Node {
		return g.El("rect", paint, h.Width(width), h.Height(height), g.Group(more))
	}
	pattern := func(s shape, paint g.Node, lines ...g.Node) g.Node {
		return g.El("pattern", id(s.class, ""), h.Width("5"), h.Height("5"),
			g.Attr("patternUnits", "userSpaceOnUse"), g.Attr("patternTransform", "rotate(45)"),
			block(paint, "5", "5", g.Attr("opacity", "0.25")), g.Group(lines))
	}
	return g.El("defs",
		pattern(preemptable, stripe, block(stripe, "2.2", "5")),
		pattern(untouchable, hatch, block(hatch, "1.2", "5"), block(hatch, "5", "1.2")))
}

// axis labels a scale at the given values. A label at either end stays inside the plot.
func axis(scale int64, values []int64, label func(int64) string) g.Node {
	return h.SVG(h.Class("yl-axis"), h.Width("100%"), h.Height("18"), h.Aria("hidden", "true"),
		g.Map(values, func(value int64) g.Node {
			at := fraction(value, scale)
			return g.Group{
				g.El("text", g.Attr("x", percent(at)), g.Attr("y", "13"), g.Attr("text-anchor", anchor(at)), g.Text(label(value))),
				g.El("rect", g.Attr("x", percent(at)), g.Attr("y", "17"), h.Width("1"), h.Height("4")),
			}
		}))
}

func anchor(at float64) string {
	switch {
	case at < 0.05:
		return "start"
	case at > 0.95:
		return "end"
	}
	return "middle"
}

func decimal(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64) }

func percent(fraction float64) string { return decimal(fraction*100) + "%" }

func number(name string, x float64) g.Node { return g.Attr(name, decimal(x)) }
