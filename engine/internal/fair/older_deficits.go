package fair

import (
	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// deficits is what the starved leaves may take back under the older preemption. Hadoop has only the sum. Victims are
// put down to each leaf in turn so as to say whom they serve.
type deficits struct {
	sum    resource.Amount
	leaves []leafDeficit
}

type leafDeficit struct {
	leaf   *queue
	amount resource.Amount
}

func (d *deficits) remain() bool { return calc.Dominant.AnyPositive(d.sum) }

// beneficiary is the leaf whose turn it is.
func (d *deficits) beneficiary() *queue { return d.leaves[0].leaf }

func (d *deficits) pay(size resource.Amount) {
	d.sum = d.sum.Sub(size)
	first := &d.leaves[0]
	first.amount = first.amount.Sub(size)
	if len(d.leaves) > 1 && !calc.Dominant.AnyPositive(first.amount) {
		d.leaves = d.leaves[1:]
	}
}

// findDeficits refreshes every leaf's clocks and, if preemption is allowed, lists what the leaves may take back.
// Hadoop: the older FairScheduler.resourceDeficit.
func (p *topDownPreemption) findDeficits(allowed bool) (owed deficits) {
	for _, q := range p.queues() {
		if !q.leaf {
			continue
		}
		q.starvation = report.Starvation{}
		ofMin := p.checkLeaf(q, minShareTest(q), allowed)
		ofShare := p.checkLeaf(q, fairShareTest(q), allowed)
		amount := q.calculator().Max(p.cluster.Total, ofMin, ofShare)
		if amount.IsZero() {
			continue
		}
		owed.sum = owed.sum.Add(amount)
		owed.leaves = append(owed.leaves, leafDeficit{q, amount})
		p.events.Note(&q.whyDeficit, q.aboutBy(reason.FairLeafDeficit, q.measure()), record.Cite{q.conf.Weight.Source, q.conf.Min.Source},
			operand.Amount("deficit", amount),
			operand.Amount("ofMin", ofMin),
			operand.Amount("ofShare", ofShare))
	}
	return owed
}

// starvationTest is one of the two ways in which a leaf can be starved.
type starvationTest struct {
	kind report.StarvationKind
	// Use below the threshold starts the clock, and the deficit then reaches to the whole.
	threshold, whole resource.Amount
	timeoutMs        int64
	// lastMetMs is the leaf's clock for this test.
	lastMetMs *int64
}

func minShareTest(leaf *queue) starvationTest {
	return starvationTest{
		kind:      report.MinShare,
		threshold: leaf.min,
		whole:     leaf.min,
		timeoutMs: leaf.conf.MinTimeoutMs.Is,
		lastMetMs: &leaf.atMinMs,
	}
}

func fairShareTest(leaf *queue) starvationTest {
	return starvationTest{
		kind:      report.FairShare,
		threshold: calc.Scale(leaf.share, float64(leaf.conf.Threshold.Is)),
		whole:     leaf.share,
		timeoutMs: leaf.conf.FairTimeoutMs.Is,
		lastMetMs: &leaf.atShareMs,
	}
}

// checkLeaf runs one of a leaf's clocks, and returns what the leaf lacks once the time is up.
func (p *topDownPreemption) checkLeaf(leaf *queue, test starvationTest, allowed bool) resource.Amount {
	total, calculator := p.cluster.Total, leaf.calculator()
	target := calculator.Min(total, test.threshold, leaf.demand)
	if calculator.Compare(total, leaf.used, target) >= 0 {
		*test.lastMetMs = p.nowMs()
		wantsMore := leaf.uncappedDemand != leaf.used
		if allowed && wantsMore && test.kind == report.FairShare {
			p.explainLeafNotStarved(leaf, target)
		}
		return resource.Amount{}
	}
	short := calculator.Max(total, resource.Amount{}, test.whole.MinEach(leaf.demand).Sub(leaf.used))
	leaf.showEarlier(p.describeShortfall(test.kind, short.NonNegative(), *test.lastMetMs, test.timeoutMs))
	if !allowed {
		return resource.Amount{}
	}
	state := p.checkTimeout(*test.lastMetMs, test.timeoutMs)
	p.explainLeafClock(leaf, test, state, target)
	if state != timedOut {
		return resource.Amount{}
	}
	return short
}

// showEarlier has the report show a shortfall, unless the leaf has one that is due as soon.
func (q *queue) showEarlier(next report.Starvation) {
	shown := q.starvation
	dueEarlier := next.DueMs != neverDue && (shown.DueMs == neverDue || next.DueMs < shown.DueMs)
	if shown.Kind == "" || dueEarlier {
		q.starvation = next
	}
}

func (p *topDownPreemption) explainLeafClock(leaf *queue, test starvationTest, state timeoutState, target resource.Amount) {
	conf := leaf.conf
	operands := p.clockOperands(leaf.used, target, *test.lastMetMs, test.timeoutMs)
	if test.kind == report.MinShare {
		cite := record.Cite{conf.MinTimeoutMs.Source, conf.Min.Source}
		p.events.Note(&leaf.whyMin, leaf.aboutBy(minTimeoutReasons[state], leaf.measure()), cite, operands...)
		return
	}
	cite := record.Cite{conf.FairTimeoutMs.Source, conf.Threshold.Source, conf.Weight.Source}
	p.events.Note(&leaf.whyFair, leaf.aboutBy(leafTimeoutReasons[state], leaf.measure()), cite, operands...)
}

func (p *topDownPreemption) explainLeafNotStarved(leaf *queue, target resource.Amount) {
	p.events.Note(&leaf.whyFair, leaf.aboutBy(reason.FairLeafNotStarved, operand.Ordering(leaf.calculator())),
		record.Cite{leaf.conf.Threshold.Source, leaf.conf.Weight.Source},
		operand.Amount("used", leaf.used),
		operand.Amount("target", target),
		operand.Amount("share", leaf.share),
		operand.Number("threshold", leaf.conf.Threshold.Is),
		operand.Amount("whole", p.cluster.Total))
}
