package panel

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
)

// The variables of a lesson in progress. A trainer's own lesson is kept whole, so that a link carries it.
const (
	lessonName   = "lesson.name"
	lessonText   = "lesson.text"
	lessonPage   = link.LessonPage
	lessonAnswer = "lesson.answer"
	lessonHint   = "lesson.hint"
	lessonDraft  = "lesson.draft"
)

// startLesson opens a lesson at the page that its address names, which counts from 1, or else at the first.
func startLesson(f *frame, e page.Event) error {
	params := link.Params(e.Address)
	number, _ := strconv.Atoi(params.Get("page"))
	f.leaveLesson()
	f.Vars[lessonName] = e.Value
	turn := inLesson(func(c *course, _ page.Event) error { return c.turnTo(strconv.Itoa(number-1), params.Get("answer")) })
	return turn(f, e)
}

func startOwnLesson(f *frame, e page.Event) error { return f.openOwnLesson(e.Form["text"]) }

// closeLesson keeps the scenario, at an address of its own, so that a reload stays out of the lesson and Back returns.
func closeLesson(f *frame, _ page.Event) error {
	f.leaveLesson()
	return f.openLink(link.Encode(f.Lasting()))
}

func (c *course) turn(e page.Event) error { return c.turnTo(e.Value, "") }

func (c *course) choose(e page.Event) error {
	if c.answer > 0 {
		return nil
	}
	return c.turnTo(strconv.Itoa(len(c.Steps)), e.Value)
}

func (c *course) solve(_ page.Event) (err error) {
	c.frame.Text, err = c.Solved()
	return err
}

// restart takes back the learner's edits of this page.
func (c *course) restart(page.Event) error {
	stage, err := c.Stage(c.scene())
	if err != nil {
		return err
	}
	c.frame.Text = stage.Scenario
	c.frame.Step = stage.Step
	return nil
}

// course is a lesson, and the learner's place in it.
type course struct {
	*lesson.Lesson
	frame *frame
	// answer counts from 1, and is 0 until the question is answered.
	page, answer int
}

// course returns the lesson in progress, or nil.
func (f *frame) course() (*course, error) {
	source := f.Vars[lessonText]
	if name := f.Vars[lessonName]; name != "" {
		if !slices.ContainsFunc(f.lessons(), func(e catalog.Entry) bool { return e.Name == name }) {
			return nil, fmt.Errorf("there is no lesson %s", phrase.Quote(name))
		}
		text, err := f.file("scenarios/lessons/" + name + ".yaml")
		if err != nil {
			return nil, err
		}
		source = text
	}
	if source == "" {
		return nil, nil
	}
	l, err := lesson.Parse(source)
	if err != nil {
		return nil, err
	}
	page, _ := strconv.Atoi(f.Vars[lessonPage])
	answer, _ := strconv.Atoi(f.Vars[lessonAnswer])
	page = min(max(page, 0), l.Pages()-1)
	return &course{Lesson: l, frame: f, page: page, answer: answer}, nil
}

// lessons lists the course. It is empty where the site cannot be reached.
func (f *frame) lessons() []catalog.Entry {
	text, _ := f.file(catalog.Lessons)
	entries, _ := catalog.Parse(text)
	return entries
}

// inLesson guards an action that needs an open lesson.
func inLesson(handle func(*course, page.Event) error) handler {
	return func(f *frame, e page.Event) error {
		c, err := f.course()
		switch {
		case err != nil:
			return err
		case c == nil:
			return errors.New("no lesson is open")
		}
		return handle(c, e)
	}
}

var firstPage = inLesson(func(c *course, _ page.Event) error { return c.turnTo("0", "") })

// openOwnLesson opens a trainer's lesson if it passes its checks, and otherwise shows what is wrong beside its text.
func (f *frame) openOwnLesson(text string) error {
	if len(text) > lesson.MaxBytes || strings.TrimSpace(text) == "" {
		_, err := lesson.Parse(text)
		return err
	}
	if len(lessonFaults(text)) > 0 {
		f.Vars[lessonDraft] = text
		f.Vars["dialog"] = "lessons"
		return nil
	}
	f.leaveLesson()
	f.Vars[lessonText] = text
	return firstPage(f, page.Event{})
}

