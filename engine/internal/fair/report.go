package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// maxDetailed is the most queues for which idle leaves too have their AM limit explained. That limit follows the
// cluster's free room, so it is new in nearly every step.
const maxDetailed = 100

// tally is what the apps of a queue wait for.
type tally struct {
	pending resource.Amount
	// nextAM is the first runnable app whose AM waits.
	nextAM *attempt
}

// report describes the step. Unless the cluster has changed, only what preemption decided is new.
func (s *Scheduler) report(changed bool) *report.Step {
	if changed {
		s.settleSteadyShares()
		s.standing = s.standing[:0]
		s.explainQueues()
		s.explainApps()
	}
	s.spend(4 * (len(s.queues()) + len(s.apps)))
	step := s.cluster.Step()
	step.Decisions = slices.Concat(s.standing, s.events)
	step.Queues = make([]*report.Queue, len(s.queues()))
	for i, q := range s.queues() {
		step.Queues[i] = s.entry(q)
		step.Cluster.CountsVCores = step.Cluster.CountsVCores || q.policy == alloc.DRF
	}
	if limit, capped := s.clusterAMLimit(); capped {
		share := s.root.amShare(limit, report.ClusterAMShare)
		share.CountsVCores = step.Cluster.CountsVCores
		step.Cluster.AMLimit = &share
	}
	return step
}

func (s *Scheduler) explainQueues() {
	s.stand(record(&s.whyRoot, s.root.about(reason.FairShareOfRoot).by(report.ByEach), nil, operand.Amount("total", s.cluster.Total)))
	if limit, capped := s.clusterAMLimit(); capped {
		share := s.file.ClusterMaxAMShare
		s.stand(record(&s.whyClusterAM, subject{Reason: reason.FairClusterAMLimit}, because(share.Source, s.clusterAMShare.Source),
			operand.Amount("limit", limit), operand.Amount("base", s.cluster.Total), operand.Number("factor", share.Is)))
	}
	for _, q := range s.queues() {
		q.tally = tally{}
		s.stand(q.whyShare[instantaneous][:]...)
		s.stand(q.whyShare[steady][:]...)
		if q.leaf && s.detailed(q) {
			s.stand(s.explainAMLimit(q))
		}
	}
}

func (s *Scheduler) detailed(q *queue) bool { return !q.empty() || len(s.queues()) <= maxDetailed }

func (s *Scheduler) explainAMLimit(leaf *queue) *report.Decision {
	code := reason.FairAMLimit
	switch {
	case leaf.anyAMShare():
		code = reason.FairAMUnlimited
	case leaf.share.Memory == 0:
		code = reason.FairAMLimitNoShare
	case leaf.share.VCores == 0:
		code = reason.FairAMLimitNoVCores
	}
	base, limit := s.amLimit(leaf)
	return record(&leaf.whyAMLimit, leaf.about(code).by(report.ByEach), because(leaf.conf.MaxAMShare.Source, leaf.conf.Weight.Source),
		operand.Amount("limit", limit), operand.Amount("base", base), operand.Number("factor", leaf.conf.MaxAMShare.Is))
}

func (s *Scheduler) explainApps() {
	rooms := map[resource.Amount]*room{}
	for _, present := range s.cluster.Present {
		known := &s.apps[present.Index]
		a := known.attempt
		if a == nil {
			s.stand(known.rejection)
			continue
		}
		a.FairShare, a.BlockedBy = a.share, ""
		s.stand(a.whyShare[:]...)
		if !a.runnable || a.Waiting > 0 {
			s.stand(s.explainWait(a, rooms))
		} else {
			s.stand(s.cluster.ExplainUnasked(a.App))
		}
		for q := a.parent; q != nil; q = q.parent {
			q.pending = q.pending.Add(a.Pending)
			if a.runnable && a.needsAM() && q.nextAM == nil {
				q.nextAM = a
			}
		}
	}
}

func (q *queue) amShare(limit resource.Amount, blocker report.Blocker) report.AMShare {
	share := report.AMShare{Used: q.amUsed, Limit: limit, CountsVCores: true}
	if a := q.nextAM; a != nil {
		share.NextApp, share.Next, share.Binds = a.Name, a.AM.Size, a.BlockedBy == blocker
	}
	return share
}

// entry returns the queue as the report shows it, which is the last step's entry if nothing differs.
func (s *Scheduler) entry(q *queue) *report.Queue {
	now := queueFigures{
		used: q.used, pending: q.pending, reserved: q.reserved, amUsed: q.amUsed, max: q.max.MinEach(s.cluster.Total),
		fair: report.Fair{
			FairShare: q.share, SteadyFairShare: q.steady, Min: q.min, Demand: q.demand, Weight: q.weight, Policy: string(q.policy),
			Preemptable: q.conf.Preemptable.Is, RunnableApps: q.runnable, Starvation: q.starvation,
		},
	}
	if q.leaf {
		_, limit := s.amLimit(q)
		now.am[0] = q.amShare(limit, report.QueueAMShare)
	}
	if q.entry == nil || *q.figures != now {
		kept := new(queueFigures)
		*kept = now
		q.figures, q.entry = kept, &report.Queue{
			Path: q.path, Leaf: q.leaf, Used: now.used, Pending: now.pending, Reserved: now.reserved, Max: now.max, AMUsed: now.amUsed,
			Fair: &kept.fair,
		}
		if q.leaf {
			q.entry.AMLimit, q.entry.AMShares = &kept.am[0].Limit, kept.am[:]
		}
	}
	return q.entry
}

// queueFigures is a queue's entry in a form that can be compared.
type queueFigures struct {
	used, pending, reserved, amUsed, max resource.Amount
	fair                                 report.Fair
	am                                   [1]report.AMShare
}
