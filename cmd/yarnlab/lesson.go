package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/page/lesson"
)

func lessonCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "lesson FILE...",
		Short: "Check lessons: play each page, test its figures, and solve its challenge",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			worst := 0
			for _, name := range args {
				worst = max(worst, checkLesson(cmd, name))
			}
			if worst != 0 {
				return exitError(worst)
			}
			return nil
		},
	}
}

func checkLesson(cmd *cobra.Command, name string) (status int) {
	text, err := readText(cmd, name)
	if err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), err)
		return statusRefused
	}
	l, err := lesson.Parse(text)
	if err != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %v\n", name, err)
		return statusRefused
	}
	faults := l.Verify()
	for _, fault := range faults {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %v\n", name, fault)
	}
	if len(faults) > 0 {
		return statusFailed
	}
	fmt.Fprintf(cmd.OutOrStdout(), "ok  %s  %s\n", name, phrase.Plural(l.Pages(), "page"))
	return 0
}
