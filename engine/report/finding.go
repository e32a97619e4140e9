package report

// Verdict is the sort of thing that a run comes to.
type Verdict string

// The verdicts, in the order in which they are tested.
const (
	// MadeUp says that the nodes or the apps are a [Starter], so that the run passes no judgement on the configuration.
	MadeUp Verdict = "made-up"
	// Deadlocked says that AMs wait for room that only other waiting AMs could free.
	Deadlocked Verdict = "deadlocked"
	// Thrashing says that one queue is preempted, grows back and is preempted again, over and over, while the
	// demand that it is preempted for stays the same.
	Thrashing Verdict = "thrashing"
	// Stuck says that the cluster has settled, and some apps will never start or get a container.
	Stuck Verdict = "stuck"
	// Refusing says that the scheduler rejected some apps.
	Refusing Verdict = "rejected"
	// Preempting says that the run ends while marks stand.
	Preempting Verdict = "preempting"
	// Settled says that nothing more would change.
	Settled Verdict = "settled"
	// Unsettled says that the run ends before the cluster comes to rest.
	Unsettled Verdict = "unsettled"
)

// Starter says whether the nodes and the apps are those that an import made up for input that has none.
type Starter struct {
	Nodes bool `json:"nodes"`
	Apps  bool `json:"apps"`
}

// Finding is what a run comes to.
type Finding struct {
	Verdict Verdict `json:"verdict"`
	Text    string  `json:"text"`
	// AtMs is the time of the last change to any app.
	AtMs int64 `json:"atMs"`
	// Queue and Apps are those that the finding is about, if any.
	Queue string   `json:"queue,omitempty"`
	Apps  []string `json:"apps,omitempty"`
	// Killed counts the containers preempted in the whole run, and LostMs is the running time lost with them.
	Killed int   `json:"killed"`
	LostMs int64 `json:"lostMs"`
}

// Underserved lists the leaves of the default partition in which an app waits for room, although one more of its
// containers would keep the queue's memory within its guarantee or fair share.
func (s *Step) Underserved() []*Queue {
	smallest := map[string]int64{}
	for _, app := range s.Apps {
		waitsForRoom := app.BlockedBy == "" || app.BlockedBy == NoRoom || app.BlockedBy == QueueMax
		if app.Waiting == 0 || !waitsForRoom {
			continue
		}
		size := app.Pending.Memory / int64(app.Waiting)
		if least, ok := smallest[app.Queue]; !ok || size < least {
			smallest[app.Queue] = size
		}
	}
	var short []*Queue
	for _, q := range s.Queues {
		size, waits := smallest[q.Path]
		if !waits || q.Partition != "" {
			continue
		}
		need := q.Used.Memory + size
		withinGuarantee := q.Preemption != nil && need <= q.Guaranteed.Memory
		withinFairShare := q.Fair != nil && need <= q.FairShare.Memory
		if withinGuarantee || withinFairShare {
			short = append(short, q)
		}
	}
	return short
}
