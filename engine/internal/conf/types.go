package conf

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/further"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Types are the resources that a cluster counts. Only a restart changes them.
type Types struct {
	// Further lists those besides memory and vcores, in Hadoop's order.
	Further []resource.Kind
	// IsListed says that yarn.resource-types is set. Otherwise they are those that the scenario uses.
	IsListed bool
}

// Kinds lists memory, vcores and the further resources.
func (t Types) Kinds() []resource.Kind { return append(resource.KindsOf(), t.Further...) }

// Has reports whether the cluster counts a further resource of this name.
func (t Types) Has(name string) bool { return slices.Contains(t.Further, resource.Kind(name)) }

// Fill returns the amount with n of every further resource.
func (t Types) Fill(a resource.Amount, n int64) resource.Amount {
	for _, kind := range t.Further {
		a = a.With(kind, n)
	}
	return a
}

// Types returns the resources that the cluster counts.
func (c *Conf) Types() Types { return c.types }

// Dominant returns the dominant calculator for the cluster's resources and release.
func (c *Conf) Dominant() calc.Calculator { return c.dominant }

// Counting returns the configuration at the start of a mock that turns out to use these further resources.
func (c *Conf) Counting(kinds []resource.Kind) *Conf {
	next := *c
	next.start = &next
	next.count(kinds)
	return &next
}

func (c *Conf) count(kinds []resource.Kind) {
	c.types.Further = kinds
	c.dominant = calc.NewDominant(calc.Rules{
		Kinds:              c.types.Kinds(),
		NeedsEveryResource: !c.scenario.Has(setting.SharesWithoutAResource),
		DividesOnlyTwo:     !c.scenario.Has(setting.FurtherInUserLimit),
		RatioMayBeNaN:      !c.scenario.Has(setting.RatioOfNothing),
	})
}

// readTypes settles which resources count. Hadoop: ResourceUtils.getResourceInformationMapFromConfig.
func (c *Conf) readTypes() {
	listed := c.Site(setting.ResourceTypes)
	c.types.IsListed = len(listed.List()) > 0
	if c.types.IsListed {
		c.count(c.listedKinds(listed))
	} else {
		c.count(c.usedKinds())
	}
	for _, kind := range c.types.Further {
		c.checkType(kind)
	}
	c.warnOfUnlistedKeys()
}

func (c *Conf) listedKinds(listed Value) []resource.Kind {
	names := listed.List()
	if len(names) > limit.ResourceTypes {
		c.problems.Refuse(listed.At, "%s lists more than the limit of %d resources", listed.Key, limit.ResourceTypes)
		return nil
	}
	for i, name := range names {
		fault := further.FaultOfName(name)
		if slices.Contains(names[:i], name) {
			fault = "is there twice"
		}
		if fault != "" {
			c.problems.Refuse(listed.At, "in %s, %s %s", listed.Key, phrase.Quote(name), fault)
			return nil
		}
	}
	if c.hasMemoryOnlyScheduler() {
		c.problems.Refuse(listed.At, "the Capacity Scheduler does not start with %s in %s while its calculator looks at memory alone; set %s to %s",
			phrase.List(names), listed.Key, setting.ResourceCalculator.Key, setting.DominantCalculator)
	}
	return scenario.ListedKinds(listed.Value)
}

// usedKinds stands in for a list that is not set. With the memory-only calculator a cluster can have no list.
func (c *Conf) usedKinds() []resource.Kind {
	var names []string
	for kind, at := range c.scenario.FurtherResources() {
		switch {
		case c.hasMemoryOnlyScheduler():
			c.problems.Warn(report.Surprise, at, "%s is not counted, so containers start whether or not a node has any: the calculator looks "+
				"at memory alone; set %s to %s", kind, setting.ResourceCalculator.Key, setting.DominantCalculator)
			return nil
		case slices.Contains(names, string(kind)):
		case len(names) == limit.ResourceTypes:
			c.problems.Refuse(at, "the scenario has more than the limit of %d resources besides memory and vcores", limit.ResourceTypes)
			return nil
		default:
			names = append(names, string(kind))
		}
	}
	return scenario.ListedKinds(strings.Join(names, ","))
}

