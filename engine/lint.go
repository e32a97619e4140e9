package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/importer"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Lint lists what Hadoop would refuse or ignore in files, and what would surprise: refusals first, then by place.
// Each file that has queues is checked by itself, with any yarn-site.xml, /apps or /nodes beside it.
func Lint(files []File, test string) []*report.Problem { return LintFor("", files, test) }

// LintFor is Lint in the terms of a release, such as "3.3.6", in place of the one that the files name.
func LintFor(hadoop string, files []File, test string) []*report.Problem {
	var found []*report.Problem
	seen := map[report.Problem]bool{}
	for _, group := range importer.Split(inputs(files)) {
		for _, p := range lint(hadoop, group, test) {
			// Nothing is run, so the starter cluster is beside the point.
			if !seen[*p] && !strings.HasPrefix(p.Message, importer.StarterNote) {
				seen[*p] = true
				found = append(found, p)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b *report.Problem) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return found
}

// rank puts refusals first.
func rank(p *report.Problem) int {
	if p.Kind == report.Refused {
		return 0
	}
	return 1
}

func lint(hadoop string, files []importer.File, test string) []*report.Problem {
	problems := &problem.List{}
	imported := importer.ImportToRun(files, test, problems)
	if problems.Err() == nil && hadoop != "" {
		// A text that cannot be edited is refused when it is loaded, which says why.
		if text, err := scenario.Read(imported.YAML.Value).Set(hadoop, "hadoop"); err == nil {
			imported.YAML = follow(imported.YAML, text, report.Position{File: "command line"})
		}
	}
	s := loadImported(imported, problems)
	if problems.Err() == nil {
		env := newEnv(s, Options{})
		problems = env.Problems
		// What depends on the nodes shows once they have joined. Any error is among the problems too.
		if simulation, err := startKeeping(env, limit.Entries); err == nil {
			_, _ = simulation.Step()
			return append(problems.Refusals(), simulation.warnings()...)
		}
	}
	return append(problems.Refusals(), problems.Warnings()...)
}
