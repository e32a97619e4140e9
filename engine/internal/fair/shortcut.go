package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/report"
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

	places    []*node
	placesFor nodeCounts
	surveys   map[resource.Amount]*nodeSurvey
	// explainedEndedApp says that the standing decisions name an app that the next step no longer lists.
	explainedEndedApp bool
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

func withShortcuts(s *Scheduler) costlyWork {
	if s.env.NoShortcuts {
		return s
	}
	return &shortcuts{Scheduler: s, pass: 1, surveys: map[resource.Amount]*nodeSurvey{}}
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

// nodeCounts differs whenever a node has joined or left.
type nodeCounts struct{ joined, present int }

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
	if s.atRest && !s.explainedEndedApp {
		return
	}
	clear(s.surveys)
	s.Scheduler.explainState()
	isRejected := func(a *cluster.App) bool { return a.State == report.Rejected }
	s.explainedEndedApp = s.env.Watched && slices.ContainsFunc(s.cluster.Present, isRejected)
}

// surveyNodes looks at the nodes once for all the apps that wait for one size.
func (s *shortcuts) surveyNodes(size resource.Amount) *nodeSurvey {
	if s.surveys[size] == nil {
		s.surveys[size] = s.Scheduler.surveyNodes(size)
	}
	return s.surveys[size]
}
