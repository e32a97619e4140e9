package treeset

// Growing is a red-black tree that shows its shape, on which the order of a crowded bucket of a HashMap depends.
// Its items are numbered from 0 as they are added.
type Growing struct{ tree tree }

// Add inserts the next item and returns the one under which it was hung before any rotation, or -1 for the first.
// compare is as for Order.
func (g *Growing) Add(compare func(a, b int) int) (parent int) {
	item := len(g.tree.nodes)
	if item == 0 {
		g.tree.root = none
	}
	g.tree.nodes = append(g.tree.nodes, node{})
	parent = none
	g.tree.insert(item, func(a, b int) int {
		parent = b
		return compare(a, b)
	})
	return parent
}

// Root is the item at the top.
func (g *Growing) Root() int { return g.tree.root }
