package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine/report"
)

// readText returns the text of a file, or of standard input for "-".
func readText(cmd *cobra.Command, name string) (string, error) {
	var data []byte
	var err error
	if name == "-" {
		data, err = io.ReadAll(cmd.InOrStdin())
	} else {
		data, err = os.ReadFile(name)
	}
	return string(data), err
}

// inFile names the file in a problem that has none.
func inFile(name string, err error) error {
	if problem, ok := errors.AsType[*report.Problem](err); ok && problem.File == "" {
		placed := *problem
		placed.File = name
		return &placed
	}
	return err
}

func printWarnings(cmd *cobra.Command, name string, r *report.Report) {
	for _, warning := range r.Warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), inFile(name, warning))
	}
}
