package panel

import (
	"cmp"
	"context"
	"errors"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/compare"
	"github.com/yarnlab/yarnlab/internal/knob"
	"github.com/yarnlab/yarnlab/internal/play"
	"github.com/yarnlab/yarnlab/internal/units"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
)

const (
	sweepJob     = "sweep"
	sweepSetting = "sweep.setting"
	sweepFrom    = "sweep.from"
	sweepTo      = "sweep.to"
)

var errNothingToSweep = errors.New("no decision of this run names a setting that can be swept")

func sweepOther(f *frame, e play.Event) error {
	f.Vars["tab"], f.Vars[sweepSetting] = "sweep", e.Value
	delete(f.Vars, sweepFrom)
	delete(f.Vars, sweepTo)
	return f.startSweep()
}

func sweepRange(f *frame, e play.Event) error {
	f.Vars[sweepFrom], f.Vars[sweepTo] = e.Form["from"], e.Form["to"]
	return f.startSweep()
}

func (f *frame) knobs() []knob.Position {
	return memo(f, "knobs", func() []knob.Position { return compare.Knobs(f.report) })
}

// swept is the chosen setting and its range.
func (f *frame) swept() (p knob.Position, from, to string, err error) {
	named := f.knobs()
	if len(named) == 0 {
		return p, "", "", errNothingToSweep
	}
	i := slices.IndexFunc(named, func(p knob.Position) bool { return p.Name() == f.Vars[sweepSetting] })
	p = named[max(i, 0)]
	if from, to = p.Range(); i >= 0 && from != "" {
		from, to = cmp.Or(f.Vars[sweepFrom], from), cmp.Or(f.Vars[sweepTo], to)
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
	f.Vars[sweepSetting], f.Vars[sweepFrom], f.Vars[sweepTo] = p.Name(), from, to
	text := f.textAsPlayed()
	f.startJob(sweepJob, func(ctx context.Context, progress func(done, total int)) (any, error) {
		return compare.Run(ctx, text, p.Knob, values, progress)
	})
	return nil
}

// textAsPlayed is the text, with until moved to the last step if the user has played past its end.
func (f *frame) textAsPlayed() string {
	if f.session.good.beyond == 0 {
		return f.Text
	}
	longer, err := knob.Until.Set(f.Text, units.Time(f.report.Steps[len(f.report.Steps)-1].TimeMs))
	if err != nil {
		return f.Text
	}
	return longer
}

// useSweptValue writes one of the plotted values into the text. The plot holds for the new text too.
func useSweptValue(f *frame, e play.Event) (err error) {
	sweep, ok := f.job(sweepJob).result.(*compare.Sweep)
	if !ok || sweep == nil {
		return nil
	}
	if f.Text, _, err = sweep.Setting.Turn(f.Text, e.Value); err == nil {
		f.startJob(sweepJob, func(context.Context, func(done, total int)) (any, error) { return sweep, nil })
	}
	return err
}

func sweepPanel(f *frame) g.Node {
	p, from, to, err := f.swept()
	if err != nil {
		return inspect.Note(play.Sentence(err.Error()))
	}
	body := inspect.Note("Run the scenario once for each value of a setting, and see how an outcome follows it.")
	if sweep, ok := f.job(sweepJob).result.(*compare.Sweep); ok && sweep != nil {
		present := ""
		if p.Knob == sweep.Setting {
			present = p.Value
		}
		body = inspect.Sweep(sweep, f.Vars["sweep.outcome"], present)
	}
	return h.Div(h.Class("ex ex-sweep"), inspect.SweepForm(f.knobs(), p, from, to), f.jobOr(sweepJob, body))
}
