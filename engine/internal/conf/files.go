package conf

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// source returns the properties of the file that Hadoop takes a key from.
func (c *Conf) source(key string) map[string]scenario.Property {
	if setting.SiteOnly(key) {
		return c.inSite
	}
	return c.uppermost(key)
}

// uppermost returns the properties of the file that wins a key when the two are merged.
func (c *Conf) uppermost(key string) map[string]scenario.Property {
	_, inFile := c.inFile[key]
	if !inFile || c.isOverridden(key) {
		return c.inSite
	}
	return c.inFile
}

// isOverridden reports whether a conf sets one of the queue file's own keys.
func (c *Conf) isOverridden(key string) bool {
	_, inConf := c.inConf[key]
	return inConf && strings.HasPrefix(key, setting.CapacityPrefix)
}

// fileStopsMonitor reports whether the queue file says that the monitor is off while yarn-site.xml runs it.
func (c *Conf) fileStopsMonitor() bool {
	isTrue := func(p scenario.Property) bool { return strings.EqualFold(strings.TrimSpace(p.Value), "true") }
	inFile, written := c.inFile[setting.MonitorEnabled.Key]
	return written && !isTrue(inFile) && isTrue(c.inSite[setting.MonitorEnabled.Key])
}

// warnOfPlaces warns of keys that do not do what they seem to, because of the file that they are in.
func (c *Conf) warnOfPlaces() {
	const move = "move it to yarn-site.xml (a scenario's conf)"
	for _, p := range c.file {
		if c.inFile[p.Key] != p || c.isOverridden(p.Key) {
			continue
		}
		site, inSite := c.inSite[p.Key]
		switch {
		case inSite && strings.TrimSpace(site.Value) == strings.TrimSpace(p.Value):
			// Both files agree, so it does not matter which one Hadoop reads.
		case p.Key == setting.MonitorEnabled.Key && c.fileStopsMonitor():
			c.problems.Warn(report.Surprise, p.KeyAt,
				"%s is true in yarn-site.xml but not here, so the monitor runs and every queue has preemption disabled; remove it here", p.Key)
		case p.Key == setting.AllocateInterval.Key:
			c.problems.Warn(report.Ignored, p.KeyAt,
				"an AM does not read %s from capacity-scheduler.xml; move it to a scenario's conf", p.Key)
		case setting.SiteOnly(p.Key):
			c.problems.Warn(report.Ignored, p.KeyAt, "Hadoop does not take %s from capacity-scheduler.xml; "+move, p.Key)
		case setting.InBothFiles(p.Key):
			c.problems.Warn(report.Surprise, p.KeyAt,
				"in capacity-scheduler.xml, %s can lower the limit of yarn-site.xml, but raises it only after a refresh of the queues; "+move, p.Key)
		case inSite:
			c.problems.Warn(report.Ignored, site.KeyAt,
				"capacity-scheduler.xml sets %s too, on line %d, and that one counts", p.Key, p.KeyAt.Line)
		}
	}
}

// warnOfCalculator warns if an event asks for another calculator.
func (c *Conf) warnOfCalculator(before *Conf, event *scenario.Event) {
	p := setting.ResourceCalculator
	asked := c.Merged(p)
	isNew := asked.Value != before.Merged(p).Value && asked.Value != c.Get(p).Value
	if !isNew || c.scenario.Source == scenario.Allocations {
		return
	}
	at := event.At
	if asked.IsSet() {
		at = asked.At
	}
	c.problems.Warn(report.Ignored, at,
		"a refresh of the queues does not change %s, so it keeps the value that it had at the start", p.Key)
}

// warnOfLateMonitor warns if an event turns the monitor on and names no policy. A refresh reads yarn-site.xml without
// yarn-default.xml, which is where the default policy is.
func (c *Conf) warnOfLateMonitor(before *Conf) {
	if c.scenario.Source != scenario.CapacityScheduler || c.Site(setting.MonitorPolicies).IsSet() {
		return
	}
	if enabled := c.Site(setting.MonitorEnabled); enabled.Bool() && !before.Site(setting.MonitorEnabled).Bool() {
		c.problems.Warn(report.Unmodelled, enabled.At,
			"on a cluster, a refresh starts preemption only if yarn-site.xml also sets %s; yarnlab starts it all the same",
			setting.MonitorPolicies.Key)
	}
}
