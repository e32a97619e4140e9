package fair

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// Hadoop works out every demand and share at each update, sorts the whole tree at each heartbeat, and searches every
// node for each victim. The shortcuts skip the part of that work which cannot change a decision.
//
// They wrap the rules from outside. They read what the rules keep anyway, such as the lists of moves and of changed
// requests, and no rule reads or writes their state. The conformance tests compare runs with and without them.

// costlyWork is where the shortcuts come in. The Scheduler's methods of these names are the rules, and do all the work.
type costlyWork interface {
	playRounds(repeat bool) (moved bool)
	needsHeartbeats() bool
	playRound()
	updateDemands()
	updateShares()
	offerToRoot(n *node) (assigned bool)
	localPlaces() []*node
	explainState()
	surveyNodes(size resource.Amount) *nodeSurvey
}

// shortcuts does the Scheduler's costly work with less effort.
type shortcuts struct {
	*Scheduler

	// pass numbers the calls of playRounds, and the gaps between them. Within a call, use only grows.
	pass int
	// seenMoves counts the moves of this pass that the kept orders take into account.
	seenMoves int
	// dividedUnder is the setup as of the last division of shares.
	dividedUnder setup

	present, places       []*node
	presentFor, placesFor nodeCounts
	surveys               map[resource.Amount]*nodeSurvey
	// explainedBriefly says that the standing decisions are only those of a brief step.
	explainedBriefly bool
	// mayHavePromises is false if no node has promised room to an app.
	mayHavePromises bool
}

// queueShortcuts is what the shortcuts remember of a queue.
type queueShortcuts struct {
	lastDivision division
	kept         keptOrder
}

// memberShortcuts is what they remember of a queue or an app.
type memberShortcuts struct {
	// listedInPass is the pass in which the member is in its parent's kept order.
	listedInPass int
}

// maxPlainWork is how many pairs of a node and a queue or an app a run visits before it needs the shortcuts.
const maxPlainWork = 100_000

// firstStepWithShortcuts is the first of all, unless queues are sorted in place. Then even a heartbeat that places
// nothing may change a later order, so all are played for as long as that is cheap.
func (s *Scheduler) firstStepWithShortcuts() (timeMs int64) {
	if s.env.NoShortcuts {
		return math.MaxInt64
	}
	if s.freshOrder.on {
		return 0
	}
	size := max(len(s.env.Scenario.Nodes), 1) * (len(s.queues()) + len(s.env.Scenario.Apps))
	return int64(maxPlainWork/size) * intervalMs
}

func (s *Scheduler) startShortcutsIfDue() {
	if s.nowMs() < s.shortcutsFromMs {
		return
	}
	s.shortcutsFromMs = math.MaxInt64
	s.work = &shortcuts{
		Scheduler:        s,
		pass:             1,
		seenMoves:        len(s.moves),
		surveys:          map[resource.Amount]*nodeSurvey{},
		mayHavePromises:  true,
		explainedBriefly: true,
	}
}

// needsHeartbeats is false once a round has done nothing, until something else happens.
func (s *shortcuts) needsHeartbeats() bool { return s.outlook.heartbeatsMayAct }

func (s *shortcuts) playRounds(repeat bool) (moved bool) {
	if !s.needsHeartbeats() {
		return false
	}
	s.pass++
	s.seenMoves = 0
	moved = s.Scheduler.playRounds(repeat)
	s.pass++
	s.seenMoves = len(s.moves)
	return moved
}

// playRound passes over the nodes that hold nothing back and that the root would refuse, and ends once all would be.
func (s *shortcuts) playRound() {
	mustVisitAll := s.mayHavePromises || !s.root.reserved.IsZero()
	s.mayHavePromises = false
	s.followMoves()
	refusesAll := s.rootRefusesAll()
	for i, n := range s.presentNodes() {
		holdsBack := n.reservation != nil || len(n.promises) > 0
		switch {
		case holdsBack:
		case refusesAll && !mustVisitAll:
			s.spend(i + 1)
			return
		case refusesAll, s.earlierRefusal(s.root, n) != nil:
			continue
		}
		s.heartbeat(n)
		s.mayHavePromises = s.mayHavePromises || len(n.promises) > 0
		s.followMoves()
		refusesAll = s.rootRefusesAll()
	}
	s.spend(len(s.cluster.Nodes))
}

func (s *shortcuts) rootRefusesAll() bool {
	return len(s.root.kept.members) == 0 && s.keepsOrder(s.root)
}

// nodeCounts differs whenever a node has joined or left.
type nodeCounts struct{ joined, present int }

// presentNodes lists the cluster's nodes in its order.
func (s *shortcuts) presentNodes() []*node {
	now := nodeCounts{len(s.nodes), len(s.cluster.Nodes)}
	if s.presentFor != now {
		s.present = s.present[:0]
		for _, joined := range s.cluster.Nodes {
			s.present = append(s.present, s.nodeOf(joined))
		}
		s.presentFor = now
	}
	return s.present
}

func (s *shortcuts) localPlaces() []*node {
	now := nodeCounts{len(s.nodes), len(s.cluster.Nodes)}
	if s.places == nil || s.placesFor != now {
		s.places = s.Scheduler.localPlaces()
		s.placesFor = now
	}
	return s.places
}

// explainState lets the last step's decisions stand if nothing has changed.
func (s *shortcuts) explainState() {
	// Room is promised only with a mark, which stays in the list to the end of its step.
	s.mayHavePromises = s.mayHavePromises || len(s.marks) > 0
	if s.atRest && (s.env.Brief || !s.explainedBriefly) {
		return
	}
	clear(s.surveys)
	s.Scheduler.explainState()
	s.explainedBriefly = s.env.Brief
}

// surveyNodes looks at the nodes once for all the apps that wait for one size.
func (s *shortcuts) surveyNodes(size resource.Amount) *nodeSurvey {
	if s.surveys[size] == nil {
		s.surveys[size] = s.Scheduler.surveyNodes(size)
	}
	return s.surveys[size]
}
