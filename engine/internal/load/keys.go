package load

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/realkey"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// SchedulerClass chooses the scheduler in yarn-site.xml. In a scenario, the source key does that.
const SchedulerClass = "yarn.resourcemanager.scheduler.class"

// keyChecker finds the properties that do nothing, whichever scheduler reads them.
type keyChecker struct {
	problems *problem.List
	scenario *scenario.Scenario
	count    int
	searches int
	// named holds the help of each unmodelled feature that has had its warning. A feature's properties share theirs.
	named []string
	// variables are the keys that some ${...} names.
	variables map[string]bool
}

// Looking for the likely name costs a pass over the table, so only so many unknown keys get one.
const maxSearches = 200

// check warns about properties and returns them.
func (c *keyChecker) check(properties []scenario.Property) []scenario.Property {
	c.count += len(properties)
	last := make(map[string]scenario.Property, len(properties))
	for _, p := range properties {
		earlier, again := last[p.Key]
		last[p.Key] = p
		switch {
		case isTemplate(p.Key):
			c.problems.Refuse(p.KeyAt, "%s is a template that was never rendered; use the file that it produces",
				phrase.Quote(p.Key))
		case again && strings.TrimSpace(earlier.Value) == strings.TrimSpace(p.Value):
			c.problems.Warn(report.Ignored, p.KeyAt, "%s is set twice; line %d has the same value", p.Key, earlier.KeyAt.Line)
		case again:
			c.problems.Warn(report.Ignored, earlier.KeyAt, "%s is set again on line %d, so Hadoop ignores this value", p.Key, p.KeyAt.Line)
		default:
			c.checkKey(p)
		}
	}
	return properties
}

func isTemplate(text string) bool {
	isJSON := strings.Contains(text, `":`)
	hasPlaceholder := strings.Contains(text, "{{") && strings.Contains(text, "}}") && !isJSON
	return hasPlaceholder || strings.Contains(text, "{%") || strings.Contains(text, "<%")
}

func (c *keyChecker) checkKey(p scenario.Property) {
	known, _ := setting.Find(p.Key)
	value := strings.TrimSpace(p.Value)
	switch {
	case isTemplate(value):
		c.problems.Refuse(p.ValueAt, "%s is %s, a template that was never rendered; use the file that it produces",
			p.Key, phrase.Quote(value))
	case p.Key == SchedulerClass, known == nil && c.variables[p.Key]:
	case known == nil && realkey.Has(p.Key):
		c.unread(p)
	case known == nil:
		c.unknown(p)
	case known.Scope&setting.ScopeOf(string(c.scenario.Source)) == 0:
		// A full listing of a cluster's configuration has the defaults of both schedulers.
		if value == "" || value != known.Default {
			c.problems.Warn(report.Ignored, p.KeyAt, "%s has no effect on %s", p.Key, describe(c.scenario.Source))
		}
	case !c.scenario.Knows(known):
		c.problems.Warn(report.Ignored, p.KeyAt, "%s does not know %s, and ignores it", c.scenario.Without(known.AddedBy), p.Key)
	case known.Unmodelled && !strings.EqualFold(value, known.Default):
		c.unmodelled(known, p)
	case strings.Contains(value, "${"):
		c.problems.Warn(report.Unmodelled, p.ValueAt,
			"%s holds a ${...} that neither file defines; system properties and the environment are not read", p.Key)
	default:
		c.checkRange(known, p)
	}
}

// unmodelled names a feature once, however many properties and queues set it.
func (c *keyChecker) unmodelled(known *setting.Property, p scenario.Property) {
	if slices.Contains(c.named, known.Help) {
		return
	}
	c.named = append(c.named, known.Help)
	where := ""
	if strings.Contains(known.Key, "<queue>") {
		where = ", on this queue or any other"
	}
	instead := ""
	if _, here, found := strings.Cut(known.Help, "Here "); found {
		instead = ": here " + strings.TrimSuffix(here, ".")
	}
	// Each feature is news of its own, so these warnings are kept from folding.
	c.problems.Add(problem.New(report.Unmodelled, p.KeyAt, "%s affects a real cluster but is not modelled%s%s", p.Key, where, instead))
}

// unread is for a real property that is not in the table. An import passes on the general keys of yarn.scheduler.*,
// which bear on nothing that is simulated, so they get no word. Any other was put here to have an effect.
func (c *keyChecker) unread(p scenario.Property) {
	isOneSchedulers := strings.HasPrefix(p.Key, setting.CapacityPrefix) || strings.HasPrefix(p.Key, setting.FairPrefix)
	if isOneSchedulers || !strings.HasPrefix(p.Key, "yarn.scheduler.") {
		c.problems.Warn(report.Note, p.KeyAt, "%s is a property of Hadoop's that the simulation does not read", p.Key)
	}
}

func (c *keyChecker) unknown(p scenario.Property) {
	// The Capacity Scheduler knows its queues, and so says more about a key that only lacks "root.".
	if rest, ok := strings.CutPrefix(p.Key, setting.CapacityPrefix); ok && c.scenario.Source == scenario.CapacityScheduler {
		if rooted, _ := setting.Find(setting.CapacityPrefix + "root." + rest); rooted != nil {
			return
		}
	}
	hint := ""
	c.searches++
	if c.searches <= maxSearches {
		if likely, ok := LikelyProperty(p.Key); ok {
			hint = "; did you mean " + likely + "?"
		}
	}
	c.problems.Warn(report.Ignored, p.KeyAt, "%s is no property of the schedulers, so it is ignored%s", p.Key, hint)
}

// LikelyProperty finds the property that an unknown key was probably meant to be.
func LikelyProperty(key string) (string, bool) {
	if realkey.Has(key) {
		return "", false
	}
	parts := strings.Split(key, ".")
	var candidates []string
	for _, p := range setting.All() {
		if p.Place != setting.InConf {
			continue
		}
		if strings.HasSuffix(p.Key, "."+key) && !strings.Contains(p.Key, "<") {
			return p.Key, true
		}
		if filled, ok := fillFrom(p.Key, parts); ok {
			candidates = append(candidates, filled)
		}
	}
	most := min(max(len(parts[len(parts)-1])/3, 2), 5)
	likely, edits := phrase.NearestWithin(key, candidates, most)
	// A queue's key that is near to none may only lack "root.".
	rest, isCapacity := strings.CutPrefix(key, setting.CapacityPrefix)
	if isCapacity && edits > 2 && !strings.HasPrefix(rest, "root.") {
		rooted := setting.CapacityPrefix + "root." + rest
		if p, _ := setting.Find(rooted); p != nil {
			return rooted, true
		}
	}
	return likely, likely != key && edits <= most
}

// fillFrom fills a pattern's placeholders with the parts of a key that stand in their places.
func fillFrom(pattern string, parts []string) (string, bool) {
	before, after, perQueue := strings.Cut(pattern, "<queue>")
	if !perQueue {
		return pattern, !strings.Contains(pattern, "<")
	}
	suffix := strings.Split(after, ".")[1:]
	from := strings.Count(before, ".")
	to := len(parts) - len(suffix)
	if from >= to {
		return "", false
	}
	for i, part := range suffix {
		if strings.HasPrefix(part, "<") {
			suffix[i] = parts[to+i]
		}
	}
	filled := append([]string{"root"}, parts[from+1:to]...)
	filled = append(filled, suffix...)
	return before + strings.Join(filled, "."), true
}
