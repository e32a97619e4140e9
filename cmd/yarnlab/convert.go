package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

func convertCommand() *cobra.Command {
	var to string
	cmd := &cobra.Command{
		Use:   "convert FILE... [--to FORMAT]",
		Short: "Write any input as a scenario, the scheduler's XML or a JUnit test",
		Long: "Write any input as a scenario (yaml), the scheduler's file (xml), yarn-site.xml (yarn-site)\n" +
			"or a test for Hadoop's own build (junit). For tables and charts of a run, see yarnlab render.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			files, err := readSavedFiles(cmd, names)
			if err != nil {
				return err
			}
			s, err := parseFiles(cmd, textsOf(files), chosenTest(cmd))
			if err != nil {
				return err
			}
			for _, warning := range s.Warnings() {
				fmt.Fprintln(cmd.ErrOrStderr(), warning)
			}
			data, err := converted(s, engine.Format(strings.ToLower(to)), files)
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(data)
			return err
		},
	}
	cmd.Flags().StringVar(&to, "to", string(engine.FormatYAML), "the `format`: yaml, xml, yarn-site or junit")
	addTestFlag(cmd)
	addWorkloadFlag(cmd)
	return cmd
}

// converted is a scenario in a format. A file that it holds comes back in its own encoding.
func converted(s *engine.Scenario, format engine.Format, files []savedFile) ([]byte, error) {
	text, err := s.Export(format)
	if err != nil {
		return nil, err
	}
	key := scenario.YarnSite
	switch format {
	case engine.FormatJUnit:
		return []byte(text), nil
	case engine.FormatYAML:
		text, err = withEncodings(text, files)
		return []byte(text), err
	case engine.FormatXML:
		key = string(scenario.Read(s.Text()).Source())
	}
	if data, isHeld, err := giveBack(s, key, files); isHeld || err != nil {
		return data, err
	}
	return []byte(text), nil
}
