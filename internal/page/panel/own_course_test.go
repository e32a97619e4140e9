package panel_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
)

// ownCourse is a page on which a trainer has dropped two lessons and a heading.
func ownCourse(t *testing.T) *headless.Driver {
	t.Helper()
	data, err := fs.ReadFile(repository, "scenarios/lessons/dead-zone.yaml")
	if err != nil {
		t.Fatal(err)
	}
	titled := func(title string) string { return strings.Replace(string(data), "The dead zone", title, 1) }
	d := headless.New(repository, page.Options{})
	d.Send(page.Event{Action: "import", Files: []page.File{
		{Name: "day10.yaml", Text: titled("Later")},
		{Name: "title.yaml", Text: "course: 1\ntitle: My <course>"},
		{Name: "day2.yaml", Text: titled("Sooner")},
	}})
	return d
}

func TestAClickerGoesThroughATrainersCourse(t *testing.T) {
	d := ownCourse(t)
	for _, want := range []string{
		"Sooner", "Killing work", "Predict", "a trigger, not a target", "Find a dead zone", "Pick a fraction", "Challenge met",
	} {
		mustHold(t, d.Regions["top"], "Lesson 1 of 2", want)
		d.Do("present.next", "")
	}
	mustHold(t, d.Regions["top"], "Lesson 2 of 2", "Later")
	d.Do("set", "dialog", "lessons")
	mustHold(t, d.Regions["dialog"], "My &lt;course&gt;")
	if ticks := strings.Count(d.Regions["dialog"], "Done:"); ticks != 1 {
		t.Errorf("%d lessons are ticked, want 1", ticks)
	}
	d.Do("present.back", "")
	mustHold(t, d.Regions["top"], "Sooner", "Find a dead zone")
}

func TestALinkAndAHandoutHoldTheWholeCourse(t *testing.T) {
	d := ownCourse(t)
	d.Do("lesson.part", "", "1")
	d.Do("share.link", "")

	learner := headless.New(repository, page.Options{})
	learner.Do("import", "", d.Effects.Copy)
	mustHold(t, learner.Regions["top"], "Lesson 2 of 2", "Later")
	learner.Do("share.export", "", "handout")
	mustHold(t, learner.Effects.Download.Text, "<h2>1. Sooner</h2>", "<h2>2. Later</h2>")
}
