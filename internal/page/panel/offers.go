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
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// offersJob looks for the switches under which an old test's expectations hold.
const offersJob = "offers"

func startOffers(f *frame, _ page.Event) error {
	f.searchOffers()
	return nil
}

func (f *frame) failsChecks() bool {
	if f.report == nil || f.ran != f.Text {
		return false
	}
	passed, total := f.checksPassed()
	return passed < total
}

func (f *frame) searchOffers() {
	if !f.failsChecks() {
		return
	}
	parsed := f.session.good.scenario
	f.startJob(offersJob, func(ctx context.Context, _ func(done, total int)) (any, error) {
		return engine.Offers(ctx, parsed), nil
	})
}

func applyOffer(f *frame, e page.Event) (err error) {
	found, _ := f.job(offersJob).result.([]engine.Offer)
	i, err := strconv.Atoi(e.Value)
	if err != nil || i < 0 || i >= len(found) {
		return errors.New("that offer was for an earlier text")
	}
	for _, name := range slices.Sorted(maps.Keys(found[i].Patches)) {
		f.Text, err = scenario.Read(f.Text).SetPatch(name, found[i].Patches[name])
		if err != nil {
			return err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(found[i].Conf)) {
		f.Text, err = scenario.Read(f.Text).SetProperty(key, found[i].Conf[key])
		if err != nil {
			return err
		}
	}
	return nil
}

func offerStatus(f *frame) g.Node {
	job := f.job(offersJob)
	found, done := job.result.([]engine.Offer)
	if !f.failsChecks() || !done && !job.running {
		return nil
	}
	passed, total := f.checksPassed()
	outcome := "No switch makes them all hold."
	switch {
	case job.running:
		outcome = "Trying the switches."
	case len(found) > 0:
		outcome = "They all hold with:"
	}
	buttons := make(g.Group, len(found))
	for i, offer := range found {
		buttons[i] = widget.Button("small", "offers.apply", "", strconv.Itoa(i), g.Text(offer.Label))
	}
	return h.Div(h.Class("status offers"),
		h.Span(g.Textf("On Hadoop %s, the run misses %d of %s. %s",
			f.report.Hadoop, total-passed, phrase.Plural(total, "expected figure"), outcome)),
		buttons, jobProgress(f, offersJob))
}

func offerButton(f *frame) g.Node {
	return g.If(f.failsChecks() && f.job(offersJob).result == nil,
		h.P(widget.Button("small", "offers.search", "", "", g.Text("Look for switches that make them hold"))))
}
