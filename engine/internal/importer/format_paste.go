package importer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/further"
	"github.com/yarnlab/yarnlab/engine/internal/importer/paste"
	"github.com/yarnlab/yarnlab/engine/internal/importer/unwrap"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// isPaste takes a diagnostic, a log or a command's output, with any XML or properties that stand beside it in a ticket.
func isPaste(in *input) bool {
	// A reply has diagnostics too.
	hasReplyKey := func(key string) bool { return hasJSONKey(in.text, key) }
	isReply := slices.ContainsFunc([]string{"app", "apps", "scheduler", "finalStatus"}, hasReplyKey) || containsAny(in.text, "<app>", "<schedulerInfo")
	mayBePaste := containsAny(strings.ToLower(in.text), "application_", "queue name", "node-", "resource", "running", "activated", " am")
	if isReply || !mayBePaste || !new(paste.Ticket).Read(in.text, in.at) {
		return false
	}
	// What looked like a paste may have been a comment in a file.
	found, rest := unwrap.FromProse(in.text)
	if found != nil && !new(paste.Ticket).Read(rest, in.at) {
		return false
	}
	in.takeWrapped(found)
	in.prose = rest
	return true
}

func collectPaste(j *job, in *input) {
	j.ticket.Read(in.prose, in.at)
	j.pastes = append(j.pastes, in)
	// The files inside are held by themselves.
	if in.wrapped != nil {
		in.raw = in.prose
	}
	j.addWrapped(in)
}

// pasteFirst lets the pastes give the queues where no file lists them. Loose properties then change those queues.
func (j *job) pasteFirst(main *input) *input {
	if len(j.pastes) == 0 {
		return main
	}
	isLoose := main.kind == capacityProperties && !hasProperty(main.parsed().properties, rootQueues)
	switch {
	case isLoose:
		j.pastes[0].contents = main.parsed()
		return j.pastes[0]
	case main.role == goesBeside && main.kind != confReply:
		return j.pastes[0]
	case main.kind == schedulerReply:
		j.problems.Warn(report.Ignored, j.pastes[0].at(0), "the ResourceManager's reply gives the cluster's state, so this text is left out; "+
			"add the replies of /apps and /nodes")
		j.pastes = nil
	}
	return main
}

func hasProperty(properties []scenario.Property, key string) bool {
	return slices.ContainsFunc(properties, func(p scenario.Property) bool { return p.Key == key })
}

// writePaste makes the scenario of pastes that have no queue file beside them.
func writePaste(j *job, in *input) {
	var loose []scenario.Property
	if in.contents != nil {
		loose = in.contents.properties
	}
	j.planPastes(paste.Given{Fair: j.siteIsFair()}, loose, j.readSnapshot())
	if j.plan == nil {
		return
	}
	if j.plan.Fair {
		j.starters = append(j.starters, string(scenario.Allocations))
		cluster := j.beginConfiguration(in, scenario.Allocations, nil)
		j.printf("%s: |\n", scenario.Allocations)
		for line := range strings.Lines(printable(j.plan.Allocations)) {
			j.printf("  %s", line)
		}
		j.workload(in, cluster, outline{leaves: j.plan.Leaves})
		return
	}
	j.starters = append(j.starters, string(scenario.CapacityScheduler))
	own := slices.DeleteFunc(j.plan.Properties, func(p scenario.Property) bool { return hasProperty(loose, p.Key) })
	own = append(own, loose...)
	cluster := j.beginConfiguration(in, scenario.CapacityScheduler, own)
	j.capacityXML(own)
	j.workload(in, cluster, capacityOutline(own))
}

// pastedConf plans the pastes around a queue file, unless they have a plan already, and gives the settings that it needs.
func (j *job) pastedConf(in *input, fair bool, own []scenario.Property, cluster *snapshot) []scenario.Property {
	if len(j.pastes) > 0 && j.plan == nil {
		given := paste.Given{Fair: fair, HasQueues: true}
		if fair && in.parsed().tree != nil {
			given.Leaves = fairOutline(in.parsed().tree).leaves
		}
		j.planPastes(given, j.withSiteVariables(own), cluster)
	}
	if j.plan == nil {
		return nil
	}
	return j.plan.Site
}

