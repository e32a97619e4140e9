// Package config reads the Capacity Scheduler's properties into a tree of queues, and refuses what Hadoop refuses.
// It knows nothing of nodes or apps.
package config

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/placement"
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Config is one reading of the properties. It never changes.
type Config struct {
	Root *Queue

	Calculator                   calc.Calculator
	MinAllocation, MaxAllocation Allocation
	MaxApps, MaxAppsPerQueue     Int
	MaxPriority                  Int
	AMLabel                      string
	AMsBorrow                    bool // an AM without a label may run on a non-exclusive one
	ContinueLooking              bool
	PerHeartbeat                 PerHeartbeat
	Asynchronous                 bool
	LegacyMode                   bool

	// SiteMaxAllocation is the maximum without the queue file.
	SiteMaxAllocation Allocation

	Rules                   []placement.Rule
	RuleSettings            []*report.Setting // one for each rule
	MappingsOverride        bool
	MappingsOverrideSetting *report.Setting
	// ManagesQueues says that the monitor is on and moves guarantees between auto-created leaves.
	MonitorOn, ManagesQueues bool

	conf     *conf.Conf
	problems *problem.List
	fileAt   report.Position
	declared map[string]*Queue
	// labels are those that any queue has settings for, and named those that are only mentioned.
	labels, named []string
	// By the path of a queue or a template: the labels that it has settings for, and its users' weights.
	labelsOf  map[string][]string
	weightsOf map[string][]string
}

// Int is a whole number and the setting that gave it.
type Int struct {
	N       int
	Setting *report.Setting
}

// Float is a number and the setting that gave it.
type Float struct {
	N       float32
	Setting *report.Setting
}

// Allocation is a bound on one container's size.
type Allocation struct {
	resource.Amount
	MemorySetting, VCoresSetting *report.Setting
}

// Load reads c. A problem that belongs to no property is put at fileAt. After a refusal the result is of no use.
func Load(c *conf.Conf, problems *problem.List, fileAt report.Position) *Config {
	cfg := &Config{
		conf: c, problems: problems, fileAt: fileAt,
		declared: map[string]*Queue{}, labelsOf: map[string][]string{}, weightsOf: map[string][]string{},
	}
	cfg.readClusterWide()
	cfg.readAllocationBounds()
	cfg.readRules()
	cfg.indexKeys()
	cfg.Root = cfg.readTree(nil, "root")
	if problems.Err() == nil {
		cfg.lint()
	}
	return cfg
}

func (c *Config) readClusterWide() {
	get := c.conf.Get
	switch calculator := get(setting.ResourceCalculator); calculator.Value {
	case setting.DefaultCalculator:
	case setting.DominantCalculator:
		c.Calculator = calc.Dominant
	default:
		c.refuse(calculator.Setting, "the resource calculator must be %s or %s, not %q",
			setting.DefaultCalculator, setting.DominantCalculator, calculator.Value)
	}
	c.MaxApps, c.MaxAppsPerQueue = c.whole(get(setting.MaximumApplications)), c.whole(get(setting.GlobalQueueMaxApplications))
	c.MaxPriority = c.whole(get(setting.MaxApplicationPriority))
	c.AMLabel, c.AMsBorrow = get(setting.AMDefaultLabel).Value, get(setting.AMOnSharedLabels).Bool()
	c.ContinueLooking, c.LegacyMode = get(setting.ReservationsContinueLooking).Bool(), get(setting.LegacyQueueMode).Bool()

	c.readPace()

	c.MonitorOn = get(setting.MonitorEnabled).Bool()
	policies := get(setting.MonitorPolicies)
	for _, policy := range policies.List() {
		switch policy {
		case setting.PreemptionPolicy:
		case setting.QueueManagementPolicy:
			c.ManagesQueues = c.MonitorOn
		default:
			c.warn(report.Unmodelled, policies.Setting, "the monitor policy %s is not modelled", policy)
		}
	}
}

func (c *Config) readAllocationBounds() {
	// Hadoop checks the merged values, though it takes the minimum from yarn-site.xml.
	check := func(least, most *setting.Property) {
		low := c.whole(c.conf.Merged(least))
		high := c.whole(c.conf.Merged(most))
		switch {
		case low.N <= 0:
			c.refuse(low.Setting, "%s must be above 0", low.Setting.Key)
		case low.N > high.N:
			c.refuse(firstWritten(high.Setting, low.Setting), "%s is %d, which is below %s, %d", high.Setting.Key, high.N, low.Setting.Key, low.N)
		}
	}
	check(setting.MinimumAllocationMB, setting.MaximumAllocationMB)
	check(setting.MinimumAllocationVCores, setting.MaximumAllocationVCores)
	c.MinAllocation = c.allocation(c.conf.Site(setting.MinimumAllocationMB), c.conf.Site(setting.MinimumAllocationVCores))
	c.MaxAllocation = c.allocation(c.conf.Merged(setting.MaximumAllocationMB), c.conf.Merged(setting.MaximumAllocationVCores))
	c.SiteMaxAllocation = c.allocation(c.conf.Site(setting.MaximumAllocationMB), c.conf.Site(setting.MaximumAllocationVCores))
}

func (c *Config) allocation(memory, vcores conf.Value) Allocation {
	for _, v := range []conf.Value{memory, vcores} {
		if c.whole(v).N <= 0 {
			c.refuse(v.Setting, "%s must be above 0", v.Key)
		}
	}
	return Allocation{resource.Of(memory.Int(), vcores.Int()), memory.Setting, vcores.Setting}
}

