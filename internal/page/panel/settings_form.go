package panel

import (
	"cmp"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// mostOptions bounds a list to choose a queue from.
const mostOptions = 1000

// scenarioKey is one of the scenario's own keys that the form offers.
type scenarioKey struct {
	knob        knob.Knob
	label, help string
}

var scenarioKeys = []scenarioKey{
	{knob.Title, "Title", "The name of the scenario, and of its draft."},
	{knob.Hadoop, "Release", "The release whose decisions to make. It sets every switch that the scenario leaves alone."},
	{knob.Until, "Run until", "The time of the last step, such as 90s. You can always step past it."},
	{knob.Pace, "Pace", "Real pace hands out containers one heartbeat at a time, as a cluster does. Instant hands out all that fit at once."},
	{knob.AMContainers, "Apps have AMs", "Each app's first container is its application master, and is taken last."},
}

var paceLabels = map[string]string{string(report.HeartbeatPace): "Real pace", string(report.InstantPace): "Instant"}

// labelOf is what the forms call a setting.
func labelOf(k knob.Knob) string {
	p := k.Property()
	for _, key := range scenarioKeys {
		if key.knob == k {
			return key.label
		}
	}
	for _, main := range mainQueueSettings {
		if main.property == p {
			return main.label
		}
	}
	return cmp.Or(p.Label, shortKey(k))
}

func (f *frame) scope() setting.Scope { return setting.ScopeOf(string(f.outline().source)) }

// offers reports whether a form has a control for a setting. The placement policy is no single value, and the tree
// itself stands for the lists of queues.
func (f *frame) offers(p *setting.Property) bool {
	return p != nil && p.Scope&f.scope() != 0 && !p.Unmodelled && f.document().Knows(p) &&
		p != setting.FairPlacementPolicy && p != setting.Queues
}

func perQueue(p *setting.Property) bool {
	return p.Place == setting.InQueue || strings.Count(p.Key, "<") == 1 && strings.Contains(p.Key, "<queue>")
}

func clusterWide(p *setting.Property) bool {
	return p.Place == setting.InAllocations || p.Place == setting.InConf && !strings.Contains(p.Key, "<")
}

func settingsForm(f *frame) g.Node {
	return g.Group{
		searchBox(f, "Search all settings"),
		f.patchGroup(),
		f.settingGroup("Cluster", nil, f.clusterControls()),
		f.oneQueueGroup(),
		f.settingGroup("Scenario", nil, f.scenarioControls()),
	}
}

// patchGroup folds away the many changes between releases, unless they are searched for. One that is set shows
// beside the result.
func (f *frame) patchGroup() g.Node {
	isFolded := func(p *setting.Patch) bool {
		return p.PartsReleases() && f.Vars[formSearch] == ""
	}
	folded := f.patchControls(isFolded)
	return g.Group{
		f.settingGroup("Patches", nil, f.patchControls(func(p *setting.Patch) bool { return !isFolded(p) })),
		g.If(len(folded) > 0, h.Details(h.ID("release-changes"), h.Class("release-changes"),
			h.Summary(g.Text(phrase.Plural(len(folded), "change")+" between releases")), g.Map(folded, control.line))),
	}
}

func (f *frame) isWritten(p *setting.Patch) bool { return f.document().Get("patches", p.Name).Given() }

func (f *frame) patchControls(wanted func(*setting.Patch) bool) (controls []control) {
	for _, p := range setting.Patches() {
		if p.Scope&f.scope() == 0 || !wanted(p) {
			continue
		}
		c := f.control(knob.Knob{Key: p.Name})
		c.label = p.Label
		c.help = p.Help
		if p.PartsReleases() {
			c.help += " In " + string(p.Since) + " and later."
		}
		c.extra = widget.Button("link", "compare.patch", p.Name, "",
			h.Aria("label", "Compare with and without: "+p.Label), g.Text("Compare"))
		controls = append(controls, c)
	}
	return controls
}

// clusterControls are the main settings, and the others that are set or searched for. One that has just been cleared
// stays, since it may still be typed into.
func (f *frame) clusterControls() (controls []control) {
	for _, p := range setting.All() {
		if !f.offers(p) || !clusterWide(p) {
			continue
		}
		c := f.control(knob.For(p, ""))
		isInUse := c.isSet() || f.session.change.control == p.Key
		if p.Label != "" || isInUse || f.Vars[formSearch] != "" {
			controls = append(controls, c)
		}
	}
	return controls
}

// oneQueueGroup is for a matrix or a mock, which have no tree to hold a queue's settings.
func (f *frame) oneQueueGroup() g.Node {
	queues, leaves := f.queuePaths(false), f.queuePaths(true)
	if f.scope() != setting.Testbed || len(leaves) == 0 {
		return nil
	}
	queue := f.Vars[formQueue]
	if !slices.Contains(queues, queue) {
		queue = leaves[0]
	}
	chooser := h.Select(h.Aria("label", "Queue"), widget.Action("set", formQueue, ""),
		g.Map(queues[:min(len(queues), mostOptions)], func(path string) g.Node { return option(path, path, queue) }))
	main, others := f.queueControls(queue)
	return f.settingGroup("One queue", chooser, append(main, others...))
}

func (f *frame) scenarioControls() (controls []control) {
	for _, key := range scenarioKeys {
		isIdle := key.knob == knob.Pace && f.scope() == setting.Testbed ||
			key.knob == knob.AMContainers && f.outline().source != scenario.QData
		if !isIdle {
			c := f.control(key.knob)
			c.help = key.help
			controls = append(controls, c)
		}
	}
	return controls
}

func (f *frame) settingGroup(title string, chooser g.Node, controls []control) g.Node {
	controls = slices.DeleteFunc(controls, func(c control) bool { return !f.searched(c.label, c.knob.Key, c.help) })
	return g.If(len(controls) > 0, h.Div(h.ID("settings-"+strings.Fields(title)[0]),
		h.Div(h.Class("row spread group-head"), h.H3(g.Text(title)), chooser), g.Map(controls, control.line)))
}

// switches offers, beside the result, the switches that the scenario itself sets: those are what it is about.
func switches(f *frame) g.Node {
	var chips g.Group
	for _, c := range f.patchControls(f.isWritten) {
		chips = append(chips, c.chip())
	}
	const mostChips = 4
	for _, written := range f.document().Get("conf").Entries() {
		p, _ := setting.Find(written.Name)
		isMainSwitch := p != nil && p.Kind == setting.Bool && p.Label != "" && clusterWide(p)
		if isMainSwitch && len(chips) < mostChips {
			chips = append(chips, f.control(knob.For(p, "")).chip())
		}
	}
	return g.If(len(chips) > 0, h.Div(h.Class("try"), h.Strong(g.Text("Try")), chips))
}
