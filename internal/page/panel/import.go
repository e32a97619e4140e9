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

func importTest(f *frame, e page.Event) error {
	if f.session.imported == nil || f.session.imported.files == nil {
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
	files := e.Files
	if files == nil {
		files = []page.File{{Text: cmp.Or(e.Value, e.Form["text"])}}
	}
	text := withoutMark(files[0].Text)
	if isLink(text) {
		return f.openLink(text)
	}
	if lessons := joinedLessons(files); lessons != "" {
		return f.openOwnLesson(lessons)
	}
	err := f.openFiles(files)
	if err == nil {
		return nil
	}
	isStrayPaste := e.Value != "" && !page.IsMultiline(text)
	// A faulty file must not put away the ones that it was meant to join.
	wouldJoin := f.joinable() != "" && len(f.document().Files()) > 0 && !engine.IsScenario(text)
	if len(files) > 1 || isStrayPaste || wouldJoin || engine.IsTrace(text) || strings.TrimSpace(text) == "" {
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

func (f *frame) openLink(address string) error {
	v, err := link.Decode(address)
	if err != nil {
		return err
	}
	v = v.At(address)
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
	f.showImport(result, files)
	return nil
}

// showImport opens what files were made into, as a new document.
func (f *frame) showImport(result *engine.Imported, files []engine.File) {
	baseline := f.Baseline
	f.open(result.YAML)
	// A run is pinned in order to compare it with what comes next.
	if baseline != "" {
		f.Baseline = baseline
		f.Vars["tab"] = "compare"
	}
	if len(files) > 1 || !engine.IsScenario(files[0].Text) {
		f.imported = &imported{Imported: result, files: files}
	}
}

func openDialog(f *frame) g.Node {
	return h.Div(h.Class("stack"),
		h.P(g.Text("A capacity-scheduler.xml or fair-scheduler.xml, with yarn-site.xml beside it if you like; "+
			"a ConfigMap or a vendor's export; a waiting app's diagnostic; the output of yarn queue, node or application; "+
			"a saved reply of /ws/v1/cluster/scheduler; a Hadoop test or its patch; "+
			"a workload, such as a ResourceManager's log, a trace or a CSV of jobs; a matrix from a spreadsheet; "+
			"a scenario, a lesson or a course.")),
		h.Label(h.Class("file-picker"),
			h.Input(h.Type("file"), h.Multiple(), h.Class("sr-only"), widget.Action("import", "", "")),
			h.Strong(g.Text("Choose files")), g.Text(" or drop them anywhere on the page")),
		afreshChoice(f),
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
		runsUnconverted := !f.embed && f.reportIsCurrent() && !f.outline().isScenario() && !engine.IsScenario(f.Text)
		return g.If(runsUnconverted, h.Div(h.Class("status"),
			h.Span(g.Text("This text runs as it is. As a scenario it also gets its forms, nodes and apps.")),
			widget.Button("small", "import.convert", "", "", g.Text("Make it a scenario"))))
	}
	notes := f.currentNotes(from.Notes)
	heading := "Imported: " + from.Kind + "."
	if len(f.document().Files()) > 0 {
		// The list of files says what was imported.
		if len(notes) == 0 {
			return nil
		}
		heading = "From reading your files:"
	}
	return h.Div(h.Class("status imported"),
		h.Span(g.Text(heading)),
		g.If(len(from.Tests) > 1, h.Label(g.Textf("It holds %d tests: ", len(from.Tests)),
			h.Select(widget.Action("import.test", "", ""),
				g.Map(from.Tests, func(test string) g.Node { return option(test, test, from.Test) })))),
		widget.Button("quiet icon small", "import.done", "", "", widget.Named("Close the note on the import"), widget.Icon("close")),
		importNotes(notes))
}

// currentNotes leaves out the notes that the list of files or of problems keeps up to date.
func (f *frame) currentNotes(notes []*report.Problem) []*report.Problem {
	return slices.DeleteFunc(slices.Clone(notes), func(note *report.Problem) bool {
		isListed := slices.ContainsFunc(f.problems(), func(p *report.Problem) bool { return p.Message == note.Message })
		return isListed || strings.HasPrefix(note.Message, starterNote)
	})
}

// starterNote begins the importer's note on made-up nodes or apps.
const starterNote = "the input has no "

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
