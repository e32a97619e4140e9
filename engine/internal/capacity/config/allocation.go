package config

import (
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Allocation is a bound on one container's size.
type Allocation struct {
	resource.Amount
	MemorySetting, VCoresSetting *report.Setting
	// FurtherSetting is a queue's maximum-allocation. It is nil where the further resources have the cluster's bounds.
	FurtherSetting *report.Setting
}

func (c *Config) readAllocationBounds() {
	// Hadoop checks the merged values, though it takes the minimum from yarn-site.xml.
	check := func(least, most *setting.Property) {
		low := c.whole(c.conf.Merged(least))
		high := c.whole(c.conf.Merged(most))
		isByType := c.conf.Merged(least).IsByResourceType() || c.conf.Merged(most).IsByResourceType()
		switch {
		case low.N <= 0:
			c.refuse(low.Setting, "%s must be above 0", low.Setting.Key)
		case low.N > high.N && !isByType:
			c.refuse(firstWritten(high.Setting, low.Setting), "%s is %d, which is below %s, %d", high.Setting.Key, high.N, low.Setting.Key, low.N)
		}
	}
	check(setting.MinimumAllocationMB, setting.MaximumAllocationMB)
	check(setting.MinimumAllocationVCores, setting.MaximumAllocationVCores)
	c.MinAllocation = c.allocation(c.conf.Site(setting.MinimumAllocationMB), c.conf.Site(setting.MinimumAllocationVCores))
	c.MaxAllocation = c.allocation(c.conf.Merged(setting.MaximumAllocationMB), c.conf.Merged(setting.MaximumAllocationVCores))
	c.SiteMaxAllocation = c.allocation(c.conf.Site(setting.MaximumAllocationMB), c.conf.Site(setting.MaximumAllocationVCores))
	c.MinAllocation.Amount = c.conf.WithMinimums(c.MinAllocation.Amount)
	for _, kind := range c.conf.Types().Further {
		c.MaxAllocation.Amount = c.MaxAllocation.With(kind, c.conf.Merged(setting.ResourceMaximum, string(kind)).Bound())
		c.SiteMaxAllocation.Amount = c.SiteMaxAllocation.With(kind, c.conf.Site(setting.ResourceMaximum, string(kind)).Bound())
	}
}

func (c *Config) allocation(memory, vcores conf.Value) Allocation {
	for _, v := range []conf.Value{memory, vcores} {
		if c.whole(v).N <= 0 {
			c.refuse(v.Setting, "%s must be above 0", v.Key)
		}
	}
	return Allocation{Amount: resource.Of(memory.Int(), vcores.Int()), MemorySetting: memory.Setting, VCoresSetting: vcores.Setting}
}

// Within returns the lower of two bounds, for each resource apart.
func (a Allocation) Within(other Allocation) Allocation {
	if other.Memory < a.Memory {
		a.Memory = other.Memory
		a.MemorySetting = other.MemorySetting
	}
	if other.VCores < a.VCores {
		a.VCores = other.VCores
		a.VCoresSetting = other.VCoresSetting
	}
	a.Amount = a.MinEach(other.Amount)
	return a
}

// overrideMaxAllocation applies the queue's own settings to the maximum that it inherits.
func (q *Queue) overrideMaxAllocation(most Allocation) Allocation {
	c := q.config
	if both := q.Get(setting.QueueMaximumAllocation); both.Value != "" {
		return Allocation{c.readResourceList(both), both.Setting, both.Setting, both.Setting}
	}
	const undefined = "-1"
	if v := q.Get(setting.QueueMaximumAllocationMB); v.IsSet() && v.Value != undefined {
		most.Memory = int64(c.whole(v).N)
		most.MemorySetting = v.Setting
	}
	if v := q.Get(setting.QueueMaximumAllocationVCores); v.IsSet() && v.Value != undefined {
		most.VCores = int64(c.whole(v).N)
		most.VCoresSetting = v.Setting
	}
	return most
}

func (q *Queue) readMaxAllocation() {
	c := q.config
	above := c.MaxAllocation
	switch {
	case q.Parent != nil && c.has(setting.InheritedMaxAllocation):
		above = q.Parent.MaxAllocation
	case q.Origin == FromLeafTemplate && !c.has(setting.TemplateMaxAllocation):
		above = c.allocation(c.conf.Unset(setting.MaximumAllocationMB), c.conf.Unset(setting.MaximumAllocationVCores))
	}
	most := q.overrideMaxAllocation(above)
	q.MaxAllocation = most
	if most == above {
		return // It was checked where it was set.
	}
	if most.Memory > c.MaxAllocation.Memory {
		c.refuse(most.MemorySetting, "%s allows containers of %d MB, above the cluster's %s of %d",
			q.Path, most.Memory, setting.MaximumAllocationMB.Key, c.MaxAllocation.Memory)
	}
	if most.VCores > c.MaxAllocation.VCores {
		c.refuse(most.VCoresSetting, "%s allows containers of %d vcores, above the cluster's %s of %d",
			q.Path, most.VCores, setting.MaximumAllocationVCores.Key, c.MaxAllocation.VCores)
	}
	for kind, n := range most.Resources.All() {
		if n > c.MaxAllocation.Get(kind) {
			c.refuse(most.FurtherSetting, "%s allows containers of %s, above the cluster's %s of %d",
				q.Path, phrase.Resource(float64(n), kind), setting.ResourceMaximum.Name(string(kind)), c.MaxAllocation.Get(kind))
		}
	}
}

// readResourceList reads memory-mb=4G,vcores=2. What it leaves out is 0, not the parent's.
func (c *Config) readResourceList(v conf.Value) (amount resource.Amount) {
	for _, pair := range v.List() {
		name, value, _ := strings.Cut(pair, "=")
		digits := strings.TrimRight(value, "mMgG")
		suffix := value[len(digits):]
		n, err := strconv.ParseUint(strings.TrimSpace(digits), 10, 31)
		if err != nil || len(suffix) > 1 {
			c.refuse(v.Setting, "%s holds %q; write it as memory-mb=4096,vcores=2", v.Key, pair)
		}
		if name == "gpu" || name == "fpga" {
			name = "yarn.io/" + name // Hadoop takes these short names here, and nowhere else.
		}
		kind, known := c.kindNamed(name)
		switch {
		case !known && c.conf.Types().IsListed:
			c.refuse(v.Setting, "%s names %s, which %s does not list", v.Key, name, setting.ResourceTypes.Key)
			continue
		case !known:
			c.warnOfResource(v, name)
			continue
		}
		if kind == resource.Memory && strings.EqualFold(suffix, "g") {
			n *= 1024
		}
		amount = amount.With(kind, int64(n))
	}
	return amount
}
