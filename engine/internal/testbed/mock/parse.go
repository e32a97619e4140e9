package mock

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// maxLabels is small because every queue and app has figures for each label.
const maxLabels = 20

type parser struct {
	scanner
	mock Mock
	// labels, nodes and queues give the index of each name or path.
	labels, nodes, queues map[string]int
	// namesakes holds the paths that end in each short name.
	namesakes map[string][]string
}

// Parse reads the strings, or returns their first fault. further are the resources that follow memory:vcores in a size.
func Parse(labels, nodes, queues, apps string, further ...resource.Kind) (*Mock, *Problem) {
	p := parser{
		labels: map[string]int{}, nodes: map[string]int{}, queues: map[string]int{},
		namesakes: map[string][]string{},
	}
	p.further = further
	p.mock.Labels = []Label{{Exclusive: true}}
	p.each(Labels, labels, maxLabels, p.label)
	p.labels[""] = 0
	p.each(Nodes, nodes, limit.Nodes, p.node)
	p.each(Queues, queues, limit.Queues, p.queue)
	if len(p.mock.Queues) < 2 {
		p.fail(Place{Part: Queues}, "queues needs root and a queue below it, as in root(=[100 100 0 0]);-a(=[100 100 0 0])")
	}
	p.each(Apps, apps, limit.Apps, p.app)
	if p.fault != nil {
		return nil, p.fault
	}
	p.mock.HasFurther = p.hasFurther
	return &p.mock, nil
}

// each reads every entry of one string.
func (p *parser) each(part Part, text string, most int, entry func()) {
	p.part = part
	p.text = text
	p.at = 0
	for count := 0; p.fault == nil && p.nextEntry(); count++ {
		if count == most {
			p.fail(p.place(), "a mock may have at most %d %s", most, part)
			return
		}
		entry()
	}
}

func (p *parser) label() {
	at := p.place()
	label := Label{Name: p.word()}
	p.want("=", "after the label's name")
	label.Total = p.amount("the partition's size")
	p.want(",", "and then whether the label is exclusive")
	label.Exclusive = p.flag("whether the label is exclusive")
	if _, seen := p.labels[label.Name]; seen {
		p.fail(at, "the label %s is listed twice", phrase.Quote(label.Name))
	}
	if label.Name == "" {
		p.labels[""] = 0
		p.mock.Labels[0] = label
		return
	}
	p.labels[label.Name] = len(p.mock.Labels)
	p.mock.Labels = append(p.mock.Labels, label)
}

func (p *parser) knownLabel(at Place, name string) int {
	index, known := p.labels[name]
	if !known {
		p.fail(at, "the label %s is not in labels", phrase.Quote(name))
	}
	return index
}

func (p *parser) node() {
	at := p.place()
	node := Node{Name: p.name("a host's name")}
	p.want("=", "after the host's name")
	// After a space comes res=, not the label.
	labelAt := Place{Nodes, p.at}
	node.Label = p.knownLabel(labelAt, p.adjoining())
	if p.take("res=") {
		node.Total = p.amount("the node's size")
	}
	if _, seen := p.nodes[node.Name]; seen {
		p.fail(at, "the node %s is listed twice", phrase.Quote(node.Name))
	}
	p.nodes[node.Name] = len(p.mock.Nodes)
	p.mock.Nodes = append(p.mock.Nodes, node)
}

func (p *parser) queue() {
	q := Queue{Place: p.place(), Leaf: true, Shares: make([]Share, len(p.mock.Labels))}
	depth := 0
	for p.take("-") {
		depth++
	}
	name := p.name("a queue's name")
	p.setParent(&q, name, depth)
	p.want("(", "after the queue's name")
	for more := true; more; more = p.take(",") {
		label := p.knownLabel(p.place(), p.word())
		q.Shares[label] = p.share()
	}
	p.want(")", "after the queue's figures")
	if p.take("{") {
		p.options(&q)
	}
	p.namesakes[name] = append(p.namesakes[name], q.Path)
	p.queues[q.Path] = len(p.mock.Queues)
	p.mock.Queues = append(p.mock.Queues, q)
}

