package preempt

import (
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// switches are the patches that change the policy.
type switches struct {
	exactUsage, parentExtras, intraQueueSwitch, withinUserLimits toggle
	terminationRounding, byEachResource, tinyQueueShares         toggle
	fairIntraQueue, underServedAfresh, byPath                    toggle
	abstractParent, emptyParentSkipped                           toggle
}

func readSwitches(c *conf.Conf) switches {
	patch := func(p *setting.Patch) toggle { return toggleOf(c.Patch(p)) }
	return switches{
		exactUsage:          patch(setting.ExactUsage),
		parentExtras:        patch(setting.ParentExtras),
		intraQueueSwitch:    patch(setting.IntraQueueSwitch),
		withinUserLimits:    patch(setting.PendingWithinUserLimits),
		terminationRounding: patch(setting.TerminationRounding),
		byEachResource:      patch(setting.PreemptionByEachResource),
		tinyQueueShares:     patch(setting.TinyQueueShares),
		fairIntraQueue:      patch(setting.FairIntraQueue),
		underServedAfresh:   patch(setting.UnderServedAfresh),
		byPath:              patch(setting.FullQueuePaths),
		abstractParent:      patch(setting.AbstractParentQueue),
		emptyParentSkipped:  patch(setting.EmptyParentSkipped),
	}
}

// ifNotable is a switch's setting if it is off or the scenario sets it. Everyday decisions name no other.
func (t toggle) ifNotable() *report.Setting {
	if t.on && t.Origin == report.Default {
		return nil
	}
	return t.Setting
}

// FailsOnEmptyParent reports whether the policy takes a parent of auto-created leaves for a leaf while it has none.
func (p *Policy) FailsOnEmptyParent() bool { return p.abstractParent.on && !p.emptyParentSkipped.on }
