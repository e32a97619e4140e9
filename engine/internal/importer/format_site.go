package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// isSite takes any list of properties that is not the Capacity Scheduler's.
func isSite(in *input) bool { return in.parsed().isConfiguration }

// isNamedSite takes a yarn-site.xml at its name, however many of the Capacity Scheduler's keys it has, unless it lists
// the queues too.
func isNamedSite(in *input) bool {
	return strings.Contains(in.fileName(), "yarn-site") && isSite(in) && !hasProperty(in.parsed().properties, rootQueues)
}

// isSiteFile tells a whole yarn-site.xml from Hadoop's other files, and from properties in any other form.
func (in *input) isSiteFile() bool {
	if in.kind != siteFile || !in.isWholeXML() {
		return false
	}
	isYARNs := func(p scenario.Property) bool { return strings.HasPrefix(p.Key, "yarn.") }
	name := in.fileName()
	isNamedAsAnother := containsAny(name, "-site", "resource-types", "node-resources")
	return strings.Contains(name, "yarn-site") || !isNamedAsAnother && slices.ContainsFunc(in.parsed().properties, isYARNs)
}

// collectSite adds a file's properties. A second yarn-site.xml takes the place of the first.
func collectSite(j *job, in *input) {
	if in.isSiteFile() {
		if older := j.heldSite; older != nil {
			j.problems.Warn(report.Ignored, older.at(older.start), "%s comes later and takes the place of this file", in.title())
			j.site = j.looseSite()
			older.isLeftOut = true
		}
		j.heldSite = in
	}
	j.site = append(j.site, in.parsed().properties...)
}

// looseSite lists the properties for yarn-site.xml that came in no whole file of that name.
func (j *job) looseSite() []scenario.Property {
	if j.heldSite == nil {
		return j.site
	}
	isHeld := map[scenario.Property]bool{}
	for _, p := range j.heldSite.parsed().properties {
		isHeld[p] = true
	}
	return slices.DeleteFunc(slices.Clone(j.site), func(p scenario.Property) bool { return isHeld[p] })
}

// withSiteVariables fills in the ${variables} of a queue file that yarn-site.xml defines. The loader reports any fault.
func (j *job) withSiteVariables(own []scenario.Property) []scenario.Property {
	return load.ExpandVariables(slices.Concat(j.site, own), &problem.List{})
}

// writeSiteAlone gives a yarn-site.xml without a queue file the one queue that its scheduler starts with.
func writeSiteAlone(j *job, in *input) {
	if !j.siteIsFair() {
		j.starters = append(j.starters, string(scenario.CapacityScheduler))
		j.writeAsCapacityFile(in, nil)
		return
	}
	j.starters = append(j.starters, string(scenario.Allocations))
	cluster := j.beginConfiguration(in, scenario.Allocations, nil)
	j.note(in.at(in.start), "there is no allocation file beside this one, so it gets a single queue")
	j.printf("%s: |\n  <allocations>\n    <queue name=\"default\"/>\n  </allocations>\n", scenario.Allocations)
	j.workload(in, cluster, outline{createsQueues: true})
}

// beginConfiguration writes all that stands above a queue file, whose own properties override yarn-site.xml's. It
// returns the nodes and apps of any replies.
func (j *job) beginConfiguration(in *input, source scenario.Source, own []scenario.Property) *snapshot {
	at := in.at(in.start)
	fair := source == scenario.Allocations
	j.clusterHeader(in.title())
	cluster := j.readSnapshot()
	inferred := j.pastedConf(in, fair, own, cluster)
	if j.plan == nil || len(cluster.apps) > 0 {
		inferred = cluster.impliedConf(at, fair)
	}
	j.conf(j.siteConf(fair, own, inferred))
	j.point(at)
	return cluster
}

// dropUnselected serves a configuration folder, which holds both schedulers' files: yarn-site.xml says which counts.
func (j *job) dropUnselected(mains []*input) []*input {
	if len(mains) != 2 || len(j.site) == 0 {
		return mains
	}
	selected := capacityFile
	unselected := fairFile
	if j.siteIsFair() {
		selected = fairFile
		unselected = capacityFile
	}
	for i, in := range mains {
		if other := mains[1-i]; in.kind == selected && other.kind == unselected {
			j.problems.Warn(report.Ignored, other.at(other.start),
				"%s selects the other scheduler, so Hadoop does not read this file", load.SchedulerClass)
			other.isLeftOut = true
			return []*input{in}
		}
	}
	return mains
}

// siteProperty finds the last value of a key, which is the one that Hadoop keeps.
func (j *job) siteProperty(key string) (scenario.Property, bool) {
	for _, p := range slices.Backward(j.site) {
		if p.Key == key {
			return p, true
		}
	}
	return scenario.Property{}, false
}

func (j *job) siteIsFair() bool {
	class, _ := j.siteProperty(load.SchedulerClass)
	return strings.Contains(class.Value, "FairScheduler")
}

// siteNumber reads a positive size or count from yarn-site.xml.
func (j *job) siteNumber(key string, otherwise int64) int64 {
	p, _ := j.siteProperty(key)
	n, _ := phrase.ParseMegabytes(p.Value)
	return cmp.Or(max(n, 0), otherwise)
}

// siteConf writes the yarn-site.xml that came whole, and what was inferred and is set nowhere. It returns for conf the
// other properties that bear on scheduling.
func (j *job) siteConf(fair bool, own, inferred []scenario.Property) []scenario.Property {
	// The keys for which the queue file overrides yarn-site.xml.
	inFile := make(map[string]report.Position, len(own))
	for _, p := range own {
		if !setting.SiteOnly(p.Key) && !setting.InBothFiles(p.Key) {
			inFile[p.Key] = p.KeyAt
		}
	}
	assumed := slices.DeleteFunc(slices.Clone(inferred), func(p scenario.Property) bool {
		_, inSite := j.siteProperty(p.Key)
		return inSite || inFile[p.Key].Line > 0
	})
	source := scenario.CapacityScheduler
	if fair {
		source = scenario.Allocations
	}
	var conf []scenario.Property
	var filter load.SiteFilter
	variables := load.VariablesIn(slices.Concat(own, j.site))
	ofOtherFiles := j.ofOtherFiles()
	for _, p := range j.looseSite() {
		at, isOverridden := inFile[p.Key]
		switch {
		case p.Key == load.SchedulerClass:
			load.CheckSchedulerClass(p, source, j.problems)
		case !variables[p.Key] && !filter.BearsOnScheduling(p.Key):
		case isOverridden:
			j.problems.Warn(report.Ignored, p.KeyAt, "line %d of the scheduler's own file sets %s too, and that one counts", at.Line, p.Key)
		default:
			load.PlainNumber(p, j.problems)
			p.Value = keepBlank(p.Value)
			if ofOtherFiles[p] {
				assumed = append(assumed, p)
			} else {
				conf = append(conf, p)
			}
		}
	}
	j.properties("assumed", assumed)
	if j.heldSite != nil {
		j.copyXML(scenario.YarnSite, j.heldSite)
	}
	return conf
}

// ofOtherFiles finds the properties of /conf and of files such as resource-types.xml, where a yarn-site.xml is held or
// may yet be opened. In conf they would count as edits, and be written into it.
func (j *job) ofOtherFiles() map[scenario.Property]bool {
	found := map[scenario.Property]bool{}
	if j.heldSite == nil && !j.keepsCopies {
		return found
	}
	for _, in := range j.inputs {
		if in.kind == confReply || in.kind == siteFile && in.isWholeXML() {
			for _, p := range in.confProperties() {
				found[p] = true
			}
		}
	}
	return found
}
