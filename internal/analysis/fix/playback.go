package fix

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
)

// stepsPastEnd is how many steps past its end a run is followed, to see whether a trouble is only put off.
const stepsPastEnd = 200

// outcome is all that the search keeps of a run. The report has only the last step.
type outcome struct {
	*report.Report
	careers []*compare.Career
}

func (o outcome) career(name string) *compare.Career {
	if i := slices.IndexFunc(o.careers, func(c *compare.Career) bool { return c.Name == name }); i >= 0 {
		return o.careers[i]
	}
	return nil
}

// playback is a watched run that can be played on past its end.
type playback struct {
	simulation *engine.Simulation
	ledger     compare.Ledger
	witness    *witness
	// beforeStep may end the run with an error.
	beforeStep func() error
}

// play runs a scenario to its end, and gathers the evidence on one app.
func play(scenario *engine.Scenario, app string, beforeStep func() error) (*playback, error) {
	played := &playback{witness: newWitness(scenario, app), beforeStep: beforeStep}
	options := engine.Options{WholeSteps: played.witness.needsWholeStep}
	var err error
	played.simulation, err = engine.StartWatching(scenario, options, played.witness, &played.ledger)
	if err != nil {
		return nil, err
	}
	for !played.simulation.Done() {
		if err := played.step(); err != nil {
			return nil, err
		}
	}
	return played, nil
}

func (played *playback) step() error {
	if err := played.beforeStep(); err != nil {
		return err
	}
	_, err := played.simulation.Step()
	return err
}

func (played *playback) outcome() outcome {
	return outcome{played.simulation.Report(), played.ledger.Careers()}
}

// playOn returns the outcome once the run has settled, or has gone on for as long as it may.
func (played *playback) playOn() outcome {
	played.witness.dismiss()
	for range stepsPastEnd {
		if played.simulation.Settled() || played.step() != nil {
			break
		}
	}
	return played.outcome()
}
