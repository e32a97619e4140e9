package statistics

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// The lines are drawn in a box of this size, which is then stretched.
const boxWidth, boxHeight = 1000, 100

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', 1, 64) }

func count64(n int64) string { return strconv.FormatInt(n, 10) }

func percent(part, whole int64) string {
	return strconv.FormatFloat(100*float64(part)/float64(max(whole, 1)), 'f', 2, 64) + "%"
}

// useCharts draws the chosen queue's memory, and each further resource that the cluster has.
func (p Panel) useCharts() g.Node {
	if len(p.Of.Use) == 0 {
		return nil
	}
	var sizes []resource.Amount
	for _, u := range p.Run.Cluster.Use {
		sizes = append(sizes, u.Guaranteed)
	}
	kinds := slices.DeleteFunc(resource.KindsOf(sizes...), func(kind resource.Kind) bool { return kind == resource.VCores })
	return g.Map(kinds, p.useChart)
}

func amountOf(n int64, kind resource.Kind) string {
	if kind == resource.Memory {
		return gigabytes(n)
	}
	return phrase.Resource(float64(n), kind)
}

// useChart draws one resource over the whole run. A click goes to that time.
func (p Panel) useChart(kind resource.Kind) g.Node {
	use := p.Of.Use
	var ghost []report.Use
	if p.Baseline != nil && p.Baseline.Of(p.Of.Path) != nil {
		ghost = p.Baseline.Of(p.Of.Path).Use
	}
	top := scaleOf(use, ghost, kind)
	line := func(class string, use []report.Use, intervalMs int64, figure func(report.Use) int64, end string) g.Node {
		return g.El("path", h.Class(class), g.Attr("d", stepPath(use, intervalMs, p.Run.EndMs, top, figure)+end))
	}
	used := func(u report.Use) int64 { return u.Used.Get(kind) }
	asked := func(u report.Use) int64 { return u.Used.Get(kind) + u.Pending.Get(kind) }
	guaranteed := func(u report.Use) int64 { return u.Guaranteed.Get(kind) }
	const toFloor = "V100H0Z"
	intervalMs := p.Run.UseIntervalMs
	promise := "guarantee"
	if p.Of.Path == "" {
		promise = "size"
	}
	name := "Memory"
	if kind != resource.Memory {
		name = phrase.ResourceName(kind)
	}
	return h.Div(h.Class("ex-use"), h.H3(g.Text(name+" in "+theName(p.Of))),
		h.Div(h.Class("ex-use-plot"), h.Role("img"),
			h.Aria("label", name+" over time in "+theName(p.Of)+", "+amountOf(p.Of.MeanUsed.Get(kind), kind)+" on average"),
			h.SVG(h.Class("yl-lines"), g.Attr("viewBox", "0 0 1000 100"), g.Attr("preserveAspectRatio", "none"),
				line("ex-asked", use, intervalMs, asked, toFloor),
				line("ex-held", use, intervalMs, used, toFloor),
				g.Iff(len(ghost) > 0, func() g.Node { return line("ex-ghost", ghost, p.Baseline.UseIntervalMs, used, "") }),
				line("yl-line-guaranteed", use, intervalMs, guaranteed, "")),
			h.SVG(h.Class("ex-use-axes"), g.El("text", g.Attr("y", "-4"), g.Text(amountOf(top, kind))), p.timeAxis(), p.seekTargets(kind))),
		h.P(h.Class("ex-keys"), key("is-held", "used"), key("is-asked", "pending"), key("is-promise", promise),
			g.If(len(ghost) > 0, key("is-ghost", "baseline")), h.Span(g.Text("means of "+phrase.Time(intervalMs))),
			widget.Button("ex-link", "stats.save", string(Use), "", h.Title("Download the use over time as CSV"), g.Text("CSV"))))
}

func key(class, label string) g.Node { return h.Span(h.Class("ex-key "+class), g.Text(label)) }

// scaleOf leaves some room for what is pending, which may be far more than the cluster has and is then cut off.
func scaleOf(use, ghost []report.Use, kind resource.Kind) int64 {
	var held, asked int64
	for _, u := range use {
		held = max(held, u.Used.Get(kind), u.Guaranteed.Get(kind))
		asked = max(asked, u.Used.Get(kind)+u.Pending.Get(kind))
	}
	for _, u := range ghost {
		held = max(held, u.Used.Get(kind))
	}
	return max(held, min(asked, held*3/2), 1)
}

// stepPath holds each value for its stretch of time, and is never smoothed.
func stepPath(use []report.Use, intervalMs, endMs, top int64, figure func(report.Use) int64) string {
	var d strings.Builder
	last := ""
	for i, u := range use {
		fromMs := int64(i) * intervalMs
		y := decimal(boxHeight * (1 - float64(min(figure(u), top))/float64(top)))
		if i == 0 {
			d.WriteString("M0 " + y)
		} else if y != last && fromMs < endMs {
			d.WriteString("H" + decimal(boxWidth*float64(fromMs)/float64(endMs)) + "V" + y)
		}
		last = y
	}
	return d.String() + "H" + decimal(boxWidth*min(float64(int64(len(use))*intervalMs)/float64(endMs), 1))
}

// timeAxis has up to five round times.
func (p Panel) timeAxis() g.Node {
	const hour = 3600
	var gapMs int64
	for _, seconds := range []int64{1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, hour, 2 * hour, 3 * hour, 6 * hour, 12 * hour} {
		gapMs = seconds * 1000
		if 5*gapMs >= p.Run.EndMs {
			break
		}
	}
	for 5*gapMs < p.Run.EndMs {
		gapMs *= 2
	}
	var ticks g.Group
	// A label at the very end would be cut off.
	for atMs := int64(0); atMs < p.Run.EndMs*9/10; atMs += gapMs {
		x := g.Attr("x", percent(atMs, p.Run.EndMs))
		ticks = append(ticks, g.El("rect", h.Class("ex-tick"), x, g.Attr("y", "100%"), h.Width("1"), h.Height("12")),
			g.El("text", x, g.Attr("y", "100%"), g.Attr("dx", "4"), g.Attr("dy", "14"), g.Text(phrase.Time(atMs))))
	}
	return ticks
}

// seekTargets has the cursor, and lets a pointer choose another time. The keyboard has the scrubber for that.
func (p Panel) seekTargets(kind resource.Kind) g.Node {
	endMs, intervalMs := p.Run.EndMs, p.Run.UseIntervalMs
	targets := g.Group{g.El("rect", h.Class("ex-cursor"), g.Attr("x", percent(min(p.NowMs, endMs), endMs)), h.Width("1.5"), h.Height("100%"))}
	for i, u := range p.Of.Use {
		fromMs := int64(i) * intervalMs
		words := phrase.Time(fromMs) + ": " + amountOf(u.Used.Get(kind), kind) + " used, " + amountOf(u.Pending.Get(kind), kind) + " pending"
		targets = append(targets, g.El("rect", g.Attr("x", percent(fromMs, endMs)), h.Width(percent(min(intervalMs, endMs-fromMs), endMs)),
			h.Height("100%"), widget.Action("step", "", count64(fromMs/p.StepMs)), g.El("title", g.Text(words))))
	}
	return targets
}
