// Package load checks a scenario.Document and turns it into the scenario.Scenario that a run needs. It goes on after
// a fault, so that one reading reports them all. Package importer turns every other input into a document's text first.
package load

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/packed"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

type loader struct {
	document *scenario.Document
	problems *problem.List
	scenario *scenario.Scenario

	nodes             map[string]bool // every name given out, and whether its node is in the cluster
	tasks, taskGroups int64
	keys              keyChecker
	refusals          int

	// A ${variable} names one of siteVariables, or of variables, which has the latest queue file too. overrides are the
	// values of conf that win over that file, and final the keys for which yarn-site.xml does.
	siteVariables, variables, overrides map[string]string
	final                               map[string]bool
}

// Scenario reads a scenario whose lines end in \n, and records what is wrong with it. The result is of use only if
// nothing was refused.
func Scenario(input scenario.Text, problems *problem.List) *scenario.Scenario {
	l := &loader{
		document: scenario.ReadText(input),
		problems: problems,
		scenario: &scenario.Scenario{},
		nodes:    map[string]bool{},
	}
	if fault := l.document.Fault(); fault != nil {
		problems.Refuse(fault.Position, "%s", fault.Message)
	} else {
		l.read(called("a scenario", l.document.Get()))
	}
	l.scenario.Warnings = problems.Warnings()
	return l.scenario
}

func (l *loader) read(top value) {
	if !l.readVersion(top) {
		return
	}
	fields := l.fields(top, setting.ScenarioKeys...)
	source := l.source(top, fields)
	if !source.Exists() {
		return
	}
	s := l.scenario
	s.Title = strings.TrimSpace(l.text(fields["title"]))
	s.About = strings.TrimSpace(l.text(fields["about"]))
	s.Source = scenario.Source(source.Name)
	s.SourceAt = source.KeyAt()
	l.keys = keyChecker{problems: l.problems, scenario: s}
	l.checkCharts(fields["charts"])
	l.readRelease(fields["hadoop"])
	l.readPace(fields["pace"])
	l.readDefaults(fields["defaults"])
	l.readPatches(fields["patches"])
	l.readConfiguration(source, fields)
	l.readUntil(fields["until"])
	s.Nodes = l.addNodes(l.workload(fields["nodes"]))
	s.Apps = l.apps(l.workload(fields["apps"]))
	s.Starter = report.Starter{Nodes: l.document.IsStarter("nodes"), Apps: l.document.IsStarter("apps")}
	l.readPacked(fields[packed.Key])
	s.Events = l.events(fields["events"])
	l.checkNotes(fields["notes"])
	s.Expect = l.expectations(fields["expect"])
}

// readVersion goes first, since a later format may have keys that this one does not know.
func (l *loader) readVersion(top value) bool {
	entries := l.entries(top)
	for _, v := range entries {
		if v.Name == "yarnlab" && v.Given() && strings.TrimSuffix(l.text(v), ".0") != "1" {
			l.refuse(v.At(), "this is format %s; this yarnlab reads format %d", phrase.Quote(v.Text()), scenario.Format)
			return false
		}
	}
	return entries != nil
}

// source finds the one key that describes the queues.
func (l *loader) source(top value, fields fields) value {
	const sources = "one of qdata, mock, capacityScheduler and allocations"
	var found value
	for _, name := range setting.Sources {
		switch v := fields[name]; {
		case !v.Exists():
		case found.Exists():
			l.refuse(v.KeyAt(), "a scenario has "+sources+", but this one has both %s and %s", found.Name, v.Name)
		default:
			found = v
		}
	}
	// An unknown key is most likely the source, misspelt.
	if !found.Exists() && l.refusals == 0 {
		l.refuse(top.At(), "the scenario has no queues; give it "+sources)
	}
	return found
}

func (l *loader) scope() setting.Scope { return setting.ScopeOf(string(l.scenario.Source)) }

// workload passes nodes or apps through, unless the source holds its own.
func (l *loader) workload(list value) value {
	if l.scope() == setting.Testbed && len(items(list, "")) > 0 {
		l.refuse(list.KeyAt(), "%s goes with capacityScheduler or allocations; %s describes its own cluster and apps",
			list.Name, l.scenario.Source)
		return value{}
	}
	return list
}

func (l *loader) readUntil(until value) {
	s := l.scenario
	s.UntilAt = s.SourceAt
	switch {
	case until.Given():
		s.UntilMs = l.number(until, phrase.ParseMillis, 0)
		s.UntilAt = until.At()
	case l.scope() == setting.Testbed:
		s.UntilMs = 0 // Hadoop's tests look at one round of the policy.
	default:
		s.UntilMs = scenario.Never
	}
}

// checkCharts only checks the names, since a run does not depend on how it is drawn.
func (l *loader) checkCharts(charts value) {
	for _, chart := range items(charts, "a chart") {
		if name := l.text(chart); !slices.Contains(setting.Charts, strings.ToLower(name)) {
			l.refuse(chart.At(), "there is no chart %s; the charts are %s", phrase.Quote(name), phrase.List(setting.Charts))
		}
	}
}

func (l *loader) readPace(pace value) {
	s := l.scenario
	s.Pace = report.InstantPace
	switch text := l.text(pace); report.Pace(strings.ToLower(text)) {
	case report.HeartbeatPace:
		if l.scope() == setting.Testbed {
			l.problems.Warn(report.Ignored, pace.At(), "%s has no heartbeats, so it runs at the instant pace", describe(s.Source))
			return
		}
		s.Pace = report.HeartbeatPace
	case report.InstantPace, "":
	default:
		l.refuse(pace.At(), "pace must be heartbeat or instant, not %s", phrase.Quote(text))
	}
}

func (l *loader) readDefaults(defaults value) {
	switch text := l.text(defaults); strings.ToLower(text) {
	case "tests":
		l.scenario.TestDefaults = true
	case "production", "":
	default:
		l.refuse(defaults.At(), "defaults must be production or tests, not %s", phrase.Quote(text))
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
