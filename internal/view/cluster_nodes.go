package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// drawNodes draws nodes as boxes, in rows within the room.
func (v *clusterView) drawNodes(nodes []*report.Node, room area, lines []*waitingLine) {
	scale := chooseScale(v.survey(nodes), len(nodes), room)
	for i, node := range nodes {
		row, place := float64(i/scale.perRow), float64(i%scale.perRow)
		b := nodeBox{
			nodeScale: scale, room: v.unit.of(node.Total),
			left:  room.x + place*(scale.boxWidth()+boxGap) + boxPadding,
			floor: room.y + (row+1)*scale.rowHeight() - captionHeight - boxPadding,
		}
		v.drawFrame(node, b)
		if scale.merged || node.Contents == nil {
			v.placeBlocks(node, b, lines)
		} else {
			v.placeContainers(node, b, lines)
			v.oneByOne = append(v.oneByOne, node)
		}
		v.height = max(v.height, b.floor+boxPadding+captionHeight)
	}
}

func nodeSubject(n *report.Node) subject.Subject {
	if isPool(n) {
		return subject.Subject{Kind: subject.Cluster, Figure: "used"}
	}
	return subject.Subject{Kind: subject.Node, Name: n.Name}
}

func nodeKey(n *report.Node) string { return n.Name + when(isPool(n), "@"+n.Label) }

// use words how full a node is.
func (v *clusterView) use(n *report.Node) string {
	return v.unit.figure(v.unit.of(n.Used)) + " of " + v.unit.figure(v.unit.of(n.Total)) + " " + v.unit.label + v.furtherUse(n.Used, n.Total)
}

func (v *clusterView) nodeTip(n *report.Node) string {
	return joined(", ", n.Name, when(n.Label != "", "label "+n.Label), v.use(n)+" in use", when(n.ReservedFor != "", "reserved for "+n.ReservedFor))
}

// drawFrame draws an empty node, with its name and its free room beneath it.
func (v *clusterView) drawFrame(node *report.Node, b nodeBox) {
	name, of, frame := "node-"+nodeKey(node), nodeSubject(node), b.frame()
	parts := g.Group{v.rect(name, frame, look{fill: "surface", stroke: "line-strong", radius: 5}, v.onPage(h.Class("yl-frame")))}
	for i, column := range b.areas(0, b.room) {
		parts = append(parts, v.rect(name+"/"+strconv.Itoa(i), column.inset(tileGap), look{fill: "sunken", radius: tileRadius}))
	}

	caption := area{frame.x - boxGap/2, frame.bottom() + 2, frame.width + boxGap, captionHeight - 3}
	f := font{size: 10.5, colour: "muted", anchor: "middle"}
	names := nodeNames(node, f, caption.width)
	if free := b.room - v.unit.of(node.Used); free > 0 && !isPool(node) {
		captions, isFull := v.freeCaptions(node, names[0], free)
		names = slices.Insert(names, 0, captions...)
		if isFull {
			f.colour = "ink"
		}
	}
	parts = append(parts, v.label(name+"/name", caption, f, names...))
	if v.standalone {
		v.back = append(v.back, parts)
		return
	}
	// A link is the one thing in a drawing that the keyboard can press.
	v.back = append(v.back, h.A(id("c", name+"/link"), h.Href("#"), h.Data("subject", of.String()),
		classes("yl-node", when(v.selects(of), "is-selected")), tip(v.nodeTip(node)), parts))
}

// freeCaptions lists the ways to say what a node has free, the longest first. Where it has a further resource, that
// is the last to be left out. isFull says that one of those has run out, although the node looks to have room.
func (v *clusterView) freeCaptions(node *report.Node, name string, free int64) (captions []string, isFull bool) {
	measured := v.unit.figure(free) + " " + v.unit.label
	if !v.unit.isMemory() && v.unit != vcores {
		measured = v.unit.exact(free)
	}
	var further, full string
	for _, u := range furtherUnits(node.Total) {
		left := u.of(node.Total.Sub(node.Used))
		further = joined(", ", further, when(u != v.unit && left > 0, u.exact(left)))
		full = joined(", ", full, when(left <= 0, u.label))
	}
	room := name + " · " + joined(", ", measured, further) + " free"
	switch {
	case full != "":
		full += " full"
		return []string{room + ", " + full, name + " · " + full, full}, true
	case further != "":
		return []string{room, name + " · " + further + " free"}, false
	}
	return []string{room}, false
}

