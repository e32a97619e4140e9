package generate

import (
	"strconv"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// pair is memory and vcores, and any further resources.
type pair struct {
	memory, vcores int
	further        [mostFurther]int
}

func pairOf(memory, vcores int) pair { return pair{memory: memory, vcores: vcores} }

func (p pair) plus(q pair) pair {
	p.memory += q.memory
	p.vcores += q.vcores
	for i, n := range q.further {
		p.further[i] += n
	}
	return p
}

// part scales each component by n/of, rounding down.
func (p pair) part(n, of int) pair {
	scaled := pairOf(p.memory*n/of, p.vcores*n/of)
	for i, count := range p.further {
		scaled.further[i] = count * n / of
	}
	return scaled
}

func (p pair) times(n int) pair   { return p.part(n, 1) }
func (p pair) percent(n int) pair { return p.part(n, 100) }

func (p pair) String() string {
	further := p.further[:]
	for len(further) > 0 && further[len(further)-1] == 0 {
		further = further[:len(further)-1]
	}
	text := strconv.Itoa(p.memory) + ":" + strconv.Itoa(p.vcores)
	for _, n := range further {
		text += ":" + strconv.Itoa(n)
	}
	return text
}

// twig is a queue of a generated tree, which is listed in pre-order.
type twig struct{ parent, depth, children int }

// growTree makes a tree that is mostly small, and now and then deep or wide.
func growTree(s *Source) []twig {
	tree := []twig{{parent: -1}}
	branching, widest := Pick(s, 0, 25, 45, 70), Pick(s, 2, 3, 4, 5, 14)
	var grow func(parent, children int)
	grow = func(parent, children int) {
		tree[parent].children = children
		for range children {
			tree = append(tree, twig{parent: parent, depth: tree[parent].depth + 1})
			if at := len(tree) - 1; at < 16 && tree[at].depth < 6 && s.Chance(branching) {
				grow(at, s.Between(1, min(widest, 3)))
			}
		}
	}
	grow(0, s.Between(2, widest))
	return tree
}

// grain draws the sizes of one scenario: toy numbers or megabytes, with vcores in step with memory or not.
type grain struct {
	*Source
	megabytes int
	dominant  bool
	skewed    bool
}

func newGrain(s *Source) grain {
	g := grain{Source: s, megabytes: Pick(s, 1, 1, 1024, 1536, 65537), dominant: s.Chance(40)}
	g.dominant = g.dominant || s.further > 0 && s.Chance(85)
	g.skewed = g.dominant && s.Chance(75)
	return g
}

// amount is about this many of the smallest containers.
func (g grain) amount(units int) pair {
	p := pairOf(units*g.megabytes, units)
	if g.skewed {
		p.vcores = units * Pick(g.Source, 100, 100, 50, 200, 130) / 100
	}
	if g.megabytes > 1 && units > 0 && g.Chance(25) {
		p.memory += g.Between(0, g.megabytes-1)
	}
	for i := range g.further {
		p.further[i] = units * Pick(g.Source, 25, 0, 50, 100) / 100
	}
	return p
}

func (g grain) container() pair {
	p := pairOf(g.megabytes*Pick(g.Source, 1, 1, 1, 2, 3, 7), 1)
	if g.skewed {
		p.vcores = Pick(g.Source, 1, 1, 2, 4)
	} else if g.dominant || g.megabytes == 1 {
		p.vcores = p.memory / g.megabytes
	}
	for i := range g.further {
		p.further[i] = Pick(g.Source, 0, 1, 1, 2)
	}
	return p
}

// guarantee is often one of a few round figures, so that queues tie.
func (g grain) guarantee() pair {
	if g.Chance(50) {
		return g.amount(g.Between(0, 60))
	}
	return g.amount(Pick(g.Source, 10, 20, 25, 0, 1))
}

// policyConf sets the cross-queue policy's properties.
func (g grain) policyConf() map[string]any {
	conf := map[string]any{}
	maybe := func(percent int, p *setting.Property, values ...any) {
		if g.Chance(percent) {
			conf[p.Key] = Pick(g.Source, values...)
		}
	}
	if g.dominant {
		conf[setting.ResourceCalculator.Key] = setting.DominantCalculator
	}
	maybe(40, setting.PreemptionPerRound, 0.5, 0.1, 0.7, 0.33, 0.02)
	maybe(40, setting.NaturalTermination, 0.5, 0.2, 0.1, 0.77)
	maybe(50, setting.DeadZone, 0, 0.3, 0.05, 1)
	maybe(30, setting.MaximumAMPercent, 0.1, 0.5, 0.03)
	maybe(30, setting.Balance, true)
	maybe(20, setting.BalanceWaitBeforeKill, 6000, 0, 30000)
	maybe(20, setting.MaxWaitBeforeKill, 3000, 0, 4000)
	maybe(20, setting.CountReservations, true)
	maybe(15, setting.SelectForReservations, true)
	maybe(20, setting.ConservativeDRF, true)
	maybe(3, setting.ObserveOnly, true)
	return conf
}

// later now and then lets a scenario go on, so that marks come due or lapse.
func (g grain) later() string {
	if g.Chance(15) {
		return Seconds(Pick(g.Source, 12, 24))
	}
	return ""
}
