package engine

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Revise reads the last of drafts, each of which is one edit away from the one before, and the first from s.Text.
// What the edits left alone keeps its place in the original files, and what they wrote is placed at edited.
func (s *Scenario) Revise(drafts []string, edited report.Position) (*Scenario, error) {
	text := scenario.Text{Value: s.Text(), Locate: s.source.Locate}
	for _, draft := range drafts {
		text = follow(text, draft, edited)
	}
	problems := &problem.List{}
	problems.Add(s.notes...)
	model := load.Scenario(text, problems)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return &Scenario{model: model, source: text, notes: s.notes}, nil
}

// follow traces an edited text back through the one before it.
func follow(before scenario.Text, after string, edited report.Position) scenario.Text {
	start, end := changed(before.Value, after)
	return scenario.Text{Value: after, Locate: func(offset int) report.Position {
		switch {
		case offset < start:
			return before.Locate(offset)
		case offset < end:
			return edited
		}
		return before.Locate(offset + len(before.Value) - len(after))
	}}
}

// changed finds the stretch of after that differs from before. It is widened to whole values and tags, since a new one
// may begin or end as the old one did.
func changed(before, after string) (start, end int) {
	if before == after {
		return 0, 0
	}
	for start < min(len(before), len(after)) && before[start] == after[start] {
		start++
	}
	start = strings.LastIndexAny(after[:start], "\n<:,{") + 1
	if strings.HasSuffix(after[:start], "<") {
		start--
	}
	end = len(after)
	endBefore := len(before)
	for min(end, endBefore) > start && after[end-1] == before[endBefore-1] {
		end--
		endBefore--
	}
	if end == start || after[end-1] != '\n' {
		end += strings.IndexAny(after[end:]+"\n", "\n<,}")
	}
	return start, end
}
