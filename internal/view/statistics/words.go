// Package statistics shows a run's statistics: as text for a terminal, as CSV, and as the page's panel.
package statistics

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
)

// nothing stands in a cell for a percentile of no apps.
const nothing = "–"

var reasonWords = map[report.Blocker]string{
	report.MaxRunningApps: "running-app limit",
	report.ClusterAMShare: "cluster AM limit",
	report.QueueAMShare:   "AM limit",
	report.UserAMShare:    "user AM limit",
	report.Label:          "node label",
	report.QueueMax:       "queue maximum",
	report.UserLimit:      "user limit",
	report.NoRoom:         "no room",
	report.Heartbeat:      "heartbeats",
}

// NameOf is how a reader knows a summary.
func NameOf(s *report.Summary) string { return cmp.Or(s.Path, "cluster") }

func span(ms int64) string { return compare.Span.Format(ms) }

// spanOf words a percentile of so many apps.
func spanOf(ms int64, apps int) string {
	if apps == 0 {
		return nothing
	}
	return span(ms)
}

func count(n int) string { return phrase.Count(int64(n)) }

func gigabytes(mb int64) string { return compare.Gigabytes.Format(mb) }

func totalMs(waiting []report.Wait) (ms int64) {
	for _, wait := range waiting {
		ms += wait.Ms
	}
	return ms
}

// share words a part of all waiting, such as "61% AM limit".
func share(wait report.Wait, allMs int64) string {
	percent := fmt.Sprintf("%.0f%%", 100*float64(wait.Ms)/float64(allMs))
	if percent == "0%" {
		percent = "<1%"
	}
	return percent + " " + reasonWords[wait.Reason]
}

// Reasons words the longest few waits: "61% AM limit, 30% user limit".
func Reasons(waiting []report.Wait, most int) string {
	var parts []string
	for _, wait := range waiting[:min(most, len(waiting))] {
		parts = append(parts, share(wait, totalMs(waiting)))
	}
	return cmp.Or(strings.Join(parts, ", "), nothing)
}

// Headline sums up the cluster in a sentence or two.
func Headline(s *report.Statistics) string {
	c := s.Cluster
	if c.Submitted == 0 {
		return "No app was submitted."
	}
	text := fmt.Sprintf("In %s, %s of %s started and %s finished", span(s.EndMs), count(c.Started), phrase.Plural(c.Submitted, "app"), count(c.Finished))
	if c.Rejected > 0 {
		text += "; " + count(c.Rejected) + " " + phrase.Agree(c.Rejected, "was", "were") + " rejected"
	}
	// Of fewer than twenty apps, the 95th percentile is the longest.
	switch {
	case c.WaitMs.Max == 0:
		return text + "."
	case c.Started < 20:
		return text + ". The longest wait to start was " + span(c.WaitMs.Max) + "."
	}
	return fmt.Sprintf("%s. Half started %s, and 95%% %s.", text, within(c.WaitMs.P50), within(c.WaitMs.P95))
}

func within(ms int64) string {
	if ms == 0 {
		return "at once"
	}
	return "within " + span(ms)
}

// busy lists the cluster, then the queues below the root that had an app.
func busy(s *report.Statistics) []*report.Summary {
	rows := []*report.Summary{s.Cluster}
	for _, q := range s.Queues {
		if q.Submitted > 0 && (q.Path != "root" || q.Leaf) {
			rows = append(rows, q)
		}
	}
	return rows
}

// meanUsed words a queue's mean use of memory, and of any further resource.
func meanUsed(q *report.Summary) string {
	return gigabytes(q.MeanUsed.Memory) + phrase.Further(q.MeanUsed, ", ")
}
