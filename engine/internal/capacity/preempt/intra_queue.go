package preempt

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/treeset"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// contest is the sharing of one leaf, in one partition, among its own apps.
// Hadoop: FifoIntraQueuePreemptionPlugin.
type contest struct {
	*round
	leaf  *queue
	users map[string]*user
	// rivals has the least deserving app first, and donors those of them that have something to give.
	rivals, donors []*rival
}

// user is one user of the leaf. Hadoop: TempUserPerPartition.
type user struct {
	used, amUsed resource.Amount
	// limit leaves out the user's AMs.
	limit, ideal, picked resource.Amount
	// drained says that the user has been asked for everything above the limit.
	drained bool
}

// rival is an app while its leaf is shared out. Hadoop: TempAppPerPartition.
type rival struct {
	*app
	Usage
	user          *user
	ideal, picked resource.Amount
	// owed is what it should get from others, spare what it could give, and toTake what it is to give.
	owed, spare, toTake resource.Amount
	// claimant is the first app that it is to give to.
	claimant *rival
}

func (u *user) tasks() resource.Amount { return u.used.Sub(u.amUsed) }

// holdContest works out what each app of a leaf should give up to the others.
func (r *round) holdContest(leaf *queue) *contest {
	c := &contest{round: r, leaf: leaf, users: map[string]*user{}}
	rivals, ams := c.listApps()
	fair := leaf.Fair && r.userLimitFirst.on
	deserving := priorityQueue[*rival]{make([]*rival, 0, len(rivals)), byAppPriority}
	if fair {
		deserving.compare = c.byUsage
	}
	for i := range rivals {
		deserving.push(&rivals[i])
	}
	pool := leaf.used.Sub(leaf.toTake).Sub(ams)
	served := make([]*rival, len(rivals))
	for i := range served {
		served[i] = deserving.pop()
		pool = c.assign(served[i], pool)
	}
	// byUsage is not transitive, so the way back is not always the way there reversed.
	reversed := func(a, b int) int { return deserving.compare(served[b], served[a]) }
	for _, i := range treeset.Order(len(served), reversed) {
		c.rivals = append(c.rivals, served[i])
	}
	limit := c.limit()
	c.findDonors(limit)
	for _, claimant := range slices.Backward(c.rivals) {
		c.claim(claimant)
	}
	c.noteWhoIsOwed(limit)
	return c
}

// listApps lists the leaf's apps, the most deserving first, and sums their AMs.
func (c *contest) listApps() (rivals []rival, ams resource.Amount) {
	apps := c.appsOf(c.leaf.index)
	rivals = make([]rival, len(apps))
	for i := range apps {
		a := &apps[len(apps)-1-i]
		u := c.users[a.User]
		if u == nil {
			u = &user{}
			u.used, u.limit = c.Workload.User(c.leaf.index, c.leaf.partition, a.User)
			c.users[a.User] = u
		}
		rivals[i] = rival{app: a, Usage: a.Usage[c.leaf.partition], user: u}
		if !a.Inactive {
			am := rivals[i].AMUsed
			ams = ams.Add(am)
			u.amUsed = u.amUsed.Add(am)
			u.limit = u.limit.Sub(am)
		}
		if a.AMWaiting {
			rivals[i].AMUsed = resource.Amount{}
		}
	}
	return rivals, ams
}

func byAppPriority(a, b *rival) int {
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.ID, b.ID))
}

// byUsage puts the user who holds less first, and one user's apps in the fair policy's order.
func (c *contest) byUsage(a, b *rival) int {
	switch {
	case a.user == b.user:
		return cmp.Compare(a.FairRank, b.FairRank)
	case a.user.tasks() == b.user.tasks():
		return cmp.Compare(a.ID, b.ID)
	case c.above(c.Cluster, b.user.tasks(), a.user.tasks()):
		return -1
	}
	return 1
}

// assign gives an app what it wants of the pool, within its user's limit, and returns the rest of the pool.
func (c *contest) assign(a *rival, pool resource.Amount) resource.Amount {
	oneResourceIsOut := c.intraConservative.on && !c.calculator.AllPositive(pool)
	if oneResourceIsOut || !c.positive(c.Cluster, pool) {
		return pool
	}
	for _, p := range a.picks {
		if p.run.Label == c.leaf.partition {
			a.picked = a.picked.Add(p.run.Size.Times(p.ids.Count))
		}
	}
	u := a.user
	u.picked = u.picked.Add(a.picked)
	if !c.above(c.Cluster, u.limit, u.ideal) {
		return pool
	}
	keeps := a.Used.Sub(a.AMUsed).Sub(a.picked)
	wanted := c.calculator.Min(c.Cluster, keeps.Add(a.Pending), u.limit.Sub(u.ideal))
	a.ideal = c.calculator.Min(c.Cluster, pool, wanted)
	u.ideal = u.ideal.Add(a.ideal)
	if c.above(c.Cluster, a.ideal, keeps) {
		a.owed = a.ideal.Sub(keeps)
	}
	return pool.Sub(a.ideal).NonNegative()
}

