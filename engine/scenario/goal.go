package scenario

import "github.com/yarnlab/yarnlab/engine/report"

// Goal is an expectation on the statistics of the whole run: a bound on one figure.
type Goal struct {
	// Queue is as written, and empty for the cluster. Figure is the way to it in the JSON, such as waitMs.p95.
	Queue, Figure string
	// Comparison is <, <=, =, >= or >.
	Comparison string
	Bound      int64
	At         report.Position
}
