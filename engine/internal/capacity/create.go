package capacity

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// create makes the leaf that an app names and that does not exist, or says why the app is rejected.
// Hadoop: createQueue.
func (m *queueManager) create(a *app) (q *queue, rejection *report.Decision) {
	parts := strings.Split(a.Queue, ".")
	parent, missing := m.nearestAncestor(parts)
	if parent == nil || slices.Contains(parts, "") || !parent.createsLevels(len(missing)) {
		return nil, m.rejectUnknown(a)
	}
	return m.createUnder(a, parent, missing)
}

// createUnder makes the queues of these names, each under the last.
func (m *queueManager) createUnder(a *app, parent *queue, missing []string) (q *queue, rejection *report.Decision) {
	tooMany := len(m.byPath)+len(missing) > limit.Queues
	tooDeep := strings.Count(parent.Path, ".")+len(missing) > limit.QueueDepth
	if tooMany || tooDeep {
		m.env.Problems.Refuse(a.Spec.At, "creating %s would pass the limit of %d queues or of %d levels",
			a.Queue, limit.Queues, limit.QueueDepth)
		return nil, m.decide(a, reason.QueueUnknown, nil)
	}
	if parent.Managed {
		return m.createFromLeafTemplate(a, parent, missing[0])
	}
	return m.createFlexibly(a, parent, missing)
}

// nearestAncestor finds the deepest queue on a path, and returns the parts of the path that follow it.
func (m *queueManager) nearestAncestor(parts []string) (ancestor *queue, missing []string) {
	for levels := min(len(parts)-1, limit.QueueDepth); levels > 0; levels-- {
		if q := m.find(strings.Join(parts[:levels], ".")); q != nil {
			return q, parts[levels:]
		}
	}
	return nil, nil
}

func (q *queue) createsLevels(levels int) bool { return q.Flexible || q.Managed && levels == 1 }

// The search for a likely name reads every queue's, so it is made for this many apps at most.
const maxSuggestions = 20

// rejectUnknown rejects an app whose queue's name leads to no queue, or to several.
func (m *queueManager) rejectUnknown(a *app) *report.Decision {
	if m.Ambiguous(a.Queue) {
		m.env.Problems.Warn(report.Surprise, a.Spec.QueueAt,
			"several queues are named %s, so Hadoop rejects the app; write the full path", a.Queue)
		return m.decide(a, reason.QueueAmbiguous, nil)
	}
	if q := m.byPath[a.Queue]; q != nil {
		m.env.Problems.Warn(report.Surprise, a.Spec.QueueAt, "%s knows a queue only by its short name, and rejects an app sent to %s; write %s",
			m.env.Scenario.Without(setting.FullQueuePaths), q.Path, q.Name)
		return m.decide(a, reason.QueueUnknown, record.Cite{m.has.FullPaths.Setting})
	}
	m.warnOfUnknownQueue(a)
	return m.decide(a, reason.QueueUnknown, record.Cite{m.root.ChildrenSetting})
}

func (m *queueManager) warnOfUnknownQueue(a *app) {
	const message = "there is no queue %s, so Hadoop rejects the app%s"
	if a.Spec.Queue == "" {
		m.env.Problems.Warn(report.Surprise, a.Spec.At, message, a.Queue, "; the app names none and no mapping places it")
		return
	}
	m.unknownQueues++
	if m.unknownQueues > maxSuggestions {
		return
	}
	var names []string
	for _, q := range m.queues() {
		names = append(names, m.keyOf(q), q.Name)
	}
	m.env.Problems.Warn(report.Surprise, a.Spec.QueueAt, message, a.Queue, phrase.Hint(a.Queue, names))
}

// checkChildCount rejects an app whose queue would be one too many for its parent.
func (m *queueManager) checkChildCount(a *app, parent *queue) *report.Decision {
	if len(parent.children) < parent.MaxChildren.N {
		return nil
	}
	code := reason.TooManyQueues
	if parent.Managed {
		code = reason.TooManyLeaves
	}
	return m.decide(a, code, record.Cite{parent.MaxChildren.Setting},
		operand.Text("parent", parent.Path),
		operand.Number("queues", len(parent.children)), operand.Number("limit", parent.MaxChildren.N))
}

// createFromLeafTemplate is auto-create-child-queue. Hadoop: ManagedParentQueue.addChildQueue.
func (m *queueManager) createFromLeafTemplate(a *app, parent *queue, name string) (*queue, *report.Decision) {
	if rejection := m.checkChildCount(a, parent); rejection != nil {
		return nil, rejection
	}
	if parent.WithinCapacity {
		var given float32
		for _, child := range parent.children {
			given += child.shares[0].absolute
		}
		need := parent.template[0].absolute + given
		guaranteed := parent.shares[0].absolute
		if need > guaranteed {
			cite := record.Cite{parent.WithinCapacitySetting, parent.template[0].written.CapacitySetting}
			return nil, m.decide(a, reason.ParentGivenOut, cite,
				operand.Text("parent", parent.Path), operand.Number("need", need), operand.Number("guaranteed", guaranteed))
		}
	}
	q := m.addQueue(parent, parent.Create(name, true))
	m.templates.entitleNew(q)
	if m.has.Weights.On || q.Shares[0].Absolute {
		m.capacities.update(parent)
	} else {
		m.capacities.updateMaxApps(q)
	}
	m.noteCreated(a, q)
	return q, nil
}

// createFlexibly is auto-queue-creation-v2, which makes the missing parents too.
func (m *queueManager) createFlexibly(a *app, parent *queue, names []string) (*queue, *report.Decision) {
	declared := parent
	depth := len(names)
	for declared.Origin != config.Declared {
		declared = declared.parent
		depth++
	}
	if most := declared.MaxDepth; depth > most.N {
		return nil, m.decide(a, reason.TooDeepToCreate, record.Cite{most.Setting},
			operand.Text("parent", declared.Path), operand.Number("levels", depth), operand.Number("limit", most.N))
	}
	for i, name := range names {
		if rejection := m.checkChildCount(a, parent); rejection != nil {
			rejection.Operands = append(rejection.Operands, operand.Text("child", parent.Path+"."+name))
			return nil, rejection
		}
		siblingsLackWeights := len(parent.children) > 0 && !slices.ContainsFunc(parent.children, (*queue).hasWeight)
		if m.boot.LegacyMode && siblingsLackWeights {
			return nil, m.decide(a, reason.SiblingsLackWeights, record.Cite{m.capacitySetting(parent.children[0], 0)},
				operand.Text("parent", parent.Path))
		}
		isLeaf := i == len(names)-1
		child := m.addQueue(parent, parent.Create(name, isLeaf))
		m.capacities.update(parent)
		parent = child
	}
	m.noteCreated(a, parent)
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

func (m *queueManager) noteCreated(a *app, q *queue) {
	a.Queue = q.Path
	created := m.decide(a, reason.QueueCreated, record.Cite{m.capacitySetting(q, 0)}, operand.Text("parent", q.parent.Path))
	a.notes = append(a.notes, created)
}
