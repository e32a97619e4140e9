package paste

import (
	"fmt"
	"math"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// The Fair Scheduler's diagnostics name the limit and the AM's size, and little else. So most of a plan is made up.

const usualAMShare = 0.5

func (p *planner) planFair() {
	p.planNodes(p.fairNeeds())
	p.addListedApps()
	p.sizeOtherAMs(func(*queue) resource.Amount { return resource.Amount{} })
	p.fillAllocated(func(*queue) bool { return false })
	userLimits := map[string]int64{}
	for _, q := range p.queues {
		p.setFairStated(q)
		if q.wait == nil {
			continue
		}
		am := p.requestOf(q.wait)
		if p.given.HasQueues && q.waitsFor(maxShare, userRunningApps, queueRunningApps) {
			p.problems.Warn(report.Note, q.wait.at, "the limit is the file's here, and only the apps that are listed count against it; add yarn application -list")
			continue
		}
		switch q.wait.cause {
		case amShare:
			p.reachAMShare(q, am)
		case maxShare:
			p.reachMaxShare(q, am)
		case queueRunningApps:
			count := p.runAtLeastOne(q, otherUser, am, int64(len(q.running)))
			q.set("maxRunningApps", digits(count))
			p.assume("%s has a maxRunningApps of %d, and no queue above it a lower one", q.path, count)
		case userRunningApps:
			user := q.waiter.user()
			userLimits[user] = p.runAtLeastOne(q, user, am, p.runningOf(user))
			p.assume("%s has a maxRunningApps of %d", user, userLimits[user])
		default:
			// Some vcores stay free, or the AM share would stop the AM first.
			free := p.sizes[""].Sub(p.held(""))
			p.fill(q, "", q.held.Add(resource.Of(free.Memory, max(free.VCores/2, 1))))
			p.assume("%s holds the rest of the cluster, since no node has room for the AM", q.path)
		}
	}
	if !p.given.HasQueues {
		p.writeAllocations(userLimits)
	}
}

func (p *planner) requestOf(d *diagnostic) resource.Amount {
	if d.request.Memory == 0 {
		return resource.Of(p.roundUp(usualAM.Memory), 1)
	}
	return d.request.MaxEach(resource.Of(0, 1))
}

// fairNeeds makes a cluster in which a handful of AMs reach each limit.
func (p *planner) fairNeeds() []need {
	var size resource.Amount
	for _, q := range p.queues {
		if q.wait != nil {
			// With room for five AMs, the default share of a half takes two.
			apps := max(5, 2*len(q.apps)+1)
			size = size.Add(scale(p.requestOf(q.wait), float64(apps)).MaxEach(scale(q.statedMax(), 2)))
		}
	}
	if size.IsZero() {
		return nil
	}
	size = scale(size.MaxEach(p.withVCores(resource.Of(size.Memory, 0))), 1)
	return []need{{size: size, why: "the cluster is one node of " + sized(size)}}
}

// statedMax is the queue's maxResources, or zero if it has none or the ticket does not tell.
func (q *queue) statedMax() resource.Amount {
	most := q.stated.amount(maxResource)
	if q.wait != nil && q.wait.queueMax.Memory > 0 {
		most = q.wait.queueMax
	}
	if most.Memory >= math.MaxInt32 {
		return resource.Amount{}
	}
	return most.MinEach(resource.Of(most.Memory, most.Memory))
}

func (p *planner) reachAMShare(q *queue, am resource.Amount) {
	const mostApps = 5000
	base := p.sizes[""].Memory
	if most := q.statedMax().Memory; most > 0 {
		base = min(base, most)
	}
	if len(q.running) > 0 && !p.given.HasQueues {
		// The list shows how many AMs the limit lets run.
		var held int64
		for _, app := range q.running {
			held += app.AM.Memory
		}
		share := decimal(min(math.Ceil(float64(held)/float64(max(base, 1))*1e4)/1e4, 1))
		q.set("maxAMShare", share)
		p.assume("%s has a maxAMShare of %s, which its running AMs use up", q.path, share)
		return
	}
	room := int64(float64(base)*usualAMShare) - q.held.Memory
	p.addRunning(q, otherUser, Containers{min(room/am.Memory, mostApps), am})
	p.assume("AMs like the one that waits hold half of what %s may have, which is the default maxAMShare", q.path)
}

func (p *planner) reachMaxShare(q *queue, am resource.Amount) {
	most := q.statedMax()
	if most.Memory == 0 {
		most = q.held.MaxEach(scale(am, 2))
		q.set("maxResources", fairResources(most))
		p.assume("%s has a maximum of %s; the one that counts may be a parent's", q.path, sized(most))
	}
	if most.Memory < 2*(am.Memory+q.held.Memory) {
		q.set("maxAMShare", "-1")
		p.assume("%s has no AM share, since that would stop the AM first", q.path)
	}
	if am.FitsIn(most) {
		p.fill(q, "", most.MinEach(p.sizes[""]))
	}
}

// runAtLeastOne returns how many apps run against a limit, of which running are listed.
func (p *planner) runAtLeastOne(q *queue, user string, am resource.Amount, running int64) int64 {
	if running == 0 {
		p.addRunning(q, user, Containers{1, am})
	}
	return max(running, 1)
}

func (p *planner) runningOf(user string) (count int64) {
	for _, app := range p.Apps {
		if app.User == user {
			count += app.Count
		}
	}
	return count
}

func (p *planner) setFairStated(q *queue) {
	w, isStated := q.stated.number(weight)
	switch {
	case isStated && w >= 0 && w != 1:
		q.set("weight", decimal(w))
	case len(q.stated) > 0 && (!isStated || w < 0):
		p.assume("a queue whose weight is not shown has a weight of 1")
	}
	if least := q.stated.amount(minResource); !least.IsZero() {
		q.set("minResources", fairResources(least))
	}
	if most := q.statedMax(); most.Memory > 0 {
		q.set("maxResources", fairResources(most))
	}
}

func fairResources(a resource.Amount) string {
	return fmt.Sprintf("%d mb, %d vcores", a.Memory, a.VCores)
}

func (p *planner) writeAllocations(userLimits map[string]int64) {
	var out strings.Builder
	out.WriteString("<allocations>\n")
	for _, q := range p.root.children {
		p.writeQueue(&out, q, "  ")
	}
	for _, q := range p.queues {
		if q.waitsFor(userRunningApps) && userLimits[q.waiter.user()] > 0 {
			user := q.waiter.user()
			fmt.Fprintf(&out, "  <user name=\"%s\"><maxRunningApps>%d</maxRunningApps></user>\n", xmltree.Escape(user), userLimits[user])
			delete(userLimits, user)
		}
	}
	out.WriteString("</allocations>\n")
	p.Allocations = out.String()
}

func (p *planner) writeQueue(out *strings.Builder, q *queue, indent string) {
	fmt.Fprintf(out, "%s<queue name=\"%s\">\n", indent, q.name())
	for _, s := range q.settings {
		fmt.Fprintf(out, "%s  <%s>%s</%[2]s>\n", indent, s[0], s[1])
	}
	for _, child := range q.children {
		p.writeQueue(out, child, indent+"  ")
	}
	fmt.Fprintf(out, "%s</queue>\n", indent)
	if q.isLeaf() {
		p.Leaves = append(p.Leaves, q.path)
	}
}
