package paste

import (
	"cmp"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

func (p *planner) planCapacity() {
	for _, q := range p.queues {
		if q.waitsFor(queueAMLimit, userAMLimit) {
			p.completeAMLimit(q.wait)
		}
	}
	if !p.given.HasQueues {
		// The list grows as queues for the rest are added.
		for i := 0; i < len(p.queues) && p.problems.Err() == nil; i++ {
			p.shareOut(p.queues[i])
		}
	}
	p.planNodes(p.capacityNeeds())
	p.addListedApps()
	for _, q := range p.queues {
		if q.waitsFor(queueAMLimit, userAMLimit) {
			p.addRunningAMs(q)
		}
	}
	p.sizeOtherAMs(p.statedUse)
	for _, q := range p.leaves() {
		p.fill(q, q.partition(), p.statedUse(q))
	}
	p.fillAllocated(hasStatedUse)
	for _, q := range p.queues {
		switch {
		case q.waitsFor(queueAMLimit, userAMLimit):
			p.fitAMLimits(q)
		case q.waitsFor(noRoom):
			p.takeTheRoom(q)
			p.letActivate(q)
		}
	}
	if len(p.labels()) > 0 {
		p.setSite(setting.NodeLabelsEnabled.Key, "true")
	}
	if !p.given.HasQueues {
		p.writeProperties()
	}
}

// shareOut gives a queue's children their shares: those that the ticket states, and like parts of the rest.
func (p *planner) shareOut(parent *queue) {
	children := parent.children
	if len(children) == 0 || p.shareByWeight(children) {
		return
	}
	rest := 1.0
	var open []*queue
	for _, q := range children {
		if p.takeStatedShare(q) {
			rest -= q.share
		} else {
			open = append(open, q)
		}
	}
	// The command rounds each figure to a tenth of a percent.
	rounding := 0.0005*float64(len(children)) + 1e-9
	last := children[len(children)-1]
	switch {
	case rest < -rounding:
		p.problems.Refuse(last.at, "these queues add up to %s%%, so they are not all children of %s; "+
			"paste those of one parent, or the output of yarn queue -list all", decimal((1-rest)*100), parent.path)
	case len(open) == 0 && rest <= rounding:
		largest := slices.MaxFunc(children, func(a, b *queue) int { return cmp.Compare(a.share, b.share) })
		largest.share += rest
		largest.maxShare = max(largest.maxShare, largest.share)
	case len(open) == 0:
		p.addRest(parent, rest)
	case len(open) == 1 && open[0].waitsFor(queueAMLimit, userAMLimit) && open[0].partition() == "":
		// With Hadoop's defaults, the queue's AM limit is a part of its maximum and a user's the same part of its guarantee.
		d := open[0].wait
		open[0].share = min(max(rest, 0), float64(d.ownAMLimit.Memory)/float64(d.amLimit.Memory))
		if left := rest - open[0].share; left > rounding {
			p.assume("%s has a capacity of %s%%, which gives a user the lower AM limit", open[0].path, decimal(open[0].share*100))
			p.addRest(parent, left)
		} else {
			open[0].share = max(rest, 0)
		}
	default:
		p.shareAlike(open, max(rest, 0))
	}
}

func (p *planner) shareAlike(queues []*queue, share float64) {
	for _, q := range queues {
		q.share = share / float64(len(queues))
		if len(queues) > 1 {
			p.assume("queues whose capacity is not told have like parts")
		}
		// The AM limit of a queue that may grow depends on what the others hold.
		if q.waitsFor(queueAMLimit, userAMLimit) && q.share > 0 {
			q.maxShare = q.share
			p.assume("%s cannot grow past its capacity", q.path)
		}
	}
}

func (p *planner) addRest(parent *queue, share float64) {
	others := p.addOthers(parent)
	others.share = share
	p.assume("%s stands for the queues that are not shown", others.path)
}

func (p *planner) shareByWeight(children []*queue) bool {
	sum := 0.0
	for _, q := range children {
		w, _ := q.stated.number(weight)
		sum += max(w, 0)
	}
	if sum == 0 {
		return false
	}
	p.assume("the queues with weights are all that their parent has")
	weights := make([]float64, len(children))
	sum = 0
	for i, q := range children {
		w, isStated := q.stated.number(weight)
		if !isStated || w < 0 {
			w = 1
		}
		weights[i] = w
		sum += w
	}
	for i, q := range children {
		p.takeStatedShare(q)
		q.share = weights[i] / sum
		q.set("capacity", decimal(weights[i])+"w")
	}
	return true
}

func (p *planner) takeStatedShare(q *queue) bool {
	if percent, isStated := q.stated.number(capacity); isStated {
		q.share = min(max(percent/100, 0), 1)
		if most, isStated := q.stated.number(maximumCapacity); isStated {
			q.maxShare = min(max(most/100, q.share), 1)
		}
		return true
	}
	if q.wait == nil || !q.wait.hasShares || q.parent.absoluteShare() == 0 {
		return false
	}
	q.share = min(q.wait.share/q.parent.absoluteShare(), 1)
	q.maxShare = min(max(q.wait.maxShare/q.parent.absoluteMax(), q.share), 1)
	return true
}

// capacityNeeds sizes the partitions: as a diagnostic states, or else so that the AM limits come out.
func (p *planner) capacityNeeds() (needs []need) {
	add := func(n need) {
		i := slices.IndexFunc(needs, func(other need) bool { return other.label == n.label })
		switch {
		case i < 0:
			needs = append(needs, n)
		case n.isStated, !needs[i].isStated && n.size.Memory > needs[i].size.Memory:
			needs[i] = n
		}
	}
	for _, q := range p.queues {
		switch {
		case q.waitsFor(queueAMLimit, userAMLimit):
			add(p.needOfAMLimit(q))
		case q.waitsFor(noRoom) && q.wait.hasShares:
			add(need{q.partition(), q.wait.partitionSize, "one node stands for all of the partition's", true})
		}
	}
	return needs
}

func hasStatedUse(q *queue) bool {
	_, isReported := q.stated.number(currentCapacity)
	return isReported || q.waitsFor(noRoom) && q.wait.hasShares
}

// statedUse is what a leaf holds, if the ticket tells. Its vcores are zero if it tells only a percentage.
func (p *planner) statedUse(q *queue) resource.Amount {
	part := 0.0
	switch {
	case q.waitsFor(noRoom) && q.wait.used.Memory > 0:
		return q.wait.used
	case q.waitsFor(noRoom) && q.wait.hasShares:
		part = q.wait.usedShare
	case q.partition() == "":
		current, _ := q.stated.number(currentCapacity)
		part = min(max(current/100, 0)*q.absoluteShare(), 1)
	}
	total := p.sizes[q.partition()].Memory
	units := math.Round(float64(total) * part / float64(p.minimum))
	return resource.Of(min(int64(units)*p.minimum, total), 0)
}

// takeTheRoom leaves none for an AM that is activated and waits for resources.
func (p *planner) takeTheRoom(q *queue) {
	label := q.partition()
	total := p.sizes[label]
	free := func() int64 { return total.Memory - p.held(label).Memory }
	room := func() int64 { return min(free(), scale(total, q.absoluteMax()).Memory-q.held.Memory) }
	am := p.waiting[slices.IndexFunc(p.waiting, func(a *App) bool { return a.At == q.waiter.at })]
	isOutOfVCores := p.countsVCores && q.held.VCores >= scale(total, q.absoluteMax()).VCores
	if room() < am.AM.Memory || isOutOfVCores {
		return
	}
	_, nodesTell := p.ticket.allocated()
	left := free()
	for _, other := range p.leaves() {
		if nodesTell || other == q || hasStatedUse(other) || other.wait != nil || left < p.minimum {
			continue
		}
		p.assume("other queues hold the rest of the partition, since the AM finds no room")
		before := other.held.Memory
		p.fill(other, label, resource.Of(min(before+left, scale(total, other.absoluteMax()).Memory), 0))
		left -= other.held.Memory - before
	}
	const largestUsualAM = 8192
	left = min(left, room())
	switch larger := p.roundUp(left + 1); {
	case left < am.AM.Memory:
	case q.held.Memory > 0 && larger <= min(largestUsualAM, total.Memory):
		am.AM.Memory = larger
		p.assume("%s asks for %d MB, the least that does not fit", am.Name, larger)
	default:
		p.problems.Warn(report.Note, q.wait.at, "these figures leave room for the AM, so it starts here. Every app shows this diagnostic for a "+
			"moment; if it lasts, no one node has room for the AM, or its user is at the user limit")
	}
}
