package generate

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

type mockQueue struct {
	twig
	path                                string
	guaranteed, used, pending, reserved [3]pair // by label
}

type mockNode struct {
	label    int
	live     pair
	reserved bool
}

// mockWriter draws apps first; the queues' figures and the nodes' sizes follow from them.
type mockWriter struct {
	grain
	conf   map[string]any
	labels []string
	// shared says that the last label is not exclusive. Only it gets unlabelled containers, because Hadoop throws a
	// ConcurrentModificationException when those satisfy any partition but the last that it looks at.
	shared bool
	// reservations is how often, in percent, a group of containers is one.
	reservations int
	nodes        []mockNode
	queues       []mockQueue
	apps         []string
}

// MockState makes a mock scenario, with partitions, users, priorities and every selector.
func MockState(s *Source) Scenario {
	w := mockWriter{grain: newGrain(s), labels: []string{"", "x", "y"}[:Pick(s, 1, 1, 2, 3)], reservations: Pick(s, 0, 10, 35)}
	w.conf = w.policyConf()
	w.shared = len(w.labels) > 1 && s.Chance(60)
	w.selectorConf()
	for label := range w.labels {
		for range s.Between(1, 4) {
			w.nodes = append(w.nodes, mockNode{label: label})
		}
	}
	for i, t := range growTree(s) {
		q := mockQueue{twig: t, path: "root"}
		if i > 0 {
			q.path = w.queues[t.parent].path + ".q" + strconv.Itoa(i)
		}
		w.queues = append(w.queues, q)
		if t.children == 0 {
			w.addApps(&w.queues[i])
		}
	}
	w.guarantee()
	mock := &Mock{Labels: w.writeLabels(), Nodes: w.writeNodes(), Queues: w.writeQueues(), Apps: strings.Join(w.apps, ";")}
	return Scenario{Defaults: "tests", Conf: w.conf, Mock: mock, Until: w.later()}
}

func (w *mockWriter) selectorConf() {
	if w.reservations > 0 {
		w.conf[setting.SelectForReservations.Key] = w.Chance(50)
		w.conf[setting.PriorityPreemption.Key] = w.Chance(50)
		w.conf[setting.PriorityPreemptionMoves.Key] = w.Chance(50)
	}
	if w.Chance(65) {
		w.conf[setting.IntraQueuePreemption.Key] = true
		w.conf[setting.IntraQueueOrder.Key] = Pick(w.Source, "userlimit_first", "priority_first", "USERLIMIT_FIRST")
		w.conf[setting.IntraQueueLimit.Key] = Pick(w.Source, 0.5, 0.2, 1, 0.7)
		w.conf[setting.IntraQueueThreshold.Key] = Pick(w.Source, 0.5, 0, 0.9)
		w.conf[setting.IntraQueueConservativeDRF.Key] = w.Chance(50)
		w.conf[setting.MinimumAllocationMB.Key] = w.megabytes
	}
}

func (w *mockWriter) addApps(q *mockQueue) {
	users := w.Between(1, 3)
	priorities := w.Between(1, 3)
	percent := Pick(w.Source, "", "", "", "\t50", "\t30", "\t100")
	for range Pick(w.Source, 1, 2, 3, 4, 0, 7) {
		user := "user" + strconv.Itoa(w.Between(1, users))
		priority := w.Between(1, priorities)
		groups := ""
		for left := Pick(w.Source, 1, 1, 2, 3); left > 0; left-- {
			// Only the last group's priority is the app's too.
			groups += w.group(q, priority+(left-1)*w.Between(-1, 1), user, groups != "")
		}
		w.apps = append(w.apps, q.path+"\t"+groups+percent)
	}
}

