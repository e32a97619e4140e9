package main

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab"
	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/page/handout"
	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/site/standalone"
	"github.com/yarnlab/yarnlab/scenarios"
)

func lessonCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "lesson FILE...",
		Short: "Check lessons and courses, as check does: play each page, test its figures, and solve its challenge",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			worst := 0
			for _, name := range args {
				worst = max(worst, checkLessonFile(cmd, name))
			}
			if worst != 0 {
				return exitError(worst)
			}
			return nil
		},
	}
}

func checkLessonFile(cmd *cobra.Command, name string) (status int) {
	text, err := readText(cmd, name)
	if err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), err)
		return statusRefused
	}
	course, status := verifyCourse(cmd, name, text)
	if status == 0 {
		fmt.Fprintf(cmd.OutOrStdout(), "ok  %s  %s\n", name, extentOf(course))
	}
	return status
}

// checkCourse is check for a lesson or a course.
func checkCourse(cmd *cobra.Command, name, text string) (status int) {
	if cmd.Flags().Changed("set") || cmd.Flags().Changed("patch") {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: --set and --patch do not apply to a lesson, which is checked as it is written\n", name)
	}
	course, status := verifyCourse(cmd, name, text)
	if course != nil {
		name += ": " + extentOf(course)
	}
	fmt.Fprintln(cmd.OutOrStdout(), outcomes[status], name)
	return status
}

// verifyCourse prints each fault. The course is nil if the text cannot be read as one.
func verifyCourse(cmd *cobra.Command, name, text string) (course *lesson.Course, status int) {
	course, err := lesson.ParseCourse(text)
	if err != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %v\n", name, err)
		return nil, statusRefused
	}
	for _, fault := range course.Verify() {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %v\n", name, fault)
		status = statusFailed
	}
	return course, status
}

func extentOf(course *lesson.Course) string {
	pages := 0
	for _, l := range course.Lessons {
		pages += l.Pages()
	}
	if len(course.Lessons) == 1 {
		return phrase.Plural(pages, "page")
	}
	return phrase.Plural(len(course.Lessons), "lesson") + ", " + phrase.Plural(pages, "page")
}

// scenarioFlag names a flag of export that was given and that only a scenario takes, or is "".
func scenarioFlag(cmd *cobra.Command) string {
	for _, name := range []string{"at", "panes", "compare", "playground", "workload"} {
		if cmd.Flags().Changed(name) {
			return "--" + name
		}
	}
	return ""
}

// courseIn returns the lesson or the course that a link opens, or "" for a link to export as a scenario.
func (f *exportFlags) courseIn(cmd *cobra.Command, address string) (string, error) {
	name := link.Params(address).Get("lesson")
	// A damaged link is reported when it is opened as a scenario.
	shared, _ := link.Decode(address)
	if name == "" && f.handout {
		name = shared.Vars[lesson.NameVar]
	}
	switch {
	case name == "" && scenarioFlag(cmd) != "":
		return "", nil
	case name == "":
		return shared.Vars[lesson.TextVar], nil
	}
	text, err := scenarios.FS.ReadFile("lessons/" + name + ".yaml")
	if err != nil {
		return "", fmt.Errorf("there is no lesson named %s", phrase.Quote(name))
	}
	return string(text), nil
}

var errNoLesson = errors.New("--handout takes a lesson or a course; yarnlab render draws a scenario")

// exportCourse checks the lessons first, so that a faulty one makes no file.
func (f *exportFlags) exportCourse(cmd *cobra.Command, name, text string) error {
	if flag := scenarioFlag(cmd); flag != "" {
		return fmt.Errorf("%s goes with a scenario; a lesson's pages say themselves what they show", flag)
	}
	var course *lesson.Course
	err := untilCancelled(cmd.Context(), func() error {
		var status int
		course, status = verifyCourse(cmd, name, engine.WithoutSecrets(text))
		if status != 0 {
			return exitError(status)
		}
		return nil
	})
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := f.writeCourse(cmd, &html, course); err != nil {
		return err
	}
	return writeOutput(cmd, f.output, html.Bytes())
}

func (f *exportFlags) writeCourse(cmd *cobra.Command, html *bytes.Buffer, course *lesson.Course) error {
	if f.handout {
		return handout.Write(html, course)
	}
	site, err := yarnlab.Site(cmd.Context(), cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	return standalone.WriteCourse(html, site, course)
}
