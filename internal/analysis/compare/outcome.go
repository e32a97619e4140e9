package compare

import "github.com/yarnlab/yarnlab/engine/report"

// Outcome is one way to sum up a run. None needs the run's steps.
type Outcome struct {
	// Name is the key in JSON, and Short heads a column.
	Name, Short, Label string
	Unit               Unit
	// One of these is set. An outcome of a summary can also be told for a single queue.
	ofRun     func(*report.Report) int64
	ofSummary func(*report.Summary) int64
}

// Of is the outcome for the whole cluster.
func (o Outcome) Of(r *report.Report) int64 {
	if o.ofRun != nil {
		return o.ofRun(r)
	}
	return o.ofSummary(r.Statistics.Cluster)
}

// IsOfQueues reports whether each queue has the outcome too.
func (o Outcome) IsOfQueues() bool { return o.ofSummary != nil }

// Outcomes are what a sweep plots.
var Outcomes = append(runOutcomes,
	Outcome{"rejected", "rejected", "Apps rejected", Count, nil, func(s *report.Summary) int64 { return int64(s.Rejected) }},
	Outcome{"waitP50Ms", "wait p50", "Median wait to start", Span, nil, func(s *report.Summary) int64 { return s.WaitOfAllMs.P50 }},
	Outcome{waitP95, "wait p95", "95th percentile of the wait to start", Span, nil, func(s *report.Summary) int64 { return s.WaitOfAllMs.P95 }},
	Outcome{"runP95Ms", "run p95", "95th percentile of the run time", Span, nil, func(s *report.Summary) int64 { return s.RunMs.P95 }},
	Outcome{"belowGuaranteeMs", "below guarantee", "Time below the guarantee", Span, nil, func(s *report.Summary) int64 { return s.BelowGuaranteeMs }},
	Outcome{"meanUsedMemory", "mean used", "Mean memory used", Gigabytes, nil, func(s *report.Summary) int64 { return s.MeanUsed.Memory }},
)

const waitP95 = "waitP95Ms"

// runOutcomes are those that a comparison lists. It has the others in each queue's statistics.
var runOutcomes = []Outcome{
	{"killed", "killed", "Containers killed", Count, nil, func(s *report.Summary) int64 { return int64(s.Killed) }},
	{"marked", "marked", "Containers marked", Count, total(func(a *report.App) int { return a.Marked }), nil},
	{"guaranteeMs", "to guarantee", "Time to reach the guarantee", Millis, func(r *report.Report) int64 { return r.Statistics.LongestUnderservedMs }, nil},
	{"appsAtOnce", "apps at once", "Apps running at once", Count, func(r *report.Report) int64 { return int64(r.Statistics.MostRunning) }, nil},
	{"appsWaiting", "not started", "Apps not started, or rejected", Count, nil, func(s *report.Summary) int64 { return int64(s.NotStarted) }},
	{"containers", "containers", "Containers running at the end", Count, total(func(a *report.App) int { return a.Containers }), nil},
	{"lostMs", "work lost", "Work lost to kills", Millis, nil, func(s *report.Summary) int64 { return s.LostMs }},
	{"settledMs", "to settle", "Time to settle", Millis, settledAt, nil},
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

// total adds up a figure of each app's last entry.
func total(figure func(*report.App) int) func(*report.Report) int64 {
	return func(r *report.Report) (sum int64) {
		for _, app := range r.Statistics.Apps {
			sum += int64(figure(app.Last))
		}
		return sum
	}
}

func settledAt(r *report.Report) int64 {
	if !r.Settled || r.Finding.Verdict == report.Deadlocked {
		return Never
	}
	return r.Finding.AtMs
}
