package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/charset"
)

// savedFile is a file that a command may give back.
type savedFile struct {
	// Text keeps the byte order mark.
	engine.File
	data []byte
	// encoding is the one that the mark names, if there is one.
	encoding string
}

func readSavedFiles(cmd *cobra.Command, names []string) ([]savedFile, error) {
	files := make([]savedFile, len(names))
	for i, name := range names {
		data, err := readBytes(cmd, name)
		if err != nil {
			return nil, err
		}
		text, err := charset.Decode(data)
		if err != nil {
			return nil, err
		}
		files[i] = savedFile{File: engine.File{Name: name, Text: text}, data: data, encoding: charset.Marked(data)}
		if files[i].encoding != "" {
			files[i].Text = "\ufeff" + text
		}
	}
	return files, nil
}

func textsOf(files []savedFile) []engine.File {
	texts := make([]engine.File, len(files))
	for i, f := range files {
		texts[i] = f.File
	}
	return texts
}

// withEncodings notes in a scenario which of its files were in UTF-16, which their text cannot tell.
func withEncodings(text string, files []savedFile) (string, error) {
	for _, f := range files {
		if !strings.HasPrefix(f.encoding, "utf-16") {
			continue
		}
		noted, err := scenario.Read(text).SetEncoding(f.Name, f.encoding)
		if err != nil {
			return "", err
		}
		text = noted
	}
	return text, nil
}

// giveBack returns the bytes of the file that a scenario holds under a key. It reports false if that was not opened as
// a file.
func giveBack(s *engine.Scenario, key string, files []savedFile) (data []byte, isHeld bool, err error) {
	text, err := withEncodings(s.Text(), files)
	if err != nil {
		return nil, false, err
	}
	for _, f := range scenario.Read(text).Files() {
		if f.Key == key {
			data, err = charset.Encode(s.File(key), f.Encoding)
			return data, true, err
		}
	}
	return nil, false, nil
}
