package capacity

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// create makes the leaf that an app names and that does not exist, or says why the app is rejected.
func (s *Scheduler) create(a *app) (*queue, *report.Decision) {
	if s.Ambiguous(a.Queue) {
		s.env.Problems.Warn(report.Surprise, a.Spec.QueueAt, "several queues are named %s, so Hadoop rejects the app; write the full path", a.Queue)
		return nil, a.decide(reason.QueueAmbiguous, nil)
	}
	parts := strings.Split(a.Queue, ".")
	var parent *queue
	existing := min(len(parts), limit.QueueDepth+1)
	for ; parent == nil && existing > 1; existing-- {
		parent = s.find(strings.Join(parts[:existing-1], "."))
	}
	missing := parts[existing:]
	switch {
	case parent == nil, slices.Contains(parts, ""), !parent.Flexible && (!parent.Managed || len(missing) > 1):
		s.warnOfUnknownQueue(a)
		return nil, a.decide(reason.QueueUnknown, cite{s.root.ChildrenSetting})
	case len(s.byPath)+len(missing) > limit.Queues, strings.Count(parent.Path, ".")+len(missing) > limit.QueueDepth:
		s.env.Problems.Refuse(a.Spec.At, "creating %s would pass the limit of %d queues or of %d levels", a.Queue, limit.Queues, limit.QueueDepth)
		return nil, a.decide(reason.QueueUnknown, nil)
	case parent.Managed:
		return s.createFromLeafTemplate(a, parent, missing[0])
	}
	return s.createFlexibly(a, parent, missing)
}

// The search for a likely name reads every queue's, so it is made for this many apps at most.
const maxSuggestions = 20

func (s *Scheduler) warnOfUnknownQueue(a *app) {
	at, hint := a.Spec.QueueAt, ""
	if a.Spec.Queue == "" {
		at, hint = a.Spec.At, "; the app names none and no mapping places it"
	} else if s.unknownQueues++; s.unknownQueues <= maxSuggestions {
		var names []string
		for _, q := range s.queues() {
			names = append(names, q.Path, q.Name)
		}
		hint = phrase.Hint(a.Queue, names)
	} else {
		return
	}
	s.env.Problems.Warn(report.Surprise, at, "there is no queue %s, so Hadoop rejects the app%s", a.Queue, hint)
}

func tooManyChildren(a *app, parent *queue) *report.Decision {
	if len(parent.children) < parent.MaxChildren.N {
		return nil
	}
	code := reason.TooManyQueues
	if parent.Managed {
		code = reason.TooManyLeaves
	}
	return a.decide(code, cite{parent.MaxChildren.Setting},
		operand.Text("parent", parent.Path), operand.Number("queues", len(parent.children)), operand.Number("limit", parent.MaxChildren.N))
}

func (s *Scheduler) createFlexibly(a *app, parent *queue, names []string) (*queue, *report.Decision) {
	declared, depth := parent, len(names)
	for ; declared.Origin != config.Declared; declared = declared.parent {
		depth++
	}
	if most := declared.MaxDepth; depth > most.N {
		return nil, a.decide(reason.TooDeepToCreate, cite{most.Setting},
			operand.Text("parent", declared.Path), operand.Number("levels", depth), operand.Number("limit", most.N))
	}
	for i, name := range names {
		if rejection := tooManyChildren(a, parent); rejection != nil {
			rejection.Operands = append(rejection.Operands, operand.Text("child", parent.Path+"."+name))
			return nil, rejection
		}
		if s.boot.LegacyMode && len(parent.children) > 0 && !slices.ContainsFunc(parent.children, (*queue).hasWeight) {
			return nil, a.decide(reason.SiblingsLackWeights, cite{s.capacitySetting(parent.children[0], 0)}, operand.Text("parent", parent.Path))
		}
		child := s.addQueue(parent, parent.Create(name, i == len(names)-1))
		s.updateShares(parent)
		parent = child
	}
	s.noteCreated(a, parent)
	return parent, nil
}

func (q *queue) hasWeight() bool {
	for p := range q.shares {
		if q.shares[p].weight >= 0 {
			return true
		}
	}
	return false
}

func (s *Scheduler) noteCreated(a *app, q *queue) {
	a.Queue = q.Path
	a.notes = append(a.notes, a.decide(reason.QueueCreated, cite{s.capacitySetting(q, 0)}, operand.Text("parent", q.parent.Path)))
}
