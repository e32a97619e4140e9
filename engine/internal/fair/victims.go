package fair

import (
	"cmp"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/reason"
)

// hunt is what one step's searches for victims have learnt. Hadoop: FSPreemptionThread.
type hunt struct {
	// hopeful lists, by container size, the nodes that may yet have enough victims. Marks only ever shorten a list.
	hopeful map[resource.Amount][]*node
	// failedAt holds, by container size, how many marks there were when a search found nothing, plus 1.
	failedAt map[resource.Amount]int
	// eyed is what the search of one node has taken from each app so far.
	eyed   map[*attempt]resource.Amount
	lineup []*cluster.Run
	census *census
	// ranked says that a priority option ranks the apps; policiesSeen, that the leaves have been searched for one.
	ranked, policiesSeen bool
}

// haul is the victims on one node that make room for one container.
type haul struct {
	node *node
	// victims names a run once for each container that it gives up.
	victims []*cluster.Run
	ams     int
	// rank is that of the last app that the search reached.
	rank int
}

// findVictims marks victims for as much of each request as fits in the app's starvation, counted in memory.
func (s *Scheduler) findVictims(a *attempt) {
	if s.hopeful == nil {
		s.hopeful, s.failedAt, s.eyed = map[resource.Amount][]*node{}, map[resource.Amount]int{}, map[*attempt]resource.Amount{}
	}
	a.fruitless = nil
	left := a.starvation()
	for _, group := range a.asks {
		if group.Wanted() == 0 || left.IsZero() {
			continue
		}
		count := int(min(calc.Int(math.Floor(float64(calc.Fraction(left.Memory, group.Size.Memory)))), int64(group.Wanted())))
		if count == 0 && left == a.starvation() {
			conf := a.parent.conf
			a.fruitless = append(a.fruitless, record(nil, about(reason.FairRequestTooLarge, a.App),
				because(conf.Threshold.Source, conf.Weight.Source, conf.Min.Source), operand.Amount("size", group.Size), operand.Amount("starvation", left)))
		}
		for range count {
			if !s.makeRoom(a, group.Size) {
				break
			}
		}
		left = left.Sub(group.Size.Times(count)).NonNegative()
	}
	s.events = append(s.events, a.fruitless...)
}

// makeRoom marks victims for one container, and reports whether it found any.
func (s *Scheduler) makeRoom(starved *attempt, size resource.Amount) bool {
	best := s.search(size)
	if best == nil || len(best.victims) == 0 {
		starved.fruitless = append(starved.fruitless, s.explainNoVictims(starved, size, best))
		return false
	}
	p := best.node.promiseTo(starved)
	if p == nil {
		p = &promise{attempt: starved}
		best.node.promises = append(best.node.promises, p)
	}
	for _, run := range best.victims {
		p.room = p.room.Add(run.Group.Size)
		s.explainVictim(s.markNewest(run, starved.Name), starved, size)
	}
	s.stirred = true
	return true
}

// search returns the best node's victims, or nil. With ranks it first tries to do without AMs and later ranks.
func (s *Scheduler) search(size resource.Amount) (best *haul) {
	if s.failedAt[size] == len(s.marks)+1 {
		return nil
	}
	if s.rankApps() {
		best = s.bestNode(size, false, func(h *haul) int { return h.rank })
	}
	if best == nil {
		best = s.bestNode(size, true, func(h *haul) int { return h.ams })
	}
	if best == nil {
		s.failedAt[size] = len(s.marks) + 1
	}
	return best
}

// bestNode returns the victims of the first node that has the least cost.
func (s *Scheduler) bestNode(size resource.Amount, withAMs bool, cost func(*haul) int) (best *haul) {
	nodes, known := s.hopeful[size]
	if !known {
		for _, n := range s.cluster.Nodes {
			nodes = append(nodes, s.nodes[n.Index])
		}
	}
	for i := 0; i < len(nodes) && (best == nil || cost(best) > 0) && s.spend(4*len(nodes[i].Runs)+1); i++ {
		found := s.searchNode(nodes[i], size, withAMs)
		switch {
		case found == nil && s.hopeless(nodes[i], size):
			nodes = removeAt(nodes, i)
			i--
		case found != nil && (best == nil || cost(found) < cost(best)):
			best = found
		}
	}
	s.hopeful[size] = nodes
	return best
}

// searchNode takes containers until one of this size would fit. As in Hadoop, a node that has the room already
// gives up its first container if it may, and otherwise ends the search with no victims.
func (s *Scheduler) searchNode(n *node, size resource.Amount, withAMs bool) *haul {
	clear(s.eyed)
	found, room := haul{node: n}, n.unclaimed()
	for _, run := range s.lineUpVictims(n, withAMs) {
		a := s.attemptOf(run.App)
		for range a.unmarked(run) {
			spare := s.canSpare(a, run.Group, s.eyed[a])
			if spare && s.spend(1) {
				s.eyed[a], room = s.eyed[a].Add(run.Group.Size), room.Add(run.Group.Size)
				if found.victims = append(found.victims, run); run.Group.IsAM() {
					found.ams++
				}
			}
			if size.FitsIn(room) {
				return &haul{n, found.victims, found.ams, a.rank}
			}
			if !spare {
				break
			}
		}
	}
	return nil
}

// lineUpVictims orders a node's runs: AMs last, and otherwise by rank, then newest first.
func (s *Scheduler) lineUpVictims(n *node, withAMs bool) []*cluster.Run {
	s.lineup = s.lineup[:0]
	for _, ams := range []bool{false, true} {
		start := len(s.lineup)
		for _, run := range slices.Backward(n.Runs) {
			if run.Group.IsAM() == ams && (withAMs || !ams) {
				s.lineup = append(s.lineup, run)
			}
		}
		if s.ranked {
			slices.SortStableFunc(s.lineup[start:], func(a, b *cluster.Run) int {
				return cmp.Compare(s.attemptOf(a.App).rank, s.attemptOf(b.App).rank)
			})
		}
	}
	return s.lineup
}

// unclaimed is a node's room that is neither reserved nor promised.
func (n *node) unclaimed() resource.Amount {
	room := n.Free()
	if n.reservation != nil {
		room = room.Sub(n.reservation.group.Size)
	}
	for _, p := range n.promises {
		room = room.Sub(p.room)
	}
	return room.NonNegative()
}

// canSpare reports whether an app may lose one more container, beyond those marked or eyed, and keep its own share.
func (s *Scheduler) canSpare(a *attempt, group *cluster.Group, eyed resource.Amount) bool {
	leaf := a.parent
	return leaf.conf.Preemptable.Is && (!group.IsAM() || leaf.amPreemption.Is) &&
		!s.below(leaf, a.kept().Sub(eyed).Sub(group.Size), a.share)
}

// hopeless reports whether even all the containers that could each be spared would not make room.
func (s *Scheduler) hopeless(n *node, size resource.Amount) bool {
	room := n.unclaimed()
	for _, run := range n.Runs {
		if a := s.attemptOf(run.App); s.canSpare(a, run.Group, resource.Amount{}) {
			room = room.Add(run.Group.Size.Times(a.unmarked(run)))
		}
	}
	return !size.FitsIn(room) || len(n.Runs) == 0
}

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
