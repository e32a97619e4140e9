package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/charset"
	"github.com/yarnlab/yarnlab/internal/limit"
)

// readText returns the text of a file, or of standard input for "-".
func readText(cmd *cobra.Command, name string) (string, error) {
	source := cmd.InOrStdin()
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return "", err
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, limit.Bytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > limit.Bytes {
		message := fmt.Sprintf("the input is larger than the limit of %d MiB", limit.Bytes>>20)
		return "", &report.Problem{Position: report.Position{File: name, Line: 1, Column: 1}, Kind: report.Refused, Message: message}
	}
	return charset.Decode(data)
}

func readFiles(cmd *cobra.Command, names []string) ([]engine.File, error) {
	files := make([]engine.File, len(names))
	for i, name := range names {
		text, err := readText(cmd, name)
		if err != nil {
			return nil, err
		}
		files[i] = engine.File{Name: name, Text: text}
	}
	return files, nil
}
