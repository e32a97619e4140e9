package capacity

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// users is a leaf's record of who has apps in it. Hadoop: UsersManager.
type users struct {
	all    []*user
	byName map[string]*user
	// inHashOrder says that all is in the order in which Hadoop sums floats over it.
	inHashOrder bool
	// registered counts, by user, the apps that Hadoop knows to be asking for containers.
	registered map[string]int
	// competing counts the users that have such an app, and weighted those whose weight is not 1.
	competing, weighted int
	// onlyWaiting counts the users whose apps all wait to be activated. The AM limit sees the count only as it
	// stood when a user limit was last computed.
	onlyWaiting, onlyWaitingSeen int
	// lostUser says that a record has been dropped while its user had an active app.
	lostUser bool
	// version changes with whatever makes Hadoop compute its user limits again.
	version int
}

type user struct {
	name             string
	weight           config.Float
	inactive, active int // apps
	competing        bool
	// removed says that the leaf has dropped this record.
	removed bool
	usage   []userUsage // by partition
	// Scratch for whoever walks the leaf's apps: what the user may still ask for, with and without reservations, and
	// the user's row among the AM limits.
	headroom [2]resource.Amount
	row      int
}

type userUsage struct {
	used, amUsed resource.Amount
	ratio        float32 // of the partition
	// deniedAt is the leaf's version when the user was last found over the limit.
	deniedAt [limitKinds]int
	shownUser
}

// userShare is what a leaf keeps on its users for one partition.
type userShare struct {
	// usageRatio is the sum of the users' ratios, kept in float32 change by change.
	usageRatio    float32
	competingUsed resource.Amount
	limits        [limitKinds]userLimit
}

// limitKind is one of the ways in which a user limit is computed.
type limitKind int

const (
	forAsking     limitKind = iota // among the users that ask for more
	forBorrowing                   // the same on a non-exclusive label, without the factor
	forPreemption                  // among all users
	limitKinds
)

// userLimit is the limit of a user of weight 1, with its working.
type userLimit struct {
	version int
	limit   resource.Amount
	// The limit is the larger of the equal share and the floor, but at most the cap.
	equalShare, floor, cap resource.Amount
	current, shared        resource.Amount
	weights                float32
	// denied are users who were turned down and have lost their record. Hadoop remembers that as long as the limit.
	denied []string
	// stalledAt is the leaf's count of changes when this limit, or having nothing to ask, last stopped all its apps.
	stalledAt int
}

func (u *user) onlyWaits() bool { return u.inactive > 0 && u.active <= 0 }

func (q *queue) countApps(u *user, inactive, active int) {
	if u.onlyWaits() {
		q.onlyWaiting--
	}
	if u.inactive, u.active = u.inactive+inactive, u.active+active; u.onlyWaits() {
		q.onlyWaiting++
	}
}

// user returns the leaf's record of a user, which it starts if there is none.
func (q *queue) user(name string) *user {
	u := q.byName[name]
	if u == nil {
		u = &user{name: name, weight: q.Weight(name), usage: make([]userUsage, len(q.shares))}
		q.byName[name], q.all, q.inHashOrder = u, append(q.all, u), false
		q.changes++
		if u.weight.N != 1 {
			q.weighted++
		}
	}
	return u
}

func (q *queue) removeUser(u *user) {
	q.lostUser = q.lostUser || u.active > 0
	for p := range q.shares {
		for kind, version := range u.usage[p].deniedAt {
			if l := &q.shares[p].limits[kind]; version == q.version {
				l.denied = append(l.denied, u.name)
			}
		}
	}
	q.countApps(u, -u.inactive, -u.active)
	if u.competing {
		q.competing--
	}
	if u.weight.N != 1 {
		q.weighted--
	}
	u.removed, q.all = true, slices.DeleteFunc(q.all, func(other *user) bool { return other == u })
	delete(q.byName, u.name)
}

func (q *queue) reweigh() {
	q.weighted = 0
	for _, u := range q.all {
		if u.weight = q.Weight(u.name); u.weight.N != 1 {
			q.weighted++
		}
	}
	q.outdateLimits()
}

func (q *queue) outdateLimits() {
	q.version++
	q.changes++
}

func (q *queue) usersInHashOrder() []*user {
	if !q.inHashOrder {
		hashorder.Sort(q.all, func(u *user) string { return u.name })
		q.inHashOrder = true
	}
	return q.all
}

func (q *queue) sumWeights(everyone bool) (sum float32) {
	switch {
	case q.weighted == 0 && everyone:
		return float32(len(q.all))
	case q.weighted == 0:
		return float32(q.competing)
	}
	for _, u := range q.usersInHashOrder() {
		if everyone || u.competing {
			sum += u.weight.N
		}
	}
	return sum
}

