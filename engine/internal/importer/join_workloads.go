package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/export"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/packed"
	"github.com/yarnlab/yarnlab/engine/internal/section"
	"github.com/yarnlab/yarnlab/engine/internal/trace"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// mostListedEntries bounds the apps and tasks of a trace that are written as YAML. More are packed.
const mostListedEntries = 1000

// given is what the workloads bring together.
type given struct {
	workloads []*Workload
	hasApps   bool
	// traced are the apps of the traces, and untilMs is where those break off.
	traced  []scenario.App
	untilMs int64
	// nodesFrom are the workloads whose nodes count.
	nodesFrom []*Workload
}

// readWorkloads reads the inputs that are workloads.
func (j *job) readWorkloads() {
	g := &j.given
	var traces []*trace.Trace
	for _, in := range j.inputs {
		if in.workload == nil {
			continue
		}
		w := in.workload()
		if w == nil {
			return
		}
		j.problems.Add(w.notes...)
		g.workloads = append(g.workloads, w)
		g.hasApps = g.hasApps || w.hasApps()
		if t := j.traceOf(w); t != nil {
			traces = append(traces, t)
		}
	}
	var repeats int
	g.traced, g.untilMs, repeats = trace.Merge(traces)
	if repeats > 0 {
		j.problems.Warn(report.Note, g.traced[0].At, "left out: %s that an earlier record has too", phrase.Plural(repeats, "app"))
	}
	if len(g.traced) > limit.TraceApps {
		j.problems.Refuse(g.traced[0].At, "the traces have more than the limit of %d apps", limit.TraceApps)
	}
	g.chooseNodes(j)
}

// traceOf gives a workload's trace, or the apps that its document has packed. It is nil if there are neither.
func (j *job) traceOf(w *Workload) *trace.Trace {
	word := w.part(packed.Key)
	if !word.Given() {
		return w.trace
	}
	apps, err := packed.Decode(word.Text(), word.At())
	if err != nil {
		j.problems.Refuse(word.At(), "%v", err)
	}
	return &trace.Trace{Apps: apps, UntilMs: scenario.Never}
}

// chooseNodes prefers files that are there only for their nodes. Otherwise the last workload with nodes gives them,
// since two histories of one cluster are not two clusters.
func (g *given) chooseNodes(j *job) {
	var stated, implied *Workload
	for _, w := range g.workloads {
		switch {
		case !w.hasNodes():
		case !w.hasApps():
			g.nodesFrom = append(g.nodesFrom, w)
		case w.trace != nil && w.trace.NodesAreImplied:
			implied = w
		default:
			stated = w
		}
	}
	hasOwnList := len(g.nodesFrom) > 0 || slices.ContainsFunc(j.replies, isNodesReply)
	if chosen := cmp.Or(stated, implied); chosen != nil && !hasOwnList {
		g.nodesFrom = []*Workload{chosen}
	}
}

func (g *given) nodesAreImplied() bool {
	return len(g.nodesFrom) == 1 && g.nodesFrom[0].trace != nil && g.nodesFrom[0].trace.NodesAreImplied
}

// nodeGroups are the chosen nodes, for sizing a starter workload. The loader refuses what cannot be read.
func (g *given) nodeGroups() (groups []nodeGroup) {
	for _, item := range g.items("nodes", g.nodesFrom) {
		count, _ := phrase.ParseWhole(cmp.Or(item.Get("count").Text(), "1"))
		memory, _ := phrase.ParseMegabytes(item.Get("memory").Text())
		groups = append(groups, nodeGroup{count: max(count, 0), size: resource.Of(max(memory, 0), 1), label: item.Get("label").Text()})
	}
	for _, w := range g.nodesFrom {
		if w.trace != nil {
			for _, nodes := range w.trace.Nodes {
				groups = append(groups, nodeGroup{count: int64(nodes.Count), size: nodes.Size, label: nodes.Label})
			}
		}
	}
	return groups
}

// demand is about what a cluster must hold for the traces: their work over their length, and half as much again.
// Of a further resource it is what the largest task needs.
func (g *given) demand() resource.Amount {
	if len(g.traced) == 0 {
		return resource.Amount{}
	}
	var memoryMs, lengthMs float64
	var largest resource.Amount
	for i := range g.traced {
		for _, task := range g.traced[i].Tasks {
			memoryMs += float64(float64(task.Size.Memory) * float64(task.Count) * float64(max(task.DurationMs, 0)))
			largest = largest.MaxEach(task.Size)
			lengthMs = max(lengthMs, float64(g.traced[i].SubmitMs+task.DurationMs))
		}
	}
	return resource.Amount{Memory: int64(min(1.5*memoryMs/max(lengthMs, 1), limit.Amount)), Resources: largest.Resources}
}

