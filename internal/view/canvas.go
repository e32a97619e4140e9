package view

import (
	"unicode/utf8"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/view/table"
)

// A drawing is laid out for one width, and stretches to any other. Its text does not, so a label is written once for
// a wide screen and once for a phone, and web/chart/cluster.css shows one of them.
const (
	// wideScale and narrowScale are the least that a drawing is stretched to where each is shown.
	wideScale   = 0.84
	narrowScale = 0.44
	// letterWidth is the width of a character, in parts of the font's size.
	letterWidth = 0.6
)

// area is a rectangle, in pixels from the drawing's top left.
type area struct{ x, y, width, height float64 }

func (a area) right() float64  { return a.x + a.width }
func (a area) bottom() float64 { return a.y + a.height }

// inset shrinks the area on every side, but never to nothing.
func (a area) inset(by float64) area {
	dx, dy := min(by, a.width/4), min(by, a.height/4)
	return area{a.x + dx, a.y + dy, a.width - 2*dx, a.height - 2*dy}
}

// canvas makes the rectangles and texts of a drawing. Each has an id that it keeps from step to step, so a redraw
// changes its attributes, and the style sheet turns that into motion.
type canvas struct {
	width float64
	// standalone says that there is no style sheet, and nothing to click.
	standalone bool
}

func (c canvas) paint(property, token string) g.Node {
	switch {
	case token == "":
		return g.Attr(property, "none")
	case c.standalone:
		return painted(property, token)
	}
	return g.Attr(property, "var(--yl-"+token+")")
}

// look is how a rectangle is painted. Its colours are tokens, or empty for none.
type look struct {
	fill, stroke string
	// weight is the outline's, and radius the corners'.
	weight, radius float64
	dashed         bool
}

func (c canvas) rect(key string, a area, l look, more ...g.Node) g.Node {
	return g.El("rect", g.If(key != "", id("c", key)),
		g.Attr("x", percent(a.x/c.width)), number("y", a.y),
		h.Width(percent(max(a.width, 0)/c.width)), number("height", max(a.height, 0)),
		g.If(l.radius > 0, number("rx", min(l.radius, max(a.height, 0)/2))), c.paint("fill", l.fill),
		g.If(l.stroke != "", c.paint("stroke", l.stroke)), g.If(l.weight > 0, number("stroke-width", l.weight)),
		g.If(l.dashed, g.Attr("stroke-dasharray", "3 2")), g.Group(more))
}

// onPage is attributes that only the page has a use for.
func (c canvas) onPage(attrs ...g.Node) g.Node { return g.If(!c.standalone, g.Group(attrs)) }

// tip is a tooltip.
func tip(text string) g.Node { return g.El("title", g.Text(table.Printable(text))) }

// font is how a label is set.
type font struct {
	size   float64
	colour string
	// anchor is start, middle or end.
	anchor string
	bold   bool
	// indent is the pixels that another text takes at the start of the area, however the drawing is stretched.
	indent float64
}

// label writes the first of the texts that fits the area, on its middle line.
func (c canvas) label(key string, a area, f font, texts ...string) g.Node {
	firstThatFits := func(scale float64) string {
		for _, text := range texts {
			if text != "" && f.indent+f.widthOf(text) <= a.width*scale {
				return text
			}
		}
		return ""
	}
	if c.standalone {
		return c.text(key, a, f, firstThatFits(1), "")
	}
	wide, narrow := firstThatFits(wideScale), firstThatFits(narrowScale)
	if wide == narrow {
		return c.text(key, a, f, wide, "")
	}
	return g.Group{c.text(key, a, f, wide, "is-roomy"), c.text(key+"-n", a, f, narrow, "is-tight")}
}

func (f font) widthOf(text string) float64 {
	return float64(utf8.RuneCountInString(text)) * f.size * letterWidth
}

// shortened lists a name and its endings that fit a wide and a narrow screen. Names tend to differ at their ends.
func (f font) shortened(name string, width float64) []string {
	texts := []string{name}
	letters := []rune(name)
	for _, scale := range []float64{wideScale, narrowScale} {
		if fit := int(width*scale/(f.size*letterWidth)) - 1; fit > 2 && fit < len(letters) {
			texts = append(texts, "…"+string(letters[len(letters)-fit:]))
		}
	}
	return texts
}

func (c canvas) text(key string, a area, f font, text, class string) g.Node {
	if text == "" {
		return nil
	}
	x := a.x
	switch f.anchor {
	case "middle":
		x += a.width / 2
	case "end":
		x += a.width
	}
	const belowMiddle = 0.35 // where a line of text stands, in parts of its size
	return g.El("text", g.If(key != "", id("c", key)), g.If(class != "", h.Class(class)),
		g.Attr("x", percent(x/c.width)), number("y", a.y+a.height/2+f.size*belowMiddle),
		number("font-size", f.size), c.paint("fill", f.colour), g.If(f.anchor != "", g.Attr("text-anchor", f.anchor)),
		g.If(f.bold, strong), g.Text(table.Printable(text)))
}
