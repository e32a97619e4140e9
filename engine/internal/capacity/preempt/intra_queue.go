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

// intraQueueSharing is the sharing of one leaf, in one partition, among its own apps.
// Hadoop: FifoIntraQueuePreemptionPlugin.
type intraQueueSharing struct {
	*round
	leaf  *queue
	users map[string]*user
	// appShares has the least deserving app first, and donors those of them that have something to give.
	appShares, donors []*appShare
}

// user is one user of the leaf. Hadoop: TempUserPerPartition.
type user struct {
	used, amUsed resource.Amount
	// limit leaves out the user's AMs.
	limit, ideal, picked resource.Amount
	// excessClaimed says that the user has been asked for everything above the limit. Hadoop: donePreemptionQuotaForULDelta.
	excessClaimed bool
}

// appShare is an app while its leaf is shared out. Hadoop: TempAppPerPartition.
type appShare struct {
	*app
	Usage
	user          *user
	ideal, picked resource.Amount
	// owed is what it should get from others, spare what it could give, and toTake what it is to give.
	owed, spare, toTake resource.Amount
	// claimant is the first app that it is to give to.
	claimant *appShare
}

func (u *user) tasks() resource.Amount { return u.used.Sub(u.amUsed) }

// shareAmongApps works out what each app of a leaf should give up to the others.
func (r *round) shareAmongApps(leaf *queue) *intraQueueSharing {
	s := &intraQueueSharing{round: r, leaf: leaf, users: map[string]*user{}}
	appShares, ams := s.listApps()
	fair := leaf.Fair && r.userLimitFirst.on && r.fairIntraQueue.on
	deserving := priorityQueue[*appShare]{make([]*appShare, 0, len(appShares)), byAppPriority}
	if fair {
		deserving.compare = s.byUsage
	}
	for i := range appShares {
		deserving.push(&appShares[i])
	}
	pool := leaf.used.Sub(leaf.toTake).Sub(ams)
	served := make([]*appShare, len(appShares))
	for i := range served {
		served[i] = deserving.pop()
		pool = s.assign(served[i], pool)
	}
	// byUsage is not transitive, so the way back is not always the way there reversed.
	reversed := func(a, b int) int { return deserving.compare(served[b], served[a]) }
	for _, i := range treeset.Order(len(served), reversed) {
		s.appShares = append(s.appShares, served[i])
	}
	limit := s.limit()
	s.findDonors(limit)
	for _, claimant := range slices.Backward(s.appShares) {
		s.claim(claimant)
	}
	s.noteWhoIsOwed(limit)
	return s
}

// listApps lists the leaf's apps, the most deserving first, and sums their AMs.
func (s *intraQueueSharing) listApps() (appShares []appShare, ams resource.Amount) {
	count := s.countApps(s.leaf.index)
	appShares = make([]appShare, count)
	for i := range count {
		a := s.appAt(s.leaf.index, count-1-i)
		u := s.users[a.User]
		if u == nil {
			u = &user{}
			u.used, u.limit = s.Workload.User(s.leaf.index, s.leaf.partition, a.User)
			s.users[a.User] = u
		}
		appShares[i] = appShare{app: a, Usage: a.Usage[s.leaf.partition], user: u}
		if !a.Inactive {
			am := appShares[i].AMUsed
			ams = ams.Add(am)
			u.amUsed = u.amUsed.Add(am)
			u.limit = u.limit.Sub(am)
		}
		if a.AMWaiting {
			appShares[i].AMUsed = resource.Amount{}
		}
	}
	return appShares, ams
}

func byAppPriority(a, b *appShare) int {
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.ID, b.ID))
}

// byUsage puts the user who holds less first, and one user's apps in the fair policy's order.
func (s *intraQueueSharing) byUsage(a, b *appShare) int {
	switch {
	case a.user == b.user:
		return cmp.Compare(a.FairRank, b.FairRank)
	case a.user.tasks() == b.user.tasks():
		return cmp.Compare(a.ID, b.ID)
	case s.above(s.Cluster, b.user.tasks(), a.user.tasks()):
		return -1
	}
	return 1
}

// assign gives an app what it wants of the pool, within its user's limit, and returns the rest of the pool.
func (s *intraQueueSharing) assign(a *appShare, pool resource.Amount) resource.Amount {
	oneResourceIsOut := s.intraConservative.on && !s.calculator.AllPositive(pool)
	if !s.byEachResource.on {
		oneResourceIsOut = s.calculator.InvalidDivisor(pool)
	}
	if oneResourceIsOut || !s.positive(s.Cluster, pool) {
		return pool
	}
	for _, p := range a.picks {
		if p.run.Label == s.leaf.partition {
			a.picked = a.picked.Add(p.run.Size.Times(p.ids.Count))
		}
	}
	u := a.user
	u.picked = u.picked.Add(a.picked)
	if !s.above(s.Cluster, u.limit, u.ideal) {
		return pool
	}
	keeps := a.Used.Sub(a.AMUsed).Sub(a.picked)
	wanted := s.calculator.Min(s.Cluster, keeps.Add(a.Pending), u.limit.Sub(u.ideal))
	a.ideal = s.calculator.Min(s.Cluster, pool, wanted)
	u.ideal = u.ideal.Add(a.ideal)
	if s.above(s.Cluster, a.ideal, keeps) {
		a.owed = a.ideal.Sub(keeps)
	}
	return calc.SubNonNegative(pool, a.ideal)
}

