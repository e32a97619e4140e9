package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"sync"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/view/stream"
)

type api struct {
	Limits
	uploads, runs, replies *gate
}

func (a *api) run(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength > a.Body {
		return a.tooLarge()
	}
	source := http.MaxBytesReader(w, r.Body, a.Body)
	body, err := io.ReadAll(io.LimitReader(source, smallBytes))
	leave := func() {}
	if err == nil && len(body) == smallBytes {
		if err := a.uploads.enter(r.Context()); err != nil {
			return err
		}
		leave = sync.OnceFunc(a.uploads.leave)
		defer leave()
		a.uploads.transfer(http.NewResponseController(w).SetReadDeadline, func() {
			body, err = io.ReadAll(io.MultiReader(bytes.NewReader(body), source))
		})
	}
	if err != nil {
		return a.notReceived(err)
	}

	compose := func(ctx context.Context, reply *draft) error { return a.writeReport(ctx, reply, body) }
	return a.answer(w, r, compose, func(reply []byte) {
		body = nil
		leave()
		w.Header().Set("Cache-Control", "no-store")
		sendJSON(w, http.StatusOK, reply)
	})
}

func (a *api) notReceived(err error) error {
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return a.tooLarge()
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return refuse(http.StatusRequestTimeout, "the scenario came too slowly")
	}
	return err
}

func (a *api) tooLarge() error {
	return refuse(http.StatusRequestEntityTooLarge, "the scenario is larger than this server's limit of %d KiB", a.Body>>10)
}

func (a *api) writeReport(ctx context.Context, reply *draft, body []byte) error {
	text, err := decode(body)
	if err != nil {
		return err
	}
	result, err := a.play(ctx, text, 0, stream.NewSteps(reply))
	if err != nil {
		return err
	}
	before, after, err := stream.Around(result)
	if err != nil {
		return err
	}
	if err := reply.insert(0, before); err != nil {
		return err
	}
	_, err = reply.Write(after)
	return err
}

// play runs a scenario within the limits, and keeps only its last step. It counts every step's entries in full.
func (a *api) play(ctx context.Context, text string, leastSteps int, observers ...engine.Observer) (*report.Report, error) {
	if int64(len(text)) > a.Body {
		return nil, a.tooLarge()
	}
	scenario, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	entries := 0
	count := engine.ObserverFunc(func(step *report.Step) error {
		entries += len(step.Queues) + len(step.Apps) + len(step.Nodes) + len(step.Decisions)
		if entries > a.Entries {
			return refuse(http.StatusRequestEntityTooLarge,
				"the report passes this server's limit of %d entries at %s; shorten until, or use yarnlab run",
				a.Entries, phrase.Seconds(float64(step.TimeMs)))
		}
		return nil
	})
	// The engine's own bound is for a cluster so large that even its first step would take too much memory.
	options := engine.Options{MaxWork: a.Work, MaxEntries: a.Entries, WholeSteps: stream.EveryStep, LeastSteps: leastSteps}
	return engine.Watch(ctx, scenario, options, append([]engine.Observer{count}, observers...)...)
}

// playAndKeep is play with every step in the report.
func (a *api) playAndKeep(ctx context.Context, text string, leastSteps int) (*report.Report, error) {
	var steps []*report.Step
	result, err := a.play(ctx, text, leastSteps, engine.ObserverFunc(func(step *report.Step) error {
		steps = append(steps, step)
		return nil
	}))
	if err != nil {
		return nil, err
	}
	result.Steps = steps
	return result, nil
}
