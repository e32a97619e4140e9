package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

func (s *victimSearch) explainVictim(m *mark, starved *attempt, size resource.Amount) {
	a, leaf := m.attempt, m.attempt.parent
	code := reason.FairVictim
	var chooser *report.Setting
	switch {
	case m.group.IsAM():
		code = reason.FairVictimAM
		chooser = leaf.amPreemption.Source
	case s.victimScope.Is != byPolicy:
		code = reason.FairVictimByRank
		chooser = s.victimScope.Source
	case leaf.policy == alloc.Priority:
		code = reason.FairVictimByRank
		chooser = leaf.conf.Policy.Source
	}
	timeout, target := starved.starvationSettings()
	var nodeChooser *report.Setting
	if m.group.IsAM() {
		nodeChooser = s.localVictims.source
	}
	about := m.about(code)
	about.Measure = leaf.measure()
	s.noteContainer(about,
		record.Cite{chooser, leaf.conf.Preemptable.Source, leaf.conf.Weight.Source, leaf.conf.Min.Source, timeout, target, nodeChooser},
		operand.Amount("size", size),
		operand.Amount("kept", a.unmarkedUse()),
		operand.Amount("share", a.share),
		operand.Number("priority", a.Priority),
		operand.Number("keptLevel", s.partOfCluster(leaf, a.unmarkedUse())),
		operand.Number("shareLevel", s.partOfCluster(leaf, a.share)))
}

// starvationSettings returns the two settings by which an app is starved.
func (a *attempt) starvationSettings() (timeout, target *report.Setting) {
	conf := a.parent.conf
	if a.minStarvation.IsZero() {
		return conf.FairTimeoutMs.Source, conf.Threshold.Source
	}
	return conf.MinTimeoutMs.Source, conf.Min.Source
}

func (s *victimSearch) explainRequestTooLarge(a *attempt, size resource.Amount) {
	conf := a.parent.conf
	why := s.events.Make(nil, a.about(reason.FairRequestTooLarge), record.Cite{conf.Threshold.Source, conf.Weight.Source, conf.Min.Source},
		operand.Amount("size", size),
		operand.Amount("starvation", a.starvation()))
	a.whyUnmet = append(a.whyUnmet, why)
}

// explainNoVictims covers a search that found nothing, or a node that has the room without victims.
func (s *victimSearch) explainNoVictims(a *attempt, size resource.Amount, named *node, found *victims) {
	var why *report.Decision
	switch {
	case found != nil:
		about := a.aboutBy(reason.FairRoomExists, report.ByEach)
		about.Node = found.node.Name
		why = s.events.Make(nil, about, nil, operand.Amount("size", size), operand.Amount("free", found.node.unclaimed()))
	case named != nil:
		about := a.about(reason.FairNamedNodeFails)
		about.Node = named.Name
		why = s.events.Make(nil, about, nil, operand.Amount("size", size))
	default:
		why = s.explainNoNodeHelps(a, size)
	}
	a.whyUnmet = append(a.whyUnmet, why)
}

func (s *victimSearch) explainNoNodeHelps(a *attempt, size resource.Amount) *report.Decision {
	if s.census == nil {
		s.census = s.takeCensus()
	}
	cite := append(slices.Clip(s.census.protections), a.parent.conf.Weight.Source)
	return s.events.Make(nil, a.aboutBy(reason.FairNoNodeHelps, report.ByEach), cite,
		operand.Amount("size", size),
		operand.Number("notAllowed", s.census.notAllowed),
		operand.Number("ams", s.census.ams),
		operand.Number("withinShare", s.census.withinShare),
		operand.Number("spare", s.census.spare))
}

// census counts the live containers by what protects them, if anything.
type census struct {
	notAllowed, ams, withinShare, spare int
	// protections are the first few settings that forbid a preemption.
	protections record.Cite
}

const maxProtections = 3

func (s *victimSearch) takeCensus() *census {
	c := &census{}
	for _, leaf := range s.queues() {
		for _, a := range leaf.apps {
			s.spend(1 + len(a.Tasks))
			for _, group := range groupsOf(a.App) {
				switch {
				case group.Live == 0:
				case !leaf.conf.Preemptable.Is:
					c.notAllowed += group.Live
					c.addProtection(leaf.conf.Preemptable.Source)
				case group.IsAM() && !leaf.amPreemption.Is:
					c.ams += group.Live
					c.addProtection(leaf.amPreemption.Source)
				case s.canPreempt(a, group, resource.Amount{}):
					c.spare += group.Live
				default:
					c.withinShare += group.Live
				}
			}
		}
	}
	return c
}

func (c *census) addProtection(source *report.Setting) {
	if len(c.protections) < maxProtections && !slices.Contains(c.protections, source) {
		c.protections = append(c.protections, source)
	}
}
