package panel

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/edit"
	"github.com/yarnlab/yarnlab/internal/play/shell"
)

// offersJob looks for the switches under which an old test's expectations hold.
const offersJob = "offers"

func init() {
	Handle("offers.search", func(f *Frame, _ Event) error {
		f.searchOffers()
		return nil
	})
	Handle("offers.apply", applyOffer)
}

func (f *Frame) failsChecks() bool {
	if f.Report == nil || f.Source != f.Text {
		return false
	}
	passed, total := f.checksPassed()
	return passed < total
}

func (f *Frame) searchOffers() {
	if !f.failsChecks() {
		return
	}
	scenario := f.session.good.scenario
	f.Start(offersJob, func(ctx context.Context, _ func(done, total int)) (any, error) {
		return engine.Offers(ctx, scenario), nil
	})
}

func applyOffer(f *Frame, e Event) (err error) {
	found, _ := f.Job(offersJob).Result.([]engine.Offer)
	i, err := strconv.Atoi(e.Value)
	if err != nil || i < 0 || i >= len(found) {
		return errors.New("that offer was for an earlier text")
	}
	for _, name := range slices.Sorted(maps.Keys(found[i].Patches)) {
		if f.Text, err = edit.Patch(f.Text, name, found[i].Patches[name]); err != nil {
			return err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(found[i].Conf)) {
		if f.Text, err = edit.Property(f.Text, key, found[i].Conf[key]); err != nil {
			return err
		}
	}
	return nil
}

func offerStatus(f *Frame) g.Node {
	job := f.Job(offersJob)
	found, done := job.Result.([]engine.Offer)
	if !f.failsChecks() || !done && !job.Running {
		return nil
	}
	passed, total := f.checksPassed()
	outcome := "No switch makes them all hold."
	switch {
	case job.Running:
		outcome = "Trying the switches."
	case len(found) > 0:
		outcome = "They all hold with:"
	}
	buttons := make(g.Group, len(found))
	for i, offer := range found {
		buttons[i] = shell.Button("small", "offers.apply", "", strconv.Itoa(i), g.Text(offer.Label))
	}
	return h.Div(h.Class("status offers"),
		h.Span(g.Textf("On Hadoop %s, %d of the %d expected figures differ. %s", engine.Hadoop, total-passed, total, outcome)),
		buttons, JobProgress(f, offersJob))
}

func offerButton(f *Frame) g.Node {
	return g.If(f.failsChecks() && f.Job(offersJob).Result == nil,
		h.P(shell.Button("small", "offers.search", "", "", g.Text("Look for switches that make them hold"))))
}
