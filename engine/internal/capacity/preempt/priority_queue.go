package preempt

// priorityQueue is a binary heap that compares as java.util.PriorityQueue does, operands in the same order, so ties
// leave in Hadoop's order. container/heap swaps the operands, which matters where each of two counts as the larger.
type priorityQueue[T any] struct {
	items   []T
	compare func(a, b T) int
}

func (h *priorityQueue[T]) push(item T) {
	at := len(h.items)
	h.items = append(h.items, item)
	for at > 0 {
		parent := (at - 1) / 2
		if h.compare(item, h.items[parent]) >= 0 {
			break
		}
		h.items[at] = h.items[parent]
		at = parent
	}
	h.items[at] = item
}

func (h *priorityQueue[T]) pop() T {
	items := h.items
	size := len(items) - 1
	first, last := items[0], items[size]
	at := 0
	for child := 1; child < size; child = 2*at + 1 {
		if child+1 < size && h.compare(items[child], items[child+1]) > 0 {
			child++
		}
		if h.compare(last, items[child]) <= 0 {
			break
		}
		items[at] = items[child]
		at = child
	}
	items[at] = last
	h.items = items[:size]
	return first
}
