package stats

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// unit is how the bound of a figure is read, and how the figure is worded.
type unit struct {
	parse func(string) (int64, error)
	word  func(int64) string
}

var (
	count     = unit{phrase.ParseWhole, phrase.Count}
	millis    = unit{phrase.ParseMillis, phrase.Time}
	megabytes = unit{phrase.ParseMegabytes, phrase.Memory}
)

// figure is one that a goal can bound. Its name is its place in the JSON.
type figure struct {
	name string
	unit unit
	of   func(s *report.Summary) int64
}

func figures() []figure {
	all := []figure{
		{"submitted", count, func(s *report.Summary) int64 { return int64(s.Submitted) }},
		{"started", count, func(s *report.Summary) int64 { return int64(s.Started) }},
		{"finished", count, func(s *report.Summary) int64 { return int64(s.Finished) }},
		{"rejected", count, func(s *report.Summary) int64 { return int64(s.Rejected) }},
		{"notStarted", count, func(s *report.Summary) int64 { return int64(s.NotStarted) }},
		{"waitMs.p50", millis, func(s *report.Summary) int64 { return s.WaitOfAllMs.P50 }},
		{"waitMs.p95", millis, func(s *report.Summary) int64 { return s.WaitOfAllMs.P95 }},
		{"waitMs.max", millis, func(s *report.Summary) int64 { return s.WaitOfAllMs.Max }},
		{"runMs.p50", millis, func(s *report.Summary) int64 { return runOrNever(s, s.RunMs.P50) }},
		{"runMs.p95", millis, func(s *report.Summary) int64 { return runOrNever(s, s.RunMs.P95) }},
		{"runMs.max", millis, func(s *report.Summary) int64 { return runOrNever(s, s.RunMs.Max) }},
		{"killed", count, func(s *report.Summary) int64 { return int64(s.Killed) }},
		{"lostMs", millis, func(s *report.Summary) int64 { return s.LostMs }},
		{"meanUsed.memory", megabytes, func(s *report.Summary) int64 { return s.MeanUsed.Memory }},
		{"meanUsed.vcores", count, func(s *report.Summary) int64 { return s.MeanUsed.VCores }},
		{"meanUsed.resources." + string(resource.GPU), count, func(s *report.Summary) int64 { return s.MeanUsed.Get(resource.GPU) }},
		{"belowGuaranteeMs", millis, func(s *report.Summary) int64 { return s.BelowGuaranteeMs }},
	}
	for _, reason := range []report.Blocker{
		report.MaxRunningApps, report.ClusterAMShare, report.QueueAMShare, report.UserAMShare,
		report.Label, report.QueueMax, report.UserLimit, report.NoRoom, report.Heartbeat,
	} {
		all = append(all, figure{"waiting." + string(reason), millis, func(s *report.Summary) int64 { return waited(s, reason) }})
	}
	return all
}

// runOrNever keeps a queue in which nothing ends from meeting every bound on its run times.
func runOrNever(s *report.Summary, ms int64) int64 {
	if s.Submitted > 0 && s.Finished == 0 {
		return report.Never
	}
	return ms
}

func waited(s *report.Summary, reason report.Blocker) int64 {
	for _, wait := range s.Waiting {
		if wait.Reason == reason {
			return wait.Ms
		}
	}
	return 0
}

var comparisons = map[string]string{"<": "under ", "<=": "at most ", "=": "", ">=": "at least ", ">": "over "}

var spellings = strings.NewReplacer("==", "=", "≤", "<=", "≥", ">=", "=<", "<=", "=>", ">=")

// ParseGoal reads a bound on a figure, such as "root.etl.waitMs.p95 < 2m". Without a queue it is the cluster's.
func ParseGoal(text string) (scenario.Goal, error) {
	text = spellings.Replace(text)
	at := strings.IndexAny(text, "<=>")
	if at < 0 {
		return scenario.Goal{}, errors.New("write a figure, one of < <= = >= >, and a bound, as in root.etl.waitMs.p95 < 2m")
	}
	name := strings.TrimSpace(text[:at])
	bound := strings.TrimPrefix(text[at+1:], "=")
	goal := scenario.Goal{Comparison: text[at : len(text)-len(bound)]}
	queue, f, found := cutFigure(name)
	if !found {
		return goal, unknownFigure(name)
	}
	if _, known := comparisons[goal.Comparison]; !known {
		return goal, fmt.Errorf("%s is not one of < <= = >= >", goal.Comparison)
	}
	goal.Queue = queue
	goal.Figure = f.name
	var err error
	goal.Bound, err = f.unit.parse(strings.TrimSpace(bound))
	if err != nil {
		return goal, fmt.Errorf("the bound of %s: %w", f.name, err)
	}
	return goal, nil
}

// cutFigure finds the figure at the end of a name, in any letter case and with or without its "Ms".
func cutFigure(name string) (queue string, f figure, found bool) {
	name = "." + name
	for _, f := range figures() {
		for _, spelling := range []string{"." + f.name, "." + strings.Replace(f.name, "Ms", "", 1)} {
			cut := len(name) - len(spelling)
			if cut >= 0 && strings.EqualFold(name[cut:], spelling) {
				return strings.TrimPrefix(name[:cut], "."), f, true
			}
		}
	}
	return "", figure{}, false
}

func unknownFigure(name string) error {
	var names []string
	for _, f := range figures() {
		names = append(names, f.name)
	}
	return fmt.Errorf("%s does not end in a figure; the figures are %s", phrase.Quote(name), strings.Join(names, ", "))
}

// Check compares a run's statistics with a goal.
func Check(s *report.Statistics, goal scenario.Goal) report.Check {
	_, f, _ := cutFigure(goal.Figure)
	check := report.Check{
		AtMs: s.EndMs, Field: strings.TrimPrefix(goal.Queue+"."+goal.Figure, "."), WholeRun: true,
		Want: comparisons[goal.Comparison] + f.unit.word(goal.Bound), Position: goal.At,
	}
	summary, err := summaryNamed(s, goal.Queue)
	if err != nil {
		check.Got = err.Error()
		return check
	}
	got := f.of(summary)
	check.Got = f.unit.word(got)
	if got == report.Never {
		got = math.MaxInt64
		check.Got = "never, as " + whyNever(summary, f)
	}
	check.Passed = holds(got, goal)
	return check
}

func whyNever(s *report.Summary, f figure) string {
	if strings.HasPrefix(f.name, "runMs") {
		return "no app finished"
	}
	return fmt.Sprintf("%s of %s did not start", phrase.Count(int64(s.NotStarted)), phrase.Plural(s.Submitted, "app"))
}

func holds(got int64, goal scenario.Goal) bool {
	switch {
	case got < goal.Bound:
		return goal.Comparison[0] == '<'
	case got > goal.Bound:
		return goal.Comparison[0] == '>'
	}
	return strings.HasSuffix(goal.Comparison, "=")
}

func summaryNamed(s *report.Statistics, name string) (*report.Summary, error) {
	paths := make([]string, len(s.Queues))
	for i, q := range s.Queues {
		paths[i] = q.Path
	}
	matches := scenario.MatchQueues(paths, name)
	switch {
	case name == "", len(matches) == 0 && strings.EqualFold(name, "cluster"):
		return s.Cluster, nil
	case len(matches) == 0:
		return nil, errors.New("no such queue" + phrase.Hint(name, paths))
	case len(matches) > 1:
		return nil, errors.New("a name that stands for " + phrase.List(matches))
	}
	return s.Of(matches[0]), nil
}