// nodeNames lists the ways to name a node, the longest first.
func nodeNames(n *report.Node, f font, width float64) []string {
	if isPool(n) {
		return []string{cmp.Or(n.Label, "one pool of room, with no nodes"), cmp.Or(n.Label, "one pool")}
	}
	host, _, _ := strings.Cut(n.Name, ".")
	if strings.Trim(host, "0123456789") == "" {
		host = n.Name // It is an address.
	}
	digits := host[len(strings.TrimRight(host, "0123456789")):]
	names := []string{joined(" · ", n.Name, n.Label), joined(" · ", host, n.Label), when(n.Label != "", joined(" ", digits, n.Label))}
	if digits != "" {
		return append(names, host, digits)
	}
	return append(names, f.shortened(host, width)...)
}

// placeContainers gives each container of a node a tile, and one to each that has just left.
func (v *clusterView) placeContainers(node *report.Node, b nodeBox, lines []*waitingLine) {
	now, before := v.slotsOf(node, b.room)
	left := v.leavers(now, before)
	claims := v.claimsOn(node, lines)
	unlisted := v.unlistedUse(node)
	needsOneGap := len(claims) > 0 || len(unlisted) > 0
	if needsOneGap && len(left) == 0 {
		now = slices.Clone(now)
		closeUp(now)
	}
	var top int64
	for _, s := range now {
		t := v.containerTile(s, b)
		ids := report.Containers{First: s.id, Count: 1}
		if among(ids, v.fates.marked[s.run.App]) > 0 {
			t.state = marked
			t.countdown = v.fates.countdown(s.run.App, ids, v.step.TimeMs)
		}
		top = s.end()
	}
	for _, s := range left {
		t := v.containerTile(s, b)
		t.state = gone
		if among(report.Containers{First: s.id, Count: 1}, v.fates.killed[s.run.App]) > 0 {
			t.state = killed
			top = max(top, s.end())
		}
	}
	top = v.stack(unlisted, b, top)
	if len(left) == 0 {
		v.stack(claims, b, top)
	} else {
		// What has just left still shows where it lay, so a claim starts at the level to which the node is now full.
		v.stack(claims, b, v.unit.of(node.Used))
	}
}

// leavers lists the slots of the containers that are no longer there.
func (v *clusterView) leavers(now, before []slot) []slot {
	remains := make(map[containerID]bool, len(now))
	for _, s := range now {
		remains[s.container()] = true
	}
	return slices.DeleteFunc(slices.Clone(before), func(s slot) bool { return remains[s.container()] })
}

func (v *clusterView) containerTile(s slot, b nodeBox) *tile {
	t := &tile{
		app: s.run.App, queue: s.run.Queue, id: s.id, count: 1, size: s.run.Size, am: s.run.AM,
		subject: containerSubject(s.run.App, s.id), areas: b.areas(s.from, s.size),
	}
	v.tiles = append(v.tiles, t)
	return t
}

func containerSubject(app string, id int) subject.Subject {
	return subject.Subject{Kind: subject.Container, Name: app + "/" + strconv.Itoa(id)}
}

// stack lays tiles one above the other from a level, and returns the level that they reach.
func (v *clusterView) stack(tiles []*tile, b nodeBox, level int64) int64 {
	for _, t := range tiles {
		size := v.unit.of(t.size)
		t.areas = b.areas(level, size)
		v.tiles = append(v.tiles, t)
		level += max(size, 0)
	}
	return level
}

