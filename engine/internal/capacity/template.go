package capacity

import (
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// templateShare is what each leaf from a leaf-queue-template gets of one partition, as long as its parent has it to
// give. Hadoop: GuaranteedOrZeroCapacityOverTimePolicy.
type templateShare struct {
	written *config.Share
	fractions
	// given is the fraction of the partition that the entitled leaves hold together.
	given float32
}

// How far the leaves' guarantees may exceed their parent's.
const overdraft float32 = 0.001

func (s *Scheduler) readTemplate(q *queue) {
	q.template = make([]templateShare, len(s.partitions))
	for _, written := range q.Template {
		q.template[s.partitionOf[written.Label]] = templateShare{written: written, fractions: fractions{capacity: written.Capacity, maxCapacity: written.MaxCapacity}}
	}
	s.divideTemplateResources(q)
}

func (s *Scheduler) divideTemplateResources(q *queue) {
	for p := range q.template {
		t, sh := &q.template[p], &q.shares[p]
		if t.written == nil || sh.written == nil || !sh.written.Absolute {
			continue
		}
		most := sh.written.Max
		if !t.written.Max.IsZero() {
			most = s.calc.Min(s.total, t.written.Max, most)
		}
		t.capacity, t.maxCapacity = s.calc.Divide(s.total, t.written.Min, sh.written.Min), s.calc.Divide(s.total, most, sh.written.Max)
		t.absolute, t.absoluteMax = t.capacity*sh.absolute, t.maxCapacity*sh.absoluteMax
	}
}

func (s *Scheduler) multiplyOutTemplate(q *queue) {
	for p := range q.template {
		q.template[p].multiplyOut(q.shares[p].fractions, 0, s.boot.LegacyMode)
	}
}

func (s *Scheduler) createFromLeafTemplate(a *app, parent *queue, name string) (*queue, *report.Decision) {
	if rejection := tooManyChildren(a, parent); rejection != nil {
		return nil, rejection
	}
	if parent.WithinCapacity {
		var held float32
		for _, child := range parent.children {
			held += child.shares[0].absolute
		}
		if need, has := parent.template[0].absolute+held, parent.shares[0].absolute; need > has {
			return nil, a.decide(reason.ParentGivenOut, cite{parent.WithinCapacitySetting, parent.template[0].written.CapacitySetting},
				operand.Text("parent", parent.Path), operand.Number("need", need), operand.Number("guaranteed", has))
		}
	}
	q := s.addQueue(parent, parent.Create(name, true))
	s.clearEntitlements(q)
	s.multiplyOutTemplate(parent)
	s.divideTemplateResources(parent)
	for p := range parent.template {
		if t := &parent.template[p]; t.written != nil {
			s.setEntitled(q, p, parent.shares[p].absolute-t.given+overdraft >= t.absolute)
		}
	}
	s.updateShares(parent)
	s.noteCreated(a, q)
	return q, nil
}

// clearEntitlements leaves a leaf without any guarantee. Hadoop also writes each label's maximum over the default
// partition's, so the last one stays there.
func (s *Scheduler) clearEntitlements(q *queue) {
	var known []int
	for p := range q.shares {
		if above := &q.parent.shares[p]; above.written != nil || above.touched {
			known = append(known, p)
		}
	}
	hashorder.Sort(known, func(p int) string { return s.partitions[p].name })
	for _, p := range known {
		sh, most := &q.shares[p], q.parent.template[p].maxCapacity
		sh.capacity, sh.absolute, sh.entitled = 0, 0, false
		q.shares[0].maxCapacity, q.shares[0].absoluteMax = most, most*q.parent.shares[0].absoluteMax
	}
}

// setEntitled gives a leaf the template's share or takes it away. A leaf without it has no maximum either, until the
// shares are next worked out.
func (s *Scheduler) setEntitled(q *queue, p int, entitled bool) {
	sh, t, total := &q.shares[p], &q.parent.template[p], s.partitions[p].total
	if entitled {
		sh.fractions, t.given = t.fractions, t.given+t.absolute
	} else {
		if sh.fractions, sh.minimum = (fractions{maxCapacity: t.maxCapacity}), (resource.Amount{}); sh.entitled {
			t.given -= t.absolute
		}
	}
	sh.entitled = entitled
	if sh.guaranteed, sh.max = scale(total, sh.absolute), scale(total, sh.absoluteMax); q.Shares[0].Absolute && sh.absolute > 0 {
		sh.guaranteed = t.written.Min
	}
	s.lineUp(q, p)
	q.changes++
	q.amPass.refused = 0
	s.version++
}

// moveEntitlements takes guarantees from a parent's leaves that have no apps, for those with the oldest apps.
func (s *Scheduler) moveEntitlements(q *queue) {
	s.multiplyOutTemplate(q)
	for p := range q.template {
		t := &q.template[p]
		if t.written == nil {
			continue
		}
		s.env.Budget.Spend(len(q.children))
		var freed float32
		var idle, needy []*queue
		for _, child := range q.children {
			switch entitled := child.shares[p].entitled; {
			case child.Origin != config.FromLeafTemplate:
			case entitled && child.apps == 0:
				idle, freed = append(idle, child), freed+t.absolute
			case !entitled && len(child.inactive)+len(child.active) > 0:
				needy = append(needy, child)
			}
		}
		room := q.shares[p].absolute - t.given + freed + overdraft
		for _, child := range idle {
			s.setEntitled(child, p, false)
		}
		slices.SortFunc(needy, func(a, b *queue) int { return a.oldestApp() - b.oldestApp() })
		for i := 0; t.absolute > 0 && i < min(len(needy), int(calc.Int(math.Floor(float64(room/t.absolute))))); i++ {
			s.setEntitled(needy[i], p, true)
		}
	}
}

// warnOfMixedLeaves warns of a fault of Hadoop's that is not copied. A leaf that has lost an absolute guarantee and
// regained it counts as a percentage, and one of those after the last absolute leaf stops the ResourceManager.
func (s *Scheduler) warnOfMixedLeaves(q *queue) {
	if !q.Managed {
		return
	}
	var absolute bool
	var regained *queue
	for _, child := range q.children {
		if sh := &child.shares[0]; !sh.minimum.IsZero() {
			absolute, regained = true, nil
		} else if sh.capacity > 0 {
			regained = child
		}
	}
	if absolute && regained != nil {
		s.env.Problems.Warn(report.Unmodelled, q.template[0].written.CapacitySetting.At,
			"%s has regained an absolute guarantee, so Hadoop 3.4.2 takes the leaves of %s to mix modes and stops with a fatal error; yarnlab goes on",
			regained.Path, q.Path)
	}
}

func (q *queue) oldestApp() int {
	oldest := math.MaxInt32
	for _, a := range slices.Concat(q.inactive, q.active) {
		oldest = min(oldest, a.id)
	}
	return oldest
}
