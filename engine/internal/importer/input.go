package importer

import (
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/javatest"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/matrix"
	"github.com/yarnlab/yarnlab/engine/internal/place"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// input is a file that has been recognised and read.
type input struct {
	name, text string
	index      *place.Index
	problems   *problem.List
	kind       Kind   // empty if the file is refused
	start, end int    // what is left without a title above and notes below
	wrapper    string // the root element that pasted XML lacks
	jsonParts  int

	properties []scenario.Property
	overrides  bool // the properties only change those that the cluster already has, as EMR's do
	root       *xmltree.Element
	replies    []*xmltree.Element
	tests      []javatest.Test
}

func (in *input) at(offset int) report.Position { return in.index.Position(offset) }

func (in *input) refuse(offset int, format string, args ...any) {
	in.problems.Refuse(in.at(offset), format, args...)
}

const accepted = "a scenario, a qData matrix, a Hadoop preemption test, capacity-scheduler.xml, fair-scheduler.xml, yarn-site.xml, " +
	"key=value properties, an EMR classification or a reply of /ws/v1/cluster/scheduler"

func read(f File, problems *problem.List) *input {
	in := &input{name: f.Name, problems: problems}
	if len(f.Text) > limit.Bytes {
		return in
	}
	in.text = tidy(f.Text)
	firstOddSpace := strings.IndexFunc(in.text, isOddSpace)
	if firstOddSpace >= 0 {
		in.text = plainSpaces.Replace(in.text)
	}
	in.index, in.end = place.NewIndex(f.Name, in.text), len(in.text)
	switch {
	case strings.TrimSpace(in.text) == "":
		in.refuse(0, "the input is empty; give %s", accepted)
	case strings.Contains(in.text, "\x00"):
		in.refuse(strings.Index(in.text, "\x00"), "this is not UTF-8 text; save it as UTF-8")
	case IsScenario(in.text):
		in.kind, in.text = Scenario, commentOutTitle(in.text)
		in.index = place.NewIndex(f.Name, in.text)
	case in.readJava(), in.readXML(), in.readJSON(), in.readProperties():
	case looksLikeMatrix(in.text):
		in.kind = Matrix
	case hasKeyLine(in.text, setting.ScenarioKeys...):
		in.kind = Scenario
	default:
		in.refuseUnknown()
	}
	if firstOddSpace >= 0 && slices.Contains([]Kind{CapacityFile, FairFile, Properties, Site}, in.kind) {
		problems.Warn(report.Note, in.at(firstOddSpace),
			"no-break spaces, as a web page leaves them, are read as plain ones, and zero-width ones dropped; Hadoop would keep them in names and values")
	}
	return in
}

var propertyName = regexp.MustCompile(`(?i)\byarn\.(scheduler|resourcemanager)\.`)

func (in *input) refuseUnknown() {
	// The pattern is slow, and the start of a text is enough to tell what it was meant to be.
	head := in.text[:min(len(in.text), 64<<10)]
	switch name := propertyName.FindStringIndex(head); {
	case containsAny(head, "&lt;property", "&lt;allocations", "&lt;queue"):
		in.refuse(strings.Index(head, "&lt;"), "this XML is escaped, with &lt; for <; copy it from the page as shown, not from its source")
	case strings.Contains(head, "This is standby RM"):
		in.refuse(0, "this came from a standby ResourceManager; fetch it from the active one, or with curl -L")
	case containsAny(head, "schedulerInfo", "rootQueue"):
		in.refuse(0, "this reply is no longer JSON; it needs its opening {, plain quotes, and no numbers or marks before its lines")
	case name != nil:
		in.refuse(name[0], "a property needs a line of its own that starts with its name, in Hadoop's letter case: yarn.scheduler.capacity.root.queues=a,b")
	default:
		in.refuse(0, "this is not %s", accepted)
	}
}

// IsScenario reports whether text has one of the keys that only a scenario has. By itself, a line such as
// "Allocations: prod" is a heading above other input.
func IsScenario(text string) bool {
	text = strings.TrimLeft(text, "\ufeff \t\r\n")
	if strings.HasPrefix(text, "<") {
		return false
	}
	source, other := false, false
	for key, value := range keyLines(text) {
		switch isSource := slices.Contains(setting.Sources, key); {
		case key == "yarnlab", isSource && strings.IndexAny(value, `|>"'{[<&*!`) == 0:
			return true
		case isSource:
			source = true
		case key == "title", key == "about":
		case key == "apps" || key == "nodes":
			// With a figure, it is a row of a matrix or a further heading.
			other = other || strings.IndexAny(strings.TrimLeft(value, `{[" `), "0123456789") != 0
		default:
			other = true
		}
	}
	isJSONKey := func(key string) bool { return hasJSONKey(text, key) }
	return source && other || strings.HasPrefix(text, "{") && (isJSONKey("yarnlab") || slices.ContainsFunc(setting.Sources, isJSONKey))
}

// keyLines yields the scenario's keys that start a line, in any letter case, each with the rest of its line.
func keyLines(text string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for line := range strings.Lines(text) {
			key, value, ok := strings.Cut(line, ":")
			if !ok {
				continue
			}
			key = strings.Trim(key, " \t{\"'")
			i := slices.IndexFunc(setting.ScenarioKeys, func(known string) bool { return strings.EqualFold(key, known) })
			if i >= 0 && !yield(setting.ScenarioKeys[i], strings.TrimSpace(value)) {
				return
			}
		}
	}
}

func hasKeyLine(text string, keys ...string) bool {
	for key := range keyLines(text) {
		if slices.Contains(keys, key) {
			return true
		}
	}
	return false
}

func hasJSONKey(text, key string) bool {
	for found := true; found; {
		if _, text, found = strings.Cut(text, `"`+key+`"`); strings.HasPrefix(strings.TrimLeft(text, " \t\r\n"), ":") {
			return true
		}
	}
	return false
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func (in *input) readJava() bool {
	if strings.HasPrefix(strings.TrimSpace(in.text), "<") ||
		!containsAny(in.text, "@Test", "void test", "qData", "buildPolicy", "buildEnv", "queuesConfig") {
		return false
	}
	tests, err := javatest.Read(in.text)
	if fault, ok := errors.AsType[*javatest.Error](err); ok {
		in.refuse(fault.At, "%s", fault.Text)
		return true
	}
	if len(tests) > 0 {
		in.kind, in.tests = Test, tests
		return true
	}
	if m, _ := matrix.Parse(in.text); m != nil || !containsAny(in.text, "@Test", "void test", "buildEnv", "queuesConfig") {
		return false
	}
	in.refuse(0, "this Java has no whole test of the preemption policy: one needs a qData matrix, or the four strings of buildEnv")
	return true
}
