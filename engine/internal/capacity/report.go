package capacity

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
)

// shown is how a queue's share was last reported.
type shown struct {
	entry *report.Queue
	// changes is the leaf's count of them at the time, and working the decisions that explain the entry's figures.
	changes int
	working []*report.Decision
	// Each is kept for as long as it says the same.
	guaranteeWorking, maxWorking, amWorking *report.Decision
}

type shownUser struct{ limitWorking, amWorking *report.Decision }

func (s *Scheduler) report(outcome preempt.Outcome) *report.Step {
	queues := s.queues()
	s.env.Budget.Spend(len(queues) * len(s.partitions))
	for _, q := range queues {
		s.freshenLimits(q)
	}
	entries := make([]*report.Queue, 0, len(queues)*len(outcome.Figures))
	decisions := append(make([]*report.Decision, 0, s.lastDecisions), s.happened...)
	for p := range s.partitions {
		for i, q := range queues {
			figures := unseen(&q.shares[p], &outcome.Figures[0][i])
			if p < len(outcome.Figures) {
				figures = outcome.Figures[p][i]
			} else if s.root.shares[p].pending.IsZero() {
				continue
			}
			entries = append(entries, s.entry(q, p, figures))
			decisions = append(decisions, q.shares[p].working...)
		}
	}
	for _, present := range s.cluster.Present {
		a := s.apps[present.Index]
		if decisions = append(decisions, a.notes...); !a.Active() {
			a.Doomed, a.AMDoomed = 0, false
			continue
		}
		// A wait for a heartbeat can end, or name a later one, although nothing else has changed.
		if s.reportedAt != s.version || a.BlockedBy == report.Heartbeat {
			s.explainWait(a)
		}
		if s.countDoomed(a); a.waiting != nil {
			decisions = append(decisions, a.waiting)
		}
	}
	decisions = append(decisions, outcome.Decisions...)
	step := s.cluster.Step()
	step.Queues, step.Decisions = entries, decisions
	step.Cluster.CountsVCores = s.calc == calc.Dominant
	s.reportedAt, s.lastDecisions = s.version, len(step.Decisions)
	return step
}

// unseen is the policy's figures for a partition that it does not see, because it never has a node.
func unseen(sh *share, f *report.Preemption) report.Preemption {
	return report.Preemption{
		PolicyRuns: f.PolicyRuns, Guaranteed: sh.guaranteed,
		PreemptionDisabled: f.PreemptionDisabled, PreemptionSetting: f.PreemptionSetting,
		IntraQueuePreemptionDisabled: f.IntraQueuePreemptionDisabled, IntraQueuePreemptionSetting: f.IntraQueuePreemptionSetting,
	}
}

// entry returns the queue's last entry if nothing in it has changed.
func (s *Scheduler) entry(q *queue, p int, figures report.Preemption) *report.Queue {
	sh := &q.shares[p]
	last := sh.entry
	if last != nil && (s.reportedAt == s.version || q.Leaf && sh.changes == q.changes) {
		if *last.Preemption != figures {
			changed := *last
			sim.Reuse(&changed.Preemption, figures)
			sh.entry = &changed
		}
		return sh.entry
	}
	entry := report.Queue{
		Path: q.Path, Partition: s.partitions[p].name, Leaf: q.Leaf, Used: sh.used, Pending: sh.pending, Reserved: sh.reserved,
		Max: sh.max.MinEach(s.partitions[p].total), AMUsed: sh.amUsed,
	}
	own := report.Capacity{Status: q.status(p)}
	sh.working = append(sh.working[:0], s.explainGuarantee(q, p), s.explainMax(q, p))
	if q.Leaf {
		sh.changes = q.changes
		entry.AMShares, own.Users = s.describeUsers(q, p)
		entry.AMLimit = &entry.AMShares[0].Limit
	}
	sh.working = slices.DeleteFunc(sh.working, func(d *report.Decision) bool { return d == nil })
	if last != nil {
		entry.Preemption = last.Preemption
		if last.Status == own.Status && slices.Equal(last.Users, own.Users) {
			entry.Capacity = last.Capacity
		}
	}
	if sim.Reuse(&entry.Preemption, figures); entry.Capacity == nil {
		entry.Capacity = &report.Capacity{Status: own.Status, Users: own.Users}
	}
	if last == nil || !sameEntry(last, &entry) {
		kept := entry
		sh.entry = &kept
	}
	return sh.entry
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
	sh := &q.shares[p]
	status := report.QueueStatus{
		State: q.state, Capacity: finite(sh.capacity), MaxCapacity: finite(sh.maxCapacity), UsedCapacity: finite(sh.usedCapacity),
		Weight: sh.weight, MaxParallelApps: q.MaxParallelApps.N, Ordering: q.Ordering,
		DefaultLabel: q.DefaultLabel, Labels: q.labelList(), AutoCreated: q.Origin != config.Declared,
	}
	if q.Leaf {
		status.MaxApps = q.maxApps
	}
	return status
}

// describeUsers lists a leaf's AM limits and its users, and adds the decisions that explain them to its working.
func (s *Scheduler) describeUsers(q *queue, p int) ([]report.AMShare, []report.User) {
	sh, countsVCores := &q.shares[p], s.calc == calc.Dominant
	s.env.Budget.Spend(len(q.all) + len(q.inactive))
	shares := append(make([]report.AMShare, 0, 1+len(q.all)), report.AMShare{Used: sh.amUsed, Limit: sh.amLimit, CountsVCores: countsVCores})
	sh.working = append(sh.working, s.explainAMLimit(q, p))
	var users []report.User
	for _, u := range slices.SortedFunc(slices.Values(q.all), func(a, b *user) int { return cmp.Compare(a.name, b.name) }) {
		usage := &u.usage[p]
		if u.row = 0; u.inactive == 0 && u.active == 0 {
			continue
		}
		limit := s.limitOf(q, u, p, forAsking)
		amLimit := s.userAMLimit(q, p, u.weight.N, amRefusal{limit: sh.amLimit, guaranteed: sh.guaranteed, users: q.amUsers()})
		u.row, users = len(shares), append(users, report.User{Name: u.name, Used: usage.used, Limit: limit})
		shares = append(shares, report.AMShare{User: u.name, Used: usage.amUsed, Limit: amLimit, CountsVCores: countsVCores})
		sh.working = append(sh.working, s.explainUserLimit(q, u, p, limit), s.explainUserAMLimit(q, u, p, amLimit))
	}
	for _, a := range slices.Backward(q.inactive) {
		if a.amPartition != p {
			continue
		}
		shares[0].NextApp, shares[0].Next, shares[0].Binds = a.Name, a.amSize, a.refusal.byQueue
		if u := a.owner(); u != nil && u.row > 0 {
			row := &shares[u.row]
			if row.NextApp, row.Next, row.Binds = a.Name, a.amSize, a.refusal.byUser; row.Binds {
				row.Limit = a.refusal.userLimit
			}
		}
	}
	return shares, users
}
