package paste

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// isInUse is false for a node whose resources the scheduler does not count.
func (n *nodeReport) isInUse() bool {
	return isAny(n.fields[nodeState], "RUNNING", "DECOMMISSIONING", "")
}

func (n *nodeReport) size() resource.Amount {
	return n.amount(configured).MaxEach(resource.Of(n.whole(memoryCapacity), n.whole(cpuCapacity)))
}

func (n *nodeReport) used() resource.Amount {
	return n.amount(allocated).MaxEach(resource.Of(n.whole(memoryUsed), n.whole(cpuUsed)))
}

func (n *nodeReport) label() string {
	first, _, _ := strings.Cut(n.fields[nodeLabels], ",")
	return labelOf(first)
}

// Nodes groups the nodes that are in use. A group's size is zero if the ticket does not tell it.
func (t *Ticket) Nodes() (groups []Nodes) {
	type kind struct {
		memory, vcores int64
		label          string
	}
	index := map[kind]int{}
	for _, n := range t.nodes {
		if !n.isInUse() {
			continue
		}
		size := n.size()
		like := kind{size.Memory, size.VCores, n.label()}
		if _, seen := index[like]; !seen {
			index[like] = len(groups)
			groups = append(groups, Nodes{Size: size, Label: like.label})
		}
		groups[index[like]].Count++
	}
	return groups
}

// allocated is what the nodes of the default partition hold, if the ticket tells.
func (t *Ticket) allocated() (sum resource.Amount, isKnown bool) {
	for _, n := range t.nodes {
		if n.isInUse() && n.label() == "" && n.size().Memory > 0 {
			sum = sum.Add(n.used())
			isKnown = true
		}
	}
	return sum, isKnown
}

// planNodes takes the nodes that are known. needs gives the size that the diagnostics imply for each partition, and
// why, for those without such nodes.
func (p *planner) planNodes(needs []need) {
	if slices.ContainsFunc(p.queues, func(q *queue) bool { return q.waitsFor(emptyCluster) }) {
		p.problems.Warn(report.Note, p.At, "the ResourceManager had no working node, so the scenario has none; yarn node -list -all says why")
		return
	}
	p.addListedNodes(len(needs) > 0)
	listed := slices.Clone(p.Nodes)
	for _, n := range needs {
		_, isSized := p.sizes[n.label]
		switch {
		case !isSized:
			p.assume("%s", n.why)
			p.addNodes(Nodes{1, n.size.MaxEach(resource.Of(0, 1)), n.label})
		case n.isStated && len(listed) > 0 && p.sizes[n.label].Memory != n.size.Memory:
			p.problems.Warn(report.Surprise, p.At, "the diagnostic's partition has %d MB, but the nodes given have %d MB; the nodes count",
				n.size.Memory, p.sizes[n.label].Memory)
		}
	}
	if len(p.sizes) == 0 && len(p.ticket.nodes) == 0 && p.tellsOfWork() {
		p.assume("the cluster is a made-up one of %d nodes with %s each", p.given.Starter.Count, sized(p.given.Starter.Size))
		p.addNodes(p.given.Starter)
	}
}

// need is the size that a diagnostic implies for a partition.
type need struct {
	label    string
	size     resource.Amount
	why      string
	isStated bool
}

func (p *planner) addListedNodes(hasBetterSize bool) {
	groups := p.given.Nodes
	if len(groups) == 0 {
		groups = p.ticket.Nodes()
	}
	if out := len(slices.DeleteFunc(slices.Clone(p.ticket.nodes), (*nodeReport).isInUse)); out > 0 {
		p.problems.Warn(report.Note, p.At, "nodes that are not running are left out: %d", out)
	}
	// A plain list may come with the report of one of its nodes.
	like := p.given.Starter.Size
	sizedOne := slices.IndexFunc(groups, func(g Nodes) bool { return g.Size.Memory > 0 })
	if sizedOne >= 0 {
		like = groups[sizedOne].Size
	}
	_, siteHasSize := p.givenNumber("yarn.nodemanager.resource.memory-mb")
	for _, g := range groups {
		if g.Size.Memory == 0 && hasBetterSize && sizedOne < 0 && !siteHasSize {
			continue
		}
		if g.Size.Memory == 0 {
			p.assume("a node whose size is not listed has %s; yarn node -list -showDetails lists it", sized(like))
			g.Size = like
		}
		p.addNodes(g)
	}
}

// addNodes takes nodes without memory as the statement that a partition has none.
func (p *planner) addNodes(g Nodes) {
	total := p.sizes[g.Label].Add(g.Size.Times(int(g.Count)))
	p.sizes[g.Label] = total.Map(func(n int64) int64 { return min(n, limit.Amount) })
	if g.Size.Memory > 0 {
		p.Nodes = append(p.Nodes, g)
	}
}

func (p *planner) tellsOfWork() bool {
	return slices.ContainsFunc(p.queues, func(q *queue) bool {
		current, _ := q.stated.number(currentCapacity)
		return len(q.apps) > 0 || q.isLeaf() && current > 0
	})
}

// withVCores gives a size of unknown vcores one for each container that fits.
func (p *planner) withVCores(size resource.Amount) resource.Amount {
	return resource.Of(size.Memory, cmp.Or(size.VCores, size.Memory/min(p.minimum, 1024)))
}

func sized(size resource.Amount) string {
	return digits(size.Memory) + " MB and " + digits(size.VCores) + " vcores"
}
