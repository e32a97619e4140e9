package view

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/report"
)

// A node's box, in pixels.
const (
	boxGap     = 8
	boxPadding = 3
	// overhang is the room above a box for what does not fit into it, and captionHeight that for its name below.
	overhang      = 15
	captionHeight = 17
	// The smallest container is drawn within these bounds. Below them, containers merge into blocks.
	leastTileWidth, leastTileHeight = 13, 10
	mostTileWidth, mostTileHeight   = 150, 34
	leastColumnHeight               = 120 // where there is the room
	mostColumns                     = 32
)

// nodesHeight is the most that so many boxes may take.
func nodesHeight(nodes int) float64 { return min(190+4*float64(nodes), 330) }

// sizes is what a scale must be able to show, in MB or vcores.
type sizes struct {
	node, smallest, largest int64
}

// survey measures the nodes and their containers over the whole stretch, so that the scale holds during play.
func (v *clusterView) survey(nodes []*report.Node) sizes {
	found := sizes{node: 1, smallest: math.MaxInt64}
	for index, node := range nodes {
		var last *report.Node
		measure := func(step *report.Step) {
			version := sameNode(step, node, &index)
			if version != nil && version != last {
				found.add(version, v.unit)
				last = version
			}
		}
		measure(v.before)
		measure(v.after)
		for _, step := range v.stretch {
			measure(step)
		}
	}
	if found.largest == 0 {
		// With no container to go by, the boxes are sized as if each held four.
		found.largest = max(found.node/4, 1)
		found.smallest = found.largest
	}
	return found
}

func (s *sizes) add(node *report.Node, u unit) {
	var held int64
	for _, run := range runsOn(node) {
		size := u.of(run.Size)
		if size > 0 && !run.Reserved {
			s.smallest = min(s.smallest, size)
			s.largest = max(s.largest, size)
			held += size * int64(run.Count)
		}
	}
	// A matrix may hold more than its cluster has, and a node more vcores where they do not count.
	s.node = max(s.node, u.of(node.Total), u.of(node.Used), held)
}

// nodeScale turns amounts into areas, the same on every node. A node fills from the bottom, column by column.
type nodeScale struct {
	// perColumn is the MB or vcores in one column.
	perColumn                 int64
	columns, perRow           int
	columnWidth, columnHeight float64
	// merged says that containers are too small to draw one by one.
	merged bool
}

// chooseScale finds the rows of nodes and the columns in a node that draw the smallest container the largest.
func chooseScale(s sizes, nodes int, room area) nodeScale {
	best, tileWidth, tileHeight := bestScale(s, nodes, room)
	if tileWidth >= leastTileWidth && tileHeight >= leastTileHeight {
		return best
	}
	// One column of blocks, as tall as if the node held this many containers.
	const blocks = 3
	best, _, _ = bestScale(sizes{node: blocks, smallest: 1, largest: blocks}, nodes, room)
	best.perColumn = s.node
	best.merged = true
	return best
}

func bestScale(s sizes, nodes int, room area) (best nodeScale, tileWidth, tileHeight float64) {
	bestScore := math.Inf(-1)
	for wanted := int64(1); wanted <= mostColumns; wanted++ {
		// A column holds a whole number of the largest containers.
		perColumn := min(divideUp(divideUp(s.node, wanted), s.largest)*s.largest, s.node)
		columns := int(divideUp(s.node, perColumn))
		tiles := float64(perColumn) / float64(s.smallest)
		for rows := 1; rows <= nodes; rows++ {
			perRow := (nodes + rows - 1) / rows
			boxWidth := (room.width+boxGap)/float64(perRow) - boxGap
			width := min((boxWidth-2*boxPadding)/float64(columns), mostTileWidth)
			height := min((room.height/float64(rows)-overhang-captionHeight-2*boxPadding)/tiles, max(mostTileHeight, leastColumnHeight/tiles))
			// A label is wider than it is tall, and a container reads best in one piece.
			score := min(width/1.4, height, mostTileHeight)
			if columns > 1 && s.smallest != s.largest {
				score *= 0.7
			}
			if width >= leastTileWidth && height >= leastTileHeight {
				score += mostTileHeight
			}
			if score > bestScore {
				bestScore, tileWidth, tileHeight = score, width, height
				best = nodeScale{perColumn: perColumn, columns: columns, perRow: perRow, columnWidth: width, columnHeight: height * tiles}
			}
		}
	}
	return best, tileWidth, tileHeight
}

func divideUp(a, b int64) int64 { return (a + b - 1) / b }

func (s nodeScale) boxWidth() float64 { return float64(s.columns)*s.columnWidth + 2*boxPadding }

func (s nodeScale) rowHeight() float64 {
	return overhang + s.columnHeight + 2*boxPadding + captionHeight
}

// nodeBox is one node at its place in the drawing.
type nodeBox struct {
	nodeScale
	// left and floor are the corner from which it fills, and room is its size in MB or vcores.
	left, floor float64
	room        int64
}

func (b nodeBox) lastColumn() int64 { return max(divideUp(b.room, b.perColumn)-1, 0) }

func (b nodeBox) pixels(amount int64) float64 {
	return float64(amount) / float64(b.perColumn) * b.columnHeight
}

func (b nodeBox) frame() area {
	height := b.pixels(min(b.room, b.perColumn))
	width := float64(b.lastColumn()+1) * b.columnWidth
	return area{b.left - boxPadding, b.floor - height - boxPadding, width + 2*boxPadding, height + 2*boxPadding}
}

// areas gives a piece for each column that an amount lies in. What is more than the node has rises above its last
// column, as far as the overhang allows.
func (b nodeBox) areas(from, size int64) (pieces []area) {
	for end := from + size; from < end; {
		column := min(from/b.perColumn, b.lastColumn())
		base := column * b.perColumn
		to := end
		if column < b.lastColumn() {
			to = min(end, base+b.perColumn)
		}
		highest := b.frame().y - overhang + 1
		top := max(b.floor-b.pixels(to-base), highest)
		bottom := max(b.floor-b.pixels(from-base), highest)
		pieces = append(pieces, area{b.left + float64(column)*b.columnWidth, top, b.columnWidth, bottom - top})
		from = to
	}
	return pieces
}
