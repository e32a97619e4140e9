package view

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// colour is a token of web/tokens.css, for a picture that has no style sheet. A test keeps the two the same.
type colour struct{ token, light, dark string }

var palette = []colour{
	{"surface", "#ffffff", "#171b22"},
	{"sunken", "#eff1f4", "#20252e"},
	{"line", "#dfe3e8", "#2d343f"},
	{"line-strong", "#858e9b", "#6f7a89"},
	{"ink", "#1a202a", "#e7ebf0"},
	{"muted", "#566070", "#a0aab8"},
	{"error", "#b8232f", "#ff9097"},
	{"used", "#2b8a9b", "#46adbf"},
	{"untouchable", "#66758a", "#8d9bb0"},
	{"preemptable", "#c47f06", "#e5a93b"},
	{"marked", "#c8401a", "#ff8a5f"},
	{"ideal", "#7a3fd1", "#c2a0ff"},
	{"warn", "#875400", "#f0bd5c"},
	{"error-soft", "#fdebec", "#3d1b1f"},
	{"queue-1", "#2563b8", "#82b4f5"},
	{"queue-1-soft", "#b9d6fb", "#234a7d"},
	{"queue-2", "#22803f", "#72cf8d"},
	{"queue-2-soft", "#b4e5bf", "#1f5634"},
	{"queue-3", "#b23a84", "#f094c8"},
	{"queue-3-soft", "#f8c6e2", "#6a2c52"},
	{"queue-4", "#8a6d00", "#dfc24a"},
	{"queue-4-soft", "#f5e196", "#5a4c14"},
	{"queue-5", "#6b4cc2", "#b7a1f7"},
	{"queue-5-soft", "#d8cbfa", "#473683"},
	{"queue-6", "#0c7a78", "#5fd3cf"},
	{"queue-6-soft", "#a9e6e3", "#145553"},
}

func painted(property, token string) g.Node {
	for _, c := range palette {
		if c.token == token {
			return g.Attr(property, c.light)
		}
	}
	return nil
}

func fill(token string) g.Node { return painted("fill", token) }

func outline(token string) g.Node { return g.Group{g.Attr("fill", "none"), painted("stroke", token)} }

// darkStyles swaps each light colour for its dark one.
func darkStyles() string {
	var css strings.Builder
	for _, c := range palette {
		for _, property := range []string{"fill", "stroke"} {
			css.WriteString(`.yl-picture [` + property + `="` + c.light + `"]{` + property + ":" + c.dark + "}")
		}
	}
	return "@media (prefers-color-scheme:dark){" + css.String() + "}"
}

func block(token string, x, y, width, height float64) g.Node {
	return g.El("rect", fill(token), number("x", x), number("y", y), number("width", width), number("height", height))
}

// paint draws a shape with attributes alone, as web/chart/marks.css does with its class.
func paint(s shape, x, width float64) g.Node {
	rect := func(attrs ...g.Node) g.Node {
		return g.El("rect", number("x", x), number("y", s.y), h.Width(decimal(width)), number("height", s.height), g.Group(attrs))
	}
	from := func(dx float64, rest string, attrs ...g.Node) g.Node {
		return g.El("path", g.Attr("d", "M"+decimal(x+dx)+" "+decimal(s.y)+rest), g.Group(attrs))
	}
	switch s {
	case untouchable, preemptable:
		return rect(g.Attr("fill", "url(#"+idText(s.class, "")+")"))
	case unclassed:
		return rect(fill("used"), g.Attr("opacity", "0.4"))
	case asked:
		return rect(outline("line-strong"), g.Attr("stroke-dasharray", "3 2"))
	case refused:
		return rect(outline("marked"), g.Attr("stroke-dasharray", "3 2"), g.Attr("stroke-width", "1.5"))
	case toTake:
		return from(0, "m0 3v4h"+decimal(width)+"v-4", outline("marked"), g.Attr("stroke-width", "2"))
	case caret:
		return from(-5, "h10l-5 7z", fill("ideal"))
	case beyond:
		return from(2, "l5 4l-5 4z", fill("line-strong"))
	case tick:
		return block("ink", x-1, s.y, s.width, s.height)
	}
	return rect(fill(map[shape]string{track: "sunken", held: "used", doomed: "marked", dead: "error", minimum: "ink"}[s]))
}
