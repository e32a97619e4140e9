// Package load reads a scenario from YAML or JSON. Package importer turns every other input into that form first.
package load

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/load/place"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/scenario/yamltree"
	"github.com/yarnlab/yarnlab/engine/setting"
)

type loader struct {
	text     string
	index    *place.Index
	locate   func(offset int) report.Position
	problems *problem.List
	scenario *scenario.Scenario

	nodes             map[string]bool // every name given out, and whether its node is in the cluster
	tasks, taskGroups int64
	keys              keyChecker
	refusals          int
}

// Scenario reads a scenario whose lines end in \n, and records what is wrong with it. The result is of use only if
// nothing was refused.
func Scenario(input scenario.Text, problems *problem.List) *scenario.Scenario {
	input = AsYAML(input)
	text := input.Value
	l := &loader{
		text: text, index: place.NewIndex("", text), locate: input.Locate, problems: problems,
		scenario: &scenario.Scenario{}, nodes: map[string]bool{},
	}
	root, err := yamltree.Parse(text)
	switch fault, broken := errors.AsType[*yamltree.Error](err); {
	case broken:
		problems.Refuse(l.locate(fault.Offset), "%s", fault.Message)
	case root == nil:
		problems.Refuse(l.locate(0), "the scenario is empty")
	default:
		if _, ok := (&aliasGuard{loader: l, sizes: map[*yaml.Node]int{}}).measure(root, 0); ok {
			l.read(entry{"a scenario", root, root})
		}
	}
	l.scenario.Warnings = problems.Warnings()
	return l.scenario
}

func (l *loader) read(root entry) {
	if !l.readVersion(root) {
		return
	}
	s, f := l.scenario, l.fields(root, setting.ScenarioKeys...)
	source, ok := l.source(root, f)
	if !ok {
		return
	}
	s.Title, s.About = strings.TrimSpace(l.str(f["title"])), strings.TrimSpace(l.str(f["about"]))
	s.Source, s.SourceAt = scenario.Source(source.name), l.at(source.key)
	l.keys = keyChecker{problems: l.problems, source: s.Source}
	l.readPace(f["pace"])
	l.readDefaults(f["defaults"])
	l.readPatches(f["patches"])
	s.Conf = l.conf(f["conf"])
	s.UntilMs, s.UntilAt = scenario.Never, s.SourceAt
	switch s.Source {
	case scenario.QData:
		s.Matrix, s.AMContainers, s.UntilMs = l.matrix(source), l.boolean(f["amContainers"], false), 0
	case scenario.Mock:
		s.Mock, s.UntilMs = l.mock(source), 0
	default:
		s.Queues = l.queueFile(source)
	}
	if am := f["amContainers"]; am.given() && s.Source != scenario.QData {
		l.refuse(am.key, "amContainers goes only with qdata")
	}
	s.Nodes = l.addNodes(l.workload(f["nodes"]))
	s.Apps = l.apps(l.workload(f["apps"]))
	s.Events = l.events(f["events"])
	if until := f["until"]; until.given() {
		s.UntilMs, s.UntilAt = l.number(until, phrase.ParseMillis, 0), l.at(until.value)
	}
	s.Expect = l.expectations(f["expect"])
}

// readVersion goes first, since a later format may have keys that this one does not know.
func (l *loader) readVersion(root entry) bool {
	all := l.entries(root)
	for _, e := range all {
		if e.name == "yarnlab" && e.given() && strings.TrimSuffix(l.str(e), ".0") != "1" {
			l.refuse(e.value, "this is format %s; this yarnlab reads format %d", phrase.Quote(e.value.Value), scenario.Format)
			return false
		}
	}
	return all != nil
}

func (l *loader) source(root entry, f map[string]entry) (found entry, ok bool) {
	for _, name := range setting.Sources {
		e, given := f[name]
		if given && ok {
			l.refuse(e.key, "a scenario has one of qdata, mock, capacityScheduler and allocations, but this one has both %s and %s", found.name, e.name)
		} else if given {
			found, ok = e, true
		}
	}
	// An unknown key is most likely the source, misspelt.
	if !ok && l.refusals == 0 {
		l.refuse(root.value, "the scenario has no queues; give it one of qdata, mock, capacityScheduler and allocations")
	}
	return found, ok
}

// workload passes nodes or apps through, unless the source holds its own.
func (l *loader) workload(e entry) entry {
	if source := l.scenario.Source; setting.ScopeOf(string(source)) == setting.Testbed && len(l.items(e, "")) > 0 {
		l.refuse(e.key, "%s goes with capacityScheduler or allocations; %s describes its own cluster and apps", e.name, source)
		return entry{}
	}
	return e
}

func (l *loader) readPace(e entry) {
	s := l.scenario
	s.Pace = report.InstantPace
	switch text := l.str(e); report.Pace(strings.ToLower(text)) {
	case report.HeartbeatPace:
		if setting.ScopeOf(string(s.Source)) == setting.Testbed {
			l.problems.Warn(report.Ignored, l.at(e.value), "%s has no heartbeats, so it runs at the instant pace", describe(s.Source))
			return
		}
		s.Pace = report.HeartbeatPace
	case report.InstantPace, "":
	default:
		l.refuse(e.value, "pace must be heartbeat or instant, not %s", phrase.Quote(text))
	}
}

func (l *loader) readDefaults(e entry) {
	switch text := l.str(e); strings.ToLower(text) {
	case "tests":
		l.scenario.TestDefaults = true
	case "production", "":
	default:
		l.refuse(e.value, "defaults must be production or tests, not %s", phrase.Quote(text))
	}
}

func (l *loader) readPatches(e entry) {
	s, patches := l.scenario, setting.Patches()
	names := make([]string, len(patches))
	for i, p := range patches {
		names[i] = p.Name
	}
	for _, written := range l.entries(e) {
		name, ok := l.known(written, "patches", names)
		if !ok {
			continue
		}
		patch := patches[slices.Index(names, name)]
		if slices.ContainsFunc(s.Patches, func(p scenario.Patch) bool { return p.Name == name }) {
			l.refuse(written.key, "%s is given twice", name)
			continue
		}
		if patch.Scope&setting.ScopeOf(string(s.Source)) == 0 {
			l.problems.Warn(report.Ignored, l.at(written.key), "the patch %s has no effect on %s", name, describe(s.Source))
		}
		s.Patches = append(s.Patches, scenario.Patch{Name: name, On: l.boolean(written, patch.Merged), At: l.at(written.value)})
	}
}

func describe(source scenario.Source) string {
	switch source {
	case scenario.Allocations:
		return "the Fair Scheduler"
	case scenario.CapacityScheduler:
		return "the Capacity Scheduler"
	default:
		return "a " + string(source) + " scenario"
	}
}
