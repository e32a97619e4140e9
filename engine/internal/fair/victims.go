package fair

import (
	"cmp"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// hunt is what one step's searches for victims have learnt. Hadoop: FSPreemptionThread.
type hunt struct {
	// hopeful lists the nodes that may yet have enough victims. Marks only ever shorten a list.
	hopeful map[quarry][]*node
	// failedAt holds, by container size, how many marks there were when a search found nothing, plus 1.
	failedAt map[resource.Amount]int
	// sparedOf and lineup are scratch space.
	sparedOf map[*cluster.Group]resource.Amount
	lineup   []*cluster.Run
	census   *census
	// ranked says that a priority option ranks the apps; policiesSeen, that the leaves have been searched for one.
	ranked, policiesSeen bool
}

// quarry is a container to make room for, and whether AMs may pay for it.
type quarry struct {
	size    resource.Amount
	withAMs bool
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
		s.hopeful, s.failedAt, s.sparedOf = map[quarry][]*node{}, map[resource.Amount]int{}, map[*cluster.Group]resource.Amount{}
	}
	a.fruitless = nil
	left := a.starvation()
	for _, group := range inHashOrder(a.asks) {
		if group.Wanted() > 0 {
			left = s.makeRoomForRequest(a, group, left)
		}
	}
	s.events = append(s.events, a.fruitless...)
}

// makeRoomForRequest returns the starvation that is left for later requests, whether or not victims were found.
func (s *Scheduler) makeRoomForRequest(a *attempt, group *cluster.Group, left resource.Amount) resource.Amount {
	for _, place := range s.placesOf(group) {
		if left.IsZero() || !s.spend(1) {
			break
		}
		count := int(min(calc.Int(math.Floor(float64(calc.Fraction(left.Memory, group.Size.Memory)))), int64(group.Wanted())))
		if count == 0 && left == a.starvation() {
			conf := a.parent.conf
			a.fruitless = append(a.fruitless, record(nil, about(reason.FairRequestTooLarge, a.App),
				because(conf.Threshold.Source, conf.Weight.Source, conf.Min.Source), operand.Amount("size", group.Size), operand.Amount("starvation", left)))
		}
		if count == 0 {
			break
		}
		for range count {
			if !s.makeRoom(a, group.Size, place) {
				break
			}
		}
		left = left.Sub(group.Size.Times(count)).NonNegative()
	}
	return left
}

// makeRoom marks victims for one container, on the named node if there is one, and reports whether it found any.
func (s *Scheduler) makeRoom(starved *attempt, size resource.Amount, named *node) bool {
	best := s.searchAt(named, size)
	if best == nil && named != nil {
		who := about(reason.FairNamedNodeFails, starved.App)
		who.Node = named.Name
		starved.fruitless = append(starved.fruitless, record(nil, who, nil, operand.Amount("size", size)))
		return false
	}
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

// searchAt looks beyond a named node only if that would cost an AM, and takes another only if it costs fewer.
func (s *Scheduler) searchAt(named *node, size resource.Amount) *haul {
	if named == nil {
		return s.search(size)
	}
	s.rankApps()
	s.spend(8 * len(named.Runs))
	found := s.searchNode(named, quarry{size, true})
	if found == nil || found.ams == 0 {
		return found
	}
	if other := s.search(size); other != nil && other.ams < found.ams {
		return other
	}
	return found
}

// search returns the victims of the first node that gives up the fewest AMs, or nil. With ranks it first looks for
// the node that, without AMs, reaches least far into the ranks.
func (s *Scheduler) search(size resource.Amount) (best *haul) {
	if s.failedAt[size] == len(s.marks)+1 {
		return nil
	}
	if s.rankApps() {
		best = s.bestNode(quarry{size, false}, func(h *haul) int { return h.rank })
	} else {
		best = s.bestNode(quarry{size, false}, func(*haul) int { return 0 })
	}
	if best == nil {
		best = s.bestNode(quarry{size, true}, func(h *haul) int { return h.ams - 1 })
	}
	if best == nil {
		s.failedAt[size] = len(s.marks) + 1
	}
	return best
}

// bestNode returns the victims of the first node that has the least cost, which cannot be below 0.
func (s *Scheduler) bestNode(q quarry, cost func(*haul) int) (best *haul) {
	nodes, known := s.hopeful[q]
	if !known {
		s.spend(len(s.cluster.Nodes))
		for _, n := range s.cluster.Nodes {
			nodes = append(nodes, s.nodes[n.Index])
		}
	}
	for i := 0; i < len(nodes) && (best == nil || cost(best) > 0) && s.spend(8*len(nodes[i].Runs)+1); i++ {
		found := s.searchNode(nodes[i], q)
		switch {
		case found == nil && s.hopeless(nodes[i], q):
			nodes = removeAt(nodes, i)
			i--
		case found != nil && (best == nil || cost(found) < cost(best)):
			best = found
		}
	}
	s.hopeful[q] = nodes
	return best
}

// searchNode takes containers until the quarry would fit. As in Hadoop, a node that has the room already gives up
// its first container if it may, and otherwise ends the search with no victims.
func (s *Scheduler) searchNode(n *node, q quarry) *haul {
	lineup := s.lineUpVictims(n)
	for _, run := range lineup {
		s.attemptOf(run.App).eyed = resource.Amount{}
	}
	found, room := haul{node: n}, n.unclaimed()
	for _, run := range lineup {
		a := s.attemptOf(run.App)
		for range a.unmarked(run) {
			spare := s.canSpare(a, run.Group, a.eyed) && s.spend(2)
			if spare && run.Group.IsAM() {
				if found.ams++; !q.withAMs {
					return nil
				}
			}
			if spare {
				a.eyed, room, found.victims = a.eyed.Add(run.Group.Size), room.Add(run.Group.Size), append(found.victims, run)
			}
			if q.size.FitsIn(room) {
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
func (s *Scheduler) lineUpVictims(n *node) []*cluster.Run {
	s.lineup = s.lineup[:0]
	for _, ams := range []bool{false, true} {
		start := len(s.lineup)
		for _, run := range slices.Backward(n.Runs) {
			if run.Group.IsAM() == ams {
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

// hopeless reports whether no later search of this step can succeed on a node. A failed one does not show that: an
// app that can spare less may pass over a large container and give up several small ones.
func (s *Scheduler) hopeless(n *node, q quarry) bool {
	room := n.unclaimed()
	clear(s.sparedOf)
	for _, run := range n.Runs {
		a, group := s.attemptOf(run.App), run.Group
		if group.IsAM() && !q.withAMs || !s.canSpare(a, group, resource.Amount{}) {
			continue
		}
		for left := a.unmarked(run); left > 0 && s.canSpare(a, group, s.sparedOf[group]) && s.spend(4); left-- {
			s.sparedOf[group], room = s.sparedOf[group].Add(group.Size), room.Add(group.Size)
		}
	}
	return !q.size.FitsIn(room) || len(n.Runs) == 0
}
