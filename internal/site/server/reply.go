package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"
)

// A body or a reply up to this size needs no place: it takes about as much memory as its connection does anyway.
// So no client that is slow with a large one can hold up the usual request.
const smallBytes = 256 << 10

var errOutgrown = errors.New("the reply has outgrown its limit")

// draft is a reply in the making. It takes no more than its limit.
type draft struct {
	data  []byte
	limit int
}

func (d *draft) Write(more []byte) (int, error) {
	if err := d.insert(len(d.data), more); err != nil {
		return 0, err
	}
	return len(more), nil
}

func (d *draft) insert(at int, more []byte) error {
	size := len(d.data) + len(more)
	if size > d.limit {
		return errOutgrown
	}
	// Growing by append's quarters would take five times the reply from WebAssembly's memory, which never shrinks.
	if size > cap(d.data) {
		d.data = append(make([]byte, 0, min(4*size, d.limit)), d.data...)
	}
	d.data = slices.Insert(d.data, at, more...)
	return nil
}

// composer does the work of a request, and writes the reply's body.
type composer func(context.Context, *draft) error

// answer composes a reply in full and only then sends it, so that a run's place never waits for a client.
func (a *api) answer(w http.ResponseWriter, r *http.Request, compose composer, send func(body []byte)) error {
	body, err := a.compose(r.Context(), compose, min(smallBytes, a.Reply))
	if err == nil {
		send(body)
		return nil
	}
	if !errors.Is(err, errOutgrown) {
		return err
	}

	// The reply is a large one. It waits for its place with nothing in hand, and then starts over.
	if err := a.replies.enter(r.Context()); err != nil {
		return err
	}
	defer a.replies.leave()
	body, err = a.compose(r.Context(), compose, a.Reply)
	if errors.Is(err, errOutgrown) {
		return refuse(http.StatusRequestEntityTooLarge,
			"the reply passes this server's limit of %d MiB; shorten until or the names, or use yarnlab run", a.Reply>>20)
	}
	if err != nil {
		return err
	}
	a.replies.transfer(http.NewResponseController(w).SetWriteDeadline, func() { send(body) })
	return nil
}

// compose has a composer write up to limit bytes, in one of the places for runs.
func (a *api) compose(ctx context.Context, compose composer, limit int) ([]byte, error) {
	if err := a.runs.enter(ctx); err != nil {
		return nil, err
	}
	defer a.runs.leave()
	ctx, cancel := context.WithTimeout(ctx, a.RunTime)
	defer cancel()
	reply := &draft{limit: limit}
	err := compose(ctx, reply)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, refuse(http.StatusRequestEntityTooLarge,
			"the run takes longer than this server's limit of %d s; use yarnlab run", a.RunTime/time.Second)
	}
	return reply.data, err
}
