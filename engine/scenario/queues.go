package scenario

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/edit"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/place"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Queue is a queue that a document declares.
type Queue struct {
	Name, Path string
	// Header is the user's own name for a column of the matrix, if there is one.
	Header string
	// Parent and Children are indexes into the document's queues. The root's Parent is -1, and its Depth is 0.
	Parent, Depth int
	Children      []int
	// At is where the queue is declared. It is zero for a root that goes without saying.
	At report.Position
}

// IsLeaf reports whether the queue has no children.
func (q Queue) IsLeaf() bool { return len(q.Children) == 0 }

// Queues lists the queues that the source declares, each after its parent. In a matrix, a queue's index is its
// column. It passes over faults, which a run reports, and lacks the queues that a run creates for its apps.
func (d *Document) Queues() []Queue {
	tree := &queueTree{known: map[string]int{}}
	switch d.source {
	case QData:
		return d.matrixQueues()
	case Mock:
		tree.addMock(d.Get("mock", "queues").Traced())
	case CapacityScheduler:
		tree.addCapacity(d)
	case Allocations:
		if file, err := d.queueFile(Allocations); err == nil {
			root := tree.add(-1, "root", report.Position{})
			tree.addFair(d.Get(string(Allocations)).Traced(), file, root, true)
		}
	}
	return tree.queues
}

// QueuePaths lists the paths of the Queues.
func (d *Document) QueuePaths() []string {
	var paths []string
	for _, q := range d.Queues() {
		paths = append(paths, q.Path)
	}
	return paths
}

// QueueLines calls visit with each line of SourceText that is about one queue: its opening tag in an allocation file,
// or one of its properties in a capacity-scheduler.xml.
func (d *Document) QueueLines(visit func(path string, line int)) {
	index := place.NewIndex("", d.SourceText())
	if file, err := d.queueFile(CapacityScheduler); err == nil {
		for _, property := range file.Children {
			if name := property.Child("name"); name != nil {
				known, args := setting.Find(strings.TrimSpace(name.Text))
				if known != nil && strings.Contains(known.Key, "<queue>") {
					visit(args[0], index.Position(name.Start).Line)
				}
			}
		}
	}
	if file, err := d.allocationFile(); err == nil {
		for _, path := range d.QueuePaths() {
			if e := file.Queue(path); e != nil {
				visit(path, index.Position(e.Start).Line)
			}
		}
	}
}

type queueTree struct {
	queues []Queue
	known  map[string]int // each queue's index, by its path
}

// add returns the index of a queue, which is new unless it was declared before. Past a limit it returns -1.
func (t *queueTree) add(parent int, name string, at report.Position) int {
	q := Queue{Name: name, Path: name, Parent: parent, At: at}
	if parent >= 0 {
		q.Path = t.queues[parent].Path + "." + name
		q.Depth = t.queues[parent].Depth + 1
	}
	if index, again := t.known[q.Path]; again {
		return index
	}
	index := len(t.queues)
	if index > limit.Queues || q.Depth > limit.QueueDepth || len(name) > limit.Name {
		return -1
	}
	if parent >= 0 {
		t.queues[parent].Children = append(t.queues[parent].Children, index)
	}
	t.known[q.Path] = index
	t.queues = append(t.queues, q)
	return index
}

func (t *queueTree) addCapacity(d *Document) {
	t.add(-1, "root", report.Position{})
	// The list grows as it is walked.
	for parent := 0; parent < len(t.queues); parent++ {
		children := d.Property(setting.CapacityPrefix + t.queues[parent].Path + ".queues")
		for _, name := range setting.Split(children.Value) {
			t.add(parent, name, children.At)
		}
	}
}

func (t *queueTree) addFair(file Text, holder *xmltree.Element, parent int, isTop bool) {
	for _, e := range holder.Children {
		if !edit.IsQueue(e) {
			continue
		}
		written, _ := e.Attr("name")
		name := strings.TrimSpace(written)
		at := file.Locate(e.Start)
		if isTop && name == "root" {
			t.queues[parent].At = at
			t.addFair(file, e, parent, false)
			continue
		}
		index := t.add(parent, name, at)
		if index >= 0 {
			t.addFair(file, e, index, false)
		}
	}
}

// addMock reads entries such as "--a1(...);", which have a dash for each level.
func (t *queueTree) addMock(queues Text) {
	ancestors := []int{-1} // the parent of a queue at each depth
	offset := 0
	for _, entry := range strings.SplitAfter(queues.Value, ";") {
		offset += len(entry)
		entry = strings.TrimLeft(entry, " \t\r\n")
		marked, _, isQueue := strings.Cut(entry, "(")
		name := strings.TrimLeft(marked, "-")
		depth := len(marked) - len(name)
		if !isQueue || depth >= len(ancestors) {
			continue
		}
		index := t.add(ancestors[depth], strings.TrimSpace(name), queues.Locate(offset-len(entry)))
		if index >= 0 {
			ancestors = append(ancestors[:depth+1], index)
		}
	}
}
