package capacity

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// Hadoop tries every waiting AM whenever an app comes or goes. Here a pass leaves out the apps at the front that it
// would refuse again, and ends at the first refusal that all the rest would share.

// amShortcuts is what the shortcuts keep on a leaf's inactive apps.
type amShortcuts struct {
	// refusedAMs counts the inactive apps at the front that the last pass refused, and the next would refuse again.
	refusedAMs int
	waitingAMs waitingAMs
	// passes counts the passes that began at the front.
	passes int
	// sharedRefusal is owed to the apps that the last of them did not reach, if owesRefusals is set.
	sharedRefusal amRefusal
	owesRefusals  bool
}

// appShortcuts is what the shortcuts keep for an app.
type appShortcuts struct {
	// refusalOfPass is the pass of its leaf for which the app's refusal is up to date.
	refusalOfPass int
}

// waitingAMs sums up the AMs that have waited in a leaf since none did.
type waitingAMs struct {
	first amRequest
	// least is no larger than any of them.
	least               resource.Amount
	alike, onePartition bool
}

// amRequest is all that the AM limits know of an app.
type amRequest struct {
	user      string
	size      resource.Amount
	partition int
}

// noteInactive hears of an app that has just joined its leaf's inactive ones.
func (a *app) noteInactive() {
	q := a.queue
	a.refusalOfPass = q.passes
	request := amRequest{user: a.User, size: a.amSize, partition: a.amPartition}
	all := &q.waitingAMs
	if len(q.inactive) == 1 {
		*all = waitingAMs{first: request, least: request.size, alike: true, onePartition: true}
	}
	all.least = all.least.MinEach(request.size)
	all.alike = all.alike && request == all.first
	all.onePartition = all.onePartition && request.partition == all.first.partition
}

func (q *queue) amAdmissionChanged() { q.refusedAMs = 0 }

// passSkippingRefused goes on with the last pass behind the apps that it refused, if nothing has changed for them.
func (m *amAdmission) passSkippingRefused(q *queue) {
	if m.env.NoShortcuts {
		q.startAMPass()
		m.passFrom(q, 0)
		return
	}
	waiting := len(q.inactive)
	if q.refusedAMs == 0 || q.amPass.users != q.amUsers() {
		q.startAMPass()
		m.passUntilAllAreRefused(q)
	} else {
		m.passFrom(q, q.refusedAMs)
	}
	q.refusedAMs = 0
	if len(q.inactive) == waiting {
		q.refusedAMs = waiting
	}
}

func (m *amAdmission) passUntilAllAreRefused(q *queue) {
	q.passes++
	q.owesRefusals = false
	tried := 0
	for ; tried < len(q.inactive) && !q.owesRefusals; tried++ {
		a := q.inactive[tried]
		a.refusalOfPass = q.passes
		activated := m.tryActivating(a)
		if !activated && m.refusalHoldsForAll(a) {
			q.sharedRefusal = a.refusal
			q.owesRefusals = true
		}
	}
	m.env.Budget.Spend(len(q.shares) + tried)
	// The refused apps move up to the untried ones, which may be many more.
	refused := slices.DeleteFunc(q.inactive[:tried], func(a *app) bool { return a.stage == active })
	q.inactive = q.inactive[tried-len(refused):]
	copy(q.inactive, refused)
}

// refusalHoldsForAll reports whether every waiting app would now be refused just as this one was.
func (m *amAdmission) refusalHoldsForAll(a *app) bool {
	all := &a.queue.waitingAMs
	noneFitsQueue := all.onePartition && !m.withinLimit(a.refusal.used.Add(all.least), a.refusal.limit)
	return all.alike || noneFitsQueue
}

// catchUpOnRefusals must come before the refusals of a leaf's apps are read.
func (q *queue) catchUpOnRefusals() {
	if !q.Leaf || !q.owesRefusals {
		return
	}
	q.owesRefusals = false
	for _, a := range q.inactive {
		if a.refusalOfPass != q.passes {
			a.refusal = q.sharedRefusal
		}
	}
}
