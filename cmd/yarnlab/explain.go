package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/internal/analysis/explain"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
)

type explainFlags struct {
	answerFlags
	at     string
	phases bool
}

func explainCommand() *cobra.Command {
	var flags explainFlags
	cmd := &cobra.Command{
		Use:   "explain FILE [SUBJECT]",
		Short: "Say why an app, queue, container or figure is as it is",
		Long: `Say why an app, queue, container or figure is as it is: one sentence, the arithmetic, and the setting responsible.

SUBJECT is an app, a queue, APP/CONTAINER, QUEUE/USER, a node or "cluster". Add .FIGURE, a field of the JSON
report, for one figure. Without a subject, explain tells the run's finding and what happens at each step.`,
		Example: `  yarnlab explain scenarios/borrowing.yaml appC
  yarnlab explain scenarios/borrowing.yaml queueA.ideal --at 0s
  yarnlab explain scenarios/borrowing.yaml --phases --at 0s`,
		Args: cobra.RangeArgs(1, 2),
		RunE: flags.explain,
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.at, "at", "end", "the time of the step, such as 15s")
	cmd.Flags().BoolVar(&flags.phases, "phases", false, "walk the step phase by phase")
	return cmd
}

func (f *explainFlags) explain(cmd *cobra.Command, args []string) error {
	if f.phases && len(args) > 1 {
		return errors.New("--phases walks the whole step, so it takes no subject")
	}
	p, err := f.open(cmd, args[0])
	if err != nil {
		return err
	}
	r, index, err := p.upTo(f.at)
	if err != nil {
		return err
	}
	switch {
	case f.phases:
		phases := explain.Phases(r, index)
		return f.print(cmd, phases, inspect.PhasesText(phases, r.Steps[index].TimeMs, p.file))
	case len(args) == 1 && !cmd.Flags().Changed("at"):
		story := explain.StoryOf(r)
		return f.print(cmd, story, inspect.StoryText(story))
	}
	subject := "cluster"
	if len(args) > 1 {
		subject = args[1]
	}
	if answer := p.notYetSubmitted(r, index, subject); answer != nil {
		return f.print(cmd, answer, inspect.WhyText(answer, p.file))
	}
	about, err := explain.Resolve(r, subject)
	if err != nil {
		if isFile(subject) {
			return fmt.Errorf("explain takes one file; join these first: yarnlab convert %s %s | yarnlab explain -",
				args[0], subject)
		}
		return err
	}
	answer, err := explain.Why(r, index, about)
	if err != nil {
		return err
	}
	return f.print(cmd, answer, inspect.WhyText(answer, p.file))
}

func isFile(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
