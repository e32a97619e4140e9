package main

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

func isMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx"}, strings.ToLower(filepath.Ext(name)))
}

var (
	scenarioLanguage = regexp.MustCompile(`(?i)^\W*(ya?ml|json)\b`)
	formatKey        = regexp.MustCompile(`(?m)^[\s{]*"?yarnlab"?\s*:`)
	// A report begins with the same key as a scenario.
	stepsKey = regexp.MustCompile(`"steps"\s*:`)
)

// markdownScenarios returns the fenced YAML and JSON blocks that have the key yarnlab. Each is padded with
// white space to its place in the file, so that problems point at the file's own lines and columns.
func markdownScenarios(markdown string) (scenarios []string) {
	source := []byte(strings.TrimPrefix(markdown, "\ufeff"))
	document := goldmark.DefaultParser().Parse(text.NewReader(source))
	// The walk fails only if the visitor does.
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		block, ok := node.(*ast.FencedCodeBlock)
		if !ok || !entering || !scenarioLanguage.Match(block.Language(source)) {
			return ast.WalkContinue, nil
		}
		if content := block.Lines().Value(source); formatKey.Match(content) && !stepsKey.Match(content) {
			scenarios = append(scenarios, inPlace(source, block.Lines()))
		}
		return ast.WalkContinue, nil
	})
	return scenarios
}

// inPlace blanks everything before a block's lines: the text above, and the marks of a quote or a list.
func inPlace(source []byte, lines *text.Segments) string {
	var out bytes.Buffer
	out.WriteString(strings.Repeat("\n", bytes.Count(source[:lines.At(0).Start], []byte("\n"))))
	for _, line := range lines.Sliced(0, lines.Len()) {
		margin := line.Start - 1 - bytes.LastIndexByte(source[:line.Start], '\n')
		out.WriteString(strings.Repeat(" ", margin))
		out.Write(line.Value(source))
	}
	return out.String()
}

// withoutCode blanks the code of a Markdown page, where an element is shown and not used.
func withoutCode(markdown string) string {
	source := []byte(strings.TrimPrefix(markdown, "\ufeff"))
	blanked := bytes.Clone(source)
	document := goldmark.DefaultParser().Parse(text.NewReader(source))
	// The walk fails only if the visitor does.
	_ = ast.Walk(document, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.FencedCodeBlock:
			for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
				blank(blanked[line.Start:line.Stop])
			}
		case *ast.Text:
			if node.Parent().Kind() == ast.KindCodeSpan {
				blank(blanked[node.Segment.Start:node.Segment.Stop])
			}
		}
		return ast.WalkContinue, nil
	})
	return string(blanked)
}
