package preempt

import (
	"cmp"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report/reason"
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
	nameOrder    *nameOrderWatch
	// spared is the first container that the leaf keeps because of its place in the order of names.
	spared *spared
}

// want is what is still to be taken in one partition.
type want struct {
	left resource.Amount
	open bool
	// oversize is the first container that was wanted but did not fit the allowance.
	oversize *run
}

// open starts to want an amount in a partition.
func (g *goal) open(partition int, amount resource.Amount) {
	g.wants[partition] = want{left: amount, open: true}
	g.unmet++
}

func (g *goal) wantFor(c *run) *want { return &g.wants[g.Nodes[c.Node].Partition] }

// helps reports whether taking a container brings left nearer to nothing.
func (g *goal) helps(left, size resource.Amount) bool {
	if !g.byEachResource.on {
		return g.positive(g.Cluster, left) && !g.calculator.InvalidDivisor(left)
	}
	if g.conservative.on {
		return g.calculator.AllPositive(left)
	}
	return g.calculator.AnyPositive(left) && g.above(g.Cluster, left.NonNegative(), left.Sub(size).NonNegative())
}

// leftAfter is what is left once a container is taken. Hadoop counts a resource that was exactly met as -1,
// since YARN-8292.
func (g *goal) leftAfter(left, size resource.Amount) resource.Amount {
	if !g.byEachResource.on {
		return left.Sub(size)
	}
	return left.Zip(size, func(wanted, taken int64) int64 {
		if wanted == 0 {
			return -1 - taken
		}
		return wanted - taken
	})
}

// takeable is how many of up to n containers of a run would be taken, one after another.
// Hadoop: tryPreemptContainerAndDeductResToObtain.
func (g *goal) takeable(c *run, n int) int {
	w := g.wantFor(c)
	size := c.Size
	if !w.open {
		return 0
	}
	if !g.byEachResource.on {
		n = g.countUntilOneIsMet(w.left, size, n)
	}
	return g.countWhile(n, func(i int) bool {
		stillOpen := i == 0 || g.positive(g.Cluster, g.leftAfter(w.left.Sub(size.Times(i-1)), size))
		taken := size.Times(i)
		return stillOpen && g.calculator.Fits(size, g.allowance.Sub(taken)) && g.helps(w.left.Sub(taken), size)
	})
}

// countUntilOneIsMet is how many of n containers are taken before exactly none of some resource is left. A search
// could step over that point.
func (g *goal) countUntilOneIsMet(left, size resource.Amount, n int) int {
	for _, kind := range g.calculator.Sees() {
		wanted, each := left.Get(kind), size.Get(kind)
		if wanted >= 0 && each > 0 && wanted%each == 0 {
			n = int(min(int64(n), wanted/each))
		}
	}
	return n
}

// take counts up to n containers of a run toward the goal, and returns how many and what was wanted before them.
// Hadoop's figure is negative in a resource of which nothing is wanted; the one returned, for explanations, is 0.
func (g *goal) take(c *run, n int) (taken int, wanted resource.Amount) {
	w := g.wantFor(c)
	wanted = w.left.NonNegative()
	taken = g.takeable(c, n)
	if taken > 0 {
		w.left = g.leftAfter(w.left.Sub(c.Size.Times(taken-1)), c.Size)
		g.allowance = g.allowance.Sub(c.Size.Times(taken))
		g.nameOrder.spend(g.queueOf(c), c.Size.Times(taken))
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
		q := &g.trees[partition][g.leaf]
		wanted := operand.Amount("wanted", w.left.NonNegative())
		switch {
		case w.oversize != nil && !g.calculator.Fits(w.oversize.Size, g.allowance):
			g.note(q, reason.AllowanceSpent, about{app: w.oversize.app.Name}, cite{g.perRound.Setting},
				wanted, operand.Amount("size", w.oversize.Size), operand.Amount("allowance", g.allowance))
		case !g.byEachResource.on && g.calculator.InvalidDivisor(w.left):
			g.note(q, reason.OneResourceMet, about{}, cite{g.byEachResource.Setting}, wanted)
		case g.byEachResource.on && g.conservative.on && !g.calculator.AllPositive(w.left):
			g.note(q, reason.ConservativeDRF, about{}, cite{g.conservative.Setting}, wanted)
		default:
			g.note(q, reason.NothingMoreToTake, about{}, cite{}, wanted)
		}
	}
	g.noteSparedByName()
}
