package importer

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/scenario"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/limit"
	"github.com/yarnlab/yarnlab/internal/xmltree"
	"github.com/yarnlab/yarnlab/internal/yamltree"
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
	in.start, in.end = start, strings.LastIndex(in.text, ">")+1
	if in.end < start || strings.Contains(in.text[in.end:], "<") {
		in.end = len(in.text)
	}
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
	default:
		in.refuse(in.start, "this XML starts with <%.60s>; a scheduler's file has <configuration> or <allocations>", name)
	}
}

// keepReplies takes the ResourceManager's replies, whose offsets lack shift.
func (in *input) keepReplies(replies []*xmltree.Element, shift int) {
	in.replies, in.kind = replies, NodesReply
	for _, reply := range replies {
		reply.Walk(func(e *xmltree.Element) { e.Start += shift })
		if strings.EqualFold(reply.Name, "scheduler") {
			in.kind = SchedulerReply
		} else if strings.EqualFold(reply.Name, "apps") && in.kind == NodesReply {
			in.kind = AppsReply
		}
	}
}

// readJSON reads one or more replies, or any JSON that holds YARN's properties: EMR's, Ambari's or the ResourceManager's.
func (in *input) readJSON() bool {
	start := jsonStart(in.text)
	if start < 0 {
		return false
	}
	document := in.jsonTree(start)
	if document == nil {
		return true
	}
	var replies []*xmltree.Element
	var properties []scenario.Property
	document.Walk(func(e *xmltree.Element) {
		key, value := e.Name, e
		if name := child(e, "name"); e.Name == "property" && name != nil && child(e, "value") != nil {
			key, value = name.Text, child(e, "value")
		}
		if strings.HasPrefix(key, "yarn.") && value.Text != "" {
			properties = append(properties, scenario.Property{Key: key, Value: value.Text, KeyAt: in.at(e.Start), ValueAt: in.at(value.InnerStart)})
		}
	})
	for _, top := range document.Children {
		for _, name := range []string{"scheduler", "apps", "nodes"} {
			replies = append(replies, children(top, name)...)
		}
	}
	switch in.start = start; {
	case len(replies) > 0:
		in.keepReplies(replies, 0)
	case len(properties) > 0:
		in.keepProperties(properties, Properties)
		in.overrides = strings.Contains(strings.ToLower(in.text), `"classification"`)
	default:
		in.refuse(start, "this JSON is no scenario, has no yarn.* properties, and is no reply of /ws/v1/cluster/scheduler")
	}
	return true
}

// jsonStart finds the first line that opens an object with a quoted key, or -1.
func jsonStart(text string) int {
	offset, tries := 0, 0
	for line := range strings.Lines(text) {
		if strings.IndexAny(strings.TrimSpace(line), "{[") == 0 {
			rest, quoted := strings.CutPrefix(strings.TrimLeft(text[offset:], "{[ \t\n"), `"`)
			if _, rest, _ = strings.Cut(rest, `"`); quoted && strings.HasPrefix(strings.TrimSpace(rest), ":") {
				return offset
			}
			// A title or a shell's prompt may start with a bracket, but not line after line.
			if tries++; tries > 8 {
				break
			}
		}
		offset += len(line)
	}
	return -1
}

// jsonTree reads JSON into the shape that the same data has in XML, so that one reader serves both: a member is an
// element, and a list repeats its member's element. The result's children are the text's top-level values.
func (in *input) jsonTree(start int) *xmltree.Element {
	if at, over := yamltree.TooManyItems(in.text); over {
		in.refuse(at, "the JSON has more than the limit of %d keys and list entries", limit.Items)
		return nil
	}
	type frame struct {
		parent *xmltree.Element
		name   string
		list   bool
	}
	decoder, document := json.NewDecoder(strings.NewReader(in.text[start:])), &xmltree.Element{}
	decoder.UseNumber()
	open, keyAt := []frame{{parent: document, list: true}}, -1
	for {
		rest := strings.TrimLeft(in.text[start+int(decoder.InputOffset()):], " \t\n,:")
		at, top := len(in.text)-len(rest), &open[len(open)-1]
		if len(open) == 1 && strings.IndexAny(rest, "{[") != 0 {
			return in.moreJSON(document, at)
		}
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			in.refuse(at, "broken JSON: the text ends before its brackets close")
			return nil
		case err != nil:
			in.refuse(at, "broken JSON: %v", err)
			return nil
		case len(open) > limit.Nesting:
			in.refuse(at, "the JSON nests deeper than the limit of %d", limit.Nesting)
			return nil
		case token == json.Delim('}'), token == json.Delim(']'):
			open = open[:len(open)-1]
		case !top.list && keyAt < 0:
			top.name, keyAt = scalarText(token), at
		case token == json.Delim('['):
			open, keyAt = append(open, frame{top.parent, top.name, true}), -1
		default:
			e := &xmltree.Element{Name: top.name, Text: scalarText(token), Start: at, InnerStart: at}
			if keyAt >= 0 {
				e.Start, keyAt = keyAt, -1
			}
			if top.parent.Children = append(top.parent.Children, e); token == json.Delim('{') {
				open = append(open, frame{parent: e})
			}
		}
	}
}

// moreJSON passes over the prose between and below pasted replies, such as the commands that fetched them.
func (in *input) moreJSON(document *xmltree.Element, at int) *xmltree.Element {
	const maxReplies = 8
	if next := jsonStart(in.text[at:]); next >= 0 && in.jsonParts < maxReplies {
		in.jsonParts++
		more := in.jsonTree(at + next)
		if more == nil {
			return nil
		}
		document.Children = append(document.Children, more.Children...)
	}
	return document
}

func scalarText(token json.Token) string {
	switch token := token.(type) {
	case string:
		return token
	case json.Number:
		return token.String()
	case bool:
		if token {
			return "true"
		}
		return "false"
	}
	return ""
}
