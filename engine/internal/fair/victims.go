package fair

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// victimSearch finds and marks the victims for one step's starved apps. Hadoop: FSPreemptionThread.
type victimSearch struct {
	*Scheduler
	// searches is the victimSearch itself, or the shortcuts around it.
	searches costlySearch
	// ranked says that a priority option ranks the apps.
	ranked bool
	// census is taken at the step's first search that fails.
	census *census
	// runs is scratch space for inVictimOrder.
	runs []*cluster.Run
}

// searchGoal is a container to make room for.
type searchGoal struct {
	size       resource.Amount
	mayTakeAMs bool
}

// victims are the containers on one node that make room for one container. Hadoop: PreemptableContainers.
type victims struct {
	node *node
	// runs names a run once for each container that it gives up.
	runs []*cluster.Run
	ams  int
	// rank is that of the last app that the search reached.
	rank int
}

func (s *Scheduler) newVictimSearch() *victimSearch {
	search := &victimSearch{Scheduler: s, ranked: s.usesRanks()}
	search.searches = searchWithShortcuts(search)
	return search
}

// serve has victims marked for each app, mostly the least starved first. Whether or not any are found, the app is not
// checked again until they would have been killed and their room given to it.
func (s *victimSearch) serve(starved *starvedApps) {
	for !starved.empty() {
		a := starved.take()
		s.outlook.awaitSearch(a)
		s.markVictimsFor(a)
		a.searchedMs = s.nowMs()
		a.nextCheckMs = s.nowMs() + s.killWaitMs.Is + s.allocationDelayMs + s.checkWaitMs.Is
	}
}

// markVictimsFor covers as much of each request as fits in the app's starvation. Hadoop: identifyContainersToPreempt.
func (s *victimSearch) markVictimsFor(a *attempt) {
	a.whyUnmet = nil
	left := a.starvation()
	for _, group := range inHashOrder(a.requests) {
		if group.Wanted() > 0 {
			left = s.makeRoomForRequest(a, group, left)
		}
	}
	s.events.List(a.whyUnmet...)
}

// makeRoomForRequest returns the starvation that is left for later requests, whether or not victims were found.
// Hadoop: FSAppAttempt.getStarvedResourceRequests.
func (s *victimSearch) makeRoomForRequest(a *attempt, group *cluster.Group, left resource.Amount) resource.Amount {
	for _, place := range s.placesOf(a, group) {
		if left.IsZero() || !s.spend(1) {
			break
		}
		count := containersWithin(left, group)
		if count == 0 {
			if left == a.starvation() {
				s.explainRequestTooLarge(a, group.Size)
			}
			break
		}
		for range count {
			found := s.makeRoom(a, group.Size, place)
			if !found {
				break
			}
		}
		left = calc.SubNonNegative(left, group.Size.Times(count))
	}
	return left
}

// containersWithin is how many containers of a request a starvation covers. Hadoop counts memory alone here, whatever
// the policy.
func containersWithin(starvation resource.Amount, group *cluster.Group) int {
	fitting := calc.Int(math.Floor(float64(calc.Fraction(starvation.Memory, group.Size.Memory))))
	return int(min(fitting, int64(group.Wanted())))
}

// makeRoom marks victims for one container, on the named node if there is one, and promises their room to the app.
func (s *victimSearch) makeRoom(starved *attempt, size resource.Amount, named *node) (found bool) {
	best := s.searchAt(named, size)
	if best == nil || len(best.runs) == 0 {
		s.explainNoVictims(starved, size, named, best)
		return false
	}
	for _, run := range best.runs {
		best.node.addPromise(starved, run.Group.Size, s.nowMs())
		m := s.markNewest(run, starved.Name)
		s.explainVictim(m, starved, size)
	}
	s.outlook.heartbeatsMayAct = true
	return true
}

// searchAt looks beyond a named node only if that would cost an AM, and takes another only if it costs fewer.
// Before YARN-9041 it then takes what the search of all nodes finds.
func (s *victimSearch) searchAt(named *node, size resource.Amount) *victims {
	if named == nil {
		return s.searches.searchCluster(size)
	}
	s.rankApps()
	found := s.searchNode(named, searchGoal{size: size, mayTakeAMs: true})
	if found == nil || found.ams == 0 {
		return found
	}
	other := s.searches.searchCluster(size)
	if other != nil && (other.ams < found.ams || !s.localVictims.on) {
		return other
	}
	return found
}

