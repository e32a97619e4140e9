package capacity

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/placement"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
)

// tree finds a queue by its full path, or by a short name that no other queue has. Unlike a scenario's own references
// to queues, Hadoop takes no partial path. Hadoop: CSQueueStore.
type tree struct {
	root   *queue
	byPath map[string]*queue
	byName map[string][]*queue
	// depth is the most levels that there have been below the root.
	depth int
	// preorder is nil while it is out of date.
	preorder []*queue
}

func (t *tree) find(name string) *queue {
	if q := t.byPath[name]; q != nil {
		return q
	}
	if named := t.byName[name]; len(named) == 1 {
		return named[0]
	}
	return nil
}

// Find implements placement.Tree.
func (t *tree) Find(name string) (placement.Queue, bool) {
	q := t.find(name)
	if q == nil {
		return placement.Queue{}, false
	}
	return placement.Queue{Path: q.Path, Name: q.Name, Leaf: q.Leaf, Managed: q.Managed, Flexible: q.Flexible}, true
}

// Ambiguous implements placement.Tree.
func (t *tree) Ambiguous(name string) bool { return t.byPath[name] == nil && len(t.byName[name]) > 1 }

// keyOf is the name under which Hadoop keeps a queue.
func (s *state) keyOf(q *queue) string {
	if s.has.FullPaths.On {
		return q.Path
	}
	return q.Name
}

// findNamed finds a queue by a name that an app gives.
func (s *state) findNamed(name string) *queue {
	q := s.find(name)
	if q != nil && q.Name != name && !s.has.FullPaths.On {
		return nil
	}
	return q
}

// queues lists every queue, each before its children.
func (t *tree) queues() []*queue {
	if t.preorder == nil {
		t.preorder = t.root.appendTree(make([]*queue, 0, len(t.byPath)))
	}
	return t.preorder
}

func (q *queue) appendTree(list []*queue) []*queue {
	list = append(list, q)
	for _, child := range q.children {
		list = child.appendTree(list)
	}
	return list
}

func (t *tree) remember(q *queue) {
	t.byPath[q.Path] = q
	t.byName[q.Name] = append(t.byName[q.Name], q)
	t.depth = max(t.depth, strings.Count(q.Path, "."))
	t.preorder = nil
}

func (t *tree) forget(q *queue) {
	for _, gone := range q.appendTree(nil) {
		delete(t.byPath, gone.Path)
		t.byName[gone.Name] = slices.DeleteFunc(t.byName[gone.Name], func(named *queue) bool { return named == gone })
	}
	t.preorder = nil
}

// queueManager builds the tree, refreshes it, and creates queues for apps. Hadoop: CapacitySchedulerQueueManager.
type queueManager struct {
	*state
	ams        *amAdmission
	capacities *capacities
	templates  *leafTemplates
	// unknownQueues counts the apps that named a queue which does not exist.
	unknownQueues int
}

// buildTree builds the declared tree afresh.
func (m *queueManager) buildTree() {
	m.tree = tree{byPath: map[string]*queue{}, byName: map[string][]*queue{}}
	m.root = m.addQueue(nil, m.config.Root)
	m.capacities.update(m.root)
}

// addQueue makes a queue, with those declared under it, its parent's last child.
func (m *queueManager) addQueue(parent *queue, settings *config.Queue) *queue {
	m.env.Budget.Spend(len(m.partitions))
	q := &queue{Queue: settings, parent: parent, state: config.Running, shares: make([]queueShare, len(m.partitions))}
	if settings.Leaf {
		q.leaf = &leaf{users: users{usersVersion: 1, byName: map[string]*user{}, registered: map[string]int{}}}
	}
	if parent != nil {
		q.siblingIndex = len(parent.children)
		parent.children = append(parent.children, q)
	}
	parentStopped := parent != nil && parent.state != config.Running
	if settings.State == config.Stopped || parentStopped {
		q.state = config.Stopped
	}
	m.remember(q)
	m.configure(q, settings)
	for _, child := range settings.Children {
		m.addQueue(q, child)
	}
	return q
}

// configure gives a queue its settings. What it has in megabytes waits for the next update of the capacities.
func (m *queueManager) configure(q *queue, settings *config.Queue) {
	q.Queue = settings
	// Before weights, a refresh works out the template from the shares that the parent had until then.
	readsTemplateFirst := q.template != nil && !m.has.Weights.On
	if readsTemplateFirst {
		m.templates.read(q)
	}
	for p := range q.shares {
		label := m.partitions[p].name
		q.shares[p].read(settings.Share(label))
		q.shares[p].accessible = settings.MayUse(label)
	}
	m.capacities.updateFractions(q)

	var inherited *preempt.Flags
	if q.parent != nil {
		inherited = &q.parent.flags
	}
	q.flags = m.policy.QueueFlagsWith(inherited, q.Own)

	if q.Managed && !readsTemplateFirst {
		m.templates.read(q)
	}
	m.templates.noteKnown(q)
	if q.Leaf {
		q.ceiling = m.total
		q.configuredPart = q.shares[0].absolute
		q.readUserWeights()
		q.reorderAll()
	}
}
