package load

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// appRange is the apps that one name stands for: a single app, or all those of an entry with a count.
type appRange struct{ first, end int }

func (r appRange) size() int { return r.end - r.first }

// appEntry is an entry of apps whose waitsFor has yet to be read, since it may name a later entry.
type appEntry struct {
	appRange
	waitsFor value
}

func (l *loader) apps(list value) []scenario.App {
	var apps []scenario.App
	var entries []appEntry
	byName := map[string]appRange{}
	for number, item := range items(list, "an app") {
		fields := l.fields(item,
			"name", "count", "queue", "user", "groups", "priority", "submit", "finish", "waitsFor", "am", "tasks",
			"every", "linger", "child", "mapreduce", "spark", "recorded")
		name := cmp.Or(l.name(fields["name"]), "app"+strconv.Itoa(number+1))
		added, isWithinLimits := l.appsOfEntry(item, fields, name, len(apps))
		if !isWithinLimits {
			return nil
		}
		all := appRange{len(apps), len(apps)}
		for _, app := range added {
			if other := byName[app.Name]; other.size() > 0 && apps[other.first].Name == app.Name {
				l.refuse(item.At(), "there is already an app named %s, on line %d", phrase.Quote(app.Name), apps[other.first].At.Line)
				return nil
			}
			byName[app.Name] = appRange{len(apps), len(apps) + 1}
			apps = append(apps, app)
			if !app.IsLaunched {
				all.end++
			}
		}
		if _, taken := byName[name]; !taken {
			byName[name] = all
		}
		entries = append(entries, appEntry{all, fields["waitsFor"]})
	}
	for _, entry := range entries {
		l.linkWaitsFor(apps, entry, byName)
	}
	return apps
}

// appsOfEntry lists the apps that one entry stands for, and then their children. first is the index that they start at.
func (l *loader) appsOfEntry(item value, fields fields, name string, first int) (apps []scenario.App, isWithinLimits bool) {
	app := l.app(item, fields)
	child := l.child(fields["child"], &app)
	count, everyMs := l.recurrence(fields, &app)
	total := count
	if child != nil {
		total *= 2
	}
	switch {
	case int64(first)+total > limit.Apps:
		l.refuse(item.At(), "the scenario has more than the limit of %d apps", limit.Apps)
		return nil, false
	case (count-1)*everyMs > limit.Millis:
		l.refuse(fields["every"].At(), "this app would recur for more than the limit of 10 years")
		return nil, false
	case !l.countTasks(item, app, count), child != nil && !l.countTasks(item, *child, count):
		return nil, false
	}
	apps = make([]scenario.App, total)
	for i := range count {
		apps[i] = later(app, i*everyMs)
		apps[i].Name = numbered(name, i, count)
		if child != nil {
			apps[count+i] = *child
			apps[count+i].Name = apps[i].Name + "-child"
			apps[i].Launches = []int{first + int(count+i)}
		}
	}
	return apps, true
}

func (l *loader) app(item value, fields fields) scenario.App {
	app := scenario.App{
		Queue:       l.name(fields["queue"]),
		User:        cmp.Or(l.name(fields["user"]), scenario.DefaultUser),
		Priority:    int(l.signed(fields["priority"], phrase.ParseWhole, 0)),
		HasPriority: fields["priority"].Given(),
		SubmitMs:    l.number(fields["submit"], phrase.ParseMillis, 0),
		FinishMs:    l.number(fields["finish"], phrase.ParseMillis, scenario.Never),
		LingerMs:    l.number(fields["linger"], phrase.ParseMillis, 0),
		Recorded:    l.recorded(fields["recorded"]),
		At:          item.At(),
	}
	app.QueueAt = app.At
	if queue := fields["queue"]; queue.Given() {
		app.QueueAt = queue.At()
	}
	if app.FinishMs != scenario.Never && app.FinishMs < app.SubmitMs {
		l.refuse(fields["finish"].At(), "finish counts from 0s, and %s is before the app's submit at %s",
			phrase.ShortTime(app.FinishMs), phrase.ShortTime(app.SubmitMs))
	}
	for _, group := range items(fields["groups"], "a group") {
		app.Groups = append(app.Groups, l.name(group))
	}
	if am := fields["am"]; am.Given() {
		amFields := l.fields(am, "memory", "vcores", "resources", "label", "startup", "running", "node")
		app.AM = new(l.request(am, amFields))
		app.AM.StartupMs = l.number(amFields["startup"], phrase.ParseMillis, scenario.DefaultStartupMs)
	}
	for _, task := range items(fields["tasks"], "a task") {
		taskFields := l.fields(task, "count", "memory", "vcores", "resources", "duration", "label", "local", "running", "node",
			"stage", "delay", "slowStart")
		request := l.request(task, taskFields)
		l.readStage(&request, taskFields, app.Tasks)
		app.Tasks = append(app.Tasks, request)
	}
	l.readShape(&app, fields)
	switch {
	case !app.IsRunning():
	case app.SubmitMs > 0:
		l.refuse(fields["submit"].At(), "an app that is running at 0s cannot be submitted later")
	case app.AM != nil && !app.AM.Running:
		l.refuse(fields["am"].At(), "this app has running tasks, so its AM must be running too")
	}
	return app
}

