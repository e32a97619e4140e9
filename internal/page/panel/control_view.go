package panel

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// control is one setting as every form shows it: the value in force, and whether that is set, inherited or a default.
type control struct {
	knob            knob.Knob
	property        *setting.Property
	inForce         report.Setting
	id, label, help string
	choices         []string
	refused         bool
	// extra goes before the input.
	extra g.Node
}

func (f *frame) control(k knob.Knob) control {
	p := k.Property()
	c := control{
		knob: k, property: p, inForce: k.In(f.document()),
		id: settingID(k), label: labelOf(k), help: p.Help, choices: p.Choices,
	}
	c.refused = c.isSet() && f.refusesAt(c.inForce.At)
	return c
}

func (c control) isSet() bool { return c.inForce.Origin == report.Written }

func settingID(k knob.Knob) string { return elementID("setting", argOf(k)) }

// elementID makes an id of any name, which a selector can hold as it is.
func elementID(kind, name string) string {
	id := []byte(kind + "-")
	for _, c := range []byte(name) {
		switch {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9':
			id = append(id, c)
		case c == '.':
			id = append(id, '-')
		default:
			id = append(strconv.AppendInt(append(id, '_'), int64(c), 16), '_')
		}
	}
	return string(id)
}

// shortKey is a setting's key without what many keys start with, and without its queue.
func shortKey(k knob.Knob) string {
	key := strings.NewReplacer("<queue>.", "", ".<queue>", "").Replace(k.Property().Key)
	return knob.Knob{Key: key}.Name()
}

// line is the control with its help and its full key.
func (c control) line() g.Node {
	return h.Div(h.Class("setting"), h.ID("row-"+c.id),
		h.Div(h.Class("setting-name"), h.Label(h.For(c.id), g.Text(c.label)), g.If(c.property.Proposal, proposalBadge()), c.origin()),
		c.value(),
		h.P(g.Text(c.help+" "), g.If(c.knob.Key != c.label, h.Code(g.Text(c.knob.Key)))))
}

// briefLine is the control among the many of one queue. Its help is a tooltip.
func (c control) briefLine() g.Node {
	return h.Div(h.Class("setting"), h.ID("row-"+c.id),
		h.Div(h.Class("setting-name"), h.Label(h.For(c.id), h.Title(c.help+"\n"+c.knob.Key), g.Text(c.label)), c.origin()),
		c.value())
}

// chip is a switch in one short line, for the row beside the result.
func (c control) chip() g.Node {
	c.id = "try-" + c.id
	return h.Span(h.Class("chip"),
		h.Label(h.Title(c.help), toggle(c.id, isTrue(c.inForce.Value), "setting", argOf(c.knob)), g.Text(c.label)),
		g.If(c.isMergedPatch(), h.Span(h.Class("muted"), g.Text(c.knob.Key))),
		g.If(c.property.Proposal, proposalBadge()), c.extra)
}

// isMergedPatch reports whether the control's key is a JIRA id.
func (c control) isMergedPatch() bool {
	return slices.ContainsFunc(setting.Patches(), func(p *setting.Patch) bool { return p.Name == c.knob.Key && !p.IsProposal() })
}

func proposalBadge() g.Node {
	return h.Span(h.Class("badge is-proposal"), g.Text("Proposal: in no Hadoop release"))
}

// origin says where the value comes from. A value that is set here can be cleared.
func (c control) origin() g.Node {
	words := "default"
	switch from := c.inForce.From; {
	case c.isSet():
		return h.Span(h.Class("origin is-set"), h.Span(h.ID("origin-"+c.id), g.Text("set")),
			widget.Button("quiet icon", "setting.clear", argOf(c.knob), "", widget.Named("Clear "+c.label), widget.Icon("close")))
	case from == knob.Assumed:
		words = "assumed on import"
	case strings.HasPrefix(from, "yarn."):
		words = "from the cluster's setting"
	case from != "":
		words = "from " + from
	case c.shown() == "" && c.property.DefaultNote != "":
		words = "default: " + c.property.DefaultNote
	}
	return h.Span(h.Class("origin"), h.Span(h.ID("origin-"+c.id), g.Text(words)))
}

