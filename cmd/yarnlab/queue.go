package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/internal/view/queuestatus"
)

func queueCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "queue -status QUEUE FILE...",
		Short: "Print a queue as `yarn queue -status` does, at the scenario's last step",
		Args:  cobra.MinimumNArgs(1),
		// Hadoop's flag has one dash and a long name, which the flag parser would read as -s -t -a and so on.
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-status") }); i >= 0 {
				args[i] = "-" + args[i]
			}
			flags := cmd.Flags()
			if err := flags.Parse(args); err != nil {
				return err
			}
			if help, _ := flags.GetBool("help"); help {
				return cmd.Help()
			}
			name, _ := flags.GetString("status")
			if name == "" || flags.NArg() == 0 {
				return fmt.Errorf("usage: %s", cmd.UseLine())
			}
			return printQueueStatus(cmd, name, flags.Args())
		},
	}
	cmd.Flags().String("status", "", "the queue's path, or its short name where that is unique")
	addTestFlag(cmd)
	addWorkloadFlag(cmd)
	return cmd
}

func printQueueStatus(cmd *cobra.Command, queue string, names []string) error {
	files, err := readFiles(cmd, names)
	if err != nil {
		return err
	}
	v, err := new(overrides).runFiles(cmd, files, chosenTest(cmd))
	if err != nil {
		return err
	}
	text, err := queuestatus.Of(v.report.Last(), queue)
	if err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}