func (l *loader) request(owner value, fields fields) scenario.Request {
	return scenario.Request{
		Count:      int(l.number(fields["count"], phrase.ParseWhole, 1)),
		Size:       l.size(owner, fields, 1),
		Label:      l.name(fields["label"]),
		DurationMs: l.number(fields["duration"], phrase.ParseMillis, scenario.Never),
		Local:      l.boolean(fields["local"], false),
		Running:    l.boolean(fields["running"], false),
		Node:       l.runningOn(fields),
		At:         owner.At(),
	}
}

// runningOn reads the name of the node on which a request's containers already run.
func (l *loader) runningOn(request fields) string {
	node := request["node"]
	name := l.name(node)
	switch {
	case name == "":
	case !l.boolean(request["running"], false):
		l.refuse(node.KeyAt(), "node goes with running: true; the scheduler chooses the nodes of other containers")
	case !l.nodes[name]:
		l.refuse(node.At(), "node names %s, which is no node of the cluster at 0s", phrase.Quote(name))
	}
	return name
}

// countTasks adds count such apps to the scenario's totals, and reports whether they are within the limits.
func (l *loader) countTasks(item value, app scenario.App, count int64) bool {
	for _, task := range app.Tasks {
		l.tasks += count * int64(task.Count)
		if l.tasks > limit.Tasks {
			l.problems.Refuse(task.At, "the apps have more than the limit of %d tasks in all", limit.Tasks)
			return false
		}
	}
	return l.countEntries(item, count*int64(len(app.Tasks)+len(app.Groups)))
}

// countEntries adds to the total of the apps' list entries, and reports whether it is within its limit.
func (l *loader) countEntries(item value, more int64) bool {
	l.taskGroups += more
	if l.taskGroups > limit.TaskGroups {
		l.refuse(item.At(), "the apps have more than the limit of %d entries in tasks, groups and waitsFor, counts multiplied out",
			limit.TaskGroups)
		return false
	}
	return true
}

// linkWaitsFor turns the names in an entry's waitsFor into indexes, for each of its apps.
func (l *loader) linkWaitsFor(apps []scenario.App, entry appEntry, byName map[string]appRange) {
	var indexes []int
	for _, item := range items(entry.waitsFor, "a name in waitsFor") {
		name := l.name(item)
		awaited, isApp := byName[name]
		// An earlier refusal may be why the app is missing.
		if !isApp && l.problems.Err() == nil {
			l.refuse(item.At(), "waitsFor names %s, which is no app%s", phrase.Quote(name), phrase.Hint(name, appNames(apps)))
			continue
		}
		if awaited.first < entry.end && entry.first < awaited.end {
			l.refuse(item.At(), "an app cannot wait for itself")
			continue
		}
		if !l.countEntries(item, int64(awaited.size())*int64(max(entry.size(), 1))) {
			return
		}
		for i := awaited.first; i < awaited.end; i++ {
			indexes = append(indexes, i)
		}
	}
	slices.Sort(indexes)
	indexes = slices.Compact(indexes)
	for i := entry.first; i < entry.end; i++ {
		apps[i].WaitsFor = indexes
		if len(apps[i].Launches) > 0 {
			apps[i].WaitsFor = slices.Concat(indexes, apps[i].Launches)
		}
	}
}

func appNames(apps []scenario.App) []string {
	names := make([]string, len(apps))
	for i, app := range apps {
		names[i] = app.Name
	}
	return names
}
