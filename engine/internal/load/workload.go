package load

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// nodeVCores is the default of yarn.nodemanager.resource.cpu-vcores.
const nodeVCores = 8

func (l *loader) size(e entry, f map[string]entry, vcores int64) resource.Amount {
	if f != nil && !f["memory"].given() {
		l.refuse(e.value, "%s needs memory", e.name)
	}
	return resource.Of(l.number(f["memory"], phrase.ParseMegabytes, 0), l.number(f["vcores"], phrase.ParseWhole, vcores))
}

// numbered is the name of the i-th of count like things: name-1, name-2, ..., or the name itself for a single one.
func numbered(name string, i, count int64) string {
	if count == 1 {
		return name
	}
	return name + "-" + strconv.FormatInt(i+1, 10)
}

func (l *loader) addNodes(list entry) (nodes []scenario.Node) {
	for _, e := range l.items(list, "a node") {
		f := l.fields(e, "name", "count", "memory", "vcores", "label", "exclusive")
		node := scenario.Node{Label: l.name(f["label"]), Shared: !l.boolean(f["exclusive"], true), Size: l.size(e, f, nodeVCores), At: l.at(e.value)}
		if node.Shared && node.Label == "" {
			l.refuse(f["exclusive"].key, "exclusive describes a label, and this node has none")
		}
		name, count := l.name(f["name"]), l.number(f["count"], phrase.ParseWhole, 1)
		if int64(len(l.nodes))+count > limit.Nodes {
			l.refuse(e.value, "the scenario has more than the limit of %d nodes", limit.Nodes)
			return nil
		}
		for i := range count {
			if node.Name = numbered(name, i, count); name == "" {
				node.Name = "node" + strconv.Itoa(len(l.nodes)+1)
			}
			if _, taken := l.nodes[node.Name]; taken {
				l.refuse(e.value, "there is already a node named %s", phrase.Quote(node.Name))
				return nil
			}
			l.nodes[node.Name], nodes = true, append(nodes, node)
		}
	}
	return nodes
}

// appRun is the apps that one entry stands for.
type appRun struct {
	first, end int
	waitsFor   entry
}

func (l *loader) apps(list entry) (apps []scenario.App) {
	var runs []appRun
	named := map[string]appRun{}
	for number, e := range l.items(list, "an app") {
		f := l.fields(e, "name", "count", "queue", "user", "groups", "priority", "submit", "finish", "waitsFor", "am", "tasks")
		name, count := cmp.Or(l.name(f["name"]), "app"+strconv.Itoa(number+1)), l.number(f["count"], phrase.ParseWhole, 1)
		if int64(len(apps))+count > limit.Apps {
			l.refuse(e.value, "the scenario has more than the limit of %d apps", limit.Apps)
			return nil
		}
		app, run := l.app(e, f), appRun{len(apps), len(apps) + int(count), f["waitsFor"]}
		if !l.countTasks(e, app, count) {
			return nil
		}
		for i := range count {
			app.Name = numbered(name, i, count)
			if other, taken := named[app.Name]; taken && other.first < other.end && apps[other.first].Name == app.Name {
				l.refuse(e.value, "there is already an app named %s, on line %d", phrase.Quote(app.Name), apps[other.first].At.Line)
				return nil
			}
			named[app.Name], apps = appRun{first: len(apps), end: len(apps) + 1}, append(apps, app)
		}
		if _, taken := named[name]; !taken {
			named[name] = run
		}
		runs = append(runs, run)
	}
	for _, run := range runs {
		l.link(apps, run, named)
	}
	return apps
}

