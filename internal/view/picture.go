package view

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

// The picture's layout, in pixels.
const (
	pictureWidth  = 880
	pictureMargin = 24
	nameWidth     = 150
	narrowestPlot = 40
	lineHeight    = 20
	// glyphWidth is a generous width of one character, since a file cannot measure its reader's fonts.
	glyphWidth = 7.2
)

// picture is a standalone SVG in the making, filled from the top down.
type picture struct {
	*scene
	nodes g.Group
	y     float64
	// ends holds the right edge of each column of the chart in hand.
	ends []float64
}

// SVG writes one step as a picture that needs no script, style sheet or font. It is light by its attributes,
// and dark in a viewer that reads styles and prefers dark.
func SVG(w io.Writer, r *report.Report, o Options) error {
	p := newPicture(r, o)
	p.paragraph(findingOf(r), "muted", 13)
	p.drawCluster()
	p.drawQueues()
	p.drawApps()
	p.drawLimits()
	p.y += lineHeight
	return p.write(w)
}

// ClusterSVG is SVG with only the cluster view, under one line of text.
func ClusterSVG(w io.Writer, r *report.Report, o Options, caption string) error {
	p := newPicture(r, o)
	p.y += lineHeight
	p.text(pictureMargin, p.y-6, clipped(caption, pictureWidth), "muted")
	p.y -= lineHeight / 2
	p.drawCluster()
	return p.write(w)
}

func newPicture(r *report.Report, o Options) *picture {
	p := &picture{scene: newScene(r, o), y: pictureMargin}
	p.paragraph(p.title(), "ink", 16)
	return p
}

func (p *picture) title() string { return titleOf(p.report) + ", at " + phrase.Time(p.step.TimeMs) }

func (p *picture) write(w io.Writer) error {
	r := p.report
	p.text(pictureWidth-pictureMargin, p.y, "yarnlab · Hadoop "+r.Hadoop, "muted", small, rightAligned)
	height := p.y + pictureMargin/2
	return h.SVG(g.Attr("xmlns", "http://www.w3.org/2000/svg"), number("width", pictureWidth), number("height", height),
		g.Attr("viewBox", "0 0 "+decimal(pictureWidth)+" "+decimal(height)), h.Class("yl-picture"), h.Role("img"),
		g.Attr("font-family", "-apple-system, BlinkMacSystemFont, 'Segoe UI', Inter, Roboto, Arial, sans-serif"), g.Attr("font-size", "13"),
		g.El("title", g.Text(table.Printable(p.title()))), g.El("desc", g.Text(table.Printable(findingOf(r)))),
		g.El("style", g.Raw(darkStyles())), patterns(fill("preemptable"), fill("untouchable")),
		g.El("rect", fill("surface"), h.Width("100%"), h.Height("100%"), g.Attr("rx", "10")), p.nodes).Render(w)
}

var (
	small        = g.Attr("font-size", "11.5")
	strong       = g.Attr("font-weight", "600")
	rightAligned = g.Attr("text-anchor", "end")
)

func (p *picture) text(x, y float64, text, colour string, attrs ...g.Node) {
	p.nodes = append(p.nodes, g.El("text", number("x", x), number("y", y), fill(colour), g.Group(attrs), g.Text(table.Printable(text))))
}

func clipped(text string, width float64) string {
	if fit := max(int(width/glyphWidth), 2); utf8.RuneCountInString(text) > fit {
		return string([]rune(text)[:fit-1]) + "…"
	}
	return text
}

// paragraph wraps text over at most three lines.
func (p *picture) paragraph(text, colour string, size float64) {
	width := (pictureWidth - 2*pictureMargin) * 13.5 / size
	var lines []string
	for _, word := range strings.Fields(text) {
		if n := len(lines) - 1; n >= 0 && (n == 2 || float64(len(lines[n])+len(word))*glyphWidth < width) {
			lines[n] = clipped(lines[n]+" "+word, width+2*glyphWidth)
		} else {
			lines = append(lines, clipped(word, width))
		}
	}
	for _, line := range lines {
		p.y += size * 1.45
		p.text(pictureMargin, p.y-size/2, line, colour, number("font-size", size), g.If(size > 13, strong))
	}
}

// heading starts a chart, and returns the width that its columns leave for the plot.
func (p *picture) heading(title string, columns []string) (plotWidth float64) {
	p.y += 36
	p.text(pictureMargin, p.y, title, "ink", strong)
	p.ends = make([]float64, len(columns))
	// However long the figures are, the columns leave room for a plot.
	widest := float64(pictureWidth-2*pictureMargin-nameWidth-narrowestPlot) / float64(len(columns))
	x := float64(pictureWidth - pictureMargin)
	for i, column := range slices.Backward(columns) {
		p.ends[i] = x
		p.text(x, p.y, column, "muted", small, rightAligned)
		needed := max(float64(len(column))*7, float64(len(p.unit.figure(p.queueScale()))+2)*glyphWidth) + 8
		x -= min(needed, widest)
	}
	p.nodes = append(p.nodes, block("line", pictureMargin, p.y+7, pictureWidth-2*pictureMargin, 1))
	p.y += 12
	return x - pictureMargin - nameWidth - 10
}

// line writes a row's name and figures, and moves below it.
func (p *picture) line(name string, indent float64, figures []string) {
	p.text(pictureMargin+indent, p.y+20, clipped(name, nameWidth-indent-6), "ink")
	for i, text := range figures {
		p.text(p.ends[i], p.y+20, text, cmp.Or(when(text == "0", "muted"), "ink"), rightAligned)
	}
	p.y += barHeight
}

