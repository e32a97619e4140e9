package capacity

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const (
	// Reading one property costs about as much as this many units of work.
	workPerProperty = 100
	// maxUpcomingQueues bounds the queues of all the events' configurations together.
	maxUpcomingQueues = maxShares / 10
)

// loadUpcoming reads the configuration after each event now, so that a bad one is refused before the run.
func (m *queueManager) loadUpcoming() {
	conf := m.env.Conf
	queues := 0
	for i := range m.env.Scenario.Events {
		event := &m.env.Scenario.Events[i]
		reconfigures := len(event.Conf) > 0 || event.Queues != nil
		if !reconfigures || m.env.Problems.Err() != nil {
			continue
		}
		conf = conf.After(event)
		next := config.Load(m.env.Scenario, conf, m.env.Problems, event.At)
		next.Follow(m.boot)
		m.upcoming = append(m.upcoming, next)
		queues += next.Queues()
		affordable := m.env.Budget.Spend(workPerProperty * len(conf.Written()))
		if queues > maxUpcomingQueues || !affordable {
			m.env.Problems.Refuse(event.At,
				"the events reconfigure more than %d queues in all, or too many properties, which is the limit", maxUpcomingQueues)
		}
	}
}

// checkMappings refuses mappings whose targets can never be leaves.
func (m *queueManager) checkMappings() {
	for i, rule := range m.config.Rules {
		at := m.config.Place(m.config.RuleSettings[i])
		if m.has.MappingEngine.On {
			if err := rule.Check(&m.tree); err != nil {
				m.env.Problems.Refuse(at, "the mapping %s cannot work: %v", rule.Text, err)
			}
		} else if err := m.has.OlderMappings.Check(rule, &m.tree); err != nil {
			m.env.Problems.Refuse(at, "%s refuses the mapping %s: %v", m.env.Scenario.Without(setting.MappingEngine), rule.Text, err)
		}
	}
}

// refreshQueues applies the next configuration, and reports whether the running queues allowed that. If they do not,
// Hadoop applies the old one again, since YARN-10287.
func (m *queueManager) refreshQueues(at report.Position) (applied bool) {
	next := m.upcoming[0]
	m.upcoming = m.upcoming[1:]
	obstacle := m.obstacle(m.root, next.Root, next)
	if !m.config.MaxAllocation.FitsIn(next.MaxAllocation.Amount) {
		obstacle = m.lowersAllocation(m.root, next.MaxAllocation)
	}
	applied = obstacle == nil
	if applied {
		m.config = next
		m.policy.Configure()
		about := record.About{Reason: reason.Refreshed, Queue: m.root.Path}
		m.recorder.Note(nil, about, nil, operand.Millis("at", m.cluster.NowMs))
	} else {
		m.recorder.List(obstacle)
		m.env.RefusedRefreshes++
		m.env.Problems.Warn(report.Surprise, at, "%s", obstacle.Text())
		m.warnOfPartialRefresh(at, obstacle, next)
		if !m.has.FailedRefreshUndone.On {
			return false
		}
	}
	m.refresh(m.root, m.config.Root)
	m.preorder = nil
	m.capacities.update(m.root)
	return applied
}

// warnOfPartialRefresh warns of an obstacle that Hadoop meets only when it has begun to change the queues, and that it
// does not undo. To undo a refresh that adds a queue it would have to remove one that is not stopped.
func (m *queueManager) warnOfPartialRefresh(at report.Position, obstacle *report.Decision, next *config.Config) {
	lowersLeaf := obstacle.Reason == reason.RefreshLowersAllocation && obstacle.Queue != m.root.Path
	isMidway := lowersLeaf || obstacle.Reason == reason.RefreshRestartsDraining || obstacle.Reason == reason.RefreshExceedsParent
	const keeps = "leaves the new settings in the queues that it refreshed before %s; yarnlab keeps the old ones in all"
	switch {
	case !isMidway:
	case !m.has.FailedRefreshUndone.On:
		m.env.Problems.Warn(report.Unmodelled, at, "%s "+keeps, m.env.Scenario.Without(setting.FailedRefreshUndone), obstacle.Queue)
	case m.addsAQueue(next.Root):
		m.env.Problems.Warn(report.Unmodelled, at, "Hadoop may fail to undo a refresh that adds a queue, and then "+keeps, obstacle.Queue)
	}
}

func (m *queueManager) addsAQueue(next *config.Queue) bool {
	return m.config.Declared(next.Path) == nil || slices.ContainsFunc(next.Children, m.addsAQueue)
}

