// Package fair is Hadoop's Fair Scheduler.
//
// [Scheduler.Step] is the place to start. An app is placed in a queue (submit.go, placement.go) and admitted
// (runnable.go). An update works out demands and shares (update.go, shares.go). A node's heartbeat goes to the queues
// and apps in the order of their policies (heartbeat.go, policy.go), within the AM limits (amshare.go). Preemption finds
// the starved apps and their victims (starvation.go, victims.go), or works as it did before YARN-4752 (older.go).
//
// What an older release does otherwise hangs on a switch in patches.go. The longer of those rules are in *_older.go.
//
// The files named *_why.go and blocked.go record why each of these came out as it did. The files named shortcut*.go
// only skip work, and a reader who wants Hadoop's rules can pass over them.
package fair

import (
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const intervalMs = 1000

// Scheduler runs a scenario that has an allocation file.
type Scheduler struct {
	env     *sim.Env
	cluster *cluster.Cluster
	// work is the scheduler itself, or the shortcuts around it.
	work costlyWork
	// shortcutsFromMs is the time of the step from which the shortcuts are used, if they are not yet.
	shortcutsFromMs int64

	options
	tree
	decisions
	amLimits    amLimits
	runningApps runningAppsEnforcer
	topDown     topDownPreemption
	outlook     outlook
	warned      warned

	// files holds the allocation files of all events, so that a fault in a later one is refused at the start.
	files map[*scenario.QueueFile]*alloc.File
	// apps and nodes are indexed as the cluster's are.
	apps  []app
	nodes []*node
	// attempts counts the attempts that have started.
	attempts int

	// asking lists the attempts whose requests have changed since the last update, in the order of the changes.
	asking []*attempt
	// moves lists what the latest rounds of heartbeats have done.
	moves []move
	// movedInStep says that some heartbeat of this step has made a move.
	movedInStep bool
	// atRest says that this step has changed nothing, except that it may have marked containers.
	atRest bool
	// marks are the containers that are to be preempted, in the order of marking.
	marks []*mark
	// hasZeroSizedRequest says that some request has no memory or no vcores, which can make drf's order inconsistent.
	hasZeroSizedRequest bool
}

// New prepares a run, and records what is wrong with its configuration in the Env's problems.
func New(env *sim.Env) *Scheduler {
	s := &Scheduler{
		env:         env,
		files:       map[*scenario.QueueFile]*alloc.File{},
		apps:        make([]app, len(env.Scenario.Apps)),
		runningApps: runningAppsEnforcer{budget: &env.Budget, users: map[string]*user{}},
	}
	s.cluster = cluster.New(env, s)
	s.options = readOptions(env)
	s.work = s
	s.amLimits = amLimits{
		cluster: s.cluster, patch: s.clusterAMShare,
		fillsFurther: env.Scenario.Has(setting.FurtherInAMShare), scalesFurther: env.Scenario.Has(setting.FurtherByAMShare),
	}
	s.topDown = topDownPreemption{Scheduler: s}
	for _, event := range env.Scenario.Events {
		if event.Queues != nil {
			s.files[event.Queues] = alloc.Parse(event.Queues.XML, env.Scenario, env.Conf.Types(), env.Problems)
		}
	}
	s.load(alloc.Parse(env.Scenario.Queues.XML, env.Scenario, env.Conf.Types(), env.Problems))
	s.shortcutsFromMs = s.firstStepWithShortcuts()
	if env.Problems.Err() == nil {
		s.lint()
	}
	return s
}

// IntervalMs is the time between steps.
func (s *Scheduler) IntervalMs() int64 { return intervalMs }

// Step applies what is due, gives the nodes their heartbeats, and runs the preemption policy.
func (s *Scheduler) Step(nowMs int64) *report.Step {
	s.cluster.NowMs = nowMs
	s.startShortcutsIfDue()
	replaced := s.replaceEmptiedQueues()
	if replaced || nowMs == 0 {
		s.outlook.changedMs = nowMs
		s.outlook.heartbeatsMayAct = true
	}
	beganUnsettled := s.outlook.heartbeatsMayAct

	changed := s.play(nowMs)
	if s.env.Problems.Err() != nil || s.env.Budget.Overdrawn() {
		return nil
	}
	if changed {
		s.outlook.changedMs = nowMs
	}

	s.cluster.MakeStepWholeIfLast()
	s.events.Brief = s.env.Brief
	s.preempt()
	killed := s.killMarked()
	if killed {
		s.update()
		s.outlook.changedMs = nowMs
		s.outlook.heartbeatsMayAct = true
	}
	if s.env.Budget.Overdrawn() {
		return nil
	}

	s.atRest = !beganUnsettled && !changed && !killed
	s.work.explainState()
	return s.report()
}

// Reconfigure takes new properties, and reloads the allocation file if the event has one.
func (s *Scheduler) Reconfigure(event *scenario.Event) {
	s.options = readOptions(s.env)
	s.amLimits.patch = s.clusterAMShare
	if event.Queues != nil {
		s.load(s.files[event.Queues])
	}
	s.limitsDue = true
	s.outlook.heartbeatsMayAct = true
}

// NodeAdded takes note of a new node.
func (s *Scheduler) NodeAdded(added *cluster.Node) {
	s.nodes = append(s.nodes, &node{Node: added})
	s.clusterResized()
}

// NodeRemoved gives up a lost node's reservation.
func (s *Scheduler) NodeRemoved(lost *cluster.Node) {
	if n := s.nodeOf(lost); n.reservation != nil {
		s.unreserve(n)
	}
	s.keepNameOf(lost)
	s.clusterResized()
}

func (s *Scheduler) clusterResized() {
	s.limitsDue = true
	s.steadySharesDue = true
	s.outlook.heartbeatsMayAct = true
}

func (s *Scheduler) nowMs() int64 { return s.cluster.NowMs }

// spend charges work to the run's budget, and reports whether the run may go on.
func (s *Scheduler) spend(units int) bool { return s.env.Budget.Spend(units) }
