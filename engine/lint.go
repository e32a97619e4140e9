package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/importer"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Lint lists what Hadoop would refuse or ignore in files, and what would surprise: refusals first, then by place.
// Each file that has queues is checked by itself, with any yarn-site.xml, /apps or /nodes beside it.
func Lint(files []File, test string) []*report.Problem {
	var found []*report.Problem
	seen := map[report.Problem]bool{}
	for _, group := range importer.Split(inputs(files)) {
		for _, p := range lint(group, test) {
			// Nothing is run, so the starter cluster is beside the point.
			if !seen[*p] && !strings.HasPrefix(p.Message, importer.StarterNote) {
				seen[*p], found = true, append(found, p)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b *report.Problem) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return found
}

func rank(p *report.Problem) int {
	if p.Kind == report.Refused {
		return 0
	}
	return 1
}

func lint(files []importer.File, test string) []*report.Problem {
	problems := &problem.List{}
	if s := parse(files, test, problems); problems.Err() == nil {
		simulation := start(s, Options{})
		if problems = simulation.env.Problems; problems.Err() == nil {
			_, _ = simulation.Step() // What depends on the nodes shows once they have joined; a refusal is in problems.
		}
	}
	return append(problems.Refusals(), problems.Warnings()...)
}
