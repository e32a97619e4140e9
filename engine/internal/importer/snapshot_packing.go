package importer

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// A run deals running containers to the nodes in turn. On a nearly full cluster that leaves gaps too small for the last
// of them, though they all do run. Then each is given a node here, which makes for a longer scenario.

// freeNode is a node with the room that is left on it.
type freeNode struct {
	name, label string
	free        resource.Amount
}

// runningGroup is one of an app's groups of running containers.
type runningGroup struct {
	app *liveApp
	*containerGroup
}

type packer struct {
	*snapshot
	checksVCores bool
	// visits bounds the work, in looks at a node.
	visits int
}

// packIfCrowded reports whether it had to name the containers' nodes.
func (s *snapshot) packIfCrowded() bool {
	p := &packer{snapshot: s, checksVCores: s.fair || s.countsVCores(), visits: 50_000_000}
	groups := s.runningGroups()
	if p.fitInTurn(groups) || p.visits <= 0 {
		return false
	}
	nodes := s.freeNodes()
	placed := map[*liveApp][]containerGroup{}
	// Few nodes may have a further resource, so the containers that need one choose first.
	needsNone := func(g *runningGroup) bool { return g.size.Resources.IsZero() }
	needsSome := func(g *runningGroup) bool { return !needsNone(g) }
	for _, g := range append(slices.DeleteFunc(slices.Clone(groups), needsNone), slices.DeleteFunc(groups, needsSome)...) {
		parts := p.pack(*g.containerGroup, nodes, g.isAM())
		if g.isAM() {
			g.node = parts[0].node
		} else {
			placed[g.app] = append(placed[g.app], parts...)
		}
	}
	for _, app := range s.apps {
		app.tasks = placed[app]
	}
	return true
}

func (g *runningGroup) isAM() bool { return g.containerGroup == &g.app.am }

// runningGroups are in the order in which a run places them: AMs, then tasks from the largest down.
func (s *snapshot) runningGroups() []*runningGroup {
	var masters, tasks []*runningGroup
	for _, app := range s.apps {
		if app.running && app.managed {
			masters = append(masters, &runningGroup{app, &app.am})
		}
		for i := range app.tasks {
			tasks = append(tasks, &runningGroup{app, &app.tasks[i]})
		}
	}
	slices.SortStableFunc(tasks, func(a, b *runningGroup) int { return cmp.Compare(b.size.Memory, a.size.Memory) })
	return append(masters, tasks...)
}

// freeNodes names the nodes as a scenario does.
func (s *snapshot) freeNodes() (nodes []freeNode) {
	for _, group := range s.nodes {
		for range min(group.count, int64(limit.Nodes-len(nodes))) {
			nodes = append(nodes, freeNode{"node" + digits(int64(len(nodes)+1)), group.label, group.size})
		}
	}
	return nodes
}

// room is how many containers of a group a node can still take.
func (p *packer) room(node *freeNode, g containerGroup) int64 {
	p.visits--
	if node.label != g.label || g.size.Memory <= 0 {
		return 0
	}
	count := node.free.Memory / g.size.Memory
	if p.checksVCores {
		count = min(count, node.free.VCores/max(g.size.VCores, 1))
	}
	for kind, n := range g.size.Resources.All() {
		count = min(count, node.free.Get(kind)/n)
	}
	return count
}

func (p *packer) fitInTurn(groups []*runningGroup) bool {
	nodes := p.freeNodes()
	sizes := p.sizesByLabel()
	next := 0
	for _, g := range groups {
		if sizes[g.label].IsZero() {
			continue // No packing would help, and the run says so.
		}
		refusalsInARow := 0
		for left := g.count; left > 0; next++ {
			if refusalsInARow == len(nodes) || p.visits <= 0 {
				return false
			}
			node := &nodes[next%len(nodes)]
			refusalsInARow++
			if p.room(node, *g.containerGroup) > 0 {
				node.free = node.free.Sub(g.size)
				refusalsInARow = 0
				left--
			}
		}
	}
	return true
}

// pack fills the first nodes that have room. The sizes of tasks are only estimates, so those that fit nowhere are cut
// up to fill the gaps. What is left even then gets no node.
func (p *packer) pack(g containerGroup, nodes []freeNode, keepWhole bool) (parts []containerGroup) {
	for i := 0; i < len(nodes) && g.count > 0 && p.visits > 0; i++ {
		node := &nodes[i]
		if count := min(p.room(node, g), g.count); count > 0 {
			parts = append(parts, containerGroup{count: count, size: g.size, label: g.label, node: node.name})
			node.free = node.free.Sub(g.size.Times(int(count)))
			g.count -= count
		}
	}
	if g.count == 0 {
		return parts
	}
	if keepWhole || !g.size.Resources.IsZero() {
		return append(parts, g)
	}
	rest := g.size.Times(int(g.count))
	smallest := containerGroup{size: resource.Of(p.least, 1), label: g.label}
	for i := 0; i < len(nodes) && rest.Memory > 0 && p.visits > 0; i++ {
		node := &nodes[i]
		for rest.Memory > 0 && p.room(node, smallest) > 0 && p.visits > 0 {
			piece := resource.Of(min(node.free.Memory/p.step*p.step, g.size.Memory, rest.Memory), 1)
			parts = append(parts, containerGroup{count: 1, size: piece, label: g.label, node: node.name})
			node.free = node.free.Sub(piece)
			rest = rest.Sub(piece)
		}
	}
	if rest.Memory > 0 {
		parts = append(parts, divide(rest.NonNegative(), divideUp(rest.Memory, max(g.size.Memory, 1)), p.stepOf(rest.Memory), g.label)...)
	}
	return parts
}
