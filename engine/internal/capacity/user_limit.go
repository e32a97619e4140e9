package capacity

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// userLimits works out how much one user may hold in a leaf.
type userLimits struct{ *state }

// limitKind is one of the ways in which a user limit is computed.
type limitKind int

const (
	forAsking     limitKind = iota // among the users that ask for more
	forBorrowing                   // the same on a non-exclusive label, without the factor
	forPreemption                  // among all users
	limitKinds
)

// userLimit is the limit of a user of weight 1, with its terms. Hadoop keeps it until the leaf's users change, and a
// limit that is out of date shows in its decisions, so keeping it is a rule and no shortcut.
type userLimit struct {
	usersVersion int
	limit        resource.Amount
	// The limit is the larger of the equal share and the floor, but at most the cap.
	equalShare, floor, cap resource.Amount
	current, shared        resource.Amount
	weights                float32
	// denied are users who were turned down and have lost their record. Hadoop remembers that as long as the limit.
	denied []string
}

// of returns one user's limit.
func (ul *userLimits) of(q *queue, u *user, p int, kind limitKind) resource.Amount {
	limit := ul.base(q, p, kind).limit
	if u.weight.N == 1 {
		return limit
	}
	return ul.calc.ScaleDown(limit, float64(u.weight.N), ul.minimum)
}

// base returns the limit of a user of weight 1. Hadoop: UsersManager.computeUserLimit.
func (ul *userLimits) base(q *queue, p int, kind limitKind) *userLimit {
	share := &q.shares[p]
	base := &share.limits[kind]
	if base.usersVersion == q.usersVersion {
		return base
	}
	base.usersVersion = q.usersVersion
	base.denied = nil
	if ul.has.PendingUsersLeftOut.On && q.onlyWaitingSeen != q.onlyWaiting {
		q.onlyWaitingSeen = q.onlyWaiting
		// The users' AM limits change with it.
		q.changes.note()
		ul.changes.note()
	}

	// Past its guarantee, a queue is taken to be one container larger than what it holds.
	total := ul.partitions[p].total
	guaranteed := ul.calc.Max(total, share.guaranteed, ul.minimum)
	consumed := ul.calc.ScaleUp(total, float64(share.usageRatio), ul.minimum)
	base.current = guaranteed
	if ul.calc.Compare(total, consumed, guaranteed) >= 0 {
		base.current = consumed.Add(ul.minimum)
	}

	base.shared = share.competingUsed.Add(ul.minimum)
	if kind == forPreemption {
		base.shared = base.current
	}
	base.weights = q.sumWeights(kind == forPreemption)
	base.equalShare = ul.calc.DivideUpFloat(base.shared, base.weights)
	base.floor = ul.calc.DivideUp(scale(base.current, q.MinUserPercent.N), 100)
	switch {
	case kind == forBorrowing:
		base.cap = total
	case ul.capsAtMax(q, p):
		base.cap = ul.calc.RoundDown(share.max, ul.minimum)
	default:
		base.cap = scale(guaranteed, q.UserLimitFactor.N)
	}
	uncapped := ul.calc.Max(total, base.equalShare, base.floor)
	base.limit = ul.calc.RoundUp(ul.calc.Min(total, uncapped, base.cap), ul.minimum)
	return base
}

// capsAtMax reports whether one user may have the queue's maximum, rather than a multiple of its guarantee.
func (ul *userLimits) capsAtMax(q *queue, p int) bool {
	return q.UsersUnlimited || (ul.has.ZeroGuaranteeUsers.On && q.shares[p].guaranteed.IsZero())
}

// denies reports whether an app's user holds more than the limit. If only the app's reservations put the user over,
// it returns how much of them must go instead. Hadoop: canAssignToUser.
func (ul *userLimits) denies(a *app, p int, kind limitKind) (denied bool, excess resource.Amount) {
	q := a.queue
	base := &q.shares[p].limits[kind]
	if slices.Contains(base.denied, a.User) {
		return true, resource.Amount{}
	}
	u := a.owner()
	if u == nil {
		base.denied = append(base.denied, a.User)
		return true, resource.Amount{}
	}
	limit := ul.of(q, u, p, kind)
	used := u.usage[p].used
	if !ul.greater(used, limit) {
		return false, resource.Amount{}
	}
	// Hadoop looks at the default partition here, wherever the node is.
	unreserved := u.usage[0].used.Sub(a.usage[0].reserved)
	if ul.tradesReservations(p) && !ul.greater(unreserved, limit) {
		return false, used.Sub(limit)
	}
	u.usage[p].deniedInVersion[kind] = q.usersVersion
	return true, resource.Amount{}
}

// update computes a leaf's limits if they are out of date, as the AMs' own heartbeats make Hadoop do.
func (ul *userLimits) update(q *queue) {
	if !q.Leaf || len(q.all) == 0 {
		return
	}
	for p := range q.shares {
		ul.base(q, p, forAsking)
	}
}

func (ul *userLimits) recountUsageRatio(q *queue, p int) {
	ul.env.Budget.Spend(len(q.all))
	q.shares[p].usageRatio = 0
	for _, u := range q.usersInHashOrder() {
		u.usage[p].ratio = ul.calc.Ratio(u.usage[p].used, ul.partitions[p].total)
		q.shares[p].usageRatio += u.usage[p].ratio
	}
}

// pendingWithin is what a leaf's active apps ask for, cut to each user's headroom.
// Hadoop: getTotalPendingResourcesConsideringUserLimit.
func (ul *userLimits) pendingWithin(q *queue, p int) (all, lessReserved resource.Amount) {
	ul.env.Budget.Spend(len(q.active))
	for _, a := range q.active {
		if a.owner() == nil {
			q.user(a.User)
		}
	}
	if len(q.active) > 0 {
		ul.base(q, p, forAsking)
	}
	asking := ul.askingApps(q)
	for _, a := range asking {
		u := a.owner()
		u.headroom = ul.of(q, u, p, forAsking).Sub(u.usage[p].used).NonNegative()
		u.headroomLessReserved = u.headroom
	}
	for _, a := range asking {
		u := a.owner()
		pending := a.pendingIn(p)
		part := u.headroom.MinEach(pending)
		u.headroom = u.headroom.Sub(part)
		all = all.Add(part)

		unreserved := pending.Sub(a.usage[p].reserved).NonNegative()
		part = u.headroomLessReserved.MinEach(unreserved)
		u.headroomLessReserved = u.headroomLessReserved.Sub(part)
		lessReserved = lessReserved.Add(part)
	}
	return all, lessReserved
}
