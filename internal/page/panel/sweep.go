package panel

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/changes"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
)

const (
	sweepJob     = "sweep"
	sweepSetting = "sweep.setting"
	sweepFrom    = "sweep.from"
	sweepTo      = "sweep.to"
	sweepGoal    = "sweep.goal"
)

var errNothingToSweep = errors.New("no decision of this run names a setting that can be swept")

func sweepOther(f *frame, e page.Event) error {
	f.Vars["tab"] = "sweep"
	f.Vars[sweepSetting] = e.Value
	delete(f.Vars, sweepFrom)
	delete(f.Vars, sweepTo)
	return f.startSweep()
}

func sweepRange(f *frame, e page.Event) error {
	f.Vars[sweepFrom] = e.Form["from"]
	f.Vars[sweepTo] = e.Form["to"]
	f.Vars[sweepGoal] = strings.TrimSpace(e.Form["goal"])
	return f.startSweep()
}

// knobs lists the settings to sweep, the most to blame first.
func (f *frame) knobs() []knob.Position {
	return memo(f, "knobs", func() []knob.Position {
		knobs := compare.Knobs(f.report)
		blame := blames(f.report)
		slices.SortStableFunc(knobs, func(a, b knob.Position) int { return blame[b.Knob] - blame[a.Knob] })
		if nodes := knob.NodesOf(f.ran); nodes.Value != "0" {
			// It goes second, where it is found in a long list and is not the one swept unasked.
			knobs = slices.Insert(knobs, min(1, len(knobs)), nodes)
		}
		return knobs
	})
}

// blames scores each setting by the most telling decision that names it. A guarantee scores nothing, since its
// siblings must make up for it and often cannot, and neither does a matrix's usage or demand.
func blames(r *report.Report) map[knob.Knob]int {
	const (
		named     = 1
		inFinding = 1
		written   = 2
		decisive  = 4
	)
	blame := map[knob.Knob]int{}
	for d := range changes.Causes(r.Steps) {
		for _, s := range d.Settings {
			k := knob.Of(s)
			isGuarantee := k.Key == scenario.AbsRow.String() || strings.HasSuffix(k.Key, ".capacity")
			if !k.IsSetting() || isGuarantee {
				continue
			}
			score := named
			if isDecisive(d) {
				score += decisive
			}
			if s.At.Line > 0 {
				score += written
			}
			aboutItsApp := len(r.Finding.Apps) > 0 && d.App == r.Finding.Apps[0]
			aboutItsQueue := d.Queue != "" && d.Queue == r.Finding.Queue
			if aboutItsApp || aboutItsQueue {
				score += inFinding
			}
			blame[k] = max(blame[k], score)
		}
	}
	return blame
}

// isDecisive leaves out arithmetic, what goes well, and the standing remark that preemption is off.
func isDecisive(d *report.Decision) bool {
	spec := reason.Lookup(d.Reason)
	preemptionIsOff := spec.Kind == reason.Spared && spec.Phase == reason.Snapshot
	return spec.Kind != reason.Computed && spec.Kind != reason.Admitted && !preemptionIsOff
}

// swept is the chosen setting and its range.
func (f *frame) swept() (p knob.Position, from, to string, err error) {
	named := f.knobs()
	if len(named) == 0 {
		return p, "", "", errNothingToSweep
	}
	i := slices.IndexFunc(named, func(p knob.Position) bool { return p.Name() == f.Vars[sweepSetting] })
	p = named[max(i, 0)]
	from, to = p.Range()
	if i >= 0 && from != "" {
		from = cmp.Or(f.Vars[sweepFrom], from)
		to = cmp.Or(f.Vars[sweepTo], to)
	}
	return p, from, to, nil
}

func (f *frame) startSweep() error {
	if named := f.knobs(); f.Vars[sweepSetting] == "" && len(named) > 0 {
		f.Vars[sweepSetting] = named[0].Name()
	}
	p, from, to, err := f.swept()
	if err != nil {
		return err
	}
	values, err := p.Span(from, to, compare.DefaultPoints)
	if err != nil {
		return err
	}
	f.Vars[sweepSetting] = p.Name()
	f.Vars[sweepFrom] = from
	f.Vars[sweepTo] = to
	usualFrom, usualTo := p.Range()
	plan := compare.Plan{Text: f.textAsPlayed(), Knob: p.Knob, Values: values, OpenEnded: from == usualFrom && to == usualTo}
	if goal := f.Vars[sweepGoal]; goal != "" {
		plan.Goals = []engine.File{{Name: "goal", Text: strings.ReplaceAll(goal, ";", "\n")}}
		if _, err := f.session.good.scenario.Expecting(plan.Goals[0]); err != nil {
			return errors.New("the goal cannot be read: " + asProblem(err).Message)
		}
	}
	text := f.Text
	f.startJob(sweepJob, func(ctx context.Context, progress func(done, total int)) (any, error) {
		plan.Progress = progress
		sweep, err := plan.Run(ctx)
		return sweepOfText{sweep, text}, err
	})
	return nil
}

// sweepOfText is a sweep with the text that it was made of.
type sweepOfText struct {
	sweep *compare.Sweep
	text  string
}

// textAsPlayed is the text, with until moved to the last step if the user has played past its end.
func (f *frame) textAsPlayed() string {
	if f.session.good.beyond == 0 {
		return f.Text
	}
	longer, err := knob.Until.Set(f.Text, phrase.ShortTime(f.report.Last().TimeMs))
	if err != nil {
		return f.Text
	}
	return longer
}

// useSweptValue writes one of the plotted values into the text that was swept. The plot holds for the new text too.
func useSweptValue(f *frame, e page.Event) (err error) {
	done, _ := f.job(sweepJob).result.(sweepOfText)
	if done.sweep == nil {
		return nil
	}
	f.Text, _, err = done.sweep.Setting.Turn(done.text, e.Value)
	if err != nil {
		return err
	}
	f.startJob(sweepJob, func(context.Context, func(done, total int)) (any, error) { return done, nil })
	return nil
}

func sweepPanel(f *frame) g.Node {
	p, from, to, err := f.swept()
	if err != nil {
		return inspect.Note(page.Sentence(err.Error()))
	}
	body := inspect.Note("Run the scenario once for each value of a setting, and see how an outcome follows it.")
	if done, _ := f.job(sweepJob).result.(sweepOfText); done.sweep != nil {
		sweep := done.sweep
		if queue := f.Vars["sweep.queue"]; slices.Contains(sweep.QueuePaths(), queue) {
			sweep = sweep.Of(queue)
		}
		present := ""
		if p.Knob == sweep.Setting {
			present = p.Value
		}
		body = inspect.Sweep(sweep, f.Vars["sweep.outcome"], present)
	}
	return h.Div(h.Class("ex ex-sweep"), inspect.SweepForm(f.knobs(), p, from, to, f.Vars[sweepGoal]), f.jobOr(sweepJob, body))
}
