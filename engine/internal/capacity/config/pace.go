package config

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Unlimited stands for a maximum-container-assignments of -1.
const Unlimited = math.MaxInt

// PerHeartbeat is how many containers one heartbeat of a node may place. Hadoop: CapacityScheduler.canAllocateMore.
type PerHeartbeat struct {
	// Containers counts them all, and OffSwitch those whose requests name neither the node nor its rack.
	Containers, OffSwitch Int
}

// For returns the tighter of the limits on one kind of request.
func (p *PerHeartbeat) For(local bool) Int {
	if local || p.Containers.N < p.OffSwitch.N {
		return p.Containers
	}
	return p.OffSwitch
}

// readPace reads the limits, which Hadoop looks at only after a heartbeat's first container.
func (c *Config) readPace() {
	offSwitch := c.whole(c.conf.Get(setting.OffSwitchPerHeartbeat))
	offSwitch.N = max(offSwitch.N, 1)

	containers := c.whole(c.conf.Get(setting.AssignmentsPerHeartbeat))
	if containers.N == -1 {
		containers.N = Unlimited
	}
	containers.N = max(containers.N, 1)
	if multiple := c.conf.Get(setting.MultipleAssignments); !multiple.Bool() {
		containers = Int{1, multiple.Setting}
	}
	c.PerHeartbeat = PerHeartbeat{Containers: containers, OffSwitch: offSwitch}

	asynchronous := c.conf.Get(setting.AsynchronousScheduling)
	c.Asynchronous = asynchronous.Bool()
	// The instant pace has no heartbeats to speak of, so there only a setting that someone wrote is worth a warning.
	if c.Asynchronous && (asynchronous.IsSet() || c.scenario.Pace == report.HeartbeatPace) {
		c.warn(report.Unmodelled, asynchronous.Setting, "asynchronous scheduling offers nodes every few milliseconds, from a random one on; "+
			"yarnlab takes the nearest pace, and repeats each round of heartbeats in the nodes' order until nothing more fits")
	}
}
