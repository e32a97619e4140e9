package alloc

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// MaxPathLength bounds a queue's path, which every step of the report repeats.
const MaxPathLength = 2000

func (r *reader) readTopQueue(e *xmltree.Element, topQueues int) {
	name, _ := e.Attr("name")
	if !strings.EqualFold(name, Root) {
		r.readQueue(e, Root)
		return
	}
	if topQueues > 1 {
		r.problems.Refuse(r.at(e), "a declared root queue must be the only top-level queue; move the others inside it")
	}
	if name == Root {
		r.readQueue(e, "")
		return
	}
	r.warn(report.Surprise, e, "Hadoop makes %s a child of root, and ignores the settings of every queue in it; write root", phrase.Quote(name))
	first := len(r.Queues)
	r.readQueue(e, Root)
	for _, q := range r.Queues[first:] {
		q.settings = nil
	}
}

func (r *reader) readQueue(queue *xmltree.Element, parent string) {
	declared := r.declare(queue, parent)
	if declared == nil {
		return
	}
	kind, _ := queue.Attr("type")
	if kind != "" && kind != "parent" && kind != "leaf" {
		r.warn(report.Ignored, queue, `Hadoop ignores type=%s; only type="parent" has a meaning`, phrase.Quote(kind))
	}
	isParent := kind == "parent"
	seen := map[*setting.Property]*xmltree.Element{}
	for _, e := range queue.Children {
		switch p := queueProperty(e); {
		case isChildQueue(e):
			isParent = true
			r.readQueue(e, declared.Path)
		case p == nil:
			r.ignore(e, setting.InQueue)
		case !r.hadoop.Knows(p):
			r.warn(report.Ignored, e, "%s does not know <%s>, and ignores it", r.hadoop.Without(p.AddedBy), e.Name)
		default:
			if earlier := seen[p]; earlier != nil && p != setting.FairAllowPreemptionFrom {
				r.warn(report.Ignored, earlier, "Hadoop ignores this <%s> in favour of the one on line %d", earlier.Name, r.at(e).Line)
			}
			seen[p] = e
			r.readQueueSetting(declared, p, e)
		}
	}
	r.decideLeafOrParent(declared, isParent, seen)
}

// isChildQueue also takes <ueue> and <e>, because Hadoop tests the tag the wrong way round.
func isChildQueue(e *xmltree.Element) bool {
	return e.Name == "pool" || strings.HasSuffix("queue", e.Name) //nolint:gocritic // The arguments are in Hadoop's order.
}

// queueProperty returns the setting that an element of a queue stands for, or nil.
func queueProperty(e *xmltree.Element) *setting.Property {
	if e.Name == "schedulingMode" {
		return setting.FairSchedulingPolicy
	}
	return setting.Element(setting.InQueue, e.Name)
}

func (r *reader) readQueueSetting(declared *Declaration, p *setting.Property, e *xmltree.Element) {
	if p.Unmodelled {
		r.unmodelled(e)
		return
	}
	set := r.queueSetting(p, e, &report.Setting{Queue: declared.Path, Origin: report.Written})
	if set != nil {
		declared.settings = append(declared.settings, set)
	}
}

// declare returns the declaration that the element adds to, or nil if it is refused.
func (r *reader) declare(e *xmltree.Element, parent string) *Declaration {
	name, _ := e.Attr("name")
	name = TrimName(name)
	path := strings.TrimPrefix(parent+"."+name, ".")
	switch earlier := r.byPath[path]; {
	case name == "":
		r.problems.Refuse(r.at(e), "<%s> needs a name attribute that is not blank", e.Name)
	case strings.Contains(name, "."):
		r.problems.Refuse(r.at(e), "the queue name %s holds a dot; nest one <queue> in another instead", phrase.Quote(name))
	case earlier != nil:
		r.warn(report.Surprise, e, "%s is also declared on line %d; Hadoop merges the two, and the later settings win", path, earlier.At.Line)
		return earlier
	case len(r.Queues) == limit.Queues:
		r.problems.Refuse(r.at(e), "the file declares more than %d queues, which is the limit", limit.Queues)
	case strings.Count(path, ".") > limit.QueueDepth:
		r.problems.Refuse(r.at(e), "queues nest more than %d deep, which is the limit", limit.QueueDepth)
	case len(path) > MaxPathLength:
		r.problems.Refuse(r.at(e), "this queue's path is longer than %d bytes, which is the limit", MaxPathLength)
	default:
		declared := &Declaration{Path: path, Leaf: path != Root, Index: len(r.Queues), At: r.at(e)}
		r.Queues = append(r.Queues, declared)
		r.byPath[path] = declared
		return declared
	}
	return nil
}

// decideLeafOrParent also checks the elements that suit only one of them.
func (r *reader) decideLeafOrParent(declared *Declaration, isParent bool, seen map[*setting.Property]*xmltree.Element) {
	if reservation := seen[setting.Element(setting.InQueue, "reservation")]; reservation != nil {
		declared.Reservable = true
		if isParent {
			r.problems.Refuse(r.at(reservation), "%s is a parent queue, so it cannot have <reservation>", declared.Path)
		}
	}
	if amShare := seen[setting.FairMaxAMShare]; amShare != nil && isParent {
		r.warnOfParentAMShare(declared, amShare)
	}
	onlyParent := isParent || declared.Reservable && r.hadoop.Has(setting.FairReservableParent)
	declared.ListedAsLeaf = declared.ListedAsLeaf || !onlyParent
	declared.Leaf = declared.Leaf && !isParent && !declared.Reservable
	if childMax := seen[setting.FairMaxChildResources]; childMax != nil && declared.Leaf {
		r.warn(report.Ignored, childMax, `<maxChildResources> does nothing on the leaf %s; add type="parent"`, declared.Path)
	}
}

func (r *reader) warnOfParentAMShare(parent *Declaration, amShare *xmltree.Element) {
	if r.hadoop.Has(setting.FairLeafAMShare) {
		r.loadsOnlyWithout(setting.FairLeafAMShare, r.at(amShare), "the parent queue "+parent.Path+" has <maxAMShare>, which only a leaf heeds")
		return
	}
	r.warn(report.Ignored, amShare, "<maxAMShare> does nothing on the parent queue %s; set it on the leaves", parent.Path)
}
