package capacity

import (
	"slices"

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
	// usersVersion grows with whatever makes Hadoop compute its user limits again. Hadoop: latestVersionOfUsersState.
	usersVersion int
}

type user struct {
	name             string
	weight           config.Float
	inactive, active int // apps
	competing        bool
	// removed says that the leaf has dropped this record.
	removed bool
	usage   []userUsage // by partition

	// What the user may still ask for, while the leaf's pending resources are summed.
	headroom, headroomLessReserved resource.Amount
	// amRow is the user's row among the AM limits, while the leaf is reported.
	amRow int
}

type userUsage struct {
	used, amUsed resource.Amount
	ratio        float32 // of the partition
	// deniedInVersion is the leaf's usersVersion when the user was last found over the limit.
	deniedInVersion [limitKinds]int
	reported        reportedUser
}

// userShare is what a leaf keeps on its users for one partition.
type userShare struct {
	// usageRatio is the sum of the users' ratios, kept in float32 change by change.
	usageRatio    float32
	competingUsed resource.Amount
	limits        [limitKinds]userLimit
}

func (u *user) onlyWaits() bool { return u.inactive > 0 && u.active <= 0 }

func (u *user) apps() int { return u.inactive + u.active }

// countApps adds to a user's counts of apps.
func (q *queue) countApps(u *user, inactive, active int) {
	if u.onlyWaits() {
		q.onlyWaiting--
	}
	u.inactive += inactive
	u.active += active
	if u.onlyWaits() {
		q.onlyWaiting++
	}
}

// user returns the leaf's record of a user, which it starts if there is none.
func (q *queue) user(name string) *user {
	if u := q.byName[name]; u != nil {
		return u
	}
	u := &user{name: name, weight: q.Weight(name), usage: make([]userUsage, len(q.shares))}
	q.byName[name] = u
	q.all = append(q.all, u)
	q.inHashOrder = false
	if u.weight.N != 1 {
		q.weighted++
	}
	q.changes.note()
	return u
}

func (q *queue) removeUser(u *user) {
	if u.active > 0 {
		q.lostUser = true
	}
	for p := range q.shares {
		for kind, version := range u.usage[p].deniedInVersion {
			if version == q.usersVersion {
				base := &q.shares[p].limits[kind]
				base.denied = append(base.denied, u.name)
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
	u.removed = true
	q.all = slices.DeleteFunc(q.all, func(other *user) bool { return other == u })
	delete(q.byName, u.name)
}

// readUserWeights gives the users the weights of a new configuration.
func (q *queue) readUserWeights() {
	q.weighted = 0
	for _, u := range q.all {
		u.weight = q.Weight(u.name)
		if u.weight.N != 1 {
			q.weighted++
		}
	}
	q.outdateLimits()
}

// outdateLimits has the user limits computed again when they are next needed. Hadoop: userLimitNeedsRecompute.
func (q *queue) outdateLimits() {
	q.usersVersion++
	q.changes.note()
}

func (q *queue) usersInHashOrder() []*user {
	if !q.inHashOrder {
		hashorder.Sort(q.all, func(u *user) string { return u.name })
		q.inHashOrder = true
	}
	return q.all
}

// sumWeights adds up the weights of every user, or only of the competing ones.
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

// register notes that an app has begun to ask. Since YARN-4606, Hadoop passes this over while none of the user's apps
// is activated, and does not catch up until the app asks for something new. Hadoop: activateApplication.
func (s *state) register(a *app) {
	q := a.queue
	u := q.byName[a.User]
	noneActivated := u != nil && u.active <= 0
	if a.registered || (noneActivated && s.has.PendingUsersLeftOut.On) {
		return
	}
	a.registered = true
	q.registered[a.User]++
	if q.registered[a.User] == 1 {
		q.setCompeting(q.user(a.User), true)
	}
}

func (q *queue) deregister(a *app) {
	if !a.registered {
		return
	}
	a.registered = false
	q.registered[a.User]--
	if q.registered[a.User] == 0 {
		delete(q.registered, a.User)
		q.setCompeting(q.byName[a.User], false)
	}
}

func (q *queue) setCompeting(u *user, competing bool) {
	q.outdateLimits()
	if u == nil || u.competing == competing {
		return
	}
	u.competing = competing
	change := -1
	if competing {
		change = 1
	}
	q.competing += change
	for p := range q.shares {
		share := &q.shares[p]
		share.competingUsed = share.competingUsed.Add(u.usage[p].used.Times(change))
	}
}

// owner is the record of an app's user, or nil if Hadoop has lost it.
func (a *app) owner() *user {
	if a.cachedUser == nil || a.cachedUser.removed {
		a.cachedUser = a.queue.byName[a.User]
	}
	return a.cachedUser
}
