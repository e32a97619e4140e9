package fix

import (
	"context"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

const (
	// maxRuns and maxTime bound a search.
	maxRuns = 400
	maxTime = time.Minute
	// maxTogether bounds the settings that one fix turns.
	maxTogether = 3
	// maxLeads bounds the trials from which the search goes on to further changes.
	maxLeads = 6
	// probeGrowth is how much further each probe of a dial goes than the one before.
	probeGrowth = 4
	// runsPerKnob is a typical cost, from which progress is estimated.
	runsPerKnob = 8
)

// search is the state of one search for fixes.
type search struct {
	ctx      context.Context
	progress func(done, total int)
	// deadline is zero until the baseline has been played, which is never cut short.
	deadline time.Time
	// original is the user's text, and text the one that trials change, which may run for longer.
	original, text string
	was            patient
	// base is the run without a change, and later is that played on past its end.
	base, later outcome
	// goal is what a trial must achieve.
	goal          func(*trial) bool
	trials        map[string]*trial
	order         []*trial
	limit, expect int
}

// stopped says why the search may not go on, if it may not.
func (s *search) stopped() error {
	if !s.deadline.IsZero() && time.Now().After(s.deadline) {
		return context.DeadlineExceeded
	}
	return s.ctx.Err()
}

func (s *search) exhausted() bool { return len(s.order) >= s.limit || s.stopped() != nil }

func (s *search) beforeStep() error {
	s.progress(len(s.order), min(max(s.expect, len(s.order)+1), maxRuns))
	return s.stopped()
}

func (s *search) reaches(fixed []knob.Change, c knob.Change) bool {
	t := s.try(append(slices.Clip(fixed), c))
	return t.app != nil && s.goal(t)
}

// nearest finds the value of one knob, closest to its present one, that reaches the goal along with some fixed changes.
func (s *search) nearest(fixed []knob.Change, p knob.Position) (best knob.Change, found bool) {
	for _, choice := range p.Choices() {
		if c := (knob.Change{Knob: p.Knob, From: p.Value, To: choice}); !strings.EqualFold(choice, p.Value) && s.reaches(fixed, c) {
			return c, true
		}
	}
	dial, turns := p.Dial()
	if !turns {
		return best, false
	}
	for _, direction := range []int{1, -1} {
		at := func(n int) knob.Change {
			return knob.Change{Knob: p.Knob, From: p.Value, To: dial.Value(dial.Stop(direction, n))}
		}
		n, ok := firstStop(s.stopsShortOfZero(fixed, at, dial.Stops(direction)), func(n int) bool { return s.reaches(fixed, at(n)) })
		if ok && (!found || at(n).Size() < best.Size()) {
			best = at(n)
			found = true
		}
	}
	return best, found
}

// stopsShortOfZero counts the stops before the first that zeroes a queue, so that no probe leaps past a cure to that.
func (s *search) stopsShortOfZero(fixed []knob.Change, at func(n int) knob.Change, stops int) int {
	zeroes := func(n int) bool {
		_, changes, _ := edit(s.text, append(slices.Clip(fixed), at(n)))
		return slices.ContainsFunc(changes, knob.Change.Zeroes)
	}
	if stops == 0 || s.exhausted() || !zeroes(stops) {
		return stops
	}
	return sort.Search(stops, func(i int) bool { return zeroes(i + 1) })
}

// firstStop finds a stop in 1..stops that works while the one before it does not. It probes outward before it
// bisects, because too much of a setting can fail as too little does.
func firstStop(stops int, works func(int) bool) (int, bool) {
	fails, holds := 0, 0
	for probe := 1; holds == 0 && fails < stops; probe *= probeGrowth {
		if n := min(probe, stops); works(n) {
			holds = n
		} else {
			fails = n
		}
	}
	for holds-fails > 1 {
		if middle := (fails + holds) / 2; works(middle) {
			holds = middle
		} else {
			fails = middle
		}
	}
	return holds, holds > 0
}

// each finds the nearest value that reaches the goal for every knob by itself.
func (s *search) each(knobs []knob.Position) (found []*trial) {
	for _, p := range knobs {
		if c, ok := s.nearest(nil, p); ok {
			found = appendNew(found, s.try([]knob.Change{c}))
		}
	}
	return found
}

// together looks for a cure that needs several changes. It goes on from each trial that met a new obstacle, with the
// knobs that are named there.
func (s *search) together(start *trial) *trial {
	met := map[string]bool{start.obstacles(): true}
	for i := 0; i < len(s.order) && len(met) <= maxLeads && !s.exhausted(); i++ {
		lead := s.order[i]
		if !lead.canBeExtended() || met[lead.obstacles()] {
			continue
		}
		met[lead.obstacles()] = true
		s.expect = len(s.order) + runsPerKnob*len(lead.knobs)
		for _, p := range lead.knobs {
			if slices.ContainsFunc(lead.changes, func(c knob.Change) bool { return c.Knob == p.Knob }) {
				continue
			}
			if c, ok := s.nearest(lead.asked, p); ok {
				return s.tighten(append(slices.Clip(lead.asked), c))
			}
		}
	}
	return nil
}

// tighten brings each change but the last, which is tight already, as close to its old value as the others allow.
func (s *search) tighten(changes []knob.Change) *trial {
	for i, c := range changes[:len(changes)-1] {
		others := slices.Delete(slices.Clone(changes), i, i+1)
		if closer, ok := s.nearest(others, knob.Position{Knob: c.Knob, Value: c.From}); ok && closer.Size() < c.Size() {
			if tighter := slices.Insert(others, i, closer); s.try(tighter).cures {
				changes = tighter
			}
		}
	}
	return s.try(changes)
}

// canBeExtended reports whether one more change on top of a trial could cure the app.
func (t *trial) canBeExtended() bool {
	accepted := t.app != nil && troubleOf(t.app) != Rejected
	return accepted && len(t.asked) < maxTogether
}

// obstacles tells apart trials in which different things stand in the app's way.
func (t *trial) obstacles() string {
	obstacles := ""
	if t.obstacle != nil {
		obstacles = t.obstacle.Reason + " " + t.obstacle.Queue
	}
	for _, p := range t.knobs {
		obstacles += " " + p.Name()
	}
	return obstacles
}
