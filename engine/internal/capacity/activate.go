package capacity

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// amRefusal records why an app was not activated. The zero value says that the cluster was empty.
type amRefusal struct {
	byQueue, byUser bool
	// The queue's AMs, their limit, and what the limit is a part of.
	used, limit, base resource.Amount
	// guaranteed is the queue's guarantee at the time, of which a user's limit is a part.
	guaranteed resource.Amount
	// The user's AMs, the limit that they were held to, and the number of users that it was shared among.
	userUsed, userLimit resource.Amount
	users               int
}

// amPass is one pass over a leaf's waiting apps.
type amPass struct {
	// refused counts the apps at the front that the pass refused and that nothing has changed for since. A later pass
	// would refuse them in the same way, so it starts behind them.
	refused int
	users   int
	// Hadoop computes one user limit for each partition, with the weight of the first user to need it.
	partitions []int
	userLimits []resource.Amount
}

// activate admits the waiting apps whose AMs fit the queue's and their user's AM limits, most important first.
// Hadoop: AbstractLeafQueue.activateApplications.
func (s *Scheduler) activate(q *queue) {
	pass := &q.amPass
	q.changes++
	for p := range q.shares {
		before := q.shares[p].amBase
		if s.updateAMLimit(q, p); q.shares[p].amBase != before {
			pass.refused = 0
		}
	}
	if pass.refused == 0 || pass.users != q.amUsers() || s.exhaustive {
		*pass = amPass{users: q.amUsers(), partitions: pass.partitions[:0], userLimits: pass.userLimits[:0]}
	}
	waiting := len(q.inactive)
	s.env.Budget.Spend(len(q.shares) + waiting - pass.refused)
	left := slices.DeleteFunc(q.inactive[pass.refused:], s.tryActivating)
	if q.inactive, pass.refused = q.inactive[:pass.refused+len(left)], 0; len(q.inactive) == waiting {
		pass.refused = waiting
	}
}

func (s *Scheduler) tryActivating(a *app) bool {
	q, p := a.queue, a.amPartition
	sh, pass := &q.shares[p], &q.amPass
	a.refusal = amRefusal{used: sh.amUsed, limit: sh.amLimit, base: sh.amBase, guaranteed: sh.guaranteed, users: pass.users}
	r, first := &a.refusal, len(q.active) == 0 || sh.amUsed.Memory <= 0
	if r.byQueue = !s.calc.Fits(sh.amUsed.Add(a.amSize), sh.amLimit); r.byQueue && !first {
		return false
	}
	u, i := q.user(a.User), slices.Index(pass.partitions, p)
	if i < 0 {
		i, pass.partitions = len(pass.partitions), append(pass.partitions, p)
		pass.userLimits = append(pass.userLimits, s.userAMLimit(q, p, u.weight.N, *r))
	}
	r.userUsed, r.userLimit = u.usage[p].amUsed, pass.userLimits[i]
	if r.byUser = !s.calc.Fits(r.userUsed.Add(a.amSize), r.userLimit); r.byUser && !first {
		return false
	}
	if r.byQueue || r.byUser {
		s.noteExemption(a, *r)
	}
	a.stage, q.active = active, insert(q.active, a, q.appOrder())
	a.noteAsking()
	q.countApps(u, -1, 1)
	s.chargeAM(a, u, 1)
	return true
}

func (s *Scheduler) chargeAM(a *app, u *user, count int) {
	p, size := a.amPartition, a.amSize.Times(count)
	u.usage[p].amUsed = u.usage[p].amUsed.Add(size)
	for q := a.queue; q != nil; q = q.parent {
		q.shares[p].amUsed = q.shares[p].amUsed.Add(size)
	}
	a.queue.changes++
	s.version++
}

func (sh *share) amPercent() config.Float {
	if sh.written == nil {
		return config.Float{}
	}
	return sh.written.AMPercent
}

// updateAMLimit takes the AM percent of the guarantee or, in the default partition, of the ceiling if that is larger.
func (s *Scheduler) updateAMLimit(q *queue, p int) {
	sh := &q.shares[p]
	if sh.amBase = sh.guaranteed; p == 0 && s.calc.Fits(sh.guaranteed, q.ceiling) {
		sh.amBase = q.ceiling
	}
	if sh.accessible {
		sh.amLimit = s.calc.ScaleUp(sh.amBase, float64(sh.amPercent().N), s.minimum)
	}
}

func (q *queue) amUsers() int { return max(len(q.registered)+q.onlyWaitingSeen, 1) }

// userAMPart is the part of the guarantee's AM share that one user may hold.
func (q *queue) userAMPart(weight float32, users int) float32 {
	return min(max(q.MinUserPercent.N/100, 1/float32(users))*weight, 1)
}

// userAMLimit is always a part of the guarantee, however far the queue could grow.
func (s *Scheduler) userAMLimit(q *queue, p int, weight float32, r amRefusal) resource.Amount {
	sh := &q.shares[p]
	fraction := sh.amPercent().N
	if q.UserLimitFactor.N != -1 {
		fraction = float32(fraction*q.userAMPart(weight, r.users)) * q.UserLimitFactor.N
	}
	return s.calc.Min(s.total, s.calc.ScaleUp(r.guaranteed, float64(fraction), s.minimum), r.limit)
}
