package capacity

import (
	"cmp"
	"maps"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// stage is how far an app's current attempt has come in its leaf.
type stage uint8

const (
	outside  stage = iota
	held           // by max-parallel-apps
	inactive       // by an AM limit
	active
)

// app is an application as the scheduler sees it.
type app struct {
	*cluster.App
	// id counts accepted apps, and attempt the attempts of all apps, in the order that they came.
	id, attempt int
	queue       *queue
	stage       stage
	cachedUser  *user
	// What the app counts for against the AM limits. An unmanaged AM counts as the smallest container.
	amSize      resource.Amount
	amPartition int
	amID        int // of the AM's container

	// asks holds one for each group, by rank, and wanted counts the containers in all of them.
	asks       []ask
	wanted     int
	usage      []appUsage           // by partition
	reserved   map[int]*reservation // by container id
	registered bool
	willAsk    bool

	// Its place in a fair order.
	moved                      bool
	orderedUsed, orderedDemand int64
	magnitude                  float64

	// described is the app as the policy last saw it, whose memory the next round uses again.
	described preempt.App

	// refusal is why it was last not activated.
	refusal amRefusal
	// notes are the decisions that stand for as long as the app does.
	notes   []*report.Decision
	waiting *report.Decision
}

type appUsage struct{ used, reserved resource.Amount }

// ask is the request that the scheduler holds for one group. It lags the group until the AM has asked.
type ask struct {
	group     *cluster.Group
	partition int
	count     int
	// reservations are in the order of their nodes. renewals counts the heartbeats that they have waited since one
	// was last made or ended.
	reservations []*reservation
	renewals     int
	// renewalsPerRound is how many of them the last round made, at the heartbeat pace.
	renewalsPerRound int
	// missed counts the nodes offered since the app last had one in the default partition.
	missed int
}

func (a *app) askOf(group *cluster.Group) *ask {
	if a.AM == nil {
		return &a.asks[group.Rank-1]
	}
	return &a.asks[group.Rank]
}

// setAsk changes how many containers an app asks for.
func (s *Scheduler) setAsk(a *app, k *ask, count int) {
	change := count - k.count
	if k.count == 0 && count > 0 {
		a.queue.register(a)
	}
	wasAsking := a.wanted > 0
	if k.count, a.wanted = count, a.wanted+change; wasAsking != (a.wanted > 0) {
		a.noteAsking()
	}
	s.addPending(a.queue, k.partition, k.group.Size.Times(change))
	a.queue.changes++
	s.version++
}

// askLater gives an AM a turn at the instant pace. At the heartbeat pace it has its calls of allocate instead.
func (s *Scheduler) askLater(a *app) {
	if !a.willAsk && !s.cluster.Pace.Heartbeat {
		a.willAsk, s.toAsk = true, append(s.toAsk, a)
	}
}

// askForTasks lets every running AM ask for the tasks that it lacks, and reports whether any did.
func (s *Scheduler) askForTasks() (asked bool) {
	slices.SortFunc(s.toAsk, func(a, b *app) int { return cmp.Compare(a.Index, b.Index) })
	for _, a := range s.toAsk {
		a.willAsk = false
		if a.State == report.Running && s.updateAsks(a) {
			asked = true
		}
	}
	s.toAsk = s.toAsk[:0]
	return asked
}

// updateAsks brings an app's requests up to what its tasks want, and reports whether any changed.
func (s *Scheduler) updateAsks(a *app) (changed bool) {
	s.env.Budget.Spend(len(a.asks))
	for _, group := range a.Tasks {
		k := a.askOf(group)
		if k.count == group.Wanted() {
			continue
		}
		changed = true
		s.setAsk(a, k, group.Wanted())
		if a.queue.SizeBasedWeight {
			a.noteMoved()
		}
	}
	return changed
}

// Released gives back containers one by one, because the user limit depends on the rounding of each.
func (s *Scheduler) Released(run cluster.Run) {
	a, p := s.apps[run.App.Index], s.nodes[run.Node.Index].partition
	s.env.Budget.Spend(run.Count)
	a.usage[p].used = a.usage[p].used.Sub(run.Size())
	s.policy.Forget(a.id, run.FirstID, run.Count)
	// Sorting the lines once, when they are next needed, costs less than keeping them through many releases.
	for q := a.queue.parent; q != nil; q = q.parent {
		q.shares[p].sorted = false
	}
	for range run.Count {
		s.charge(a, p, run.Group.Size.Times(-1))
		// Hadoop restores the request for a container that its AM has not collected.
		if s.cluster.NowMs < run.CollectedMs {
			k := a.askOf(run.Group)
			s.setAsk(a, k, k.count+1)
		}
	}
	s.askLater(a)
}

// AttemptLost starts an app over, behind the apps that were waiting for its AM's share.
func (s *Scheduler) AttemptLost(lost *cluster.App) {
	a := s.apps[lost.Index]
	s.endAttempt(a)
	a.amSize, a.amPartition = a.AM.Size, a.asks[0].partition
	s.startAttempt(a)
}

// Finished takes an app out of its queue.
func (s *Scheduler) Finished(ended *cluster.App) {
	a := s.apps[ended.Index]
	s.endAttempt(a)
	a.queue.deregister(a)
	a.notes, a.waiting, a.described = nil, nil, preempt.App{}
	for q := a.queue; q != nil; q = q.parent {
		if q.apps--; q.apps == 0 && q.state == draining {
			q.state = config.Stopped
		}
	}
}

func (s *Scheduler) startAttempt(a *app) {
	s.attempts++
	a.attempt, a.moved, a.orderedUsed, a.orderedDemand, a.magnitude = s.attempts, false, 0, 0, 0
	a.queue.user(a.User)
	if s.parallelLimit(a) == nil {
		s.letRun(a)
	} else {
		s.hold(a)
	}
	if a.AM != nil {
		s.setAsk(a, &a.asks[0], 1)
	} else {
		a.State = report.Running
		s.askLater(a)
	}
}

func (s *Scheduler) endAttempt(a *app) {
	q, was := a.queue, a.stage
	for _, id := range slices.Sorted(maps.Keys(a.reserved)) {
		s.dropReservation(a.reserved[id])
	}
	for i := range a.asks {
		k := &a.asks[i]
		s.setAsk(a, k, 0)
		k.missed = 0
	}
	a.stage = outside
	s.version++
	u := q.user(a.User)
	switch was {
	case active:
		q.active = remove(q.active, a, q.appOrder())
		q.countApps(u, 0, -1)
		s.chargeAM(a, u, -1)
	case inactive:
		q.inactive = remove(q.inactive, a, byPriority)
		q.countApps(u, -1, 0)
	default:
		// Hadoop takes a held app off its user's count, although it never put it on.
		s.unhold(a)
		q.countApps(u, -1, 0)
	}
	if u.inactive+u.active == 0 {
		q.removeUser(u)
	}
	q.amPass.refused = 0
	s.activate(q)
	if was != held {
		s.stopRunning(a)
	}
}
