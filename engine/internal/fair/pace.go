package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// playInstantly applies what is due, and allocates until nothing more fits. It reports whether anything changed.
func (s *Scheduler) playInstantly(nowMs int64) (changed bool) {
	changed = s.cluster.Advance(nowMs)
	if s.env.Problems.Err() != nil {
		return changed
	}
	if changed || s.stirred {
		changed = s.allocate() || changed
	}
	s.stirred = false
	return changed
}

// playHeartbeats plays the heartbeats and calls since the last step. It reports whether anything changed.
func (s *Scheduler) playHeartbeats(nowMs int64) (changed bool) {
	before := s.moves
	changed = s.cluster.Play(nowMs, s) || s.moves != before
	if s.env.Problems.Err() == nil {
		s.update()
	}
	return changed
}

// Asked takes note of an AM's new requests.
func (s *Scheduler) Asked(app *cluster.App) {
	a := s.attemptOf(app)
	s.recountIfDue()
	s.vetFirstAsk(a)
	s.ask(a)
}

// Heartbeats gives each node one heartbeat, unless nothing has happened since a round that did nothing.
func (s *Scheduler) Heartbeats() (more bool) {
	if !s.stirred {
		return false
	}
	if s.continuous.Is {
		s.allocate()
		s.stirred = false
		return false
	}
	s.stirred = s.round()
	s.epoch++
	return s.stirred
}

// awaitsHeartbeat reports whether a node has room that it could give an app at its next heartbeat.
func (s *Scheduler) awaitsHeartbeat(a *attempt, size resource.Amount, r *room) bool {
	ready := func(n *node) bool { return n.reservation.group.Size.FitsIn(n.Free()) }
	return s.cluster.Pace.Heartbeat && (r.fits(size) || slices.ContainsFunc(a.reserved, ready))
}

// explainHeartbeat covers an app that no limit holds back, and says how much one heartbeat may place.
func (s *Scheduler) explainHeartbeat(a *attempt, size resource.Amount) *report.Decision {
	a.BlockedBy = report.Heartbeat
	pace := &s.cluster.Pace
	sources := because(pace.NodeSetting, s.assignMultiple.Source)
	operands := []report.Operand{
		operand.Amount("size", size),
		operand.Number("nodes", len(s.cluster.Nodes)),
		operand.Millis("interval", pace.NodeMs),
		operand.Millis("next", (s.nowMs()/pace.NodeMs+1)*pace.NodeMs),
	}
	code := reason.FairHeartbeatFills
	switch {
	case s.continuous.Is:
		sources = because(pace.NodeSetting, s.continuous.Source)
	case !s.assignMultiple.Is:
		code = reason.FairHeartbeatLimit
		operands = append(operands, operand.Number("most", 1))
	case s.dynamicMaxAssign.Is:
		code = reason.FairHeartbeatHalf
		sources = append(sources, s.dynamicMaxAssign.Source)
	case s.maxAssign.Is > 0:
		code = reason.FairHeartbeatLimit
		sources = append(sources, s.dynamicMaxAssign.Source, s.maxAssign.Source)
		operands = append(operands, operand.Number("most", s.maxAssign.Is))
	default:
		sources = append(sources, s.dynamicMaxAssign.Source, s.maxAssign.Source)
	}
	return record(&a.whyBlocked, about(code, a.App), sources, operands...)
}
