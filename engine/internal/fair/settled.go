package fair

import "github.com/yarnlab/yarnlab/engine/resource"

// outlook says whether later steps can differ from this one. A scenario without an end time runs until they cannot.
type outlook struct {
	// heartbeatsMayAct says that the next heartbeats may do something, even if no event is due.
	heartbeatsMayAct bool
	// clockRuns says that time alone may yet lead to a mark or a kill.
	clockRuns bool
	// changedMs is the time of the last step that changed the cluster or marked a container.
	changedMs int64
}

// Settled reports whether nothing is due and no preemption clock is running.
func (s *Scheduler) Settled() bool {
	return !s.outlook.heartbeatsMayAct && !s.outlook.clockRuns && s.cluster.Idle()
}

// awaitSearch keeps the run going if the cluster has changed since a starved app's last search for victims, because
// its next search may then end differently.
func (o *outlook) awaitSearch(a *attempt) {
	if a.searchedMs < o.changedMs {
		o.clockRuns = true
	}
}

// noteStarvation keeps the run going if an app's starvation has changed, because that decides whether it may reserve a
// node and keep the room that is promised to it.
func (o *outlook) noteStarvation(before, after resource.Amount) {
	if before != after {
		o.heartbeatsMayAct = true
	}
}