// setParent gives a queue its parent and path from its number of dashes.
func (p *parser) setParent(q *Queue, name string, depth int) {
	all := p.mock.Queues
	q.Path = name
	q.Parent = len(all) - 1
	if len(all) == 0 {
		if depth > 0 || name != "root" {
			p.fail(q.Place, "the first queue must be root, with no dash")
		}
		return
	}
	above := strings.Count(all[q.Parent].Path, ".")
	switch {
	case strings.Contains(name, "."):
		p.fail(q.Place, "a queue's name cannot hold a dot: dashes give its depth")
	case depth == 0:
		p.fail(q.Place, "%s needs a dash before it: only root has none", phrase.Quote(name))
	case depth > above+1:
		p.fail(q.Place, "%s has %d dashes, but the queue before it has only %d", phrase.Quote(name), depth, above)
	case depth > limit.QueueDepth:
		p.fail(q.Place, "queues may be at most %d levels deep", limit.QueueDepth)
	default:
		for range above + 1 - depth {
			q.Parent = all[q.Parent].Parent
		}
		all[q.Parent].Leaf = false
		q.Path = all[q.Parent].Path + "." + name
		if _, seen := p.queues[q.Path]; seen {
			p.fail(q.Place, "the queue %s is listed twice", phrase.Quote(q.Path))
		}
	}
}

func (p *parser) share() Share {
	p.want("=", "after the label, which is empty for the default partition")
	p.want("[", "before the queue's figures")
	share := Share{
		Guaranteed: p.amount("the guarantee"),
		Max:        p.amount("the maximum"),
		Used:       p.amount("the used amount"),
		Pending:    p.amount("the pending amount"),
	}
	if !p.sees("]") && !p.sees(")") {
		share.Reserved = p.amount("the reserved amount")
	}
	p.want("]", "after guaranteed, max, used, pending and reserved")
	return share
}

func (p *parser) options(q *Queue) {
	for more := !p.sees("}"); more; more = p.take(",") {
		at := p.place()
		key := p.name("priority or disable_preemption")
		p.want("=", "after "+phrase.Quote(key))
		switch key {
		case "priority":
			q.Priority = p.priority()
		case "disable_preemption":
			disabled := p.flag(key)
			q.Disabled = &disabled
		default:
			p.fail(at, "a queue's braces take priority and disable_preemption, not %s", phrase.Quote(key))
		}
	}
	p.want("}", "after the queue's options")
}

func (p *parser) app() {
	app := App{Place: p.place()}
	app.Queue = p.knownLeaf(app.Place, p.name("the app's queue"))
	p.want("(", "after the app's queue")
	containers := 0
	for more := true; more; more = p.take("(") {
		group := p.group()
		app.Groups = append(app.Groups, group)
		containers += group.Repeat
		if containers > limit.Amount {
			p.fail(app.Place, "an app may have at most %d containers", limit.Amount)
		}
	}
	// Without a semicolon, a word is the next app's queue if a group follows it.
	ahead := p.scanner
	word := ahead.word()
	if word != "" && !ahead.sees("(") {
		app.Percent = int(p.number("the user limit percent", 1, 100))
	}
	p.mock.Apps = append(p.mock.Apps, app)
}

// knownLeaf finds a leaf by its full path or its short name.
func (p *parser) knownLeaf(at Place, name string) int {
	paths := []string{name}
	if _, isPath := p.queues[name]; !isPath {
		paths = scenario.MatchQueues(p.namesakes[name], name)
	}
	if len(paths) == 0 {
		p.fail(at, "the queue %s is not in queues", phrase.Quote(name))
		return 0
	}
	index := p.queues[paths[0]]
	if len(paths) > 1 {
		p.fail(at, "several queues are named %s: give the full path", phrase.Quote(name))
	} else if !p.mock.Queues[index].Leaf {
		p.fail(at, "%s is a parent queue: apps run only in leaves", phrase.Quote(name))
	}
	return index
}

func (p *parser) knownNode(at Place, host string) int {
	index, known := p.nodes[host]
	if !known {
		p.fail(at, "the host %s is not in nodes", phrase.Quote(host))
	}
	return index
}

func (p *parser) group() Group {
	const shape = "in (priority,resource,host,label,repeat,reserved,pending,user)"
	g := Group{Priority: p.priority(), User: scenario.DefaultUser}
	p.want(",", shape)
	g.Size = p.amount("the container's size")
	p.want(",", shape)
	g.Node = p.knownNode(p.place(), p.name("a host"))
	p.want(",", shape)
	g.Label = p.knownLabel(p.place(), p.word())
	p.want(",", shape)
	g.Repeat = int(p.number("the number of containers", 0, limit.Amount))
	p.want(",", shape)
	g.Reserved = p.flag("whether the containers are reserved")
	if p.take(",") && !p.sees(")") {
		g.Pending = p.amount("the pending amount")
	}
	if p.take(",") && !p.sees(")") {
		g.User = p.name("a user")
	}
	p.want(")", "to end the group")
	return g
}
