package panel

import (
	"errors"
	"io"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/page/handout"
	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// teachingItems are the Share menu's ways to show the scenario to a class.
func teachingItems(f *frame) g.Node {
	label := "Pin a note to this step"
	if f.canPinNote() && f.noteText() != "" {
		label = "Edit this step's note"
	}
	return h.Div(h.Class("menu-group"),
		widget.Button("", "present", "", "", g.Text("Present"), h.Small(g.Text("large type, clicker keys"))),
		g.If(f.canPinNote() && !f.isInLesson(), widget.Button("", "set", "dialog", "note", g.Text(label))))
}

// lessonExports are offered while a lesson is open. For a trainer's course they hold all of its lessons.
var lessonExports = []export{
	{name: "handout", label: "Handout to print", suffix: "handout.html", mediaType: "text/html", write: writeHandout},
	{name: "lesson", label: "Lesson", suffix: "lesson.yaml", mediaType: "application/yaml", write: writeLesson},
}

// lessonFile is the text of the file that the open lesson is from.
func (f *frame) lessonFile() (string, error) {
	c, err := f.course()
	switch {
	case err != nil:
		return "", err
	case c == nil:
		return "", errors.New("no lesson is open")
	}
	return c.text()
}

func writeLesson(w io.Writer, f *frame) error {
	text, err := f.lessonFile()
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, text)
	return err
}

func writeHandout(w io.Writer, f *frame) error {
	text, err := f.lessonFile()
	if err != nil {
		return err
	}
	course, err := lesson.ParseCourse(text)
	if err != nil {
		return err
	}
	return handout.Write(w, course)
}
