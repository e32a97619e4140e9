package fair

import (
	"cmp"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// tree is the queues, and the file that configures them. Hadoop: QueueManager.
type tree struct {
	file   *alloc.File
	root   *queue
	byPath map[string]*queue
	// preorder is nil after a change; use queues.
	preorder []*queue
	// leaves are in the order of their creation.
	leaves []*queue
	// created counts the queues that have ever been made.
	created int
	// postponed are declarations that take effect once an incompatible queue is empty.
	postponed []*alloc.Declaration
	// leavesByShortName holds the paths of the declared leaves.
	leavesByShortName map[string][]string

	// An event may add thousands of nodes, so what follows from the settings and the cluster's size is worked out
	// once, when it is next read. These say that it is due.
	limitsDue, steadySharesDue bool
}

// queues lists the tree in pre-order: declared children as in the file, then the others as they were created.
func (t *tree) queues() []*queue {
	if t.preorder == nil {
		t.list(t.root)
	}
	return t.preorder
}

func (t *tree) list(q *queue) {
	t.preorder = append(t.preorder, q)
	slices.SortStableFunc(q.children, func(a, b *queue) int { return cmp.Compare(t.placeInFile(a), t.placeInFile(b)) })
	for _, child := range q.children {
		t.list(child)
	}
}

func (t *tree) placeInFile(q *queue) int {
	if declared := t.file.Declared(q.path); declared != nil {
		return declared.Index
	}
	return math.MaxInt
}

// nearest returns the queue at path, or its closest ancestor that exists.
func (t *tree) nearest(path string) *queue {
	for t.byPath[path] == nil {
		path = scenario.ParentPath(path)
	}
	return t.byPath[path]
}

// create makes the queue at path and its missing ancestors. It returns nil if a leaf or a policy stands in the way.
func (s *Scheduler) create(path string, leaf bool) *queue {
	if q := s.byPath[path]; q != nil {
		return q
	}
	parent := s.create(scenario.ParentPath(path), false)
	if parent == nil || parent.leaf {
		return nil
	}
	conf := s.file.Resolve(path, parent.conf)
	suitsQueue := leaf || !conf.Policy.Is.ForLeaves()
	if !suitsQueue || !parent.policy.Allows(conf.Policy.Is) {
		return nil
	}
	q := s.newQueue(path, conf, s.nowMs())
	q.parent = parent
	q.leaf = leaf
	parent.children = append(parent.children, q)
	parent.listed = append(parent.listed, q)
	if leaf {
		s.leaves = append(s.leaves, q)
	}
	s.applyMaxChildResources(q)
	q.queueDecisions = s.newQueueDecisions()
	s.applyLimits(q)
	return q
}

func (t *tree) newQueue(path string, conf *alloc.Queue, nowMs int64) *queue {
	t.created++
	q := &queue{
		path:       path,
		conf:       conf,
		policy:     conf.Policy.Is,
		dynamic:    true,
		leafClocks: leafClocks{atMinMs: nowMs, atShareMs: nowMs},
	}
	q.schedulable = schedulable{queue: q}
	t.byPath[path] = q
	t.preorder = nil
	return q
}

func (t *tree) remove(q *queue) {
	for _, child := range slices.Clone(q.children) {
		t.remove(child)
	}
	isRemoved := func(other *queue) bool { return other == q }
	q.parent.children = slices.DeleteFunc(q.parent.children, isRemoved)
	q.parent.listed = slices.DeleteFunc(q.parent.listed, isRemoved)
	t.leaves = slices.DeleteFunc(t.leaves, isRemoved)
	delete(t.byPath, q.path)
	t.preorder = nil
	t.limitsDue = true
}

// applyMaxChildResources gives an undeclared queue the maximum that its parent sets for such children.
func (t *tree) applyMaxChildResources(q *queue) {
	parentSetsOne := q.parent != nil && q.parent.conf.ChildMax.Source != nil
	if parentSetsOne && t.file.Declared(q.path) == nil {
		q.conf.Max = q.parent.conf.ChildMax
	}
}

// applyLimits works out what follows from a queue's settings on the cluster as it is. A parent must go before its
// children.
func (s *Scheduler) applyLimits(q *queue) {
	q.weight = q.conf.Weight.Is
	q.min = q.conf.Min.Is.Amount
	q.max = q.conf.Max.Is.On(s.cluster.Total).MaxEach(q.min)
	q.amPreemption = flag(s.env.Conf.Get(setting.FairQueueAMPreemption, q.path).Or(s.env.Conf.Get(setting.FairAMPreemption)))
	q.dominant = s.dominant
	q.mayLackFurther = q.hasFurtherResources() && s.dominant.InvalidDivisor(s.cluster.Total)
	q.hasZeroWeightChild = false
	q.hasChildWithMin = false
	q.hasChildWithMax = false
	if parent := q.parent; parent != nil {
		parent.hasChildWithMax = parent.hasChildWithMax || q.max != s.unlimited
		parent.hasZeroWeightChild = parent.hasZeroWeightChild || q.weight == 0
		parent.hasChildWithMin = parent.hasChildWithMin || !q.min.IsZero()
		parent.mayLackFurther = parent.mayLackFurther || parent.hasChildWithMin && q.hasFurtherResources()
	}
}
