package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
)

// namedCase is a line of a JSON Lines file.
type namedCase struct {
	Name     string          `json:"name"`
	Scenario json.RawMessage `json:"scenario"`
}

// examples lists the gallery's scenarios, and those that try the judge's own reading.
func examples() []string {
	// Glob fails only on a malformed pattern.
	gallery, _ := filepath.Glob(filepath.Join("scenarios", "*.yaml"))
	own, _ := filepath.Glob(filepath.Join(judge.Dir, "testdata", "*.yaml"))
	return append(gallery, own...)
}

// readCases reads one scenario from a YAML file, or a case from each line of a .jsonl file.
func readCases(path string) (cases []namedCase, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if filepath.Ext(path) != ".jsonl" {
		var scenario any
		if err := yaml.Unmarshal(text, &scenario); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		text, err = json.Marshal(scenario)
		return []namedCase{{path, text}}, err
	}
	for line := range bytes.Lines(bytes.TrimSpace(text)) {
		var c namedCase
		if err := json.Unmarshal(line, &c); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, len(cases)+1, err)
		}
		c.Name = cmp.Or(c.Name, fmt.Sprintf("%s:%d", path, len(cases)+1))
		cases = append(cases, c)
	}
	return cases, nil
}

// readableYAML rewrites a scenario's JSON in block style, with each list entry on a line.
func readableYAML(scenario string) ([]byte, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(scenario), &document); err != nil {
		return nil, err
	}
	restyle(&document, false)
	return yaml.Marshal(&document)
}

func restyle(node *yaml.Node, inList bool) {
	node.Style = 0
	if inList && node.Kind == yaml.MappingNode {
		node.Style = yaml.FlowStyle
	} else if strings.Contains(node.Value, "\n") {
		node.Style = yaml.LiteralStyle
	}
	for _, child := range node.Content {
		restyle(child, node.Kind == yaml.SequenceNode)
	}
}
