package scenario

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/matrix"
	"github.com/yarnlab/yarnlab/engine/internal/place"
	"github.com/yarnlab/yarnlab/engine/internal/propertyfile"
	"github.com/yarnlab/yarnlab/engine/internal/section"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// MaxBytes bounds the text of one input, or of all the files that make one scenario.
const MaxBytes = limit.Bytes

// Document is a scenario's text, parsed. It gives values as they are written, whether or not a run would accept them.
// It never changes: an edit returns a new text. It parses its parts when they are first asked for, so it is not for
// use by several goroutines at once.
type Document struct {
	text   string
	root   *yaml.Node // nil if the text is empty or has a fault
	fault  *report.Problem
	source Source
	origin *origin

	// These are the source, read when first asked for.
	traced     Text
	xml        *xmltree.Element
	xmlErr     error
	properties map[string]propertyfile.Property
	matrix     *matrix.Matrix
	matrixErr  error
	// So are yarn-site.xml and the top-level sections.
	site     *siteFile
	sections section.List
	// And so are the settings, by the places of their values.
	settingsAt map[report.Position]report.Setting
}

// origin leads from the text that the YAML parser read to places in the user's input. The Text of a value keeps it
// alive, so it holds no tree.
type origin struct {
	yaml   string
	index  *place.Index
	locate func(offset int) report.Position
}

// Read parses a scenario's text. It always returns a document; one with a Fault has no values.
func Read(text string) *Document {
	return ReadText(Text{Value: text, Locate: place.NewIndex("", text).Position})
}

// ReadText is Read for a text that was made from other files, and places every value in those.
func ReadText(input Text) *Document {
	d := &Document{text: input.Value, origin: originOf(input)}
	root, err := yamltree.Parse(d.origin.yaml)
	if broken, ok := errors.AsType[*yamltree.Error](err); ok {
		return d.refuse(d.origin.locate(broken.Offset), broken.Message)
	}
	if root == nil {
		return d.refuse(d.origin.locate(0), "the scenario is empty")
	}
	if culprit, message := yamltree.CheckAliases(root); culprit != nil {
		return d.refuse(d.at(culprit), message)
	}
	d.root = root
	for _, key := range setting.Sources {
		if d.source == "" && d.Get(key).Exists() {
			d.source = Source(key)
		}
	}
	return d
}

func originOf(input Text) *origin {
	o := &origin{yaml: input.Value, locate: input.Locate}
	if strings.HasPrefix(strings.TrimLeft(input.Value, "\ufeff \t\r\n"), "{") {
		text, trace := yamltree.FromJSON(input.Value)
		o.yaml = text
		o.locate = func(offset int) report.Position { return input.Locate(trace.Source(offset)) }
	}
	o.index = place.NewIndex("", o.yaml)
	return o
}

func (d *Document) refuse(at report.Position, message string) *Document {
	d.fault = &report.Problem{Kind: report.Refused, Position: at, Message: message}
	return d
}

func (d *Document) at(n *yaml.Node) report.Position {
	if n == nil {
		return report.Position{}
	}
	return d.origin.locate(d.origin.index.Offset(n.Line, n.Column))
}

// Text is the text that was read.
func (d *Document) Text() string { return d.text }

// Fault says why the text could not be read as YAML or JSON. It is nil if it could.
func (d *Document) Fault() *report.Problem { return d.fault }

// Source is the key that describes the queues, or "" if the text has none and so is no scenario.
func (d *Document) Source() Source { return d.source }

// SourceText is the value of the Source key: the matrix, or the scheduler's XML file.
func (d *Document) SourceText() string { return d.Get(string(d.source)).Text() }

// SourceIsWellFormed reports whether the source is a scheduler's file that can be read as XML.
func (d *Document) SourceIsWellFormed() bool {
	_, err := d.queueFile(d.source)
	return err == nil
}

// Get follows a path of keys (string) and list indexes (int) from the top. The empty path gives the top itself.
func (d *Document) Get(path ...any) Value {
	top := Value{document: d, key: d.root, node: d.root}
	return top.Get(path...)
}

// inSource turns a place in the scenario into one in SourceText. It reports false for a place outside that, and
// for a source that is not written as a literal block, whose lines are not the scenario's.
func (d *Document) inSource(at report.Position) (report.Position, bool) {
	return d.InFile(string(d.source), at)
}

// InFile is inSource for the text under any top-level key, such as YarnSite.
func (d *Document) InFile(key string, at report.Position) (report.Position, bool) {
	block := d.Get(key).node
	if block == nil || block.Style&yaml.LiteralStyle == 0 {
		return report.Position{}, false
	}
	line := at.Line - block.Line
	if line < 1 || line > strings.Count(strings.TrimSuffix(block.Value, "\n"), "\n")+1 {
		return report.Position{}, false
	}
	below := d.origin.yaml[d.origin.index.Offset(block.Line+1, 1):]
	indent := indentOf(below) - indentOf(block.Value)
	return report.Position{Line: line, Column: max(at.Column-indent, 1)}, true
}

// indentOf is the indentation of the first line that is not blank.
func indentOf(text string) int {
	lead := text[:len(text)-len(strings.TrimLeft(text, " \r\n"))]
	return len(lead) - strings.LastIndexAny(lead, "\r\n") - 1
}

// queueFile parses the XML of a source. If the document has another source, that is the error of an empty file.
func (d *Document) queueFile(source Source) (*xmltree.Element, error) {
	if source != d.source {
		return xmltree.Parse("")
	}
	if d.xml == nil && d.xmlErr == nil {
		d.xml, d.xmlErr = xmltree.Parse(d.SourceText())
	}
	return d.xml, d.xmlErr
}

// fileProperties are those of the capacity-scheduler.xml, if the document has a well-formed one.
func (d *Document) fileProperties() map[string]propertyfile.Property {
	root, err := d.queueFile(CapacityScheduler)
	if err == nil && d.properties == nil {
		d.properties = propertyfile.ByKey(d.SourceText(), root)
	}
	return d.properties
}

// siteFile is yarn-site.xml. Its root is nil unless the document has a well-formed one.
type siteFile struct {
	text       Text
	root       *xmltree.Element
	properties map[string]propertyfile.Property
}

func (d *Document) yarnSite() *siteFile {
	if d.site != nil {
		return d.site
	}
	d.site = &siteFile{text: d.Get(YarnSite).Traced()}
	if root, err := xmltree.Parse(d.site.text.Value); err == nil {
		d.site.root = root
		d.site.properties = propertyfile.ByKey(d.site.text.Value, root)
	}
	return d.site
}

// qdata parses the matrix. It may return one with an error, if only its cells are at fault.
func (d *Document) qdata() (*matrix.Matrix, error) {
	if d.matrix == nil && d.matrixErr == nil {
		d.matrix, d.matrixErr = matrix.Parse(d.Get(string(QData)).Text())
	}
	return d.matrix, d.matrixErr
}
