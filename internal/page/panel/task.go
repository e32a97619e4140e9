package panel

import (
	"context"
	"iter"
	"time"
)

// slice is how long work goes on before the worker looks at its messages.
const slice = 50 * time.Millisecond

// task is work that pauses when its slice of time is up. WebAssembly has one
// thread and no preemption, so this is how a long run is shown, and cancelled.
type task struct {
	context.Context //nolint:containedctx // The task is the context that its work is given.

	cancel   context.CancelFunc
	resume   func() (struct{}, bool)
	stop     func()
	yield    func(struct{}) bool
	deadline time.Time
	running  bool
}

func newTask(work func(ctx context.Context)) *task {
	t := &task{running: true}
	t.Context, t.cancel = context.WithCancel(context.Background())
	t.resume, t.stop = iter.Pull(func(yield func(struct{}) bool) {
		t.yield = yield
		work(t)
	})
	return t
}

// Err is where the work pauses: the engine asks it before every step, however deep in a search it runs.
func (t *task) Err() error {
	if t.Context.Err() == nil && time.Now().After(t.deadline) {
		t.yield(struct{}{})
	}
	return t.Context.Err()
}

func (t *task) busy() bool { return t != nil && t.running }

// advance lets the work go on for one slice.
func (t *task) advance() {
	if !t.busy() {
		return
	}
	t.deadline = time.Now().Add(slice)
	_, t.running = t.resume()
	if !t.running {
		t.cancel()
	}
}

// abandon cancels the work and waits for it to return.
func (t *task) abandon() {
	if t.busy() {
		t.running = false
		t.cancel()
		t.stop()
	}
}
