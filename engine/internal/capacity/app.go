package capacity

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/record"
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
	fair       fairPlace

	// described is the app as the policy last saw it, whose memory the next round uses again.
	described preempt.App

	// refusal is why it was last not activated.
	refusal amRefusal
	// notes are the decisions that stand for as long as the app does.
	notes   []*report.Decision
	waiting *report.Decision

	appShortcuts
}

type appUsage struct{ used, reserved resource.Amount }

// ask is the request that the scheduler holds for one group. It lags the group until the AM has asked.
type ask struct {
	group     *cluster.Group
	partition int
	count     int
	// reservations are in the order of their nodes.
	reservations []*reservation
	// renewals counts the heartbeats that they have waited since one was last made or ended. Hadoop: re-reservations.
	renewals int
	// missedOffers counts the nodes offered since the app last had one in the default partition.
	missedOffers int

	askShortcuts
}

func (a *app) askOf(group *cluster.Group) *ask {
	if a.AM == nil {
		return &a.asks[group.Rank-1]
	}
	return &a.asks[group.Rank]
}

// firstAsk is the most urgent request that wants a container, or nil.
func (a *app) firstAsk() *ask {
	for i := range a.asks {
		if a.asks[i].count > 0 {
			return &a.asks[i]
		}
	}
	return nil
}

func (request *ask) pending() resource.Amount { return request.group.Size.Times(request.count) }

func (a *app) pendingIn(p int) (pending resource.Amount) {
	for i := range a.asks {
		if request := &a.asks[i]; request.partition == p {
			pending = pending.Add(request.pending())
		}
	}
	return pending
}

func (a *app) about(code string) record.About {
	return record.About{Reason: code, Queue: a.Queue, App: a.Name, User: a.User}
}

// decide makes a decision on an app that is made only once, such as a rejection.
func (s *state) decide(a *app, code string, cite record.Cite, operands ...report.Operand) *report.Decision {
	return s.recorder.Make(nil, a.about(code), cite, operands...)
}

// askLater gives an AM a turn at the instant pace. At the heartbeat pace it has its calls of allocate instead.
func (s *state) askLater(a *app) {
	if !a.willAsk && !s.cluster.Pace.Heartbeat {
		a.willAsk = true
		s.toAsk = append(s.toAsk, a)
	}
}

// askForTasks lets every running AM ask for the tasks that it lacks, and reports whether any did.
func (s *state) askForTasks() (asked bool) {
	slices.SortFunc(s.toAsk, func(a, b *app) int { return cmp.Compare(a.Index, b.Index) })
	for _, a := range s.toAsk {
		a.willAsk = false
		if a.State == report.Running {
			changed := s.updateAsks(a)
			asked = asked || changed
		}
	}
	s.toAsk = s.toAsk[:0]
	return asked
}

// updateAsks brings an app's requests up to what its tasks want, and reports whether any changed.
func (s *state) updateAsks(a *app) (changed bool) {
	s.env.Budget.Spend(len(a.asks))
	for _, group := range a.Tasks {
		request := a.askOf(group)
		if request.count == group.Wanted() {
			continue
		}
		changed = true
		s.setAsk(a, request, group.Wanted())
		if a.queue.SizeBasedWeight {
			a.noteMoved()
		}
	}
	return changed
}
