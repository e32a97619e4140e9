package preempt

import "testing"

// The order is that of java.util.PriorityQueue with the same comparison.
func TestPriorityQueueWhereEachCountsAsTheLarger(t *testing.T) {
	h := priorityQueue[byte]{compare: func(_, _ byte) int { return 1 }}
	for _, item := range []byte("abcde") {
		h.push(item)
	}
	var order []byte
	for len(h.items) > 0 {
		order = append(order, h.pop())
	}
	if string(order) != "acebd" {
		t.Errorf("got %s", order)
	}
}
