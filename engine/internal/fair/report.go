package fair

import (
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// maxDetailed is the most queues for which idle leaves too have their AM limit explained. That limit follows the
// cluster's free room, so it is new in nearly every step.
const maxDetailed = 100

// queueEntry is what a queue keeps for the report.
type queueEntry struct {
	// pending is what the apps in and below the queue wait for, and nextAM the first runnable one whose AM waits.
	pending resource.Amount
	nextAM  *attempt
	// entry is the queue as last reported, and the rest are its parts.
	entry   *report.Queue
	sums    queueSums
	figures *report.Fair
	am      report.AMShare
}

type queueSums struct{ used, pending, reserved, amUsed, max resource.Amount }

// explainState records why the shares, the limits and the waiting apps are as they are.
func (s *Scheduler) explainState() {
	s.refreshSteadyShares()
	// The shares are explained as they are divided, and their decisions may stand until a whole step lists them.
	s.state.Brief = s.env.Brief
	s.explainQueues()
	s.explainApps()
	s.state.Brief = false
	s.standing = s.state.Take()
}

func (s *Scheduler) explainQueues() {
	s.state.Note(&s.whyRoot, s.root.aboutBy(reason.FairShareOfRoot, report.ByEach), nil, operand.Amount("total", s.cluster.Total))
	if limit, capped := s.amLimits.ofCluster(); capped {
		cite := record.Cite{s.amLimits.clusterShare.Source, s.amLimits.patch.Source}
		s.state.Note(&s.whyClusterAM, record.About{Reason: reason.FairClusterAMLimit}, cite,
			operand.Amount("limit", limit),
			operand.Amount("base", s.cluster.Total),
			operand.Number("factor", s.amLimits.clusterShare.Is))
	}
	fewQueues := len(s.queues()) <= maxDetailed
	for _, q := range s.queues() {
		q.pending = resource.Amount{}
		q.nextAM = nil
		if s.env.Brief {
			continue
		}
		s.state.List(q.whyShare[instantaneous]...)
		s.state.List(q.whyShare[steady]...)
		if q.leaf && (fewQueues || !q.empty()) {
			s.explainAMLimit(q)
		}
	}
}

func (s *Scheduler) explainAMLimit(leaf *queue) {
	code := reason.FairAMLimit
	switch {
	case leaf.unlimitedAMShare():
		code = reason.FairAMUnlimited
	case leaf.share.Memory == 0:
		code = reason.FairAMLimitNoShare
	case leaf.share.VCores == 0:
		code = reason.FairAMLimitNoVCores
	}
	base, limit := s.amLimits.ofLeaf(leaf)
	s.state.Note(&leaf.whyAMLimit, leaf.aboutBy(code, report.ByEach), record.Cite{leaf.conf.MaxAMShare.Source, leaf.conf.Weight.Source},
		operand.Amount("limit", limit),
		operand.Amount("base", base),
		operand.Number("factor", leaf.conf.MaxAMShare.Is))
}

func (s *Scheduler) explainApps() {
	for _, present := range s.cluster.Reported() {
		a := s.attemptOf(present)
		if a == nil {
			s.state.List(s.apps[present.Index].rejection)
			continue
		}
		a.FairShare = a.share
		a.BlockedBy = ""
		if !s.env.Brief {
			s.state.List(a.whyShare...)
		}
		if !a.runnable || a.Waiting > 0 {
			s.state.List(s.explainWait(a))
		} else {
			s.state.List(s.cluster.ExplainUnasked(a.App))
		}
		a.addPendingToQueues()
	}
}

func (a *attempt) addPendingToQueues() {
	waitsForAM := a.runnable && a.needsAM()
	for q := a.parent; q != nil; q = q.parent {
		q.pending = q.pending.Add(a.Pending)
		if waitsForAM && q.nextAM == nil {
			q.nextAM = a
		}
	}
}

// report describes the step.
func (s *Scheduler) report() *report.Step {
	s.spend(4 * (len(s.queues()) + s.cluster.AppsPerStep()))
	step := s.cluster.Step()
	step.Decisions = s.takeDecisions()
	step.Marks = s.reportMarks()
	step.Queues = make([]*report.Queue, len(s.queues()))
	for i, q := range s.queues() {
		step.Queues[i] = s.reportQueue(q)
		if q.policy == alloc.DRF {
			step.Cluster.CountsVCores = true
		}
	}
	if limit, capped := s.amLimits.ofCluster(); capped {
		ofCluster := s.root.reportAMShare(limit, report.ClusterAMShare)
		ofCluster.CountsVCores = step.Cluster.CountsVCores
		step.Cluster.AMLimit = &ofCluster
	}
	return step
}

func (q *queue) reportAMShare(limit resource.Amount, blocker report.Blocker) report.AMShare {
	entry := report.AMShare{Used: q.amUsed, Limit: limit, CountsVCores: true}
	if next := q.nextAM; next != nil {
		entry.NextApp = next.Name
		entry.Next = next.AM.Size
		entry.Binds = next.BlockedBy == blocker
	}
	return entry
}

// reportQueue returns the queue as the report shows it, which is the last step's entry if nothing differs.
func (s *Scheduler) reportQueue(q *queue) *report.Queue {
	sums := queueSums{used: q.used, pending: q.pending, reserved: q.reserved, amUsed: q.amUsed, max: q.max.MinEach(s.cluster.Total)}
	figures := sim.Reuse(&q.figures, report.Fair{
		FairShare:       q.share,
		SteadyFairShare: q.steadyShare,
		Min:             q.min,
		Demand:          q.demand,
		Weight:          q.weight,
		Policy:          string(q.policy),
		Preemptable:     q.conf.Preemptable.Is,
		RunnableApps:    q.runnable,
		Starvation:      q.starvation,
	})
	var am report.AMShare
	if q.leaf {
		_, limit := s.amLimits.ofLeaf(q)
		am = q.reportAMShare(limit, report.QueueAMShare)
	}
	if q.entry != nil && am == q.am && figures == q.entry.Fair && sums == q.sums {
		return q.entry
	}
	q.sums = sums
	q.am = am
	// A leaf's AM limit follows the cluster's free room, so it is new in most steps. One allocation holds it and the entry.
	block := new(struct {
		entry report.Queue
		am    [1]report.AMShare
	})
	entry := &block.entry
	entry.Path = q.path
	entry.Leaf = q.leaf
	entry.Used = sums.used
	entry.Pending = sums.pending
	entry.Reserved = sums.reserved
	entry.Max = sums.max
	entry.AMUsed = sums.amUsed
	entry.Fair = figures
	if q.leaf {
		block.am[0] = am
		entry.AMLimit = &block.am[0].Limit
		entry.AMShares = block.am[:]
	}
	q.entry = entry
	return entry
}
