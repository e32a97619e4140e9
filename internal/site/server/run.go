package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

type api struct {
	Limits
	uploads, runs gate
}

// gate lets as many requests through at once as its capacity.
type gate chan struct{}

// enter waits for a turn, which leave ends.
func (g gate) enter(ctx context.Context, wait time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	select {
	case g <- struct{}{}:
		return nil
	case <-ctx.Done():
		return refuse(http.StatusServiceUnavailable, "the server is busy; try again in a moment")
	}
}

func (g gate) leave() { <-g }

func (a *api) run(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength > a.Body {
		return a.tooLarge()
	}
	if err := a.uploads.enter(r.Context(), a.Wait); err != nil {
		return err
	}
	defer a.uploads.leave()
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, a.Body))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return a.tooLarge()
	}
	if err != nil {
		return err
	}
	if err := a.runs.enter(r.Context(), a.Wait); err != nil {
		return err
	}
	defer a.runs.leave()
	text, err := decode(body)
	if err != nil {
		return err
	}
	result, err := a.play(r.Context(), text)
	if err != nil {
		return err
	}
	w.Header().Set("Cache-Control", "no-store")
	writeJSON(w, http.StatusOK, result)
	return nil
}

func (a *api) tooLarge() error {
	return refuse(http.StatusRequestEntityTooLarge, "the scenario is larger than this server's limit of %d KiB", a.Body>>10)
}

// play runs a scenario within the limits.
// It counts every step's entries in full: steps share them in memory, but not once they are written out.
func (a *api) play(ctx context.Context, text string) (*report.Report, error) {
	if int64(len(text)) > a.Body {
		return nil, a.tooLarge()
	}
	scenario, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	// The engine's own bound is for a cluster so large that even its first step would take too much memory.
	simulation, err := engine.Start(scenario, engine.Options{MaxWork: a.Work, MaxEntries: 2 * a.Entries})
	if err != nil {
		return nil, err
	}
	entries := 0
	for !simulation.Done() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step, err := simulation.Step()
		if err != nil {
			return nil, err
		}
		entries += len(step.Queues) + len(step.Apps) + len(step.Nodes) + len(step.Decisions)
		if entries > a.Entries {
			return nil, refuse(http.StatusRequestEntityTooLarge,
				"the report passes this server's limit of %d entries at %s; shorten until, or use yarnlab run",
				a.Entries, phrase.Seconds(float64(step.TimeMs)))
		}
	}
	return simulation.Report(), nil
}
