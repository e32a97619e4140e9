package capacity

import (
	"cmp"
	"math"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Reading one property costs about as much as this many units of work.
const workPerProperty = 100

// loadUpcoming reads the configuration after each event now, so that a bad one is refused before the run.
func (s *Scheduler) loadUpcoming() {
	c, queues := s.env.Conf, 0
	for i := range s.env.Scenario.Events {
		event := &s.env.Scenario.Events[i]
		if len(event.Conf) == 0 && event.Queues == nil || s.env.Problems.Err() != nil {
			continue
		}
		c = c.After(event)
		next := config.Load(c, s.env.Problems, event.At)
		next.WarnOfRestartOnly(s.boot)
		s.upcoming = append(s.upcoming, next)
		if queues += next.Queues(); queues > maxShares/10 || !s.env.Budget.Spend(workPerProperty*len(c.Written())) {
			s.env.Problems.Refuse(event.At, "the events reconfigure more than %d queues in all, or too many properties, which is the limit", maxShares/10)
		}
	}
}

// checkRules refuses mappings whose targets can never be leaves.
func (s *Scheduler) checkRules() {
	for i, rule := range s.config.Rules {
		if err := rule.Check(&s.tree); err != nil {
			s.env.Problems.Refuse(s.config.Place(s.config.RuleSettings[i]), "the mapping %s cannot work: %v", rule.Text, err)
		}
	}
}

// Reconfigure is `yarn rmadmin -refreshQueues`. If the running queues do not allow the change, Hadoop applies the old
// configuration again.
func (s *Scheduler) Reconfigure(event *scenario.Event) {
	s.freshenShares()
	next := s.upcoming[0]
	s.upcoming = s.upcoming[1:]
	obstacle := s.obstacle(s.root, next.Root, next)
	if most := s.config.MaxAllocation; !most.FitsIn(next.MaxAllocation.Amount) {
		obstacle = decide(reason.RefreshLowersAllocation, s.root, cite{next.MaxAllocation.MemorySetting, next.MaxAllocation.VCoresSetting})
	}
	if obstacle != nil {
		s.happened = append(s.happened, obstacle)
		s.env.Problems.Warn(report.Surprise, event.At, "%s", obstacle.Text())
	} else {
		s.config = next
		s.policy.Configure()
		s.happened = append(s.happened, decide(reason.Refreshed, s.root, nil, operand.Millis("at", s.cluster.NowMs)))
	}
	s.refresh(s.root, s.config.Root)
	s.preorder = nil
	s.updateShares(s.root)
	if obstacle == nil {
		s.checkRules()
		s.releaseHeld(s.heldUnder(s.root, nil), math.MaxInt)
	}
}

// obstacle returns why a queue, or one under it, cannot take its next settings, which are nil if it is to go.
func (s *Scheduler) obstacle(q *queue, next *config.Queue, all *config.Config) *report.Decision {
	stopped := q.state == config.Stopped || all.Stops(q.Path)
	switch {
	case next == nil && q.Origin != config.Declared && (q.apps == 0 || all.Declared(q.declaredAncestor().Path).IsParent()):
		return nil
	case (next == nil || next.Leaf != q.Leaf) && q.apps > 0:
		return decide(reason.RefreshDropsApps, q, cite{q.StateSetting})
	case (next == nil || q.Leaf && !next.Leaf) && !stopped:
		return decide(reason.RefreshDropsRunning, q, cite{q.StateSetting})
	case next == nil:
	case !q.Leaf && q.Managed != next.Managed:
		return decide(reason.RefreshChangesParent, q, nil)
	case next.WithinCapacity && q.shares[0].capacity < q.childCapacities():
		return decide(reason.RefreshExceedsParent, q, cite{next.WithinCapacitySetting})
	case q.Leaf && next.Leaf && !q.MaxAllocation.FitsIn(next.MaxAllocation.Amount):
		return decide(reason.RefreshLowersAllocation, q, cite{next.MaxAllocation.MemorySetting, next.MaxAllocation.VCoresSetting})
	}
	var found *report.Decision
	for _, child := range q.children {
		found = cmp.Or(found, s.obstacle(child, all.Declared(child.Path), all))
	}
	return found
}

func (q *queue) childCapacities() (sum float32) {
	for _, child := range q.children {
		sum += child.shares[0].capacity
	}
	return sum
}

func (q *queue) declaredAncestor() *queue {
	for q.Origin != config.Declared {
		q = q.parent
	}
	return q
}

func (s *Scheduler) refresh(q *queue, next *config.Queue) {
	s.env.Budget.Spend(workPerProperty)
	s.configure(q, next)
	if q.state == config.Running && next.State == config.Stopped {
		q.stop()
	} else if next.State == config.Running {
		q.state = config.Running
	}
	if next.Origin == config.FromLeafTemplate {
		s.clearEntitlements(q)
	}
	if !q.Leaf {
		s.refreshChildren(q)
	}
	if q.Managed {
		s.moveEntitlements(q)
	}
}

// refreshChildren leaves them in the order of Hadoop's hash table of their paths, not in the file's.
func (s *Scheduler) refreshChildren(q *queue) {
	before := q.children
	q.children = nil
	for _, child := range before {
		next := s.config.Declared(child.Path)
		if next == nil && child.Origin != config.Declared {
			next = q.Create(child.Name, child.Leaf)
		}
		if next == nil || next.Leaf != child.Leaf {
			s.forget(child)
			continue
		}
		q.children = append(q.children, child)
		s.refresh(child, next)
	}
	for _, next := range q.Children {
		if s.byPath[next.Path] == nil {
			s.addQueue(q, next)
		}
	}
	if !q.Managed {
		hashorder.Sort(q.children, func(child *queue) string { return child.Path })
	}
	for i, child := range q.children {
		child.place = i
	}
	for p := range q.shares {
		q.shares[p].sorted = false
	}
}
