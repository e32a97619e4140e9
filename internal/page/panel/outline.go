package panel

import (
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// outline is the document that the forms are drawn from, so that they can show a value that the engine refuses.
type outline struct {
	// document is nil until a text has been read.
	document *scenario.Document
	// source is that of the last text that had one, so that the tabs stay while a text is broken.
	source scenario.Source
	// hasSite says that that text held a yarn-site.xml.
	hasSite bool
	// inputs are those of the workload's form by the places of their values, once they have been asked for.
	inputs map[report.Position]input
}

func (f *frame) outline() *outline {
	o := &f.session.outline
	switch {
	case !f.session.request.Halted:
		o.read(f.Text)
	case o.document == nil:
		o.read("") // The text that halted the worker is not read again.
	}
	return o
}

// document is the scenario as it stands.
func (f *frame) document() *scenario.Document { return f.outline().document }

func (o *outline) read(text string) {
	if o.document != nil && o.document.Text() == text {
		return
	}
	o.document = scenario.Read(text)
	o.inputs = nil
	if o.isScenario() {
		o.source = o.document.Source()
		o.hasSite = o.document.Get(scenario.YarnSite).Given()
	}
}

// isScenario reports whether the text is YAML with a key that describes queues.
func (o *outline) isScenario() bool { return o.document != nil && o.document.Source() != "" }

// scalar is the value of a top-level key of the scenario, or "".
func (o *outline) scalar(key string) string {
	if !o.isScenario() {
		return ""
	}
	return o.document.Get(key).Text()
}

func (o *outline) cellAt(at report.Position) (cell, bool) {
	row, column, found := o.document.CellAt(at)
	return cell{row, column}, found
}
