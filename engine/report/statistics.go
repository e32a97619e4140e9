package report

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// Never is the time, or the length, of what does not come to pass within a run.
const Never int64 = -1

// Times are the exact moments of an app's life, which may lie between steps.
type Times struct {
	// StartMs is when the app first became RUNNING. It and EndMs are Never until they are known.
	SubmitMs, StartMs, EndMs int64
}

// Statistics sums up a run. It grows with the apps and the queues, and not with the steps.
type Statistics struct {
	// EndMs is the time of the last step.
	EndMs   int64    `json:"endMs"`
	Cluster *Summary `json:"cluster"`
	// Queues is the tree in pre-order. A queue counts the apps below it, and all its partitions.
	Queues []*Summary `json:"queues"`
	// Apps are those that were submitted, in file order.
	Apps []*AppSummary `json:"apps,omitempty"`
	// UseIntervalMs is the time that each entry of a summary's Use covers.
	UseIntervalMs int64 `json:"useIntervalMs"`
	// MostRunning is the most apps that ran in one step.
	MostRunning int `json:"mostRunning"`
	// LongestUnderservedMs is the longest that a leaf was [Step.Underserved], or Never if one still is at the end.
	LongestUnderservedMs int64 `json:"-"`
}

// Summary holds the statistics of the cluster or of one queue.
type Summary struct {
	// Path is empty for the cluster.
	Path string `json:"path,omitempty"`
	Leaf bool   `json:"leaf,omitempty"`
	// These count apps. NotStarted includes the rejected ones.
	Submitted  int `json:"submitted"`
	Started    int `json:"started"`
	Finished   int `json:"finished"`
	Rejected   int `json:"rejected"`
	NotStarted int `json:"notStarted"`
	// WaitMs runs from submission to the AM's start, and is of the apps that started.
	WaitMs Percentiles `json:"waitMs"`
	// WaitOfAllMs is of all apps. One that will never start counts as Never, the longest wait, and one that still may
	// counts with its wait so far. Goals and comparisons use it, so that turning apps away does not look like progress.
	WaitOfAllMs Percentiles `json:"waitOfAllMs"`
	// RunMs runs from the AM's start to the end, and is of the apps that did both.
	RunMs Percentiles `json:"runMs"`
	// Killed counts preempted containers, and LostMs is the running time lost with them.
	Killed   int             `json:"killed"`
	LostMs   int64           `json:"lostMs"`
	MeanUsed resource.Amount `json:"meanUsed"`
	// BelowGuaranteeMs is the time in which the queue held less than its guarantee, or its steady fair share, while an
	// app in it waited for more than a heartbeat. For the cluster it is the time in which any leaf did.
	BelowGuaranteeMs int64 `json:"belowGuaranteeMs"`
	// Waiting adds up the apps' waiting time by reason, the longest first.
	Waiting []Wait `json:"waiting"`
	// Use is the run in equal stretches of time; the last may be shorter.
	Use []Use `json:"use,omitempty"`
	// Recorded is nil unless some of the apps come from a cluster's history.
	Recorded *RecordedSummary `json:"recorded,omitempty"`
}

// Percentiles are by nearest rank. Those of no values are 0.
type Percentiles struct {
	P50 int64 `json:"p50"`
	P95 int64 `json:"p95"`
	Max int64 `json:"max"`
}

// Wait is time in which an app asked for its AM or for a task, and did not get it for one reason.
type Wait struct {
	Reason Blocker `json:"reason"`
	Ms     int64   `json:"ms"`
	// BeforeStartMs is the part before the app's start. An app's parts add up to its wait.
	BeforeStartMs int64 `json:"beforeStartMs"`
	// SeenMs is the time of the first step that showed this wait, or for a shorter one of the step after it.
	SeenMs int64 `json:"-"`
}

// Use holds the means of one stretch of time.
type Use struct {
	Used    resource.Amount `json:"used"`
	Pending resource.Amount `json:"pending"`
	// Guaranteed is the steady fair share under the Fair Scheduler, and for the cluster its size.
	Guaranteed resource.Amount `json:"guaranteed"`
}

// RecordedSummary is what a real cluster did with the apps, by its history.
type RecordedSummary struct {
	Submitted int         `json:"submitted"`
	Started   int         `json:"started"`
	Finished  int         `json:"finished"`
	WaitMs    Percentiles `json:"waitMs"`
	RunMs     Percentiles `json:"runMs"`
	Killed    int         `json:"killed"`
}

// AppSummary is one app's course through a run.
type AppSummary struct {
	Name     string `json:"name"`
	Queue    string `json:"queue"`
	User     string `json:"user,omitempty"`
	State    State  `json:"state"`
	SubmitMs int64  `json:"submitMs"`
	Course
	LostMs int64 `json:"lostMs"`
	// Waiting has the longest first.
	Waiting []Wait `json:"waiting"`
	// Recorded is nil unless the app comes from a cluster's history.
	Recorded *Course `json:"recorded,omitempty"`
	// KilledMs is the time of the first step that showed a kill, if there was one.
	KilledMs int64 `json:"-"`
	// Last is the app's latest entry in a step.
	Last *App `json:"-"`
}

// Course is how an app fared, in a run or on a real cluster.
type Course struct {
	// WaitMs is Never for an app that did not start, and RunMs for one that did not both start and end.
	WaitMs int64 `json:"waitMs"`
	RunMs  int64 `json:"runMs"`
	Killed int   `json:"killed"`
}

// Of returns the summary of the queue with that path, or nil. The empty path gives the cluster's.
func (s *Statistics) Of(path string) *Summary {
	if path == "" {
		return s.Cluster
	}
	for _, q := range s.Queues {
		if q.Path == path {
			return q
		}
	}
	return nil
}

// Counts reports whether an app is among those that the summary is of.
func (s *Summary) Counts(app *AppSummary) bool {
	rest, below := strings.CutPrefix(app.Queue, s.Path)
	return s.Path == "" || s.Path == "root" || below && (rest == "" || rest[0] == '.')
}
