package preempt

import (
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Flags say which kinds of preemption spare a queue. Hadoop: CSQueuePreemptionSettings.
type Flags struct {
	Preemption, IntraQueue Flag
	// The two properties are handed down apart from each other and from the cluster-wide switches.
	inherited, inheritedIntra *conf.Value
}

// Flag is one of them. An inherited Setting has the ancestor that it comes from.
type Flag struct {
	Disabled bool
	Setting  *report.Setting
}

// QueueFlagsWith works out a queue's flags from its parent's, which are nil for the root, and its own properties.
func (p *Policy) QueueFlagsWith(parent *Flags, get func(*setting.Property) conf.Value) Flags {
	own := get(setting.DisablePreemption)
	intra := get(setting.DisableIntraQueuePreemption)
	if parent != nil {
		own = own.Or(*parent.inherited)
		intra = intra.Or(*parent.inheritedIntra)
	}
	f := Flags{
		Preemption:     Flag{own.Bool(), own.Setting},
		IntraQueue:     Flag{intra.Bool(), intra.Setting},
		inherited:      &own,
		inheritedIntra: &intra,
	}
	if !p.monitor.on {
		f.Preemption = Flag{true, p.monitor.Setting}
	}
	switch {
	case f.Preemption.Disabled:
		f.IntraQueue = f.Preemption
	case !p.intraQueue.on:
		f.IntraQueue = Flag{true, p.intraQueue.Setting}
	case !p.intraQueueSwitch.on:
		f.IntraQueue = Flag{false, p.intraQueueSwitch.Setting}
	}
	return f
}