// limit is the most that this round may move within the leaf.
func (s *intraQueueSharing) limit() resource.Amount {
	var limit resource.Amount
	if most := calc.Scale(s.leaf.guaranteed, s.intraLimit.by); s.above(s.Cluster, most, s.leaf.toTake) {
		limit = most.Sub(s.leaf.toTake)
	}
	return s.calculator.Min(s.Cluster, limit, s.allowance)
}

// findDonors spreads the limit over the apps that hold more than their ideal, the least deserving first.
func (s *intraQueueSharing) findDonors(limit resource.Amount) {
	for _, a := range s.appShares {
		if !s.positive(s.Cluster, limit) || !s.positive(s.Cluster, a.Used) {
			continue
		}
		spare := calc.SubNonNegative(calc.SubNonNegative(a.Used.Sub(a.ideal), a.picked), a.AMUsed)
		if s.userLimitFirst.on {
			spare = calc.SubNonNegative(spare, s.leaf.MinAllocation)
		}
		a.spare = s.calculator.Min(s.Cluster, s.calculator.Max(s.Cluster, spare, resource.Amount{}), limit)
		limit = calc.SubNonNegative(limit, a.spare)
		if s.positive(s.Cluster, a.spare) {
			s.donors = append(s.donors, a)
		}
	}
}

// claim draws what an app is owed from the donors that it may preempt. Hadoop: validateOutSameAppPriorityFromDemand.
func (s *intraQueueSharing) claim(claimant *appShare) {
	if !s.positive(s.Cluster, claimant.owed) || !s.env.Budget.Spend(len(s.donors)) {
		return
	}
	owed := claimant.owed
	for _, donor := range s.donors {
		if owed.IsZero() {
			return
		}
		if available := s.available(donor, claimant); s.positive(s.Cluster, available) {
			amount := s.calculator.Min(s.Cluster, owed, available)
			owed = owed.Sub(amount)
			donor.toTake = donor.toTake.Add(amount)
			donor.claimant = cmp.Or(donor.claimant, claimant)
		}
	}
}

// available is what a donor can still give to one claimant.
func (s *intraQueueSharing) available(donor, claimant *appShare) resource.Amount {
	u := donor.user
	sameUser := u == claimant.user
	overLimit := s.above(s.Cluster, u.tasks(), u.limit)
	keptByPriority := sameUser && donor.Priority >= claimant.Priority
	keptByUserLimit := !sameUser && !overLimit && s.userLimitFirst.on
	if keptByPriority || keptByUserLimit || !s.above(s.Cluster, donor.spare, donor.toTake) {
		return resource.Amount{}
	}
	available := donor.spare.Sub(donor.toTake)
	if !sameUser && overLimit && donor.Priority == claimant.Priority {
		var excess resource.Amount
		if !u.excessClaimed {
			excess = u.tasks().Sub(u.picked).Sub(u.limit)
		}
		if s.above(s.Cluster, available, excess) {
			u.excessClaimed = true
			available = excess
		}
	}
	return available
}

// orderSettings are those behind the order in which apps are served.
func (s *intraQueueSharing) orderSettings() cite {
	if s.leaf.Fair {
		return cite{s.userLimitFirst.Setting, s.leaf.UserLimitSetting, s.fairIntraQueue.ifNotable()}
	}
	return cite{s.userLimitFirst.Setting, s.leaf.UserLimitSetting}
}

func (s *intraQueueSharing) noteWhoIsOwed(limit resource.Amount) {
	anyOwed := false
	for _, a := range slices.Backward(s.appShares) {
		if s.positive(s.Cluster, a.owed) {
			anyOwed = true
			s.noteOrder(s.Cluster, s.leaf, reason.OwedWithinQueue, about{app: a.Name, user: a.User}, s.orderSettings(),
				operand.Amount("ideal", a.ideal), operand.Amount("owed", a.owed), operand.Amount("limit", a.user.limit))
		}
	}
	switch {
	case !anyOwed:
		s.note(s.leaf, reason.IntraQueueInOrder, about{}, cite{s.leaf.UserLimitSetting})
	case !s.positive(s.Cluster, limit):
		s.noteOrder(s.Cluster, s.leaf, reason.IntraQueueLimitSpent, about{}, cite{s.intraLimit.Setting, s.perRound.Setting},
			operand.Amount("limit", limit), operand.Amount("guaranteed", s.leaf.guaranteed), operand.Number("fraction", s.intraLimit.by),
			operand.Amount("toTake", s.leaf.toTake), operand.Amount("allowance", s.allowance))
	case !slices.ContainsFunc(s.donors, func(a *appShare) bool { return a.claimant != nil }):
		s.note(s.leaf, reason.IntraQueueNoDonor, about{}, cite{s.userLimitFirst.Setting, s.leaf.UserLimitSetting})
	}
}
