package fair

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Submit places an app in a leaf, or rejects it. Hadoop: RMAppManager.submitApplication, FairScheduler.addApplication.
func (s *Scheduler) Submit(a *cluster.App) {
	s.refreshLimits()
	a.Queue = s.askedQueue(a)
	var rule *alloc.Rule
	if s.rulesWithParents.on {
		rule = s.place(a)
	} else {
		rule = s.placeByOlderRules(a)
	}
	if rule == nil {
		return
	}
	s.rejectOversizedAM(a)
	if a.State == report.Rejected {
		return
	}
	if s.rulesWithParents.on {
		a.Queue = s.outsideBookings(a.Queue)
	}
	leaf := s.findOrCreateLeaf(a)
	if leaf == nil {
		return
	}
	s.normalizeRequests(a, leaf)
	if a.AM != nil && s.refuses(leaf, a.AM.Size) {
		s.reject(a, reason.FairRejectedZeroMax, record.Cite{leaf.conf.Max.Source, s.zeroMaximum.source},
			operand.Amount("am", a.AM.Size),
			operand.Amount("max", leaf.max))
		return
	}
	about := record.About{Reason: reason.FairPlaced, Queue: a.Queue, App: a.Name}
	s.events.Note(nil, about, s.citePlacementRules(), operand.Text("rule", rule.Name))
	s.startAttempt(a, leaf)
}

// rejectOversizedAM applies the largest container that the cluster and the queue allow. Hadoop tests this before it
// creates a queue, so a new queue's maxContainerAllocation does not count.
func (s *Scheduler) rejectOversizedAM(a *cluster.App) {
	if a.AM == nil {
		return
	}
	size := a.AM.Spec.Size
	largest := s.maximumAllocation
	var cite record.Cite
	if q := s.byPath[a.Queue]; q != nil && !size.FitsIn(q.conf.MaxContainer.Is.Amount) {
		largest = largest.MinEach(q.conf.MaxContainer.Is.Amount)
		cite = append(cite, q.conf.MaxContainer.Source)
	}
	if size.FitsIn(largest) {
		return
	}
	// Hadoop names the first resource that is too large. The maximums of those before it are not at fault.
	exceeded := s.firstExceeded(size, largest)
	cite = append(cite, s.maximumAllocationSources[exceeded:]...)
	code := reason.FairRejectedAMSize
	if !s.oversizeDiagnostic.on {
		code = reason.FairRejectedAMSizeOlder
	}
	s.reject(a, code, cite,
		operand.Amount("am", size),
		operand.Amount("largest", largest),
		operand.Text("type", string(s.dominant.Sees()[exceeded])))
}

// outsideBookings gives the queue of an app that has booked nothing: in a queue of the reservation system, that is
// its default child. Hadoop: resolveReservationQueueName.
func (t *tree) outsideBookings(name string) string {
	path := alloc.UnderRoot(name)
	if declared := t.file.Declared(path); declared != nil && declared.Reservable && t.byPath[path] != nil {
		return name + "." + scenario.ShortName(name) + "-default"
	}
	return name
}

// findOrCreateLeaf returns the app's leaf. If there can be none, it rejects the app and returns nil.
func (s *Scheduler) findOrCreateLeaf(a *cluster.App) *queue {
	if s.byPath[a.Queue] == nil {
		valid := s.checkNewPath(a)
		if !valid {
			s.rejectNewPath(a)
			return nil
		}
		created := s.create(a.Queue, true)
		if created != nil || !s.quietFailure.on {
			s.steadySharesDue = true
		}
	}
	switch q := s.nearest(a.Queue); {
	case q.path == a.Queue && q.leaf:
		return q
	case q.path == a.Queue:
		s.reject(a, reason.FairRejectedParent, s.citePlacementRules())
	case q.leaf:
		s.reject(a, reason.FairRejectedUnderLeaf, s.citePlacementRules(), operand.Text("leaf", q.path))
	default:
		s.reject(a, reason.FairRejectedPolicy, record.Cite{q.conf.Policy.Source, s.file.Resolve(a.Queue, q.conf).Policy.Source},
			operand.Text("parent", q.path),
			operand.Text("policy", string(q.policy)))
	}
	return nil
}

// checkNewPath reports whether Hadoop takes the app's queue as a path. It refuses the run if that passes our own limits.
func (s *Scheduler) checkNewPath(a *cluster.App) (valid bool) {
	if strings.Count(a.Queue, ".") > limit.QueueDepth || len(a.Queue) > alloc.MaxPathLength {
		s.env.Problems.Refuse(a.Spec.At, "the queue of %s passes the limit of %d levels or %d bytes", a.Name, limit.QueueDepth, alloc.MaxPathLength)
		return false
	}
	if len(s.byPath) > limit.Queues {
		s.env.Problems.Refuse(a.Spec.At, "the queue of %s passes the limit of %d queues", a.Name, limit.Queues)
		return false
	}
	return lastInvalidName(a.Queue) < 0
}

// lastInvalidName returns the offset of a path's last name that is empty or has white space around it, or -1.
func lastInvalidName(path string) int {
	last := -1
	offset := 0
	for name := range strings.SplitSeq(path, ".") {
		if name == "" || name != alloc.TrimName(name) {
			last = offset
		}
		offset += len(name) + 1
	}
	return last
}

func (s *Scheduler) rejectNewPath(a *cluster.App) {
	if s.rulesWithParents.on {
		s.reject(a, reason.FairRejectedName, nil)
		return
	}
	s.reject(a, reason.FairRejectedPathOlder, nil, operand.Text("offset", strconv.Itoa(lastInvalidName(a.Queue))))
}

// normalizeRequests raises each request to the minimum, rounds it up to the increment, and cuts it to the maximum.
// Hadoop: FairScheduler.getNormalizedResource.
func (s *Scheduler) normalizeRequests(a *cluster.App, leaf *queue) {
	largest := s.maximumAllocation.MinEach(leaf.conf.MaxContainer.Is.Amount).NonNegative()
	for _, group := range groupsOf(a) {
		asked := group.Spec.Size
		group.Size = calc.Dominant.Normalize(asked, s.minimumAllocation, largest, s.increment)
		if group.Size.Memory == 0 || group.Size.VCores == 0 {
			s.hasZeroSizedRequest = true
		}
		switch {
		case group.Size.IsZero():
			s.env.Problems.Refuse(group.Spec.At, "in %s this container comes to 0 MB and 0 vcores, which Hadoop never allocates", leaf.path)
		case !asked.FitsIn(largest):
			s.env.Problems.Warn(report.Surprise, group.Spec.At, "this request is cut down to %s, the largest container that %s allows; "+
				"a real AM gets an error for asking more", amountText(group.Size), leaf.path)
		case !group.IsAM() && s.refuses(leaf, group.Size):
			s.env.Problems.Warn(report.Unmodelled, group.Spec.At, "the maximum of %s is 0 for a resource that this request needs; "+
				"a real AM gets an error for that, and here it waits", leaf.path)
		}
	}
}

func (s *Scheduler) reject(a *cluster.App, code string, cite record.Cite, operands ...report.Operand) {
	a.State = report.Rejected
	about := record.About{Reason: code, Queue: a.Queue, App: a.Name, User: a.User, Measure: report.ByEach}
	operands = append(operands, operand.Text("id", fmt.Sprintf("application_0_%04d", a.Index+1)))
	s.apps[a.Index].rejection = s.state.Make(nil, about, cite, operands...)
}
