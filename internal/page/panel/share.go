package panel

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/page/snippet"
	"github.com/yarnlab/yarnlab/internal/view"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// longLink is where chat programs and trackers begin to cut links off.
const longLink = 8000

// export is one way to take a scenario or its result away.
type export struct {
	name, label string
	// suffix ends the file's name; with none the text goes to the clipboard.
	suffix, mediaType string
	// key is set for a file that the scenario holds, which is given back as it was saved.
	key   string
	write func(io.Writer, *frame) error
}

var resultExports = []export{
	{"markdown", "Markdown table", "", "", "", writeMarkdown},
	{"jira", "JIRA table", "", "", "", writeJIRA},
	{"svg-text", "Chart as SVG", "", "", "", writeSVG},
	{"svg", "Chart", ".svg", "image/svg+xml", "", writeSVG},
	{"csv", "Every step", ".csv", "text/csv", "", writeCSV},
}

var scenarioExport = export{"yaml", "Scenario", ".yaml", "application/yaml", "", func(w io.Writer, f *frame) error {
	_, err := io.WriteString(w, f.Text)
	return err
}}

// engineExports are the files that Hadoop itself reads.
func engineExports(s *engine.Scenario, document *scenario.Document) []export {
	source := string(document.Source())
	site := export{label: "Settings", suffix: document.FileName(scenario.YarnSite), key: scenario.YarnSite}
	if !document.Get(scenario.YarnSite).Given() {
		// Under Hadoop's own name, these few properties could be deployed in place of the whole file.
		site = export{label: "Settings", suffix: "add-to-yarn-site.xml", mediaType: "application/xml"}
	}
	test := export{label: "JUnit method", suffix: ".java", mediaType: "text/plain"}
	if slices.Contains(s.Formats(), engine.FormatXML) {
		// Java wants a class in a file of its own name.
		test = export{label: "JUnit test", suffix: "TestYarnlabScenario.java", mediaType: "text/plain"}
	}
	kinds := map[engine.Format]export{
		engine.FormatXML:   {label: "Queues", suffix: document.FileName(source), key: source},
		engine.FormatSite:  site,
		engine.FormatJUnit: test,
	}
	var exports []export
	for _, format := range s.Formats() {
		if x, ok := kinds[format]; ok {
			x.name = string(format)
			x.write = func(w io.Writer, _ *frame) error {
				text, err := s.Export(format)
				if err != nil {
					return err
				}
				_, err = io.WriteString(w, text)
				return err
			}
			exports = append(exports, x)
		}
	}
	return exports
}

func writeMarkdown(w io.Writer, f *frame) error { return view.Markdown(w, f.report, f.chartOptions()) }
func writeJIRA(w io.Writer, f *frame) error     { return view.JIRA(w, f.report, f.chartOptions()) }
func writeSVG(w io.Writer, f *frame) error      { return view.SVG(w, f.report, f.chartOptions()) }

func writeCSV(w io.Writer, f *frame) error {
	if f.isLong() {
		return errors.New("this run is too long for the page to write every step; yarnlab render --format csv does")
	}
	return view.CSV(w, f.report)
}

func copyLink(f *frame, _ page.Event) error {
	v, err := f.shared()
	if err != nil {
		return err
	}
	address := f.session.request.Options.PageURL + "#" + link.Encode(v)
	f.copy(address)
	notice := "Link copied. It holds the whole scenario: nothing was uploaded."
	if len(address) > longLink {
		notice = fmt.Sprintf("Link copied. At %d characters some programs will cut it off; a file is safer.", len(address))
	}
	f.say(notice + f.leftOut(v))
	return nil
}

func copySnippet(f *frame, e page.Event) error {
	v, err := f.shared()
	if err != nil {
		return err
	}
	title := scenario.Read(v.Text).Get("title").Text()
	for _, s := range snippet.All(f.session.request.Options.PageURL, link.Encode(v), v.Text, title) {
		if s.Name == e.Value {
			f.copy(s.Text)
			f.say(s.Label + " copied." + f.leftOut(v))
		}
	}
	return nil
}

// exports leaves out the results while those are not the text's own.
func (f *frame) exports() []export {
	if f.sharesAnonymously() {
		return []export{anonymousExport}
	}
	all := []export{scenarioExport}
	if f.isInLesson() {
		all = slices.Concat(lessonExports, all)
	}
	if f.reportIsCurrent() {
		all = slices.Concat(all, engineExports(f.session.good.scenario, f.document()), resultExports)
	}
	return all
}

func runExport(f *frame, e page.Event) error {
	all := f.exports()
	i := slices.IndexFunc(all, func(x export) bool { return x.name == e.Value })
	if i < 0 {
		return errors.New("there is no result to export until the scenario runs")
	}
	x := all[i]
	if x.key != "" {
		return f.downloadXML(x.key)
	}
	var out strings.Builder
	if err := x.write(&out, f); err != nil {
		return err
	}
	if x.suffix == "" {
		f.copy(out.String())
		f.say(x.label + " copied.")
	} else {
		f.download(f.fileName(x.suffix), x.mediaType, out.String())
	}
	return nil
}

// fileName is the title with the suffix, unless that is a whole name, as Hadoop's own files have.
func (f *frame) fileName(suffix string) string {
	if !strings.HasPrefix(suffix, ".") {
		return suffix
	}
	words := strings.FieldsFunc(strings.ToLower(f.outline().scalar("title")), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return cmp.Or(strings.Join(words[:min(len(words), 8)], "-"), "scenario") + suffix
}

func shareMenu(f *frame) g.Node {
	var copies, downloads g.Group
	for _, x := range f.exports() {
		item := widget.Button("", "share.export", "", x.name, g.Text(x.label), g.If(x.suffix != "", h.Small(g.Text(x.suffix))))
		if x.suffix == "" {
			copies = append(copies, item)
		} else {
			downloads = append(downloads, item)
		}
	}
	linkHolds := "with step and selection"
	if f.sharesAnonymously() {
		linkHolds = "with step"
	}
	return g.Group{
		anonymousSwitch(f),
		h.Div(h.Class("menu-group"), widget.Button("", "share.link", "", "",
			h.Strong(g.Text("Copy link")), h.Small(g.Text(linkHolds)))),
		teachingItems(f),
		menuGroup("Copy for another page", g.Map(snippet.All("", "", "", ""), func(s snippet.Snippet) g.Node {
			works := s.Name != snippet.Image || f.session.request.Options.HasServer
			return g.If(works, widget.Button("", "share.snippet", "", s.Name, g.Text(s.Label)))
		})),
		g.If(copies != nil, menuGroup("Copy this step", copies)),
		menuGroup("Download", downloads),
	}
}