// claimsOn lists what waits for this very node: its reservations, or else a request that fits no node, held against
// the room that is left here.
func (v *clusterView) claimsOn(node *report.Node, lines []*waitingLine) (claims []*tile) {
	const mostClaims = 24
	for _, run := range runsOn(node) {
		if run.Reserved && len(claims) < mostClaims {
			claims = append(claims, &tile{
				name: "reserved-" + nodeKey(node) + "/" + strconv.Itoa(len(claims)), state: reserved,
				app: run.App, queue: run.Queue, count: run.Count, size: run.Size.Times(run.Count), subject: appSubject(run.App).With("reservations"),
			})
		}
	}
	free := v.unit.of(node.Total.Sub(node.Used))
	if claims != nil || free <= 0 {
		return claims
	}
	for _, line := range lines {
		app := line.misfit
		if app != nil && v.labelOf(app) == node.Label && v.unit.of(app.Next.Size) > free {
			return []*tile{{
				name: "misfit-" + nodeKey(node), state: misfit,
				app: app.Name, queue: app.Queue, count: 1, size: app.Next.Size, subject: appSubject(app.Name).With("waiting"),
			}}
		}
	}
	return nil
}

// unlistedUse has a block for each leaf of a matrix that uses more than its apps' containers come to.
func (v *clusterView) unlistedUse(pool *report.Node) (blocks []*tile) {
	if !isPool(pool) {
		return nil
	}
	listed := map[string]resource.Amount{}
	for _, run := range runsOn(pool) {
		// A mock's usage includes reservations, and a matrix's does not.
		if !run.Reserved || v.report.Source == report.SourceMock {
			listed[run.Queue] = listed[run.Queue].Add(run.Size.Times(run.Count))
		}
	}
	for _, q := range inPartition(v.step, pool.Label) {
		if rest := q.Used.Sub(listed[q.Path]); q.Leaf && v.unit.of(rest) > 0 {
			blocks = append(blocks, &tile{name: "rest-" + q.Name(), queue: q.Path, size: rest, subject: queueSubject(q).With("used")})
		}
	}
	return blocks
}

// placeBlocks draws a node's containers as one block for each queue and state.
func (v *clusterView) placeBlocks(node *report.Node, b nodeBox, lines []*waitingLine) {
	if node.Contents == nil {
		v.stack([]*tile{{name: "used-" + node.Name, size: node.Used, subject: nodeSubject(node)}}, b, 0)
		return
	}
	var blocks []*tile
	byName := map[string]*tile{}
	add := func(run *report.Run, count int, state tileState) {
		if count <= 0 {
			return
		}
		name := "block-" + nodeKey(node) + "/" + run.Queue + "/" + when(run.AM, "am") + strconv.Itoa(int(state))
		if byName[name] == nil {
			queue := subject.Subject{Kind: subject.Queue, Name: run.Queue}
			byName[name] = &tile{name: name, queue: run.Queue, state: state, am: run.AM, subject: queue}
			blocks = append(blocks, byName[name])
		}
		t := byName[name]
		t.count += count
		t.size = t.size.Add(run.Size.Times(count))
		if state != live {
			t.subject = appSubject(run.App).With(stateWords[state])
			t.countdown = t.sooner(v.fates.countdown(run.App, run.Containers, v.step.TimeMs))
		}
	}
	for _, run := range runsOn(node) {
		if !run.Reserved {
			doomed := among(run.Containers, v.fates.marked[run.App])
			add(run, run.Count-doomed, live)
			add(run, doomed, marked)
		}
	}
	blocks = append(blocks, v.unlistedUse(node)...)
	blocks = v.byQueue(blocks)
	held := len(blocks)
	for _, run := range runsOn(sameNode(v.before, node, new(int))) {
		add(run, among(run.Containers, v.fates.killed[run.App]), killed)
	}
	level := v.stack(blocks[:held], b, 0)
	v.stack(blocks[held:], b, level)
	v.stack(v.claimsOn(node, lines), b, level)
}

// byQueue puts blocks in the order of the queues' badges, so that a queue lies at the same level on every node.
func (v *clusterView) byQueue(blocks []*tile) []*tile {
	return ranked(blocks, func(t *tile) int {
		return 4*v.badges[t.queue].order + firstTrue(t.am && t.state == live, t.state == live)
	})
}