func (c *Conf) hasMemoryOnlyScheduler() bool {
	return c.scenario.Source == scenario.CapacityScheduler && c.Get(setting.ResourceCalculator).Value == setting.DefaultCalculator
}

// CountedScenario returns the scenario without the resources that the cluster does not count, which a ResourceManager
// skips in what nodes and AMs send it.
func (c *Conf) CountedScenario() *scenario.Scenario {
	var uncounted []resource.Kind
	for kind, at := range c.scenario.FurtherResources() {
		isNew := !c.types.Has(string(kind)) && !slices.Contains(uncounted, kind)
		if !isNew || len(uncounted) == limit.ResourceTypes {
			continue
		}
		uncounted = append(uncounted, kind)
		if c.types.IsListed {
			c.problems.UnlistedResource(at, string(kind))
		}
	}
	if len(uncounted) == 0 {
		return c.scenario
	}
	return c.scenario.Counting(c.types.Further)
}

func (c *Conf) checkType(kind resource.Kind) {
	if units := c.Site(setting.ResourceUnits, string(kind)); !further.IsUnit(units.Value) {
		c.problems.Refuse(units.At, "%s must be one of p, n, u, m, k, M, G, T, P, Ki, Mi, Gi, Ti and Pi, not %s", units.Key, phrase.Quote(units.Value))
	}
	least := c.Site(setting.ResourceMinimum, string(kind))
	most := c.Site(setting.ResourceMaximum, string(kind))
	switch n := least.Int(); {
	case n < 0 || n > limit.Amount:
		c.problems.Refuse(least.At, "%s must be from 0 to %d, not %d", least.Key, limit.Amount, n)
	case n > most.Bound():
		c.warnOfCrossedBounds(least, most)
	case n > 0:
		c.problems.Warn(report.Surprise, least.At, "%s gives every container at least %s, even an AM that asks for none",
			least.Key, phrase.Resource(float64(n), kind))
	}
}

// Bound reads the maximum of a further resource, which unless it is set is the largest that Java has.
func (v Value) Bound() int64 {
	if !v.IsSet() {
		return math.MaxInt64
	}
	n, err := strconv.ParseInt(v.Value, 10, 64)
	if err != nil || n < 0 {
		v.problems.Refuse(v.At, "%s must be a whole number of 0 or more, without a unit, not %s", v.Key, phrase.Quote(v.Value))
		return math.MaxInt64
	}
	return n
}

// WithMinimums returns the amount with the minimum allocation of every further resource.
func (c *Conf) WithMinimums(a resource.Amount) resource.Amount {
	for _, kind := range c.types.Further {
		a = a.With(kind, c.start.Site(setting.ResourceMinimum, string(kind)).Int())
	}
	return a
}

// warnOfUnlistedKeys warns of the settings of a resource that the cluster does not count.
func (c *Conf) warnOfUnlistedKeys() {
	for _, written := range c.site {
		if !strings.HasPrefix(written.Key, setting.ResourceTypes.Key) {
			continue
		}
		if _, names := setting.Find(written.Key); len(names) == 1 && !c.types.Has(names[0]) {
			c.problems.Warn(report.Ignored, written.KeyAt, "%s has no effect, because %s does not list %s",
				written.Key, setting.ResourceTypes.Key, names[0])
		}
	}
}

// warnOfNewTypes warns if an event lists other resources.
func (c *Conf) warnOfNewTypes(before *Conf) {
	if listed := c.Site(setting.ResourceTypes); listed.Value != before.Site(setting.ResourceTypes).Value {
		c.problems.Warn(report.Ignored, listed.At, "only a restart changes %s, so it keeps the value that it had at the start", listed.Key)
	}
}
