package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// isSite takes any list of properties that is not the Capacity Scheduler's.
func isSite(in *input) bool { return in.parsed().isConfiguration }

func collectSite(j *job, in *input) { j.site = append(j.site, in.parsed().properties...) }

// writeSiteAlone gives a yarn-site.xml without a queue file the one queue that its scheduler starts with.
func writeSiteAlone(j *job, in *input) {
	if !j.siteIsFair() {
		j.writeAsCapacityFile(in, nil)
		return
	}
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
	j.conf(j.siteConf(fair, own, cluster.impliedConf(at, fair)))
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

// maxSpellingSearches bounds the slow search for the property that an unknown key was meant to be.
const maxSpellingSearches = 1000

// siteConf picks from yarn-site.xml what bears on scheduling, and adds what was inferred and is not set there.
func (j *job) siteConf(fair bool, own, inferred []scenario.Property) (conf []scenario.Property) {
	if class, ok := j.siteProperty(load.SchedulerClass); ok && j.siteIsFair() != fair {
		j.problems.Warn(report.Surprise, class.ValueAt,
			"%s selects another scheduler, so a real cluster would not read the queue file given here", load.SchedulerClass)
	}
	// The keys for which the queue file overrides yarn-site.xml.
	inFile := make(map[string]report.Position, len(own))
	for _, p := range own {
		if !setting.SiteOnly(p.Key) && !setting.InBothFiles(p.Key) {
			inFile[p.Key] = p.KeyAt
		}
	}
	searches := 0
	for _, p := range j.site {
		known, _ := setting.Find(p.Key)
		hasSchedulersPrefix := strings.HasPrefix(p.Key, "yarn.scheduler.") || strings.HasPrefix(p.Key, setting.PreemptionPrefix)
		if known == nil && !hasSchedulersPrefix {
			searches++
			if searches > maxSpellingSearches {
				continue
			}
			if _, misspelt := load.LikelyProperty(p.Key); !misspelt {
				continue
			}
		}
		if at, overridden := inFile[p.Key]; overridden {
			j.problems.Warn(report.Ignored, p.KeyAt, "line %d of the scheduler's own file sets %s too, and that one counts", at.Line, p.Key)
		} else if p.Key != load.SchedulerClass {
			j.checkUnits(known, p)
			p.Value = keepBlank(p.Value)
			conf = append(conf, p)
		}
	}
	for _, p := range inferred {
		if _, inSite := j.siteProperty(p.Key); !inSite && inFile[p.Key].Line == 0 {
			conf = append(conf, p)
		}
	}
	return conf
}

// checkUnits warns of a size or a time that yarnlab reads and Hadoop does not.
func (j *job) checkUnits(known *setting.Property, p scenario.Property) {
	written := strings.TrimSpace(p.Value)
	n, err := strconv.ParseInt(written, 0, 64)
	if err == nil || known == nil {
		return
	}
	if known.Kind == setting.Megabytes {
		n, err = phrase.ParseMegabytes(p.Value)
	} else if known.Kind == setting.Millis {
		n, err = phrase.ParseMillis(p.Value)
	}
	if err == nil {
		j.problems.Warn(report.Surprise, p.ValueAt, "%s is read as %d here, but Hadoop takes only the plain number", phrase.Quote(written), n)
	}
}