// limit is the most that this round may move within the leaf.
func (c *contest) limit() resource.Amount {
	var limit resource.Amount
	if most := calc.Scale(c.leaf.guaranteed, c.intraLimit.by); c.above(c.Cluster, most, c.leaf.toTake) {
		limit = most.Sub(c.leaf.toTake)
	}
	return c.calculator.Min(c.Cluster, limit, c.allowance)
}

// findDonors spreads the limit over the apps that hold more than their ideal, the least deserving first.
func (c *contest) findDonors(limit resource.Amount) {
	for _, a := range c.rivals {
		if !c.positive(c.Cluster, limit) || !c.positive(c.Cluster, a.Used) {
			continue
		}
		spare := a.Used.Sub(a.ideal).Sub(a.picked).NonNegative().Sub(a.AMUsed).NonNegative()
		if c.userLimitFirst.on {
			spare = spare.Sub(c.leaf.MinAllocation).NonNegative()
		}
		a.spare = c.calculator.Min(c.Cluster, spare, limit)
		limit = limit.Sub(a.spare).NonNegative()
		if c.positive(c.Cluster, a.spare) {
			c.donors = append(c.donors, a)
		}
	}
}

// claim draws what an app is owed from the donors that it may preempt. Hadoop: validateOutSameAppPriorityFromDemand.
func (c *contest) claim(claimant *rival) {
	if !c.positive(c.Cluster, claimant.owed) || !c.env.Budget.Spend(len(c.donors)) {
		return
	}
	owed := claimant.owed
	for _, donor := range c.donors {
		if owed.IsZero() {
			return
		}
		if available := c.available(donor, claimant); c.positive(c.Cluster, available) {
			amount := c.calculator.Min(c.Cluster, owed, available)
			owed = owed.Sub(amount)
			donor.toTake = donor.toTake.Add(amount)
			donor.claimant = cmp.Or(donor.claimant, claimant)
		}
	}
}

// available is what a donor can still give to one claimant.
func (c *contest) available(donor, claimant *rival) resource.Amount {
	u := donor.user
	sameUser := u == claimant.user
	overLimit := c.above(c.Cluster, u.tasks(), u.limit)
	keptByPriority := sameUser && donor.Priority >= claimant.Priority
	keptByUserLimit := !sameUser && !overLimit && c.userLimitFirst.on
	if keptByPriority || keptByUserLimit || !c.above(c.Cluster, donor.spare, donor.toTake) {
		return resource.Amount{}
	}
	available := donor.spare.Sub(donor.toTake)
	if !sameUser && overLimit && donor.Priority == claimant.Priority {
		var excess resource.Amount
		if !u.drained {
			excess = u.tasks().Sub(u.picked).Sub(u.limit)
		}
		if c.above(c.Cluster, available, excess) {
			u.drained = true
			available = excess
		}
	}
	return available
}

func (c *contest) noteWhoIsOwed(limit resource.Amount) {
	anyOwed := false
	for _, a := range slices.Backward(c.rivals) {
		if c.positive(c.Cluster, a.owed) {
			anyOwed = true
			c.noteOrder(c.Cluster, c.leaf, reason.OwedWithinQueue, about{app: a.Name, user: a.User}, cite{c.userLimitFirst.Setting, c.leaf.UserLimitSetting},
				operand.Amount("ideal", a.ideal), operand.Amount("owed", a.owed), operand.Amount("limit", a.user.limit))
		}
	}
	switch {
	case !anyOwed:
		c.note(c.leaf, reason.IntraQueueInOrder, about{}, cite{c.leaf.UserLimitSetting})
	case !c.positive(c.Cluster, limit):
		c.noteOrder(c.Cluster, c.leaf, reason.IntraQueueLimitSpent, about{}, cite{c.intraLimit.Setting, c.perRound.Setting},
			operand.Amount("limit", limit), operand.Amount("guaranteed", c.leaf.guaranteed), operand.Number("fraction", c.intraLimit.by),
			operand.Amount("toTake", c.leaf.toTake), operand.Amount("allowance", c.allowance))
	case !slices.ContainsFunc(c.donors, func(a *rival) bool { return a.claimant != nil }):
		c.note(c.leaf, reason.IntraQueueNoDonor, about{}, cite{c.userLimitFirst.Setting, c.leaf.UserLimitSetting})
	}
}
