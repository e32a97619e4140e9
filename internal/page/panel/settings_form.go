package panel

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// mostOptions bounds a list to choose a queue from.
const mostOptions = 1000

// control is one line of the settings form.
type control struct {
	id, label, key, help string
	proposal             bool
	input, after         g.Node
}

func (c control) node() g.Node {
	return h.Div(h.Class("setting"), h.ID("row-"+c.id),
		h.Div(h.Class("setting-name"), h.Label(h.For(c.id), g.Text(c.label)), g.If(c.proposal, proposalBadge())),
		h.Div(h.Class("setting-value"), c.after, c.input),
		h.P(g.Text(c.help+" "), g.If(c.key != c.label, h.Code(g.Text(c.key)))))
}

// chip is the control in one short line, for the switches beside the result.
func (c control) chip() g.Node {
	return h.Span(h.Class("chip"), h.Label(h.Title(c.help), c.input, g.Text(c.label)),
		g.If(strings.HasPrefix(c.key, "YARN-"), h.Span(h.Class("muted"), g.Text(c.key))), g.If(c.proposal, proposalBadge()), c.after)
}

func proposalBadge() g.Node {
	return h.Span(h.Class("badge is-proposal"), g.Text("Proposal: in no Hadoop release"))
}

func toggle(id string, on bool, action, arg string) g.Node {
	return h.Input(h.Type("checkbox"), h.Role("switch"), h.ID(id), g.If(on, h.Checked()), widget.Action(action, arg, ""))
}

func (f *frame) patchIsOn(p *setting.Patch) bool { return patchIsOnIn(f.document(), p) }

func patchIsOnIn(document *scenario.Document, p *setting.Patch) bool {
	if written := document.Get("patches", p.Name).Text(); written != "" {
		return isTrue(written)
	}
	return p.Merged
}

func (f *frame) patchControl(p *setting.Patch, idPrefix string) control {
	id := idPrefix + p.Name
	return control{
		id: id, label: p.Label, key: p.Name, help: p.Help, proposal: !p.Merged,
		input: toggle(id, f.patchIsOn(p), "patch", p.Name),
		after: widget.Button("link", "compare.patch", p.Name, "",
			h.Aria("label", "Compare with and without: "+p.Label), g.Text("Compare")),
	}
}

func isTrue(text string) bool {
	return slices.Contains([]string{"true", "on", "yes"}, strings.ToLower(text))
}

func (f *frame) propertyControl(k property, idPrefix string) control {
	c := control{
		id:    idPrefix + strconv.Itoa(slices.Index(setting.All(), k.Property)),
		label: cmp.Or(k.Label, k.shortName()),
		key:   k.key(), help: k.Help, proposal: k.Proposal,
	}
	written := k.written(f.document())
	fallback := f.document().Default(k.Property)
	value := cmp.Or(written, fallback)
	action := widget.Action("setting", k.arg(), "")
	switch k.Kind {
	case setting.Bool:
		c.input = toggle(c.id, isTrue(value), "setting", k.arg())
	case setting.Choice:
		choices := k.Choices
		if !slices.Contains(choices, value) {
			choices = append([]string{value}, choices...)
		}
		c.input = h.Select(h.ID(c.id), action, g.Map(choices, func(choice string) g.Node {
			return option(choice, cmp.Or(choice[strings.LastIndexByte(choice, '.')+1:], k.DefaultNote), value)
		}))
	default:
		c.input = h.Input(h.ID(c.id), h.Value(written), h.Placeholder(cmp.Or(fallback, "default")), action, widget.Verbatim(),
			g.If(k.DefaultNote != "", h.Title("By default, "+k.DefaultNote)))
		c.after = g.If(k.Step > 0, slider(k, c.label, value, action))
	}
	return c
}

func slider(k property, label, value string, action g.Node) g.Node {
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	if _, err := strconv.ParseFloat(value, 64); err != nil {
		value = number(k.Min)
	}
	return h.Input(h.Type("range"), h.Aria("label", "Slide: "+label),
		h.Min(number(k.Min)), h.Max(number(k.Max)), h.Step(number(k.Step)), h.Value(value), action)
}

func option(value, label, chosen string) g.Node {
	return h.Option(h.Value(value), g.If(value == chosen, h.Selected()), g.Text(label))
}

