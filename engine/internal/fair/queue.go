package fair

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// tree is the queues, and the file that configures them.
type tree struct {
	file   *alloc.File
	root   *queue
	byPath map[string]*queue
	// listed is the tree in pre-order, or nil after a change; use queues.
	listed []*queue
	// leaves are in the order of their creation, and created counts all queues so far.
	leaves  []*queue
	created int
	// awaited are declarations that take effect once a queue in their way is empty.
	awaited []*alloc.Declaration
	// shortNames maps the name of a declared leaf to its path, or to "" if several have it.
	shortNames map[string]string
	// recount says that limits, weights and demands must be worked out afresh.
	recount     bool
	steadyStale bool
}

type queue struct {
	member
	path string
	// born is the queue's place in the order of creation.
	born int
	// conf is the queue's settings; policy may lag behind them after a reload that Hadoop finds fault with.
	conf   *alloc.Queue
	policy alloc.Policy
	// A dynamic queue is one that the file does not declare.
	leaf, dynamic bool
	children      []*queue
	// apps are a leaf's runnable attempts, in the order that they became so.
	apps []*attempt
	// runnable and held count the attempts in and below the queue that maxRunningApps lets run, and does not.
	runnable, held int

	max, steady, amUsed, reserved resource.Amount
	// wanted is the demand before the maximum cuts it.
	wanted resource.Amount
	// weightless says that a child has weight 0.
	weightless   bool
	amPreemption alloc.Value[bool]
	// redivide says that the shares of the queue's members are out of date.
	redivide bool

	line
	leafClocks
	queueRecord
}

func (q *queue) size() int { return len(q.children) + len(q.apps) }

func (q *queue) empty() bool { return q.runnable+q.held == 0 }

// queues lists the tree in pre-order: declared children as in the file, then the others as they were created.
func (s *Scheduler) queues() []*queue {
	if s.listed == nil {
		s.list(s.root)
	}
	return s.listed
}

func (s *Scheduler) list(q *queue) {
	place := func(q *queue) int {
		if declared := s.file.Declared(q.path); declared != nil {
			return declared.Index
		}
		return math.MaxInt
	}
	s.listed = append(s.listed, q)
	slices.SortStableFunc(q.children, func(a, b *queue) int { return cmp.Compare(place(a), place(b)) })
	for _, child := range q.children {
		s.list(child)
	}
}

// create makes the queue at path and its missing ancestors. It returns nil if a leaf or a policy stands in the way.
func (s *Scheduler) create(path string, leaf bool) *queue {
	if q := s.byPath[path]; q != nil {
		return q
	}
	parent := s.create(parentPath(path), false)
	if parent == nil || parent.leaf {
		return nil
	}
	conf := s.file.Resolve(path, parent.conf)
	if policy := conf.Policy.Is; !parent.policy.Allows(policy) || policy.ForLeaves() && !leaf {
		return nil
	}
	q := s.newQueue(path, conf)
	q.parent, q.leaf = parent, leaf
	parent.children = append(parent.children, q)
	if leaf {
		s.leaves = append(s.leaves, q)
	}
	s.capChild(q)
	s.applyLimits(q)
	return q
}

func (s *Scheduler) newQueue(path string, conf *alloc.Queue) *queue {
	s.created++
	q := &queue{path: path, born: s.created, conf: conf, policy: conf.Policy.Is, dynamic: true}
	q.queue, q.atMinMs, q.atShareMs = q, s.nowMs(), s.nowMs()
	s.byPath[path], s.listed = q, nil
	return q
}

func parentPath(path string) string { return path[:strings.LastIndexByte(path, '.')] }

// capChild gives an undeclared queue its parent's maxChildResources.
func (s *Scheduler) capChild(q *queue) {
	if q.parent != nil && q.parent.conf.ChildMax.Source != nil && s.file.Declared(q.path) == nil {
		q.conf.Max = q.parent.conf.ChildMax
	}
}

// applyLimits works out what follows from a queue's settings on the cluster as it is.
func (s *Scheduler) applyLimits(q *queue) {
	q.weight, q.min = q.conf.Weight.Is, q.conf.Min.Is.Amount
	q.max = q.conf.Max.Is.On(s.cluster.Total).MaxEach(q.min)
	q.amPreemption, q.weightless, q.redivide = s.amPreemptionOf(q), false, true
	if q.parent != nil {
		q.parent.weightless, q.parent.redivide = q.parent.weightless || q.weight == 0, true
	}
}

// headroom is how much more the queue and all its ancestors may hold.
func (q *queue) headroom() resource.Amount {
	room := alloc.Unlimited
	for ; q != nil; q = q.parent {
		room = room.MinEach(q.max.Sub(q.used))
	}
	return room
}

// overShare reports whether the queue keeps more than its share, as its parent's policy sees it.
func (q *queue) overShare() bool { return !q.parent.calculator().Fits(q.kept(), q.share) }

// hasNoneOf reports whether the queue's maximum is 0 for a resource that a container needs.
func (q *queue) hasNoneOf(size resource.Amount) bool {
	return q.max.Memory == 0 && size.Memory > 0 || q.max.VCores == 0 && size.VCores > 0
}