func (j *job) planPastes(given paste.Given, own []scenario.Property, cluster *snapshot) {
	at := j.pastes[0].at(0)
	j.warnOfPastedResources()
	given.Properties = map[string]string{}
	for _, p := range slices.Concat(j.site, own) {
		given.Properties[p.Key] = p.Value
	}
	for _, n := range cluster.nodes {
		given.Nodes = append(given.Nodes, paste.Nodes{Count: n.count, Size: n.size, Label: n.label})
	}
	starter := j.starterNodes(at, outline{}, resource.Amount{})[0]
	given.Starter = paste.Nodes{Count: starter.count, Size: starter.size}
	j.plan = j.ticket.Plan(given, at, j.problems)
}

// warnOfPastedResources names the further resources in pasted text, from which a scenario is only estimated.
func (j *job) warnOfPastedResources() {
	for _, in := range j.pastes {
		for line := range strings.Lines(in.text) {
			for kind := range further.WithPrinted(resource.Amount{}, line).Resources.All() {
				j.problems.Warn(report.Unmodelled, in.at(0), "the scenario is made from the memory and vcores of this text, and leaves out its %s; "+
					"add resources to the nodes and apps, or import the ResourceManager's replies", kind)
				return
			}
		}
	}
}

// pastedWorkload gives the cluster the pastes' nodes. If they tell of apps too, it writes both, and reports so.
func (j *job) pastedWorkload(cluster *snapshot) (isWritten bool) {
	plan := j.plan
	if plan == nil {
		return false
	}
	j.listAssumptions()
	// A plan starts with the nodes of any reply.
	for _, n := range plan.Nodes[min(len(cluster.nodes), len(plan.Nodes)):] {
		cluster.nodes = append(cluster.nodes, nodeGroup{count: n.Count, size: n.Size, label: n.Label, at: plan.At})
	}
	if len(plan.Apps) == 0 {
		return false
	}
	if len(cluster.apps) > 0 {
		j.problems.Warn(report.Ignored, plan.At, "the reply of /apps gives the apps, so those of this text are left out")
		return false
	}
	if len(cluster.nodes) > 0 {
		j.nodes(cluster.nodes)
	}
	j.printf("apps:\n")
	taken := map[string]int{}
	for _, app := range plan.Apps {
		name := app.Name
		taken[app.Name]++
		if n := taken[app.Name]; n > 1 {
			name += "." + strconv.Itoa(n)
		}
		j.pastedApp(name, app)
	}
	j.point(plan.At)
	j.printf("until: %ds\n", pastedSeconds(plan))
	return true
}

// pastedSeconds is long enough for an AM to start, and for preemption to make room for it where that is on.
func pastedSeconds(plan *paste.Plan) int {
	if hasProperty(plan.Site, setting.MonitorEnabled.Key) {
		return watchedSeconds
	}
	return 30
}

func (j *job) listAssumptions() {
	if len(j.plan.Assumed) == 0 {
		return
	}
	j.point(j.plan.At)
	j.comment("Assumed, since the text does not say")
	for _, assumption := range j.plan.Assumed {
		j.printf("# - %s\n", strings.ReplaceAll(printable(assumption), "\n", " "))
		j.problems.Warn(report.Note, j.plan.At, "assumed: %s", assumption)
	}
}

func (j *job) pastedApp(name string, app *paste.App) {
	j.point(app.At)
	j.printf("  - name: %s\n", scalar(printable(name)))
	if app.Count > 1 {
		j.printf("    count: %d\n", app.Count)
	}
	j.printf("    queue: %s\n    user: %s\n", scalar(app.Queue), scalar(app.User))
	if app.Priority > 0 {
		j.printf("    priority: %d\n", app.Priority)
	}
	running := ""
	if app.IsRunning {
		running = ", running: true"
	}
	if app.AM.Memory > 0 {
		j.printf("    am: {%s%s}\n", sized(app.AM, app.Label), running)
	}
	if len(app.Holds) > 0 {
		j.printf("    tasks:\n")
	}
	for _, group := range app.Holds {
		j.printf("      - {count: %d, %s%s}\n", group.Count, sized(group.Size, app.Label), running)
	}
}
