package panel

import (
	"math"
	"slices"
	"strconv"

	"github.com/yarnlab/yarnlab/internal/page"
)

// presentNext is a clicker's forward button: the next thing that a presenter would show.
func presentNext(f *frame, _ page.Event) error {
	c, err := f.course()
	switch {
	case err != nil:
		return err
	case c != nil:
		return c.presentNext()
	case f.report == nil:
		return nil
	}
	stops := f.stops()
	now := f.index()
	i, _ := slices.BinarySearch(stops, now+1)
	switch last := len(f.report.Steps) - 1; {
	case i < len(stops):
		f.Step = stops[i]
	case now < last:
		f.Step = last
	case !f.report.Settled:
		f.Step = now + 1
	}
	return nil
}

// presentBack is a clicker's back button.
func presentBack(f *frame, _ page.Event) error {
	c, err := f.course()
	switch {
	case err != nil:
		return err
	case c != nil:
		return c.presentBack()
	case f.report == nil:
		return nil
	}
	stops := f.stops()
	i, _ := slices.BinarySearch(stops, f.index())
	f.Step = 0
	if i > 0 {
		f.Step = stops[i-1]
	}
	return nil
}

// stops are the steps that a clicker goes to: those with a note, or in a scenario without any, those with an event.
func (f *frame) stops() []int {
	steps := f.noteSteps()
	if len(steps) > 0 {
		return steps
	}
	for _, event := range f.history().Events {
		steps = append(steps, event.Step)
	}
	return steps
}

// presentNext turns the page, after it has shown what the page holds back: the answer, or the hint and the solution.
func (c *course) presentNext() error {
	f := c.frame
	switch {
	case c.page == len(c.Steps) && c.answer == 0:
		return c.choose(page.Event{Value: strconv.Itoa(c.Question.Answer)})
	case c.page <= len(c.Steps):
		return c.turn(page.Event{Value: strconv.Itoa(c.page + 1)})
	}
	verdict, err := c.Judge(f.Text)
	switch {
	case err == nil && verdict.Solved():
		return c.finish(page.Event{})
	case c.Challenge.Hint != "" && f.Vars[lessonHint] == "":
		f.Vars[lessonHint] = "true"
		return nil
	}
	return c.solve(page.Event{})
}

func (c *course) presentBack() error {
	switch {
	case c.page == len(c.Steps) && c.answer > 0:
		return c.turn(page.Event{Value: strconv.Itoa(c.page)})
	case c.page > 0:
		return c.turn(page.Event{Value: strconv.Itoa(c.page - 1)})
	case c.index > 0:
		return c.goToLesson(c.index-1, math.MaxInt32)
	}
	return nil
}
