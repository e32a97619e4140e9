package main

import (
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