// joinWorkloads writes the scenario again, with the workloads' parts in place of its own.
func (j *job) joinWorkloads(main *input) {
	g := &j.given
	base := j.result.YAML
	if base.Value == "" {
		base = j.finish()
	}
	if block, err := export.YAML(base.Value); err == nil && block != base.Value {
		base = scenario.Text{Value: block, Locate: func(int) report.Position { return main.at(0) }}
	}
	own := scenario.ReadText(base)
	sections := section.Split(base.Value)
	_, hasSourceLine := sections.Find(string(own.Source()))
	switch {
	case own.Fault() != nil || own.Source() == "":
		return // The loader says what is wrong.
	case own.Source() == scenario.QData || own.Source() == scenario.Mock:
		main.refuse(0, "a scenario with %s describes its own apps, and takes no workload", own.Source())
		return
	case !hasSourceLine:
		main.refuse(0, "a workload can join only a scenario whose keys each start a line")
		return
	}

	hasOwnNodes := len(listed(own.Get("nodes"))) > 0 && !own.IsStarter("nodes")
	isUsersUntil := main.role == standsAlone && own.Get("until").Given() && own.IsEdited("until")
	replaces := map[string]bool{
		"nodes":    len(g.nodesFrom) > 0 && (!g.nodesAreImplied() || !hasOwnNodes),
		"apps":     g.hasApps,
		packed.Key: g.hasApps,
		"until":    g.hasApps && !isUsersUntil || g.last("until").Given() && !isUsersUntil,
		"pace":     g.last("pace").Given(),
		"events":   g.last("events").Given(),
		"expect":   g.last("expect").Given(),
	}
	j.writer = writer{}
	j.result.YAML = scenario.Text{}
	offset := 0
	for _, part := range sections {
		if !replaces[part.Key] {
			j.anchor(anchor{offset: j.out.Len(), locate: base.Locate, source: offset})
			j.out.WriteString(section.List{part}.Text())
		}
		offset += len(part.Comments) + len(part.Body)
	}
	j.point(main.at(0))
	if replaces["pace"] {
		j.printf("pace: ")
		j.flow(g.last("pace"))
		j.printf("\n")
	}
	if replaces["nodes"] {
		j.givenNodes()
	}
	if g.hasApps {
		j.givenApps()
	}
	for _, key := range []string{"events", "expect"} {
		if replaces[key] {
			j.list(key, slices.Concat(listed(own.Get(key)), g.items(key, g.workloads)))
		}
	}
	if replaces["until"] {
		j.givenUntil()
	} else {
		j.noteEarlyEnd(own.Get("until"))
	}
}

// last is the value of a key in the last workload that has it.
func (g *given) last(key string) (found scenario.Value) {
	for _, w := range g.workloads {
		if part := w.part(key); part.Given() {
			found = part
		}
	}
	return found
}

func (g *given) items(key string, workloads []*Workload) (items []scenario.Value) {
	for _, w := range workloads {
		items = append(items, listed(w.part(key))...)
	}
	return items
}

func (j *job) list(key string, items []scenario.Value) {
	j.printf("%s:\n", key)
	for _, item := range items {
		j.printf("  - ")
		j.flow(item)
		j.printf("\n")
	}
}

// flow writes a value of another document on one line, with its aliases spelt out.
func (j *job) flow(v scenario.Value) {
	j.point(v.At())
	switch {
	case v.IsMap():
		j.out.WriteString("{")
		for i, entry := range v.Entries() {
			j.out.WriteString(strings.Repeat(", ", min(i, 1)))
			j.point(entry.KeyAt())
			j.out.WriteString(scalar(entry.Name) + ": ")
			j.flow(entry)
		}
		j.out.WriteString("}")
	case v.IsList():
		j.out.WriteString("[")
		for i, item := range v.Items() {
			j.out.WriteString(strings.Repeat(", ", min(i, 1)))
			j.flow(item)
		}
		j.out.WriteString("]")
	case v.Given():
		j.out.WriteString(scalar(v.Text()))
	default:
		j.out.WriteString("null")
	}
}

