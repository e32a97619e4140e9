package fix

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// maxKnobs bounds the settings that one round of the search tries.
const maxKnobs = 16

// evidence ranks a run's decisions by how closely they bear on an app's trouble.
type evidence struct {
	// isOfPreemption says that the trouble is a loss of containers, and not a wait or a rejection.
	isOfPreemption bool
	// obstacle is the last decision that held, rejected or chose the app.
	obstacle              *report.Decision
	own, queue, elsewhere citations
}

// citations keeps only the decisions that are the first to name some setting, so it does not grow with the run.
type citations struct {
	decisions []*report.Decision
	named     map[knob.Knob]bool
}

func (c *citations) add(d *report.Decision) {
	if c.named == nil {
		c.named = map[knob.Knob]bool{}
	}
	before := len(c.named)
	for _, s := range d.Settings {
		c.named[knob.Of(s)] = true
	}
	if len(c.named) > before {
		c.decisions = append(c.decisions, d)
	}
}

func (e *evidence) weigh(d *report.Decision, app *report.App) {
	kind := reason.Lookup(d.Reason).Kind
	against := kind == reason.Blocked || kind == reason.Rejected
	if e.isOfPreemption {
		against = kind == reason.Selected
	}
	aboutApp := d.App == app.Name
	forApp := d.For == app.Name || d.For == app.Queue
	aboutItsQueue := d.App == "" && d.Queue == app.Queue
	aboutCluster := d.App == "" && d.Queue == ""
	aboutOtherSide := kind == reason.Spared
	if e.isOfPreemption {
		aboutOtherSide = kind == reason.Starved
	}
	switch {
	case kind == reason.Admitted: // What let the app in is not what holds it back.
	case aboutApp && against:
		e.obstacle = d
		e.own.add(d)
	case aboutApp || forApp || aboutItsQueue:
		e.queue.add(d)
	case aboutOtherSide || aboutCluster:
		e.elsewhere.add(d)
	}
}

// knobs lists what the decisions name, the closest first.
func (e *evidence) knobs() []knob.Position {
	decisions := slices.Concat(e.own.decisions, e.queue.decisions, e.elsewhere.decisions)
	named := slices.DeleteFunc(knob.Named(slices.Values(decisions)), func(p knob.Position) bool { return !p.IsSetting() })
	return named[:min(len(named), maxKnobs)]
}
