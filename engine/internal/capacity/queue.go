package capacity

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/placement"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// A stopped queue drains until its last app has ended.
const draining = "DRAINING"

// queue is one queue of the running scheduler.
type queue struct {
	recall recall
	*config.Queue
	parent   *queue
	children []*queue
	// place is its index among its siblings, which breaks ties between them.
	place int
	// index is its place in the last snapshot.
	index  int
	state  string
	flags  preempt.Flags
	shares []share // by partition
	// apps counts those accepted and not ended, and runnable those of them within max-parallel-apps.
	apps, runnable int

	// bounds is scratch for the offer under way.
	bounds bounds

	*leaf
	// template is set on a parent that creates leaves from its leaf-queue-template.
	template []templateShare
}

// share is a queue's standing in one partition.
type share struct {
	// written is nil where the queue has no settings for the label.
	written    *config.Share
	accessible bool
	fractions
	weight, normalizedWeight float32
	// minimum is the guarantee as written, where that is in resources.
	minimum         resource.Amount
	guaranteed, max resource.Amount
	// shrink is what the children's minimums are multiplied by when the guarantee falls short of them.
	shrink [2]float32
	// touched says that something has been asked of the partition or held in it.
	touched bool
	// entitled says that a leaf from a leaf-queue-template holds the template's guarantee.
	entitled bool

	// Used includes reserved.
	used, reserved, pending    resource.Amount
	usedCapacity, absoluteUsed float32
	// amUsed counts the AMs of activated apps, started or not.
	amUsed, amLimit, amBase resource.Amount

	lineup
	userShare
	shown
}

// fractions are a queue's parts of its parent's guarantee and maximum, and of the whole partition.
type fractions struct {
	capacity, maxCapacity float32
	absolute, absoluteMax float32
}

// leaf is what only a queue with apps has.
type leaf struct {
	// Apps wait in held for max-parallel-apps, then in inactive for the AM limits, and are then active.
	held, inactive, active []*app
	// asking are the active apps that want containers, in the same order.
	asking []*app
	// moved are the apps whose place in a fair order is out of date.
	moved []*app

	maxApps, maxAppsPerUser int
	// ceiling is what the queue could have grown to when it was last offered a node. The AM limit is a part of it.
	ceiling resource.Amount
	// changes counts everything that could let one of its apps have a container.
	changes int
	amPass  amPass
	users
}

// tree finds the queues.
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
	return placement.Queue{Path: q.Path, Leaf: q.Leaf, Managed: q.Managed, Flexible: q.Flexible}, true
}

// Ambiguous implements placement.Tree.
func (t *tree) Ambiguous(name string) bool { return t.byPath[name] == nil && len(t.byName[name]) > 1 }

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

func (t *tree) forget(q *queue) {
	for _, gone := range q.appendTree(nil) {
		delete(t.byPath, gone.Path)
		t.byName[gone.Name] = slices.DeleteFunc(t.byName[gone.Name], func(named *queue) bool { return named == gone })
	}
	t.preorder = nil
}

// plant builds the declared tree afresh.
func (s *Scheduler) plant() {
	s.tree = tree{byPath: map[string]*queue{}, byName: map[string][]*queue{}}
	s.root = s.addQueue(nil, s.config.Root)
	s.updateShares(s.root)
}

// addQueue makes a queue, with those declared under it, its parent's last child.
func (s *Scheduler) addQueue(parent *queue, settings *config.Queue) *queue {
	q := &queue{parent: parent, state: config.Running, shares: make([]share, len(s.partitions))}
	s.env.Budget.Spend(len(q.shares))
	if settings.Leaf {
		q.leaf = &leaf{users: users{version: 1, byName: map[string]*user{}, registered: map[string]int{}}}
	}
	if parent != nil {
		q.place, parent.children = len(parent.children), append(parent.children, q)
	}
	if settings.State == config.Stopped || parent != nil && parent.state != config.Running {
		q.state = config.Stopped
	}
	s.byPath[settings.Path], s.byName[settings.Name], s.preorder = q, append(s.byName[settings.Name], q), nil
	s.depth = max(s.depth, strings.Count(settings.Path, "."))
	s.configure(q, settings)
	for _, child := range settings.Children {
		s.addQueue(q, child)
	}
	return q
}

// configure gives a queue its settings. What it has in megabytes waits for updateShares.
func (s *Scheduler) configure(q *queue, settings *config.Queue) {
	q.Queue = settings
	for p := range q.shares {
		sh, label := &q.shares[p], s.partitions[p].name
		sh.written, sh.accessible = settings.Share(label), settings.MayUse(label)
		sh.fractions, sh.weight = fractions{}, config.NoWeight
		if w := sh.written; w != nil {
			sh.capacity, sh.maxCapacity, sh.weight, sh.minimum = w.Capacity, w.MaxCapacity, w.Weight, w.Min
		}
	}
	s.updateFractions(q)
	s.readFlags(q)
	if q.Managed {
		s.readTemplate(q)
	}
	if q.Leaf {
		q.reweigh()
		q.reorderAll()
	}
}

func (q *queue) stop() {
	if q.state = config.Stopped; q.apps > 0 {
		q.state = draining
	}
	for _, child := range q.children {
		child.stop()
	}
}

// use adds to what a leaf and its ancestors hold; a negative size takes away.
func (s *Scheduler) use(q *queue, p int, size resource.Amount) {
	for ; q != nil; q = q.parent {
		q.shares[p].used, q.shares[p].touched = q.shares[p].used.Add(size), true
		s.updateUsedCapacity(q, p)
		s.lineUp(q, p)
	}
}

func (s *Scheduler) addPending(q *queue, p int, size resource.Amount) {
	for ; q != nil; q = q.parent {
		sh := &q.shares[p]
		had := sh.pending.Memory > 0
		sh.touched = sh.touched || size.Memory > 0
		if sh.pending = sh.pending.Add(size); had == (sh.pending.Memory > 0) {
			continue
		}
		for other := range s.partitions {
			if other == p || p == 0 && s.partitions[other].shared {
				s.lineUp(q, other)
			}
		}
	}
}

func (s *Scheduler) updateUsedCapacity(q *queue, p int) {
	sh, total := &q.shares[p], s.partitions[p].total
	sh.usedCapacity, sh.absoluteUsed = 0, 0
	if total.Memory <= 0 || sh.used.IsZero() {
		return
	}
	guaranteed := sh.guaranteed
	if sh.absolute == 0 && q.Origin == config.FromLeafTemplate {
		guaranteed = scale(total, q.parent.template[p].absolute)
	}
	sh.usedCapacity = s.calc.Divide(total, sh.used, s.calc.Max(total, guaranteed, s.minimum))
	sh.absoluteUsed = s.calc.Divide(total, sh.used, total)
}

func (sh *share) maxSetting() *report.Setting {
	if sh.written == nil {
		return nil
	}
	return sh.written.MaxSetting
}

// capacitySetting is the setting that gives, or would give, the queue a guarantee in a partition.
func (s *Scheduler) capacitySetting(q *queue, p int) *report.Setting {
	if written := q.shares[p].written; written != nil {
		return written.CapacitySetting
	}
	return q.UnsetCapacity(s.partitions[p].name)
}
