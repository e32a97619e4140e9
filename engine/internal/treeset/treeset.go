// Package treeset orders items as a java.util.TreeSet does, even under a comparison that is not
// transitive.
//
// Hadoop's drf comparison reads 0/0 as a tie with everything, so an idle queue of weight 0 makes
// the order of its siblings depend on the shape of the red-black tree that sorts them.
package treeset

const none = -1

type node struct {
	child  [2]int // left, then right
	parent int
	red    bool
}

// tree is a red-black tree whose node i stands for item i.
type tree struct {
	nodes []node
	root  int
}

// Order inserts the items 0 to n-1 in turn and returns them in the tree's order.
// compare must not return 0 for two different items.
func Order(n int, compare func(a, b int) int) []int {
	t := tree{nodes: make([]node, n), root: none}
	for i := range n {
		t.insert(i, compare)
	}
	return t.walk(t.root, make([]int, 0, n))
}

func (t *tree) walk(at int, order []int) []int {
	if at == none {
		return order
	}
	order = append(t.walk(t.nodes[at].child[0], order), at)
	return t.walk(t.nodes[at].child[1], order)
}

func (t *tree) insert(item int, compare func(a, b int) int) {
	parent := none
	link := &t.root
	for *link != none {
		parent = *link
		link = &t.nodes[parent].child[1]
		if compare(item, parent) < 0 {
			link = &t.nodes[parent].child[0]
		}
	}
	*link = item
	t.nodes[item] = node{child: [2]int{none, none}, parent: parent, red: true}
	t.rebalance(item)
}

func (t *tree) rebalance(at int) {
	for t.isRed(t.nodes[at].parent) {
		parent := t.nodes[at].parent
		grandparent := t.nodes[parent].parent
		side := t.side(parent)
		if uncle := t.nodes[grandparent].child[1-side]; t.isRed(uncle) {
			t.nodes[parent].red = false
			t.nodes[uncle].red = false
			t.nodes[grandparent].red = true
			at = grandparent
			continue
		}
		if t.side(at) != side {
			t.raise(at)
			parent = at
		}
		t.nodes[parent].red = false
		t.nodes[grandparent].red = true
		t.raise(parent)
		break
	}
	t.nodes[t.root].red = false
}

// raise rotates a node into its parent's place.
func (t *tree) raise(at int) {
	parent := t.nodes[at].parent
	side := t.side(at)
	grandparent := t.nodes[parent].parent
	if grandparent == none {
		t.root = at
	} else {
		t.nodes[grandparent].child[t.side(parent)] = at
	}
	inner := t.nodes[at].child[1-side]
	if inner != none {
		t.nodes[inner].parent = parent
	}
	t.nodes[parent].child[side] = inner
	t.nodes[parent].parent = at
	t.nodes[at].child[1-side] = parent
	t.nodes[at].parent = grandparent
}

func (t *tree) isRed(at int) bool { return at != none && t.nodes[at].red }

// side is 0 for a left child, and 1 for a right one.
func (t *tree) side(at int) int {
	if t.nodes[t.nodes[at].parent].child[0] == at {
		return 0
	}
	return 1
}
