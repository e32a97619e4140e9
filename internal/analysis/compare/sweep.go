package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/analysis/changes"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// MaxPoints bounds the values that one sweep is given.
const MaxPoints = 101

// DefaultPoints is how many values a sweep takes from a range unless told otherwise.
const DefaultPoints = 11

// Plan says what to sweep.
type Plan struct {
	Text   string
	Knob   knob.Knob
	Values []string
	// Goals are what each run is held to; the scenario's own expect is not. See engine.Scenario.Expecting.
	// Each file needs a name.
	Goals []engine.File
	// OpenEnded lets the search for the smallest cluster go beyond Values.
	OpenEnded bool
	// Workers is how many runs go on at once. With fewer than two, all is done in the caller's goroutine.
	Workers int
	// Progress, if set, is called at every step of every run, from the goroutine that plays it.
	Progress func(done, total int)
}

// Sweep is the outcomes of a scenario for each value of one setting.
type Sweep struct {
	Setting knob.Knob `json:"setting"`
	// Queue is whose outcomes they are, as far as a queue has them. It is empty for the cluster.
	Queue  string  `json:"queue,omitempty"`
	Points []Point `json:"points"`
	// Answer says which values meet the goals, if there are any. Smallest is the least number of nodes that does.
	Answer   string `json:"answer,omitempty"`
	Smallest string `json:"smallest,omitempty"`
}

// Point is one run of a sweep. It has either outcomes, by name, or the reason why its value is refused.
type Point struct {
	Value    string           `json:"value"`
	Outcomes map[string]int64 `json:"outcomes,omitempty"`
	Finding  string           `json:"finding,omitempty"`
	Refused  string           `json:"refused,omitempty"`
	// Goals has a result for each goal.
	Goals []report.Check `json:"goals,omitempty"`
	// Cluster and Queues are the run's statistics.
	Cluster *report.Summary   `json:"cluster,omitempty"`
	Queues  []*report.Summary `json:"queues,omitempty"`
}

// Run runs the scenario once for each value. Where those are numbers of nodes and there is a goal, it adds the runs
// that it takes to find the smallest cluster.
func (p *Plan) Run(ctx context.Context) (*Sweep, error) {
	if len(p.Values) == 0 || len(p.Values) > MaxPoints {
		return nil, fmt.Errorf("a sweep takes from 1 to %d values, not %d", MaxPoints, len(p.Values))
	}
	s := &Sweep{Setting: p.Knob}
	for values := p.Values; len(values) > 0; values = s.sizesToTry(p.OpenEnded, max(p.Workers, 1)) {
		points, err := p.runAll(ctx, values, len(s.Points))
		if err != nil {
			return nil, err
		}
		s.Points = append(s.Points, points...)
	}
	s.answer()
	return s, nil
}

