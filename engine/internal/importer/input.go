package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/importer/unwrap"
	"github.com/yarnlab/yarnlab/engine/internal/javatest"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/place"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// input is one file, and what has been read of it.
type input struct {
	name, text string
	raw        string // the text before it was tidied
	index      *place.Index
	problems   *problem.List
	format     // zero if the file is of none
	refused    bool
	start, end int // what is left without a title above and notes below
	// heldIn is the scenario's key that holds the file as written, if one does.
	heldIn string
	// isLeftOut says that another file counts in its place.
	isLeftOut bool

	contents *contents // nil until a format asks for it
	tests    []javatest.Test
	// workload is set for a file that is one, and reads it. That gives nil after a refusal.
	workload func() *Workload

	// wrapped are the files inside this one, and prose what is left of a paste without them.
	wrapped *unwrap.Contents
	prose   string
	// outer is the input that this one is inside, if any. source leads from this text's offsets to that one's.
	outer  *input
	source func(offset int) int
}

// contents is what a text holds as XML, JSON or lines of properties.
type contents struct {
	syntax syntax
	// rootName is that of the XML's first element, and missingRoot the one that a few pasted elements lack.
	rootName, missingRoot string
	// tree is the JSON, or an allocation file.
	tree *xmltree.Element
	// replies are the ResourceManager's, from XML or JSON.
	replies []*xmltree.Element
	// isConfiguration says that the text is a list of Hadoop's properties, though it may be an empty one.
	isConfiguration bool
	properties      []scenario.Property
}

type syntax uint8

const (
	plainText syntax = iota
	xmlSyntax
	jsonSyntax
	lineSyntax
)

func (in *input) at(offset int) report.Position {
	if in.outer != nil {
		return in.outer.at(in.source(offset))
	}
	return in.index.Position(offset)
}

func (in *input) refuse(offset int, format string, args ...any) {
	in.refused = true
	in.problems.Refuse(in.at(offset), format, args...)
}

// title is the file's name without its folder, or else its kind.
func (in *input) title() string { return cmp.Or(in.fileName(), string(in.kind)) }

// parsed reads the text in the first syntax that it has. Faults of the syntax are refused once.
func (in *input) parsed() *contents {
	if in.contents != nil {
		return in.contents
	}
	in.contents = &contents{}
	switch {
	case in.parseXML():
		in.contents.syntax = xmlSyntax
	case in.parseJSON():
		in.contents.syntax = jsonSyntax
	case in.parseLines():
		in.contents.syntax = lineSyntax
	}
	return in.contents
}

// read tidies a file's text and finds its format.
func read(f File, problems *problem.List) *input {
	in := &input{name: f.Name, raw: f.Text, problems: problems}
	if countedBytes(f.Text) > limit.Bytes {
		return in
	}
	in.text = tidy(f.Text)
	firstOddSpace := strings.IndexFunc(in.text, isOddSpace)
	if firstOddSpace >= 0 {
		in.text = plainSpaces.Replace(in.text)
	}
	in.index = place.NewIndex(f.Name, in.text)
	in.end = len(in.text)
	switch {
	case strings.TrimSpace(in.text) == "":
		in.refuse(0, "the input is empty; give %s", accepted)
	case strings.Contains(in.text, "\x00"):
		in.refuse(strings.Index(in.text, "\x00"), "this is not UTF-8 text; save it as UTF-8")
	default:
		in.findFormat()
	}
	if firstOddSpace >= 0 && in.isReadByHadoop() {
		problems.Warn(report.Note, in.at(firstOddSpace), "no-break spaces, as a web page leaves them, are read as plain ones, "+
			"and zero-width ones dropped; Hadoop would keep them in names and values")
	}
	return in
}

func (in *input) findFormat() {
	for _, candidate := range formats() {
		if candidate.recognise(in) {
			in.format = candidate
			return
		}
		if in.refused {
			return
		}
	}
	in.refuseUnknown()
}

func (in *input) isReadByHadoop() bool {
	return in.kind == fairFile || in.wrapped != nil || in.contents != nil && in.contents.isConfiguration
}

var propertyName = regexp.MustCompile(`(?i)\byarn\.(scheduler|resourcemanager)\.`)

// refuseUnknown says what a text of no format was most likely meant to be.
func (in *input) refuseUnknown() {
	// The pattern is slow, and the start of a text is enough to tell.
	head := in.text[:min(len(in.text), 64<<10)]
	property := propertyName.FindStringIndex(head)
	found := in.parsed()
	switch {
	case strings.EqualFold(found.rootName, "html"):
		in.refuse(in.start, "this is a web page, such as a login or an error; give the raw file or reply")
	case found.syntax == xmlSyntax:
		in.refuse(in.start, "this XML starts with <%.60s>; a scheduler's file has <configuration> or <allocations>", found.rootName)
	case found.syntax == jsonSyntax:
		in.refuse(in.start, "this JSON is no scenario, has no yarn.* properties, and is no reply of /ws/v1/cluster/scheduler")
	case containsAny(head, "&lt;property", "&lt;allocations", "&lt;queue"):
		in.refuse(strings.Index(head, "&lt;"), "this XML is escaped, with &lt; for <; copy it from the page as shown, not from its source")
	case strings.Contains(head, "This is standby RM"):
		in.refuse(0, "this came from a standby ResourceManager; fetch it from the active one, or with curl -L")
	case containsAny(head, "schedulerInfo", "rootQueue"):
		in.refuse(0, "this reply is no longer JSON; it needs its opening {, plain quotes, and no numbers or marks before its lines")
	case property != nil:
		in.refuse(property[0], "a property needs a line of its own that starts with its name, in Hadoop's letter case: "+
			"yarn.scheduler.capacity.root.queues=a,b")
	default:
		in.refuse(0, "this is not %s", accepted)
	}
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
