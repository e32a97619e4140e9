package generate

import (
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// column is one queue of a matrix.
type column struct {
	twig
	abs, maxCap, used, pending, reserved, granularity pair
	apps                                              int
}

// Matrix makes a qdata scenario. Some of them do not add up, as Hadoop's own do not.
func Matrix(s *Source) Scenario {
	g, tree := newGrain(s), growTree(s)
	columns := make([]column, len(tree))
	var total pair
	for i, t := range tree {
		columns[i].twig = t
		if t.children == 0 {
			columns[i].abs = g.guarantee()
			columns[i].granularity = g.container()
			total = total.plus(columns[i].abs)
		}
	}
	fillLeaves(g, columns, total)
	sumColumns(columns)
	conf := g.policyConf()
	sloppy := s.Chance(15)
	paths := make([]string, len(columns))
	for i := range columns {
		c := &columns[i]
		c.maxCap = total
		if i > 0 && s.Chance(20) {
			c.maxCap = c.abs.plus(g.amount(s.Between(0, 20)))
		}
		if sloppy && c.children > 0 {
			c.abs = c.abs.percent(Pick(s, 100, 80, 115, 0))
			c.used = c.used.percent(Pick(s, 100, 70, 120))
		}
		paths[i] = scenario.ColumnName(i)
		if i > 0 {
			paths[i] = paths[c.parent] + "." + paths[i]
		}
		if s.Chance(12) {
			conf[setting.DisablePreemption.Name(paths[i])] = s.Chance(75)
		}
	}
	return Scenario{Defaults: "tests", Conf: conf, QData: writeMatrix(columns), AMContainers: s.Chance(35), Until: g.later()}
}

// fillLeaves deals out about the whole cluster among the leaves, without regard to their guarantees.
func fillLeaves(g grain, columns []column, total pair) {
	weights, sum := make([]int, len(columns)), 0
	for i := range columns {
		if columns[i].children == 0 {
			weights[i] = Pick(g.Source, 0, 1, 2, 5, 9)
			sum += weights[i]
		}
	}
	left := total.percent(Pick(g.Source, 100, 100, 100, 90, 60, 110))
	for i := range columns {
		c := &columns[i]
		if c.children > 0 {
			continue
		}
		if weights[i] > 0 {
			c.used = left.part(weights[i], sum)
			left = left.plus(c.used.times(-1))
			sum -= weights[i]
		}
		c.apps = Pick(g.Source, 1, 1, 2, 3, 5)
		if g.Chance(5) {
			c.apps = 0
		}
		if g.Chance(65) {
			c.pending = g.amount(g.Between(1, 80))
		}
		if g.Chance(12) {
			c.reserved = c.granularity.times(g.Between(1, 6))
		}
	}
}

func sumColumns(columns []column) {
	for i := len(columns) - 1; i > 0; i-- {
		c, parent := &columns[i], &columns[columns[i].parent]
		parent.abs = parent.abs.plus(c.abs)
		parent.used = parent.used.plus(c.used)
		parent.apps += c.apps
		parent.pending = parent.pending.plus(c.pending)
		parent.reserved = parent.reserved.plus(c.reserved)
		parent.granularity = pairOf(-1, -1)
	}
}

func writeMatrix(columns []column) string {
	var rows [scenario.Rows][]string
	for _, c := range columns {
		cells := [scenario.Rows]pair{c.abs, c.maxCap, c.used, c.pending, c.reserved, pairOf(c.apps, c.apps), c.granularity, pairOf(c.children, c.children)}
		for row, p := range cells {
			text := strconv.Itoa(p.memory)
			if p != pairOf(p.memory, p.memory) {
				text = p.String()
			}
			rows[row] = append(rows[row], text)
		}
	}
	var text strings.Builder
	for _, cells := range rows {
		text.WriteString(strings.Join(cells, " ") + "\n")
	}
	return text.String()
}

// LargeRound is one round on a full cluster with Hadoop's default settings. At full size it has 1,000 leaves under
// 111 parents, 10,000 apps and 100,000 containers; half of the leaves have borrowed from the others, who want it back.
func LargeRound(size Size) Scenario {
	s := Seeded(1, 0)
	const fanOut, appsPerLeaf = 10, 10
	container, perApp := pairOf(2048, 1), max(size.Depth/10, 1)
	columns := []column{{twig: twig{parent: -1, children: max(size.Cluster/fanOut, 1)}}}
	for range columns[0].children {
		division := len(columns)
		columns = append(columns, column{twig: twig{parent: 0, children: fanOut}})
		for range fanOut {
			team := len(columns)
			columns = append(columns, column{twig: twig{parent: division, children: fanOut}})
			for range fanOut / 2 {
				used := appsPerLeaf * perApp
				borrowed := used * s.Between(15, 70) / 100
				leaf := column{twig: twig{parent: team}, used: container.times(used), granularity: container, apps: appsPerLeaf}
				borrower, lender := leaf, leaf
				borrower.abs = container.times(used - borrowed)
				borrower.pending = container.times(s.Between(0, 2) * perApp)
				lender.abs = container.times(used + borrowed)
				lender.pending = container.times(used * s.Between(20, 100) / 100)
				columns = append(columns, borrower, lender)
			}
		}
	}
	sumColumns(columns)
	for i := range columns {
		columns[i].maxCap = columns[0].abs
	}
	return Scenario{QData: writeMatrix(columns), AMContainers: true}
}
