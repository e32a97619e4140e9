package preempt

import (
	"cmp"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// Before YARN-8709 the list of queues in need is never cleared. Intra-queue preemption then looks at every queue that
// was ever on it, in the order of their first need, and throws if one of them is gone.

// recallUnderServed starts the round's lists with those of earlier rounds.
func (r *round) recallUnderServed() {
	if r.underServedAfresh.on {
		return
	}
	r.recalled = make([]int, len(r.trees))
	indexOf := make(map[string]int, len(r.Queues))
	for i := range r.Queues {
		indexOf[r.keyOf(i)] = i
	}
	for partition, tree := range r.trees {
		for _, key := range r.everUnderServed[r.Partitions[partition].Name] {
			if i, exists := indexOf[key]; exists {
				r.listUnderServed(&tree[i])
			} else {
				r.deletedQueue = cmp.Or(r.deletedQueue, key)
			}
		}
		r.recalled[partition] = len(r.underServed[partition])
	}
}

// rememberUnderServed keeps the queues that this round was the first to find in need.
func (r *round) rememberUnderServed() {
	for partition, recalled := range r.recalled {
		name := r.Partitions[partition].Name
		for _, q := range r.underServed[partition][recalled:] {
			r.everUnderServed[name] = append(r.everUnderServed[name], r.keyOf(q.index))
		}
	}
}

func (r *round) noteDeletedQueue() {
	r.note(r.root(), reason.PolicyMissesQueue, about{}, cite{r.underServedAfresh.Setting, r.intraQueue.Setting},
		operand.Text("deleted", r.deletedQueue))
}
