package panel

import (
	"context"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/play/shell"
)

func init() {
	Handle("job.cancel", func(f *Frame, e Event) error {
		f.Forget(e.Arg)
		return nil
	})
}

// Job is the state of long work that an action started. The zero value is a job that was not started, or was cancelled.
type Job struct {
	Running     bool
	Done, Total int
	Result      any
	Err         error
}

type job struct {
	Job
	task *task
	// text is the scenario that the job is about.
	text string
}

// Start begins a job in place of any other of that name. It is cancelled and
// forgotten when the text changes. work must return soon after ctx.Err() is
// set, and call that or progress often, from its own goroutine.
func (f *Frame) Start(name string, work func(ctx context.Context, progress func(done, total int)) (any, error)) {
	f.Forget(name)
	j := &job{Job: Job{Running: true}, text: f.Text}
	j.task = newTask(func(ctx context.Context) {
		j.Result, j.Err = work(ctx, func(done, total int) {
			j.Done, j.Total = done, total
			_ = ctx.Err() // Pauses if the slice is up.
		})
		j.Running = false
	})
	f.session.jobs[name] = j
}

// Forget cancels a job, or drops its result.
func (f *Frame) Forget(name string) { f.session.forget(name) }

func (s *Session) forget(name string) {
	if j, ok := s.jobs[name]; ok {
		j.task.abandon()
		delete(s.jobs, name)
	}
}

// Job returns the named job's state.
func (f *Frame) Job(name string) Job {
	if j, ok := f.session.jobs[name]; ok {
		return j.Job
	}
	return Job{}
}

// JobProgress is a progress bar and a Cancel button while the job runs, and otherwise nil.
func JobProgress(f *Frame, name string) g.Node {
	j := f.Job(name)
	if !j.Running {
		return nil
	}
	return h.Div(h.Class("row job"),
		h.Progress(h.Aria("label", "Progress"), g.If(j.Total > 0, g.Group{h.Value(strconv.Itoa(j.Done)), h.Max(strconv.Itoa(j.Total))})),
		shell.Button("small", "job.cancel", name, "", g.Text("Cancel")))
}
