// Package verdict compares the engine's report with Hadoop's answer, field by field.
package verdict

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Answer is what the judge writes for one scenario.
type Answer struct {
	Hadoop string           `json:"hadoop"`
	Steps  []map[string]any `json:"steps,omitempty"`
	// Refused is Hadoop's message for a configuration that it does not accept.
	Refused string `json:"refused,omitempty"`
	// Undetermined says why some of the answer hangs on hash order or threads and is left out.
	Undetermined string `json:"undetermined,omitempty"`
	// Varies is set if another run of Hadoop answered otherwise. The steps are then those of one run, and all compared.
	Varies Variation `json:"varies,omitempty"`
	// Unjudged names a switch or setting that no release has.
	Unjudged string `json:"unjudged,omitempty"`
	// Failed is the trace of an exception in Hadoop or the judge.
	Failed string        `json:"failed,omitempty"`
	Timed  time.Duration `json:"timedNs,omitempty"`
}

// Variation is what differs between two runs of Hadoop on one scenario.
type Variation string

// OtherContainers is the variation in which apps lose other containers. In any other, only the queues' figures differ.
const OtherContainers Variation = "containers"

// Verdict is the outcome of one comparison.
type Verdict struct {
	// Fields counts the values compared.
	Fields int
	// Differences are those of the first step that has any.
	Differences []string
	// WarnsOfTie is set if the run says that a cluster may choose other containers.
	WarnsOfTie bool
}

// Of runs a scenario and compares its report with the answer.
func Of(ctx context.Context, scenario string, answer *Answer) (v Verdict) {
	defer func() {
		if cause := recover(); cause != nil {
			v.differ("the engine panicked: %v", cause)
		}
	}()
	parsed, err := engine.Parse(scenario)
	var r *report.Report
	if err == nil {
		r, err = engine.Run(ctx, parsed, engine.Options{})
	}
	switch {
	case answer.Failed != "":
		v.differ("the judge failed: %s", answer.Failed)
	case answer.Refused != "":
		// yarnlab runs what only older releases load, and says so.
		v.Fields++
		if err == nil && !slices.ContainsFunc(r.Warnings, func(p *report.Problem) bool { return p.Kind == report.OlderRelease }) {
			v.differ("yarnlab runs what Hadoop refuses: %s", answer.Refused)
		}
	case err != nil:
		v.differ("yarnlab refuses what Hadoop runs: %v", err)
	default:
		v = Compare(r, answer)
		v.WarnsOfTie = slices.ContainsFunc(r.Warnings, warnsOfTie)
	}
	return v
}

func warnsOfTie(p *report.Problem) bool {
	return strings.Contains(p.Message, "a cluster may choose other containers")
}

// Preempts reports whether Hadoop marked or killed any container.
func (a *Answer) Preempts() bool {
	for _, step := range a.Steps {
		apps, _ := step["apps"].([]any)
		for _, entry := range apps {
			app, _ := entry.(map[string]any)
			marked, _ := app["marked"].(float64)
			killed, _ := app["killed"].(float64)
			if marked+killed > 0 {
				return true
			}
		}
	}
	return false
}

// Compare holds a report against the steps of an answer.
func Compare(r *report.Report, answer *Answer) (v Verdict) {
	if len(answer.Steps) == 0 && answer.Undetermined == "" {
		v.differ("the answer has no step")
	}
	for _, want := range answer.Steps {
		timeMs, _ := want["timeMs"].(float64)
		where, index := fmt.Sprintf("at %g s", timeMs/1000), int(int64(timeMs)/r.IntervalMs)
		if index >= len(r.Steps) {
			v.differ("%s: yarnlab has no step", where)
			break
		}
		v.compare(where, want, generic(r.Steps[index], want["nodes"] != nil), answer.Undetermined == "")
		if len(v.Differences) > 0 {
			break
		}
	}
	return v
}

func generic(step *report.Step, withNodes bool) (value any) {
	slim := *step
	slim.Decisions = nil
	if !withNodes {
		slim.Nodes = nil
	}
	text, err := json.Marshal(slim)
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	if err != nil {
		return err.Error()
	}
	addDiagnostics(value, step)
	return value
}

func (v *Verdict) differ(format string, args ...any) {
	v.Differences = append(v.Differences, fmt.Sprintf(format, args...))
}