// Within returns the lower of two bounds, for memory and vcores apart.
func (a Allocation) Within(other Allocation) Allocation {
	if other.Memory < a.Memory {
		a.Memory, a.MemorySetting = other.Memory, other.MemorySetting
	}
	if other.VCores < a.VCores {
		a.VCores, a.VCoresSetting = other.VCores, other.VCoresSetting
	}
	return a
}

func (c *Config) readRules() {
	add := func(p *setting.Property, parse func(string) ([]placement.Rule, error)) {
		v := c.conf.Get(p)
		if v.Value == "" {
			return
		}
		rules, err := parse(v.Value)
		if err != nil {
			c.refuse(v.Setting, "%s: %v", v.Key, err)
		}
		for _, rule := range rules {
			c.Rules, c.RuleSettings = append(c.Rules, rule), append(c.RuleSettings, v.Setting)
		}
	}
	override := c.conf.Get(setting.MappingsOverride)
	c.MappingsOverride, c.MappingsOverrideSetting = override.Bool(), override.Setting
	switch format := c.conf.Get(setting.MappingFormat); format.Value {
	case "legacy":
		add(setting.QueueMappings, placement.ParseMappings)
		add(setting.AppNameMappings, placement.ParseAppNames)
	case "json":
		add(setting.MappingJSON, placement.ParseJSON)
	default:
		c.refuse(format.Setting, "%s must be legacy or json, not %q", format.Key, format.Value)
	}
}

// indexKeys finds the settings whose keys hold a label or a user, which cannot be asked for by name.
func (c *Config) indexKeys() {
	for _, p := range c.conf.Written() {
		key, ours := strings.CutPrefix(p.Key, setting.CapacityPrefix)
		if !ours {
			continue
		}
		if path, rest, found := strings.Cut(key, ".accessible-node-labels."); found {
			label, _, complete := strings.Cut(rest, ".")
			if !complete {
				c.problems.Refuse(p.KeyAt, "%s ends at the label; add what it sets, such as .capacity", p.Key)
			}
			if strings.HasSuffix(rest, "capacity") && strings.TrimSpace(p.Value) == unsetOnLabel {
				c.olderRelease(&report.Setting{At: p.ValueAt}, "takes it as not set, as they do", "%s is -1, an illegal capacity for a label", p.Key)
				continue
			}
			c.labelsOf[path], c.labels = appendNew(c.labelsOf[path], label), appendNew(c.labels, label)
		} else if path, rest, found := strings.Cut(key, ".user-settings."); found {
			if user, isWeight := strings.CutSuffix(rest, ".weight"); isWeight {
				c.weightsOf[path] = append(c.weightsOf[path], user)
			}
		}
		if len(c.labels) > MaxLabels {
			c.problems.Refuse(p.KeyAt, "the queues have settings for more than %d labels, which is the limit", MaxLabels)
			return
		}
	}
}

// MaxLabels bounds the labels of a scenario, since every queue, user and app keeps figures for every label.
const MaxLabels = 200

// UserMaxParallelApps is how many apps a user may run at once.
func (c *Config) UserMaxParallelApps(user string) Int {
	v := c.conf.Get(setting.UserMaxParallelApps, user).Or(c.conf.Get(setting.AnyUserMaxParallelApps))
	v.User = user
	return c.whole(v)
}

// NamedLabels lists every label that the configuration mentions, some more than once. The cluster is taken to have them.
func (c *Config) NamedLabels() []string { return slices.Concat(c.labels, c.named, []string{c.AMLabel}) }

// Declared returns the queue of this path, or nil.
func (c *Config) Declared(path string) *Queue { return c.declared[path] }

// Stops reports whether the state of a queue is written as stopped, whether or not the queue is declared.
func (c *Config) Stops(path string) bool {
	return c.conf.Get(setting.QueueState, path).Value == Stopped
}

// WarnOfRestartOnly warns of settings that differ from those at the start and that a refresh does not read.
func (c *Config) WarnOfRestartOnly(boot *Config) {
	for _, p := range []*setting.Property{
		setting.MinimumAllocationMB, setting.MinimumAllocationVCores, setting.LegacyQueueMode,
		setting.MaxApplicationPriority, setting.AMDefaultLabel, setting.AMOnSharedLabels, setting.AsynchronousScheduling,
	} {
		if v := c.conf.Get(p); v.Value != boot.conf.Get(p).Value {
			c.warn(report.Ignored, v.Setting, "a refresh of the queues does not change %s, so it keeps the value that it had at the start", v.Key)
		}
	}
}

// Queues counts the declared queues.
func (c *Config) Queues() int { return len(c.declared) }

func (c *Config) whole(v conf.Value) Int {
	n := v.Int()
	if n != int64(int32(n)) {
		c.refuse(v.Setting, "%s is %d, which does not fit Hadoop's 32-bit number", v.Key, n)
	}
	return Int{int(int32(n)), v.Setting}
}

func number(v conf.Value) Float { return Float{v.Float32(), v.Setting} }

func (c *Config) refuse(s *report.Setting, format string, args ...any) {
	c.problems.Refuse(c.Place(s), format, args...)
}

func (c *Config) warn(kind report.ProblemKind, s *report.Setting, format string, args ...any) {
	c.problems.Warn(kind, c.Place(s), format, args...)
}

// Place is where a setting is written. For a default it is where its queue is declared, or else the file.
func (c *Config) Place(s *report.Setting) report.Position {
	if s.At.Line > 0 {
		return s.At
	}
	if q := c.declared[s.Queue]; q != nil && q.Parent != nil {
		return q.Parent.ChildrenSetting.At
	}
	return c.fileAt
}

func firstWritten(settings ...*report.Setting) *report.Setting {
	return settings[max(slices.IndexFunc(settings, func(s *report.Setting) bool { return s.At.Line > 0 }), 0)]
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
