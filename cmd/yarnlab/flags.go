package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine/phrase"
)

// answerFlags are what explain, diff, sweep and fix share.
type answerFlags struct {
	overrides
	json bool
}

func (f *answerFlags) register(cmd *cobra.Command) {
	f.overrides.register(cmd)
	addTestFlag(cmd)
	cmd.Flags().BoolVar(&f.json, "json", false, "print the answer as JSON")
}

func (f *answerFlags) print(cmd *cobra.Command, answer any, text string) error {
	if f.json {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(answer)
	}
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}

func addTestFlag(cmd *cobra.Command) {
	cmd.Flags().String("test", "", "of several Hadoop tests in the file, take the one with this `name`")
}

// chosenTest is empty for a command without the flag.
func chosenTest(cmd *cobra.Command) string {
	name, _ := cmd.Flags().GetString("test")
	return name
}

func noStepAt(at string, intervalMs, endMs int64) error {
	return fmt.Errorf("--at: no step falls at %s; they are %s apart and end at %s", at, phrase.Time(intervalMs), phrase.Time(endMs))
}
