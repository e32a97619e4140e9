package panel

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// imported is what the open document was made from.
type imported struct {
	*engine.Imported
	files []engine.File
	// offered is set once the switches have been tried.
	offered bool
}

func (i *imported) isSite() bool { return i.Kind == "yarn-site.xml" }

// complements reports whether exactly one of the two imports is a yarn-site.xml. i may be nil.
func (i *imported) complements(other *imported) bool { return i != nil && i.isSite() != other.isSite() }

func importTest(f *frame, e page.Event) error {
	if f.session.imported == nil {
		return errors.New("open the file again to choose another test")
	}
	return f.importFiles(f.session.imported.files, e.Value)
}

func convertText(f *frame, _ page.Event) error {
	return f.importFiles([]engine.File{{Text: f.Text}}, "")
}

func closeImportNote(f *frame, _ page.Event) error {
	f.session.imported = nil
	return nil
}

func importInput(f *frame, e page.Event) error {
	var files []engine.File
	for _, file := range e.Files {
		files = append(files, engine.File{Name: file.Name, Text: file.Text})
	}
	if files == nil {
		files = []engine.File{{Text: cmp.Or(e.Value, e.Form["text"])}}
	}
	text := files[0].Text
	if isLink(text) {
		return f.openLink(text)
	}
	if len(files) == 1 && isLesson(text) {
		return f.openOwnLesson(text)
	}
	err := f.importFiles(files, "")

	// A yarn-site.xml, or a reply of /apps or /nodes, goes beside the file before it, which has the queues.
	before := f.session.imported
	if before != nil && (err != nil || f.imported.complements(before)) {
		joinErr := f.importFiles(slices.Concat(before.files, files), before.Test)
		if joinErr == nil {
			return nil
		}
	}
	if err == nil {
		return nil
	}
	isStrayPaste := e.Value != "" && !page.IsMultiline(text)
	if len(files) > 1 || isStrayPaste {
		return importError(err)
	}
	// The run gives the cause again, at its place in the text, where it can be mended.
	f.open(text)
	return nil
}

// isLink is true of a damaged link too, so that the user is told that it is damaged.
func isLink(text string) bool {
	_, err := link.Decode(text)
	return !errors.Is(err, link.ErrNoScenario) && !page.IsMultiline(text)
}

func isLesson(text string) bool {
	return strings.HasPrefix(text, "lesson:") || strings.Contains(text, "\nlesson:")
}

func (f *frame) openLink(address string) error {
	v, err := link.Decode(address)
	if err != nil {
		return err
	}
	f.openAt(link.Encode(v), v.Text)
	maps.Copy(f.Vars, v.Lasting().Vars)
	f.Baseline = v.Baseline
	f.Step = v.Step
	f.Selection = v.Selection
	return nil
}

func importError(err error) error {
	p := asProblem(err)
	if p.File == "" {
		return errors.New("that did not open: " + p.Message)
	}
	return errors.New("that did not open: " + p.Error())
}

func (f *frame) importFiles(files []engine.File, test string) error {
	result, err := engine.Import(files, test)
	if err != nil {
		return err
	}
	f.open(result.YAML)
	if len(files) > 1 || !engine.IsScenario(files[0].Text) {
		f.imported = &imported{Imported: result, files: files}
	}
	return nil
}

func openDialog(*frame) g.Node {
	return h.Div(h.Class("stack"),
		h.P(g.Text("A capacity-scheduler.xml or fair-scheduler.xml, with yarn-site.xml beside it if you like; "+
			"a ConfigMap or a vendor's export; a waiting app's diagnostic; the output of yarn queue, node or application; "+
			"a saved reply of /ws/v1/cluster/scheduler; a Hadoop test or its patch; "+
			"a matrix from a spreadsheet; a scenario or a lesson.")),
		h.Label(h.Class("file-picker"),
			h.Input(h.Type("file"), h.Multiple(), h.Class("sr-only"), widget.Action("import", "", "")),
			h.Strong(g.Text("Choose files")), g.Text(" or drop them anywhere on the page")),
		h.Form(h.Class("stack"), widget.Action("import", "", ""),
			h.Textarea(h.Name("text"), h.Rows("8"), h.Required(), h.AutoFocus(), widget.Verbatim(),
				h.Aria("label", "Text to open"), h.Placeholder("Or paste it here")),
			h.Div(h.Class("row spread"),
				h.Span(h.Class("hint"), g.Text("Nothing leaves your browser.")),
				h.Button(h.Type("submit"), h.Class("primary"), g.Text("Open this text")))))
}

// importStatus says what the document was made from, and offers the other tests of that input.
func importStatus(f *frame) g.Node {
	from := f.session.imported
	if from == nil {
		runsUnconverted := !f.embed && f.ran == f.Text && !f.outline().isScenario() && !engine.IsScenario(f.Text)
		return g.If(runsUnconverted, h.Div(h.Class("status"),
			h.Span(g.Text("This text runs as it is. As a scenario it also gets its forms, nodes and apps.")),
			widget.Button("small", "import.convert", "", "", g.Text("Make it a scenario"))))
	}
	return h.Div(h.Class("status imported"),
		h.Span(g.Text("Imported: "+from.Kind+".")),
		g.If(len(from.Tests) > 1, h.Label(g.Textf("It holds %d tests: ", len(from.Tests)),
			h.Select(widget.Action("import.test", "", ""),
				g.Map(from.Tests, func(test string) g.Node { return option(test, test, from.Test) })))),
		widget.Button("quiet icon small", "import.done", "", "", widget.Named("Close the note on the import"), widget.Icon("close")),
		importNotes(from.Notes))
}

// importNotes folds a list that would push the result out of sight.
func importNotes(notes []*report.Problem) g.Node {
	const mostUnfolded = 3
	list := h.Ul(g.Map(notes[:min(len(notes), mostProblems)], importNote))
	if len(notes) <= mostUnfolded {
		return g.If(len(notes) > 0, list)
	}
	return h.Details(h.Summary(g.Text(phrase.Plural(len(notes), "note")+" on what was assumed or left out")), list)
}

func importNote(p *report.Problem) g.Node {
	return h.Li(g.Text(page.Sentence(p.Message)+" "),
		g.If(p.Line > 1, h.Span(h.Class("muted"), g.Textf("(%s, line %d)", cmp.Or(p.File, "your text"), p.Line))))
}
