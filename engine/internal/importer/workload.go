package importer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/resource"
)

func (j *job) nodes(nodes []nodeGroup) {
	j.printf("nodes:\n")
	for _, n := range nodes {
		j.point(n.at)
		shared := ""
		if j.cluster != nil && j.cluster.sharedLabels[n.label] {
			shared = ", exclusive: false"
		}
		j.printf("  - {count: %d, %s%s}\n", n.count, sized(n.size, n.label), shared)
	}
}

func sized(size resource.Amount, label string) string {
	text := "memory: " + digits(size.Memory) + ", vcores: " + digits(size.VCores)
	var counts []string
	for kind, n := range size.Resources.All() {
		counts = append(counts, string(kind)+": "+digits(n))
	}
	if len(counts) > 0 {
		text += ", resources: {" + strings.Join(counts, ", ") + "}"
	}
	if label != "" {
		text += ", label: " + scalar(label)
	}
	return text
}

// apps writes the apps of the replies.
func (j *job) apps(apps []*liveApp) {
	if len(apps) > limit.Apps {
		j.problems.Refuse(apps[limit.Apps].at, "the replies make more than the limit of %d apps", limit.Apps)
		return
	}
	if len(apps) == 0 {
		j.note(j.cluster.idleAt, "the replies show no app that runs or waits; add apps to see the queues at work")
		j.printf("apps: []\n")
		return
	}
	j.noteEstimates(apps)
	j.printf("apps:\n")
	taken := map[string]int{}
	for _, app := range apps {
		j.point(app.at)
		taken[app.name]++
		for taken[app.name] > 1 {
			app.name += "." + strconv.Itoa(taken[app.name])
			taken[app.name]++
		}
		j.printf("  - name: %s\n    queue: %s\n", scalar(app.name), scalar(app.queue))
		if app.user != "" {
			j.printf("    user: %s\n", scalar(app.user))
		}
		if app.hasPriority && (app.priority != 0 || !j.cluster.fair) {
			j.printf("    priority: %d\n", app.priority)
		}
		j.containers(app)
	}
}

func (j *job) noteEstimates(apps []*liveApp) {
	var standIns, masters int
	for _, app := range apps {
		if app.isStandIn() {
			standIns++
		}
		if app.amEstimated {
			masters++
		}
	}
	at := apps[0].at
	placing := "dealt to the nodes in turn"
	if j.cluster.packIfCrowded() {
		placing = "put on nodes so that they all fit"
	}
	j.note(at, "a reply gives an app's totals, so its tasks are estimates: alike, running for ever, and %s", placing)
	if standIns > 0 {
		j.note(at, "the queues' totals count %s that no reply of /apps lists; names and shares of the totals are made up",
			phrase.Plural(standIns, "app"))
	}
	if masters > 0 {
		j.note(at, "no reply states the size of %s, so each is marked as an estimate; they add up to any total that is stated",
			phrase.Plural(masters, "AM"))
	}
}

func (j *job) containers(app *liveApp) {
	describe := func(g containerGroup, running bool) string {
		text := sized(g.size.With(resource.VCores, max(g.size.VCores, 1)), g.label)
		if running {
			text += ", running: true"
		}
		if g.node != "" {
			text += ", node: " + g.node
		}
		return text
	}
	if app.managed {
		mark := ""
		if app.amEstimated {
			mark = " # an estimate"
		}
		j.printf("    am: {%s}%s\n", describe(app.am, app.running), mark)
	}
	heading := "    tasks:\n"
	for i, g := range slices.Concat(app.tasks, app.asks) {
		if g.count > 0 {
			j.printf("%s      - {count: %d, %s}\n", heading, g.count, describe(g, i < len(app.tasks)))
			heading = ""
		}
	}
}
