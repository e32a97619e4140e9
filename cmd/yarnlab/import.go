package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

type importFlags struct {
	output    string
	anonymise bool
	timeout   time.Duration
}

func importCommand() *cobra.Command {
	var flags importFlags
	cmd := &cobra.Command{
		Use:   "import URL [FILE...]",
		Short: "Take a snapshot of a running cluster as a scenario",
		Long: "Read a ResourceManager's queues, apps, nodes and configuration, with GET only, and write them as a scenario.\n" +
			"A FILE, such as fair-scheduler.xml, gives what the replies cannot tell.",
		Example: "  yarnlab import http://rm.example.org:8088 -o cluster.yaml",
		Args:    cobra.MinimumNArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0], args[1:]) },
	}
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to `FILE` in place of standard output")
	cmd.Flags().BoolVar(&flags.anonymise, "anonymise", false, "replace the names of users, apps and hosts, and drop what the run does not read")
	cmd.Flags().DurationVar(&flags.timeout, "timeout", 30*time.Second, "the longest `time` to wait for each reply")
	return cmd
}

func (f *importFlags) run(cmd *cobra.Command, address string, names []string) error {
	if err := checkOutput(cmd, f.output, names...); err != nil {
		return err
	}
	manager, err := newManager(address, f.timeout)
	if err != nil {
		return err
	}
	files, err := readFiles(cmd, names)
	if err != nil {
		return err
	}
	replies, err := manager.snapshot(cmd.Context(), cmd.ErrOrStderr(), len(files) > 0)
	if err != nil {
		return err
	}
	s, err := engine.ParseFiles(append(replies, files...), "")
	if err != nil {
		return err
	}
	for _, warning := range s.Warnings() {
		fmt.Fprintln(cmd.ErrOrStderr(), warning)
	}
	text, err := scenario.Read(s.Text()).Set("The cluster of "+manager.base.Hostname(), "title")
	if err != nil {
		return err
	}
	if f.anonymise {
		anonymised, err := engine.Anonymise(text)
		if err != nil {
			return err
		}
		text = anonymised[0]
	}
	return writeOutput(cmd, f.output, []byte(text))
}
