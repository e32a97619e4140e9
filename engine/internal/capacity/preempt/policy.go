package preempt

import (
	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Policy is the preemption policy of one run. Between rounds it remembers its marks.
type Policy struct {
	config
	env   *sim.Env
	marks markTable

	recorder         record.Recorder
	decisionsByQueue decisionsByQueue

	// reservationTooYoung says that the last round passed over a reservation only because it was too young.
	reservationTooYoung bool
	// queueMemory is where each round builds its trees, to spare the garbage collector.
	queueMemory []queue
	// lastFigures is the memory of the last round's Outcome.Figures.
	lastFigures [][]report.Preemption
	leafOrder   *leafOrder
	trials      trials
	// everUnderServed lists, by partition, the queues that earlier rounds found in need. Since YARN-8709 it is empty.
	everUnderServed map[string][]string
}

// New reads the policy's settings from env, where it also records any that it refuses.
func New(env *sim.Env) *Policy {
	p := &Policy{env: env, leafOrder: &leafOrder{}, everUnderServed: map[string][]string{}}
	p.Configure()
	return p
}

// Configure reads the settings again, after env.Conf has changed.
func (p *Policy) Configure() { p.config = readConfig(p.env) }

// Calculator is the configured resource calculator.
func (p *Policy) Calculator() calc.Calculator { return p.calculator }

// IntervalMs is the time between rounds.
func (p *Policy) IntervalMs() int64 { return p.intervalMs }

// Enabled reports whether the monitor is on and runs this policy.
func (p *Policy) Enabled() bool { return p.running.on }

// Lazy reports whether lazy preemption is asked for, which is not modelled.
func (p *Policy) Lazy() bool { return p.lazy.on }

// round is the working state of one call to Round.
type round struct {
	*Policy
	*Snapshot
	// trees holds each partition's queues, and leaves the apps by queue once they are fetched.
	trees  [][]queue
	leaves [][]*app
	hosts  []host
	// given holds what the workload has answered, by queue. Trials share it.
	given          [][]App
	partitionOrder []int
	// underServed lists, by partition, the queues that the sharing found in need, in the order found.
	underServed [][]*queue
	// recalled counts those of them that come from earlier rounds, and deletedQueue is one of these that is gone.
	recalled     []int
	deletedQueue string
	// owed names, by partition, the leaf that is furthest below its ideal share.
	owed []string
	// inNeed and tied are scratch for the sharing.
	inNeed, tied []*queue

	allowance resource.Amount
	// victims are the apps that have picks, in the order of their first.
	victims []*app
	actions []Action

	chance
	// trial numbers a round that only tries another order, from 1. It records nothing, and real is the round it repeats.
	trial int
	real  *round
}

// Round runs the policy once. Hadoop: editSchedule.
func (p *Policy) Round(s *Snapshot) Outcome {
	r := &round{Policy: p, Snapshot: s, given: make([][]App, len(s.Queues))}
	p.reservationTooYoung = false
	p.decisionsByQueue.rewind(len(s.Queues))
	p.env.Budget.Spend(len(s.Queues) * len(s.Partitions))
	r.cloneQueues()
	if p.running.on {
		finished := r.selectContainers()
		if finished {
			r.enforce()
			r.tryOtherOrders()
		}
		r.rememberUnderServed()
	} else {
		r.note(r.root(), reason.MonitorOff, about{}, cite{p.running.Setting})
	}
	return Outcome{Figures: r.figures(), Actions: r.actions, Decisions: p.recorder.Take()}
}

// selectContainers runs the selectors, which share one allowance. It does not finish where Hadoop would throw.
func (r *round) selectContainers() (finished bool) {
	r.allowance = calc.Scale(r.Cluster, r.perRound.by)
	r.note(r.root(), reason.RoundAllowance, about{}, cite{r.perRound.Setting},
		operand.Amount("cluster", r.Cluster), operand.Number("fraction", r.perRound.by), operand.Amount("allowance", r.allowance))
	r.computeExtras()
	r.recallUnderServed()
	if r.byPriority.on {
		r.selectByQueuePriority()
	}
	if r.forReservations.on {
		r.selectForReservations()
	}
	if !r.selectNewest(pass{countsReservations: r.countReservations.on, grace: &r.wait}) {
		return false
	}
	if r.balance.on {
		r.selectNewest(pass{when: " when balancing", balancing: true, grace: &r.balanceWait})
	}
	if !r.intraQueue.on {
		return true
	}
	if r.deletedQueue != "" {
		r.noteDeletedQueue()
		return false
	}
	r.selectWithinQueues()
	return true
}

func (r *round) root() *queue { return &r.trees[0][0] }

func (r *round) figures() [][]report.Preemption {
	if len(r.lastFigures) != len(r.trees) {
		r.lastFigures = make([][]report.Preemption, len(r.trees))
	}
	all := r.lastFigures
	for partition, tree := range r.trees {
		if len(all[partition]) != len(tree) {
			all[partition] = make([]report.Preemption, len(tree))
		}
		for i := range tree {
			q := &tree[i]
			all[partition][i] = report.Preemption{
				PolicyRuns: r.running.on, Guaranteed: q.guaranteed, Ideal: q.ideal, ToBePreempted: q.toBePreempted,
				UntouchableExtra: q.untouchable, PreemptableExtra: q.preemptable, UsedBefore: q.share.Used,
				PreemptionDisabled: q.Flags.Preemption.Disabled, PreemptionSetting: q.Flags.Preemption.Setting,
				IntraQueuePreemptionDisabled: q.Flags.IntraQueue.Disabled, IntraQueuePreemptionSetting: q.Flags.IntraQueue.Setting,
			}
		}
	}
	return all
}

// above reports whether a is the larger amount by the calculator, with shares taken of whole.
func (r *round) above(whole, a, b resource.Amount) bool { return r.calculator.Compare(whole, a, b) > 0 }

// positive reports whether a is above nothing by the calculator.
func (r *round) positive(whole, a resource.Amount) bool { return r.above(whole, a, resource.Amount{}) }
