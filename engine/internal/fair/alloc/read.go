package alloc

import (
	"errors"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// defaultOf maps each top-level default to the queue setting that it stands in for.
var defaultOf = map[*setting.Property]*setting.Property{
	setting.FairQueueMaxAppsDefault:      setting.FairMaxRunningApps,
	setting.FairQueueMaxResourcesDefault: setting.FairMaxResources,
	setting.FairQueueMaxAMShareDefault:   setting.FairMaxAMShare,
	setting.FairDefaultPolicy:            setting.FairSchedulingPolicy,
	setting.FairDefaultMinShareTimeout:   setting.FairMinShareTimeout,
	setting.FairDefaultShareTimeout:      setting.FairShareTimeout,
	setting.FairDefaultShareThreshold:    setting.FairShareThreshold,
}

type reader struct {
	*File
	xml scenario.Text
	// hadoop says which release reads the file, with which patches.
	hadoop   *scenario.Scenario
	problems *problem.List
	types    conf.Types
	// noted holds the unmodelled features that have had their one warning.
	noted map[string]bool
	// ignored counts the elements that mean nothing where they stand.
	ignored int
}

// Parse reads an allocation file and records its refusals and warnings. It always returns a file that is safe to use.
// The scenario gives the release and its patches.
func Parse(xml scenario.Text, hadoop *scenario.Scenario, types conf.Types, problems *problem.List) *File {
	r := &reader{File: Empty(types), xml: xml, types: types, hadoop: hadoop, problems: problems, noted: map[string]bool{}}
	document, err := xmltree.Parse(xml.Value)
	if fault, ok := errors.AsType[*xmltree.Error](err); ok {
		problems.Refuse(xml.Locate(fault.Offset), "%s", fault.Message)
		return r.File
	}
	if document.Name != "allocations" {
		problems.Refuse(r.at(document), "an allocation file's outermost element is <allocations>, not <%s>", document.Name)
		return r.File
	}
	r.readDocument(document)
	return r.File
}

// readDocument reads the top-level elements. Of those that set the same thing, Hadoop heeds only the last.
func (r *reader) readDocument(document *xmltree.Element) {
	queues := 0
	last := map[*setting.Property]*xmltree.Element{}
	for _, e := range document.Children {
		if isTopQueue(e) {
			queues++
		}
		if p := topLevelProperty(e); p != nil && !outranks(last[p], e) {
			last[p] = e
		}
	}
	for _, e := range document.Children {
		switch p := topLevelProperty(e); {
		case isTopQueue(e):
			r.readTopQueue(e, queues)
		case e.Name == "user":
			r.readUser(e)
		case p == nil:
			r.ignore(e, setting.InAllocations)
		case last[p] != e:
			r.warn(report.Ignored, e, "Hadoop ignores this <%s> in favour of the one on line %d", e.Name, r.at(last[p]).Line)
		default:
			r.readTopLevel(p, e)
		}
	}
}

func isTopQueue(e *xmltree.Element) bool { return e.Name == "queue" || e.Name == "pool" }

// topLevelProperty returns the setting that a top-level element stands for, under its older names too, or nil.
func topLevelProperty(e *xmltree.Element) *setting.Property {
	switch e.Name {
	case "defaultQueueSchedulingMode":
		return setting.FairDefaultPolicy
	case setting.FairShareTimeout.Key:
		return setting.FairDefaultShareTimeout
	}
	return setting.Element(setting.InAllocations, e.Name)
}

// outranks reports whether an earlier element counts instead of a later one, as the timeout's newer name does.
func outranks(earlier, later *xmltree.Element) bool {
	return earlier != nil && earlier.Name == setting.FairDefaultShareTimeout.Key && later.Name == setting.FairShareTimeout.Key
}

func (r *reader) readTopLevel(p *setting.Property, e *xmltree.Element) {
	switch p {
	case setting.FairPlacementPolicy:
		r.readRules(e)
	case setting.FairUserMaxAppsDefault:
		r.userMaxDefault = r.userLimit(e, &report.Setting{Origin: report.Inherited, From: e.Name})
	case setting.FairClusterMaxAMShare:
		r.readClusterShare(e)
	default:
		r.readQueueDefault(p, e)
	}
}

func (r *reader) readQueueDefault(p *setting.Property, e *xmltree.Element) {
	if p.Unmodelled {
		r.unmodelled(e)
		return
	}
	set := r.queueSetting(defaultOf[p], e, &report.Setting{Origin: report.Inherited, From: e.Name})
	if set != nil {
		set(&r.defaults)
	}
	// Hadoop tests the short name only, so the name of the fifo class gets through.
	policy := Policy(strings.ToLower(trim(e.Text)))
	if p == setting.FairDefaultPolicy && policy.ForLeaves() {
		r.problems.Refuse(r.valueAt(e), "<%s> cannot be %s, which is for leaves only", e.Name, policy)
	}
}

func (r *reader) readClusterShare(e *xmltree.Element) {
	if !r.hadoop.Has(setting.ClusterAMShare) {
		r.warn(report.Ignored, e, "Hadoop ignores <%s>, which no release has; switch on the patch %s to try it", e.Name, setting.ClusterAMShare.Name)
		return
	}
	text, ok := r.requireText(e)
	if !ok {
		return
	}
	share, err := r.fraction(e, text)
	if err != nil {
		r.refuseValue(e, err)
	}
	r.ClusterMaxAMShare = Value[float32]{share, &report.Setting{Key: e.Name, Value: text, Origin: report.Written, At: r.valueAt(e)}}
}

func (r *reader) readUser(user *xmltree.Element) {
	name, _ := user.Attr("name")
	if name == "" {
		r.warn(report.Ignored, user, "this <user> has no name attribute, so it limits nobody")
	}
	for _, e := range user.Children {
		if e.Name != setting.FairUserMaxRunningApps.Key {
			r.ignore(e, setting.InUser)
			continue
		}
		r.userMaxApps[name] = r.userLimit(e, &report.Setting{User: name, Origin: report.Written})
	}
}

// userLimit reads a user's maxRunningApps, which is written as a queue's is.
func (r *reader) userLimit(e *xmltree.Element, source *report.Setting) Value[int64] {
	q := r.defaults
	set := r.queueSetting(setting.FairMaxRunningApps, e, source)
	if set != nil {
		set(&q)
	}
	return q.MaxApps
}

func (r *reader) at(e *xmltree.Element) report.Position { return r.xml.Locate(e.Start) }

// valueAt is the place of the first character of an element's text.
func (r *reader) valueAt(e *xmltree.Element) report.Position {
	inner := r.xml.Value[e.InnerStart:max(e.InnerStart, e.InnerEnd)]
	blank := strings.IndexFunc(inner, func(c rune) bool { return c > ' ' })
	return r.xml.Locate(e.InnerStart + max(blank, 0))
}

func (r *reader) warn(kind report.ProblemKind, e *xmltree.Element, format string, args ...any) {
	r.problems.Warn(kind, r.at(e), format, args...)
}

// loadsOnlyWithout warns of a fault for which the release refuses the file, and which one without a patch lets pass.
func (r *reader) loadsOnlyWithout(patch *setting.Patch, at report.Position, fault string) {
	var older setting.Release
	for _, release := range setting.Releases() {
		if !release.Has(patch) {
			older = release
		}
	}
	r.problems.Warn(report.OlderRelease, at, "Hadoop %s refuses this file, because %s; releases before %s load it, and so does this run. "+
		"For the decisions of such a release, choose hadoop: %s", r.hadoop.Release(), fault, patch.Name, older)
}

// unmodelled warns once about ACLs and once about the reservation system.
func (r *reader) unmodelled(e *xmltree.Element) {
	if e.Name != "reservation" {
		r.requireText(e)
	}
	note := "the reservation system is not modelled: here nothing is booked ahead"
	if strings.HasSuffix(e.Name, "Apps") {
		note = "ACLs are not modelled: here anyone may submit to any queue"
	}
	if !r.noted[note] {
		r.noted[note] = true
		r.warn(report.Unmodelled, e, "%s", note)
	}
}
