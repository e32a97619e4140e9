package importer

import (
	"regexp"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// parseXML reads a configuration file, a few of its elements, or a reply. It reports whether the text is meant as XML.
func (in *input) parseXML() bool {
	start := xmlStart(in.text)
	if start < 0 {
		return false
	}
	in.start = start
	in.end = start + lengthOfXML(in.text[start:])
	if at := strings.Index(in.text, "{%"); at >= 0 && (at < start || containsAny(in.text, "endfor", "endif")) {
		in.refuse(at, "this is a template that was never rendered; use the file that it produces")
		return true
	}
	if strings.TrimSpace(in.text[:start]) != "" {
		in.problems.Warn(report.Note, in.at(0), "the text above the XML is left out; Hadoop would refuse a file that has it")
	}
	in.parseElements()
	return true
}

// firstTags are those that XML below a title may start with.
var firstTags = []string{
	"<?xml", "<!--", "<!DOCTYPE", "<configuration", "<allocations", "<property", "<queue", "<pool", "<scheduler", "<apps", "<nodes",
	"<app>", "<node>", "<clusterMetrics", "<clusterInfo",
}

// xmlStart finds where the XML of a text starts, or -1.
func xmlStart(text string) int {
	if rest := strings.TrimLeft(text, " \t\n"); strings.HasPrefix(rest, "<") {
		return len(text) - len(rest)
	}
	start := -1
	for _, tag := range firstTags {
		if i := strings.Index(text, tag); i >= 0 && (start < 0 || i < start) {
			start = i
		}
	}
	if start >= 0 && jsonStart(text[:start]) >= 0 {
		return -1 // The tag is inside a string of JSON.
	}
	return start
}

var address = regexp.MustCompile(`<([\w.+-]+@|mailto:|https?://)`)

// lengthOfXML leaves out the notes below, with any address that a mail puts in angle brackets.
func lengthOfXML(text string) int {
	if closing := strings.LastIndex(text, "</"); closing >= 0 {
		if found := address.FindStringIndex(text[closing:]); found != nil && !strings.Contains(text[closing:closing+found[0]], "<!--") {
			text = text[:closing+found[0]]
		}
	}
	if end := strings.LastIndex(text, ">") + 1; !strings.Contains(text[end:], "<") {
		return end
	}
	return len(text)
}

// missingRootOf names the root element that a few pasted elements lack, if they do.
func missingRootOf(text string) string {
	switch xmltree.FirstName(text) {
	case "property":
		return "configuration"
	case "queue", "pool":
		return "allocations"
	}
	return ""
}

func (in *input) parseElements() {
	found := in.contents
	text := in.text[in.start:in.end]
	shift := in.start // from an offset of text to one of the input
	found.missingRoot = missingRootOf(text)
	if found.missingRoot != "" {
		opening := "<" + found.missingRoot + ">"
		text = opening + text + "</" + found.missingRoot + ">"
		shift -= len(opening)
	}
	file := scenario.Text{Value: text, Locate: func(offset int) report.Position { return in.at(offset + shift) }}
	found.rootName = xmltree.FirstName(text)
	switch name := strings.ToLower(found.rootName); {
	case isReplyName(name):
		reply := load.XML(file, in.problems)
		if reply == nil {
			in.refused = true
			return
		}
		reply.Walk(func(e *xmltree.Element) { e.Start += shift })
		found.replies = []*xmltree.Element{reply}
	case name == "allocations":
		found.tree = load.XML(file, in.problems)
		in.refused = found.tree == nil
	case name == "configuration", name == "":
		found.isConfiguration = true
		found.properties = load.ExpandVariables(load.Properties(file, in.problems), in.problems)
	}
}
