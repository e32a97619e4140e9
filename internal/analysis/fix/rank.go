package fix

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// shutOut is the harm to an app that no longer starts or finishes. No other app's comes near it.
const shutOut = 100

// rank puts the trial that harms others least first, and among equals the smallest.
func (s *search) rank(a, b *trial) int {
	return cmp.Or(cmp.Compare(s.drawbacks(a), s.drawbacks(b)), cmp.Compare(a.harm, b.harm), cmp.Compare(a.size(), b.size()))
}

// drawbacks counts what makes a trial a last resort: that it needs a proposal, or delays the app itself.
func (s *search) drawbacks(t *trial) (count int) {
	if delayed(s.was, t.app) {
		count++
	}
	if slices.ContainsFunc(t.changes, knob.Change.IsProposal) {
		count++
	}
	return count
}

func (t *trial) size() (size float64) {
	for _, c := range t.changes {
		size += c.Size()
	}
	return size
}

// harm sums what all apps but one lose by a change. One app's gain makes up for no other's loss.
func harm(base, changed outcome, except string) (sum float64) {
	before := make(map[string]*compare.Career, len(base.careers))
	for _, c := range base.careers {
		before[c.Name] = c
	}
	for _, is := range changed.careers {
		if was := before[is.Name]; was != nil && is.Name != except {
			sum += harmTo(was, is, base.Last().TimeMs)
		}
	}
	return sum
}

// harmTo adds up the parts of its time and of its containers that an app loses. endMs is the baseline's end.
func harmTo(was, is *compare.Career, endMs int64) float64 {
	isLost := func(wasMs, isMs int64) bool { return wasMs != compare.Never && isMs == compare.Never }
	isRejected := is.State == report.Rejected && was.State != report.Rejected
	if isRejected || isLost(was.StartMs, is.StartMs) || isLost(was.FinishMs, is.FinishMs) {
		return shutOut
	}
	var delayMs int64
	lostContainers := max(is.Killed-was.Killed, 0)
	switch {
	case was.FinishMs != compare.Never:
		endMs = was.FinishMs
		delayMs = is.FinishMs - was.FinishMs
	case was.StartMs != compare.Never && is.FinishMs == compare.Never:
		delayMs = is.StartMs - was.StartMs
		lostContainers += max(was.Containers-is.Containers, 0)
	}
	return part(delayMs, endMs-was.SubmitMs) + part(int64(lostContainers), int64(was.Containers))
}

// part rises from 0 towards 1 as a loss outgrows what the app had.
func part(lost, had int64) float64 {
	if lost <= 0 {
		return 0
	}
	return float64(lost) / float64(lost+max(had, 1))
}