func settingsForm(f *frame) g.Node {
	o := f.outline()
	scope := setting.ScopeOf(string(o.source))
	searching := f.Vars[formSearch] != ""
	queues := f.queuePaths(false)
	queue := f.Vars[formQueue]
	if leaves := f.queuePaths(true); !slices.Contains(queues, queue) && len(leaves) > 0 {
		queue = leaves[0]
	}

	var patches, cluster, own []control
	for _, p := range setting.Patches() {
		if p.Scope&scope != 0 {
			patches = append(patches, f.patchControl(p, "patch-"))
		}
	}
	for _, p := range setting.All() {
		if p.Scope&scope == 0 || p.Unmodelled {
			continue
		}
		// The main settings always show; the others when they are set or searched for.
		switch {
		case clusterWide(p):
			k := property{p, ""}
			if searching || p.Label != "" || k.written(o.document) != "" {
				cluster = append(cluster, f.propertyControl(k, "setting-"))
			}
		case perQueue(p) && queue != "":
			k := property{p, queue}
			if searching || p.Step > 0 || p.Kind == setting.Bool || k.written(o.document) != "" {
				own = append(own, f.propertyControl(k, "setting-"))
			}
		}
	}
	chooser := h.Select(h.Aria("label", "Queue"), widget.Action("set", formQueue, ""),
		g.Map(queues[:min(len(queues), mostOptions)], func(path string) g.Node { return option(path, path, queue) }))
	return g.Group{
		searchBox(f, "Search all settings"),
		f.settingGroup("Patches", nil, patches),
		f.settingGroup("Cluster", nil, cluster),
		f.settingGroup("One queue", chooser, own),
		f.settingGroup("Run", nil, runControls(o)),
	}
}

const paceHelp = "Real pace hands out containers one heartbeat at a time, as a cluster does. Instant hands out all that fit at once."

func paceChoice(o *outline, attributes ...g.Node) g.Node {
	chosen := cmp.Or(strings.ToLower(o.scalar("pace")), string(report.InstantPace))
	return h.Select(g.Group(attributes), widget.Action("field", "pace", ""),
		option(string(report.HeartbeatPace), "Real pace", chosen), option(string(report.InstantPace), "Instant", chosen))
}

func runControls(o *outline) []control {
	controls := []control{{
		id: "run-until", label: "Run until", key: "until",
		help: "The time of the last step, such as 90s. You can always step past it.",
		input: h.Input(h.ID("run-until"), h.Value(o.scalar("until")), h.Placeholder("default"),
			widget.Action("field", "until", ""), widget.Verbatim()),
	}}
	if setting.ScopeOf(string(o.source)) != setting.Testbed {
		controls = append(controls, control{
			id: "run-pace", label: "Pace", key: "pace", help: paceHelp, input: paceChoice(o, h.ID("run-pace")),
		})
	}
	if o.source == scenario.QData {
		controls = append(controls, control{
			id: "run-am", label: "Apps have AMs", key: "amContainers",
			help:  "Each app's first container is its application master, and is taken last.",
			input: toggle("run-am", isTrue(o.scalar("amContainers")), "field", "amContainers"),
		})
	}
	return controls
}

func (f *frame) settingGroup(title string, chooser g.Node, controls []control) g.Node {
	controls = slices.DeleteFunc(controls, func(c control) bool { return !f.searched(c.label, c.key, c.help) })
	return g.If(len(controls) > 0, h.Div(h.ID("settings-"+strings.Fields(title)[0]),
		h.Div(h.Class("row spread group-head"), h.H3(g.Text(title)), chooser), g.Map(controls, control.node)))
}

// switches offers, beside the result, the switches that the scenario itself sets: those are what it is about.
func switches(f *frame) g.Node {
	document := f.document()
	var chips g.Group
	for _, p := range setting.Patches() {
		if document.Get("patches", p.Name).Exists() {
			chips = append(chips, f.patchControl(p, "try-").chip())
		}
	}
	const mostChips = 4
	for _, written := range document.Get("conf").Entries() {
		p, _ := setting.Find(written.Name)
		isMainSwitch := p != nil && p.Kind == setting.Bool && p.Label != "" && clusterWide(p)
		if isMainSwitch && len(chips) < mostChips {
			chips = append(chips, f.propertyControl(property{p, ""}, "try-").chip())
		}
	}
	return g.If(len(chips) > 0, h.Div(h.Class("try"), h.Strong(g.Text("Try")), chips))
}
