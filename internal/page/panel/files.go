package panel

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// openAfresh is the variable that keeps the next files from joining the open ones.
const openAfresh = "open.afresh"

// joinable is the text that files may join, or "". A lesson, or an example that nobody has edited, is not the user's cluster.
func (f *frame) joinable() string {
	isExample := f.session.request.Controls.Example != "" || f.Vars[lessonName] != "" || f.Vars[lessonText] != ""
	if isExample || f.Vars[openAfresh] == "true" {
		return ""
	}
	return f.Text
}

// openFiles adds files to the scenario, which is an edit that can be undone, or else opens them as a new one.
func (f *frame) openFiles(files []page.File) error {
	texts := make([]engine.File, len(files))
	for i, file := range files {
		texts[i] = engine.File{Name: file.Name, Text: file.Text}
	}
	result, err := engine.Open(f.joinable(), texts)
	if err != nil {
		return err
	}
	for _, file := range files {
		if file.Encoding != "" {
			result.YAML, err = scenario.Read(result.YAML).SetEncoding(file.Name, file.Encoding)
		}
		if err != nil {
			return err
		}
	}
	if !result.Joined {
		f.showImport(&result.Imported, texts)
		return nil
	}
	f.Text = result.YAML
	delete(f.Vars, "dialog")
	f.session.imported = &imported{Imported: &result.Imported, offered: true}
	if len(result.Replaced) > 0 {
		f.say("This takes the place of " + phrase.List(result.Replaced) + ". Undo brings the older back.")
	}
	return nil
}

// afreshChoice is offered where the next files would join the open ones.
func afreshChoice(f *frame) g.Node {
	return g.If(len(f.document().Files()) > 0, h.Div(
		h.P(h.Class("hint"), g.Text("A file joins those that are open, and takes the place of an older one of its kind. Your other edits stay.")),
		h.Label(h.Class("row"),
			h.Input(h.Type("checkbox"), widget.Action("set", openAfresh, ""), g.If(f.Vars[openAfresh] == "true", h.Checked())),
			g.Text("Start a new scenario instead"))))
}

// heldFiles lists the scenario's files. Queues that were rewritten from another form join them once they are edited,
// since the file that they came from will not have the edits.
func (f *frame) heldFiles() []scenario.File {
	document := f.document()
	files := document.Files()
	source := string(document.Source())
	isHeld := slices.ContainsFunc(files, func(file scenario.File) bool { return file.Key == source })
	if len(files) > 0 && !isHeld && document.IsEdited(source) {
		files = append(files, scenario.File{Name: document.FileName(source), Key: source, Edited: true})
	}
	return files
}

// fileList names the files that are open, each as a button that gives it back, and says what is made up.
func fileList(f *frame) g.Node {
	files := f.heldFiles()
	if len(files) == 0 || f.embed {
		return nil
	}
	items := make(g.Group, len(files))
	for i, file := range files {
		name := cmp.Or(file.Name, "pasted "+file.Kind)
		if file.Key == "" && file.Copy == "" {
			items[i] = h.Li(h.Span(g.Text(name)))
			continue
		}
		items[i] = h.Li(widget.Button("small", "file.download", "", strconv.Itoa(i), h.Title("Download "+name),
			widget.Icon("download"), h.Span(h.Class("sr-only"), g.Text("Download ")), g.Text(name),
			g.If(file.Edited, h.Small(g.Text(" edited")))))
	}
	return h.Div(h.Class("files"), h.Ul(h.Aria("label", "Your files"), items), madeUp(f.document()))
}

// madeUp names the parts that are still starters.
func madeUp(document *scenario.Document) g.Node {
	var parts []string
	if document.IsStarter(string(document.Source())) {
		parts = append(parts, "queues")
	}
	for _, key := range []string{"nodes", "apps"} {
		if document.IsStarter(key) {
			parts = append(parts, key)
		}
	}
	return g.If(len(parts) > 0, h.Span(h.Class("muted"), g.Textf("The %s are made up. Edit them, or open yours.", phrase.List(parts))))
}

func downloadFile(f *frame, e page.Event) error {
	files := f.heldFiles()
	i, err := strconv.Atoi(e.Value)
	if err != nil || i < 0 || i >= len(files) {
		return errors.New("that file is no longer open")
	}
	if file := files[i]; file.Key == "" {
		f.download(cmp.Or(file.Name, "pasted.txt"), "text/plain", file.Copy)
		f.effects.Download.Encoding = file.Encoding
		return nil
	}
	return f.downloadXML(files[i].Key)
}

// downloadXML gives back the file under one of the scenario's keys. One that does not run is not handed out.
func (f *frame) downloadXML(key string) error {
	if !f.reportIsCurrent() {
		return errors.New("mend the scenario first: a file that does not run here is not safe to deploy")
	}
	parsed := f.session.good.scenario
	document := f.document()
	f.download(document.FileName(key), "application/xml", parsed.File(key))
	if strings.Contains(f.effects.Download.Text, engine.Redacted) {
		f.say("This file came by a link, so its passwords and keys read " + engine.Redacted + ". Put them back before you deploy it.")
	}
	for _, file := range document.Files() {
		if file.Key == key {
			f.effects.Download.Encoding = file.Encoding
		}
	}
	return nil
}

// withoutMark is a file's text as the checks for links and lessons need it.
func withoutMark(text string) string { return strings.TrimPrefix(text, "\ufeff") }
