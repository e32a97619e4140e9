package fair

import (
	"iter"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// costlySearch is where the shortcuts come into a step's search for victims. The methods of victimSearch are the rules.
type costlySearch interface {
	searchCluster(size resource.Amount) *victims
	searchNodes(goal searchGoal) iter.Seq[*victims]
}

// searchShortcuts remembers where one step's searches have failed. Within the step, marks only leave less to take.
type searchShortcuts struct {
	*victimSearch
	// candidates lists the nodes that may yet have enough victims.
	candidates map[searchGoal][]*node
	// failedAtMarks holds, by container size, how many marks there were when a search found nothing.
	failedAtMarks map[resource.Amount]int
	// spared is scratch space for isExhausted.
	spared map[*cluster.Group]resource.Amount
}

func searchWithShortcuts(search *victimSearch) costlySearch {
	if search.env.NoShortcuts {
		return search
	}
	return &searchShortcuts{
		victimSearch:  search,
		candidates:    map[searchGoal][]*node{},
		failedAtMarks: map[resource.Amount]int{},
		spared:        map[*cluster.Group]resource.Amount{},
	}
}

// searchCluster does not repeat a search that has failed, until another container is marked.
func (s *searchShortcuts) searchCluster(size resource.Amount) *victims {
	if marks, failed := s.failedAtMarks[size]; failed && marks == len(s.marks) {
		return nil
	}
	found := s.victimSearch.searchCluster(size)
	if found == nil {
		s.failedAtMarks[size] = len(s.marks)
	}
	return found
}

// searchNodes passes over the nodes that earlier searches have found exhausted.
func (s *searchShortcuts) searchNodes(goal searchGoal) iter.Seq[*victims] {
	return func(yield func(*victims) bool) {
		nodes := s.candidatesFor(goal)
		for i := 0; i < len(nodes) && !s.env.Budget.Overdrawn(); {
			found := s.searchNode(nodes[i], goal)
			if found == nil && s.isExhausted(nodes[i], goal) {
				nodes = removeAt(nodes, i)
				continue
			}
			if found != nil && !yield(found) {
				break
			}
			i++
		}
		s.candidates[goal] = nodes
	}
}

func (s *searchShortcuts) candidatesFor(goal searchGoal) []*node {
	nodes, known := s.candidates[goal]
	if !known {
		s.spend(len(s.cluster.Nodes))
		nodes = make([]*node, 0, len(s.cluster.Nodes))
		for _, n := range s.cluster.Nodes {
			nodes = append(nodes, s.nodeOf(n))
		}
	}
	return nodes
}

// isExhausted reports whether no later search of this step can succeed on a node. A failed search does not show that:
// an app that can spare less may pass over a large container and give up several small ones. So this adds up the most
// that each request's containers could give, as if the app gave up no others.
func (s *searchShortcuts) isExhausted(n *node, goal searchGoal) bool {
	room := n.unclaimed()
	clear(s.spared)
	for _, run := range n.Runs {
		a, group := s.attemptOf(run.App), run.Group
		excluded := group.IsAM() && !goal.mayTakeAMs
		if excluded || !s.canPreempt(a, group, resource.Amount{}) {
			continue
		}
		for range a.unmarked(run) {
			if !s.canPreempt(a, group, s.spared[group]) || !s.spend(4) {
				break
			}
			s.spared[group] = s.spared[group].Add(group.Size)
			room = room.Add(group.Size)
		}
	}
	return len(n.Runs) == 0 || !goal.size.FitsIn(room)
}
