package conf

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// inForce returns the property of resource-types.xml that takes the place of p, if that is set, and otherwise p.
// file gives the properties among which to look for a key. Hadoop: ResourceUtils.getAllocation.
func (c *Conf) inForce(p *setting.Property, file func(key string) map[string]scenario.Property) *setting.Property {
	typed := setting.ByResourceType(p)
	if typed == nil {
		return p
	}
	value := strings.TrimSpace(file(typed.Key)[typed.Key].Value)
	if value == "" || value == "-1" {
		return p
	}
	return typed
}

// checkOlderBounds looks at the bounds on a container that resource-types.xml replaces.
func (c *Conf) checkOlderBounds() {
	c.checkOlderPair(setting.MinimumAllocationMB, setting.MaximumAllocationMB)
	c.checkOlderPair(setting.MinimumAllocationVCores, setting.MaximumAllocationVCores)
}

// checkOlderPair refuses bounds that cross, as both schedulers do even where they go by others.
func (c *Conf) checkOlderPair(least, most *setting.Property) {
	if c.inForce(least, c.source) == least && c.inForce(most, c.source) == most {
		return
	}
	if low, high := c.Get(least), c.Get(most); low.Int() > high.Int() {
		c.warnOfCrossedBounds(low, high)
	}
	low := c.olderBound(least)
	high := c.olderBound(most)
	if low.Int() <= high.Int() {
		return
	}
	at := low.At
	if high.IsSet() {
		at = high.At
	}
	c.problems.Refuse(at, "%s is %s, which is below %s, %s; Hadoop checks these two even where yarn.resource-types replaces them",
		high.Key, high.Value, low.Key, low.Value)
}

// warnOfCrossedBounds is for the bounds of resource-types.xml, which Hadoop does not check.
func (c *Conf) warnOfCrossedBounds(least, most Value) {
	at := least.At
	if !least.IsSet() {
		at = most.At
	}
	c.problems.Warn(report.Surprise, at, "%s is %s, which is above %s, %s; Hadoop accepts that, and gives every container the maximum",
		least.Key, least.Value, most.Key, most.Value)
}

// IsByResourceType reports whether a bound on containers stands under its key of resource-types.xml.
func (v Value) IsByResourceType() bool { return strings.HasPrefix(v.Key, setting.ResourceTypes.Key) }

// olderBound reads a bound under its older key, and warns if another value counts.
func (c *Conf) olderBound(p *setting.Property) Value {
	older := c.read(p, p.Key, c.uppermost(p.Key))
	used := c.Get(p)
	isChosen := older.IsSet() && older.Value != c.defaultOf(p)
	if isChosen && used.Key != older.Key && used.Value != older.Value {
		c.problems.Warn(report.Ignored, older.At, "Hadoop goes by %s, which is %s, and not by %s", used.Key, used.Value, older.Key)
	}
	return older
}
