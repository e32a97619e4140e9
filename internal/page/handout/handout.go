// Package handout writes a course as one HTML document to print: each lesson's text with its figures and charts, its
// question and challenge to work on paper, and the answers on a sheet of their own.
package handout

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/internal/view"
)

//go:embed handout.css
var style string

// Write writes the handout of a course. It writes nothing if a scene does not run.
func Write(w io.Writer, course *lesson.Course) error {
	var lessons, answers g.Group
	for i, l := range course.Lessons {
		s := &sheet{Lesson: l, title: l.Title}
		if len(course.Lessons) > 1 {
			s.title = strconv.Itoa(i+1) + ". " + l.Title
		}
		answers = append(answers, s.answers())
		lessons = append(lessons, s.lesson(s.title != course.Title))
		if s.err != nil {
			return fmt.Errorf("%s: %w", s.title, s.err)
		}
	}
	return h.Doctype(h.HTML(h.Lang("en"),
		h.Head(
			h.Meta(h.Charset("utf-8")),
			h.Meta(g.Attr("http-equiv", "Content-Security-Policy"),
				h.Content("default-src 'none'; style-src 'unsafe-inline'; img-src data:")),
			h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
			h.TitleEl(g.Text(course.Title)),
			h.StyleEl(g.Raw(style))),
		h.Body(h.Main(
			h.H1(g.Text(course.Title)),
			h.P(h.Class("muted"), g.Text("The figures are yarnlab's, for the schedulers of Hadoop YARN "+engine.Hadoop+", unless a scenario names another release.")),
			lessons,
			h.Section(h.Class("answers"), h.H2(g.Text("Answers")), answers))),
	)).Render(w)
}

// sheet draws one lesson, and keeps the first error.
type sheet struct {
	*lesson.Lesson
	title string
	// terms are the words of the glossary that the text has used, and picture is the last one drawn.
	terms   []string
	picture string
	err     error
}

// scene is a scene with its run. The stage is nil if that failed.
type scene struct {
	*sheet
	stage *lesson.Stage
}

func (s *sheet) play(of *lesson.Scene) scene {
	stage, err := s.Stage(of)
	if err != nil {
		s.fail(err)
		return scene{sheet: s}
	}
	return scene{s, stage}
}

func (s *sheet) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// lesson draws the learner's pages. Under a course of the same name, the lesson's own title would only repeat it.
func (s *sheet) lesson(isTitled bool) g.Node {
	s.picture = ""
	heading, title := h.H2, g.Node(nil)
	if isTitled {
		heading = h.H3
		title = h.H2(g.Text(s.title))
	}
	var parts g.Group
	part := func(name string, body ...g.Node) {
		parts = append(parts, h.Div(h.Class("part"), heading(h.Class("label"), g.Text(name)), g.Group(body)))
	}
	for i := range s.Steps {
		step := s.play(&s.Steps[i])
		part("Step "+strconv.Itoa(i+1), step.paragraphs(s.Steps[i].Text), step.chart())
	}

	question := s.play(&s.Question.Scene)
	part("Predict", question.paragraphs(s.Question.Text),
		h.Ul(h.Class("boxes"), g.Map(s.Question.Choices, func(choice string) g.Node { return h.Li(g.Text(choice)) })),
		question.chart())

	challenge := s.play(&s.Challenge.Scene)
	part("Challenge", challenge.paragraphs(s.Challenge.Text),
		h.Ul(h.Class("boxes"), g.Map(s.Challenge.Goals, func(goal lesson.Goal) g.Node { return h.Li(challenge.prose(goal.Text)) })),
		h.P(g.Text("You may change: "), h.Code(g.Text(strings.Join(s.Challenge.MayChange, ", ")))),
		challenge.chart())
	if challenge.stage != nil {
		part("The challenge's scenario", h.Pre(g.Text(engine.WithoutSecrets(challenge.stage.Scenario))))
	}
	if len(s.terms) > 0 {
		slices.Sort(s.terms)
		part("Terms", h.Dl(g.Map(s.terms, func(term string) g.Node {
			return g.Group{h.Dt(g.Text(term)), h.Dd(g.Text(view.Definition(term)))}
		})))
	}
	return h.Section(h.Class("lesson"), title, parts)
}

func (s *sheet) answers() g.Node {
	reveal, challenge := s.play(&s.Question.Reveal), s.play(&s.Challenge.Scene)
	return h.Div(h.Class("part"), h.H3(g.Text(s.title)),
		h.P(h.Strong(g.Text("Prediction: "+s.Question.Choices[s.Question.Answer-1]))),
		reveal.paragraphs(s.Question.Reveal.Text),
		reveal.chart(),
		h.P(h.Strong(g.Text("Challenge"))),
		challenge.paragraphs(s.Challenge.Hint),
		g.Map(s.Challenge.Solution, func(e lesson.Edit) g.Node {
			return h.P(g.Text("Replace "), h.Code(g.Text(strings.TrimSpace(e.From))),
				g.Text(" with "), h.Code(g.Text(strings.TrimSpace(e.To))))
		}))
}

func (s scene) paragraphs(text string) g.Node {
	var all g.Group
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			all = append(all, h.P(s.prose(line)))
		}
	}
	return all
}

func (s scene) prose(text string) g.Node {
	if s.stage == nil {
		return nil
	}
	spans, err := s.stage.Prose(text)
	s.fail(err)
	return g.Map(spans, func(span lesson.Span) g.Node {
		switch span.Kind {
		case lesson.Code:
			return h.Code(g.Text(span.Text))
		case lesson.Strong, lesson.Figure:
			return h.Strong(g.Text(span.Text))
		case lesson.Term:
			s.useTerm(strings.ToLower(span.Text))
			return h.Em(g.Text(span.Text))
		}
		return g.Text(span.Text)
	})
}

// useTerm lists a term once, whether the text has it in the singular or the plural.
func (s *sheet) useTerm(term string) {
	definition := view.Definition(term)
	isListed := slices.ContainsFunc(s.terms, func(listed string) bool { return view.Definition(listed) == definition })
	if definition != "" && !isListed {
		s.terms = append(s.terms, term)
	}
}

// chart is the scene's picture, unless that is the same as the one before.
func (s scene) chart() g.Node {
	if s.stage == nil {
		return nil
	}
	var svg bytes.Buffer
	s.fail(s.stage.WriteSVG(&svg))
	if svg.String() == s.picture {
		return nil
	}
	s.picture = svg.String()
	return h.Img(h.Src("data:image/svg+xml;base64,"+base64.StdEncoding.EncodeToString(svg.Bytes())),
		h.Alt("The queues and apps at "+s.stage.Time()))
}
