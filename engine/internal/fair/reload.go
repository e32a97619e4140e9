package fair

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
)

// load puts an allocation file into effect. As in Hadoop's reload, apps stay where they are and so does a queue
// that is no longer declared.
func (s *Scheduler) load(file *alloc.File) {
	if s.root == nil {
		s.byPath = map[string]*queue{}
		s.root = s.newQueue(alloc.Root, file.Resolve(alloc.Root, nil))
	} else {
		s.settleSteadyShares()
	}
	s.file, s.listed = file, nil
	s.adoptPolicy(s.root, file.Resolve(alloc.Root, nil))
	for _, leaves := range []bool{true, false} {
		for _, declared := range inOrderOfCreation(file, leaves) {
			if !s.declare(declared) {
				s.awaited = append(s.awaited, declared)
			}
		}
	}
	slices.SortStableFunc(s.awaited, func(a, b *alloc.Declaration) int { return strings.Compare(a.Path, b.Path) })
	s.reconfigureQueues()
	s.listShortNames()
	for name, u := range s.users {
		u.limit = file.UserMaxApps(name)
	}
	s.release(func() bool { return true })
}

// adoptPolicy switches the existing queues to the file's policies, children first. Hadoop stops at the first
// policy that does not allow a child's, and leaves the rest as they were.
func (s *Scheduler) adoptPolicy(q *queue, conf *alloc.Queue) bool {
	for _, child := range q.childrenByAge() {
		childConf := s.file.Resolve(child.path, conf)
		if !conf.Policy.Is.Allows(childConf.Policy.Is) || !s.adoptPolicy(child, childConf) {
			return false
		}
	}
	q.policy = conf.Policy.Is
	return true
}

// inOrderOfCreation lists a file's leaves, or its parents, as the hash set does from which Hadoop creates them.
func inOrderOfCreation(file *alloc.File, leaves bool) []*alloc.Declaration {
	declarations := slices.DeleteFunc(slices.Clone(file.Queues), func(declared *alloc.Declaration) bool { return declared.Leaf != leaves })
	hashorder.Sort(declarations, func(declared *alloc.Declaration) string { return declared.Path })
	return declarations
}

// childrenByAge lists the children as Hadoop keeps them, in the order of their creation.
func (q *queue) childrenByAge() []*queue {
	return slices.SortedFunc(slices.Values(q.children), func(a, b *queue) int { return a.born - b.born })
}

func (s *Scheduler) reconfigureQueues() {
	s.spend(32 * len(s.queues()))
	s.root.conf = s.file.Resolve(alloc.Root, nil)
	for _, q := range s.queues()[1:] {
		q.conf = s.file.Resolve(q.path, q.parent.conf)
		q.dynamic = q.dynamic || s.file.Declared(q.path) == nil
	}
	// Hadoop works out the steady shares before it caps the undeclared queues again.
	s.root.dynamic, s.recount, s.steadyStale = false, true, true
	s.settleSteadyShares()
	for _, q := range s.queues() {
		s.capChild(q)
	}
	s.recount = true
}

// declare makes a declared queue, in place of one of the other kind. It fails if that one still has apps.
func (s *Scheduler) declare(declared *alloc.Declaration) bool {
	if old := s.inTheWay(declared); old != nil {
		if !old.empty() {
			return false
		}
		s.remove(old)
	}
	if q := s.create(declared.Path, declared.Leaf); q != nil {
		q.dynamic = s.file.Declared(q.path) == nil
	}
	return true
}

func (s *Scheduler) inTheWay(declared *alloc.Declaration) *queue {
	if declared.Path == alloc.Root || strings.HasPrefix(declared.Path, alloc.DefaultQueue+".") {
		return nil
	}
	q := s.nearest(declared.Path)
	if q.leaf != (q.path == declared.Path && declared.Leaf) {
		return q
	}
	return nil
}

// nearest returns the queue at path, or its closest ancestor that exists.
func (s *Scheduler) nearest(path string) *queue {
	for s.byPath[path] == nil {
		path = parentPath(path)
	}
	return s.byPath[path]
}

func (s *Scheduler) remove(q *queue) {
	for _, child := range slices.Clone(q.children) {
		s.remove(child)
	}
	q.parent.children = slices.DeleteFunc(q.parent.children, func(child *queue) bool { return child == q })
	s.leaves = slices.DeleteFunc(s.leaves, func(leaf *queue) bool { return leaf == q })
	delete(s.byPath, q.path)
	s.listed, s.recount = nil, true
}

// replaceEmptied carries out the awaited declarations whose way is now clear, and reports whether there were any.
func (s *Scheduler) replaceEmptied() bool {
	before := len(s.awaited)
	s.spend(before)
	s.awaited = slices.DeleteFunc(s.awaited, func(declared *alloc.Declaration) bool {
		// Once one of them has cleared the way, Hadoop drops the others; their queues come with their first apps.
		return s.inTheWay(declared) == nil || s.declare(declared)
	})
	return len(s.awaited) < before
}

func (s *Scheduler) listShortNames() {
	s.shortNames = map[string]string{}
	for _, declared := range s.file.Queues {
		if name := declared.Path[strings.LastIndexByte(declared.Path, '.')+1:]; declared.Leaf {
			if _, taken := s.shortNames[name]; taken {
				s.shortNames[name] = ""
			} else {
				s.shortNames[name] = declared.Path
			}
		}
	}
}