func (w *mockWriter) group(q *mockQueue, priority int, user string, hasAM bool) string {
	host := w.Between(0, len(w.nodes)-1)
	node := &w.nodes[host]
	size := w.container()
	repeat := Pick(w.Source, 5, 10, 1, 0, w.Between(0, 30))
	label, pending := node.label, size.times(Pick(w.Source, 0, 10, w.Between(0, 40)))
	if w.shared && label == len(w.labels)-1 && w.Chance(40) {
		label = 0
	}
	reserved := !node.reserved && (hasAM || w.Chance(30)) && w.Chance(2*w.reservations)
	if reserved {
		size = size.times(w.Between(1, 5))
		repeat = Pick(w.Source, 1, 1, 1, 2)
		node.reserved = true
		pending = pending.plus(size.times(repeat))
		q.reserved[node.label] = q.reserved[node.label].plus(size.times(repeat))
	} else {
		node.live = node.live.plus(size.times(repeat))
	}
	q.used[node.label] = q.used[node.label].plus(size.times(repeat))
	q.pending[label] = q.pending[label].plus(pending)
	return fmt.Sprintf("(%d,%v,n%d,%s,%d,%t,%v,%s)", priority, size, host+1, w.labels[label], repeat, reserved, pending, user)
}

// guarantee gives each leaf about what it uses, or more, or less, and sums the figures up the tree.
func (w *mockWriter) guarantee() {
	spread := Pick(w.Source, []int{100, 50, 150}, []int{100}, []int{100, 0, 30, 250})
	for i := len(w.queues) - 1; i > 0; i-- {
		q, parent := &w.queues[i], &w.queues[w.queues[i].parent]
		for label := range w.labels {
			if q.children == 0 {
				q.guaranteed[label] = q.used[label].percent(Pick(w.Source, spread...)).plus(w.amount(Pick(w.Source, 0, 0, 0, 1, 8)))
			}
			parent.guaranteed[label] = parent.guaranteed[label].plus(q.guaranteed[label])
			parent.used[label] = parent.used[label].plus(q.used[label])
			parent.pending[label] = parent.pending[label].plus(q.pending[label])
			parent.reserved[label] = parent.reserved[label].plus(q.reserved[label])
		}
	}
}

func (w *mockWriter) writeLabels() string {
	var entries []string
	for i, name := range w.labels {
		entries = append(entries, fmt.Sprintf("%s=%v,%t", name, w.queues[0].guaranteed[i], !w.shared || i < len(w.labels)-1))
	}
	return strings.Join(entries, ";")
}

func (w *mockWriter) writeNodes() string {
	var entries []string
	for i, n := range w.nodes {
		entries = append(entries, fmt.Sprintf("n%d=%s res=%v", i+1, w.labels[n.label], n.live.plus(w.amount(Pick(w.Source, 0, 1, 3)))))
	}
	return strings.Join(entries, ";")
}

func (w *mockWriter) writeQueues() string {
	var entries []string
	for i := range w.queues {
		q := &w.queues[i]
		var shares []string
		for label, name := range w.labels {
			most := w.queues[0].guaranteed[label]
			if i > 0 && w.Chance(15) {
				most = q.guaranteed[label].percent(Pick(w.Source, 100, 130, 0))
			}
			shares = append(shares, fmt.Sprintf("%s=[%v %v %v %v %v]", name, q.guaranteed[label], most, q.used[label], q.pending[label], q.reserved[label]))
		}
		name := q.path[strings.LastIndex(q.path, ".")+1:]
		entries = append(entries, strings.Repeat("-", q.depth)+name+"("+strings.Join(shares, ",")+")"+w.options(q))
	}
	return strings.Join(entries, ";")
}

func (w *mockWriter) options(q *mockQueue) string {
	if q.children == 0 && w.Chance(35) {
		w.conf[setting.OrderingPolicy.Name(q.path)] = "fair"
	}
	if w.Chance(8) {
		w.conf[setting.DisableIntraQueuePreemption.Name(q.path)] = w.Chance(70)
	}
	// Priorities on several levels give the priority selector a comparator that is not transitive, and then its answer
	// hangs on the hash order of a node's containers.
	byPriority := w.conf[setting.PriorityPreemption.Key] == true
	switch {
	case byPriority && q.depth == 1, !byPriority && q.depth > 0 && w.Chance(25):
		return fmt.Sprintf("{priority=%d,disable_preemption=%t}", w.Between(0, 3), w.Chance(10))
	case w.Chance(8):
		return fmt.Sprintf("{disable_preemption=%t}", w.Chance(70))
	}
	return ""
}
