package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

func init() { commands = append(commands, runCommand) }

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a scenario and print what happens",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := readText(cmd, args[0])
			if err != nil {
				return err
			}
			r, err := runText(cmd, args[0], text)
			if err != nil {
				return err
			}
			return json.NewEncoder(cmd.OutOrStdout()).Encode(r)
		},
	}
	cmd.Flags().Bool("json", false, "print the report as JSON")
	return cmd
}

// runText runs the text of the named file and prints its warnings.
func runText(cmd *cobra.Command, name, text string) (*report.Report, error) {
	scenario, err := engine.Parse(text)
	if err != nil {
		return nil, inFile(name, err)
	}
	r, err := play(cmd, scenario)
	if err != nil {
		return nil, inFile(name, err)
	}
	printWarnings(cmd, name, r)
	return r, nil
}
