package lesson

import (
	"errors"
	"fmt"
	"hash/adler32"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
)

// The limits on a course's file. Each of its lessons has its own as well.
const (
	MaxCourseBytes = 512 << 10
	maxLessons     = 30
)

// The variables by which a link carries a lesson: the name of one of the site's, or a trainer's whole file.
const (
	NameVar = "lesson.name"
	TextVar = "lesson.text"
)

// Course is the lessons of one file, in order. A file with one lesson is a course of one.
type Course struct {
	// Title is that of the file's heading, or else of its only lesson.
	Title   string
	Lessons []*Lesson
	// Texts holds each lesson's part of the file.
	Texts []string
}

// Is reports whether a text is meant as a lesson or a course, sound or not.
func Is(text string) bool {
	for line := range strings.Lines(text) {
		if kindOf(line) != "" {
			return true
		}
	}
	return false
}

// kindOf is "lesson" or "course" for the line that says which a document is, and otherwise "".
func kindOf(line string) string {
	key, value, hasColon := strings.Cut(strings.TrimPrefix(line, "\ufeff"), ":")
	// Above other input, "course: YARN basics" is only a heading.
	isCourse := key == "course" && strings.HasPrefix(strings.TrimSpace(value), "1")
	if hasColon && (key == "lesson" || isCourse) {
		return key
	}
	return ""
}

// document is one YAML document of a file.
type document struct {
	text, kind string
	linesAbove int
}

// documents cuts a file at each line "---", and where a second lesson starts without one, as it does in files that
// were simply joined. It leaves out documents that hold only comments.
func documents(text string) []document {
	var all []document
	var current document
	start, offset, lines, hasContent := 0, 0, 0, false
	cut := func() {
		if hasContent {
			current.text = text[start:offset]
			all = append(all, current)
		}
		current, start, hasContent = document{linesAbove: lines}, offset, false
	}
	for line := range strings.Lines(text) {
		kind := kindOf(line)
		bare := strings.TrimPrefix(line, "\ufeff")
		isSeparator := strings.HasPrefix(bare, "---")
		if isSeparator || kind != "" && current.kind != "" {
			cut()
		}
		if kind != "" {
			current.kind = kind
		}
		bare = strings.TrimSpace(bare)
		isRemark := bare == "" || bare[0] == '#' || bare[0] == '%'
		hasContent = hasContent || !isSeparator && !isRemark
		offset += len(line)
		lines++
	}
	cut()
	return all
}

// ParseCourse reads a file of one or more lessons, which may open with a heading. It does not run them; Verify does.
func ParseCourse(text string) (*Course, error) {
	if len(text) > MaxCourseBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d KiB", MaxCourseBytes>>10)
	}
	parts := documents(text)
	c := &Course{}
	// Among files that were joined by their names, the heading need not come first.
	if i := slices.IndexFunc(parts, func(d document) bool { return d.kind == "course" }); i >= 0 {
		if err := c.readHeading(parts[i]); err != nil {
			return nil, err
		}
		parts = slices.Delete(parts, i, i+1)
	}
	switch {
	case len(parts) == 0 && c.Title == "":
		return nil, errors.New("the lesson is empty")
	case len(parts) == 0 || len(parts) > maxLessons:
		return nil, fmt.Errorf("a course needs 1 to %d lessons, each after a line ---", maxLessons)
	}
	for i, part := range parts {
		l, err := parse(part.text, part.linesAbove)
		if err != nil && len(parts) > 1 {
			return nil, fmt.Errorf("lesson %d: %w", i+1, err)
		}
		if err != nil {
			return nil, err
		}
		c.Lessons = append(c.Lessons, l)
		c.Texts = append(c.Texts, part.text)
	}
	switch {
	case c.Title != "":
	case len(parts) == 1:
		c.Title = c.Lessons[0].Title
	default:
		c.Title = "A course of " + phrase.Plural(len(parts), "lesson")
	}
	return c, nil
}

func (c *Course) readHeading(part document) error {
	var heading map[string]string
	// The bound keeps nesting within what a browser's stack can parse.
	isPlain := len(part.text) <= maxOpeners && yaml.Unmarshal([]byte(part.text), &heading) == nil
	c.Title = heading["title"]
	if !isPlain || len(heading) != 2 || heading["course"] != "1" || c.Title == "" {
		return errors.New("a course's heading is the two lines `course: 1` and `title: …`; put a title with a colon in quotes")
	}
	return nil
}

// Verify returns the faults of every lesson.
func (c *Course) Verify() []error {
	var faults []error
	for i, l := range c.Lessons {
		for _, fault := range l.Verify() {
			if len(c.Lessons) > 1 {
				fault = fmt.Errorf("lesson %d, %w", i+1, fault)
			}
			faults = append(faults, fault)
		}
	}
	return faults
}

// Entries lists the lessons. A name ends in a checksum, so that progress in one course never counts for another.
func (c *Course) Entries() []catalog.Entry {
	entries := make([]catalog.Entry, len(c.Lessons))
	for i, l := range c.Lessons {
		name := fmt.Sprintf("%d-%08x", i+1, adler32.Checksum([]byte(c.Texts[i])))
		entries[i] = catalog.Entry{Name: name, Title: l.Title, Summary: l.Summary}
	}
	return entries
}
