package standalone

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
	"github.com/yarnlab/yarnlab/internal/page/lesson"
	"github.com/yarnlab/yarnlab/internal/page/shell"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
)

// offlineStyle hides what needs a site to point at.
const offlineStyle = `.yarnlab :is(.menu-group:has([data-action="share.snippet"]), a[href="docs/"]) {display: none}`

// WriteCourse writes the whole playground as one file, with a trainer's lessons in place of its own course.
func WriteCourse(w io.Writer, site fs.FS, course *lesson.Course) error {
	script, scriptErr := fs.ReadFile(site, "course.js")
	style, styleErr := fs.ReadFile(site, "style.css")
	icon, iconErr := fs.ReadFile(site, "icon.svg")
	carried, siteErr := courseSite(site, course)
	if err := errors.Join(scriptErr, styleErr, iconErr, siteErr); err != nil {
		return err
	}
	files, err := pack(carried, slices.Collect(maps.Keys(carried))...)
	if err != nil {
		return err
	}
	style = append(style, offlineStyle...)
	iconURL := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(icon)
	playground := strings.Replace(firstPage(carried, course), `src="icon.svg"`, `src="`+iconURL+`"`, 1)
	return h.Doctype(h.HTML(h.Lang("en"), h.Class("yarnlab-page"),
		h.Head(head(course.Title, script, style),
			h.Meta(h.Name("color-scheme"), h.Content("light dark")),
			h.Link(h.Rel("icon"), h.Href(iconURL))),
		h.Body(
			h.NoScript(h.P(h.Class("page-bar"), g.Text("This is the first page, standing still. To go on, allow JavaScript."))),
			h.P(h.ID("no-engine"), h.Class("page-bar"), h.Role("alert"), g.Attr("hidden"), g.Text("The engine did not start. ")),
			g.Raw(playground),
			h.Script(h.ID("yarnlab-files"), h.Type("application/json"), g.Raw(string(files))),
			h.Script(g.Raw(string(script)))),
	)).Render(w)
}

// courseSite holds the engine and the examples of a site, and the course's lessons.
func courseSite(site fs.FS, course *lesson.Course) (fstest.MapFS, error) {
	carried := fstest.MapFS{}
	examples, _ := fs.Glob(site, "scenarios/*.yaml") // The pattern is well formed.
	for _, name := range append(examples, catalog.Examples, "yarnlab.wasm", "worker.js", "editor.js") {
		data, err := fs.ReadFile(site, name)
		if err != nil {
			return nil, err
		}
		carried[name] = &fstest.MapFile{Data: data}
	}
	entries := course.Entries()
	for i, entry := range entries {
		name := path.Join(path.Dir(catalog.Lessons), entry.Name+".yaml")
		carried[name] = &fstest.MapFile{Data: []byte(course.Texts[i])}
	}
	list, err := json.Marshal(entries)
	carried[catalog.Lessons] = &fstest.MapFile{Data: list}
	return carried, err
}

// firstPage draws the playground on the course's first page, which shows until the engine has started.
func firstPage(site fs.FS, course *lesson.Course) string {
	name := course.Entries()[0].Name
	d := headless.New(site, page.Options{})
	d.Do("lesson.open", "", name)
	return shell.HTML(h.Div(h.ID("yarnlab"), h.Class("yarnlab"),
		h.Data("start", "lesson="+name), h.Data("source", d.Flags["source"]), g.Attr("data-busy"), g.Attr("data-loading"),
		shell.Page(shell.Content{Regions: d.Regions, Text: d.State.Text, XML: d.XML})))
}
