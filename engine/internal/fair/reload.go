package fair

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// load puts an allocation file into effect. As in Hadoop's reload, apps stay where they are and so does a queue
// that is no longer declared. Hadoop: QueueManager.updateAllocationConfiguration.
func (s *Scheduler) load(file *alloc.File) {
	if s.root == nil {
		s.createFirstQueues()
	} else {
		s.refreshSteadyShares()
	}
	earlier := s.file
	s.file = file
	s.preorder = nil
	s.amLimits.clusterShare = file.ClusterMaxAMShare
	s.adoptPolicy(s.root, file.Resolve(alloc.Root, nil))
	for _, declared := range inOrderOfCreation(file) {
		done := s.declare(declared)
		if !done && s.queueRemoval.on {
			s.postponed = append(s.postponed, declared)
		}
	}
	slices.SortStableFunc(s.postponed, func(a, b *alloc.Declaration) int { return strings.Compare(a.Path, b.Path) })
	s.reconfigureQueues(earlier)
	s.listShortNames()
	s.runningApps.reload(file)
}

// createFirstQueues makes the queues that there are before any file is read. Hadoop: QueueManager.initialize.
func (s *Scheduler) createFirstQueues() {
	s.file = alloc.Empty(s.env.Conf.Types())
	s.byPath = map[string]*queue{}
	s.root = s.newQueue(alloc.Root, s.file.Resolve(alloc.Root, nil), s.nowMs())
	if !s.noDefaultQueue.on {
		builtIn := s.create(alloc.DefaultQueue, true)
		builtIn.dynamic = false
	}
}

// adoptPolicy switches the existing queues to the file's policies, children first. Hadoop stops at the first
// policy that does not allow a child's, and leaves the rest as they were. Hadoop: FSQueue.verifyAndSetPolicyFromConf.
func (t *tree) adoptPolicy(q *queue, conf *alloc.Queue) (adopted bool) {
	for _, child := range q.listed {
		childConf := t.file.Resolve(child.path, conf)
		if !conf.Policy.Is.Allows(childConf.Policy.Is) {
			return false
		}
		adopted = t.adoptPolicy(child, childConf)
		if !adopted {
			return false
		}
	}
	q.policy = conf.Policy.Is
	return true
}

// inOrderOfCreation lists a file's leaves and then its parents, each as the hash set does from which Hadoop creates them.
func inOrderOfCreation(file *alloc.File) []*alloc.Declaration {
	var leaves, parents []*alloc.Declaration
	for _, declared := range file.Queues {
		if declared.Leaf {
			leaves = append(leaves, declared)
			continue
		}
		parents = append(parents, declared)
		if declared.Reservable && declared.ListedAsLeaf {
			leaves = append(leaves, &alloc.Declaration{Path: declared.Path, Leaf: true})
		}
	}
	path := func(declared *alloc.Declaration) string { return declared.Path }
	hashorder.Sort(leaves, path)
	hashorder.Sort(parents, path)
	return append(leaves, parents...)
}

// reconfigureQueues gives each queue its settings. One that only the earlier file declared counts as undeclared.
func (s *Scheduler) reconfigureQueues(earlier *alloc.File) {
	s.spend(32 * len(s.queues()))
	s.root.conf = s.file.Resolve(alloc.Root, nil)
	s.root.dynamic = false
	for _, q := range s.queues()[1:] {
		q.conf = s.file.Resolve(q.path, q.parent.conf)
		if s.file.Declared(q.path) == nil && earlier.Declared(q.path) != nil {
			q.dynamic = true
		}
	}
	// Hadoop works out the steady shares before it applies maxChildResources again.
	s.limitsDue = true
	s.steadySharesDue = true
	s.refreshSteadyShares()
	for _, q := range s.queues() {
		s.applyMaxChildResources(q)
	}
	s.limitsDue = true
}

// declare makes a declared queue, in place of an incompatible one. It fails if that one still has apps.
func (s *Scheduler) declare(declared *alloc.Declaration) (done bool) {
	if old := s.incompatibleWith(declared); old != nil {
		if !old.empty() {
			return false
		}
		s.remove(old)
	}
	q := s.create(declared.Path, declared.Leaf)
	if q != nil {
		q.dynamic = s.file.Declared(q.path) == nil
	}
	return true
}

// incompatibleWith returns a queue that is a leaf where the declaration needs a parent, or the other way round, or nil.
// Hadoop: removeEmptyIncompatibleQueues.
func (t *tree) incompatibleWith(declared *alloc.Declaration) *queue {
	if declared.Path == alloc.Root || strings.HasPrefix(declared.Path, alloc.DefaultQueue+".") {
		return nil
	}
	q := t.nearest(declared.Path)
	mustBeLeaf := q.path == declared.Path && declared.Leaf
	if q.leaf != mustBeLeaf {
		return q
	}
	return nil
}

// replaceEmptiedQueues carries out the postponed declarations whose way is now clear, and reports whether there were any.
func (s *Scheduler) replaceEmptiedQueues() (replaced bool) {
	s.spend(len(s.postponed))
	stillPostponed := s.postponed[:0]
	for _, declared := range s.postponed {
		// Once one of them has cleared the way, Hadoop drops the others. Their queues come with their first apps.
		done := s.incompatibleWith(declared) == nil
		if !done {
			done = s.declare(declared)
		}
		if done {
			replaced = true
		} else {
			stillPostponed = append(stillPostponed, declared)
		}
	}
	s.postponed = stillPostponed
	return replaced
}

func (t *tree) listShortNames() {
	t.leavesByShortName = map[string][]string{}
	for _, declared := range t.file.Queues {
		if declared.Leaf {
			name := scenario.ShortName(declared.Path)
			t.leavesByShortName[name] = append(t.leavesByShortName[name], declared.Path)
		}
	}
}
