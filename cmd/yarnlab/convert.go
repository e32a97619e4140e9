package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
)

func convertCommand() *cobra.Command {
	var to string
	cmd := &cobra.Command{
		Use:   "convert FILE... [--to FORMAT]",
		Short: "Write any input as a scenario, the scheduler's XML or a JUnit method",
		Long: "Write any input as a scenario (yaml), the scheduler's file (xml), properties for yarn-site.xml (yarn-site)\n" +
			"or a method for Hadoop's tests (junit). For tables and charts of a run, see yarnlab render.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			files, err := readFiles(cmd, names)
			if err != nil {
				return err
			}
			s, err := engine.ParseFiles(files, chosenTest(cmd))
			if err != nil {
				return err
			}
			for _, warning := range s.Warnings() {
				fmt.Fprintln(cmd.ErrOrStderr(), warning)
			}
			text, err := s.Export(engine.Format(strings.ToLower(to)))
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
	cmd.Flags().StringVar(&to, "to", string(engine.FormatYAML), "the `format`: yaml, xml, yarn-site or junit")
	addTestFlag(cmd)
	return cmd
}
