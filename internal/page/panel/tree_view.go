package panel

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// mostRows bounds the tree. Search reaches the other queues.
const mostRows = 60

// queueSetting is a setting of a queue under a plain name.
type queueSetting struct {
	property *setting.Property
	label    string
}

// mainQueueSettings are in sight when a queue is opened: its limits, then its preemption.
var mainQueueSettings = []queueSetting{
	{setting.QueueMaximumCapacity, "Maximum"},
	{setting.QueueUserLimitFactor, "User limit factor"},
	{setting.QueueMinimumUserLimitPercent, "Least percent for a user"},
	{setting.QueueMaximumAMPercent, "AM share"},
	{setting.QueueMaxParallelApps, "Running apps"},
	{setting.DisablePreemption, "Disable preemption"},
	{setting.DisableIntraQueuePreemption, "Disable intra-queue preemption"},

	{setting.FairMinResources, "Minimum"},
	{setting.FairMaxResources, "Maximum"},
	{setting.FairMaxAMShare, "AM share"},
	{setting.FairMaxRunningApps, "Running apps"},
	{setting.FairSchedulingPolicy, "Policy"},
	{setting.FairAllowPreemptionFrom, "Allow preemption from it"},
	{setting.FairShareThreshold, "Starved below this share"},
	{setting.FairShareTimeout, "Fair share timeout"},
	{setting.FairMinShareTimeout, "Minimum share timeout"},
}

// forParents are the settings that only a parent reads.
var forParents = []*setting.Property{
	setting.AllowZeroCapacitySum, setting.AutoCreateMaxLeaves, setting.AutoCreateWithinCapacity, setting.FlexibleMaxQueues,
	setting.QueueFlexibleDepth, setting.FairMaxChildResources,
}

// shareSetting is what divides a parent among its children.
func (f *frame) shareSetting() *setting.Property {
	if f.scope() == setting.Fair {
		return setting.FairWeight
	}
	return setting.QueueCapacity
}

// queueControls lists a queue's settings, but for its share. One that the queue does not read is listed only if it is
// set, so that it can be cleared.
func (f *frame) queueControls(path string) (main, others []control) {
	isLeaf := f.document().TakesApps(path)
	add := func(list *[]control, p *setting.Property) {
		isShare := p == f.shareSetting()
		if !f.offers(p) || !perQueue(p) || isShare && path != "root" {
			return
		}
		c := f.control(knob.For(p, path))
		if p == setting.OrderingPolicy {
			c.choices = orderings(isLeaf)
		}
		isUnread := isShare || isLeaf && slices.Contains(forParents, p) || !isLeaf && p.ForLeaves()
		if !isUnread || c.isSet() || f.session.change.control == argOf(c.knob) {
			*list = append(*list, c)
		}
	}
	for _, s := range mainQueueSettings {
		add(&main, s.property)
	}
	for _, p := range setting.All() {
		if !slices.ContainsFunc(mainQueueSettings, func(s queueSetting) bool { return s.property == p }) {
			add(&others, p)
		}
	}
	return main, others
}

func orderings(isLeaf bool) []string {
	if isLeaf {
		return []string{"fifo", "fair"}
	}
	return []string{"utilization", "priority-utilization"}
}

// tree draws the queues of a scheduler's file.
type tree struct {
	*frame
	// paths are in the order of the tree.
	paths    []string
	children map[string][]string
	declared map[string]bool
}

// tree also holds the queues that the Fair Scheduler made for apps, which a setting declares.
func (f *frame) tree() tree {
	t := tree{frame: f, children: map[string][]string{}, declared: map[string]bool{}}
	all := f.document().QueuePaths()
	for _, path := range all {
		t.declared[path] = true
	}
	if f.scope() == setting.Fair && f.reportIsCurrent() {
		for _, q := range f.report.Last().Queues {
			if !t.declared[q.Path] {
				all = append(all, q.Path)
			}
		}
	}
	for _, path := range all {
		parent := scenario.ParentPath(path)
		t.children[parent] = append(t.children[parent], path)
	}
	t.walk("root")
	return t
}

func (t *tree) walk(path string) {
	t.paths = append(t.paths, path)
	for _, child := range t.children[path] {
		t.walk(child)
	}
}

func treeForm(f *frame) g.Node {
	t := f.tree()
	var rows g.Group
	for _, path := range t.paths {
		if path == f.Vars[formQueue] || len(rows) < mostRows && f.searched(path) {
			rows = append(rows, t.item(path))
		}
	}
	hint := "Drag a share, and its siblings make up the 100%. Open a queue for its limits and preemption."
	if f.scope() == setting.Fair {
		hint = "Weights divide a parent's share. Open a queue for its limits and preemption."
	}
	return g.Group{
		f.finder("Find a queue", "queues", len(rows), len(t.paths), mostRows),
		h.Ul(h.ID("tree"), h.Class("tree"), h.Aria("label", "Queues"), rows),
		h.P(h.Class("hint"), g.Text(hint)),
	}
}

