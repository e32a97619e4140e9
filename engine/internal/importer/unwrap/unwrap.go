// Package unwrap finds Hadoop's files and properties inside what deploys them: ConfigMaps, Helm values, env files,
// vendors' exports and command lines.
//
// It has no parser for any vendor. Each syntax (tree.go, shell.go, listing.go) yields names with values, and the rules of
// entry.go judge them all: a name may stand for one of Hadoop's files or for a property, and a value may be a file's
// text or a further container. What was found is then put together, one File for each of Hadoop's.
package unwrap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Name is that of one of Hadoop's files.
type Name string

// The files that the ResourceManager schedules by.
const (
	Site     Name = "yarn-site.xml"
	Capacity Name = "capacity-scheduler.xml"
	Fair     Name = "fair-scheduler.xml"
)

// Contents is what a container holds. Its offsets count bytes of the container's text.
type Contents struct {
	Files []File
	// Overlays says that the properties change the files that a cluster comes with, as EMR's and Dataproc's do.
	Overlays bool
	Remarks  []Remark
}

// File is one of Hadoop's files: its XML where the container has it whole, and otherwise its properties.
type File struct {
	Name       Name
	XML        Excerpt
	Properties []Property
}

// Property is one setting, with the places of its key and its value.
type Property struct {
	Key, Value             string
	KeyOffset, ValueOffset int
}

// Remark is a refusal or a warning.
type Remark struct {
	Kind    report.ProblemKind
	Offset  int
	Message string
}

// Excerpt is a text from inside a container, with its quoting undone.
type Excerpt struct {
	Text string
	// Source leads from an offset of Text to one of the container.
	Source func(offset int) int
}

func whole(text string) Excerpt { return Excerpt{text, func(offset int) int { return offset }} }

func (x Excerpt) slice(from, to int) Excerpt {
	return Excerpt{x.Text[from:to], func(offset int) int { return x.Source(from + offset) }}
}

func (x Excerpt) from(offset int) Excerpt { return x.slice(offset, len(x.Text)) }

func (x Excerpt) trim(characters string) Excerpt {
	start := len(x.Text) - len(strings.TrimLeft(x.Text, characters))
	return x.slice(start, start+len(strings.Trim(x.Text, characters)))
}

const blank = " \t\n"

// FromJSON searches a text that has been parsed as JSON. It returns nil if there is nothing of Hadoop's in it.
func FromJSON(text string, tree *xmltree.Element) *Contents {
	s := &search{}
	s.tree(whole(text), tree, unnamed)
	return s.contents()
}

// FromText searches YAML, an env file, a command line or a listing of files. It returns nil for any other text, and so
// for a bare XML file or plain lines of properties.
func FromText(text string) *Contents {
	if strings.HasPrefix(strings.TrimLeft(text, blank), "<") {
		return nil
	}
	for _, read := range []func(*search, Excerpt){(*search).yaml, (*search).listing, (*search).shell} {
		s := &search{}
		read(s, whole(text))
		if s.isWrapped {
			return s.contents()
		}
	}
	return refuseUnreadable(text)
}

// FromProse takes the XML and the lines of properties out of a ticket. It returns them, or nil, and the ticket with
// spaces in their place.
func FromProse(text string) (found *Contents, rest string) {
	s := &search{}
	left := []byte(text)
	for _, span := range xmlSpans(text) {
		s.document(whole(text).slice(span.start, span.end), unnamed)
		copy(left[span.start:], strings.Repeat(" ", span.end-span.start))
	}
	rest = string(left)
	s.shell(whole(rest))
	s.remarkOnMentions(rest)
	// A ticket needs no settings, so it is no fault if they are all another program's.
	s.isWrapped = false
	found = s.contents()
	if found == nil && len(s.remarks) > 0 {
		found = &Contents{Remarks: s.remarks}
	}
	return found, rest
}

// remarkOnMentions names the first property that stands in a sentence, where it may be a fact or only an idea.
func (s *search) remarkOnMentions(text string) {
	const mention = " yarn.scheduler."
	offset := 0
	for line := range strings.Lines(text) {
		at := strings.Index(line, mention)
		isInSentence := at >= 0 && strings.Trim(line[:at], blank+"-") != "" && !isCommand(strings.TrimSpace(line))
		if isInSentence {
			s.remark(report.Ignored, offset+at+1, "a property inside a sentence is left out; put it on a line of its own, as key=value")
			return
		}
		offset += len(line)
	}
}

// search is what has been found so far.
type search struct {
	documents []document
	settings  []filedProperty
	remarks   []Remark
	overlays  bool
	// isWrapped says that the text is more than a plain list of properties.
	isWrapped bool
	depth     int // of containers inside containers
}

// document is a whole XML file.
type document struct {
	Excerpt
	file Name
}

type filedProperty struct {
	Property
	file Name
	// isSnippet marks a property from a few XML elements, such as a safety valve, which override the rest.
	isSnippet bool
}

func (s *search) remark(kind report.ProblemKind, offset int, format string, args ...any) {
	const most = 100
	message := fmt.Sprintf(format, args...)
	isRepeated := slices.ContainsFunc(s.remarks, func(r Remark) bool { return r.Message == message })
	if !isRepeated && (len(s.remarks) < most || kind == report.Refused && len(s.remarks) < 2*most) {
		s.remarks = append(s.remarks, Remark{kind, offset, message})
	}
}

func (s *search) refuse(offset int, format string, args ...any) {
	s.isWrapped = true
	s.remark(report.Refused, offset, format, args...)
}

// refuseUnreadable names a container that no syntax could read, if it is a known one.
func refuseUnreadable(text string) *Contents {
	for _, known := range []struct{ mark, message string }{
		{"$ANSIBLE_VAULT;", "this is an Ansible vault, which is encrypted; give the output of ansible-vault view"},
		{".Files.G", "this Helm template takes its files from the chart; give the output of helm template"},
		{"configMapGenerator:", "this Kustomize file only names its files; give those, or the output of kustomize build"},
		{"env_file:", "this Compose file keeps its settings in an env_file; give that file"},
		{"--configurations file:", "this command only names the file with its classifications; give that file"},
		{"--properties-file", "this command only names the file with its properties; give that file"},
		{"kind: ConfigMap", "this ConfigMap is not valid YAML, or has no yarn-site.xml, capacity-scheduler.xml or fair-scheduler.xml"},
	} {
		at := strings.Index(text, known.mark)
		if at >= 0 && !strings.Contains(text, "yarn.scheduler.") && !strings.Contains(text, "<allocations") {
			return &Contents{Remarks: []Remark{{report.Refused, at, known.message}}}
		}
	}
	return nil
}

func startsWithAny(text, characters string) bool {
	return text != "" && strings.IndexByte(characters, text[0]) >= 0
}
