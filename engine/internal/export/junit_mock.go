package export

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/testbed/mock"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// mock writes the four strings afresh, since Hadoop's parser takes far fewer spellings than ours.
func (m *method) mock() {
	m.mockString("labels", m.mockLabels())
	m.mockString("nodes", m.mockNodes())
	m.mockString("queues", m.mockQueues())
	m.mockString("apps", m.mockApps())
	m.line("buildEnv(labelsConfig, nodesConfig, queuesConfig, appsConfig);")
}

func (m *method) mockString(name string, entries []string) {
	var literals []string
	for _, entry := range entries {
		literals = append(literals, javaString(entry+";"))
	}
	if len(entries) == 0 {
		literals = []string{`""`}
	}
	m.line("String %sConfig =\n        %s;", name, strings.Join(literals, "\n        + "))
}

func (m *method) mockLabels() (entries []string) {
	for _, label := range m.parsed.Labels {
		entries = append(entries, fmt.Sprintf("%s=%s,%t", label.Name, m.mockAmount(label.Total), label.Exclusive))
	}
	return entries
}

func (m *method) mockNodes() (entries []string) {
	for _, node := range m.parsed.Nodes {
		entry := node.Name + "=" + m.parsed.Labels[node.Label].Name
		if !node.Total.IsZero() {
			entry += " res=" + m.mockAmount(node.Total)
		}
		entries = append(entries, entry)
	}
	return entries
}

func (m *method) mockQueues() (entries []string) {
	for _, q := range m.parsed.Queues {
		// The framework gives the default partition the guarantee and maximum of whichever comes last.
		var shares []string
		for label := 1; label < len(q.Shares); label++ {
			shares = append(shares, m.mockShare(&q, label))
		}
		shares = append(shares, m.mockShare(&q, 0))

		var options []string
		if q.Priority != 0 {
			options = append(options, "priority="+strconv.Itoa(q.Priority))
		}
		if q.Disabled != nil {
			options = append(options, "disable_preemption="+strconv.FormatBool(*q.Disabled))
		}
		depth := strings.Count(q.Path, ".")
		entry := strings.Repeat("-", depth) + scenario.ShortName(q.Path) + "(" + strings.Join(shares, ",") + ")"
		if options != nil {
			entry += "{" + strings.Join(options, ",") + "}"
		}
		entries = append(entries, entry)
	}
	return entries
}

func (m *method) mockShare(q *mock.Queue, label int) string {
	s := q.Shares[label]
	figures := []string{m.mockAmount(s.Guaranteed), m.mockAmount(s.Max), m.mockAmount(s.Used), m.mockAmount(s.Pending)}
	if !s.Reserved.IsZero() {
		figures = append(figures, m.mockAmount(s.Reserved))
	}
	return m.parsed.Labels[label].Name + "=[" + strings.Join(figures, " ") + "]"
}

// mockApps names each queue by its path, because the selectors do not find a container by a short name.
func (m *method) mockApps() (entries []string) {
	for _, app := range m.parsed.Apps {
		entry := m.parsed.Queues[app.Queue].Path + "\t"
		for _, g := range app.Groups {
			entry += m.mockGroup(g)
		}
		if app.Percent > 0 {
			entry += "\t" + strconv.Itoa(app.Percent)
		}
		entries = append(entries, entry)
	}
	return entries
}

// mockGroup writes like containers of an app. The pending amount is optional, but must be there if a user follows.
func (m *method) mockGroup(g mock.Group) string {
	node := m.parsed.Nodes[g.Node].Name
	label := m.parsed.Labels[g.Label].Name
	fields := fmt.Sprintf("%d,%s,%s,%s,%d,%t", g.Priority, m.mockAmount(g.Size), node, label, g.Repeat, g.Reserved)
	namesUser := g.User != scenario.DefaultUser
	if namesUser || !g.Pending.IsZero() {
		fields += "," + m.mockAmount(g.Pending)
	}
	if namesUser {
		fields += "," + g.User
	}
	return "(" + fields + ")"
}

// mockAmount leaves out the vcores that the framework assumes.
func (m *method) mockAmount(a resource.Amount) string {
	if a == resource.Of(a.Memory, min(a.Memory, 1)) {
		return strconv.FormatInt(a.Memory, 10)
	}
	return m.figures(a)
}