func (t tree) item(path string) g.Node {
	isOpen := path == t.Vars[formQueue]
	opens, details := path, g.Node(nil)
	if isOpen {
		opens, details = "", t.details(path)
	}
	// A search may leave the parents out.
	name, depth := path, 0
	if t.Vars[formSearch] == "" {
		name, depth = scenario.ShortName(path), strings.Count(path, ".")
	}
	return h.Li(h.ID(elementID("item", path)),
		h.Div(h.Class("tree-row"), h.Data("link", "queue:"+path),
			widget.Button("quiet tree-name", "set", formQueue, opens, h.ID(elementID("queue", path)), h.Aria("label", path),
				h.Title(path), widget.State("expanded", isOpen),
				g.Group(slices.Repeat([]g.Node{h.Span(h.Class("tree-step"))}, depth)), widget.Icon("forward"), h.Span(g.Text(name))),
			t.share(path),
			g.If(t.declared[path], widget.Button("quiet icon small", "queue.add", path, "",
				widget.Named("Add a queue under "+path), widget.Icon("plus")))),
		details)
}

// share is a queue's capacity or weight. Beside a weight stands the part of its parent that it comes to.
func (t tree) share(path string) g.Node {
	if path == "root" {
		return nil
	}
	c := t.control(knob.For(t.shareSetting(), path))
	c.label = c.label + " of " + path
	siblings := t.children[scenario.ParentPath(path)]
	note := c.unit()
	slider := c.slider("setting", 100, g.If(len(siblings) == 1, h.Disabled()))
	if own, isWeight := t.weight(path); isWeight {
		sum, largestOther := t.weights(siblings, path)
		if sum > 0 {
			note = strconv.FormatFloat(100*own/sum, 'f', 0, 64) + "%"
		}
		action := "setting"
		if c.property == setting.QueueCapacity {
			action = "setting.weight"
		}
		// The end of the slider must not depend on the weight that is being dragged.
		slider = c.slider(action, max(setting.FairWeight.Max, 3*largestOther))
	}
	return h.Span(h.Class("tree-share"), c.origin(), slider,
		c.box(h.Aria("label", c.label), g.If(slider == nil, h.Class("is-wide"))), h.Span(h.Class("unit"), g.Text(note)))
}

func (t tree) weight(path string) (weight float64, isWeight bool) {
	value, hasSuffix := strings.CutSuffix(t.document().Setting(t.shareSetting(), path).Value, "w")
	weight, err := strconv.ParseFloat(value, 64)
	return weight, err == nil && (hasSuffix || t.scope() == setting.Fair)
}

// weights sums up the weights of a queue and its siblings. The sum is 0 if they are too many to do that for each row.
func (t tree) weights(siblings []string, path string) (sum, largestOther float64) {
	if len(siblings) > mostRows {
		return 0, 0
	}
	for _, sibling := range siblings {
		weight, _ := t.weight(sibling)
		sum += weight
		if sibling != path {
			largestOther = max(largestOther, weight)
		}
	}
	return sum, largestOther
}

func (t tree) details(path string) g.Node {
	main, others := t.queueControls(path)
	set := 0
	for _, c := range others {
		if c.isSet() {
			set++
		}
	}
	return h.Div(h.Class("tree-details"), h.Role("group"), h.Aria("label", "Settings of "+path),
		t.place(path),
		g.Map(main, control.briefLine),
		h.Details(h.ID(elementID("more", path)),
			h.Summary(g.Text("More settings"), g.If(set > 0, h.Span(h.Class("muted"), g.Textf(" (%d set)", set)))),
			g.Map(others, control.briefLine)))
}

// place is the form that renames, moves and removes a queue. It waits for Enter, since half a name is no name.
func (t tree) place(path string) g.Node {
	if path == "root" {
		return nil
	}
	if !t.declared[path] {
		return h.P(h.Class("hint"), g.Text("The file lacks this queue, so the scheduler made it for an app. A setting declares it."))
	}
	parent := scenario.ParentPath(path)
	var parents g.Group
	for _, other := range t.paths {
		isOutside := other != path && !strings.HasPrefix(other, path+".")
		if other == parent || t.declared[other] && isOutside && len(parents) < mostOptions {
			parents = append(parents, option(other, other, parent))
		}
	}
	return h.Form(h.Class("fields tree-place"), widget.Action("queue.move", path, ""),
		h.Label(h.Span(g.Text("Name")),
			h.Input(h.ID(elementID("name", path)), h.Name("name"), h.Value(scenario.ShortName(path)), h.Required(), widget.Verbatim())),
		h.Label(h.Span(g.Text("Parent")), h.Select(h.Name("parent"), parents)),
		h.Button(h.Type("submit"), h.Class("small"), g.Text("Apply")),
		widget.Button("quiet small", "queue.remove", path, "", h.Aria("label", "Remove "+path), g.Text("Remove")))
}
