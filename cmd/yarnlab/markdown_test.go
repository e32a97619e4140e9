package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMarkdownScenarios(t *testing.T) {
	for name, tc := range map[string]struct {
		markdown string
		want     []string
	}{
		"lines keep their numbers":    {"# A\n\n```yaml\nyarnlab: 1\n```\n", []string{"\n\n\nyarnlab: 1\n"}},
		"a quote keeps its columns":   {"> ```yml live\n> yarnlab: 1\n> a: b\n> ```\n", []string{"\n  yarnlab: 1\n  a: b\n"}},
		"so does a list":              {"1. a\n   ~~~YAML\n   yarnlab: 1\n   ~~~\n", []string{"\n\n   yarnlab: 1\n"}},
		"a BOM and CRLF":              {"\ufeff```yaml\r\nyarnlab: 1\r\n```\r\n", []string{"\nyarnlab: 1\r\n"}},
		"JSON is a scenario":          {"```json\n{\"yarnlab\": 1}\n```\n", []string{"\n{\"yarnlab\": 1}\n"}},
		"a report is not":             {"```json\n{\"yarnlab\": 1, \"steps\": []}\n```\n", nil},
		"nor is other YAML":           {"```yaml\nconf: {}\n```\n```yaml\n```\n", nil},
		"nor a fence inside a fence":  {"````md\n```yaml\nyarnlab: 1\n```\n````\n", nil},
		"each block is its own story": {"```yaml\nyarnlab: 1\n```\n```yaml\nyarnlab: 2\n```", []string{"\nyarnlab: 1\n", "\n\n\n\nyarnlab: 2\n"}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, markdownScenarios(tc.markdown)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestCheckNamesTheMarkdownFilesOwnLine(t *testing.T) {
	name := filepath.Join(t.TempDir(), "page.md")
	page := "# Title\n\n- In a list:\n  ```yaml\n  yarnlab: 1\n  qdata: |\n" +
		"    9 9\n    9 9\n    5 5\n    0 0\n    0 0\n    1 1\n    -1 1\n    1 0\n" +
		"  expect:\n    - at: 0s\n      apps: {appA: {containers: 6}}\n  ```\n"
	if err := os.WriteFile(name, []byte(page), 0o644); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	status := execute(t.Context(), []string{"check", name}, nil, io.Discard, &stderr)
	if status != statusFailed || !strings.Contains(stderr.String(), name+":17:") {
		t.Errorf("status %d, %q", status, &stderr)
	}
}

func TestTheManualsScenariosHold(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	var out strings.Builder
	if status := execute(t.Context(), append([]string{"check", "../../README.md"}, pages...), nil, &out, &out); status != 0 {
		t.Errorf("status %d:\n%s", status, &out)
	}
}
