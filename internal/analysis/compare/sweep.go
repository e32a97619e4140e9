package compare

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/changes"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// MaxPoints bounds the values of one sweep.
const MaxPoints = 101

// DefaultPoints is how many values a sweep takes from a range unless told otherwise.
const DefaultPoints = 11

// Sweep is the outcomes of a scenario for each value of one setting.
type Sweep struct {
	Setting knob.Knob `json:"setting"`
	Points  []Point   `json:"points"`
}

// Point is one run of a sweep. It has either outcomes, by name, or the reason why its value is refused.
type Point struct {
	Value    string           `json:"value"`
	Outcomes map[string]int64 `json:"outcomes,omitempty"`
	Finding  string           `json:"finding,omitempty"`
	Refused  string           `json:"refused,omitempty"`
}

// Run runs the scenario in text once for each value of a knob. It reports its progress at every step of every run.
func Run(ctx context.Context, text string, k knob.Knob, values []string, progress func(done, total int)) (*Sweep, error) {
	if len(values) == 0 || len(values) > MaxPoints {
		return nil, fmt.Errorf("a sweep takes from 1 to %d values, not %d", MaxPoints, len(values))
	}
	sweep := &Sweep{Setting: k}
	for i, value := range values {
		point := Point{Value: value}
		r, err := play(ctx, text, k, value, func(int64, int64) { progress(i, len(values)) })
		switch refusal, refused := errors.AsType[*report.Problem](err); {
		case refused:
			point.Refused = refusal.Message
		case errors.Is(err, knob.ErrUnbalanced):
			point.Refused = err.Error()
		case err != nil:
			return nil, err
		default:
			point.Outcomes = outcomesOf(r)
			point.Finding = r.Finding.Text
		}
		sweep.Points = append(sweep.Points, point)
	}
	return sweep, nil
}

func outcomesOf(r *report.Report) map[string]int64 {
	all := map[string]int64{}
	for _, o := range Outcomes {
		all[o.Name] = o.Of(r)
	}
	return all
}

func play(ctx context.Context, text string, k knob.Knob, value string, progress func(nowMs, untilMs int64)) (*report.Report, error) {
	text, _, err := k.Turn(text, value)
	if err != nil {
		return nil, err
	}
	scenario, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	return engine.Run(ctx, scenario, engine.Options{Progress: progress})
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

// Outcome returns the outcome of that name, or else the first that varies.
func (s *Sweep) Outcome(name string) Outcome {
	i := slices.IndexFunc(Outcomes, func(o Outcome) bool { return o.Name == name })
	if i < 0 {
		i = max(slices.IndexFunc(Outcomes, s.Varies), 0)
	}
	return Outcomes[i]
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

// PositionOf gives a knob the value that it has in a run, or its default if no decision names it.
func PositionOf(r *report.Report, k knob.Knob) knob.Position {
	named := Knobs(r)
	if i := slices.IndexFunc(named, func(p knob.Position) bool { return p.Knob == k }); i >= 0 {
		return named[i]
	}
	if p := k.Property(); p != nil {
		return knob.Position{Knob: k, Value: p.Default}
	}
	return knob.Position{Knob: k}
}