// register notes that an app has begun to ask. Hadoop misses this while none of the user's apps is activated, and
// does not catch up until the app asks for something new.
func (q *queue) register(a *app) {
	if u := q.byName[a.User]; a.registered || u != nil && u.active <= 0 {
		return
	}
	a.registered = true
	if q.registered[a.User]++; q.registered[a.User] == 1 {
		q.setCompeting(q.user(a.User), true)
	}
}

func (q *queue) deregister(a *app) {
	if !a.registered {
		return
	}
	a.registered = false
	if q.registered[a.User]--; q.registered[a.User] == 0 {
		delete(q.registered, a.User)
		q.setCompeting(q.byName[a.User], false)
	}
}

func (q *queue) setCompeting(u *user, competing bool) {
	q.outdateLimits()
	if u == nil || u.competing == competing {
		return
	}
	sign := -trueFirst(competing)
	u.competing, q.competing = competing, q.competing+sign
	for p := range q.shares {
		q.shares[p].competingUsed = q.shares[p].competingUsed.Add(u.usage[p].used.Times(sign))
	}
}

// owner is the record of an app's user, or nil if Hadoop has lost it.
func (a *app) owner() *user {
	if a.cachedUser == nil || a.cachedUser.removed {
		a.cachedUser = a.queue.byName[a.User]
	}
	return a.cachedUser
}

// charge adds one container or reservation to an app's user and queues; a negative size takes it away.
func (s *Scheduler) charge(a *app, p int, size resource.Amount) {
	q, u := a.queue, a.owner()
	if u == nil {
		u = q.user(a.User)
	}
	sh, usage := &q.shares[p], &u.usage[p]
	if usage.used = usage.used.Add(size); u.competing {
		sh.competingUsed = sh.competingUsed.Add(size)
	}
	ratio := s.calc.Ratio(usage.used, s.partitions[p].total)
	sh.usageRatio, usage.ratio = sh.usageRatio+(ratio-usage.ratio), ratio
	q.outdateLimits()
	a.noteMoved()
	s.use(q, p, size)
	s.version++
}

func (s *Scheduler) recountUsageRatio(q *queue, p int) {
	s.env.Budget.Spend(len(q.all))
	q.shares[p].usageRatio = 0
	for _, u := range q.usersInHashOrder() {
		u.usage[p].ratio = s.calc.Ratio(u.usage[p].used, s.partitions[p].total)
		q.shares[p].usageRatio += u.usage[p].ratio
	}
}

// freshenLimits is what the AMs' own heartbeats do to a leaf: its user limits are computed if they are out of date.
func (s *Scheduler) freshenLimits(q *queue) {
	for p := 0; q.Leaf && len(q.all) > 0 && p < len(q.shares); p++ {
		s.baseLimit(q, p, forAsking)
	}
}

func (s *Scheduler) limitOf(q *queue, u *user, p int, kind limitKind) resource.Amount {
	limit := s.baseLimit(q, p, kind).limit
	if u.weight.N == 1 {
		return limit
	}
	return s.calc.ScaleDown(limit, float64(u.weight.N), s.minimum)
}

// baseLimit returns the limit of a user of weight 1. Hadoop: UsersManager.computeUserLimit.
func (s *Scheduler) baseLimit(q *queue, p int, kind limitKind) *userLimit {
	sh, total := &q.shares[p], s.partitions[p].total
	l := &sh.limits[kind]
	if l.version == q.version {
		return l
	}
	l.version, l.denied, q.onlyWaitingSeen = q.version, nil, q.onlyWaiting

	// Past its guarantee, a queue is taken to be one container larger than what it holds.
	guaranteed := s.calc.Max(total, sh.guaranteed, s.minimum)
	consumed := s.calc.ScaleUp(total, float64(sh.usageRatio), s.minimum)
	if l.current = guaranteed; s.calc.Compare(total, consumed, guaranteed) >= 0 {
		l.current = consumed.Add(s.minimum)
	}
	if l.shared = sh.competingUsed.Add(s.minimum); kind == forPreemption {
		l.shared = l.current
	}
	l.weights = q.sumWeights(kind == forPreemption)
	l.equalShare = s.calc.DivideUpFloat(l.shared, l.weights)
	l.floor = s.calc.DivideUp(calc.Scale(l.current, float64(q.MinUserPercent.N)), 100)
	switch {
	case kind == forBorrowing:
		l.cap = total
	case q.capsAtMax(p):
		l.cap = s.calc.RoundDown(sh.max, s.minimum)
	default:
		l.cap = scale(guaranteed, q.UserLimitFactor.N)
	}
	l.limit = s.calc.RoundUp(s.calc.Min(total, s.calc.Max(total, l.equalShare, l.floor), l.cap), s.minimum)
	return l
}

// capsAtMax reports whether one user may have the queue's maximum, rather than a multiple of its guarantee.
func (q *queue) capsAtMax(p int) bool {
	return q.UserLimitFactor.N == -1 || q.shares[p].guaranteed.IsZero()
}
