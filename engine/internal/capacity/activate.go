package capacity

import (
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// amAdmission activates the apps whose AMs fit their queue's and their user's AM limits.
type amAdmission struct{ *state }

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

// amPass is one pass over a leaf's inactive apps.
type amPass struct {
	users int
	// Hadoop computes one user limit for each partition, with the weight of the first user to need it.
	partitions []int
	userLimits []resource.Amount
}

// add takes an app that max-parallel-apps lets run. Hadoop: AbstractLeafQueue.addApplicationAttempt.
func (m *amAdmission) add(a *app) {
	q := a.queue
	q.countApps(q.user(a.User), 1, 0)
	a.stage = inactive
	a.refusal = amRefusal{}
	q.inactive = insert(q.inactive, a, byPriority)
	a.noteInactive()
	if overtakes := q.inactive[len(q.inactive)-1] != a; overtakes {
		q.amAdmissionChanged()
	}
	if m.total.Memory > 0 {
		m.activate(q)
	}
}

// remove takes an ended attempt out of its leaf, and offers its AM's share to the apps that wait.
// Hadoop: AbstractLeafQueue.removeApplicationAttempt.
func (m *amAdmission) remove(a *app) {
	q := a.queue
	u := q.user(a.User)
	switch a.stage {
	case active:
		q.active = remove(q.active, a, q.appOrder())
		q.countApps(u, 0, -1)
		m.chargeAM(a, u, -1)
	case inactive:
		q.inactive = remove(q.inactive, a, byPriority)
		q.countApps(u, -1, 0)
	default:
		// Hadoop takes a held app off its user's count, although it never put it on.
		q.countApps(u, -1, 0)
	}
	a.stage = outside
	if u.apps() == 0 {
		m.warnOfLostUser(a, u)
		q.removeUser(u)
	}
	m.changes.note()
	q.amAdmissionChanged()
	m.activate(q)
}

// warnOfLostUser warns of a fault of Hadoop's that is not copied, when a record goes although its user still has apps.
func (m *amAdmission) warnOfLostUser(a *app, u *user) {
	if u.active > 0 && !m.env.Scenario.Has(setting.LostUsersRestored) {
		m.env.Problems.Warn(report.Unmodelled, a.Spec.At, "%s ends while max-parallel-apps holds it, so %s loses track of %s, "+
			"and then fails to preempt or stops; yarnlab goes on", a.Name, m.env.Scenario.Without(setting.LostUsersRestored), u.name)
	}
}

// activateRegardless activates an inactive app whatever the limits say.
func (m *amAdmission) activateRegardless(a *app) {
	q := a.queue
	q.inactive = remove(q.inactive, a, byPriority)
	q.amAdmissionChanged()
	m.makeActive(a, q.user(a.User))
}

// activate admits a leaf's inactive apps, the most important first. Hadoop: AbstractLeafQueue.activateApplications.
func (m *amAdmission) activate(q *queue) {
	q.changes.note()
	for p := range q.shares {
		m.updateQueueLimit(q, p)
	}
	m.passSkippingRefused(q)
}

func (q *queue) startAMPass() {
	pass := &q.amPass
	*pass = amPass{users: q.amUsers(), partitions: pass.partitions[:0], userLimits: pass.userLimits[:0]}
}

// passFrom tries each inactive app from the given one on.
func (m *amAdmission) passFrom(q *queue, first int) {
	m.env.Budget.Spend(len(q.shares) + len(q.inactive) - first)
	left := slices.DeleteFunc(q.inactive[first:], m.tryActivating)
	q.inactive = q.inactive[:first+len(left)]
}

func (m *amAdmission) tryActivating(a *app) bool {
	q := a.queue
	p := a.amPartition
	share := &q.shares[p]
	a.refusal = amRefusal{
		used: share.amUsed, limit: share.amLimit, base: share.amBase, guaranteed: share.guaranteed, users: q.amPass.users,
	}
	refusal := &a.refusal
	// A queue's first AM starts whatever the limits say.
	exempt := len(q.active) == 0 || share.amUsed.Memory <= 0

	refusal.byQueue = !m.withinLimit(share.amUsed.Add(a.amSize), share.amLimit)
	if refusal.byQueue && !exempt {
		return false
	}

	u := q.user(a.User)
	refusal.userUsed = u.usage[p].amUsed
	refusal.userLimit = m.userLimitOfPass(a, u)
	refusal.byUser = !m.withinLimit(refusal.userUsed.Add(a.amSize), refusal.userLimit)
	if refusal.byUser && !exempt {
		return false
	}

	if refusal.byQueue || refusal.byUser {
		m.noteExemption(a)
	}
	m.makeActive(a, u)
	return true
}

func (m *amAdmission) withinLimit(need, limit resource.Amount) bool {
	return m.fitsIf(m.has.AMsFitEachResource, need, limit)
}

// measure says how a decision on an AM limit compares its operands, and adds what that needs to them.
func (m *amAdmission) measure(operands []report.Operand) (report.Measure, []report.Operand) {
	if m.has.AMsFitEachResource.On {
		return operand.Fitting(m.calc), operands
	}
	return operand.Ordering(m.calc), append(operands, operand.Amount("whole", m.total))
}

func (m *amAdmission) makeActive(a *app, u *user) {
	q := a.queue
	a.stage = active
	q.active = insert(q.active, a, q.appOrder())
	a.noteAsking()
	q.countApps(u, -1, 1)
	m.chargeAM(a, u, 1)
}

func (m *amAdmission) chargeAM(a *app, u *user, count int) {
	p := a.amPartition
	size := a.amSize.Times(count)
	u.usage[p].amUsed = u.usage[p].amUsed.Add(size)
	for q := a.queue; q != nil; q = q.parent {
		q.shares[p].amUsed = q.shares[p].amUsed.Add(size)
	}
	a.queue.changes.note()
	m.changes.note()
}

// noteExemption records that an app was activated over a limit, as its queue's first.
func (m *amAdmission) noteExemption(a *app) {
	limit := a.refusal.limit
	if !a.refusal.byQueue {
		limit = a.refusal.userLimit
	}
	about := a.about(reason.FirstAM)
	operands := []report.Operand{operand.Amount("need", a.refusal.used.Add(a.amSize)), operand.Amount("limit", limit)}
	about.Measure, operands = m.measure(operands)
	about.Partition = m.partitions[a.amPartition].name
	percent := a.queue.shares[a.amPartition].amPercent()
	exemption := m.recorder.Make(nil, about, record.Cite{percent.Setting}, operands...)
	a.notes = slices.DeleteFunc(a.notes, func(note *report.Decision) bool { return note.Reason == reason.FirstAM })
	a.notes = append(a.notes, exemption)
}

func (share *queueShare) amPercent() config.Float {
	if share.written == nil {
		return config.Float{}
	}
	return share.written.AMPercent
}

// updateQueueLimit takes the AM percent of the guarantee or, in the default partition, of the ceiling if that is larger.
func (m *amAdmission) updateQueueLimit(q *queue, p int) {
	share := &q.shares[p]
	base := share.guaranteed
	if p == 0 && m.fitsIf(m.has.AMLimitKeepsGuarantee, share.guaranteed, q.ceiling) {
		base = q.ceiling
	}
	if base != share.amBase {
		share.amBase = base
		q.amAdmissionChanged()
	}
	if share.accessible {
		share.amLimit = m.calc.ScaleUp(base, float64(share.amPercent().N), m.minimum)
		m.warnOfOverflow(q, p, share.amLimit)
	}
}

// warnOfOverflow explains a negative AM limit. Java's cast stops at the largest long, which Hadoop then rounds up.
func (m *amAdmission) warnOfOverflow(q *queue, p int, limit resource.Amount) {
	const overflowed = math.MinInt64 / 2
	if limit.Memory > overflowed {
		return
	}
	percent := q.shares[p].amPercent()
	at := percent.Setting.At
	if q.UserLimitFactor.N > percent.N {
		at = q.UserLimitFactor.Setting.At
	}
	m.env.Problems.Warn(report.Surprise, at,
		"this is so large that an AM limit of %s overflows and is negative, as in Hadoop, so only one app at a time is activated", q.Path)
}

// amUsers is the number of users among whom the AM limit is shared.
func (q *queue) amUsers() int { return max(len(q.registered)+q.onlyWaitingSeen, 1) }

// userAMPart is the part of the guarantee's AM share that one user may hold.
func (q *queue) userAMPart(weight float32, users int) float32 {
	part := max(q.MinUserPercent.N/100, 1/float32(users))
	return min(part*weight, 1)
}

// userLimitOfPass is the AM limit to which this pass holds every user in the app's partition.
func (m *amAdmission) userLimitOfPass(a *app, u *user) resource.Amount {
	pass := &a.queue.amPass
	if i := slices.Index(pass.partitions, a.amPartition); i >= 0 {
		return pass.userLimits[i]
	}
	limit := m.userLimit(a.queue, a.amPartition, u.weight.N, &a.refusal)
	m.warnOfOverflow(a.queue, a.amPartition, limit)
	pass.partitions = append(pass.partitions, a.amPartition)
	pass.userLimits = append(pass.userLimits, limit)
	return limit
}

// userLimit is always a part of the guarantee, however far the queue could grow.
func (m *amAdmission) userLimit(q *queue, p int, weight float32, terms *amRefusal) resource.Amount {
	fraction := q.shares[p].amPercent().N
	if !q.UsersUnlimited {
		fraction = float32(fraction*q.userAMPart(weight, terms.users)) * q.UserLimitFactor.N
	}
	limit := m.calc.ScaleUp(terms.guaranteed, float64(fraction), m.minimum)
	return m.calc.Min(m.total, limit, terms.limit)
}
