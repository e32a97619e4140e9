package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// Within one pass of heartbeats use only grows. So a queue can keep its members sorted, drop those that can get nothing
// more, and remember the offers that it has refused.

// keptOrder is a queue's members that may still take a container, in the order of service.
type keptOrder struct {
	// pass is the one for which members and refusals hold.
	pass     int
	members  []*schedulable
	refusals []refusal
}

// answer is what a queue or an app does with the offer of a node. A queue's is the greatest of its members'.
type answer uint8

const (
	// refusesAll holds for every node in the rest of the pass, unless new requests come.
	refusesAll answer = iota
	// refusesWorse holds for every node of this size that has no more room.
	refusesWorse
	// refusesForNow is the same until the next move, which may fill a queue so that the app tries a later request.
	refusesForNow
	accepts
)

// refusal is a node's size and use, as a queue refused it after so many moves.
type refusal struct {
	size, used resource.Amount
	answer     answer
	moves      int
}

// maxRefusals is how many offers a queue remembers.
const maxRefusals = 8

func (s *shortcuts) offerToRoot(n *node) (assigned bool) {
	s.followMoves()
	return s.answerOfQueue(s.root, n, s.root.max) == accepts
}

// answerOfQueue does what offerToQueue does.
func (s *shortcuts) answerOfQueue(q *queue, n *node, headroom resource.Amount) answer {
	if earlier := s.earlierRefusal(q, n); earlier != nil {
		return earlier.answer
	}
	s.prepareOrder(q)
	headroom = headroom.MinEach(q.belowMax())
	result := refusesAll
	for i := 0; i < len(q.kept.members) && s.spend(1); {
		var got answer
		if member := q.kept.members[i]; member.attempt != nil {
			got = s.answerOfApp(member.attempt, n, headroom)
		} else {
			got = s.answerOfQueue(member.queue, n, headroom)
		}
		switch got {
		case accepts:
			return accepts
		case refusesAll:
			q.kept.drop(i)
		default:
			result = max(result, got)
			i++
		}
	}
	// A promise keeps its app from reserving this one node, so that refusal says nothing of others.
	if result != refusesAll && len(n.promises) == 0 {
		q.kept.remember(refusal{size: n.Size, used: n.Used, answer: result, moves: len(s.moves)})
	}
	return result
}

// answerOfApp does what offerToApp does.
func (s *shortcuts) answerOfApp(a *attempt, n *node, headroom resource.Amount) answer {
	if s.amLimits.holdBack(a) {
		return refusesAll
	}
	assigned := s.offerToRequests(a, n, headroom)
	if assigned {
		return accepts
	}
	tried := a.firstRequestWithin(headroom.MinEach(s.largestOn(n.Size)))
	if tried == nil {
		if a.firstRequestWithin(headroom) == nil {
			return refusesAll
		}
		return refusesWorse
	}
	hasLaterRequest := tried != a.requests[len(a.requests)-1]
	queueMayFill := !tried.Size.Add(s.amLimits.free).FitsIn(headroom)
	if hasLaterRequest && queueMayFill {
		return refusesForNow
	}
	return refusesWorse
}

// prepareOrder sorts a queue's members at its first offer of a pass. An inconsistent order cannot be kept.
func (s *shortcuts) prepareOrder(q *queue) {
	kept := &q.kept
	firstOffer := kept.pass != s.pass
	if firstOffer {
		kept.pass = s.pass
		kept.refusals = kept.refusals[:0]
	}
	if s.hasInconsistentOrder(q) {
		kept.members = s.serviceOrder(q)
		return
	}
	if !firstOffer {
		return
	}
	kept.members = kept.members[:0]
	for _, child := range q.children {
		if child.active() {
			kept.members = append(kept.members, &child.schedulable)
		}
	}
	for _, a := range q.apps {
		if a.wantsMore() && !s.amLimits.holdBack(a) {
			kept.members = append(kept.members, &a.schedulable)
		}
	}
	s.spend(q.size())
	s.sortForService(q, kept.members)
	for _, member := range kept.members {
		member.listedInPass = s.pass
	}
}

// followMoves brings the kept orders up to date with the moves since the last call.
func (s *shortcuts) followMoves() {
	if s.seenMoves == len(s.moves) {
		return
	}
	moves := s.moves[s.seenMoves:]
	s.seenMoves = len(s.moves)
	// All that are out of place must leave an order before any can find its place in it.
	for _, m := range moves {
		if m.kind == startedContainer {
			s.unlist(m.attempt)
		}
	}
	for _, m := range moves {
		a := m.attempt
		if m.kind == startedContainer {
			s.relist(a)
		}
		turnsToNextRequest := m.kind == startedContainer && m.group.Wanted() == 0 && a.wantsMore()
		mayReserveAgain := m.kind == unreservedNode
		if turnsToNextRequest || mayReserveAgain {
			forgetRefusals(a.parent)
		}
	}
}

func (s *shortcuts) keepsOrder(q *queue) bool {
	return q.kept.pass == s.pass && !s.hasInconsistentOrder(q)
}

// unlist takes an attempt and its queues out of their parents' orders.
func (s *shortcuts) unlist(a *attempt) {
	for member := &a.schedulable; member.parent != nil; member = &member.parent.schedulable {
		if member.listedInPass == s.pass {
			kept := &member.parent.kept
			kept.drop(slices.Index(kept.members, member))
		}
	}
}

// relist puts them back where they now belong. An attempt that can get nothing more stays out.
func (s *shortcuts) relist(a *attempt) {
	for member := &a.schedulable; member.parent != nil; member = &member.parent.schedulable {
		q := member.parent
		if member.listedInPass == s.pass || !s.keepsOrder(q) {
			continue
		}
		s.spend(4 + len(q.kept.members)/128)
		mayTakeMore := member.queue != nil || a.runnable && a.wantsMore()
		if mayTakeMore {
			place, _ := slices.BinarySearchFunc(q.kept.members, member, s.orderingOf(q).forService)
			q.kept.members = slices.Insert(q.kept.members, place, member)
			member.listedInPass = s.pass
		}
	}
}

const shortList = 32

func (k *keptOrder) drop(i int) {
	k.members[i].listedInPass = 0
	// A short list keeps its capacity, so that the member can come back without an allocation.
	if len(k.members) <= shortList {
		k.members = slices.Delete(k.members, i, i+1)
	} else {
		k.members = removeAt(k.members, i)
	}
}

// earlierRefusal returns a refusal of an offer that was no worse than the node's, or nil.
func (s *shortcuts) earlierRefusal(q *queue, n *node) *refusal {
	if q.kept.pass != s.pass {
		return nil
	}
	for i := range q.kept.refusals {
		r := &q.kept.refusals[i]
		stillHolds := r.answer == refusesWorse || r.moves == len(s.moves)
		if stillHolds && r.size == n.Size && r.used.FitsIn(n.Used) {
			return r
		}
	}
	return nil
}

// remember keeps a refusal in place of those of worse offers.
func (k *keptOrder) remember(r refusal) {
	k.refusals = slices.DeleteFunc(k.refusals, func(old refusal) bool { return old.size == r.size && r.used.FitsIn(old.used) })
	if len(k.refusals) == maxRefusals {
		k.refusals = slices.Delete(k.refusals, 0, 1)
	}
	k.refusals = append(k.refusals, r)
}

// forgetRefusals has a queue and its ancestors consider every offer again.
func forgetRefusals(q *queue) {
	for ; q != nil; q = q.parent {
		q.kept.refusals = q.kept.refusals[:0]
	}
}
