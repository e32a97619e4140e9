// Package finding says what a run comes to: a verdict, such as deadlocked or settled, and a sentence about it.
//
// A Finder follows the steps as they come, and keeps only the last of them and a summary of the others.
package finding

import (
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Finder is the observer that works out a run's finding.
type Finder struct {
	// Starter says what is made up. No verdict rests on that.
	Starter report.Starter

	history
	specs []scenario.App
	steps int
	last  *report.Step
}

// New returns a finder for a run of these apps. A matrix or a mock gives none.
func New(specs []scenario.App) *Finder {
	return &Finder{specs: specs, history: newHistory()}
}

// Observe takes in the next step.
func (f *Finder) Observe(step *report.Step) error {
	// Many runs have one step and so need no history. The first step joins it only when a second one comes.
	if f.steps == 1 {
		f.follow(&report.Step{}, f.last)
	}
	if f.steps > 0 {
		f.follow(f.last, step)
	}
	f.last = step
	f.steps++
	return nil
}

// App returns the latest entry of an app, or nil if no step has listed it. It knows none before the second step.
func (f *Finder) App(name string) *report.App {
	if past := f.byApp[name]; past != nil {
		return past.last
	}
	return nil
}

// allApps lists every submitted app in file order, with those that a watched step no longer lists.
func (f *Finder) allApps() []*report.App {
	if len(f.last.Apps) >= len(f.byApp) {
		return f.last.Apps
	}
	var apps []*report.App
	for i := range f.specs {
		if app := f.App(f.specs[i].Name); app != nil {
			apps = append(apps, app)
		}
	}
	return apps
}

// run is what the verdicts are tested on: the history, and how things stand now.
type run struct {
	*Finder
	settled bool
	all     []*report.App
	// killed and lostMs are the totals of all apps.
	killed int
	lostMs int64
}

// Finding says what the steps so far come to, or is nil if there has been none. settled says that nothing more would
// change.
func (f *Finder) Finding(settled bool) *report.Finding {
	if f.steps == 0 {
		return nil
	}
	r := &run{Finder: f, settled: settled, all: f.allApps()}
	for _, app := range r.all {
		r.killed += app.Killed
		r.lostMs += app.LostMs
	}
	found := r.firstVerdict()
	found.AtMs = r.changedMs
	found.Killed = r.killed
	found.LostMs = r.lostMs
	if r.killed > 0 && found.Verdict != report.Settled && found.Verdict != report.MadeUp {
		found.Text += " Preemption killed " + phrase.Plural(r.killed, "container") + r.workLost() + "."
	}
	return found
}

// firstVerdict tries the verdicts from the gravest down.
func (r *run) firstVerdict() *report.Finding {
	tests := []func(*run) *report.Finding{
		(*run).madeUp, (*run).noNodes,
		(*run).deadlock, (*run).thrashing, (*run).stuck, (*run).rejected, (*run).preempting, (*run).settledAfterKills,
	}
	for _, test := range tests {
		if found := test(r); found != nil {
			return found
		}
	}
	return r.uneventful()
}
