package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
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

// open gives the bytes of a file, or of standard input for "-", and unzips what gzip has made.
func open(cmd *cobra.Command, name string) (io.ReadCloser, error) {
	file := io.NopCloser(cmd.InOrStdin())
	if name == "-" {
		cmd.SetIn(usedUp{})
	} else {
		opened, err := os.Open(name)
		if err != nil {
			return nil, notOpened(name, err)
		}
		file = opened
	}
	buffered := bufio.NewReader(file)
	var source io.Reader = buffered
	start, err := buffered.Peek(len(gzipMark))
	if string(start) == gzipMark {
		source, err = gzip.NewReader(buffered)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, errors.Join(err, file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{source, file}, nil
}

const gzipMark = "\x1f\x8b"

// readBytes gives nothing for a trace that it has read as a stream, and left for parseFiles.
func readBytes(cmd *cobra.Command, name string) ([]byte, error) {
	source, err := open(cmd, name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	data, err := io.ReadAll(io.LimitReader(source, scenario.MaxBytes+1))
	// The engine holds the rest of a scenario with packed apps to the limit.
	isPacked := err == nil && len(data) > scenario.MaxBytes && engine.IsPacked(string(data))
	if isPacked {
		data, err = io.ReadAll(io.MultiReader(bytes.NewReader(data), io.LimitReader(source, engine.MaxPackedBytes)))
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) {
		return nil, fmt.Errorf("%s: the gzip is cut short or damaged", name)
	}
	if err != nil {
		return nil, err
	}
	if len(data) > scenario.MaxBytes && !isPacked {
		if isTrace, err := streamTrace(cmd, name, data, source); isTrace {
			return nil, err
		}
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
