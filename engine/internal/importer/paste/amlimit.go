package paste

import (
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// The Capacity Scheduler's two AM limits, worked backwards. Hadoop: AbstractLeafQueue.calculateAndGetAMResourceLimitPerPartition
// and getUserAMResourceLimitPerPartition.

const usualAMPercent = 0.1

// completeAMLimit makes up the figures of a diagnostic that was cut short.
func (p *planner) completeAMLimit(d *diagnostic) {
	isWhole := d.request.Memory > 0 && (d.amLimit.Memory > 0 || d.hasZeroLimit) && d.amUsed.Memory > 0
	if d.request.Memory == 0 {
		d.request = resource.Of(p.roundUp(usualAM.Memory), 1)
	}
	// A limit of 0 says nothing of the cluster's size either, so this one stands in until fitAMLimits.
	if d.amLimit.Memory == 0 {
		d.amLimit = resource.Of(2*d.request.Memory, 1)
	}
	if d.ownAMLimit.Memory == 0 {
		d.ownAMLimit = d.amLimit
		if d.cause == userAMLimit {
			d.ownAMLimit.Memory = p.roundUp(d.amLimit.Memory / 2)
		}
	}
	if d.amUsed.Memory == 0 {
		count := max(d.ownAMLimit.Memory/d.request.Memory, 1)
		if d.cause == queueAMLimit {
			count = max(d.amLimit.Memory/d.request.Memory, 1)
		}
		d.amUsed = scale(d.request, float64(count))
	}
	if !isWhole {
		p.assume("the figures that the diagnostic lacks are made up: an AM of %d MB, a limit of %d MB, and %d MB of AMs running",
			d.request.Memory, d.amLimit.Memory, d.amUsed.Memory)
	}
}

// amPercent is the queue's maximum-am-resource-percent, and whether the given files set it.
func (p *planner) amPercent(q *queue) (percent float64, isGiven bool) {
	for _, key := range []string{setting.QueueMaximumAMPercent.Name(q.path), setting.MaximumAMPercent.Key} {
		if percent, ok := p.givenNumber(key); ok && percent > 0 {
			return percent, true
		}
	}
	return usualAMPercent, false
}

// amBaseShare is the part of an idle partition that the queue's AM limit is taken of.
func amBaseShare(q *queue) float64 {
	if q.partition() != "" {
		return q.absoluteShare()
	}
	return q.absoluteMax()
}

func (p *planner) needOfAMLimit(q *queue) need {
	d := q.wait
	percent, _ := p.amPercent(q)
	const leastShare = 0.0001
	factor := 1 / max(percent*amBaseShare(q), leastShare)
	size := scale(d.amLimit, factor)
	// The limit is rounded up, so a size that is rounded down still gives it.
	size.Memory = p.roundDown(size.Memory)
	if p.countsVCores {
		size.VCores = int64(min(float64(d.amLimit.VCores)*factor+1e-6, float64(size.VCores)))
	} else {
		size.VCores = 0
	}
	size = p.withVCores(size).MaxEach(d.amUsed).MaxEach(d.request)
	why := "the cluster is one node of " + digits(size.Memory) + " MB, at which a maximum-am-resource-percent of " + decimal(percent) +
		" gives the AM limit"
	if d.hasZeroLimit {
		why = "the cluster is one node of " + digits(size.Memory) + " MB"
	}
	return need{label: d.partition, size: size, why: why}
}

// addRunningAMs makes the AMs that hold the diagnostic's usage. The apps that are listed as running are among them.
func (p *planner) addRunningAMs(q *queue) {
	const mostApps = 5000
	d := q.wait
	count := d.amUsed.VCores
	if p.countsVCores {
		count = min(count, (d.amUsed.Memory+d.request.Memory-1)/d.request.Memory)
	}
	listed := q.running
	count = max(min(count, mostApps), int64(len(listed)))
	// ownPart is the least that the waiting app's user must hold to be at the user's limit.
	var ownPart resource.Amount
	if d.cause == userAMLimit {
		ownPart = d.ownAMLimit.Sub(d.request).Add(resource.Of(1, 1))
		if d.amUsed.Memory < ownPart.Memory {
			ownPart.Memory = d.amUsed.Memory
		}
	}
	for _, ams := range p.divide(d.amUsed, count) {
		for ; ams.Count > 0 && len(listed) > 0; ams.Count-- {
			listed[0].AM = ams.Size
			q.held = q.held.Add(ams.Size)
			if listed[0].User == q.waiter.user() {
				ownPart = ownPart.Sub(ams.Size)
			}
			listed = listed[1:]
		}
		own := min(max(ownPart.Memory+ams.Size.Memory-1, 0)/ams.Size.Memory, ams.Count)
		ownPart.Memory -= own * ams.Size.Memory
		p.addRunning(q, q.waiter.user(), Containers{own, ams.Size})
		p.addRunning(q, otherUser, Containers{ams.Count - own, ams.Size})
	}
	p.assume("the AMs that run in %s are alike, and run for ever", q.path)
}

// fitAMLimits sets what makes the queue's two AM limits the stated ones, or says that the given files make others.
func (p *planner) fitAMLimits(q *queue) {
	d := q.wait
	total := float64(p.sizes[d.partition].Memory)
	guarantee := total * q.absoluteShare()
	base := total * amBaseShare(q)
	percent, isGiven := p.amPercent(q)
	if d.hasZeroLimit {
		p.fitZeroLimit(q)
		return
	}
	if !p.gives(base*percent, d.amLimit) {
		if isGiven || p.given.HasQueues || base == 0 {
			p.problems.Warn(report.Surprise, d.at, "the diagnostic states an AM limit of %d MB, which these queues and nodes do not give while "+
				"the cluster is idle; other queues' use lowers it, or the cluster has other settings", d.amLimit.Memory)
			return
		}
		percent = p.factorFor(base, d.amLimit)
		q.set("maximum-am-resource-percent", decimal(percent))
		p.assume("%s has a maximum-am-resource-percent of %s, which gives its AM limit", q.path, decimal(percent))
	}
	usual := min(guarantee*percent, float64(d.amLimit.Memory))
	if !p.given.HasQueues && usual > 0 && !p.gives(usual, d.ownAMLimit) {
		factor := decimal(p.factorFor(guarantee*percent, d.ownAMLimit))
		q.set("user-limit-factor", factor)
		p.assume("%s has a user-limit-factor of %s, which gives a user's AM limit", q.path, factor)
	}
}

func (p *planner) fitZeroLimit(q *queue) {
	p.problems.Warn(report.Note, q.wait.at, "an AM limit of 0 lets one app run at a time: the queue has no capacity in the partition, "+
		"the partition had no nodes, or maximum-am-resource-percent is 0")
	if !p.given.HasQueues {
		q.set("maximum-am-resource-percent", "0")
		p.assume("%s has a maximum-am-resource-percent of 0", q.path)
	}
}

// letActivate raises the AM limits of a queue in which an app is known to be past them.
func (p *planner) letActivate(q *queue) {
	percent, isGiven := p.amPercent(q)
	if isGiven || p.given.HasQueues || q.held.IsZero() {
		return
	}
	// An unmanaged app counts as an AM of the minimum size.
	needed := p.minimum
	for _, app := range slices.Concat(q.running, p.waiting) {
		if app.Queue == q.path {
			needed += app.AM.Memory
		}
	}
	guarantee := float64(p.sizes[q.partition()].Memory) * q.absoluteShare()
	if float64(needed) > guarantee*percent {
		raised := decimal(min(math.Ceil(float64(needed)/guarantee*10)/10, 1))
		q.set("maximum-am-resource-percent", raised)
		p.assume("%s has a maximum-am-resource-percent of %s, since the app is activated", q.path, raised)
	}
}

// gives reports whether an amount of memory is rounded up to a limit.
func (p *planner) gives(memory float64, limit resource.Amount) bool {
	return p.roundUp(int64(memory+0.5)) == limit.Memory
}

// factorFor is the shortest decimal by which base gives a limit.
func (p *planner) factorFor(base float64, limit resource.Amount) float64 {
	exact := float64(limit.Memory) / base
	for unit := 1.0; unit < 1e7; unit *= 10 {
		factor := math.Floor(exact*unit+1e-9) / unit
		if p.gives(base*factor, limit) {
			return factor
		}
	}
	return exact
}
