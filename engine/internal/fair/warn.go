package fair

import (
	"maps"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// warned keeps the warnings that arise during a run from repeating.
type warned struct {
	undeclaredQueues                int
	oversizedRequest, leftoverQueue bool
	refusedCall, laterCall          bool
}

// maxUndeclaredWarnings bounds the warnings about queue names, each of which searches the file for a likely one.
const maxUndeclaredWarnings = 20

// warnOfUndeclaredQueue warns of an app that names a queue that the file does not declare.
func (s *Scheduler) warnOfUndeclaredQueue(a *cluster.App, placed string) {
	asked := alloc.UnderRoot(a.Queue)
	known := asked == alloc.DefaultQueue || s.file.Declared(asked) != nil || s.byPath[asked] != nil
	if known || s.warned.undeclaredQueues == maxUndeclaredWarnings {
		return
	}
	s.warned.undeclaredQueues++
	outcome := "Hadoop creates it on submission"
	if placed != asked {
		outcome = "the placement rules choose " + placed
	}
	if likely, ok := phrase.Likely(asked, slices.Sorted(maps.Keys(s.byPath))); ok && s.file.Declared(likely) != nil {
		outcome += "; did you mean " + likely + "?"
	}
	s.env.Problems.Warn(report.Note, a.Spec.QueueAt, "the file does not declare %s, so %s", asked, outcome)
}

func (s *Scheduler) warnOfOversizedRequest(a *attempt) {
	hasOwnNodes := len(s.cluster.Nodes) > 0 && !s.env.Scenario.Starter.Nodes
	if !s.warned.oversizedRequest && hasOwnNodes {
		s.warned.oversizedRequest = true
		s.env.Problems.Warn(report.Unmodelled, a.firstRequest().Spec.At, "no node is large enough for this request, so it waits; "+
			"a real ResourceManager lowers its maximum allocation to the largest node, and refuses a request above that")
	}
}

func (s *Scheduler) warnOfRefusedCall(group *cluster.Group) {
	if !s.warned.refusedCall {
		s.warned.refusedCall = true
		s.env.Problems.Warn(report.Unmodelled, group.Spec.At, "Hadoop answers this request with an error, because the queue's maximum "+
			"is 0 for a resource that it needs; what follows is up to the AM, which here stays and asks for nothing more")
	}
}

// warnOfLaterCall warns of a request whose queue has lost a resource since Hadoop took the app or its first call.
func (s *Scheduler) warnOfLaterCall(a *attempt) {
	wasAccepted := a.validated || a.needsAM()
	if s.warned.laterCall || !wasAccepted {
		return
	}
	for _, group := range a.requests {
		if s.refuses(a.parent, group.Spec.Size) {
			s.warned.laterCall = true
			s.env.Problems.Warn(report.Unmodelled, group.Spec.At, "the maximum of %s has fallen to 0 for a resource that this request "+
				"needs; Hadoop answers the next call for it with an error, and here it waits", a.parent.path)
			return
		}
	}
}

func (s *Scheduler) warnOfLeftoverQueue(last *attempt) {
	leaf := last.parent
	isRemoved := s.queueRemoval.on && leaf.dynamic && leaf.empty()
	if isRemoved && !s.warned.leftoverQueue {
		s.warned.leftoverQueue = true
		s.env.Problems.Warn(report.Unmodelled, last.Spec.At, "the undeclared queue %s stays after its last app, and keeps a steady share; "+
			"Hadoop removes such a queue within 10 s", leaf.path)
	}
}
