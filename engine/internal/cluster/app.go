package cluster

import (
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// App is one application. Its embedded entry is what the next step reports.
//
// The cluster keeps Containers, AMRunning, Used, Waiting, Pending and LostMs, counts Killed, and moves State as the
// AM starts and ends. The scheduler keeps the rest. State is empty until the app is submitted.
type App struct {
	report.App
	Spec *scenario.App
	// Index is the app's place in the file, which stands for its application id.
	Index int
	// SubmittedMs is the time of the step that submitted the app.
	SubmittedMs int64
	// AM is nil for an unmanaged AM.
	AM    *Group
	Tasks []*Group
	// Runs are the live containers, in the order of their ids.
	Runs []*Run

	progress
	lastID int
	// nextEndMs is when the first of the Runs ends.
	nextEndMs int64
	// amOnly is what Requests returns until the AM runs.
	amOnly []*Group
	// firstCallMs is the time of the AM's first call of allocate, and nextCallMs that of the next one with news.
	firstCallMs, nextCallMs int64
	// whyUnasked is the last result of ExplainUnasked.
	whyUnasked *report.Decision
}

// Group is a request for like containers, and how far it has come.
type Group struct {
	Spec *scenario.Request
	// Rank is 0 for the AM and counts from 1 for the tasks. It is the request's priority number: lower goes first.
	Rank int
	// Size is each container's, once the scheduler has rounded it.
	Size       resource.Amount
	Live, Done int
	// unasked counts the containers that the AM needs and has yet to ask for.
	unasked int
	// held counts the containers that the AM does not need yet, and askAtMs is when it will, once that is known.
	held    int
	askAtMs int64
	// needsInput says that the tasks cannot work, since an earlier stage has yet to end.
	needsInput bool
}

// Wanted is how many more containers the group has asked for.
func (g *Group) Wanted() int { return g.Spec.Count - g.Live - g.Done - g.unasked - g.held }

// IsAM reports whether the group is its app's AM.
func (g *Group) IsAM() bool { return g.Rank == 0 }

func newApp(index int, spec *scenario.App) *App {
	app := &App{Spec: spec, Index: index, nextEndMs: endless, nextCallMs: endless}
	app.App = report.App{Name: spec.Name, Queue: spec.Queue, User: spec.User, Priority: spec.Priority}
	if spec.AM != nil {
		am := *spec.AM
		am.Count = 1
		am.DurationMs = scenario.Never
		app.AM = &Group{Spec: &am, Size: am.Size}
		app.amOnly = []*Group{app.AM}
	}
	for i := range spec.Tasks {
		app.Tasks = append(app.Tasks, &Group{Spec: &spec.Tasks[i], Rank: i + 1, Size: spec.Tasks[i].Size})
	}
	app.holdBackLaterTasks()
	return app
}

// Active reports whether the app is submitted and has not ended.
func (a *App) Active() bool { return a.State == report.Accepted || a.State == report.Running }

func (a *App) ended() bool { return a.State == report.Finished || a.State == report.Rejected }

// Requests returns the groups that the app asks for now, some of which may want nothing: its AM until that runs,
// then its tasks. An unmanaged app asks for its tasks from its submission.
func (a *App) Requests() []*Group {
	switch {
	case !a.Active():
		return nil
	case a.AM != nil && !a.AMRunning:
		return a.amOnly
	}
	return a.Tasks
}

// stopWaitingFor offsets the release of a run, which counts its containers as asked for again.
func (a *App) stopWaitingFor(run *Run) {
	a.Waiting -= run.Count
	a.Pending = a.Pending.Sub(run.Size())
}

// countRequests brings Waiting and Pending up to date.
func (a *App) countRequests() {
	a.Waiting = 0
	a.Pending = resource.Amount{}
	for _, g := range a.Requests() {
		a.Waiting += g.Wanted()
		a.Pending = a.Pending.Add(g.Size.Times(g.Wanted()))
	}
}
