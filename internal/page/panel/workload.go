package panel

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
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
		{"submit", "Submit at", "0s"}, {"finish", "Finish at", "never"},
		{"am.memory", "AM memory", "no AM"}, {"am.vcores", "AM vcores", ""},
	}
	taskFields = []field{
		{"count", "Tasks", "1"}, {"memory", "Memory", ""}, {"vcores", "Vcores", "1"}, {"duration", "Duration", "no end"},
	}
)

// formFields are the inputs of each kind of entry.
type formFields struct{ nodes, app, tasks []field }

// fieldsOf adds inputs for the further resources that a scenario names, so that the form of any other stays short.
func fieldsOf(document *scenario.Document) formFields {
	all := formFields{slices.Clone(nodeFields), slices.Clone(appFields), slices.Clone(taskFields)}
	for _, kind := range furtherKinds(document) {
		label := phrase.ResourceName(kind)
		own := field{resourcesKey + "." + string(kind), label, "0"}
		all.nodes = slices.Insert(all.nodes, len(all.nodes)-1, own)
		all.app = append(all.app, field{"am." + own.path, "AM " + label, "0"})
		all.tasks = slices.Insert(all.tasks, len(all.tasks)-1, own)
	}
	return all
}

const resourcesKey = "resources"

// furtherKinds lists the resources that the nodes have, or that conf lists. It keeps to the first few.
func furtherKinds(document *scenario.Document) []resource.Kind {
	const most = 4
	kinds := scenario.ListedKinds(document.Get("conf", setting.ResourceTypes.Key).Text())
	nodes := document.Get("nodes").Items()
	for _, entry := range nodes[:min(len(nodes), mostEntries)] {
		for _, named := range entry.Get(resourcesKey).Entries() {
			if kind := resource.Kind(named.Name); len(kinds) < most && !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	return kinds[:min(len(kinds), most)]
}

// setField writes a value as it was typed, so that a name such as 007 stays that. An empty one removes the key.
func setField(f *frame, e page.Event) error {
	value := strings.TrimSpace(e.Value)
	// A resource has inputs while a node names it, and they must outlast being emptied on the way to another figure.
	if value == "" && strings.HasPrefix(e.Arg, "nodes.") && strings.Contains(e.Arg, "."+resourcesKey+".") {
		value = "0"
	}
	if f.Vars[formSearch] != "" && strings.HasPrefix(e.Arg, "apps.") {
		f.keepInSight(formEntry, e.Arg) // The app may stop matching the search.
	}
	return f.change(e.Arg, func(document *scenario.Document) (string, error) {
		if value == "" {
			return document.Remove(yamlPath(e.Arg)...)
		}
		return document.Set(value, yamlPath(e.Arg)...)
	})
}

func removeEntry(f *frame, e page.Event) (err error) {
	f.Text, err = f.document().Remove(yamlPath(e.Arg)...)
	delete(f.Vars, formEntry)
	return err
}

// addEntry also goes to the new entry's first input.
func addEntry(f *frame, e page.Event) (err error) {
	list := yamlPath(e.Arg)
	path := e.Arg + "." + strconv.Itoa(len(f.document().Get(list...).Items()))
	entry := f.newEntry(e.Arg)
	f.Text, err = f.document().Append(entry, list...)
	f.keepInSight(formEntry, path)
	f.focus(fieldID(path + "." + entry[0].Key))
	return err
}

func fieldID(path string) string { return elementID("field", path) }

// workloadInputs gives the form's inputs by the places of their values. An entry that lacks its memory is refused at
// its own place, which so stands for that input.
func (o *outline) workloadInputs() map[report.Position]input {
	if o.inputs != nil {
		return o.inputs
	}
	o.inputs = map[report.Position]input{}
	all := fieldsOf(o.document)
	add := func(entry scenario.Value, path, owner string, fields []field) {
		for _, f := range fields {
			steps := yamlPath(f.path)
			value := entry.Get(steps...)
			if !value.Exists() && strings.HasSuffix(f.path, "memory") {
				value = entry.Get(steps[:len(steps)-1]...)
			}
			if value.Exists() {
				o.inputs[value.At()] = input{id: fieldID(path + "." + f.path), name: f.label + " of " + owner, entry: path}
			}
		}
	}
	for i, nodes := range o.document.Get("nodes").Items() {
		add(nodes, "nodes."+strconv.Itoa(i), "the nodes", all.nodes)
	}
	for i, app := range o.document.Get("apps").Items() {
		path := "apps." + strconv.Itoa(i)
		name := cmp.Or(app.Get("name").Text(), "app"+strconv.Itoa(i+1))
		add(app, path, name, all.app)
		for j, task := range app.Get("tasks").Items() {
			add(task, path+".tasks."+strconv.Itoa(j), name+"'s tasks", all.tasks)
		}
	}
	return o.inputs
}

// yamlPath turns "apps.2.name" into the path that a document takes.
func yamlPath(dotted string) []any {
	// A resource's name may hold dots.
	if owner, name, isResource := strings.Cut("."+dotted, "."+resourcesKey+"."); isResource {
		return append(yamlPath(strings.TrimPrefix(owner+"."+resourcesKey, ".")), name)
	}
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

func (f *frame) newEntry(list string) scenario.Map {
	containers := func(count, memory, vcores int) scenario.Map {
		return scenario.Map{{Key: "count", Value: count}, {Key: "memory", Value: memory}, {Key: "vcores", Value: vcores}}
	}
	switch list {
	case "nodes":
		return containers(1, 8192, 8)
	case "apps":
		app := scenario.Map{{Key: "name", Value: f.freeAppName()}}
		if leaves := f.queuePaths(true); len(leaves) > 0 {
			app = append(app, scenario.Field{Key: "queue", Value: leaves[0]})
		}
		am := scenario.Map{{Key: "memory", Value: 1024}, {Key: "vcores", Value: 1}}
		tasks := scenario.List{containers(4, 1024, 1)}
		return append(app, scenario.Field{Key: "am", Value: am}, scenario.Field{Key: "tasks", Value: tasks})
	}
	return containers(4, 1024, 1)
}

func (f *frame) freeAppName() string {
	apps := f.document().Get("apps").Items()
	for n := len(apps) + 1; ; n++ {
		name := "app" + strconv.Itoa(n)
		if !slices.ContainsFunc(apps, func(app scenario.Value) bool { return app.Get("name").Text() == name }) {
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
type entries struct {
	inputs formFields
	// refused holds the ids of the inputs at fault.
	refused map[string]bool
	inSight string
}

// mustShow reports whether the entry at a path holds what must be in sight.
func (e entries) mustShow(path string) bool { return strings.HasPrefix(e.inSight+".", path+".") }

func workloadForm(f *frame) g.Node {
	form := entries{inputs: fieldsOf(f.document()), refused: map[string]bool{}, inSight: f.Vars[formEntry]}
	for _, p := range f.problems() {
		if refuses(p) {
			form.refused[f.outline().workloadInputs()[p.Position].id] = true
		}
	}
	leaves := f.queuePaths(true)
	apps := f.document().Get("apps").Items()
	var cards g.Group
	for i, app := range apps {
		path := "apps." + strconv.Itoa(i)
		isListed := len(cards) < mostEntries && f.searched(app.Get("name").Text(), app.Get("queue").Text(), app.Get("user").Text())
		if isListed || form.mustShow(path) {
			cards = append(cards, form.app(app, path, i == 0 || form.mustShow(path)))
		}
	}
	return g.Group{
		h.H3(g.Text("Nodes")),
		form.list(f.document().Get(), "nodes", "nodes", form.inputs.nodes),
		addButton("nodes", "Add nodes"),
		h.H3(g.Text("Apps")),
		f.finder("Find an app", "entries", len(cards), len(apps), mostEntries),
		h.Div(h.ID("app-entries"), cards),
		addButton("apps", "Add an app"),
		h.P(h.Class("hint"), g.Text("Memory is in MB, or as in 8g. Times read 90s or 5m. Priorities, labels, further resources and events are under Text.")),
		h.DataList(h.ID("leaf-queues"),
			g.Map(leaves[:min(len(leaves), mostOptions)], func(path string) g.Node { return h.Option(h.Value(path)) })),
	}
}

func addButton(path, label string) g.Node {
	return widget.Button("quiet small add", "entry.add", path, "", widget.Icon("plus"), g.Text(label))
}

func (e entries) app(app scenario.Value, path string, open bool) g.Node {
	name := app.Get("name").Text()
	return h.Details(h.ID("entry-"+path), h.Class("entry"), g.If(open, g.Attr("open")),
		h.Summary(h.Data("link", "app:"+name), h.Strong(g.Text(name)),
			h.Span(h.Class("muted"), g.Text(app.Get("queue").Text()))),
		h.Div(h.Role("group"), h.Aria("label", "App "+name),
			h.Div(h.Class("fields"), e.fields(app, path, e.inputs.app)),
			e.list(app, "tasks", path+".tasks", e.inputs.tasks),
			h.Div(h.Class("row spread"), addButton(path+".tasks", "Add tasks"),
				widget.Button("quiet small", "entry.remove", path, "", g.Text("Remove this app")))))
}

func (e entries) list(parent scenario.Value, key, path string, fields []field) g.Node {
	all := parent.Get(key).Items()
	var rows g.Group
	for i, item := range all {
		itemPath := path + "." + strconv.Itoa(i)
		if i >= mostEntries && !e.mustShow(itemPath) {
			continue
		}
		name := key + ", entry " + strconv.Itoa(i+1)
		rows = append(rows, h.Div(h.Class("fields"), h.Role("group"), h.Aria("label", name),
			e.fields(item, itemPath, fields),
			widget.Button("quiet icon small", "entry.remove", itemPath, "", widget.Named("Remove "+name), widget.Icon("close"))))
	}
	return h.Div(h.Class("entries"), rows,
		g.If(len(all) > len(rows), h.P(h.Class("hint"), g.Textf("%d more are under Text.", len(all)-len(rows)))))
}

func (e entries) fields(entry scenario.Value, path string, fields []field) g.Node {
	return g.Map(fields, func(f field) g.Node {
		value := entry.Get(yamlPath(f.path)...)
		id := fieldID(path + "." + f.path)
		return h.Label(h.Span(g.Text(f.label)),
			h.Input(h.ID(id), h.Value(value.Text()), h.Placeholder(f.unset), widget.Action("field", path+"."+f.path, ""), widget.Verbatim(),
				g.If(f.path == "queue", h.List("leaf-queues")),
				g.If(e.refused[id], h.Aria("invalid", "true"))))
	})
}
