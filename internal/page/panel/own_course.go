package panel

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

func startOwnLesson(f *frame, e page.Event) error { return f.openOwnLesson(e.Form["text"]) }

// openOwnLesson opens a trainer's lesson or course if it passes its checks, and otherwise shows what is wrong beside its text.
func (f *frame) openOwnLesson(text string) error {
	if len(text) > lesson.MaxCourseBytes || strings.TrimSpace(text) == "" {
		_, err := lesson.ParseCourse(text)
		return err
	}
	if len(f.lessonFaults(text)) > 0 {
		f.Vars[lessonDraft] = text
		f.Vars["dialog"] = "lessons"
		return nil
	}
	f.leaveLesson()
	f.Vars[lessonText] = text
	return firstPage(f, page.Event{})
}

func (f *frame) lessonFaults(text string) []error {
	return memo(f, "lesson faults "+text, func() []error {
		c, err := lesson.ParseCourse(text)
		if err != nil {
			return []error{err}
		}
		return c.Verify()
	})
}

// joinedLessons makes files into one course, in the order of their names. It is "" unless all of them are lessons.
func joinedLessons(files []page.File) string {
	const separator = "\x00"
	var keyed []string
	for _, file := range files {
		if !lesson.Is(file.Text) {
			return ""
		}
		keyed = append(keyed, sortingName(file.Name)+separator+withoutMark(file.Text))
	}
	// Strings are sorted, rather than files, because each kind of sort lengthens the download.
	slices.Sort(keyed)
	for i := range keyed {
		_, keyed[i], _ = strings.Cut(keyed[i], separator)
	}
	return strings.Join(keyed, "\n---\n")
}

// sortingName pads the first number in a name with zeros, so that day2 comes before day10.
func sortingName(name string) string {
	const digits, width = "0123456789", 9
	name = strings.ToLower(name)
	start := strings.IndexAny(name, digits)
	if start < 0 {
		return name
	}
	length := len(name[start:]) - len(strings.TrimLeft(name[start:], digits))
	return name[:start] + strings.Repeat("0", max(width-length, 0)) + name[start:]
}

// ownCourse is the trainer's file that is open. It is read once, and kept as the pages turn.
func (f *frame) ownCourse() (*lesson.Course, error) {
	kept := &f.session.ownCourse
	if text := f.Vars[lessonText]; kept.text != text || text == "" {
		kept.text = text
		kept.course, kept.err = lesson.ParseCourse(text)
	}
	return kept.course, kept.err
}

// parsedCourse is what came of reading a text.
type parsedCourse struct {
	text   string
	course *lesson.Course
	err    error
}

// openPart opens the lesson of the course whose index the event holds.
func (c *course) openPart(e page.Event) error {
	index, _ := strconv.Atoi(e.Value)
	return c.goToLesson(index, 0)
}

// ownCourseList lists the lessons of a trainer's course while one of them is open.
func ownCourseList(f *frame) g.Node {
	c, _ := f.course()
	if c == nil || !c.isOwnCourse() {
		return nil
	}
	var items g.Group
	for i, e := range c.entries {
		items = append(items, courseItem(f, i, e, "lesson.part", strconv.Itoa(i)))
	}
	return g.Group{h.H3(g.Text(c.own.Title)), h.Ol(items), h.H3(g.Text("yarnlab's own course"))}
}

func ownLessonForm(f *frame) g.Node {
	var faults g.Node
	if draft := f.Vars[lessonDraft]; draft != "" {
		faults = h.Div(h.Role("alert"), h.Ul(h.Class("yl-faults"),
			g.Map(f.lessonFaults(draft), func(err error) g.Node { return h.Li(g.Text(err.Error())) })))
	}
	text := cmp.Or(f.Vars[lessonDraft], f.Vars[lessonText])
	return h.Details(h.ID("own-lesson"), g.If(faults != nil, g.Attr("open")),
		h.Summary(g.Text("Open a lesson of your own")),
		h.Form(h.Class("stack"), h.Data("action", "lesson.own"),
			h.Label(h.For("own-lesson-text"), g.Text("Paste the YAML of a lesson or a course, or drop its files on the page. "+
				"Every page is played and checked first; once it is open, a share link carries it.")),
			h.Textarea(h.ID("own-lesson-text"), h.Name("text"), h.Rows("10"), h.Required(), widget.Verbatim(), g.Text("\n"+text)),
			faults,
			h.Div(h.Button(h.Type("submit"), g.Text("Check and open")))))
}
