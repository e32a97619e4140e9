// Package knob names one setting of a scenario, wherever it is written, and turns it by editing the text.
package knob

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Knob is a property, a patch, an element of the allocation file, a cell of the matrix or a key of the scenario.
type Knob struct {
	Key string
	// Queue or User is whose element or cell it is. A property's key says that itself.
	Queue, User string
}

// The scenario's own keys that can be turned.
var (
	Until  = Knob{Key: "until"}
	Pace   = Knob{Key: "pace"}
	Hadoop = Knob{Key: "hadoop"}
	// Title names the scenario, and AMContainers gives a matrix's apps their AMs.
	Title        = Knob{Key: "title"}
	AMContainers = Knob{Key: "amContainers"}
	// NodeCount is the count of the first entry of nodes.
	NodeCount = Knob{Key: "nodes.count"}
)

// prefixes may be left off a property's name.
var prefixes = []string{
	setting.PreemptionPrefix, setting.CapacityPrefix, setting.FairPrefix,
	"yarn.scheduler.", "yarn.resourcemanager.", "yarnlab.fair.",
}

// Of returns the knob behind a setting that a decision names.
func Of(s *report.Setting) Knob {
	if strings.Contains(s.Key, ".") {
		return Knob{Key: s.Key}
	}
	return Knob{s.Key, s.Queue, s.User}
}

// Name is the shortest name that Parse reads back.
func (k Knob) Name() string {
	switch {
	case k.User != "":
		return "user." + k.User + "." + k.Key
	case k.Queue != "":
		return k.Queue + "." + k.Key
	}
	for _, prefix := range prefixes {
		if short, ok := strings.CutPrefix(k.Key, prefix); ok {
			return short
		}
	}
	return k.Key
}

func (k Knob) patch() *setting.Patch {
	patches := setting.Patches()
	if i := slices.IndexFunc(patches, func(p *setting.Patch) bool { return p.Name == k.Key }); i >= 0 {
		return patches[i]
	}
	return nil
}

// isScenarios reports whether the knob is a top-level key of the scenario.
func (k Knob) isScenarios() bool {
	return slices.Contains([]Knob{Until, Pace, Hadoop, Title, AMContainers}, k)
}

// row finds the row of the matrix in which the knob is a cell.
func (k Knob) row() (scenario.Row, bool) {
	for row := range scenario.SubqueuesRow {
		if k.Queue != "" && k.Key == row.String() {
			return row, true
		}
	}
	return 0, false
}

// Property describes the knob's values. It is nil for a key that the table of settings lacks.
func (k Knob) Property() *setting.Property {
	_, isRow := k.row()
	switch patch := k.patch(); {
	case patch != nil:
		return &setting.Property{
			Key: k.Key, Scope: patch.Scope, Kind: setting.Bool, Proposal: patch.IsProposal(),
			Default: strconv.FormatBool(setting.Reference.Has(patch)),
		}
	case isRow:
		return &setting.Property{Key: k.Key, Scope: setting.Testbed, Kind: setting.Integer, Step: 1}
	case k == AMContainers:
		return &setting.Property{Key: k.Key, Scope: setting.Testbed, Kind: setting.Bool, Default: "false"}
	case k == Until, k == Title:
		return &setting.Property{Key: k.Key, Scope: setting.Any, Kind: setting.Text}
	case k == Pace:
		return &setting.Property{
			Key: k.Key, Scope: setting.Any, Kind: setting.Choice, Default: string(report.InstantPace),
			Choices: []string{string(report.HeartbeatPace), string(report.InstantPace)},
		}
	case k == Hadoop:
		p := &setting.Property{Key: k.Key, Scope: setting.Any, Kind: setting.Choice, Default: string(setting.Reference)}
		for _, release := range setting.Releases() {
			p.Choices = append(p.Choices, string(release))
		}
		return p
	case k == NodeCount, k == Nodes:
		return &setting.Property{
			Key: k.Key, Scope: setting.CapacityXML | setting.Fair, Kind: setting.Integer, Default: "1", Min: 1, Max: 16, Step: 1,
		}
	case k.User != "":
		return setting.Element(setting.InUser, k.Key)
	case k.Queue != "":
		return setting.Element(setting.InQueue, k.Key)
	case !strings.Contains(k.Key, "."):
		return setting.Element(setting.InAllocations, k.Key)
	}
	p, _ := setting.Find(k.Key)
	return p
}

// Set writes a value for this knob alone.
func (k Knob) Set(text, value string) (string, error) { return k.setIn(scenario.Read(text), value) }

func (k Knob) setIn(document *scenario.Document, value string) (string, error) {
	switch row, isRow := k.row(); {
	case k.patch() != nil:
		return document.Set(value, "patches", k.Key)
	case isRow:
		column, err := k.column(document)
		if err != nil {
			return "", err
		}
		return document.SetCell(row, column, value)
	case k.isScenarios():
		return document.Set(value, k.Key)
	case k == NodeCount:
		return document.Set(value, "nodes", 0, "count")
	case k == Nodes:
		return setNodes(document, value)
	case k.User != "":
		return document.SetUserElement(k.User, k.Key, value)
	case !strings.Contains(k.Key, "."):
		return document.SetQueueElement(k.Queue, k.Key, value)
	}
	return document.SetProperty(k.Key, value)
}

// column finds the knob's queue in the matrix. Its names are unique, so "root.queueC" may be a queue further down.
func (k Knob) column(document *scenario.Document) (int, error) {
	if _, fault := document.Columns(); fault != nil {
		return 0, fault
	}
	paths := document.QueuePaths()
	matches := scenario.MatchQueues(paths, strings.TrimPrefix(k.Queue, "root."))
	if len(matches) == 0 {
		return 0, errors.New("the matrix has no queue " + k.Queue)
	}
	return slices.Index(paths, matches[0]), nil
}

// IsSetting reports whether an operator could turn the knob on a running cluster. A matrix's usage and demand are not
// theirs to set, and the monitoring interval only moves the steps.
func (k Knob) IsSetting() bool {
	row, isRow := k.row()
	if isRow {
		return row == scenario.AbsRow || row == scenario.MaxCapRow
	}
	return k.Key != setting.MonitoringInterval.Key && k != Pace
}