func (p *picture) note(text string) {
	if text != "" {
		p.text(pictureMargin+nameWidth, p.y+8, clipped(text, pictureWidth-nameWidth), "muted", small)
		p.y += 14
	}
}

func (p *picture) omitted(shown, total int, noun string) {
	p.note(when(shown < total, phrase.Count(int64(shown))+" of "+phrase.Plural(total, noun)))
}

// bar draws marks, and the baseline's beneath them as a ghost.
func (p *picture) bar(width float64, scale int64, marks, ghost []mark) {
	place := func(marks []mark) g.Node {
		return g.Map(marks, func(m mark) g.Node {
			left, length := m.extent(scale)
			isAbsentPoint := m.width > 0 && m.from < 0
			isEmptySpan := m.width == 0 && length == 0
			if isAbsentPoint || isEmptySpan {
				return nil
			}
			return paint(m.shape, left*width, length*width)
		})
	}
	origin := func(dy float64) string {
		return "translate(" + decimal(pictureMargin+nameWidth) + " " + decimal(p.y+dy) + ")"
	}
	p.nodes = append(p.nodes, g.El("g", g.Attr("transform", origin(0)), place(marks)),
		g.If(ghost != nil, g.El("g", g.Attr("transform", origin(27)+" scale(1 0.5)"), g.Attr("opacity", "0.4"), place(ghost))))
}

func (p *picture) leaveRoomForGhost() {
	if p.base != nil {
		p.y += 14
	}
}

func (p *picture) drawQueues() {
	all := p.unfolded().queues
	shown := all[:min(len(all), p.rows("queues", queuesPerPage))]
	figures := headline(p.queues, false)
	scale := p.queueScale()
	base := p.baseQueues()
	var titles []string
	for _, f := range figures {
		titles = append(titles, f.title)
	}
	width := p.heading("Queues, in "+p.unit.label+when(p.Partition != "", ", on "+clipped(p.Partition, 100)), titles)
	p.note(when(p.killNote() != "", "Used and Pending are from after this step's kills, and the policy's figures from before them"))
	for _, q := range shown {
		var ghost []mark
		if was := base[q.Path]; was != nil {
			ghost = p.bullet(was, scale)
		}
		p.bar(width, scale, p.bullet(q, scale), ghost)
		var cells []string
		for _, f := range figures {
			cells = append(cells, p.unit.figure(p.unit.of(f.amount(q))))
		}
		p.line(scenario.ShortName(q.Path), float64(12*min(depth(q), deepestIndent)), cells)
		p.leaveRoomForGhost()
		intra := intraQueueText(q, p.intraQueueOn)
		p.note(when(intra != "", "intra-queue preemption "+intra))
	}
	p.omitted(len(shown), len(p.queues), "queue")
	p.legend(p.queueKeys(), when(p.base != nil, "faint: baseline"))
}

func (p *picture) legend(keys []legendKey, after string) {
	p.y += 20
	x := float64(pictureMargin)
	for _, k := range keys {
		at := "translate(" + decimal(x+min(k.shape.width, 1)*7) + " " + decimal(p.y-4-k.shape.y-k.shape.height/2) + ")"
		p.nodes = append(p.nodes, g.El("g", g.Attr("transform", at), paint(k.shape, 0, 14)))
		p.text(x+19, p.y, k.label, "muted", small)
		x += 32 + float64(len(k.label))*6
	}
	p.text(x, p.y, after, "muted", small)
}

func (p *picture) drawApps() {
	shown, matching := p.shownApps(p.step.Apps, p.rows("apps", appsPerPage))
	if len(shown) == 0 {
		return
	}
	var titles []string
	for _, f := range appChartFigures {
		titles = append(titles, f.title)
	}
	width, base := p.heading("Apps, in containers", titles), p.baseApps(shown)
	scale := withWaiting(containerScale(shown, base))
	for _, app := range shown {
		var ghost []mark
		if was := base[app.Name]; was != nil {
			ghost = stacked(was, scale)
		}
		p.bar(width, scale, stacked(app, scale), ghost)
		var cells []string
		for _, f := range appChartFigures {
			cells = append(cells, phrase.Count(int64(f.of(app))))
		}
		p.line(app.Name+" · "+scenario.ShortName(app.Queue), 0, cells)
		p.leaveRoomForGhost()
		p.note(when(app.State != report.Running, joined(": ", string(app.State), blockerWords[app.BlockedBy])))
	}
	p.omitted(len(shown), matching, "app")
	p.legend(stackedKeys, "")
}

func (p *picture) drawLimits() {
	shown, matching := p.shownLimits()
	if len(shown) == 0 {
		return
	}
	width := p.heading("AM share, in "+p.memoryUnit().label, []string{"Running", "Next AM", "AM limit"})
	base, scales := p.baseLimits(shown)
	for _, l := range shown {
		var ghost []mark
		if was := base[l.key()]; was != nil {
			ghost = was.marks()
		}
		p.bar(width, scales[l.unit], l.marks(), ghost)
		p.line(l.title(), 0, []string{l.unit.figure(l.unit.of(l.Used)), l.unit.figure(l.unit.of(l.Next)), l.unit.figure(l.unit.of(l.Limit))})
		p.leaveRoomForGhost()
		p.note(when(l.binds(), "holds "+l.NextApp+" back: "+l.excess()))
	}
	p.omitted(len(shown), matching, "limit")
	p.legend(limitKeys, "")
}