func (l *loader) app(e entry, f map[string]entry) scenario.App {
	app := scenario.App{
		Queue: l.name(f["queue"]), User: cmp.Or(l.name(f["user"]), scenario.DefaultUser),
		Priority: int(l.signed(f["priority"], phrase.ParseWhole, 0)), HasPriority: f["priority"].given(),
		SubmitMs: l.number(f["submit"], phrase.ParseMillis, 0), FinishMs: l.number(f["finish"], phrase.ParseMillis, scenario.Never),
		At: l.at(e.value),
	}
	if app.QueueAt = app.At; f["queue"].given() {
		app.QueueAt = l.at(f["queue"].value)
	}
	if app.FinishMs != scenario.Never && app.FinishMs < app.SubmitMs {
		l.refuse(f["finish"].value, "finish counts from 0s, and %s is before the app's submit at %s", phrase.ShortTime(app.FinishMs), phrase.ShortTime(app.SubmitMs))
	}
	for _, group := range l.items(f["groups"], "a group") {
		app.Groups = append(app.Groups, l.name(group))
	}
	if am := f["am"]; am.given() {
		fields := l.fields(am, "memory", "vcores", "label", "startup", "running", "node")
		app.AM = new(l.request(am, fields))
		app.AM.StartupMs = l.number(fields["startup"], phrase.ParseMillis, scenario.DefaultStartupMs)
	}
	for _, task := range l.items(f["tasks"], "a task") {
		fields := l.fields(task, "count", "memory", "vcores", "duration", "label", "local", "running", "node")
		app.Tasks = append(app.Tasks, l.request(task, fields))
	}
	switch {
	case !app.IsRunning():
	case app.SubmitMs > 0:
		l.refuse(f["submit"].value, "an app that is running at 0s cannot be submitted later")
	case app.AM != nil && !app.AM.Running:
		l.refuse(f["am"].value, "this app has running tasks, so its AM must be running too")
	}
	return app
}

// runningOn reads the name of the node on which a request's containers already run.
func (l *loader) runningOn(f map[string]entry) string {
	name := l.name(f["node"])
	switch {
	case name == "":
	case !l.boolean(f["running"], false):
		l.refuse(f["node"].key, "node goes with running: true; the scheduler chooses the nodes of other containers")
	case !l.nodes[name]:
		l.refuse(f["node"].value, "node names %s, which is no node of the cluster at 0s", phrase.Quote(name))
	}
	return name
}

func (l *loader) request(e entry, f map[string]entry) scenario.Request {
	return scenario.Request{
		Count: int(l.number(f["count"], phrase.ParseWhole, 1)), Size: l.size(e, f, 1), Label: l.name(f["label"]),
		DurationMs: l.number(f["duration"], phrase.ParseMillis, scenario.Never), At: l.at(e.value),
		Local: l.boolean(f["local"], false), Running: l.boolean(f["running"], false), Node: l.runningOn(f),
	}
}

// countTasks adds count such apps to the scenario's totals, and reports whether they are within the limits.
func (l *loader) countTasks(e entry, app scenario.App, count int64) bool {
	for _, task := range app.Tasks {
		if l.tasks += count * int64(task.Count); l.tasks > limit.Tasks {
			l.problems.Refuse(task.At, "the apps have more than the limit of %d tasks in all", limit.Tasks)
			return false
		}
	}
	return l.countEntries(e, count*int64(len(app.Tasks)+len(app.Groups)))
}

func (l *loader) countEntries(e entry, more int64) bool {
	if l.taskGroups += more; l.taskGroups > limit.TaskGroups {
		l.refuse(e.value, "the apps have more than the limit of %d entries in tasks, groups and waitsFor, counts multiplied out", limit.TaskGroups)
	}
	return l.taskGroups <= limit.TaskGroups
}

// link resolves a run's waitsFor. The name of an entry with a count stands for all of its apps.
func (l *loader) link(apps []scenario.App, run appRun, named map[string]appRun) {
	var indexes []int
	for _, e := range l.items(run.waitsFor, "a name in waitsFor") {
		name := l.name(e)
		target, ok := named[name]
		switch {
		case !ok && l.problems.Err() == nil:
			names := make([]string, len(apps))
			for i, app := range apps {
				names[i] = app.Name
			}
			l.refuse(e.value, "waitsFor names %s, which is no app%s", phrase.Quote(name), phrase.Hint(name, names))
		case target.first < run.end && run.first < target.end:
			l.refuse(e.value, "an app cannot wait for itself")
		case !l.countEntries(e, int64(target.end-target.first)*int64(max(run.end-run.first, 1))):
			return
		default:
			for i := target.first; i < target.end; i++ {
				indexes = append(indexes, i)
			}
		}
	}
	slices.Sort(indexes)
	indexes = slices.Compact(indexes)
	for i := run.first; i < run.end; i++ {
		apps[i].WaitsFor = indexes
	}
}
