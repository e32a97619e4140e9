package panel

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

func stepper(f *frame) g.Node {
	controls := f.session.request.Controls
	steps := f.report.Steps
	last := len(steps) - 1
	now := phrase.Time(f.current().TimeMs)
	button := func(action, name string, off bool) g.Node {
		return widget.Button("quiet icon", action, "", "", widget.Named(name), disabled(off), widget.Icon(action))
	}
	icon, label := "play", "Play"
	if controls.Playing {
		icon = "pause"
		label = "Pause"
	}
	return h.Div(h.Class("stepper"), h.Role("group"), h.Aria("label", "Time"),
		h.Div(h.Class("transport"),
			button("reset", "Reset", f.Step == 0 && f.session.good.beyond == 0),
			button("back", "Step back", f.Step == 0),
			widget.Button("primary play", "play", "", "", widget.Icon(icon), h.Span(g.Text(label))),
			button("forward", "Step forward", false),
			button("next-event", "Next event", f.Step == last && f.report.Settled)),
		h.Div(h.Class("scrubber"),
			h.Input(h.Type("range"), h.Aria("label", "Step"), h.Aria("valuetext", now), widget.Action("step", "", ""),
				h.Min("0"), h.Max(strconv.Itoa(last)), h.Value(strconv.Itoa(f.Step)), widget.Verbatim()),
			f.history().Marks(), notePins(f)),
		h.Span(h.Class("clock"), h.Strong(g.Text(now)),
			g.If(last > 0, h.Span(g.Text(" of "+phrase.Time(steps[last].TimeMs))))),
		g.If(!f.embed, h.Select(h.Class("speed"), widget.Named("Speed of play"), widget.Action("speed", "", ""),
			g.Map([]string{"0.5", "1", "2", "5", "20"}, func(speed string) g.Node {
				return option(speed, speed+"×", strconv.FormatFloat(controls.Speed, 'f', -1, 64))
			}))),
	)
}
