package load

import (
	"maps"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/propertyfile"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// readConfiguration reads the source and the three keys that stand for yarn-site.xml. They go together, since a
// ${variable} of one may be defined in another.
func (l *loader) readConfiguration(source value, fields fields) {
	s := l.scenario
	site := l.siteFile(fields[scenario.YarnSite])
	conf := l.confEntries(fields["conf"])
	assumed := l.confEntries(fields["assumed"])
	l.siteVariables = valuesOf(slices.Concat(assumed, site, conf))
	l.variables = l.siteVariables
	l.overrides = valuesOf(conf)
	maps.DeleteFunc(l.overrides, func(key, _ string) bool { return !strings.HasPrefix(key, setting.CapacityPrefix) })
	l.keys.noteVariables(slices.Concat(site, conf))
	l.readSource(source, fields["amContainers"])
	s.Conf = l.keys.check(l.expand(conf))
	s.Site = l.keys.check(l.scheduling(site))
	l.warnOfOverrides()
	l.warnOfResourceTypes(assumed)
	s.Site = append(l.assumptions(assumed), s.Site...)
}

// siteFile reads all of yarn-site.xml, and notes which of its keys the queue file cannot override.
func (l *loader) siteFile(v value) []scenario.Property {
	if !v.Given() {
		return nil
	}
	file := l.block(v)
	switch {
	case !v.IsScalar():
		return nil
	case l.scope() == setting.Testbed:
		l.refuse(v.KeyAt(), "yarnSite goes with capacityScheduler or allocations; %s takes its properties from conf", l.scenario.Source)
		return nil
	case !strings.Contains(file.Value, "<"):
		l.refuse(v.At(), "yarnSite must hold the text of the XML file, not %s", phrase.Quote(strings.TrimSpace(file.Value)))
		return nil
	}
	properties, final := readProperties(file, l.problems)
	l.final = final
	return properties
}

// withoutFinal drops the properties of the queue file that yarn-site.xml has made final.
func (l *loader) withoutFinal(file []scenario.Property) []scenario.Property {
	return slices.DeleteFunc(file, func(p scenario.Property) bool {
		if l.final[p.Key] {
			l.problems.Warn(report.Ignored, p.KeyAt, "Hadoop ignores this %s, because yarn-site.xml made it final", p.Key)
		}
		return l.final[p.Key]
	})
}

// scheduling picks from yarn-site.xml what bears on scheduling. The rest is no concern of ours, and gets no warning.
func (l *loader) scheduling(site []scenario.Property) []scenario.Property {
	var filter SiteFilter
	picked := l.expand(slices.DeleteFunc(site, func(p scenario.Property) bool { return !filter.BearsOnScheduling(p.Key) }))
	var class scenario.Property
	for i, p := range picked {
		picked[i].Value = PlainNumber(p, l.problems)
		if p.Key == SchedulerClass {
			class = p
		}
	}
	CheckSchedulerClass(class, l.scenario.Source, l.problems)
	return picked
}

// warnOfOverrides warns where conf hides a value of yarn-site.xml.
func (l *loader) warnOfOverrides() {
	inConf := valuesOf(l.scenario.Conf)
	for _, p := range l.scenario.Site {
		if value, isSet := inConf[p.Key]; isSet && strings.TrimSpace(value) != strings.TrimSpace(p.Value) {
			l.problems.Warn(report.Ignored, p.KeyAt, "the scenario's conf sets %s to %s, and that one counts", p.Key, phrase.Quote(value))
		}
	}
}

// warnOfResourceTypes warns where an edit would count here and not on a cluster, which reads resource-types.xml last.
func (l *loader) warnOfResourceTypes(assumed []scenario.Property) {
	inOtherFiles := valuesOf(assumed)
	for _, p := range slices.Concat(l.scenario.Site, l.scenario.Conf) {
		value, isSet := inOtherFiles[p.Key]
		differs := isSet && strings.TrimSpace(value) != strings.TrimSpace(p.Value)
		if differs && strings.HasPrefix(p.Key, setting.ResourceTypes.Key) {
			l.problems.Warn(report.Surprise, p.KeyAt, "resource-types.xml sets %s to %s, and a cluster reads that file last; "+
				"make the change there", p.Key, phrase.Quote(value))
		}
	}
}

// assumptions are what an import inferred, less the properties that a file has come to set.
func (l *loader) assumptions(assumed []scenario.Property) []scenario.Property {
	inFile := valuesOf(l.scenario.Queues.Properties)
	return l.keys.check(slices.DeleteFunc(l.expand(assumed), func(p scenario.Property) bool {
		_, isInFile := inFile[p.Key]
		return isInFile && !setting.SiteOnly(p.Key) && !setting.InBothFiles(p.Key)
	}))
}

// SiteFilter tells the properties of one yarn-site.xml that bear on scheduling from the rest.
type SiteFilter struct{ searches int }

// maxSiteSearches bounds the slow search for the property that an unknown key was meant to be.
const maxSiteSearches = 1000

// BearsOnScheduling reports whether a key is one of the schedulers', or is likely to have been meant as one.
func (f *SiteFilter) BearsOnScheduling(key string) bool {
	known, _ := setting.Find(key)
	hasSchedulersPrefix := strings.HasPrefix(key, "yarn.scheduler.") || strings.HasPrefix(key, setting.PreemptionPrefix) ||
		strings.HasPrefix(key, setting.ResourceTypes.Key)
	if known != nil || hasSchedulersPrefix || key == SchedulerClass {
		return true
	}
	f.searches++
	if f.searches > maxSiteSearches {
		return false
	}
	_, isMisspelt := LikelyProperty(key)
	return isMisspelt
}

// CheckSchedulerClass warns if yarn-site.xml selects a scheduler that does not read the source's file.
func CheckSchedulerClass(class scenario.Property, source scenario.Source, problems *problem.List) {
	own, other := "CapacityScheduler", "FairScheduler"
	if source == scenario.Allocations {
		own, other = other, own
	}
	name := scenario.ShortName(strings.TrimSpace(class.Value))
	switch {
	case name == "", strings.Contains(name, own):
	case strings.Contains(name, other):
		problems.Warn(report.Surprise, class.ValueAt,
			"%s selects another scheduler, so a real cluster would not read the queue file given here", SchedulerClass)
	default:
		problems.Warn(report.Unmodelled, class.ValueAt,
			"%s selects %s, which is not modelled; this run is that of %s", SchedulerClass, phrase.Quote(name), describe(source))
	}
}

// PlainNumber gives a size or a time of yarn-site.xml as a number, and warns of a unit, which Hadoop does not read.
// Any other value stays as it is.
func PlainNumber(p scenario.Property, problems *problem.List) string {
	plain := propertyfile.WithoutUnit(p.Key, p.Value)
	if plain != p.Value {
		problems.Warn(report.Surprise, p.ValueAt, "%s is read as %s here, but Hadoop takes only the plain number",
			phrase.Quote(strings.TrimSpace(p.Value)), plain)
	}
	return plain
}
