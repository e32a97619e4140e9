package panel

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario/edit"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// mostEntries bounds each list of the form. Search reaches the other apps.
const mostEntries = 30

// field is one input: its path from the entry, its label, and what holds when it is empty.
type field struct{ path, label, unset string }

var (
	nodeFields = []field{{"count", "Nodes", "1"}, {"memory", "Memory", ""}, {"vcores", "Vcores", "8"}, {"label", "Label", "none"}}
	appFields  = []field{
		{"name", "Name", ""}, {"queue", "Queue", "by rule"}, {"user", "User", "user"}, {"count", "Copies", "1"},
		{"submit", "Submit at", "0s"}, {"finish", "Finish at", "never"}, {"am.memory", "AM memory", "no AM"}, {"am.vcores", "AM vcores", ""},
	}
	taskFields = []field{{"count", "Tasks", "1"}, {"memory", "Memory", ""}, {"vcores", "Vcores", "1"}, {"duration", "Duration", "no end"}}
)

func setField(f *frame, e page.Event) (err error) {
	if value := strings.TrimSpace(e.Value); value == "" {
		f.Text, err = edit.Remove(f.Text, yamlPath(e.Arg)...)
	} else {
		f.Text, err = edit.Set(f.Text, typedValue(value), yamlPath(e.Arg)...)
	}
	return err
}

func removeEntry(f *frame, e page.Event) (err error) {
	f.Text, err = edit.Remove(f.Text, yamlPath(e.Arg)...)
	return err
}

func addEntry(f *frame, e page.Event) (err error) {
	f.Text, err = edit.Append(f.Text, f.newEntry(e.Arg), yamlPath(e.Arg)...)
	return err
}

// yamlPath turns "apps.2.name" into the path that package edit takes.
func yamlPath(dotted string) []any {
	var path []any
	for part := range strings.SplitSeq(dotted, ".") {
		if index, err := strconv.Atoi(part); err == nil {
			path = append(path, index)
		} else {
			path = append(path, part)
		}
	}
	return path
}

func (f *frame) newEntry(list string) edit.Map {
	containers := func(count, memory, vcores int) edit.Map {
		return edit.Map{{Key: "count", Value: count}, {Key: "memory", Value: memory}, {Key: "vcores", Value: vcores}}
	}
	switch list {
	case "nodes":
		return containers(1, 8192, 8)
	case "apps":
		app := edit.Map{{Key: "name", Value: f.freeAppName()}}
		if leaves := f.queuePaths(true); len(leaves) > 0 {
			app = append(app, edit.Field{Key: "queue", Value: leaves[0]})
		}
		return append(app, edit.Field{Key: "am", Value: containers(1, 1024, 1)[1:]}, edit.Field{Key: "tasks", Value: edit.List{containers(4, 1024, 1)}})
	}
	return containers(4, 1024, 1)
}

func (f *frame) freeAppName() string {
	apps := items(f.outline().root, "apps")
	for n := len(apps) + 1; ; n++ {
		name := "app" + strconv.Itoa(n)
		if !slices.ContainsFunc(apps, func(app *yaml.Node) bool { return scalar(app, "name") == name }) {
			return name
		}
	}
}

// queuePaths lists the queues of the last good run.
func (f *frame) queuePaths(leavesOnly bool) []string {
	if f.report == nil {
		return nil
	}
	var paths []string
	for _, q := range f.report.Steps[0].Queues {
		if q.Partition == "" && (q.Leaf || !leavesOnly) {
			paths = append(paths, q.Path)
		}
	}
	return paths
}

// entries draws the lists of the YAML as inputs.
type entries struct{ faulty map[report.Position]bool }

func workloadForm(f *frame) g.Node {
	form := entries{faulty: map[report.Position]bool{}}
	for _, p := range f.problems() {
		form.faulty[p.Position] = form.faulty[p.Position] || refuses(p)
	}
	root, leaves := f.outline().root, f.queuePaths(true)
	apps := items(root, "apps")
	var cards g.Group
	for i, app := range apps {
		if len(cards) < mostEntries && f.searched(scalar(app, "name"), scalar(app, "queue"), scalar(app, "user")) {
			cards = append(cards, form.app(resolved(app), "apps."+strconv.Itoa(i), i == 0))
		}
	}
	return g.Group{
		h.H3(g.Text("Nodes")),
		form.list(root, "nodes", "nodes", nodeFields),
		addButton("nodes", "Add nodes"),
		h.H3(g.Text("Apps")),
		g.If(len(apps) > mostEntries, h.Div(h.Class("row"), searchBox(f, "Find an app"),
			h.Span(h.Class("muted"), g.Textf("%d of %d entries", len(cards), len(apps))))),
		h.Div(h.ID("app-entries"), cards),
		addButton("apps", "Add an app"),
		h.P(h.Class("hint"), g.Text("Memory is in MB, or as in 8g. Times read 90s or 5m. Priorities, labels and events are under Text.")),
		h.DataList(h.ID("leaf-queues"), g.Map(leaves[:min(len(leaves), mostOptions)], func(path string) g.Node { return h.Option(h.Value(path)) })),
	}
}

func addButton(path, label string) g.Node {
	return widget.Button("quiet small add", "entry.add", path, "", widget.Icon("plus"), g.Text(label))
}

func (e entries) app(app *yaml.Node, path string, open bool) g.Node {
	name := scalar(app, "name")
	return h.Details(h.ID("entry-"+path), h.Class("entry"), g.If(open, g.Attr("open")),
		h.Summary(h.Data("link", "app:"+name), h.Strong(g.Text(name)), h.Span(h.Class("muted"), g.Text(scalar(app, "queue")))),
		h.Div(h.Role("group"), h.Aria("label", "App "+name),
			h.Div(h.Class("fields"), e.fields(app, path, appFields)),
			e.list(app, "tasks", path+".tasks", taskFields),
			h.Div(h.Class("row spread"), addButton(path+".tasks", "Add tasks"),
				widget.Button("quiet small", "entry.remove", path, "", g.Text("Remove this app")))))
}

func (e entries) list(parent *yaml.Node, key, path string, fields []field) g.Node {
	all := items(parent, key)
	var rows g.Group
	for i, item := range all[:min(len(all), mostEntries)] {
		itemPath, name := path+"."+strconv.Itoa(i), key+", entry "+strconv.Itoa(i+1)
		rows = append(rows, h.Div(h.Class("fields"), h.Role("group"), h.Aria("label", name),
			e.fields(resolved(item), itemPath, fields),
			widget.Button("quiet icon small", "entry.remove", itemPath, "", widget.Named("Remove "+name), widget.Icon("close"))))
	}
	return h.Div(h.Class("entries"), rows,
		g.If(len(all) > mostEntries, h.P(h.Class("hint"), g.Textf("%d more are under Text.", len(all)-mostEntries))))
}

func (e entries) fields(entry *yaml.Node, path string, fields []field) g.Node {
	return g.Map(fields, func(f field) g.Node {
		n := child(entry, strings.Split(f.path, ".")...)
		return h.Label(h.Span(g.Text(f.label)),
			h.Input(h.Value(scalar(n)), h.Placeholder(f.unset), widget.Action("field", path+"."+f.path, ""), widget.Verbatim(),
				g.If(f.path == "queue", h.List("leaf-queues")),
				g.If(n != nil && e.faulty[report.Position{Line: n.Line, Column: n.Column}], h.Aria("invalid", "true"))))
	})
}
