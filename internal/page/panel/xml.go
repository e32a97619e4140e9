package panel

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
)

// mostLinkedBytes bounds the files whose lines light up with their queues, which costs a little on every edit.
const mostLinkedBytes = 64 << 10

// xmlTabs each show one file, in the one XML editor.
var xmlTabs = []string{xmlTab, siteTab}

// keyOfTab is the scenario's key whose file a tab shows.
func (f *frame) keyOfTab(tab string) string {
	if tab == siteTab {
		return scenario.YarnSite
	}
	return string(f.outline().source)
}

func setXML(f *frame, e page.Event) (err error) {
	tab := f.sourceTab()
	if editorOf(tab) == xmlTab {
		// The editor may be showing only because the file was broken; mending it must not take it away.
		f.Vars["source"] = tab
	}
	f.Text, err = scenario.Read(f.Text).SetFile(f.keyOfTab(tab), e.Value)
	return err
}

// xmlPane is a tab's file for its editor, with the problems and queues on its own lines.
func (f *frame) xmlPane(tab string) *page.XMLPane {
	document := f.document()
	key := f.keyOfTab(tab)
	pane := &page.XMLPane{Text: document.Get(key).Text()}
	for _, p := range gutter(f.problems()) {
		if at, inside := document.InFile(key, report.Position{Line: p.Line, Column: p.Column}); inside {
			p.Line = at.Line
			p.Column = at.Column
			p.Message = f.withFileLines(p.Message)
			pane.Problems = append(pane.Problems, p)
		}
	}
	if tab == xmlTab && len(pane.Text) <= mostLinkedBytes {
		pane.Lines = map[string][]int{}
		document.QueueLines(func(path string, line int) {
			link := "queue:" + path
			pane.Lines[link] = append(pane.Lines[link], line)
		})
	}
	return pane
}

// inFile finds a place of the scenario in one of its XML files. The tab is empty if it is in neither.
func (f *frame) inFile(at report.Position) (tab string, inner report.Position) {
	for _, tab := range xmlTabs {
		if inner, inside := f.document().InFile(f.keyOfTab(tab), at); inside && slices.Contains(f.sourceChoices(), tab) {
			return tab, inner
		}
	}
	return "", at
}

var lineNumber = regexp.MustCompile(`\bline \d+`)

// withFileLines counts the lines that a message names as their file does, where the engine counted the scenario's.
func (f *frame) withFileLines(message string) string {
	return lineNumber.ReplaceAllStringFunc(message, func(words string) string {
		line, _ := strconv.Atoi(words[len("line "):])
		_, inner := f.inFile(report.Position{Line: line, Column: 1})
		return "line " + strconv.Itoa(inner.Line)
	})
}
