// Package knob names one setting of a scenario, wherever it is written, and turns it by editing the text.
package knob

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario/edit"
	"github.com/yarnlab/yarnlab/engine/scenario/matrix"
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
	Until = Knob{Key: "until"}
	Pace  = Knob{Key: "pace"}
	// NodeCount is the count of the first entry of nodes.
	NodeCount = Knob{Key: "nodes.count"}
)

// prefixes may be left off a property's name.
var prefixes = []string{
	setting.PreemptionPrefix, setting.CapacityPrefix, setting.FairPrefix, "yarn.scheduler.", "yarn.resourcemanager.", "yarnlab.fair.",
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

func (k Knob) row() (matrix.Row, bool) {
	for row := range matrix.Subqueues {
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
		return &setting.Property{Key: k.Key, Scope: patch.Scope, Kind: setting.Bool, Default: strconv.FormatBool(patch.Merged), Proposal: !patch.Merged}
	case isRow:
		return &setting.Property{Key: k.Key, Scope: setting.Testbed, Kind: setting.Integer, Step: 1}
	case k == Until:
		return &setting.Property{Key: k.Key, Scope: setting.Any, Kind: setting.Text}
	case k == Pace:
		return &setting.Property{
			Key: k.Key, Scope: setting.Any, Kind: setting.Choice, Default: string(report.InstantPace),
			Choices: []string{string(report.HeartbeatPace), string(report.InstantPace)},
		}
	case k == NodeCount:
		return &setting.Property{Key: k.Key, Scope: setting.CapacityXML | setting.Fair, Kind: setting.Integer, Default: "1", Min: 1, Max: 16, Step: 1}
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
func (k Knob) Set(text, value string) (string, error) {
	switch row, isRow := k.row(); {
	case k.patch() != nil:
		return edit.Set(text, value, "patches", k.Key)
	case isRow:
		return k.setCell(text, row, value)
	case k == Until, k == Pace:
		return edit.Set(text, value, k.Key)
	case k == NodeCount:
		return edit.Set(text, value, "nodes", 0, "count")
	case k.User != "":
		return edit.UserElement(text, k.User, k.Key, value)
	case !strings.Contains(k.Key, "."):
		return edit.QueueElement(text, k.Queue, k.Key, value)
	}
	return edit.Property(text, k.Key, value)
}

func (k Knob) setCell(text string, row matrix.Row, value string) (string, error) {
	qdata, _, column, err := k.column(text)
	if err != nil {
		return "", err
	}
	if qdata, err = matrix.SetCell(qdata, row, column, value); err != nil {
		return "", err
	}
	return edit.Set(text, qdata, "qdata")
}

func (k Knob) column(text string) (qdata string, m *matrix.Matrix, column int, err error) {
	qdata, _ = edit.Get(text, "qdata")
	if m, err = matrix.Parse(qdata); err != nil {
		return "", nil, 0, err
	}
	column = slices.IndexFunc(m.Queues, func(q matrix.Queue) bool { return q.Path == k.Queue || "root."+q.Name == k.Queue })
	if column < 0 {
		err = errors.New("the matrix has no queue " + k.Queue)
	}
	return qdata, m, column, err
}

// IsSetting reports whether an operator could turn the knob on a running cluster. A matrix's usage and demand are not
// theirs to set, and the monitoring interval only moves the steps.
func (k Knob) IsSetting() bool {
	row, isRow := k.row()
	return (!isRow || row <= matrix.MaxCap) && k.Key != setting.MonitoringInterval.Key && k != Pace
}
