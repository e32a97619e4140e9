package panel

import (
	"context"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

func cancelJob(f *frame, e page.Event) error {
	f.session.forget(e.Arg)
	return nil
}

// jobState is the state of long work that an action started.
// The zero value is a job that was not started, or was cancelled.
type jobState struct {
	running     bool
	done, total int
	result      any
	err         error
}

type job struct {
	jobState
	task *task
	// text is the scenario that the job is about.
	text string
}

// startJob begins a job in place of any other of that name. It is cancelled and
// forgotten when the text changes. work must return soon after ctx.Err() is
// set, and call that or progress often, from its own goroutine.
func (f *frame) startJob(name string, work func(ctx context.Context, progress func(done, total int)) (any, error)) {
	f.session.forget(name)
	f.session.started[name] = true
	j := &job{jobState: jobState{running: true}, text: f.Text}
	j.task = newTask(func(ctx context.Context) {
		j.result, j.err = work(ctx, func(done, total int) {
			j.done = done
			j.total = total
			_ = ctx.Err() // Pauses if the slice is up.
		})
		j.running = false
	})
	f.session.jobs[name] = j
}

// forget cancels a job, or drops its result.
func (s *Session) forget(name string) {
	if j, ok := s.jobs[name]; ok {
		j.task.abandon()
		delete(s.jobs, name)
	}
}

func (f *frame) job(name string) jobState {
	if j, ok := f.session.jobs[name]; ok {
		return j.jobState
	}
	return jobState{}
}

// jobProgress is a progress bar and a Cancel button while the job runs, and otherwise nil.
func jobProgress(f *frame, name string) g.Node {
	j := f.job(name)
	if !j.running {
		return nil
	}
	var fraction g.Node
	if j.total > 0 {
		fraction = g.Group{h.Value(strconv.Itoa(j.done)), h.Max(strconv.Itoa(j.total))}
	}
	return h.Div(h.Class("row job"),
		h.Progress(h.Aria("label", "Progress"), fraction),
		widget.Button("small", "job.cancel", name, "", g.Text("Cancel")))
}

// jobOr shows a job's progress or its failure, and otherwise body.
func (f *frame) jobOr(name string, body g.Node) g.Node {
	job := f.job(name)
	switch {
	case job.running:
		return jobProgress(f, name)
	case job.err != nil:
		return inspect.Note(page.Sentence(job.err.Error()))
	}
	return body
}
