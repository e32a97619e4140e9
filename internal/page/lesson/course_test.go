package lesson

import (
	"errors"
	"strings"
	"testing"
)

const heading = "course: 1\ntitle: Day one\n"

var second = strings.Replace(sample, "title: AM share", "title: Again", 1)

func TestACourseIsLessonsInOneFile(t *testing.T) {
	for name, tc := range map[string]struct{ text, title string }{
		"with a heading":      {heading + "---\n" + sample + "---\n" + second, "Day one"},
		"without":             {sample + "--- # the second\n" + second, "A course of 2 lessons"},
		"simply joined":       {heading + "\ufeff" + sample + "\ufeff" + second, "Day one"},
		"with empty parts":    {"# mine\n---\n" + heading + "---\n\n---\n" + sample + "---\n" + second + "---\n", "Day one"},
		"as Windows saves it": {"\ufeff" + strings.ReplaceAll(heading+"---\n"+sample+"---\n"+second, "\n", "\r\n"), "Day one"},
	} {
		t.Run(name, func(t *testing.T) {
			c, err := ParseCourse(tc.text)
			if err != nil {
				t.Fatal(err)
			}
			entries := c.Entries()
			if !Is(tc.text) || c.Title != tc.title || len(entries) != 2 || entries[1].Title != "Again" {
				t.Errorf("got %q with %+v", c.Title, entries)
			}
			if faults := c.Verify(); faults != nil {
				t.Error(faults)
			}
		})
	}
}

func TestAFaultOfACourseNamesItsLessonAndTheFilesLine(t *testing.T) {
	for name, tc := range map[string]struct{ text, want string }{
		"misspelt key":     {sample + "---\n" + strings.Replace(second, "choices:", "choises:", 1), "lesson 2: line 45: a lesson has no key"},
		"typed number":     {sample + strings.Replace(second, "from 0.25.", "or 37 MB.", 1), "lesson 2, step 1: the number 37"},
		"only a heading":   {heading, "a course needs 1 to 30 lessons"},
		"untitled heading": {"course: 1\n---\n" + sample, "a course's heading is"},
		"too many lessons": {strings.Repeat(sample, 31), "1 to 30 lessons"},
		"too large":        {sample + strings.Repeat("#", MaxCourseBytes), "limit of 512 KiB"},
	} {
		t.Run(name, func(t *testing.T) {
			c, err := ParseCourse(tc.text)
			if err == nil {
				err = errors.Join(c.Verify()...)
			}
			if err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got %v, want %q", err, tc.want)
			}
		})
	}
}
