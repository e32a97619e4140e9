package preempt

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// clearance is the containers whose going would let a node's reservation start.
type clearance struct {
	host  *host
	parts []part
	// room is what the node would then have free, and cost what is taken over what is reserved.
	room resource.Amount
	cost float32
}

// part is some of a run's containers.
type part struct {
	run   *run
	count int
}

// selectForReservations clears room for reservations out of what queues are to lose anyway, cheapest node first.
// Hadoop: ReservedContainerCandidatesSelector.
func (r *round) selectForReservations() {
	r.computeIdeals(pass{when: " for reservations", countsReservations: true})
	for _, tree := range r.trees {
		for i := range tree {
			if q := &tree[i]; !r.positive(r.Cluster, q.toTake) {
				q.toTake = calc.Unit.Times(-1) // Not even a container of no size fits.
			}
		}
	}
	var plans []clearance
	for _, h := range r.reservedHosts() {
		if r.calculator.Fits(h.reservation.Size, h.Free) {
			continue
		}
		if plan, enough := r.clear(h, false); enough {
			plans = append(plans, plan)
		} else {
			r.noteUncleared(plan)
		}
	}
	slices.SortStableFunc(plans, func(a, b clearance) int { return cmp.Compare(a.cost, b.cost) })
	for _, estimate := range plans {
		r.clearAndPick(estimate.host)
	}
}

// clearAndPick plans a node again, now at the cost of the queues and the allowance, and picks what the plan needs.
func (r *round) clearAndPick(h *host) {
	plan, enough := r.clear(h, true)
	if !enough {
		// The queues get their amounts back; the round's allowance does not.
		for _, p := range plan.parts {
			q := r.queueOf(p.run)
			q.toTake = q.toTake.Add(p.run.Size.Times(p.count))
		}
		r.noteUncleared(plan)
		return
	}
	for _, p := range plan.parts {
		q := r.queueOf(p.run)
		subject := r.choose(pick{p.run, p.run.claim(newest, p.count), &r.wait, h.reservation.app.Name})
		r.note(q, reason.ChosenForReservation, subject, cite{r.forReservations.Setting, q.share.CapacitySetting, q.Flags.Preemption.Setting},
			operand.Amount("reserved", h.reservation.Size), operand.Amount("free", h.Free), operand.Amount("room", plan.room))
	}
}

func (r *round) noteUncleared(plan clearance) {
	reservation := plan.host.reservation
	r.note(r.queueOf(reservation), reason.ReservationNotCleared, about{app: reservation.app.Name, node: plan.host.Name},
		cite{r.perRound.Setting, r.deadZone.Setting}, operand.Amount("reserved", reservation.Size), operand.Amount("room", plan.room))
}

// clear goes through a node's tasks, newest first, until its reservation fits. Unless it is charged, each container
// is held against its queue's full amount.
func (r *round) clear(h *host, charged bool) (plan clearance, enough bool) {
	plan = clearance{host: h, room: h.Free}
	var taken resource.Amount
	r.env.Budget.Spend(len(h.live))
	for _, c := range slices.Backward(h.live) {
		if !c.isTask() {
			continue
		}
		n := r.addToPlan(&plan, c, c.free(), charged)
		if n > 0 {
			plan.parts = append(plan.parts, part{c, n})
			taken = taken.Add(c.Size.Times(n))
		}
		// What the priority selector picked makes room too, and is charged again.
		r.addToPlan(&plan, c, c.low, charged)
		if r.calculator.Fits(h.reservation.Size, plan.room) {
			plan.cost = r.calculator.Ratio(taken, h.reservation.Size)
			return plan, true
		}
	}
	return plan, false
}

// addToPlan adds up to n containers of a run to a plan's room, and returns how many.
func (r *round) addToPlan(plan *clearance, c *run, n int, charged bool) int {
	q := r.queueOf(c)
	fits := r.calculator.Fits
	var charge resource.Amount
	if charged {
		charge = c.Size
	}
	n = r.countWhile(n, func(i int) bool {
		cleared := fits(plan.host.reservation.Size, plan.room.Add(c.Size.Times(i)))
		spent := charge.Times(i)
		return !cleared && fits(c.Size, q.toTake.Sub(spent)) && fits(c.Size, r.allowance.Sub(spent))
	})
	plan.room = plan.room.Add(c.Size.Times(n))
	q.toTake = q.toTake.Sub(charge.Times(n))
	r.allowance = r.allowance.Sub(charge.Times(n))
	return n
}
