package inspect

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/explain"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// Why is an answer: the sentence, the working, the settings, and then the further questions. next is what the reader
// may do about it.
func Why(a *explain.Answer, next g.Node) g.Node {
	about, _ := subject.Parse(a.Subject)
	var because g.Node
	if a.Because != nil {
		because = working(*a.Because, a.TimeMs, about)
	}
	return h.Div(h.Class("ex ex-why"),
		h.Div(h.Class("ex-head"), crumbs(about, a.TimeMs), next),
		lede(a.Text), because, settings(a.Settings), parts(a.Parts),
		g.Map(a.Sections, func(s explain.Section) g.Node { return group(s.Title, entries(s, a.TimeMs, about)) }))
}

func crumbs(about subject.Subject, timeMs int64) g.Node {
	name := string(about.Kind) + " " + about.Name
	label := g.Text(name)
	if about.Figure != "" {
		label = g.Group{subjectLink(about.Whole().String(), name), g.Text(" › " + about.Figure)}
	}
	return h.P(h.Class("ex-crumbs"), label, g.Text(" at "+phrase.Time(timeMs)))
}

func parts(all []explain.Part) g.Node {
	return g.If(len(all) > 0, group("It is made of", h.Ul(h.Class("ex-parts"), g.Map(all, func(p explain.Part) g.Node {
		return h.Li(subjectLink(p.Subject, p.Name), g.Text(" "+p.Value))
	}))))
}

// entries lists decisions, each of which opens to its working.
func entries(s explain.Section, nowMs int64, about subject.Subject) g.Node {
	return g.Group{h.Ul(h.Class("ex-entries"), g.Map(s.Entries, func(e explain.Entry) g.Node {
		sentence := g.Group{g.If(e.TimeMs != nowMs, h.Span(h.Class("ex-time"), g.Text(phrase.Time(e.TimeMs)+" "))), g.Text(e.Text())}
		return h.Li(h.Class("is-"+string(e.Kind())), h.Data("link", ownerOf(e.Decision).String()),
			h.Details(h.Summary(sentence), working(e, nowMs, about)))
	})), omitted(s.Omitted)}
}

func ownerOf(d *report.Decision) subject.Subject {
	switch {
	case d.App != "":
		return subject.Subject{Kind: subject.App, Name: d.App}
	case d.Queue != "":
		return subject.Subject{Kind: subject.Queue, Name: report.QueueName(d.Queue, d.Partition)}
	}
	return subject.Subject{Kind: subject.Cluster}
}

func working(e explain.Entry, nowMs int64, about subject.Subject) g.Node {
	lines, diagnostic := e.Arithmetic(), e.Diagnostic()
	return h.Div(h.Class("ex-working"),
		g.If(len(lines) > 0, h.Ol(h.Class("ex-sums"), h.Aria("label", "The arithmetic"),
			g.Map(lines, func(line string) g.Node { return h.Li(g.Text(line)) }))),
		settings(e.Settings),
		g.If(diagnostic != "", h.Div(h.Class("ex-diagnostic"), h.Span(g.Text("The ResourceManager would say")), h.Samp(g.Text(diagnostic)))),
		trail(e, nowMs, about))
}

// trail names the decision, and leads on to its subjects and its step.
func trail(e explain.Entry, nowMs int64, about subject.Subject) g.Node {
	links := g.Group{h.Span(g.Text("reason "), h.Code(g.Text(e.Reason)))}
	if owner := ownerOf(e.Decision); owner != about.Whole() && owner.Name != "" {
		links = append(links, subjectLink(owner.String(), owner.Name))
	}
	if e.Containers.Count > 0 && e.App != "" {
		first := subject.Subject{Kind: subject.Container, Name: e.App + "/" + strconv.Itoa(e.Containers.First)}
		links = append(links, subjectLink(first.String(), containerRange(e.Containers)))
	}
	if e.TimeMs != nowMs {
		links = append(links, widget.Button("ex-link", "step", "", strconv.Itoa(e.Step), g.Text("go to "+phrase.Time(e.TimeMs))))
	}
	return h.P(h.Class("ex-trail"), links)
}

func containerRange(c report.Containers) string {
	if c.Count == 1 {
		return "container " + strconv.Itoa(c.First)
	}
	return "containers " + strconv.Itoa(c.First) + " to " + strconv.Itoa(c.First+c.Count-1)
}

func settings(all []*report.Setting) g.Node {
	return g.If(len(all) > 0, h.Ul(h.Class("ex-settings"), h.Aria("label", "The settings"), g.Map(all, func(s *report.Setting) g.Node {
		k, origin := knob.Of(s), explain.Provenance(s)
		return h.Li(
			h.Code(h.Title(s.Key), g.Text(k.Name()+" = "), h.B(g.Text(valueOf(s)))),
			g.If(origin != "", h.Span(h.Class("ex-origin"), g.Text(origin))),
			g.If(s.At.Line > 0, widget.LineLink("ex-link", s.At.Line, s.At.Column, "edit")),
			g.If(knob.Position{Knob: k, Value: s.Value}.Turns(),
				widget.Button("ex-link", "sweep.setting", "", k.Name(), h.Aria("label", "Sweep "+k.Name()), g.Text("sweep"))))
	})))
}

func valueOf(s *report.Setting) string {
	if s.Value == "" {
		return "unset"
	}
	return s.Value
}

// Phases walks one step. current is the name of the open phase, or empty for none.
func Phases(phases []explain.Phase, current string, timeMs int64) g.Node {
	var buttons g.Group
	body := Note("One step is several phases. Choose one to see its decisions, and the part of the chart that it sets.")
	next := 0
	for i, p := range phases {
		if string(p.Name) == current {
			next = i + 1
			body = g.Group{lede(p.Title + ". " + p.Text), entries(p.Section, timeMs, subject.Subject{}),
				g.If(len(p.Entries) == 0, Note("Nothing is decided in this phase at "+phrase.Time(timeMs)+"."))}
		}
		class := "ex-phase"
		if len(p.Entries) == 0 {
			class += " is-idle"
		}
		buttons = append(buttons, h.Li(widget.Button(class, "set", "why.phase", string(p.Name), widget.Pressed(string(p.Name) == current), g.Text(p.Title))))
	}
	label := "Next phase"
	if next == len(phases) {
		label = "Next step"
	}
	return h.Div(h.Class("ex ex-phases"),
		h.Div(h.Class("ex-head"), h.Ol(h.Class("ex-track"), h.Aria("label", "Phases"), buttons),
			widget.Button("small", "why.next-phase", "", "", h.ID("next-phase"), g.Text(label))),
		body)
}
