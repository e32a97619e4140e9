package main

import (
	"bytes"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/charset"
)

// workloadFlag is --workload. It keeps what it has read, so that a command's runs share one reading.
type workloadFlag struct {
	names []string
	read  []*engine.Workload
	// streamed holds the FILE arguments that were traces too large to be texts.
	streamed map[string]*engine.Workload
}

func (f *workloadFlag) String() string { return strings.Join(f.names, ",") }
func (f *workloadFlag) Type() string   { return "stringArray" }

func (f *workloadFlag) Set(name string) error {
	f.names = append(f.names, name)
	return nil
}

func addWorkloadFlag(cmd *cobra.Command) {
	cmd.Flags().Var(&workloadFlag{streamed: map[string]*engine.Workload{}}, "workload",
		"take the apps, and any nodes, from `FILE`: YAML, a reply of /apps, a ResourceManager's log, a trace or a CSV (repeatable)")
}

// workloadFlagOf is nil for a command that runs no scenario.
func workloadFlagOf(cmd *cobra.Command) *workloadFlag {
	if flag := cmd.Flags().Lookup("workload"); flag != nil {
		own, _ := flag.Value.(*workloadFlag)
		return own
	}
	return nil
}

// parseFiles reads the scenario that files make, with the command's workloads.
func parseFiles(cmd *cobra.Command, files []engine.File, test string) (*engine.Scenario, error) {
	f := workloadFlagOf(cmd)
	if f == nil {
		return engine.ParseFiles(files, test)
	}
	var texts []engine.File
	var workloads []*engine.Workload
	for _, file := range files {
		if w := f.streamed[file.Name]; w != nil {
			workloads = append(workloads, w)
		} else {
			texts = append(texts, file)
		}
	}
	for _, name := range f.names[len(f.read):] {
		w, err := readWorkload(cmd, name)
		if err != nil {
			return nil, err
		}
		f.read = append(f.read, w)
	}
	return engine.ParseWith(texts, append(workloads, f.read...), test)
}

func readWorkload(cmd *cobra.Command, name string) (*engine.Workload, error) {
	source, err := open(cmd, name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	return engine.ReadWorkload(name, charset.NewReader(source))
}

// streamTrace reads a FILE argument that is too large for a text, if it is a trace and the command takes those.
// parseFiles then finds it by its name.
func streamTrace(cmd *cobra.Command, name string, start []byte, rest io.Reader) (isTrace bool, err error) {
	f := workloadFlagOf(cmd)
	text, _ := charset.Decode(start) // What cannot be decoded is no trace.
	if f == nil || !engine.IsTrace(text) {
		return false, nil
	}
	whole := io.MultiReader(bytes.NewReader(start), rest)
	f.streamed[name], err = engine.ReadWorkload(name, charset.NewReader(whole))
	return true, err
}
