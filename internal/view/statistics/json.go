package statistics

import "github.com/yarnlab/yarnlab/engine/report"

// Document is a run's statistics as JSON has them.
type Document struct {
	Format int         `json:"yarnlab"`
	Hadoop string      `json:"hadoop"`
	Pace   report.Pace `json:"pace"`
	*report.Statistics
	Checks []report.Check `json:"checks,omitempty"`
}

// NewDocument leaves out the long parts, Apps and Use, unless they are asked for.
func NewDocument(r *report.Report, withApps, withUse bool) Document {
	s := *r.Statistics
	if !withApps {
		s.Apps = nil
	}
	if !withUse {
		s.Cluster = withoutUse(*s.Cluster)
		s.Queues = make([]*report.Summary, len(s.Queues))
		for i, q := range r.Statistics.Queues {
			s.Queues[i] = withoutUse(*q)
		}
	}
	return Document{Format: r.Format, Hadoop: r.Hadoop, Pace: r.Pace, Statistics: &s, Checks: r.Checks}
}

func withoutUse(s report.Summary) *report.Summary {
	s.Use = nil
	return &s
}
