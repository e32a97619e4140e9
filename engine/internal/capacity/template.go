package capacity

import (
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// leafTemplates hands out the guarantees of leaves made from a leaf-queue-template. Each gets the template's whole
// share as long as its parent has that to give, and otherwise nothing. Hadoop: GuaranteedOrZeroCapacityOverTimePolicy.
type leafTemplates struct {
	*state
	ams *amAdmission
}

// templateShare is what each such leaf gets of one partition.
type templateShare struct {
	written *config.Share
	fractions
	// writtenPart is the fraction of the partition that is written for it. Without YARN-7574 no leaf is given that on a label.
	writtenPart float32
	// given is the fraction of the partition that the entitled leaves hold together.
	given float32
	// knownAtRefresh says that the parent had figures for the partition when it last got its settings.
	knownAtRefresh bool
}

// tolerance is by how much the leaves' guarantees may exceed their parent's.
func (lt *leafTemplates) tolerance() float32 {
	if lt.has.CapacityVectors.On {
		return 0.001
	}
	return 0.0001
}

func (lt *leafTemplates) read(parent *queue) {
	parent.template = make([]templateShare, len(lt.partitions))
	for _, written := range parent.Template {
		p := lt.partitionOf[written.Label]
		parent.template[p] = templateShare{
			written:     written,
			fractions:   fractions{capacity: written.Capacity, maxCapacity: written.MaxCapacity},
			writtenPart: written.Capacity * parent.shares[p].absolute,
		}
	}
	if !lt.has.TemplateLabels.On {
		for p := range parent.template {
			parent.template[p].fractions = parent.template[0].fractions
		}
	}
	if !lt.has.Weights.On {
		lt.multiplyOut(parent)
	}
	lt.divideResources(parent)
}

// divideResources derives the fractions of a template that is written in resources.
func (lt *leafTemplates) divideResources(parent *queue) {
	for p := range parent.template {
		template := &parent.template[p]
		above := &parent.shares[p]
		inResources := template.written != nil && above.written != nil && above.written.Absolute
		if !inResources || !lt.has.AbsoluteTemplates.On {
			continue
		}
		most := above.written.Max
		if !template.written.Max.IsZero() {
			most = lt.calc.Min(lt.total, template.written.Max, most)
		}
		template.capacity = lt.calc.Divide(lt.total, template.written.Min, above.written.Min)
		template.maxCapacity = lt.calc.Divide(lt.total, most, above.written.Max)
		template.absolute = template.capacity * above.absolute
		template.absoluteMax = template.maxCapacity * above.absoluteMax
	}
}

func (lt *leafTemplates) multiplyOut(parent *queue) {
	for p := range parent.template {
		parent.template[p].multiplyOut(parent.shares[p].fractions, 0, lt.boot.LegacyMode)
	}
}

// followParent brings the template up to its parent's shares. Before weights it stayed as it was read.
func (lt *leafTemplates) followParent(parent *queue) {
	if lt.has.Weights.On {
		lt.multiplyOut(parent)
	}
}

// entitleNew gives a new leaf its guarantee wherever the parent has enough left.
func (lt *leafTemplates) entitleNew(q *queue) {
	lt.clearEntitlements(q)
	lt.followParent(q.parent)
	lt.divideResources(q.parent)
	for p := range q.parent.template {
		if template := &q.parent.template[p]; lt.decidesIn(q.parent, p) {
			left := q.parent.shares[p].absolute - template.given + lt.tolerance()
			lt.entitle(q, p, left >= template.absolute)
		}
	}
}

// decidesIn reports whether a parent hands out guarantees by what it has left in this partition.
func (lt *leafTemplates) decidesIn(parent *queue, p int) bool {
	return parent.template[p].written != nil && (p == 0 || lt.has.TemplateLabels.On)
}

// entitle carries out a decision. Without YARN-7574, that of the default partition holds for all of the parent's labels,
// but a refusal reaches only those that the parent had at the last refresh.
func (lt *leafTemplates) entitle(q *queue, decidedIn int, entitled bool) {
	for p := range q.shares {
		reaches := q.parent.template[p].knownAtRefresh
		if entitled {
			reaches = lt.isKnown(&q.parent.shares[p])
		}
		follows := reaches && !lt.has.TemplateLabels.On
		if p == decidedIn || follows {
			lt.setEntitled(q, p, entitled)
		}
	}
}

// isKnown reports whether Hadoop keeps figures for the queue in this partition.
func (lt *leafTemplates) isKnown(share *queueShare) bool {
	if !lt.has.Weights.On {
		return share.hasFractions
	}
	return share.written != nil || share.touched
}

// noteKnown records the partitions that a parent has figures for as it gets its settings.
func (lt *leafTemplates) noteKnown(parent *queue) {
	for p := range parent.template {
		parent.template[p].knownAtRefresh = lt.isKnown(&parent.shares[p])
	}
}

// clearEntitlements leaves a leaf without any guarantee. Hadoop also writes each label's maximum over the default
// partition's, so the last one stays there.
func (lt *leafTemplates) clearEntitlements(q *queue) {
	var known []int
	for p := range q.shares {
		if lt.isKnown(&q.parent.shares[p]) {
			known = append(known, p)
		}
	}
	hashorder.Sort(known, func(p int) string { return lt.partitions[p].name })
	for _, p := range known {
		share := &q.shares[p]
		share.capacity = 0
		share.absolute = 0
		share.entitled = false
		most := q.parent.template[p].maxCapacity
		q.shares[0].maxCapacity = most
		q.shares[0].absoluteMax = most * q.parent.shares[0].absoluteMax
	}
}

// setEntitled gives a leaf the template's share or takes it away. Since weights, a leaf without it has no maximum
// either until the shares are next worked out. Before them, the leaf is brought up to date at once.
func (lt *leafTemplates) setEntitled(q *queue, p int, entitled bool) {
	share := &q.shares[p]
	template := &q.parent.template[p]
	if entitled {
		share.fractions = template.fractions
		template.given += template.absolute
	} else {
		share.fractions = fractions{maxCapacity: template.maxCapacity}
		share.minimum = resource.Amount{}
		if share.entitled {
			template.given -= template.absolute
		}
	}
	share.entitled = entitled
	if !lt.has.Weights.On {
		share.multiplyOut(q.parent.shares[p].fractions, 0, true)
	}
	share.guaranteed = scale(lt.partitions[p].total, share.absolute)
	share.max = scale(lt.partitions[p].total, share.absoluteMax)
	if q.Shares[0].Absolute && share.absolute > 0 {
		share.guaranteed = template.written.Min
	}
	q.amAdmissionChanged()
	if !lt.has.Weights.On {
		lt.updateUsedCapacity(q, p)
		lt.ams.activate(q)
	}
	lt.rankChanged(q, p)
	q.changes.note()
	lt.changes.note()
}

// moveEntitlements takes guarantees from a parent's leaves that have no apps, for those with the oldest apps.
// Hadoop: computeQueueManagementChanges.
func (lt *leafTemplates) moveEntitlements(parent *queue) {
	lt.followParent(parent)
	for p := range parent.template {
		if lt.decidesIn(parent, p) {
			lt.moveEntitlementsIn(parent, p)
		}
	}
}

func (lt *leafTemplates) moveEntitlementsIn(parent *queue, p int) {
	lt.env.Budget.Spend(len(parent.children))
	template := &parent.template[p]
	var freed float32
	var idle, waiting []*queue
	for _, child := range parent.children {
		if child.Origin != config.FromLeafTemplate {
			continue
		}
		switch entitled := child.shares[p].entitled; {
		case entitled && child.apps == 0:
			idle = append(idle, child)
			freed += template.absolute
		case !entitled && len(child.inactive)+len(child.active) > 0:
			waiting = append(waiting, child)
		}
	}
	left := parent.shares[p].absolute - template.given + freed + lt.tolerance()
	for _, child := range idle {
		lt.entitle(child, p, false)
	}
	places := 0
	if template.absolute > 0 {
		places = javaInt(left / template.absolute)
	}
	slices.SortFunc(waiting, func(a, b *queue) int { return a.oldestApp() - b.oldestApp() })
	for i := range min(len(waiting), places) {
		lt.entitle(waiting[i], p, true)
	}
}

func (q *queue) oldestApp() int {
	oldest := math.MaxInt32
	for _, a := range slices.Concat(q.inactive, q.active) {
		oldest = min(oldest, a.id)
	}
	return oldest
}

// warnOfMixedLeaves warns of a fault of Hadoop's that is not copied. A leaf that has lost an absolute guarantee and
// regained it counts as a percentage, and one of those after the last absolute leaf stops the ResourceManager.
func (c *capacities) warnOfMixedLeaves(parent *queue) {
	if !parent.Managed {
		return
	}
	var anyAbsolute bool
	var regained *queue
	for _, child := range parent.children {
		switch share := &child.shares[0]; {
		case !share.minimum.IsZero():
			anyAbsolute = true
			regained = nil
		case share.capacity > 0:
			regained = child
		}
	}
	if anyAbsolute && regained != nil {
		c.env.Problems.Warn(report.Unmodelled, parent.template[0].written.CapacitySetting.At,
			"%s has regained an absolute guarantee, so Hadoop %s takes the leaves of %s to mix modes "+
				"and stops with a fatal error; yarnlab goes on", regained.Path, c.env.Scenario.Release(), parent.Path)
	}
}
