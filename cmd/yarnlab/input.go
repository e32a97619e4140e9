package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/charset"
)

// readText returns the text of a file, or of standard input for "-".
func readText(cmd *cobra.Command, name string) (string, error) {
	data, err := readBytes(cmd, name)
	if err != nil {
		return "", err
	}
	return charset.Decode(data)
}

func readBytes(cmd *cobra.Command, name string) ([]byte, error) {
	source := cmd.InOrStdin()
	if name == "-" {
		cmd.SetIn(usedUp{})
	} else {
		file, err := os.Open(name)
		if err != nil {
			return nil, notOpened(name, err)
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, scenario.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > scenario.MaxBytes {
		message := fmt.Sprintf("the input is larger than the limit of %d MiB", scenario.MaxBytes>>20)
		start := report.Position{File: name, Line: 1, Column: 1}
		return nil, &report.Problem{Position: start, Kind: report.Refused, Message: message}
	}
	return data, nil
}

// usedUp is standard input once it has been read.
type usedUp struct{}

func (usedUp) Read([]byte) (int, error) {
	return 0, errors.New("standard input can stand for only one file")
}

func notOpened(name string, err error) error {
	switch {
	case shareLink.MatchString(name):
		return errors.New("only yarnlab export takes a link; open it in the page, and save the scenario as a file")
	case strings.Contains(name, "://"):
		return fmt.Errorf("only yarnlab import fetches; give it a ResourceManager's address, or save %s as a file with curl -L -o", name)
	}
	return err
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
