package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// obstacle says why the test could fail on released Hadoop although the run is right, or returns "".
func (c *class) obstacle() string {
	ofScheduler := c.capacityObstacle
	if c.Source == scenario.Allocations {
		ofScheduler = c.fairObstacle
	}
	return cmp.Or(c.patchObstacle(), c.proposalObstacle(), c.workloadObstacle(), ofScheduler(), c.warningObstacle())
}

// everyConf lists the properties that the scenario sets anywhere, at any time.
func (c *class) everyConf() []scenario.Property {
	all := slices.Concat(c.Site, c.Queues.Properties, c.Conf)
	for _, e := range c.Events {
		all = append(all, e.Conf...)
		if e.Queues != nil {
			all = append(all, e.Queues.Properties...)
		}
	}
	return all
}

// everHas reports whether a property's value holds a word at any time.
func (c *class) everHas(p *setting.Property, word string) bool {
	return slices.ContainsFunc(c.everyConf(), func(written scenario.Property) bool {
		return written.Key == p.Key && strings.Contains(strings.ToLower(written.Value), strings.ToLower(word))
	})
}

func (c *class) proposalObstacle() string {
	for _, p := range c.everyConf() {
		if isProposal(p) && !strings.EqualFold(p.Value, "false") {
			return "needs " + p.Key + ", which no Hadoop release has"
		}
	}
	usesPriorityPolicy := func(q *report.Queue) bool { return q.Fair != nil && q.Policy == "priority" }
	if c.anyStep(func(step *report.Step) bool { return slices.ContainsFunc(step.Queues, usesPriorityPolicy) }) {
		return "needs the priority policy, which no Hadoop release has"
	}
	return ""
}

func (c *class) anyStep(holds func(*report.Step) bool) bool {
	return slices.ContainsFunc(c.run.Steps, holds)
}

func (c *class) anyTasks(holds func(scenario.Request) bool) bool {
	return slices.ContainsFunc(c.Apps, func(a scenario.App) bool { return slices.ContainsFunc(a.Tasks, holds) })
}

func (c *class) workloadObstacle() string {
	for i := range c.Apps {
		switch a := &c.Apps[i]; {
		case a.IsRunning():
			return "MockRM cannot start with containers that already run"
		case hasStages(a.Tasks):
			return "the test's AMs ask for all their tasks at once, not in stages"
		case a.IsLaunched || a.LingerMs > 0:
			return "the test's AMs neither submit apps nor go on after their tasks"
		}
	}
	return ""
}

func hasStages(tasks []scenario.Request) bool {
	return slices.ContainsFunc(tasks, func(r scenario.Request) bool { return r.Stage != tasks[0].Stage || r.DelayMs > 0 })
}

func (c *class) capacityObstacle() string {
	isShared := func(n scenario.Node) bool { return n.Shared }
	switch {
	case c.everHas(setting.AsynchronousScheduling, "true"):
		return "asynchronous scheduling runs on the wall clock"
	case c.everHas(setting.PriorityPreemption, "true"):
		return "the queue-priority selector reads the wall clock"
	case c.everHas(setting.MonitorPolicies, setting.QueueManagementPolicy) || !c.listsPreemptionPolicy():
		return "of the monitor's policies, the test runs preemption alone"
	case c.run.Pace != report.HeartbeatPace && slices.ContainsFunc(c.allNodes(), isShared):
		return "at the instant pace, the test does not wait for requests to borrow a non-exclusive label; use pace: heartbeat"
	case len(c.repeatableSteps()) == 0:
		return tieObstacle
	case c.anyStep(c.mayRejectTasks):
		return "yarnlab rejects an app at once if its queue does not allow its tasks, where MockRM starts its AM first"
	}
	return ""
}

func (c *class) mayRejectTasks(step *report.Step) bool {
	causes := []string{reason.AboveMaxAllocation, reason.AboveLargestNode, reason.LabelForbidden, reason.LabelUnknown}
	return slices.ContainsFunc(step.Decisions, func(d *report.Decision) bool {
		hasTasks := func(a scenario.App) bool { return a.Name == d.App && len(a.Tasks) > 0 }
		return slices.Contains(causes, d.Reason) && slices.ContainsFunc(c.Apps, hasTasks)
	})
}

func (c *class) fairObstacle() string {
	switch {
	case c.isOn(setting.FairContinuous):
		return "continuous scheduling runs on the wall clock"
	case slices.ContainsFunc(c.Events, func(e scenario.Event) bool { return len(e.Conf) > 0 }):
		return "the Fair Scheduler takes new properties only at a restart"
	case c.isOn(setting.FairPreemption) && c.anyTasks(func(r scenario.Request) bool { return r.Local }):
		return "preemption for local tasks goes by the hashes of the nodes' names, and the test's nodes have addresses"
	case c.anyStep(c.holdsUnmanagedApp):
		return "yarnlab shows an unmanaged app that maxRunningApps holds as ACCEPTED, where MockRM lets its AM register"
	}
	return ""
}

func (c *class) holdsUnmanagedApp(step *report.Step) bool {
	return slices.ContainsFunc(step.Apps, func(shown *report.App) bool {
		isUnmanaged := func(a scenario.App) bool { return a.Name == shown.Name && a.AM == nil }
		return shown.State == report.Accepted && slices.ContainsFunc(c.Apps, isUnmanaged)
	})
}

// warningObstacle passes on the first warning which says that a ResourceManager would do otherwise.
func (c *class) warningObstacle() string {
	for _, w := range c.run.Warnings {
		if w.Kind == report.Unmodelled || w.Kind == report.OlderRelease || strings.Contains(w.Message, "a real AM") {
			return "yarnlab warns: " + w.Message
		}
	}
	return ""
}
