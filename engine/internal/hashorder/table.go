package hashorder

import (
	"cmp"
	"slices"
	"unicode/utf16"

	"github.com/yarnlab/yarnlab/engine/internal/treeset"
)

const (
	// A bucket with more than longestList keys becomes a tree, or doubles a table of fewer than bucketsForTrees.
	longestList     = 8
	bucketsForTrees = 64
	// A tree that a doubling leaves with fewer keys than smallestTree becomes a list again.
	smallestTree = 7
)

// table is as much of a HashMap as decides its order.
type table struct {
	buckets []bucket
	size    int
}

// bucketIn is an entry's place in a table of this many buckets, which is a power of two.
func (e entry) bucketIn(buckets int) int { return int(e.hash) & (buckets - 1) }

// mostEntries is how many entries a table holds before it doubles.
func mostEntries(buckets int) int { return buckets / 4 * 3 }

type entry struct {
	item int
	hash int32
	key  string
}

type bucket struct {
	// entries are in the order in which the map lists them.
	entries []entry
	// A crowded bucket also has a tree, whose items are the indexes of nodes.
	tree  *treeset.Growing
	nodes []entry
}

func listedByTable(entries []entry, buckets int) []int {
	t := table{buckets: make([]bucket, buckets)}
	for _, e := range entries {
		t.put(e)
	}
	order := make([]int, 0, len(entries))
	for _, b := range t.buckets {
		for _, e := range b.entries {
			order = append(order, e.item)
		}
	}
	return order
}

func (t *table) put(e entry) {
	b := &t.buckets[e.bucketIn(len(t.buckets))]
	switch {
	case b.tree != nil:
		parent := b.nodes[b.hang(e)]
		b.entries = slices.Insert(b.entries, slices.Index(b.entries, parent)+1, e)
		b.moveRootToFront()
	case len(b.entries) < longestList:
		b.entries = append(b.entries, e)
	case len(t.buckets) < bucketsForTrees:
		b.entries = append(b.entries, e)
		t.double()
	default:
		b.entries = append(b.entries, e)
		b.treeify()
	}
	t.size++
	if t.size > mostEntries(len(t.buckets)) {
		t.double()
	}
}

// double splits each bucket in two, and keeps the order within each half.
func (t *table) double() {
	old := t.buckets
	t.buckets = make([]bucket, 2*len(old))
	for i, b := range old {
		for _, e := range b.entries {
			half := &t.buckets[e.bucketIn(len(t.buckets))]
			half.entries = append(half.entries, e)
		}
		if b.tree != nil {
			t.buckets[i].inheritTree(b)
			t.buckets[i+len(old)].inheritTree(b)
		}
	}
}

func (b *bucket) inheritTree(whole bucket) {
	switch {
	case len(b.entries) < smallestTree:
	case len(b.entries) == len(whole.entries):
		*b = whole
	default:
		b.treeify()
	}
}

func (b *bucket) treeify() {
	b.tree = &treeset.Growing{}
	for _, e := range b.entries {
		b.hang(e)
	}
	b.moveRootToFront()
}

// hang adds an entry to the tree, and returns the node that it was hung under.
func (b *bucket) hang(e entry) (parent int) {
	b.nodes = append(b.nodes, e)
	return b.tree.Add(func(x, y int) int { return byHashThenKey(b.nodes[x], b.nodes[y]) })
}

func (b *bucket) moveRootToFront() {
	root := b.nodes[b.tree.Root()]
	copy(b.entries[1:], b.entries[:slices.Index(b.entries, root)])
	b.entries[0] = root
}

func byHashThenKey(a, b entry) int {
	if a.hash != b.hash {
		return cmp.Compare(a.hash, b.hash)
	}
	return slices.Compare(utf16.Encode([]rune(a.key)), utf16.Encode([]rune(b.key)))
}