// searchCluster returns the victims of the first node that gives up the fewest AMs, or nil. With ranks it first looks
// for the node that, without AMs, reaches least far into the ranks.
func (s *victimSearch) searchCluster(size resource.Amount) *victims {
	s.rankApps()
	if best := s.cheapest(searchGoal{size: size}); best != nil {
		return best
	}
	return s.cheapest(searchGoal{size: size, mayTakeAMs: true})
}

// cheapest returns the victims of the first node that has the least cost, or nil.
func (s *victimSearch) cheapest(goal searchGoal) (best *victims) {
	for found := range s.searches.searchNodes(goal) {
		if best == nil || s.cost(found, goal) < s.cost(best, goal) {
			best = found
		}
		if s.cost(best, goal) <= 0 {
			break
		}
	}
	return best
}

// cost is 0 for victims on which no other node can improve. AMs are taken only once it is known that one must go.
func (s *victimSearch) cost(found *victims, goal searchGoal) int {
	switch {
	case goal.mayTakeAMs:
		return found.ams - 1
	case s.ranked:
		return found.rank
	}
	return 0
}

// searchNodes yields the victims of each node that can make the room.
func (s *victimSearch) searchNodes(goal searchGoal) iter.Seq[*victims] {
	return func(yield func(*victims) bool) {
		for _, n := range s.cluster.Nodes {
			found := s.searchNode(s.nodeOf(n), goal)
			if s.env.Budget.Overdrawn() || found != nil && !yield(found) {
				return
			}
		}
	}
}

// searchNode takes containers until the goal would fit, or returns nil. As in Hadoop, a node that has the room already
// gives up its first container if it may, and otherwise ends the search with no victims.
// Hadoop: identifyContainersToPreemptOnNode.
func (s *victimSearch) searchNode(n *node, goal searchGoal) *victims {
	s.spend(1 + 8*len(n.Runs))
	for _, run := range n.Runs {
		s.attemptOf(run.App).considered = resource.Amount{}
	}
	var taken []*cluster.Run
	ams := 0
	room := n.unclaimed()
	for _, run := range s.inVictimOrder(n) {
		a, group := s.attemptOf(run.App), run.Group
		for range a.unmarked(run) {
			takes := s.canPreempt(a, group, a.considered) && s.spend(2)
			if takes && group.IsAM() {
				if !goal.mayTakeAMs {
					return nil
				}
				ams++
			}
			if takes {
				taken = append(taken, run)
				a.considered = a.considered.Add(group.Size)
				room = room.Add(group.Size)
			}
			if goal.size.FitsIn(room) {
				return &victims{node: n, runs: taken, ams: ams, rank: a.rank}
			}
			if !takes {
				break // The run's other containers are alike.
			}
		}
	}
	return nil
}

// inVictimOrder lists a node's runs: AMs last, and otherwise by rank, then newest first. The next call reuses the list.
func (s *victimSearch) inVictimOrder(n *node) []*cluster.Run {
	s.runs = s.runs[:0]
	for _, ams := range []bool{false, true} {
		start := len(s.runs)
		for _, run := range slices.Backward(n.Runs) {
			if run.Group.IsAM() == ams {
				s.runs = append(s.runs, run)
			}
		}
		if s.ranked {
			slices.SortStableFunc(s.runs[start:], func(a, b *cluster.Run) int {
				return cmp.Compare(s.attemptOf(a.App).rank, s.attemptOf(b.App).rank)
			})
		}
	}
	return s.runs
}

// canPreempt reports whether an app may lose one more container, beyond those marked or considered, and keep its own
// share. Hadoop: FSAppAttempt.canContainerBePreempted.
func (s *victimSearch) canPreempt(a *attempt, group *cluster.Group, considered resource.Amount) bool {
	leaf := a.parent
	protectedAM := group.IsAM() && !leaf.amPreemption.Is
	if !leaf.conf.Preemptable.Is || protectedAM {
		return false
	}
	afterwards := a.unmarkedUse().Sub(considered).Sub(group.Size)
	return !s.isBelow(leaf, afterwards, a.share)
}
