package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

func (s *Scheduler) explainVictim(m *mark, starved *attempt, size resource.Amount) {
	a, leaf := m.attempt, m.attempt.parent
	code, sources := reason.FairVictim, because(leaf.conf.Preemptable.Source, leaf.conf.Weight.Source, leaf.conf.Min.Source)
	switch {
	case m.group.IsAM():
		code, sources = reason.FairVictimAM, append(because(leaf.amPreemption.Source), sources...)
	case s.victimScope.Is != byPolicy:
		code, sources = reason.FairVictimByRank, append(because(s.victimScope.Source), sources...)
	case leaf.dividesByDemand():
		code, sources = reason.FairVictimByRank, append(because(leaf.conf.Policy.Source), sources...)
	}
	cause := starved.parent.conf
	if starved.minStarvation.IsZero() {
		sources = append(sources, cause.FairTimeoutMs.Source, cause.Threshold.Source)
	} else {
		sources = append(sources, cause.MinTimeoutMs.Source, cause.Min.Source)
	}
	s.noteContainers(m.about(code).by(operand.Fitting(leaf.calculator())), sources,
		operand.Amount("size", size), operand.Amount("kept", a.kept()), operand.Amount("share", a.share), operand.Number("priority", a.Priority),
		operand.Number("keptLevel", s.level(leaf, a.kept())), operand.Number("shareLevel", s.level(leaf, a.share)))
}

// census counts the live containers by what protects them, if anything.
type census struct {
	notAllowed, ams, withinShare, spare int
	// guards are the first few settings that forbid a preemption.
	guards []*report.Setting
}

const maxGuards = 3

func (s *Scheduler) takeCensus() *census {
	c := &census{}
	count := func(counter *int, n int, guard *report.Setting) {
		if *counter += n; n > 0 && len(c.guards) < maxGuards && !slices.Contains(c.guards, guard) {
			c.guards = append(c.guards, guard)
		}
	}
	for _, leaf := range s.queues() {
		for _, a := range leaf.apps {
			s.spend(1 + len(a.Tasks))
			for _, group := range slices.Concat([]*cluster.Group{a.AM}, a.Tasks) {
				switch {
				case group == nil:
				case !leaf.conf.Preemptable.Is:
					count(&c.notAllowed, group.Live, leaf.conf.Preemptable.Source)
				case group.IsAM() && !leaf.amPreemption.Is:
					count(&c.ams, group.Live, leaf.amPreemption.Source)
				case s.canSpare(a, group, resource.Amount{}):
					c.spare += group.Live
				default:
					c.withinShare += group.Live
				}
			}
		}
	}
	return c
}

func (s *Scheduler) explainNoVictims(a *attempt, size resource.Amount, roomy *haul) *report.Decision {
	if roomy != nil {
		who := about(reason.FairRoomExists, a.App).by(report.ByEach)
		who.Node = roomy.node.Name
		return record(nil, who, nil, operand.Amount("size", size), operand.Amount("free", roomy.node.unclaimed()))
	}
	if s.census == nil {
		s.census = s.takeCensus()
	}
	c := s.census
	return record(nil, about(reason.FairNoNodeHelps, a.App).by(report.ByEach), append(slices.Clip(c.guards), a.parent.conf.Weight.Source),
		operand.Amount("size", size), operand.Number("notAllowed", c.notAllowed), operand.Number("ams", c.ams),
		operand.Number("withinShare", c.withinShare), operand.Number("spare", c.spare))
}

// explainProtection names the leaves that are over their share and may not be preempted.
func (s *Scheduler) explainProtection() {
	for _, q := range s.queues() {
		if q.leaf && !q.conf.Preemptable.Is && q.overShare() {
			s.note(&q.whyKept, q.about(reason.FairNotAllowed).by(operand.Fitting(q.parent.calculator())), because(q.conf.Preemptable.Source),
				operand.Amount("used", q.kept()), operand.Amount("share", q.share))
		}
	}
}
