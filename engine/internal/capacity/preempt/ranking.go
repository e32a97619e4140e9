package preempt

// ranking is a binary heap that compares as java.util.PriorityQueue does, operands in the same order, so ties leave in
// Hadoop's order. container/heap swaps the operands, which matters where each of two counts as the larger.
type ranking[T any] struct {
	items   []T
	compare func(a, b T) int
}

func (h *ranking[T]) push(item T) {
	at := len(h.items)
	h.items = append(h.items, item)
	for ; at > 0 && h.compare(item, h.items[(at-1)/2]) < 0; at = (at - 1) / 2 {
		h.items[at] = h.items[(at-1)/2]
	}
	h.items[at] = item
}

func (h *ranking[T]) pop() T {
	items, size := h.items, len(h.items)-1
	first, last, at := items[0], items[size], 0
	for child := 1; child < size; at, child = child, 2*child+1 {
		if child+1 < size && h.compare(items[child], items[child+1]) > 0 {
			child++
		}
		if h.compare(last, items[child]) <= 0 {
			break
		}
		items[at] = items[child]
	}
	items[at], h.items = last, items[:size]
	return first
}
