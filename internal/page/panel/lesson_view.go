package panel

import (
	"fmt"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/internal/page/shell"
	"github.com/yarnlab/yarnlab/internal/view"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// lessonPanel is drawn once for each report and place in the lesson, since it runs the lesson's scenario.
func lessonPanel(f *frame) g.Node {
	if !f.isInLesson() {
		return nil
	}
	key := fmt.Sprint("lesson", f.Text == f.ran,
		[]string{f.Vars[lessonName], f.Vars[lessonText], f.Vars[lessonPart], f.Vars[lessonPage], f.Vars[lessonAnswer], f.Vars[lessonHint]})
	return g.Raw(memo(f, key, func() string {
		c, err := f.course()
		var stage *lesson.Stage
		if err == nil {
			stage, err = c.Stage(c.scene())
		}
		if err != nil {
			return shell.HTML(lessonFrame("Lesson", "This lesson cannot be shown", h.P(g.Text(page.Sentence(err.Error())))))
		}
		sheet := lessonSheet{course: c, stage: stage}
		if sheet.isEdited() {
			sheet.live = stage.Following(f.report)
		}
		return shell.HTML(sheet.draw())
	}))
}

func lessonFrame(place, title string, body ...g.Node) g.Node {
	return h.Section(h.ID("lesson"), h.Class("yl-lesson"), h.Aria("label", "Lesson"),
		h.Div(h.Class("yl-lesson-head"),
			h.Div(h.P(g.Text(place)), h.H2(g.Text(title))),
			widget.Button("quiet icon small", "lesson.close", "", "", widget.Named("Leave the lesson"), widget.Icon("close"))),
		g.Group(body))
}

// lessonSheet is one page of a lesson, with the run that its figures come from.
type lessonSheet struct {
	*course
	stage *lesson.Stage
	// live is the stage with the learner's edits, or nil.
	live *lesson.Stage
}

func (s lessonSheet) draw() g.Node {
	place := "Your own lesson"
	if s.own == nil || s.isOwnCourse() {
		place = fmt.Sprintf("Lesson %d of %d", s.index+1, len(s.entries))
	}
	body := s.paragraphs(s.scene().Text)
	onward := s.onward("primary", "Next")
	switch {
	case s.page > len(s.Steps):
		body, onward = s.challenge()
	case s.page == len(s.Steps) && s.answer > 0:
		body = s.reveal()
	case s.page == len(s.Steps):
		body = s.question()
		onward = s.onward("quiet", "Skip")
	}
	if s.isEdited() && s.page <= len(s.Steps) {
		body = g.Group{h.P(h.Class("yl-hint"), g.Text("You changed the scenario. The figures follow it; the words may not. "),
			widget.Button("link", "lesson.restart", "", "", g.Text("Change it back"))), body}
	}
	back := widget.Button("quiet", "lesson.page", "", strconv.Itoa(max(s.page-1, 0)),
		h.ID("lesson-back"), g.If(s.page == 0, h.Disabled()), g.Text("Back"))
	needsEditor := s.page > len(s.Steps) || s.scene().Pane != ""
	return lessonFrame(place, s.Title, g.If(needsEditor, h.Data("edits", "")),
		h.Div(h.ID("lesson-body"), h.Class("yl-lesson-body"), h.Aria("live", "polite"), h.TabIndex("0"), h.Data("scrolls", ""), body),
		h.Div(h.Class("yl-lesson-foot"), s.dots(), back, onward))
}

// isEdited reports whether the charts show another scenario than the page's own.
func (s lessonSheet) isEdited() bool { return s.frame.report != nil && s.frame.ran != s.stage.Scenario }

func (s lessonSheet) onward(class, label string) g.Node {
	return widget.Button(class, "lesson.page", "", strconv.Itoa(s.page+1), h.ID("lesson-next"), g.Text(label))
}

func (s lessonSheet) dots() g.Node {
	dots := make(g.Group, s.Pages())
	for i := range dots {
		name := "Step " + strconv.Itoa(i+1)
		switch i {
		case len(s.Steps):
			name = "Question"
		case len(s.Steps) + 1:
			name = "Challenge"
		}
		dots[i] = widget.Button("yl-dot", "lesson.page", "", strconv.Itoa(i),
			widget.Named(name), g.If(i == s.page, h.Aria("current", "step")))
	}
	return h.Div(h.Class("yl-dots"), h.Role("group"), h.Aria("label", "Pages of the lesson"), dots)
}

func (s lessonSheet) paragraphs(text string) g.Node {
	return g.Map(strings.Split(strings.TrimSpace(text), "\n"), func(paragraph string) g.Node {
		return g.If(paragraph != "", h.P(s.prose(paragraph)))
	})
}

func (s lessonSheet) prose(text string) g.Node {
	spans, err := s.stage.Prose(text)
	if s.live != nil {
		// A figure that the edit has done away with keeps the lesson's own value.
		if current, err := s.live.Prose(text); err == nil {
			spans = current
		}
	}
	if err != nil {
		return g.Text(page.Sentence(err.Error()))
	}
	return g.Map(spans, func(span lesson.Span) g.Node {
		switch span.Kind {
		case lesson.Code:
			return h.Code(g.Text(span.Text))
		case lesson.Strong:
			return h.Strong(g.Text(span.Text))
		case lesson.Term:
			return view.Term(span.Text)
		case lesson.Figure:
			return h.Strong(h.Class("yl-lesson-figure"), g.If(span.Link != "", h.Data("link", span.Link)), g.Text(span.Text))
		}
		return g.Text(span.Text)
	})
}

func (s lessonSheet) question() g.Node {
	return g.Group{h.H3(g.Text("Predict")), s.paragraphs(s.Question.Text), s.choices()}
}

func (s lessonSheet) reveal() g.Node {
	verdict := "Right"
	if s.answer != s.Question.Answer {
		verdict = "Not quite"
	}
	var asked g.Node
	if stage, err := s.Stage(&s.Question.Scene); err == nil {
		asked = h.Div(h.Class("yl-asked"), lessonSheet{course: s.course, stage: stage}.paragraphs(s.Question.Text))
	}
	return g.Group{h.H3(g.Text(verdict)), asked, s.choices(), s.paragraphs(s.Question.Reveal.Text)}
}

// choices offers the answers. Once one is chosen it stays, and so keeps the focus, beside the right one.
func (s lessonSheet) choices() g.Node {
	var buttons g.Group
	for i, choice := range s.Question.Choices {
		class, mark := "yl-answer", ""
		switch {
		case s.answer <= 0:
			// Every choice is still open.
		case i+1 == s.Question.Answer:
			class = "yl-answer is-right"
			mark = "✓ "
		case i+1 == s.answer:
			class = "yl-answer is-wrong"
			mark = "✗ "
		default:
			continue
		}
		place := strconv.Itoa(i + 1)
		buttons = append(buttons, widget.Button(class, "lesson.answer", "", place,
			h.ID("lesson-answer-"+place), g.If(mark != "", widget.State("disabled", true)), g.Text(mark+choice)))
	}
	return h.Div(h.ID("lesson-answers"), h.Class("yl-answers"), h.Role("group"), h.Aria("label", "Your prediction"), buttons)
}

func (s lessonSheet) challenge() (body, onward g.Node) {
	f, c := s.frame, s.Challenge
	verdict, err := s.Judge(f.ran)
	judged := err == nil && f.ran == f.Text
	goals := make(g.Group, len(c.Goals))
	for i, goal := range c.Goals {
		met := judged && verdict.Met(i)
		progress := ""
		if judged && verdict.Forbidden == "" && !met {
			progress = shortfall(verdict.Unmet[i])
		}
		mark := h.Span(h.Class("yl-goal"), h.Role("img"), h.Aria("label", "Not met:"))
		if met {
			mark = h.Span(h.Class("yl-goal is-met"), h.Role("img"), h.Aria("label", "Met:"), g.Text("✓"))
		}
		goals[i] = h.Li(mark, h.Span(s.prose(goal.Text), g.If(progress != "", h.Small(g.Text(progress)))))
	}
	solved := judged && verdict.Solved()
	outcome := s.help()
	switch {
	case solved:
		outcome = h.Div(h.Class("yl-verdict is-right row spread"), h.Strong(g.Text("✓ Challenge met.")), s.startAgain())
	case judged && verdict.Forbidden != "":
		outcome = g.Group{h.P(h.Class("yl-verdict is-wrong"), g.Text("You changed "), h.Strong(g.Text(factName(verdict.Forbidden))),
			g.Text(", which this challenge does not allow.")), outcome}
	}
	label := "Finish"
	if !s.isLast() {
		label = "Next lesson"
	}
	// Not disabled outright, which would drop the keyboard's focus on arriving here.
	onward = widget.Button("primary", "lesson.finish", "", "",
		h.ID("lesson-next"), widget.State("disabled", !solved), g.Text(label))
	return g.Group{h.H3(g.Text("Challenge")), s.paragraphs(c.Text), h.Ul(h.Class("yl-goals"), goals), outcome}, onward
}

// shortfall words the figure that falls short of a goal: "At 9 s: queueA used 0 MB".
func shortfall(check *report.Check) string {
	field, isMemory := strings.CutSuffix(check.Field, ".memory")
	for _, prefix := range []string{"apps.", "queues.", "root."} {
		field = strings.TrimPrefix(field, prefix)
	}
	text := "At " + phrase.Time(check.AtMs) + ": " + strings.ReplaceAll(field, ".", " ") + " " + check.Got
	if _, err := strconv.Atoi(check.Got); isMemory && err == nil {
		text += " MB"
	}
	return text
}

// help offers a hint first, and the solution only after it.
func (s lessonSheet) help() g.Node {
	hinted := s.frame.Vars[lessonHint] != "" || s.Challenge.Hint == ""
	offer := widget.Button("quiet small", "set", lessonHint, "true", h.ID("lesson-help"), g.Text("Hint"))
	if hinted {
		offer = widget.Button("quiet small", "lesson.solve", "", "", h.ID("lesson-help"), g.Text("Show a solution"))
	}
	return g.Group{
		g.If(hinted, h.Div(h.Class("yl-hint"), s.paragraphs(s.Challenge.Hint))),
		h.Div(h.Class("row"), offer, s.startAgain()),
	}
}

func (s lessonSheet) startAgain() g.Node {
	return g.If(s.frame.Text != s.stage.Scenario, widget.Button("quiet small", "lesson.restart", "", "", g.Text("Start again")))
}

func courseDialog(f *frame) g.Node {
	var items g.Group
	for i, e := range f.lessons() {
		items = append(items, courseItem(f, i, e, "lesson.open", e.Name))
	}
	intro := "Each lesson takes a few minutes: some steps, a prediction, and a challenge that the engine checks."
	if items == nil {
		intro = "The lessons could not be loaded. Check your connection, and open this list again."
	}
	return h.Div(h.Class("yl-course"), h.P(g.Text(intro)), ownCourseList(f), h.Ol(items), ownLessonForm(f))
}

func courseItem(f *frame, index int, e catalog.Entry, action, value string) g.Node {
	number := h.Span(h.Class("yl-course-number"), g.Text(strconv.Itoa(index+1)))
	if f.hasDone(e.Name) {
		number = h.Span(h.Class("yl-course-number is-met"), h.Role("img"), h.Aria("label", "Done:"), g.Text("✓"))
	}
	return h.Li(widget.Button("yl-course-item", action, "", value,
		number, h.Span(h.Strong(g.Text(e.Title)), h.Small(g.Text(e.Summary)))))
}
