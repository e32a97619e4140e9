package load

import (
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/further"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// nodeVCores is the default of yarn.nodemanager.resource.cpu-vcores.
const nodeVCores = 8

func (l *loader) addNodes(list value) []scenario.Node {
	var nodes []scenario.Node
	for _, item := range items(list, "a node") {
		fields := l.fields(item, "name", "count", "memory", "vcores", "resources", "label", "exclusive")
		node := scenario.Node{
			Label:  l.name(fields["label"]),
			Shared: !l.boolean(fields["exclusive"], true),
			Size:   l.size(item, fields, nodeVCores),
			At:     item.At(),
		}
		if node.Shared && node.Label == "" {
			l.refuse(fields["exclusive"].KeyAt(), "exclusive describes a label, and this node has none")
		}
		name := l.name(fields["name"])
		count := l.number(fields["count"], phrase.ParseWhole, 1)
		if int64(len(l.nodes))+count > limit.Nodes {
			l.refuse(item.At(), "the scenario has more than the limit of %d nodes", limit.Nodes)
			return nil
		}
		for i := range count {
			if name == "" {
				node.Name = "node" + strconv.Itoa(len(l.nodes)+1)
			} else {
				node.Name = numbered(name, i, count)
			}
			if _, taken := l.nodes[node.Name]; taken {
				l.refuse(item.At(), "there is already a node named %s", phrase.Quote(node.Name))
				return nil
			}
			l.nodes[node.Name] = true
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func (l *loader) removeNodes(list value, atMs int64) []string {
	var names []string
	for _, item := range items(list, "a name in removeNodes") {
		name := l.name(item)
		if !l.nodes[name] {
			l.refuse(item.At(), "no node named %s is in the cluster at %s; nodes without a name are node1, node2, ...",
				phrase.Quote(name), phrase.ShortTime(atMs))
		}
		l.nodes[name] = false
		names = append(names, name)
	}
	return names
}

// size reads the resources of a node or a container. Memory has no default.
func (l *loader) size(owner value, fields fields, defaultVCores int64) resource.Amount {
	if fields != nil && !fields["memory"].Given() {
		l.refuse(owner.At(), "%s needs memory", owner.Name)
	}
	memory := l.number(fields["memory"], phrase.ParseMegabytes, 0)
	vcores := l.number(fields["vcores"], phrase.ParseWhole, defaultVCores)
	return l.withFurther(resource.Of(memory, vcores), fields["resources"])
}

// withFurther adds the further resources of a map such as {yarn.io/gpu: 1} to a size.
func (l *loader) withFurther(size resource.Amount, resources value) resource.Amount {
	entries := l.entries(resources)
	if len(entries) > limit.ResourceTypes {
		l.refuse(resources.At(), "%s has more than the limit of %d resources", resources.Name, limit.ResourceTypes)
		return size
	}
	for _, entry := range entries {
		name := strings.TrimSpace(entry.Name)
		if fault := further.FaultOfName(name); fault != "" {
			l.refuse(entry.KeyAt(), "%s %s", phrase.Quote(name), fault)
			continue
		}
		unit := strings.TrimSpace(l.siteVariables[setting.ResourceUnits.Name(name)])
		parse := func(text string) (int64, error) { return further.Parse(text, unit) }
		size = size.With(resource.Kind(name), l.number(entry, parse, 0))
	}
	return size
}

// numbered is the name of the i-th of count like things: name-1, name-2, ..., or the name itself for a single one.
func numbered(name string, i, count int64) string {
	if count == 1 {
		return name
	}
	return name + "-" + strconv.FormatInt(i+1, 10)
}
