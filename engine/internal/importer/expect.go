package importer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/javatest"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// expect writes a test's checks at 0 s, then the entries that its directives carry.
func (j *job) expect(in *input, expectations []javatest.Expectation, state testState, later []javatest.Piece) {
	var apps, queues figures
	spread := map[string]bool{}
	for _, e := range expectations {
		switch {
		case e.Queue != "":
			queues.add(state.path(e), e)
		case e.App == javatest.EveryApp && !spread[e.Field]:
			spread[e.Field] = true
			for app := range min(state.apps, limit.Apps) {
				apps.add(state.appName(app), e)
			}
		case e.App == javatest.EveryApp:
		case e.App < state.apps || e.Min > 0: // tests verify that nothing happens to apps that they never made
			apps.add(state.appName(e.App), e)
		}
	}
	hasFirstRound := len(apps.subjects) > 0 || len(queues.subjects) > 0
	if hasFirstRound || len(later) > 0 {
		j.printf("expect:\n")
	}
	if hasFirstRound {
		j.printf("  - at: 0s\n")
	}
	j.figures(in, "apps", apps)
	j.figures(in, "queues", queues)
	for _, entry := range later {
		j.point(in.at(entry.At))
		j.printf("  -%s\n", printable(entry.Text))
	}
}

// path completes the short name that older tests use, and adds the partition.
func (s testState) path(e javatest.Expectation) string {
	path := e.Queue
	if matches := scenario.MatchQueues(s.paths, e.Queue); len(matches) > 0 {
		path = matches[0]
	}
	return report.QueueName(path, e.Partition)
}

// figures groups expectations by subject, in the order met, each figure once.
type figures struct {
	subjects []string
	of       map[string][]javatest.Expectation
}

func (f *figures) add(subject string, e javatest.Expectation) {
	if f.of == nil {
		f.of = map[string][]javatest.Expectation{}
	}
	if f.of[subject] == nil {
		f.subjects = append(f.subjects, subject)
	}
	others := slices.DeleteFunc(f.of[subject], func(o javatest.Expectation) bool { return o.Field == e.Field && o.Resource == e.Resource })
	f.of[subject] = append(others, e)
}

func (j *job) figures(in *input, section string, f figures) {
	for i, subject := range f.subjects {
		if i == 0 {
			j.printf("    %s:\n", section)
		}
		j.printf("      %s: {", scalar(subject))
		all := f.of[subject]
		slices.SortStableFunc(all, func(a, b javatest.Expectation) int { return strings.Compare(a.Field, b.Field) })
		for k, e := range all {
			j.point(in.at(e.At))
			// The resources of one field share a map.
			continuesField := k > 0 && all[k-1].Field == e.Field
			fieldGoesOn := k+1 < len(all) && all[k+1].Field == e.Field
			switch {
			case e.Resource == "":
				j.printf("%s: %s", e.Field, bounds(e))
			case continuesField:
				j.printf("%s: %d}", e.Resource, e.Min)
			case fieldGoesOn:
				j.printf("%s: {%s: %d", e.Field, e.Resource, e.Min)
			default:
				j.printf("%s: {%s: %d}", e.Field, e.Resource, e.Min)
			}
			if k+1 < len(all) {
				j.printf(", ")
			}
		}
		j.printf("}\n")
	}
}

func bounds(e javatest.Expectation) string {
	switch {
	case e.Min == e.Max:
		return strconv.FormatInt(e.Min, 10)
	case e.Max < 0:
		return fmt.Sprintf("{min: %d}", e.Min)
	}
	return fmt.Sprintf("{max: %d}", e.Max)
}
