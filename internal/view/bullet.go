package view

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// bullet lays out one queue's bar. Its length is what the queue uses, and the track behind it ends at the
// queue's maximum. A parent shows its own figures, which need not be the sum of its children's.
func (s *scene) bullet(q *report.Queue, scale int64) []mark {
	value := func(f *queueFigure) int64 { return max(s.unit.of(f.amount(q)), 0) }
	point := func(shape shape, f *queueFigure) mark {
		if f.of(q) == nil {
			return shape.at(-1)
		}
		return shape.at(value(f))
	}
	used := value(usedFigure)
	// The policy's figures are from before the step's kills, so its bracket ends where the bar then did.
	usedBefore := used + s.unit.of(takenNow(q))
	own := value(guaranteedFigure)
	protected := value(untouchableFigure)
	exposed := value(preemptableFigure)
	promise, target := point(tick, guaranteedFigure), point(caret, idealFigure)
	if q.Fair != nil {
		own = value(shareFigure)
		exposed = used
		if !q.Preemptable {
			protected = used
		}
		if !s.unit.isMemory() && own == 0 {
			// Only drf divides more than memory, so without a share of another resource none of it is in excess.
			own = used
		}
		promise = point(tick, steadyFigure)
		target = point(caret, shareFigure)
	}
	ownEnd := min(own, used)
	protectedEnd := min(ownEnd+protected, used)
	exposedEnd := min(protectedEnd+exposed, used)
	return slices.Concat(
		[]mark{
			track.span(0, value(maxFigure)),
			held.span(0, ownEnd),
			untouchable.span(ownEnd, protectedEnd),
			preemptable.span(protectedEnd, exposedEnd),
			unclassed.span(exposedEnd, used),
		},
		request(asked, used, value(pendingFigure), scale),
		[]mark{dead.span(used, usedBefore), toTake.span(usedBefore-value(takeFigure), usedBefore)},
		[]mark{minimum.span(0, value(minFigure)), promise, target},
	)
}

// legendKey explains one shape, by a term of the glossary.
type legendKey struct {
	shape       shape
	term, label string
}

// queueKeys lists the shapes that the tree's bars may hold.
func (s *scene) queueKeys() []legendKey {
	keys := []legendKey{{held, "used", "used"}}
	add := func(wanted bool, shape shape, term, label string) {
		if wanted {
			keys = append(keys, legendKey{shape, term, label})
		}
	}
	fair, policy := shareFigure.appliesTo(s.queues), idealFigure.appliesTo(s.queues)
	add(slices.Contains(headline(s.queues, false), untouchableFigure), untouchable, "untouchable", "untouchable extra")
	add(policy, preemptable, "preemptable", "preemptable extra")
	hasUnclassed := func(q *report.Queue) bool {
		classed := guaranteedFigure.amount(q).Add(untouchableFigure.amount(q)).Add(preemptableFigure.amount(q))
		return s.unit.of(q.Used) > s.unit.of(classed)
	}
	add(policy && slices.ContainsFunc(s.queues, hasUnclassed), unclassed, "", "counted as neither")
	add(!fair && !policy, unclassed, "", "borrowed")
	add(fair, preemptable, "fair share", "above its share")
	isProtected := func(q *report.Queue) bool { return q.Fair != nil && !q.Preemptable }
	add(slices.ContainsFunc(s.queues, isProtected), untouchable, "untouchable", "above it, and protected")
	add(true, asked, "pending", "pending")
	add(!fair, tick, "guaranteed", "guaranteed")
	add(fair, tick, "steady", "steady share")
	add(policy, caret, "ideal", "ideal")
	add(fair, caret, "fair share", "fair share")
	add(policy, toTake, "to take", "to take")
	add(slices.ContainsFunc(s.queues, hasLostNow), dead, "killed", "just killed")
	add(minFigure.occursIn(s.queues), minimum, "minimum", "minimum")
	return keys
}
