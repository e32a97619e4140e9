package preempt

import (
	"cmp"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// goal is what a selector still wants from one leaf.
type goal struct {
	*round
	leaf int
	// wants is by partition; unmet counts the open ones.
	wants        []want
	unmet        int
	conservative toggle
	walk         *nameWalk
	escape       *escape
}

type want struct {
	left resource.Amount
	open bool
	// oversize is the first container that was wanted but did not fit the allowance.
	oversize *run
}

func (g *goal) open(partition int, amount resource.Amount) {
	g.wants[partition] = want{left: amount, open: true}
	g.unmet++
}

func (g *goal) wantFor(c *run) *want { return &g.wants[g.Nodes[c.Node].Partition] }

// helps reports whether taking a container brings left nearer to nothing.
func (g *goal) helps(left, size resource.Amount) bool {
	if g.conservative.on {
		return g.calculator.AllPositive(left)
	}
	return g.calculator.AnyPositive(left) && g.above(g.Cluster, left.NonNegative(), left.Sub(size).NonNegative())
}

// after is what is left once a container is taken. Hadoop counts a dimension that was exactly met as -1.
func after(left, size resource.Amount) resource.Amount {
	if left.Memory == 0 {
		left.Memory = -1
	}
	if left.VCores == 0 {
		left.VCores = -1
	}
	return left.Sub(size)
}

// takeable is how many of up to n containers of a run would be taken, one after another.
// Hadoop: tryPreemptContainerAndDeductResToObtain.
func (g *goal) takeable(c *run, n int) int {
	w, size := g.wantFor(c), c.Size
	if !w.open {
		return 0
	}
	return longest(n, func(i int) bool {
		stillOpen := i == 0 || g.positive(g.Cluster, after(w.left.Sub(size.Times(i-1)), size))
		return stillOpen && g.calculator.Fits(size, g.allowance.Sub(size.Times(i))) && g.helps(w.left.Sub(size.Times(i)), size)
	})
}

// take counts up to n containers of a run toward the goal, and returns how many and what was wanted before them.
func (g *goal) take(c *run, n int) (taken int, wanted resource.Amount) {
	w := g.wantFor(c)
	taken, wanted = g.takeable(c, n), w.left
	if taken > 0 {
		w.left = after(w.left.Sub(c.Size.Times(taken-1)), c.Size)
		g.allowance = g.allowance.Sub(c.Size.Times(taken))
		g.walk.spend(g.queueOf(c), c.Size.Times(taken))
		w.open = g.positive(g.Cluster, w.left)
		if !w.open {
			g.unmet--
		}
	}
	if taken < n && w.open && g.helps(w.left, c.Size) {
		w.oversize = cmp.Or(w.oversize, c)
		g.passOver(c)
	}
	return taken, wanted
}

// noteShortfalls says why a want stayed open.
func (g *goal) noteShortfalls() {
	for partition, w := range g.wants {
		if !w.open || !g.calculator.AnyPositive(w.left) {
			continue
		}
		q, wanted := &g.trees[partition][g.leaf], operand.Amount("wanted", w.left.NonNegative())
		switch {
		case w.oversize != nil && !g.calculator.Fits(w.oversize.Size, g.allowance):
			g.note(q, "allowance-spent", about{app: w.oversize.app.Name}, cite{g.perRound.Setting},
				wanted, operand.Amount("size", w.oversize.Size), operand.Amount("allowance", g.allowance))
		case g.conservative.on && !g.calculator.AllPositive(w.left):
			g.note(q, "conservative-drf", about{}, cite{g.conservative.Setting}, wanted)
		default:
			g.note(q, "nothing-more-to-take", about{}, cite{}, wanted)
		}
	}
	g.noteEscape()
}
