package preempt

import (
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// selectWithinQueues takes from some apps of a leaf for others of the same leaf. It sees only the leaves that the
// sharing found in need. Hadoop: IntraQueueCandidatesSelector.
func (r *round) selectWithinQueues() {
	var sharedLeaves []*intraQueueSharing
	for _, partition := range r.partitionsByName() {
		for _, q := range r.underServed[partition] {
			if q.Leaf && r.mayShareAmongApps(q) {
				q.within = r.shareAmongApps(q)
				sharedLeaves = append(sharedLeaves, q.within)
			}
		}
	}
	r.noteUnseenLeaves()
	r.discountPicks()
	r.sharedLeaves = len(sharedLeaves)
	nameOrder := &nameOrderWatch{}
	for i, s := range sharedLeaves {
		// Within a partition the leaves go by need, so only the partitions' names count.
		if i > 0 && s.leaf.partition != sharedLeaves[i-1].leaf.partition {
			nameOrder.nextName()
		}
		s.takeFromDonors(nameOrder)
	}
	r.noteFirstByName(nameOrder)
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

func (r *round) mayShareAmongApps(q *queue) bool {
	if r.trial > 0 {
		// Asking for a user's limit can change the scheduler's cache of it, so a trial asks for no new one.
		return r.real.trees[q.partition][q.index].within != nil
	}
	isBelowThreshold := float64(q.share.UsedCapacity) < r.intraThreshold.by
	switch {
	case q.Flags.IntraQueue.Disabled:
		if !isBelowThreshold && r.countApps(q.index) > 1 {
			// Hadoop asks for the users' limits before it leaves the leaf alone, and the leaf's AM limits show that.
			r.Workload.User(q.index, q.partition, r.appAt(q.index, 0).User)
		}
		r.note(q, reason.IntraQueueDisabled, about{}, cite{q.Flags.IntraQueue.Setting})
		return false
	case isBelowThreshold:
		r.note(q, reason.IntraQueueBelowThreshold, about{}, cite{r.intraThreshold.Setting},
			operand.Number("usage", q.share.UsedCapacity), operand.Number("threshold", r.intraThreshold.by))
		return false
	}
	return r.countApps(q.index) > 1
}

// takeFromDonors takes the donors' amounts as one sum, so the first may give more than its own.
func (s *intraQueueSharing) takeFromDonors(nameOrder *nameOrderWatch) {
	var sum resource.Amount
	for _, donor := range s.donors {
		sum = sum.Add(donor.toTake)
	}
	g := goal{
		round: s.round, leaf: s.leaf.index, wants: make([]want, len(s.Partitions)),
		conservative: s.intraConservative, nameOrder: nameOrder,
	}
	g.open(s.leaf.partition, sum)
	taken := map[*user]resource.Amount{}
	for _, donor := range s.donors {
		if !donor.toTake.IsZero() {
			taken[donor.user] = s.takeFrom(&g, donor, taken[donor.user])
		}
	}
	g.noteShortfalls()
}

// takeFrom picks a donor's tasks, and returns what has then been taken from its user.
func (s *intraQueueSharing) takeFrom(g *goal, donor *appShare, taken resource.Amount) resource.Amount {
	runs := s.runsOf(donor.app)
	for i := 0; i < len(runs) && g.unmet > 0; i++ {
		task := &runs[i]
		if !task.isTask() {
			continue
		}
		free := task.free()
		held := donor.user.used.Sub(taken)
		floor, hasFloor := s.floor(task)
		most := s.countWhile(free, func(i int) bool {
			return !hasFloor || s.above(s.Cluster, held.Sub(task.Size.Times(i+1)), floor)
		})
		n, wanted := g.take(task, most)
		if n > 0 {
			taken = taken.Add(task.Size.Times(n))
			s.record(donor, task, n, wanted)
		}
		stoppedAtFloor := n == most && most < free
		if stoppedAtFloor && g.unmet > 0 {
			s.noteOrder(s.Cluster, s.leaf, reason.UserLimitSpared, about{app: donor.Name, user: donor.User},
				cite{s.userLimitFirst.Setting, s.leaf.UserLimitSetting},
				operand.Amount("left", donor.user.used.Sub(taken).Sub(task.Size)), operand.Amount("limit", floor))
			break
		}
	}
	return taken
}

// floor is what a task's user must stay above, in the partition of the task's node.
func (s *intraQueueSharing) floor(task *run) (floor resource.Amount, applies bool) {
	there := s.queueOf(task).within
	if there == nil || !s.userLimitFirst.on {
		return floor, false
	}
	u := there.users[task.app.User]
	return u.limit.Add(u.amUsed), true
}

func (s *intraQueueSharing) record(donor *appShare, task *run, n int, wanted resource.Amount) {
	subject := s.choose(pick{task, task.claim(newest, n), &s.wait, donor.claimant.Name})
	subject.user = donor.User
	s.note(s.leaf, reason.ChosenWithinQueue, subject,
		cite{
			s.leaf.Flags.IntraQueue.Setting, s.leaf.Flags.Preemption.Setting,
			s.intraQueue.Setting, s.intraLimit.Setting, s.leaf.UserLimitSetting,
		},
		operand.Amount("wanted", wanted), operand.Amount("used", donor.Used), operand.Amount("ideal", donor.ideal),
		operand.Amount("limit", donor.user.limit), operand.Number("priority", donor.Priority),
		operand.Number("claimantPriority", donor.claimant.Priority))
}
