package capacity

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
)

// reporter describes a step: its queues, the arithmetic behind their limits, and why each app waits.
type reporter struct {
	*state
	limits   *userLimits
	ams      *amAdmission
	parallel *parallelApps
	// operands is memory in which a wait's operands are put together.
	operands []report.Operand
	reporterShortcuts
}

// reportedShare is how a queue's share was last reported. The next step shares whatever still says the same.
type reportedShare struct {
	entry *report.Queue
	// working lists the decisions that explain the entry's figures. Some may be nil.
	working                 []*report.Decision
	guarantee, max, amLimit *report.Decision
}

type reportedUser struct{ limit, amLimit *report.Decision }

// step lists its decisions after those of the events, which the recorder already holds.
func (r *reporter) step(outcome preempt.Outcome) *report.Step {
	r.stepWillBeReported()
	entries := r.describeQueues(outcome)
	r.env.Budget.Spend(appWork * len(r.cluster.Present))
	for _, present := range r.cluster.Reported() {
		a := r.apps[present.Index]
		if a == nil {
			continue
		}
		if !r.env.Brief {
			r.recorder.List(a.notes...)
		}
		a.Doomed = 0
		a.AMDoomed = false
		if a.Active() {
			r.updateWait(a)
			r.recorder.List(a.waiting)
			r.countDoomed(a)
		}
	}
	r.recorder.List(outcome.Decisions...)
	r.stepReported()

	step := r.cluster.Step()
	step.Queues = entries
	step.Marks = r.marks()
	step.Decisions = r.recorder.Take()
	step.Cluster.CountsVCores = r.calc.IsDominant()
	return step
}

// entryWork is the work of describing a queue or a user, with the reasons for its figures, and appWork that of an app.
const entryWork, appWork = 12, 4

func (r *reporter) describeQueues(outcome preempt.Outcome) []*report.Queue {
	queues := r.queues()
	r.env.Budget.Spend(entryWork * len(queues) * len(r.partitions))
	for _, q := range queues {
		r.limits.update(q)
	}
	entries := make([]*report.Queue, 0, len(queues)*len(outcome.Figures))
	for p := range r.partitions {
		// A partition that never has a node is shown only while something is asked of it.
		seenByPolicy := p < len(outcome.Figures)
		if !seenByPolicy && r.root.shares[p].pending.IsZero() {
			continue
		}
		for i, q := range queues {
			var figures report.Preemption
			if seenByPolicy {
				figures = outcome.Figures[p][i]
			} else {
				figures = unseenByPolicy(&q.shares[p], &outcome.Figures[0][i])
			}
			entries = append(entries, r.entry(q, p, figures))
			r.recorder.List(q.shares[p].reported.working...)
		}
	}
	return entries
}

// unseenByPolicy stands in for the policy's figures in a partition that never has a node.
func unseenByPolicy(share *queueShare, inDefault *report.Preemption) report.Preemption {
	return report.Preemption{
		Guaranteed:                   share.guaranteed,
		PolicyRuns:                   inDefault.PolicyRuns,
		PreemptionDisabled:           inDefault.PreemptionDisabled,
		PreemptionSetting:            inDefault.PreemptionSetting,
		IntraQueuePreemptionDisabled: inDefault.IntraQueuePreemptionDisabled,
		IntraQueuePreemptionSetting:  inDefault.IntraQueuePreemptionSetting,
	}
}

// countDoomed counts the live containers that carry a mark.
func (r *reporter) countDoomed(a *app) {
	for _, marked := range r.policy.Marks(a.id) {
		includesAM := marked.FirstID <= a.amID && a.amID < marked.FirstID+marked.Count
		if a.AMRunning && includesAM {
			a.AMDoomed = true
		}
		isReservation := marked.Count == 1 && a.reserved[marked.FirstID] != nil
		if !isReservation {
			a.Doomed += marked.Count
		}
	}
}

// updateEntry describes a queue in one partition, and keeps each part of its last entry that has not changed.
func (r *reporter) updateEntry(q *queue, p int, figures report.Preemption) {
	share := &q.shares[p]
	reported := &share.reported
	entry := report.Queue{
		Path: q.Path, Partition: r.partitions[p].name, Leaf: q.Leaf,
		Used: share.used, Pending: share.pending, Reserved: share.reserved,
		Max: share.max.MinEach(r.partitions[p].total), AMUsed: share.amUsed,
	}
	status := q.status(p)
	var users []report.User
	r.explainQueue(q, p)
	if q.Leaf {
		entry.AMShares, users = r.describeUsers(q, p)
		entry.AMLimit = &entry.AMShares[0].Limit
	}

	last := reported.entry
	if last != nil {
		entry.Preemption = last.Preemption
	}
	sim.Reuse(&entry.Preemption, figures)
	if last != nil && last.Status == status && slices.Equal(last.Users, users) {
		entry.Capacity = last.Capacity
	} else {
		entry.Capacity = &report.Capacity{Status: status, Users: users}
	}
	if last == nil || !sameEntry(last, &entry) {
		kept := entry // Only this copy goes to the heap.
		reported.entry = &kept
	}
}