func (j *job) givenNodes() {
	g := &j.given
	if g.nodesAreImplied() {
		implied := g.nodesFrom[0].trace.Nodes[0]
		j.note(implied.At, "as in the simulator, the cluster is the %s that the tasks name, at 10 GB and 10 vcores each; "+
			"give a topology or a reply of /nodes for the real one", phrase.Plural(implied.Count, "host"))
	}
	j.list("nodes", g.items("nodes", g.nodesFrom))
	for _, w := range g.nodesFrom {
		if w.trace == nil {
			continue
		}
		for _, nodes := range w.trace.Nodes {
			j.point(nodes.At)
			j.printf("  - {count: %d, %s", nodes.Count, sized(nodes.Size, nodes.Label))
			if nodes.Shared {
				j.printf(", exclusive: false")
			}
			j.printf("}\n")
		}
	}
}

func (j *job) givenApps() {
	g := &j.given
	for _, w := range g.workloads {
		for _, note := range w.notes {
			j.comment(note.Message)
		}
	}
	j.list("apps", g.items("apps", g.workloads))
	entries := len(g.traced)
	for i := range g.traced {
		entries += len(g.traced[i].Tasks)
	}
	if entries <= mostListedEntries {
		for i := range g.traced {
			j.tracedApp(&g.traced[i])
		}
		return
	}
	j.result.Packed = g.traced
	if !j.leavesOutPacked {
		j.point(g.traced[0].At)
		j.out.WriteString(packed.Line(g.traced))
	}
}

func (j *job) tracedApp(app *scenario.App) {
	j.point(app.At)
	j.printf("  - name: %s\n", scalar(app.Name))
	if app.Queue != "" {
		j.printf("    queue: %s\n", scalar(app.Queue))
	}
	j.printf("    user: %s\n    submit: %s\n", scalar(app.User), phrase.ShortTime(app.SubmitMs))
	if app.HasPriority {
		j.printf("    priority: %d\n", app.Priority)
	}
	if am := app.AM; am != nil {
		j.printf("    am: {%s%s}\n", sized(am.Size, am.Label), timeField("startup", am.StartupMs, scenario.DefaultStartupMs))
	}
	for i, task := range app.Tasks {
		if i == 0 {
			j.printf("    tasks:\n")
		}
		j.printf("      - {count: %d, %s%s", task.Count, sized(task.Size, task.Label), timeField("duration", task.DurationMs, scenario.Never))
		if task.Stage != app.Tasks[len(app.Tasks)-1].Stage || task.Stage != app.Tasks[0].Stage {
			j.printf(", stage: %d", task.Stage)
		}
		if task.StartsEarly {
			j.printf(", slowStart: %g", task.SlowStart)
		}
		if task.Local {
			j.printf(", local: true")
		}
		j.printf("%s}\n", timeField("delay", task.DelayMs, 0))
	}
	if app.LingerMs > 0 {
		j.printf("    linger: %s\n", phrase.ShortTime(app.LingerMs))
	}
	if was := app.Recorded; was != nil {
		j.printf("    recorded: {killed: %d%s%s}\n", was.Killed,
			timeField("wait", was.WaitMs, scenario.Never), timeField("run", was.RunMs, scenario.Never))
	}
}

// timeField is a further field of a map, or nothing if the time is the one that goes without saying.
func timeField(name string, ms, usualMs int64) string {
	if ms == usualMs {
		return ""
	}
	return ", " + name + ": " + phrase.ShortTime(ms)
}

func (j *job) givenUntil() {
	g := &j.given
	if until := g.last("until"); until.Given() {
		j.printf("until: ")
		j.flow(until)
		j.printf("\n")
	} else if g.untilMs != scenario.Never {
		j.printf("until: %ds\n", min(divideUp(g.untilMs, 1000), limit.Millis/1000))
	}
}

// noteEarlyEnd warns if the scenario's own end cuts a trace short.
func (j *job) noteEarlyEnd(until scenario.Value) {
	untilMs, err := phrase.ParseMillis(until.Text())
	traced := j.given.traced
	first := slices.IndexFunc(traced, func(app scenario.App) bool { return app.SubmitMs > untilMs })
	if until.Given() && err == nil && first >= 0 {
		j.problems.Warn(report.Surprise, until.At(), "until ends the run before %d of the workload's %s are submitted",
			len(traced)-first, phrase.Plural(len(traced), "app"))
	}
}