// obstacle returns why a queue, or one under it, cannot take its next settings, which are nil if it is to go.
// Hadoop: validateQueueHierarchy, and each queue's reinitialize.
func (m *queueManager) obstacle(q *queue, next *config.Queue, all *config.Config) *report.Decision {
	// A created queue is in no file. It stays as long as the parent that created it does.
	if next == nil && q.Origin != config.Declared {
		if q.apps == 0 || all.Declared(q.declaredAncestor().Path).IsParent() {
			return nil
		}
	}
	if own := m.ownObstacle(q, next, all); own != nil {
		return own
	}
	for _, child := range q.children {
		if found := m.obstacle(child, all.Declared(child.Path), all); found != nil {
			return found
		}
	}
	return nil
}

func (m *queueManager) ownObstacle(q *queue, next *config.Queue, all *config.Config) *report.Decision {
	removed := next == nil
	converted := !removed && next.Leaf != q.Leaf
	becomesParent := converted && q.Leaf
	stopped := q.state == config.Stopped || (m.has.StopAndRemove.On && all.Stops(q.Path))
	switch {
	case (removed || converted) && q.apps > 0:
		return m.obstacleAt(q, reason.RefreshDropsApps, q.StateSetting)
	case (removed || becomesParent) && !stopped:
		return m.obstacleAt(q, reason.RefreshDropsRunning, q.StateSetting, m.has.StopAndRemove.Setting)
	case removed:
		return nil
	case q.state == draining && next.State == config.Running && !m.has.RestartDraining.On:
		return m.obstacleAt(q, reason.RefreshRestartsDraining, next.StateSetting, m.has.RestartDraining.Setting)
	case !q.Leaf && q.Managed != next.Managed:
		return m.obstacleAt(q, reason.RefreshChangesParent)
	case next.WithinCapacity && q.shares[0].capacity < q.childCapacities():
		return m.obstacleAt(q, reason.RefreshExceedsParent, next.WithinCapacitySetting)
	case q.Leaf && next.Leaf && !q.MaxAllocation.FitsIn(next.MaxAllocation.Amount):
		return m.lowersAllocation(q, next.MaxAllocation)
	default:
		return nil
	}
}

func (m *queueManager) lowersAllocation(q *queue, next config.Allocation) *report.Decision {
	return m.obstacleAt(q, reason.RefreshLowersAllocation, next.MemorySetting, next.VCoresSetting)
}

func (m *queueManager) obstacleAt(q *queue, code string, settings ...*report.Setting) *report.Decision {
	return m.recorder.Make(nil, record.About{Reason: code, Queue: q.Path}, settings)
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

// Hadoop: CSQueue.reinitialize.
func (m *queueManager) refresh(q *queue, next *config.Queue) {
	m.env.Budget.Spend(workPerProperty)
	m.configure(q, next)
	switch {
	case q.state == config.Running && next.State == config.Stopped:
		q.stop()
	case next.State == config.Running:
		q.state = config.Running
	}
	if q.Leaf && !m.has.FlexibleQueues.On {
		m.activateEarly(q)
	}
	if next.Origin == config.FromLeafTemplate {
		m.templates.clearEntitlements(q)
	}
	if !q.Leaf {
		m.refreshChildren(q)
	}
	if q.Managed {
		m.templates.moveEntitlements(q)
	}
}

// activateEarly activates a leaf's apps in the middle of a refresh, while its ceiling is the whole cluster.
func (m *queueManager) activateEarly(q *queue) {
	q.amAdmissionChanged()
	m.ams.activate(q)
}

// refreshChildren leaves them in the order of Hadoop's hash table of their names or paths, not in the file's.
func (m *queueManager) refreshChildren(q *queue) {
	before := q.children
	q.children = nil
	for _, child := range before {
		next := m.config.Declared(child.Path)
		if next == nil && child.Origin != config.Declared {
			next = q.Create(child.Name, child.Leaf)
		}
		if next == nil || next.Leaf != child.Leaf {
			m.forget(child)
			continue
		}
		q.children = append(q.children, child)
		m.refresh(child, next)
	}
	for _, next := range q.Children {
		if m.byPath[next.Path] == nil {
			m.addQueue(q, next)
		}
	}
	if !q.Managed {
		hashorder.Sort(q.children, m.keyOf)
	}
	for i, child := range q.children {
		child.siblingIndex = i
	}
	for p := range q.shares {
		q.ranksChanged(p)
	}
}