func lessonFaults(text string) []error {
	l, err := lesson.Parse(text)
	if err != nil {
		return []error{err}
	}
	return l.Verify()
}

func (f *frame) leaveLesson() {
	for _, key := range []string{lessonName, lessonText, lessonPage, lessonAnswer, lessonHint, lessonDraft} {
		delete(f.Vars, key)
	}
}

func (c *course) scene() *lesson.Scene { return c.Page(c.page, c.answer > 0) }

// turnTo sets the playground up as a page of the lesson wants it.
func (c *course) turnTo(page, answer string) error {
	c.page, _ = strconv.Atoi(page)
	c.page = min(max(c.page, 0), c.Pages()-1)
	c.answer, _ = strconv.Atoi(answer)
	isAnswered := c.page == len(c.Steps) && c.answer >= 1 && c.answer <= len(c.Question.Choices)
	if !isAnswered {
		c.answer = 0
		answer = ""
	}
	scene := c.scene()
	stage, err := c.Stage(scene)
	if err != nil {
		return err
	}
	f := c.frame
	name, text := f.Vars[lessonName], f.Vars[lessonText]
	f.open(stage.Scenario)
	f.Baseline = stage.Baseline
	f.Step = stage.Step
	f.Selection = scene.Select
	vars := map[string]string{
		lessonName: name, lessonText: text, lessonPage: strconv.Itoa(c.page), lessonAnswer: answer,
		phaseVar: scene.Phase, "source": scene.Pane, chartsVar: strings.Join(scene.Charts, " "),
	}
	if scene.Phase != "" {
		vars["tab"] = "phases"
	} else if scene.Select != "" {
		vars["tab"] = "why"
	}
	if scene.Pane == settingsTab {
		vars[formSearch] = c.Challenge.MayChange[0]
	}
	for key, value := range vars {
		if value != "" {
			f.Vars[key] = value
		}
	}
	f.effects.Opened.Address = c.address()
	return nil
}

// address opens this page again. That of a trainer's own lesson holds the whole lesson.
func (c *course) address() string {
	name := c.frame.Vars[lessonName]
	if name == "" {
		return link.Encode(c.frame.Lasting())
	}
	address := "lesson=" + url.QueryEscape(name)
	if c.page > 0 {
		address += "&page=" + strconv.Itoa(c.page+1)
	}
	if c.answer > 0 {
		address += "&answer=" + strconv.Itoa(c.answer)
	}
	return address
}

// next is the lesson after this one in the course, or nil.
func (c *course) next() *catalog.Entry {
	entries := c.frame.lessons()
	if i := c.place(); i > 0 && i < len(entries) {
		return &entries[i]
	}
	return nil
}

// place counts from 1. It is 0 for a trainer's own lesson.
func (c *course) place() int {
	name := c.frame.Vars[lessonName]
	return 1 + slices.IndexFunc(c.frame.lessons(), func(e catalog.Entry) bool { return e.Name == name })
}

func (f *frame) hasDone(name string) bool {
	return slices.Contains(strings.Fields(f.Vars[link.LessonsDone]), name)
}

func (c *course) finish(page.Event) error {
	f := c.frame
	if verdict, err := c.Judge(f.Text); err != nil || !verdict.Solved() {
		return errors.New("the challenge is not met yet")
	}
	if name := f.Vars[lessonName]; name != "" && !f.hasDone(name) {
		f.Vars[link.LessonsDone] = strings.TrimSpace(f.Vars[link.LessonsDone] + " " + name)
	}
	if next := c.next(); next != nil {
		return startLesson(f, page.Event{Value: next.Name})
	}
	err := closeLesson(f, page.Event{})
	f.Vars["dialog"] = "lessons"
	return err
}

// newlyMet names the open lesson if the text meets its challenge and it has no tick yet.
func (f *frame) newlyMet() string {
	name := f.Vars[lessonName]
	if name == "" || f.hasDone(name) || !f.reportIsCurrent() {
		return ""
	}
	return memo(f, "met "+name+" "+f.Vars[lessonPage], func() string {
		c, err := f.course()
		if err != nil || c.page < c.Pages()-1 {
			return ""
		}
		if verdict, err := c.Judge(f.Text); err != nil || !verdict.Solved() {
			return ""
		}
		return name
	})
}
