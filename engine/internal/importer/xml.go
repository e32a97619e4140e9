package importer

import (
	"regexp"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// readXML reads a configuration file, a few of its elements, or a reply in XML.
func (in *input) readXML() bool {
	start := -1
	for _, tag := range []string{"<?xml", "<!--", "<!DOCTYPE", "<configuration", "<allocations", "<property", "<queue", "<pool", "<scheduler", "<apps", "<nodes"} {
		if i := strings.Index(in.text, tag); i >= 0 && (start < 0 || i < start) {
			start = i
		}
	}
	if rest := strings.TrimLeft(in.text, " \t\n"); strings.HasPrefix(rest, "<") {
		start = len(in.text) - len(rest)
	} else if start < 0 || jsonStart(in.text[:start]) >= 0 { // a JSON string may hold a tag
		return false
	}
	in.start, in.end = start, start+lengthOfXML(in.text[start:])
	if at := strings.Index(in.text, "{%"); at >= 0 && (at < start || containsAny(in.text, "endfor", "endif")) {
		in.refuse(at, "this is a template that was never rendered; use the file that it produces")
		return true
	}
	if strings.TrimSpace(in.text[:start]) != "" {
		in.problems.Warn(report.Note, in.at(0), "the text above the XML is left out; Hadoop would refuse a file that has it")
	}
	in.wrapper = wrapperFor(in.text[in.start:in.end])
	in.readElements()
	return true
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

// wrapperFor names the root element that a few pasted elements lack, if they do.
func wrapperFor(text string) string {
	switch xmltree.FirstName(text) {
	case "property":
		return "configuration"
	case "queue", "pool":
		return "allocations"
	}
	return ""
}

func (in *input) readElements() {
	text, shift := in.text[in.start:in.end], in.start
	if in.wrapper != "" {
		text, shift = "<"+in.wrapper+">"+text+"</"+in.wrapper+">", shift-len(in.wrapper)-2
	}
	file := scenario.Text{Value: text, Locate: func(offset int) report.Position { return in.at(offset + shift) }}
	switch name := xmltree.FirstName(text); strings.ToLower(name) {
	case "scheduler", "apps", "nodes":
		if root := load.XML(file, in.problems); root != nil {
			in.keepReplies([]*xmltree.Element{root}, shift)
		}
	case "allocations":
		if in.root = load.XML(file, in.problems); in.root != nil {
			in.kind = FairFile
		}
	case "configuration", "":
		in.keepProperties(load.ExpandVariables(load.Properties(file, in.problems), in.problems), CapacityFile)
		if len(in.properties) == 0 && strings.Contains(in.name, "capacity") {
			in.kind = CapacityFile
		}
	case "html":
		in.refuse(in.start, "this is a web page, such as a login or an error; give the raw file or reply")
	default:
		in.refuse(in.start, "this XML starts with <%.60s>; a scheduler's file has <configuration> or <allocations>", name)
	}
}
