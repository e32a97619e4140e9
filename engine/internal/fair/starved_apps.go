package fair

import "slices"

// starvedApps is the binary heap in which starved apps wait for their search. Hadoop: FSStarvedApps.
//
// Its comparison is no order: it has an answer only where one starvation fits in the other, and an app's starvation
// may change after it has joined. So the outcome follows from the heap's exact moves, which are those of Java's.
type starvedApps struct {
	heap   []*attempt
	joined map[*attempt]bool
}

func lessStarved(a, b *attempt) bool { return a.starvation().FitsIn(b.starvation()) }

func (q *starvedApps) empty() bool { return len(q.heap) == 0 }

// add puts an app at the bottom, unless it has joined already, and lets it rise.
func (q *starvedApps) add(a *attempt) {
	if q.joined[a] {
		return
	}
	if q.joined == nil {
		q.joined = map[*attempt]bool{}
	}
	q.joined[a] = true
	place := len(q.heap)
	q.heap = append(q.heap, a)
	for place > 0 && lessStarved(a, q.heap[(place-1)/2]) {
		q.heap[place] = q.heap[(place-1)/2]
		place = (place - 1) / 2
	}
	q.heap[place] = a
}

// take removes the app at the top, and lets the last one sink from there.
func (q *starvedApps) take() *attempt {
	first := q.heap[0]
	size := len(q.heap) - 1
	last := q.heap[size]
	place := 0
	for place < size/2 {
		child := 2*place + 1
		if child+1 < size && !lessStarved(q.heap[child], q.heap[child+1]) {
			child++
		}
		if lessStarved(last, q.heap[child]) {
			break
		}
		q.heap[place] = q.heap[child]
		place = child
	}
	q.heap[place] = last
	q.heap = slices.Delete(q.heap, size, size+1)
	return first
}