// explainQueue begins a queue's working anew. A brief step has none.
func (r *reporter) explainQueue(q *queue, p int) {
	reported := &q.shares[p].reported
	reported.working = reported.working[:0]
	if r.env.Brief {
		return
	}
	reported.working = append(reported.working, r.explainGuarantee(q, p), r.explainMax(q, p))
	if q.Leaf {
		reported.working = append(reported.working, r.explainAMLimit(q, p))
	}
}

func sameEntry(a, b *report.Queue) bool {
	return a.Preemption == b.Preemption && a.Capacity == b.Capacity && slices.Equal(a.AMShares, b.AMShares) &&
		a.Used == b.Used && a.Pending == b.Pending && a.Reserved == b.Reserved && a.Max == b.Max && a.AMUsed == b.AMUsed
}

// finite replaces what JSON cannot hold. Hadoop's fractions of an empty partition are NaN.
func finite(f float32) float32 {
	if math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) {
		return 0
	}
	return f
}

func (q *queue) labelList() string { return strings.Join(q.Labels, ",") }

func (q *queue) status(p int) report.QueueStatus {
	share := &q.shares[p]
	status := report.QueueStatus{
		State: q.state, Weight: share.weight,
		Capacity: finite(share.capacity), MaxCapacity: finite(share.maxCapacity), UsedCapacity: finite(share.usedCapacity),
		MaxParallelApps: q.MaxParallelApps.N, Ordering: q.Ordering,
		DefaultLabel: q.DefaultLabel, Labels: q.labelList(), AutoCreated: q.Origin != config.Declared,
	}
	if q.Leaf {
		status.MaxApps = q.maxApps
	}
	return status
}

// describeUsers lists a leaf's AM limits, its own first, and its users. It adds the decisions that explain the users'
// limits to the leaf's working.
func (r *reporter) describeUsers(q *queue, p int) (amShares []report.AMShare, users []report.User) {
	r.env.Budget.Spend(entryWork*len(q.all) + len(q.inactive))
	share := &q.shares[p]
	countsVCores := r.calc.IsDominant()
	amShares = make([]report.AMShare, 1, 1+len(q.all))
	amShares[0] = report.AMShare{Used: share.amUsed, Limit: share.amLimit, CountsVCores: countsVCores}
	amTerms := amRefusal{limit: share.amLimit, guaranteed: share.guaranteed, users: q.amUsers()}

	byName := slices.Clone(q.all)
	slices.SortFunc(byName, func(a, b *user) int { return cmp.Compare(a.name, b.name) })
	for _, u := range byName {
		u.amRow = 0
		if u.inactive == 0 && u.active == 0 {
			continue
		}
		u.amRow = len(amShares)
		usage := &u.usage[p]
		limit := r.limits.of(q, u, p, forAsking)
		amLimit := r.ams.userLimit(q, p, u.weight.N, &amTerms)
		users = append(users, report.User{Name: u.name, Used: usage.used, Limit: limit})
		amShares = append(amShares, report.AMShare{User: u.name, Used: usage.amUsed, Limit: amLimit, CountsVCores: countsVCores})
		if !r.env.Brief {
			share.reported.working = append(share.reported.working,
				r.explainUserLimit(q, u, p, limit), r.explainUserAMLimit(q, u, p, amLimit))
		}
	}
	q.nameNextAMs(p, amShares)
	return amShares, users
}

// nameNextAMs gives each AM limit the first app that waits for it. Going backwards leaves the first one in place.
func (q *queue) nameNextAMs(p int, amShares []report.AMShare) {
	for _, a := range slices.Backward(q.inactive) {
		if a.amPartition != p {
			continue
		}
		ofQueue := &amShares[0]
		ofQueue.NextApp = a.Name
		ofQueue.Next = a.amSize
		ofQueue.Binds = a.refusal.byQueue

		u := a.owner()
		if u == nil || u.amRow == 0 {
			continue
		}
		ofUser := &amShares[u.amRow]
		ofUser.NextApp = a.Name
		ofUser.Next = a.amSize
		ofUser.Binds = a.refusal.byUser
		if ofUser.Binds {
			ofUser.Limit = a.refusal.userLimit
		}
	}
}
