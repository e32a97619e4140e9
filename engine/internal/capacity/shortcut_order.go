package capacity

import (
	"slices"
	"sort"
)

// Hadoop sorts a parent's children for every offer. Here they stay sorted, and a change moves only the child concerned.

// keptOrder is a queue's part in the order of one partition.
type keptOrder struct {
	// As a parent: the children that want nodes, which are sorted anew unless sorted is set.
	children []*queue
	sorted   bool
	// As a child: whether it is among its parent's, and by what.
	listed bool
	rank   rank
}

// childrenInOrder returns the children that want a partition's nodes, the most deserving first.
func (s *state) childrenInOrder(q *queue, p int) []*queue {
	order := &q.shares[p].order
	if order.sorted {
		return order.children
	}
	order.children = order.children[:0]
	for _, child := range q.children {
		own := &child.shares[p].order
		own.rank = s.rankOf(child, p)
		own.listed = s.wantsNodes(child, p)
		if own.listed {
			order.children = append(order.children, child)
		}
	}
	slices.SortFunc(order.children, func(a, b *queue) int { return a.shares[p].order.rank.compare(&b.shares[p].order.rank) })
	order.sorted = !s.env.NoShortcuts
	return order.children
}

func (q *queue) ranksChanged(p int) { q.shares[p].order.sorted = false }

// ranksWillChangeOften gives up the orders above a leaf. Sorting once costs less than following many releases.
func (q *queue) ranksWillChangeOften(p int) {
	for above := q.parent; above != nil; above = above.parent {
		above.ranksChanged(p)
	}
}

// rankChanged moves a queue to where it now belongs among its siblings.
func (s *state) rankChanged(q *queue, p int) {
	if q.parent == nil || !q.parent.shares[p].order.sorted {
		return
	}
	own := &q.shares[p].order
	siblings := &q.parent.shares[p].order
	wasListed := own.listed
	// The queue that has just been served is nearly always the first.
	place := 0
	if wasListed && siblings.children[0] != q {
		place = siblings.search(&own.rank, p)
	}
	own.listed = s.wantsNodes(q, p)
	if own.listed {
		own.rank = s.rankOf(q, p)
	}
	if wasListed && own.listed && siblings.isInOrderAt(place, p) {
		return
	}
	if wasListed {
		siblings.children = slices.Delete(siblings.children, place, place+1)
	}
	if own.listed {
		siblings.children = slices.Insert(siblings.children, siblings.search(&own.rank, p), q)
	}
}

func (o *keptOrder) rankAt(i, p int) *rank { return &o.children[i].shares[p].order.rank }

// isInOrderAt reports whether a child still belongs between its neighbours.
func (o *keptOrder) isInOrderAt(i, p int) bool {
	afterPrevious := i == 0 || o.rankAt(i-1, p).compare(o.rankAt(i, p)) < 0
	return afterPrevious && (i == len(o.children)-1 || o.rankAt(i, p).compare(o.rankAt(i+1, p)) < 0)
}

func (o *keptOrder) search(wanted *rank, p int) int {
	return sort.Search(len(o.children), func(i int) bool { return o.rankAt(i, p).compare(wanted) >= 0 })
}
