// Package finding says what a run comes to.
package finding

import "github.com/yarnlab/yarnlab/engine/report"

// Of returns the finding of a run, or nil.
func Of(*report.Report) *report.Finding { return nil }
