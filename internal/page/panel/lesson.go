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

// The variables of a lesson in progress. A trainer's own lesson or course is kept whole, so that a link carries it.
const (
	lessonName = lesson.NameVar
	lessonText = lesson.TextVar
	// lessonPart is the index of the open lesson in a trainer's course.
	lessonPart   = "lesson.part"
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
	// entries lists the lessons of the course, and index is this one's place among them.
	entries []catalog.Entry
	index   int
	// own is the trainer's file, or nil in the site's course.
	own *lesson.Course
}

// course returns the lesson in progress, or nil.
func (f *frame) course() (*course, error) {
	if !f.isInLesson() {
		return nil, nil
	}
	c := &course{frame: f}
	read := c.readOwn
	if f.Vars[lessonName] != "" {
		read = c.readNamed
	}
	if err := read(); err != nil {
		return nil, err
	}
	page, _ := strconv.Atoi(f.Vars[lessonPage])
	c.page = min(max(page, 0), c.Pages()-1)
	c.answer, _ = strconv.Atoi(f.Vars[lessonAnswer])
	return c, nil
}

func (f *frame) isInLesson() bool { return f.Vars[lessonName] != "" || f.Vars[lessonText] != "" }

func (c *course) readNamed() error {
	name := c.frame.Vars[lessonName]
	c.entries = c.frame.lessons()
	c.index = slices.IndexFunc(c.entries, func(e catalog.Entry) bool { return e.Name == name })
	if c.index < 0 {
		return fmt.Errorf("there is no lesson %s", phrase.Quote(name))
	}
	text, err := c.text()
	if err != nil {
		return err
	}
	c.Lesson, err = lesson.Parse(text)
	return err
}

func (c *course) readOwn() (err error) {
	c.own, err = c.frame.ownCourse()
	if err != nil {
		return err
	}
	c.entries = c.own.Entries()
	index, _ := strconv.Atoi(c.frame.Vars[lessonPart])
	c.index = min(max(index, 0), len(c.entries)-1)
	c.Lesson = c.own.Lessons[c.index]
	return nil
}

// text is that of the file that the lesson is from.
func (c *course) text() (string, error) {
	if c.own != nil {
		return c.frame.Vars[lessonText], nil
	}
	return c.frame.file("scenarios/lessons/" + c.name() + ".yaml")
}

// name is what the lesson is ticked by.
func (c *course) name() string { return c.entries[c.index].Name }

func (c *course) isOwnCourse() bool { return c.own != nil && len(c.entries) > 1 }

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

func (f *frame) leaveLesson() {
	for _, key := range []string{lessonName, lessonText, lessonPart, lessonPage, lessonAnswer, lessonHint, lessonDraft} {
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
	name, text, part := f.Vars[lessonName], f.Vars[lessonText], f.Vars[lessonPart]
	f.open(stage.Scenario)
	f.Baseline = stage.Baseline
	f.Step = stage.Step
	f.Selection = scene.Select
	vars := map[string]string{
		lessonName: name, lessonText: text, lessonPart: part, lessonPage: strconv.Itoa(c.page), lessonAnswer: answer,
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

func (c *course) isLast() bool { return c.index == len(c.entries)-1 }

// goToLesson opens a page of another lesson of the same course.
func (c *course) goToLesson(index, number int) error {
	index = min(max(index, 0), len(c.entries)-1)
	f := c.frame
	if c.own == nil {
		f.Vars[lessonName] = c.entries[index].Name
	} else {
		f.Vars[lessonPart] = strconv.Itoa(index)
	}
	return inLesson((*course).turn)(f, page.Event{Value: strconv.Itoa(number)})
}

func (f *frame) hasDone(name string) bool {
	return slices.Contains(strings.Fields(f.Vars[link.LessonsDone]), name)
}

func (c *course) finish(page.Event) error {
	f := c.frame
	if verdict, err := c.Judge(f.Text); err != nil || !verdict.Solved() {
		return errors.New("the challenge is not met yet")
	}
	if !f.hasDone(c.name()) {
		f.Vars[link.LessonsDone] = strings.TrimSpace(f.Vars[link.LessonsDone] + " " + c.name())
	}
	if !c.isLast() {
		return c.goToLesson(c.index+1, 0)
	}
	var err error
	// A trainer's course is listed only while it is open.
	if !c.isOwnCourse() {
		err = closeLesson(f, page.Event{})
	}
	f.Vars["dialog"] = "lessons"
	return err
}

// newlyMet names the open lesson if the text meets its challenge and it has no tick yet.
func (f *frame) newlyMet() string {
	if !f.isInLesson() || !f.reportIsCurrent() {
		return ""
	}
	name := memo(f, fmt.Sprint("met", []string{f.Vars[lessonName], f.Vars[lessonPart], f.Vars[lessonPage]}), func() string {
		c, err := f.course()
		if err != nil || c.page < c.Pages()-1 || f.hasDone(c.name()) {
			return ""
		}
		if verdict, err := c.Judge(f.Text); err != nil || !verdict.Solved() {
			return ""
		}
		return c.name()
	})
	if f.hasDone(name) {
		return ""
	}
	return name
}
