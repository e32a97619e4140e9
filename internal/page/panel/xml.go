package panel

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
)

// mostLinkedBytes bounds the files whose lines light up with their queues, which costs a little on every edit.
const mostLinkedBytes = 64 << 10

func setXML(f *frame, e page.Event) (err error) {
	// Ending in a line break keeps it a literal block, whose lines are the editor's.
	file := strings.TrimSuffix(e.Value, "\n") + "\n"
	f.Text, err = scenario.Read(f.Text).Set(file, string(f.outline().source))
	return err
}

// xmlPane is the scheduler's file for its editor, with the problems and queues on its own lines.
func (f *frame) xmlPane() *page.XMLPane {
	document := f.document()
	pane := &page.XMLPane{Text: document.SourceText()}
	for _, p := range gutter(f.problems()) {
		if at, inside := document.InSource(report.Position{Line: p.Line, Column: p.Column}); inside {
			p.Line = at.Line
			p.Column = at.Column
			pane.Problems = append(pane.Problems, p)
		}
	}
	if len(pane.Text) <= mostLinkedBytes {
		pane.Lines = map[string][]int{}
		document.QueueLines(func(path string, line int) {
			link := "queue:" + path
			pane.Lines[link] = append(pane.Lines[link], line)
		})
	}
	return pane
}
