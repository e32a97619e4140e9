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
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Config is one reading of the properties. It never changes.
type Config struct {
	Root *Queue
	Has  Switches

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

	MonitorOn bool
	// ManagesQueues says that the monitor is on and moves guarantees between auto-created leaves.
	ManagesQueues bool

	conf     *conf.Conf
	scenario *scenario.Scenario
	problems *problem.List
	fileAt   report.Position
	declared map[string]*Queue
	// lastNamed is the latest declared queue of each short name.
	lastNamed map[string]*Queue
	// labels are those that any queue has settings for, and mentionedLabels those that it may use or has as its default.
	labels, mentionedLabels []string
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

// Load reads c. A problem that belongs to no property is put at fileAt. After a refusal the result is of no use.
func Load(s *scenario.Scenario, c *conf.Conf, problems *problem.List, fileAt report.Position) *Config {
	cfg := &Config{
		conf: c, scenario: s, problems: problems, fileAt: fileAt,
		declared: map[string]*Queue{}, lastNamed: map[string]*Queue{},
		labelsOf: map[string][]string{}, weightsOf: map[string][]string{},
	}
	cfg.readSwitches()
	cfg.readClusterWide()
	cfg.readPace()
	cfg.readMonitor()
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
	calculator := get(setting.ResourceCalculator)
	switch calculator.Value {
	case setting.DefaultCalculator:
		// That is the zero value.
	case setting.DominantCalculator:
		c.Calculator = c.conf.Dominant()
	default:
		c.refuse(calculator.Setting, "the resource calculator must be %s or %s, not %q",
			setting.DefaultCalculator, setting.DominantCalculator, calculator.Value)
	}
	c.MaxApps = c.whole(get(setting.MaximumApplications))
	c.MaxAppsPerQueue = c.whole(get(setting.GlobalQueueMaxApplications))
	c.MaxPriority = c.whole(get(setting.MaxApplicationPriority))
	c.AMLabel = get(setting.AMDefaultLabel).Value
	c.AMsBorrow = get(setting.AMOnSharedLabels).Bool()
	c.ContinueLooking = get(setting.ReservationsContinueLooking).Bool()
	c.LegacyMode = get(setting.LegacyQueueMode).Bool()
}

func (c *Config) readMonitor() {
	c.MonitorOn = c.conf.Get(setting.MonitorEnabled).Bool()
	policies := c.conf.Get(setting.MonitorPolicies)
	for _, policy := range policies.List() {
		switch policy {
		case setting.PreemptionPolicy:
			// Package preempt reads its settings.
		case setting.QueueManagementPolicy:
			c.ManagesQueues = c.MonitorOn
		default:
			c.warn(report.Unmodelled, policies.Setting, "the monitor policy %s is not modelled", policy)
		}
	}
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
			c.Rules = append(c.Rules, rule)
			c.RuleSettings = append(c.RuleSettings, v.Setting)
		}
	}
	override := c.conf.Get(setting.MappingsOverride)
	c.MappingsOverride = override.Bool()
	c.MappingsOverrideSetting = override.Setting

	format := c.conf.Get(setting.MappingFormat)
	switch {
	case !c.Has.MappingEngine.On && format.Value == "legacy":
		for _, kind := range c.olderRuleKinds() {
			add(kind.property, kind.parse)
		}
	case format.Value == "legacy":
		add(setting.QueueMappings, placement.ParseMappings)
		add(setting.AppNameMappings, placement.ParseAppNames)
	case format.Value == "json":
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
			c.indexLabelKey(p, path, rest)
		} else if path, rest, found := strings.Cut(key, ".user-settings."); found {
			if user, isWeight := strings.CutSuffix(rest, ".weight"); isWeight {
				c.indexWeightKey(p, path, user)
			}
		}
		if len(c.labels) > MaxLabels {
			c.problems.Refuse(p.KeyAt, "the queues have settings for more than %d labels, which is the limit", MaxLabels)
			return
		}
	}
}

// UserMaxParallelApps is how many apps a user may run at once.
func (c *Config) UserMaxParallelApps(user string) Int {
	v := c.conf.Get(setting.UserMaxParallelApps, user).Or(c.conf.Get(setting.AnyUserMaxParallelApps))
	v.User = user
	return c.whole(v)
}

// Declared returns the queue of this path, or nil.
func (c *Config) Declared(path string) *Queue { return c.declared[path] }

// Stops reports whether the state of a queue is written as stopped, whether or not the queue is declared.
func (c *Config) Stops(path string) bool {
	return c.conf.Get(setting.QueueState, path).Value == Stopped
}

// Follow makes this a later configuration than boot. It warns of changed settings that a refresh does not read.
func (c *Config) Follow(boot *Config) {
	properties := []*setting.Property{
		setting.MinimumAllocationMB, setting.MinimumAllocationVCores, setting.LegacyQueueMode,
		setting.MaxApplicationPriority, setting.AMDefaultLabel, setting.AMOnSharedLabels, setting.AsynchronousScheduling,
	}
	if !c.has(setting.RefreshedHeartbeatLimits) {
		properties = append(properties, setting.AssignmentsPerHeartbeat, setting.MultipleAssignments)
		c.PerHeartbeat.Containers = boot.PerHeartbeat.Containers
	}
	for _, p := range properties {
		if v := c.conf.Get(p); v.Value != boot.conf.Get(p).Value {
			c.warn(report.Ignored, v.Setting, "a refresh of the queues does not change %s, so it keeps the value that it had at the start", v.Key)
		}
	}
}

// Queues counts the declared queues.
func (c *Config) Queues() int { return len(c.declared) }

// whole reads what Hadoop reads as an int.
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

// olderRelease warns of a setting that only older releases load, and says what yarnlab does with it.
func (c *Config) olderRelease(s *report.Setting, whatWeDo, format string, args ...any) {
	verdict := ": older releases load this file and Hadoop " + string(c.scenario.Release()) + " refuses it; yarnlab "
	c.warn(report.OlderRelease, s, format+verdict+whatWeDo, args...)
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

// firstWritten picks the setting that a message points at: the first that has a place, or else the first.
func firstWritten(settings ...*report.Setting) *report.Setting {
	for _, s := range settings {
		if s.At.Line > 0 {
			return s
		}
	}
	return settings[0]
}

// appendNew appends an item unless the list has it.
func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
