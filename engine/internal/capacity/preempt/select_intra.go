package preempt

import (
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// selectWithinQueues takes from some apps of a leaf for others of the same leaf. It sees only the leaves that the
// sharing found in need. Hadoop: IntraQueueCandidatesSelector.
func (r *round) selectWithinQueues() {
	var contests []*contest
	for _, partition := range r.partitionsByName() {
		for _, q := range r.underServed[partition] {
			if q.Leaf && r.isContested(q) {
				q.within = r.holdContest(q)
				contests = append(contests, q.within)
			}
		}
	}
	r.noteUnseenLeaves()
	r.discountPicks()
	r.contests = len(contests)
	walk := &nameWalk{}
	for i, c := range contests {
		// Within a partition the leaves go by need, so only the partitions' names count.
		if i > 0 && c.leaf.partition != contests[i-1].leaf.partition {
			walk.nextName()
		}
		c.takeFromDonors(walk)
	}
	r.noteFirstByName(walk)
}

func (r *round) noteUnseenLeaves() {
	for _, tree := range r.trees {
		for i := range tree {
			q := &tree[i]
			unseen := q.Leaf && !q.underServed
			if unseen && !q.Flags.IntraQueue.Disabled && r.positive(r.Cluster, q.used) {
				r.note(q, reason.IntraQueueUnseen, about{}, cite{q.UserLimitSetting, q.share.CapacitySetting}, operand.Amount("pending", q.pending))
			}
		}
	}
}

func (r *round) isContested(q *queue) bool {
	switch {
	case r.trial > 0:
		// Asking for a user's limit can change the scheduler's cache of it, so a trial asks for no new one.
		return r.real.trees[q.partition][q.index].within != nil
	case q.Flags.IntraQueue.Disabled:
		r.note(q, reason.IntraQueueDisabled, about{}, cite{q.Flags.IntraQueue.Setting})
		return false
	case float64(q.share.UsedCapacity) < r.intraThreshold.by:
		r.note(q, reason.IntraQueueBelowThreshold, about{}, cite{r.intraThreshold.Setting},
			operand.Number("usage", q.share.UsedCapacity), operand.Number("threshold", r.intraThreshold.by))
		return false
	}
	return len(r.appsOf(q.index)) > 1
}

// takeFromDonors takes the donors' amounts as one sum, so the first may give more than its own.
func (c *contest) takeFromDonors(walk *nameWalk) {
	var sum resource.Amount
	for _, donor := range c.donors {
		sum = sum.Add(donor.toTake)
	}
	g := goal{
		round: c.round, leaf: c.leaf.index, wants: make([]want, len(c.Partitions)),
		conservative: c.intraConservative, walk: walk,
	}
	g.open(c.leaf.partition, sum)
	taken := map[*user]resource.Amount{}
	for _, donor := range c.donors {
		if !donor.toTake.IsZero() {
			taken[donor.user] = c.takeFrom(&g, donor, taken[donor.user])
		}
	}
	g.noteShortfalls()
}

// takeFrom picks a donor's tasks, and returns what has then been taken from its user.
func (c *contest) takeFrom(g *goal, donor *rival, taken resource.Amount) resource.Amount {
	runs := c.runsOf(donor.app)
	for i := 0; i < len(runs) && g.unmet > 0; i++ {
		task := &runs[i]
		if !task.isTask() {
			continue
		}
		free := task.free()
		held := donor.user.used.Sub(taken)
		floor, hasFloor := c.floor(task)
		most := c.countWhile(free, func(i int) bool {
			return !hasFloor || c.above(c.Cluster, held.Sub(task.Size.Times(i+1)), floor)
		})
		n, wanted := g.take(task, most)
		if n > 0 {
			taken = taken.Add(task.Size.Times(n))
			c.record(donor, task, n, wanted)
		}
		stoppedAtFloor := n == most && most < free
		if stoppedAtFloor && g.unmet > 0 {
			c.noteOrder(c.Cluster, c.leaf, reason.UserLimitSpared, about{app: donor.Name, user: donor.User},
				cite{c.userLimitFirst.Setting, c.leaf.UserLimitSetting},
				operand.Amount("left", donor.user.used.Sub(taken).Sub(task.Size)), operand.Amount("limit", floor))
			break
		}
	}
	return taken
}

// floor is what a task's user must stay above, in the partition of the task's node.
func (c *contest) floor(task *run) (floor resource.Amount, applies bool) {
	there := c.queueOf(task).within
	if there == nil || !c.userLimitFirst.on {
		return floor, false
	}
	u := there.users[task.app.User]
	return u.limit.Add(u.amUsed), true
}

func (c *contest) record(donor *rival, task *run, n int, wanted resource.Amount) {
	subject := c.choose(pick{task, task.claim(newest, n), &c.wait, donor.claimant.Name})
	subject.user = donor.User
	c.note(c.leaf, reason.ChosenWithinQueue, subject,
		cite{
			c.leaf.Flags.IntraQueue.Setting, c.leaf.Flags.Preemption.Setting,
			c.intraQueue.Setting, c.intraLimit.Setting, c.leaf.UserLimitSetting,
		},
		operand.Amount("wanted", wanted), operand.Amount("used", donor.Used), operand.Amount("ideal", donor.ideal),
		operand.Amount("limit", donor.user.limit), operand.Number("priority", donor.Priority),
		operand.Number("claimantPriority", donor.claimant.Priority))
}
