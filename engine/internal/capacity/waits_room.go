package capacity

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// This file explains a wait that no limit causes, by what the nodes have free.

func (w *wait) onRoom() {
	q := w.app.queue
	p := w.ask.partition
	reservations := w.ask.reservations
	cite := record.Cite{w.capacitySetting(q, p), w.root.flags.Preemption.Setting}
	need := operand.Amount("need", w.ask.group.Size)
	room := w.roomIn(p)
	headroom := w.headroom(q, p)
	switch {
	case len(reservations) > 0:
		w.record(report.NoRoom, reason.HoldsReservations, cite,
			need, operand.Number("nodes", len(reservations)), operand.Text("first", reservations[0].node.Name))
	case !w.fitsANode(p):
		code := reason.NodesFull
		if room.reserved > 0 {
			code = reason.NodesFullOrReserved
		}
		w.record(report.NoRoom, code, cite, need, operand.Amount("free", room.free[0]), operand.Number("reserved", room.reserved))
	case !w.calc.Fits(w.ask.group.Size, headroom):
		cite = append(cite, q.shares[p].maxSetting())
		w.record(report.NoRoom, reason.ShortOfHeadroom, cite, need, operand.Amount("headroom", headroom))
	case w.changedSinceAllocation():
		w.record(report.NoRoom, reason.RoomJustFreed, cite, need)
	default:
		w.record(report.NoRoom, reason.BehindOthers, cite, need)
	}
}

// hasRoom reports whether the container fits both a node of its partition and the queue's headroom there.
func (w *wait) hasRoom() bool {
	p := w.ask.partition
	return w.fitsANode(p) && w.calc.Fits(w.ask.group.Size, w.headroom(w.app.queue, p))
}

func (w *wait) fitsANode(p int) bool { return w.roomIn(p).holds(w.calc, w.ask.group.Size) }

// mayBorrow reports whether the request may use a non-exclusive label.
func (w *wait) mayBorrow() bool {
	forbidden := w.ask.group.IsAM() && !w.boot.AMsBorrow
	return w.borrowing && w.ask.partition == 0 && !forbidden
}

func (w *wait) couldBorrowRoom() bool {
	if !w.mayBorrow() {
		return false
	}
	for p := range w.partitions {
		if w.partitions[p].nonExclusive && w.fitsANode(p) {
			return true
		}
	}
	return false
}

// headroom is what a queue could still take if no other blocked any.
func (r *reporter) headroom(q *queue, p int) resource.Amount {
	share := &q.shares[p]
	if q.parent == nil {
		return share.max.Sub(share.used)
	}
	limit := r.limitFrom(q, p, r.headroom(q.parent, p))
	return r.calc.Min(r.total, share.max, limit).Sub(share.used)
}

// room is what a partition's nodes have free.
type room struct {
	// free holds the room of the unreserved nodes that no other outdoes in every resource, the most memory first.
	free []resource.Amount
	// reserved counts the other nodes.
	reserved int
}

func (r *room) holds(c calc.Calculator, size resource.Amount) bool {
	return slices.ContainsFunc(r.free, func(free resource.Amount) bool { return c.Fits(size, free) })
}

func (r *reporter) measureRoom(p int, into *room) {
	r.env.Budget.Spend(len(r.cluster.Nodes))
	*into = room{free: append(into.free[:0], resource.Amount{})}
	for _, joined := range r.cluster.Nodes {
		n := r.nodes[joined.Index]
		free := n.Free()
		switch {
		case n.partition != p:
			continue
		case n.reservation != nil:
			into.reserved++
		case !into.holds(r.calc, free):
			r.env.Budget.Spend(len(into.free))
			into.free = slices.DeleteFunc(into.free, func(other resource.Amount) bool { return r.calc.Fits(other, free) })
			into.free = append(into.free, free)
		}
	}
	slices.SortFunc(into.free, largerFirst)
}
