package importer

import (
	"strconv"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/resource"
)

func (j *job) nodes(nodes []nodeGroup) {
	j.printf("nodes:\n")
	for _, n := range nodes {
		j.point(n.at)
		j.printf("  - {count: %d, %s}\n", n.count, sized(n.size, n.label))
	}
}

func sized(size resource.Amount, label string) string {
	text := "memory: " + digits(size.Memory) + ", vcores: " + digits(size.VCores)
	if label != "" {
		text += ", label: " + scalar(label)
	}
	return text
}

func (j *job) apps(apps []liveApp) {
	if len(apps) > limit.Apps {
		j.problems.Refuse(apps[limit.Apps].at, "the replies make more than the limit of %d apps", limit.Apps)
		return
	}
	j.note(apps[0].at, "a reply gives totals, so each app's containers are taken as alike and as running for ever, "+
		"and are dealt to the nodes in turn")
	j.printf("apps:\n")
	taken := map[string]int{}
	for _, app := range apps {
		j.point(app.at)
		name := app.name
		taken[name]++
		for taken[name] > 1 {
			name += "." + strconv.Itoa(taken[name])
			taken[name]++
		}
		j.printf("  - name: %s\n    queue: %s\n", scalar(name), scalar(app.queue))
		if app.user != "" {
			j.printf("    user: %s\n", scalar(app.user))
		}
		if app.priority != 0 {
			j.printf("    priority: %d\n", app.priority)
		}
		j.containers(app)
	}
}

func (j *job) containers(app liveApp) {
	groups := app.groups()
	running := len(app.running())
	describe := func(i int) string {
		if i < running {
			return sized(groups[i].size, groups[i].label) + ", running: true"
		}
		return sized(groups[i].size, groups[i].label)
	}
	if app.managed {
		j.printf("    am: {%s}\n", describe(0))
		groups[0].count--
	}
	heading := "    tasks:\n"
	for i, g := range groups {
		if g.count > 0 {
			j.printf("%s      - {count: %d, %s}\n", heading, g.count, describe(i))
			heading = ""
		}
	}
}
