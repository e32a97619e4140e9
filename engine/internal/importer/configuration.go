package importer

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

func (in *input) title() string {
	if in.name == "" || in.name == "-" {
		return string(in.kind)
	}
	return path.Base(strings.ReplaceAll(in.name, `\`, "/"))
}

// configuration imports either scheduler's configuration, or a yarn-site.xml alone.
func (j *job) configuration(in *input) {
	j.clusterHeader(in.title())
	own := in.properties
	if in.kind != CapacityFile {
		own = j.ownProperties(in)
	}
	fair := in.kind == FairFile || in.kind == Site && j.siteIsFair()
	c := j.standing()
	j.conf(j.siteConf(fair, own, c.conf(in.at(in.start), fair)))
	j.point(in.at(in.start))
	var shape outline
	switch {
	case in.kind == FairFile:
		j.copyXML(scenario.Allocations, in)
		shape = fairOutline(in.root)
	case in.kind == CapacityFile:
		j.copyXML(scenario.CapacityScheduler, in)
		shape = capacityOutline(own)
	case fair:
		j.note(report.Note, in.at(in.start), "there is no allocation file beside this one, so it gets a single queue")
		j.printf("%s: |\n  <allocations>\n    <queue name=\"default\"/>\n  </allocations>\n", scenario.Allocations)
		shape.open = true
	default:
		own = j.withDefaultQueue(in, own)
		j.capacityXML(own)
		shape = capacityOutline(own)
	}
	j.workload(in, c, shape)
}

// ownProperties parts a list of properties into the Capacity Scheduler's own and those of yarn-site.xml.
func (j *job) ownProperties(in *input) (own []scenario.Property) {
	if in.kind != Properties {
		return nil
	}
	for _, p := range in.properties {
		// A near miss of the prefix stays with its neighbours, where it is reported.
		if strings.HasPrefix(p.Key, setting.CapacityPrefix) || strings.Contains(p.Key, "root.") && strings.Contains(strings.ToLower(p.Key), "capacity") {
			own = append(own, p)
		} else {
			j.site = append(j.site, p)
		}
	}
	return own
}

// withDefaultQueue adds the queue of Hadoop's shipped file, where the input leaves it in place.
func (j *job) withDefaultQueue(in *input, own []scenario.Property) []scenario.Property {
	at := in.at(in.start)
	find := func(key string) int {
		return slices.IndexFunc(own, func(p scenario.Property) bool { return p.Key == key })
	}
	const capacity = setting.CapacityPrefix + "root.default.capacity"
	listed := find(rootQueues)
	if listed < 0 {
		j.note(report.Note, at, "%s is not set here, so the queue of Hadoop's shipped capacity-scheduler.xml is assumed", rootQueues)
		own = append(own, scenario.Property{Key: rootQueues, Value: "default", KeyAt: at, ValueAt: at})
	}
	if (listed < 0 || in.overrides && slices.Contains(setting.Split(own[listed].Value), "default")) && find(capacity) < 0 {
		own = append(own, scenario.Property{Key: capacity, Value: "100", KeyAt: at, ValueAt: at})
	}
	return own
}

// siteConf picks from yarn-site.xml what bears on scheduling, and adds what was inferred and is not set there.
func (j *job) siteConf(fair bool, own, inferred []scenario.Property) (conf []scenario.Property) {
	if class, ok := j.siteProperty(load.SchedulerClass); ok && j.siteIsFair() != fair {
		j.problems.Warn(report.Surprise, class.ValueAt, "%s selects another scheduler, so a real cluster would not read the queue file given here", load.SchedulerClass)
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
		if known == nil && !strings.HasPrefix(p.Key, "yarn.scheduler.") && !strings.HasPrefix(p.Key, setting.PreemptionPrefix) {
			if searches++; searches > 1000 {
				continue
			}
			if _, near := load.LikelyProperty(p.Key); !near {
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
		if _, set := j.siteProperty(p.Key); !set && inFile[p.Key].Line == 0 {
			conf = append(conf, p)
		}
	}
	return conf
}

// checkUnits warns of a size or a time that yarnlab reads and Hadoop does not.
func (j *job) checkUnits(known *setting.Property, p scenario.Property) {
	if _, err := strconv.ParseInt(strings.TrimSpace(p.Value), 0, 64); err == nil || known == nil {
		return
	}
	read := map[setting.Kind]func(string) (int64, error){setting.Megabytes: phrase.ParseMegabytes, setting.Millis: phrase.ParseMillis}[known.Kind]
	if read == nil {
		return
	}
	if n, err := read(p.Value); err == nil {
		j.problems.Warn(report.Surprise, p.ValueAt, "%s is read as %d here, but Hadoop takes only the plain number", phrase.Quote(strings.TrimSpace(p.Value)), n)
	}
}

// siteNumber reads a positive size or count from yarn-site.xml.
func (j *job) siteNumber(key string, otherwise int64) int64 {
	p, _ := j.siteProperty(key)
	n, _ := phrase.ParseMegabytes(p.Value)
	return cmp.Or(max(n, 0), otherwise)
}
