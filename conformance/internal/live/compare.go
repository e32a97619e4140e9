package live

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

const (
	// ToleranceMs is how much sooner or later than the engine a ResourceManager may show a figure.
	ToleranceMs = 3000
	// roundMs is the second over which the stand-ins spread what the engine does at once. A step stands for its end.
	roundMs = 1000
)

// Verdict is the outcome of holding the engine against a recording.
type Verdict struct {
	// Figures counts those compared, and Apart counts them by the whole seconds of tolerance that they needed.
	Figures int
	Apart   [ToleranceMs/1000 + 1]int
	// Differences holds the first one of each figure of each app.
	Differences []string
}

// A figure is something that engine and ResourceManager both say of an app.
type figure struct {
	name string
	text func(Change) string
	// shown reports whether the ResourceManager, going through these changes, had the engine's value.
	shown func(engine Change, hadoop []Change) bool
}

var figures = []figure{
	{"state", stateText, func(engine Change, hadoop []Change) bool {
		return slices.ContainsFunc(hadoop, func(c Change) bool { return c.State == engine.State })
	}},
	count("containers", func(c Change) int { return c.Containers }),
	count("killed", func(c Change) int { return c.Killed }),
}

func stateText(c Change) string {
	if c.State == "" {
		return "not submitted"
	}
	return string(c.State)
}

// count takes a number as shown if it lies between two that were, since a count can move by several between looks.
func count(name string, of func(Change) int) figure {
	return figure{name, func(c Change) string { return strconv.Itoa(of(c)) }, func(engine Change, hadoop []Change) bool {
		return slices.ContainsFunc(hadoop, func(c Change) bool { return of(c) <= of(engine) }) &&
			slices.ContainsFunc(hadoop, func(c Change) bool { return of(c) >= of(engine) })
	}}
}

func (c Case) simulate(ctx context.Context) (*report.Report, error) {
	parsed, err := engine.Parse(string(c.Scenario))
	if err != nil {
		return nil, fmt.Errorf("yarnlab refuses it: %w", err)
	}
	simulated, err := engine.Run(ctx, parsed, engine.Options{})
	if err != nil {
		return nil, fmt.Errorf("yarnlab refuses it: %w", err)
	}
	return simulated, nil
}

// Judge runs the recorded case in the engine, and compares every step.
func (r Recording) Judge(ctx context.Context) Verdict {
	simulated, err := r.simulate(ctx)
	if err != nil {
		return Verdict{Differences: []string{err.Error()}}
	}
	return r.compare(simulated)
}

func (r Recording) compare(simulated *report.Report) (v Verdict) {
	if lastMs := simulated.Last().TimeMs; lastMs > r.UntilMs {
		v.differ("yarnlab goes on to %g s, and the recording ends at %g s", seconds(lastMs), seconds(r.UntilMs))
	}
	for _, app := range simulated.Last().Apps {
		if _, recorded := r.Apps[app.Name]; !recorded {
			v.differ("%s is not in the recording", app.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Apps)) {
		steps := stepsOf(simulated, name, r.UntilMs)
		for _, f := range figures {
			v.compareFigure(name, f, steps, r.Apps[name])
		}
	}
	return v
}

// stepsOf returns an app's figures at each step. A run that has settled keeps its last ones up to untilMs.
func stepsOf(simulated *report.Report, name string, untilMs int64) (steps []Change) {
	for index := 0; int64(index)*simulated.IntervalMs <= untilMs; index++ {
		change := Change{Ms: int64(index) * simulated.IntervalMs}
		for _, app := range simulated.Steps[min(index, len(simulated.Steps)-1)].Apps {
			if app.Name == name {
				change = Change{change.Ms, app.State, app.Containers, app.Killed}
			}
		}
		steps = append(steps, change)
	}
	return steps
}

func (v *Verdict) compareFigure(app string, f figure, steps, changes []Change) {
	for _, step := range steps {
		v.Figures++
		apart := 0
		for apart < len(v.Apart) && !f.shown(step, around(changes, step.Ms, int64(apart)*1000)) {
			apart++
		}
		if apart < len(v.Apart) {
			v.Apart[apart]++
			continue
		}
		var seen []string
		for _, change := range around(changes, step.Ms, ToleranceMs) {
			seen = append(seen, f.text(change))
		}
		v.differ("at %g s, %s.%s: yarnlab has %s, Hadoop %v", seconds(step.Ms), app, f.name, f.text(step), slices.Compact(seen))
		return
	}
}

// around returns the changes that were in force within a tolerance of a step's time.
func around(changes []Change, stepMs, toleranceMs int64) []Change {
	within := []Change{{}}
	for _, change := range changes {
		switch {
		case change.Ms <= stepMs+roundMs-toleranceMs:
			within[0] = change
		case change.Ms <= stepMs+roundMs+toleranceMs:
			within = append(within, change)
		}
	}
	return within
}

func seconds(ms int64) float64 { return float64(ms) / 1000 }

func (v *Verdict) differ(format string, args ...any) {
	v.Differences = append(v.Differences, fmt.Sprintf(format, args...))
}