// runAll hands the values to the workers one at a time. before counts the runs of earlier rounds.
func (p *Plan) runAll(ctx context.Context, values []string, before int) ([]Point, error) {
	points := make([]Point, len(values))
	errs := make([]error, len(values))
	var taken, done atomic.Int64
	options := engine.Options{}
	if p.Progress != nil {
		options.Progress = func(int64, int64) { p.Progress(before+int(done.Load()), before+len(values)) }
	}
	work := func() {
		for {
			i := int(taken.Add(1)) - 1
			if i >= len(values) {
				return
			}
			points[i], errs[i] = p.point(ctx, values[i], options)
			if errs[i] != nil {
				taken.Add(int64(len(values))) // No more are begun.
			}
			done.Add(1)
		}
	}
	var others sync.WaitGroup
	for range min(p.Workers, len(values)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return points, cmp.Or(errs...)
}

// point keeps of a run only what a sweep shows.
func (p *Plan) point(ctx context.Context, value string, options engine.Options) (Point, error) {
	point := Point{Value: value}
	r, err := p.play(ctx, value, options)
	switch refusal, refused := errors.AsType[*report.Problem](err); {
	case refused:
		point.Refused = refusal.Message
		return point, nil
	case errors.Is(err, knob.ErrUnbalanced):
		point.Refused = err.Error()
		return point, nil
	case err != nil:
		return point, err
	}
	point.Finding = r.Finding.Text
	point.Outcomes = map[string]int64{}
	for _, o := range Outcomes {
		point.Outcomes[o.Name] = o.Of(r)
	}
	for _, check := range r.Checks {
		if slices.ContainsFunc(p.Goals, func(goals engine.File) bool { return goals.Name == check.File }) {
			point.Goals = append(point.Goals, check)
		}
	}
	point.Cluster = brief(r.Statistics.Cluster)
	for _, q := range r.Statistics.Queues {
		if q.Submitted > 0 {
			point.Queues = append(point.Queues, brief(q))
		}
	}
	return point, nil
}

func (p *Plan) play(ctx context.Context, value string, options engine.Options) (*report.Report, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	text, _, err := p.Knob.Turn(p.Text, value)
	if err != nil {
		return nil, err
	}
	scenario, err := engine.Parse(text)
	for _, goals := range p.Goals {
		if err == nil {
			scenario, err = scenario.Expecting(goals)
		}
	}
	if err != nil {
		return nil, err
	}
	return engine.Watch(ctx, scenario, options)
}

// QueuePaths lists the queues that had an app in any of the runs.
func (s *Sweep) QueuePaths() (paths []string) {
	seen := map[string]bool{}
	for _, p := range s.Points {
		for _, q := range p.Queues {
			if !seen[q.Path] {
				seen[q.Path] = true
				paths = append(paths, q.Path)
			}
		}
	}
	return paths
}

// Of returns the sweep with one queue's figures in place of the cluster's, for the outcomes that a queue has.
func (s *Sweep) Of(queue string) *Sweep {
	narrowed := *s
	narrowed.Queue = queue
	narrowed.Points = slices.Clone(s.Points)
	for i := range narrowed.Points {
		p := &narrowed.Points[i]
		summary := &report.Summary{}
		if at := slices.IndexFunc(p.Queues, func(q *report.Summary) bool { return q.Path == queue }); at >= 0 {
			summary = p.Queues[at]
		}
		p.Outcomes = maps.Clone(p.Outcomes)
		for _, o := range Outcomes {
			if o.IsOfQueues() && p.Refused == "" {
				p.Outcomes[o.Name] = o.ofSummary(summary)
			}
		}
	}
	return &narrowed
}

// Varies reports whether an outcome depends on the setting.
func (s *Sweep) Varies(o Outcome) bool {
	var seen []int64
	for _, p := range s.Points {
		if p.Refused == "" {
			seen = append(seen, p.Outcomes[o.Name])
		}
	}
	return len(slices.Compact(seen)) > 1
}

// Outcome returns the outcome of that name, or else the first that varies. With many apps the wait goes first.
func (s *Sweep) Outcome(name string) Outcome {
	named := func(name string) int {
		return slices.IndexFunc(Outcomes, func(o Outcome) bool { return o.Name == name })
	}
	if i := named(name); i >= 0 {
		return Outcomes[i]
	}
	hasManyApps := slices.ContainsFunc(s.Points, func(p Point) bool { return p.Cluster != nil && p.Cluster.Submitted >= manyApps })
	if wait := Outcomes[named(waitP95)]; hasManyApps && s.Varies(wait) {
		return wait
	}
	return Outcomes[max(slices.IndexFunc(Outcomes, s.Varies), 0)]
}

// Highest is the top of an outcome's scale, at least 1.
func (s *Sweep) Highest(o Outcome) int64 {
	top := int64(1)
	for _, p := range s.Points {
		top = max(top, p.Outcomes[o.Name])
	}
	return top
}

// Knobs lists the settings that a run's decisions name, which are those worth a sweep.
func Knobs(r *report.Report) []knob.Position {
	return knob.Named(changes.Decisions(r.Steps))
}

// PositionOf gives a knob the value that it has in a run of a text. If no decision names it, that is what the text
// says, or the default.
func PositionOf(r *report.Report, text string, k knob.Knob) knob.Position {
	if k == knob.Nodes {
		return knob.NodesOf(text)
	}
	named := Knobs(r)
	if i := slices.IndexFunc(named, func(p knob.Position) bool { return p.Knob == k }); i >= 0 {
		return named[i]
	}
	document := scenario.Read(text)
	written := document.Property(k.Key).Value
	switch p := k.Property(); {
	case p == nil:
		return knob.Position{Knob: k}
	case k == knob.NodeCount:
		written = document.Get("nodes", 0, "count").Text()
	case p.Place != setting.InConf:
		written = document.Setting(p, cmp.Or(k.Queue, k.User)).Value
	}
	return knob.Position{Knob: k, Value: cmp.Or(written, k.Property().Default)}
}
