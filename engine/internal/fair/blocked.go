package fair

import (
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// explainWait finds the first limit that holds an app back at the end of the step, and sets its BlockedBy.
func (s *Scheduler) explainWait(a *attempt) *report.Decision {
	if !a.runnable {
		return s.explainNonRunnable(a)
	}
	firstLimit := s.explainFirstLimit(a)
	if s.cluster.Total.IsZero() {
		// Every limit is then zero. BlockedBy names the one that Hadoop meets first, but the cause is the lack of nodes.
		return s.state.Make(&a.whyBlocked, a.about(reason.FairNoNodes), nil)
	}
	return firstLimit
}

func (s *Scheduler) explainFirstLimit(a *attempt) *report.Decision {
	if a.refusal != nil {
		a.BlockedBy = report.QueueMax
		return a.refusal
	}
	size := a.firstRequest().Size
	if a.needsAM() {
		if verdict := s.amLimits.check(a.parent, size); verdict.blocker != "" {
			return s.explainAMWait(a, verdict)
		}
	}
	for q := a.parent; q != nil; q = q.parent {
		if !q.used.Add(size).FitsIn(q.max) {
			return s.explainMaximum(a, q, size)
		}
	}
	nodes := s.work.surveyNodes(size)
	if s.awaitsHeartbeat(a, size, nodes) {
		return s.explainHeartbeat(a, size)
	}
	return s.explainNoRoom(a, size, nodes)
}

func (s *Scheduler) explainNonRunnable(a *attempt) *report.Decision {
	a.BlockedBy = report.MaxRunningApps
	if a.owner.atMaxApps() {
		about := a.about(reason.FairUserMaxApps)
		about.User = a.User
		return s.state.Make(&a.whyBlocked, about, record.Cite{a.owner.maxApps.Source},
			operand.Number("running", a.owner.runnable),
			operand.Number("limit", a.owner.maxApps.Is))
	}
	full := a.parent.lowestAtMaxApps()
	return s.state.Make(&a.whyBlocked, a.about(reason.FairQueueMaxApps), record.Cite{full.conf.MaxApps.Source},
		operand.Number("running", full.runnable),
		operand.Number("limit", full.conf.MaxApps.Is),
		operand.Text("full", full.path))
}

// explainAMWait names only the resource that binds, since the limit on vcores often moves from step to step.
func (s *Scheduler) explainAMWait(a *attempt, verdict amVerdict) *report.Decision {
	a.BlockedBy = verdict.blocker
	leaf := a.parent
	need := verdict.used.Add(a.AM.Size)
	kind := s.dominant.Sees()[s.firstExceeded(need, verdict.limit)]
	code := reason.FairQueueAMShare
	cite := record.Cite{leaf.conf.MaxAMShare.Source, leaf.conf.Weight.Source, leaf.conf.Min.Source, leaf.conf.Max.Source}
	switch {
	case verdict.blocker == report.ClusterAMShare:
		code = reason.FairClusterAMShare
		cite = record.Cite{s.amLimits.clusterShare.Source, s.amLimits.patch.Source}
	case leaf.share.Get(kind) == 0:
		code = reason.FairQueueAMShareOfFree
	}
	return s.state.Make(&a.whyBlocked, a.about(code), cite,
		operand.Amount("am", a.AM.Size),
		unitOf(kind),
		operand.Number("size", a.AM.Size.Get(kind)),
		operand.Number("used", verdict.used.Get(kind)),
		operand.Number("need", need.Get(kind)),
		operand.Number("limit", verdict.limit.Get(kind)),
		operand.Number("base", verdict.base.Get(kind)),
		operand.Number("factor", verdict.factor))
}

func (s *Scheduler) explainMaximum(a *attempt, full *queue, size resource.Amount) *report.Decision {
	a.BlockedBy = report.QueueMax
	need := full.used.Add(size)
	kind := s.dominant.Sees()[s.firstExceeded(need, full.max)]
	forAM := reason.FairAMQueueMax
	if !s.zeroMaximum.on {
		forAM = reason.FairAMQueueMaxOlder
	}
	cite := record.Cite{full.conf.Max.Source}
	if a.parent.allowsNoneOf(size) {
		cite = append(cite, s.zeroMaximum.source)
	}
	return s.state.Make(&a.whyBlocked, a.aboutRequest(reason.FairQueueMax, forAM), cite,
		operand.Amount("size", size),
		unitOf(kind),
		operand.Text("full", full.path),
		operand.Number("used", full.used.Get(kind)),
		operand.Number("need", need.Get(kind)),
		operand.Number("limit", full.max.Get(kind)),
		operand.Amount("leafMax", a.parent.max))
}

// aboutRequest picks between two codes, because the ResourceManager shows a diagnostic only while an AM waits.
func (a *attempt) aboutRequest(forTask, forAM string) record.About {
	if a.needsAM() {
		return a.aboutBy(forAM, report.ByEach)
	}
	return a.aboutBy(forTask, report.ByEach)
}
