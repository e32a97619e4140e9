package finding

import (
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// claimants are the apps and queues for which preemption chose containers, each once, in the order of their first claim.
type claimants struct {
	names []string
	// sinceMs is the time of each one's first claim.
	sinceMs map[string]int64
	// against names, for each app that was to lose containers, the latest claimant.
	against map[string]string
}

// add looks through a step's decisions, other than those that stood at the same place in the step before.
func (c *claimants) add(before []*report.Decision, step *report.Step) {
	for i, d := range step.Decisions {
		if i < len(before) && before[i] == d {
			continue
		}
		if d.Containers.Count <= 0 || d.For == "" || reason.Lookup(d.Reason).Kind == reason.Spared {
			continue
		}
		if c.sinceMs == nil {
			c.sinceMs = map[string]int64{}
			c.against = map[string]string{}
		}
		c.against[d.App] = d.For
		c.note(d.For, step.TimeMs)
	}
}

func (c *claimants) note(name string, nowMs int64) {
	if _, known := c.sinceMs[name]; !known {
		c.sinceMs[name] = nowMs
		c.names = append(c.names, name)
	}
}
