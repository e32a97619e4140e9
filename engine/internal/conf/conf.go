// Package conf looks up Hadoop's properties as its Configuration class does, and says where each value comes from.
package conf

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Conf is the properties and patches in effect. It never changes; an event makes a new one.
//
// The queue file lies over yarn-site.xml. A scenario's conf is part of yarn-site.xml, except that its
// yarn.scheduler.capacity.* keys override the queue file.
type Conf struct {
	scenario *scenario.Scenario
	problems *problem.List
	// site is yarn-site.xml, then the scenario's conf and its events'. It outlasts a replaced queue file.
	file, site []scenario.Property
	// inFile and inSite hold the last value of each key, and inConf those of inSite that a conf has set.
	inFile, inSite, inConf map[string]scenario.Property
	// start is the configuration that the ResourceManager started with.
	start *Conf

	types    Types
	dominant calc.Calculator
}

// New returns the configuration at the start of s. Values that cannot be read are recorded in problems.
func New(s *scenario.Scenario, problems *problem.List) *Conf {
	empty := &Conf{scenario: s, problems: problems}
	c := empty.with(s.Queues.Properties, slices.Concat(s.Site, s.Conf))
	c.start = c
	c.warnOfPlaces()
	c.checkOlderBounds()
	c.readTypes()
	return c
}

// After returns the configuration once the event has applied.
func (c *Conf) After(event *scenario.Event) *Conf {
	file := c.file
	if event.Queues != nil {
		file = event.Queues.Properties
	}
	next := c.with(file, slices.Concat(c.site, event.Conf))
	next.warnOfPlaces()
	next.warnOfCalculator(c, event)
	next.warnOfLateMonitor(c)
	next.warnOfNewTypes(c)
	return next
}

// AtStart reports whether no event has changed the configuration yet.
func (c *Conf) AtStart() bool { return c == c.start }

func (c *Conf) with(file, site []scenario.Property) *Conf {
	next := *c
	next.file = file
	next.inFile = byKey(file)
	next.site = site
	next.inSite = byKey(site)
	next.inConf = byKey(site[len(c.scenario.Site):])
	return &next
}

func byKey(properties []scenario.Property) map[string]scenario.Property {
	last := make(map[string]scenario.Property, len(properties))
	for _, p := range properties {
		last[p.Key] = p
	}
	return last
}

// Written lists the properties that are set, each key once, in the order of the values that count. It leaves out
// those that the release does not know.
func (c *Conf) Written() []scenario.Property {
	return slices.DeleteFunc(slices.Concat(c.file, c.site), func(p scenario.Property) bool {
		known, _ := setting.Find(p.Key)
		isTooNew := known != nil && !c.scenario.Knows(known)
		return isTooNew || c.source(p.Key)[p.Key] != p
	})
}

// Get returns a property's value, or its default. The args fill the key's placeholders, a queue's path first.
func (c *Conf) Get(p *setting.Property, args ...string) Value {
	if p == setting.ResourceCalculator {
		// The scheduler, its queues and the policy all keep the calculator that they were made with.
		return c.start.Merged(p)
	}
	p = c.inForce(p, c.source)
	key := p.Name(args...)
	v := c.read(p, key, c.source(key))
	if len(args) > 0 && strings.Contains(p.Key, "<queue>") {
		v.Queue = args[0]
	}
	return v
}

// Unset returns a property's default, whatever is written.
func (c *Conf) Unset(p *setting.Property) Value { return c.read(p, p.Key, nil) }

// Site returns a property as the ResourceManager has it, without the queue file.
func (c *Conf) Site(p *setting.Property, args ...string) Value {
	p = c.inForce(p, func(string) map[string]scenario.Property { return c.inSite })
	return c.read(p, p.Name(args...), c.inSite)
}

// Merged returns a property as the scheduler's own copy has it, whether or not Hadoop acts on that.
func (c *Conf) Merged(p *setting.Property, args ...string) Value {
	p = c.inForce(p, c.uppermost)
	key := p.Name(args...)
	return c.read(p, key, c.uppermost(key))
}

func (c *Conf) read(p *setting.Property, key string, from map[string]scenario.Property) Value {
	s := &report.Setting{Key: key, Value: c.defaultOf(p), Origin: report.Default}
	if c.scenario.TestDefaults && p.TestDefault != "" {
		s.Value = p.TestDefault
	}
	fallback := s.Value
	if written, ok := from[key]; ok && c.scenario.Knows(p) {
		s.Value = strings.TrimSpace(written.Value)
		s.Origin = report.Written
		s.At = written.ValueAt
	}
	return Value{s, fallback, c.problems}
}

func (c *Conf) defaultOf(p *setting.Property) string { return p.DefaultUnder(c.scenario.Has) }

// Patch returns the state of a patch switch.
func (c *Conf) Patch(p *setting.Patch) Value {
	s := &report.Setting{Key: p.Name, Value: strconv.FormatBool(c.scenario.Release().Has(p)), Origin: report.Default}
	for _, written := range c.scenario.Patches {
		if written.Name == p.Name {
			s.Value = strconv.FormatBool(written.On)
			s.Origin = report.Written
			s.At = written.At
		}
	}
	return Value{s, s.Value, c.problems}
}
