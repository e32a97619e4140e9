package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/internal/queuestatus"
)

func queueCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "queue -status QUEUE FILE...",
		Short: "Print a queue as `yarn queue -status` does, at the scenario's last step",
		Args:  cobra.MinimumNArgs(1),
		// Hadoop's flag has one dash and a long name, which the flag parser would read as -s -t -a and so on.
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-status" {
				args[0] = "--status"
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
	return cmd
}

func printQueueStatus(cmd *cobra.Command, name string, files []string) error {
	scenario, err := parseFiles(cmd, files)
	if err != nil {
		return err
	}
	r, err := play(cmd, scenario)
	if err != nil {
		return inFile(files[0], err)
	}
	printWarnings(cmd, files[0], r)
	text, err := queuestatus.Of(r.Steps[len(r.Steps)-1], name)
	if err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}
