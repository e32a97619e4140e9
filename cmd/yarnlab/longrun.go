package main

import (
	"fmt"
	"math"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/explain"
	"github.com/yarnlab/yarnlab/internal/analysis/longrun"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// stepsOfReasons is how many steps of a long run are played again to explain the last of them.
const stepsOfReasons = 200

// upTo returns a report that is whole in the steps which lead to the flag --at, and the index of that step.
// A long run is played no further than that.
func (p *playable) upTo(at string) (*report.Report, int, error) {
	atMs := int64(math.MaxInt64)
	if at != "end" {
		var err error
		atMs, err = phrase.ParseMillis(at)
		if err != nil {
			return nil, 0, fmt.Errorf("--at: %w", err)
		}
	}
	run, err := p.playLong(atMs)
	if err != nil {
		return nil, 0, inFile(p.file, err)
	}
	r := run.Report()
	p.endMs = r.Last().TimeMs
	if !run.Done() {
		p.endMs = run.UntilMs() / r.IntervalMs * r.IntervalMs
	}
	if !run.Done() && run.UntilMs() < 0 {
		p.endMs = math.MaxInt64
	}
	index := len(r.Steps) - 1
	if at != "end" {
		if atMs%r.IntervalMs != 0 || atMs > p.endMs {
			return nil, 0, noStepAt(at, r.IntervalMs, max(r.Last().TimeMs, run.UntilMs()/r.IntervalMs*r.IntervalMs))
		}
		index = int(atMs / r.IntervalMs)
	}
	first := index + 1 - stepsOfReasons
	r, err = run.Open(p.cmd.Context(), r, first, index+1)
	if err != nil {
		return nil, 0, inFile(p.file, err)
	}
	p.printWarnings(r)
	if first > run.Kept() {
		fmt.Fprintf(p.cmd.ErrOrStderr(), "%s: this run is long, so from %s to %s it is only sampled; --at opens a moment there\n",
			p.file, phrase.Time(int64(run.Kept())*r.IntervalMs), phrase.Time(int64(first)*r.IntervalMs))
	}
	return r, index, nil
}

// notYetSubmitted answers for an app that the scenario submits after a step, and is nil for any other subject.
func (p *playable) notYetSubmitted(r *report.Report, index int, text string) *explain.Answer {
	about, isInFull := subject.Parse(text)
	if !isInFull {
		about = subject.Subject{Kind: subject.App, Name: text}
	}
	submitMs, known := p.scenario.SubmitMs(about.Name)
	isLater := r.Steps[index].TimeMs < submitMs && submitMs <= p.endMs
	if about.Kind != subject.App || !known || !isLater {
		return nil
	}
	return explain.NotYet(r, index, about, submitMs)
}

// playLong plays a scenario to its end or, if it turns out to be long, only past a time.
func (p *playable) playLong(pastMs int64) (*longrun.Run, error) {
	run, err := longrun.Start(p.scenario, longrun.Entries)
	if err != nil {
		return nil, err
	}
	line := newProgressLine(p.cmd)
	defer line.clear()
	for !run.Done() {
		if err := p.cmd.Context().Err(); err != nil {
			return nil, err
		}
		step, err := run.Step()
		if err != nil {
			return nil, err
		}
		line.showTime(step.TimeMs, run.UntilMs())
		if step.TimeMs >= pastMs && run.IsLong() {
			break
		}
	}
	return run, nil
}
