package scenario

import (
	"cmp"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/edit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Property is the value that is written for a key, in whichever of conf, the capacity-scheduler.xml and the
// yarn-site.xml Hadoop takes it from, or else the one that an import assumed. Its Origin is report.Default, and its
// Value empty, if there is none.
func (d *Document) Property(key string) report.Setting {
	written := func(value string, at report.Position) report.Setting {
		return report.Setting{Key: key, Value: value, Origin: report.Written, At: at}
	}
	if inFile := d.fileProperties()[key]; inFile.Value != "" && d.fileDecides(key) {
		return written(strings.TrimSpace(inFile.Value), d.locateInSource(inFile.ValueOffset))
	}
	if inConf := d.Get("conf", key); inConf.IsScalar() && inConf.Given() {
		return written(inConf.Text(), inConf.At())
	}
	if inSite := d.yarnSite().properties[key]; inSite.Value != "" {
		return written(strings.TrimSpace(inSite.Value), d.yarnSite().text.Locate(inSite.ValueOffset))
	}
	if assumed := d.Get("assumed", key); assumed.IsScalar() && assumed.Given() {
		return written(assumed.Text(), assumed.At())
	}
	return report.Setting{Key: key, Origin: report.Default}
}

// fileDecides reports whether a property belongs to the capacity-scheduler.xml rather than to conf or yarn-site.xml.
func (d *Document) fileDecides(key string) bool {
	inFile := d.fileProperties()[key]
	inSite := d.yarnSite().properties[key]
	switch {
	case inSite.Final:
		return false
	case strings.HasPrefix(key, setting.CapacityPrefix):
		isOnlyInSite := inFile.Value == "" && inSite.Value != ""
		return !d.Get("conf", key).IsScalar() && !isOnlyInSite
	}
	return inFile.ValueElement != nil && !setting.SiteOnly(key)
}

// Setting is the value of a property or an element at the start of a run, and where it comes from: it is written,
// inherited from an ancestor or a general setting, or the default. The owner is a queue's path or a user's name, for
// a setting that has one. The Value is empty for a default that is no fixed value.
//
// It reads conf and the XML files. Queue templates, ${variables} and the options inside a mock's strings are applied
// only by a run, whose decisions name the settings that they used.
func (d *Document) Setting(p *setting.Property, owner string) report.Setting {
	own := d.written(p, owner)
	inherit := func(from string, source report.Setting) report.Setting {
		own.Value = source.Value
		own.Origin = report.Inherited
		own.From = from
		own.At = source.At
		return own
	}
	if from, source := d.forbidder(p, owner); from != "" {
		return inherit(from, source)
	}
	if own.Origin == report.Written {
		return own
	}
	rule := inheritanceOf(p)
	fallback := d.Default(p)
	if p == setting.OrderingPolicy {
		// Leaves and parents have different policies, and only the parents' is inherited.
		rule.fromParent = !d.TakesApps(owner)
		fallback = "fifo"
		if rule.fromParent {
			fallback = "utilization"
		}
	}
	for above := ParentPath(owner); rule.fromParent && above != ""; above = ParentPath(above) {
		if source := d.written(p, above); source.Origin == report.Written {
			return inherit(above, source)
		}
	}
	if rule.general != nil {
		if source := d.written(rule.general, ""); source.Origin == report.Written {
			return inherit(source.Key, source)
		}
		fallback = cmp.Or(fallback, d.Default(rule.general))
	}
	own.Value = fallback
	return own
}

// forbidder finds the highest ancestor that forbids preemption, which no queue below it can allow again.
func (d *Document) forbidder(p *setting.Property, path string) (from string, source report.Setting) {
	for above := ParentPath(path); p == setting.FairAllowPreemptionFrom && above != ""; above = ParentPath(above) {
		if s := d.written(p, above); s.Origin == report.Written && !strings.EqualFold(s.Value, "true") {
			from = above
			source = s
		}
	}
	return from, source
}

// Default is a setting's value where nothing is written: Hadoop's, or that of its tests under "defaults: tests".
func (d *Document) Default(p *setting.Property) string {
	switch {
	case p == setting.MonitorEnabled && setting.ScopeOf(string(d.source)) == setting.Testbed:
		return "true" // A matrix or a mock exists to run the policy.
	case p.TestDefault != "" && strings.EqualFold(d.Get("defaults").Text(), "tests"):
		return p.TestDefault
	}
	return p.DefaultUnder(d.Has)
}

// written is a setting as its owner has it, without inheritance.
func (d *Document) written(p *setting.Property, owner string) report.Setting {
	if p.Place == setting.InConf {
		if owner == "" {
			return d.Property(p.Key)
		}
		return d.Property(p.Name(owner))
	}
	s := report.Setting{Key: p.Key, Origin: report.Default}
	file, err := d.allocationFile()
	if err != nil {
		return s
	}
	var holders []*xmltree.Element
	if p.Place != setting.InUser {
		holders = file.Declarations(owner)
	} else if user := file.User(owner); user != nil {
		holders = append(holders, user)
	}
	for _, holder := range holders {
		for _, e := range holder.Children {
			if edit.IsSetting(e, p.Key) {
				s = d.element(e)
				s.Key = p.Key
			}
		}
	}
	return s
}

func (d *Document) allocationFile() (edit.Markup, error) {
	root, err := d.queueFile(Allocations)
	return edit.NewMarkup(d.SourceText(), root), err
}

func (d *Document) locateInSource(offset int) report.Position {
	if d.traced.Locate == nil {
		d.traced = d.Get(string(d.source)).Traced()
	}
	return d.traced.Locate(offset)
}

// inheritance says where a setting that is not written takes its value from: the nearest ancestor that has it, then
// a general setting.
type inheritance struct {
	of, general *setting.Property
	fromParent  bool
}

var inheritances = []inheritance{
	{of: setting.DisablePreemption, fromParent: true},
	{of: setting.DisableIntraQueuePreemption, fromParent: true},
	{of: setting.AccessibleLabels, fromParent: true},
	{of: setting.DefaultLabel, fromParent: true},
	{of: setting.QueueState, fromParent: true},
	{of: setting.QueueMaximumAllocation, fromParent: true},
	{of: setting.QueueMaximumAllocationMB, fromParent: true, general: setting.MaximumAllocationMB},
	{of: setting.QueueMaximumAllocationVCores, fromParent: true, general: setting.MaximumAllocationVCores},
	{of: setting.QueueFlexibleDepth, general: setting.FlexibleDepth},
	{of: setting.QueueMaximumAMPercent, general: setting.MaximumAMPercent},
	{of: setting.QueueMaxParallelApps, general: setting.MaxParallelApps},
	{of: setting.QueueMinimumUserLimitPercent, general: setting.MinimumUserLimitPercent},
	{of: setting.QueueUserLimitFactor, general: setting.UserLimitFactor},
	{of: setting.UserMaxParallelApps, general: setting.AnyUserMaxParallelApps},
	{of: setting.FairQueueAMPreemption, general: setting.FairAMPreemption},
	{of: setting.FairMaxContainer, fromParent: true},
	{of: setting.FairMinShareTimeout, fromParent: true, general: setting.FairDefaultMinShareTimeout},
	{of: setting.FairShareTimeout, fromParent: true, general: setting.FairDefaultShareTimeout},
	{of: setting.FairShareThreshold, fromParent: true, general: setting.FairDefaultShareThreshold},
	{of: setting.FairMaxResources, general: setting.FairQueueMaxResourcesDefault},
	{of: setting.FairMaxRunningApps, general: setting.FairQueueMaxAppsDefault},
	{of: setting.FairMaxAMShare, general: setting.FairQueueMaxAMShareDefault},
	{of: setting.FairSchedulingPolicy, general: setting.FairDefaultPolicy},
	{of: setting.FairUserMaxRunningApps, general: setting.FairUserMaxAppsDefault},
}

func inheritanceOf(p *setting.Property) inheritance {
	for _, rule := range inheritances {
		if rule.of == p {
			return rule
		}
	}
	return inheritance{}
}
