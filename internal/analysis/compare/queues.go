package compare

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// manyApps is where percentiles begin to say more than a list of apps does.
const manyApps = 20

// Pair is the statistics of the cluster, or of one queue, in two runs. Queues are matched by path, whatever the
// scheduler, and one that a run lacks is nil there.
type Pair struct {
	Path   string          `json:"path,omitempty"`
	Before *report.Summary `json:"before"`
	After  *report.Summary `json:"after"`
}

// Differs reports whether the queue had apps, and they fared differently.
func (p Pair) Differs() bool {
	switch {
	case p.Before == nil:
		return p.After.Submitted > 0
	case p.After == nil:
		return p.Before.Submitted > 0
	}
	return p.Before.Submitted+p.After.Submitted > 0 && !reflect.DeepEqual(p.Before, p.After)
}

// brief is a summary without its use over time, and without what only leads to a step.
func brief(s *report.Summary) *report.Summary {
	short := *s
	short.Use = nil
	short.Waiting = make([]report.Wait, len(s.Waiting))
	for i, wait := range s.Waiting {
		wait.SeenMs = 0
		short.Waiting[i] = wait
	}
	return &short
}

// pairQueues sets the statistics side by side, in the order of the later run and then of the baseline.
func (c *Comparison) pairQueues(before, after *report.Statistics) {
	c.HasLength = max(before.EndMs, after.EndMs) > 0
	c.Cluster = Pair{Before: brief(before.Cluster), After: brief(after.Cluster)}
	unmatched := map[string]*report.Summary{}
	for _, q := range before.Queues {
		unmatched[q.Path] = brief(q)
	}
	for _, q := range after.Queues {
		c.Queues = append(c.Queues, Pair{q.Path, unmatched[q.Path], brief(q)})
		if unmatched[q.Path] == nil {
			c.OnlyAfter = append(c.OnlyAfter, q.Path)
		}
		delete(unmatched, q.Path)
	}
	for _, q := range before.Queues {
		if unmatched[q.Path] != nil {
			c.Queues = append(c.Queues, Pair{Path: q.Path, Before: unmatched[q.Path]})
			c.OnlyBefore = append(c.OnlyBefore, q.Path)
		}
	}
}

// statisticalNews words the chief differences between two runs of many apps, the harm first.
func (c *Comparison) statisticalNews() (news []string) {
	before, after := c.Cluster.Before, c.Cluster.After
	if before.NotStarted != after.NotStarted {
		news = append(news, "the apps that do not start go "+fromTo(Count, before.NotStarted, after.NotStarted))
	}
	var worst, best Pair
	var rise, fall int64
	for _, p := range c.Queues {
		if p.Before == nil || p.After == nil || !p.After.Leaf {
			continue
		}
		was, is := p.Before.WaitOfAllMs.P95, p.After.WaitOfAllMs.P95
		change := orForever(is) - orForever(was)
		switch {
		case Span.Format(was) == Span.Format(is):
		case change > rise:
			worst, rise = p, change
		case change < fall:
			best, fall = p, change
		}
	}
	for _, p := range []Pair{worst, best} {
		if p.Path != "" {
			news = append(news, "the p95 wait in "+p.Path+" goes "+fromTo(Span, p.Before.WaitOfAllMs.P95, p.After.WaitOfAllMs.P95))
		}
	}
	if Span.Format(before.RunMs.P95) != Span.Format(after.RunMs.P95) {
		news = append(news, "the p95 run time goes "+fromTo(Span, before.RunMs.P95, after.RunMs.P95))
	}
	if before.Killed != after.Killed {
		news = append(news, "kills go "+fromTo(Count, before.Killed, after.Killed))
	}
	return news
}

func fromTo[N int | int64](unit Unit, before, after N) string {
	return fmt.Sprintf("from %s to %s", unit.Format(int64(before)), unit.Format(int64(after)))
}

// orForever makes Never longer than any time.
func orForever(ms int64) int64 {
	if ms == Never {
		return 1 << 60
	}
	return ms
}

// Unmatched names the queues that only one run has, in a sentence for each. before and after are the runs' names.
func (c Comparison) Unmatched(before, after string) (sentences []string) {
	const most = 20
	say := func(side string, paths []string) {
		if len(paths) > most {
			paths = append(paths[:most:most], "and "+phrase.Count(int64(len(paths)-most))+" more")
		}
		if len(paths) > 0 {
			sentences = append(sentences, "Only "+side+" has "+strings.Join(paths, ", ")+".")
		}
	}
	say(before, c.OnlyBefore)
	say(after, c.OnlyAfter)
	return sentences
}
