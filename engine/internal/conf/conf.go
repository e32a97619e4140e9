// Package conf looks up Hadoop's properties as its Configuration class does, and says where each value comes from.
package conf

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/scenario"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/setting"
)

// Conf is the properties and patches in effect. It never changes; an event makes a new one.
type Conf struct {
	scenario *scenario.Scenario
	problems *problem.List
	// The scenario's conf and its events' are overrides, and outlast a replaced queue file.
	file, overrides []scenario.Property
	written         map[string]scenario.Property
}

// New returns the configuration at the start of s. Values that cannot be read are recorded in problems.
func New(s *scenario.Scenario, problems *problem.List) *Conf {
	return (&Conf{scenario: s, problems: problems}).with(s.Queues.Properties, s.Conf)
}

// After returns the configuration once the event has applied.
func (c *Conf) After(event *scenario.Event) *Conf {
	file := c.file
	if event.Queues != nil {
		file = event.Queues.Properties
	}
	return c.with(file, slices.Concat(c.overrides, event.Conf))
}

func (c *Conf) with(file, overrides []scenario.Property) *Conf {
	written := make(map[string]scenario.Property, len(file)+len(overrides))
	for _, p := range slices.Concat(file, overrides) {
		written[p.Key] = p
	}
	return &Conf{c.scenario, c.problems, file, overrides, written}
}

// Written lists the properties that are set, each key once, in the order of the values that count.
func (c *Conf) Written() []scenario.Property {
	return slices.DeleteFunc(slices.Concat(c.file, c.overrides), func(p scenario.Property) bool {
		return c.written[p.Key] != p
	})
}

// Get returns a property's value, or its default. The args fill the key's placeholders, a queue's path first.
func (c *Conf) Get(p *setting.Property, args ...string) Value {
	s := &report.Setting{Key: p.Name(args...), Value: p.Default, Origin: report.Default}
	if len(args) > 0 && strings.Contains(p.Key, "<queue>") {
		s.Queue = args[0]
	}
	if c.scenario.TestDefaults && p.TestDefault != "" {
		s.Value = p.TestDefault
	}
	fallback := s.Value
	if written, ok := c.written[s.Key]; ok {
		s.Value, s.Origin, s.At = strings.TrimSpace(written.Value), report.Written, written.ValueAt
	}
	return Value{s, fallback, c.problems}
}

// Patch returns the state of a patch switch.
func (c *Conf) Patch(p *setting.Patch) Value {
	s := &report.Setting{Key: p.Name, Value: strconv.FormatBool(p.Merged), Origin: report.Default}
	for _, written := range c.scenario.Patches {
		if written.Name == p.Name {
			s.Value, s.Origin, s.At = strconv.FormatBool(written.On), report.Written, written.At
		}
	}
	return Value{s, s.Value, c.problems}
}
