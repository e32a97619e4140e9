package panel

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// input is one input of a form.
type input struct {
	id, name string
	// queue and entry are the values of formQueue and formEntry that bring it into sight.
	queue, entry string
}

// inputAt finds the input of the open form that holds the value at a place of the scenario.
func (f *frame) inputAt(at report.Position) (in input, found bool) {
	switch f.sourceTab() {
	case matrixTab:
		c, found := f.outline().cellAt(at)
		return input{id: c.id(), name: c.name(), entry: strconv.Itoa(c.column)}, found
	case workloadTab:
		in, found = f.outline().workloadInputs()[at]
		return in, found
	case settingsTab, treeTab:
		return f.settingInputAt(at)
	}
	return input{}, false
}

func (f *frame) settingInputAt(at report.Position) (input, bool) {
	isTree := f.sourceTab() == treeTab
	s, found := f.document().SettingAt(at)
	for _, key := range scenarioKeys {
		if !found && !isTree && key.knob.In(f.document()).At == at {
			return input{id: settingID(key.knob), name: key.label}, true
		}
	}
	k := knob.Of(&s)
	if !found || !f.offers(k.Property()) {
		return input{}, false
	}
	in := input{id: settingID(k), name: labelOf(k), queue: k.Owner()}
	if clusterWide(k.Property()) {
		return in, !isTree
	}
	in.name += " of " + in.queue
	holdsQueues := isTree || f.scope() == setting.Testbed
	return in, holdsQueues && perQueue(k.Property()) && slices.Contains(f.document().QueuePaths(), in.queue)
}

// refusesAt reports whether the value at a place is why the scenario does not run.
func (f *frame) refusesAt(at report.Position) bool {
	return slices.ContainsFunc(f.problems(), func(p *report.Problem) bool { return refuses(p) && p.Position == at })
}

// factName words one of a document's Facts, such as qdata.queueA.pending, as the forms do.
func factName(fact string) string {
	top, rest, _ := strings.Cut(fact, ".")
	owner, key := scenario.ParentPath(rest), scenario.ShortName(rest)
	switch top {
	case "conf", "patches":
		return rest
	case string(scenario.QData):
		for row := range scenario.Rows {
			if row.String() == key {
				key = rowWords[row].label
			}
		}
	case "apps", "nodes":
		owner, key, _ = strings.Cut(rest, ".")
		key = strings.ReplaceAll(key, ".", " ")
		if top == "nodes" {
			owner = "the nodes"
		}
	case string(scenario.Allocations):
	default:
		return fact
	}
	if owner == "" {
		return key
	}
	return key + " of " + owner
}