// shown is the value in force, in words where Hadoop has none or a stand-in.
func (c control) shown() string {
	p := c.property
	isFairLimit := p.Scope == setting.Fair && (p.Kind == setting.Integer || p.Kind == setting.Resources) && p.Place != setting.InConf
	switch value := c.inForce.Value; {
	case value == "" && p.Kind == setting.Seconds:
		return "never"
	case value == "" && isFairLimit, value == strconv.Itoa(math.MaxInt32):
		return "no limit"
	default:
		return value
	}
}

var units = map[setting.Kind]string{setting.Millis: "ms", setting.Seconds: "s", setting.Megabytes: "MB"}

func (c control) value() g.Node {
	p := c.property
	var input g.Node
	switch {
	case p.Kind == setting.Bool:
		// No queue can allow the preemption that an ancestor forbids.
		isBound := p == setting.FairAllowPreemptionFrom && c.inForce.Origin == report.Inherited
		input = toggle(c.id, isTrue(c.inForce.Value), "setting", argOf(c.knob), c.described(), g.If(isBound, h.Disabled()))
	case p.Kind == setting.Choice:
		input = c.list()
	case p.Step > 0:
		input = g.Group{c.slider("setting", p.Max), c.box(), h.Span(h.Class("unit"), g.Text(c.unit()))}
	default:
		input = c.box(h.Class("is-wide"))
	}
	return h.Div(h.Class("setting-value"), c.extra, input)
}

func (c control) unit() string {
	_, err := strconv.ParseFloat(c.inForce.Value, 64)
	if isPercent := c.property.Max == 100 && c.property.Kind == setting.Resources; isPercent && err == nil {
		return "%"
	}
	return units[c.property.Kind]
}

func (c control) described() g.Node {
	return g.Group{h.Aria("describedby", "origin-"+c.id), g.If(c.refused, h.Aria("invalid", "true"))}
}

// box holds only what is set here. Any other value in force shows through it.
func (c control) box(attributes ...g.Node) g.Node {
	written, placeholder := "", c.shown()
	if c.isSet() {
		written, placeholder = c.inForce.Value, ""
	}
	return h.Input(h.ID(c.id), h.Value(written), h.Placeholder(placeholder), widget.Action("setting", argOf(c.knob), ""),
		widget.Verbatim(), c.described(), g.Group(attributes))
}

// slider is left out for a value that it would replace by another kind, such as [memory=1024,vcores=1].
func (c control) slider(action string, most float64, attributes ...g.Node) g.Node {
	if strings.HasPrefix(c.inForce.Value, "[") {
		return nil
	}
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	value := strings.TrimSuffix(c.inForce.Value, "w")
	if n, err := strconv.ParseFloat(value, 64); err != nil || n < c.property.Min && n == -1 {
		value = number(most) // That is where "never" and "no limit" lie.
	}
	return h.Input(h.Type("range"), h.Aria("label", "Slide: "+c.label), h.Min(number(c.property.Min)), h.Max(number(most)),
		h.Step(number(c.property.Step)), h.Value(value), widget.Action(action, argOf(c.knob), ""), g.Group(attributes))
}

func (c control) list() g.Node {
	return h.Select(h.ID(c.id), widget.Action("setting", argOf(c.knob), ""), c.described(), c.options())
}

func (c control) options() g.Node {
	choices := c.choices
	chosen := c.inForce.Value
	if i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, chosen) }); i >= 0 {
		chosen = choices[i]
	} else {
		choices = append([]string{chosen}, choices...)
	}
	return g.Map(choices, func(choice string) g.Node {
		label := scenario.ShortName(choice) // A class goes by its last name.
		switch c.knob {
		case knob.Pace:
			label = cmp.Or(paceLabels[choice], label)
		case knob.Hadoop:
			label = choice
		}
		return option(choice, label, chosen)
	})
}

func toggle(id string, on bool, action, arg string, attributes ...g.Node) g.Node {
	return h.Input(h.Type("checkbox"), h.Role("switch"), h.ID(id), g.If(on, h.Checked()), widget.Action(action, arg, ""), g.Group(attributes))
}

func option(value, label, chosen string) g.Node {
	return h.Option(h.Value(value), g.If(value == chosen, h.Selected()), g.Text(label))
}
