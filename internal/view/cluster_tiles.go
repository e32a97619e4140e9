package view

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// tileState is where a container is in its life.
type tileState int

const (
	live tileState = iota
	marked
	killed
	// gone is a container that has just ended by itself. It keeps its tile for a step, to fade out.
	gone
	waiting
	reserved
	// misfit is a request that fits no node, shown where it would have to lie.
	misfit
)

var stateWords = [...]string{"live", "marked", "killed", "gone", "waiting", "reserved", "misfit"}

const tileGap, tileRadius = 1.25, 3

// tile is a container, a request, or a block of several.
type tile struct {
	app, queue string
	// id is the container's. A request that the next step meets has it too, so it travels from its line to its node.
	// Any other tile has a name.
	id   int
	name string
	// size is that of all count containers.
	count int
	size  resource.Amount
	am    bool
	state tileState
	countdown
	badge   badge
	subject subject.Subject
	// areas has one piece for each column of the node that the tile lies in.
	areas []area
}

func (t *tile) key() string {
	if t.name != "" {
		return t.name
	}
	return "of-" + t.app + "/" + strconv.Itoa(t.id)
}

var ringLook = look{stroke: "ink", weight: 1.25, radius: 8}

func (t *tile) look() look {
	l := look{fill: t.badge.fill, stroke: t.badge.stroke, weight: 1, radius: tileRadius}
	switch t.state {
	case marked:
		l.fill, l.stroke = "marked", "marked"
	case killed:
		l.fill, l.stroke = "error-soft", "error"
	case waiting:
		l.fill, l.weight = "surface", 1.25
	case reserved:
		l.fill, l.weight, l.dashed = "", 2, true
	case misfit:
		l.fill, l.stroke, l.weight, l.dashed = "", "error", 1.25, true
	}
	return l
}

func (t *tile) font(a area) font {
	f := font{size: min(max(a.height-1, 9), 11.5), colour: "ink", anchor: "middle", bold: t.state != live}
	switch t.state {
	case marked:
		f.colour = "surface"
	case killed:
		f.size, f.colour = min(max(a.height+2, 11), 22), "error"
	case misfit:
		f.colour = "error"
	}
	return f
}

// sign is the one character that tells a tile's state, or else its queue.
func (t *tile) sign() string {
	switch t.state {
	case marked:
		return "!"
	case killed:
		return "×"
	case gone, waiting:
		return ""
	}
	return t.badge.letter
}

// labels lists what the tile may say, the longest first.
func (v *clusterView) labels(t *tile) []string {
	letter, size := t.badge.letter, v.unit.exact(v.unit.of(t.size))
	switch {
	case t.state == marked && t.runs:
		left := phrase.Time(t.leftMs)
		return []string{letter + " · " + left + " left", letter + " · " + left, left, strings.ReplaceAll(left, " ", ""), t.sign()}
	case t.state == marked:
		return []string{letter + " · marked", letter + "!", t.sign()}
	case t.state == reserved:
		return []string{letter + " · reserved " + size, letter + " · reserved", t.sign()}
	case t.state == misfit:
		return []string{size + " does not fit", size, "?"}
	case t.state == live && t.app != "":
		return []string{joined(" · ", letter, t.app+when(t.am, " AM")), when(t.am, letter+" · AM"), letter}
	case t.state == live && t.count > 1:
		return []string{letter + " ×" + phrase.Count(int64(t.count)), letter}
	}
	return []string{t.sign()}
}

func (v *clusterView) tileTip(t *tile) string {
	what := phrase.Plural(t.count, "container")
	switch {
	case t.count == 0:
		what = "In use"
	case t.am && t.count == 1:
		what = "The AM"
	case t.state == waiting, t.state == misfit:
		what = "A request"
	case t.name == "":
		what = "Container " + strconv.Itoa(t.id)
	}
	var fate string
	switch {
	case t.state == marked && t.runs:
		fate = "marked, with " + phrase.Time(t.leftMs) + " left"
	case t.state == marked:
		fate = "marked earlier, and not chosen again"
	case t.state == misfit:
		fate = "fits no node"
	case t.state != live:
		fate = stateWords[t.state]
	}
	return joined(", ", what+when(t.app != "", " of "+t.app)+when(t.queue != "", " in "+belowRoot(t.queue)), amountText(t.size, v.step.Cluster), fate)
}

// drawTiles draws the tiles, and apart from them what is written on them. A redraw keeps an element only if the
// order of those that remain is the same, so containers go by app and id, whatever node or line they are in.
func (v *clusterView) drawTiles() (bodies, decor g.Group) {
	appOrder := make(map[string]int, len(v.step.Apps))
	for i, app := range v.step.Apps {
		appOrder[app.Name] = i
	}
	tiles := ranked(v.tiles, func(t *tile) int { return t.id })
	tiles = ranked(tiles, func(t *tile) int {
		if t.name != "" {
			return len(appOrder)
		}
		return appOrder[t.app]
	})
	for _, t := range tiles {
		if t.state == gone && v.standalone {
			continue
		}
		t.badge = v.badgeOf(t.queue)
		for i, a := range t.areas {
			key := t.key() + when(i > 0, "+"+strconv.Itoa(i))
			a = a.inset(tileGap)
			bodies = append(bodies, v.body(t, key, a))
			decor = append(decor, v.decorate(t, key, a))
		}
	}
	return bodies, decor
}

func (v *clusterView) body(t *tile, key string, a area) g.Node {
	if t.state == gone {
		return v.rect(key, a, t.look(), h.Class("yl-tile is-gone"))
	}
	queue := subject.Subject{Kind: subject.Queue, Name: t.queue}
	isSelected := v.Selected == t.subject.String() || t.app != "" && v.Selected == appSubject(t.app).String()
	return v.rect(key, a, t.look(), v.onPage(
		classes("yl-tile is-"+stateWords[t.state], when(t.am, "is-am"), when(isSelected, "is-selected")),
		h.Data("subject", t.subject.String()), g.If(t.queue != "", h.Data("link", queue.String())), tip(v.tileTip(t))))
}

// decorate draws a tile's ring, its label and its countdown. Text cannot travel, so their keys hold the tile's place:
// they appear anew where it comes to rest.
func (v *clusterView) decorate(t *tile, key string, a area) g.Node {
	if t.state == gone {
		return nil
	}
	key += "-" + strconv.Itoa(int(a.x)) + "-" + strconv.Itoa(int(a.y))
	var decor g.Group
	if t.am && t.state != killed {
		decor = append(decor, v.rect(key+"-ring", a.inset(min(a.height/6, 3)), ringLook))
	}
	if t.state == marked && t.runs && a.height >= 16 {
		const fuseHeight = 3
		fuse := a.inset(2)
		fuse = area{fuse.x, fuse.bottom() - fuseHeight, fuse.width * fraction(t.leftMs, t.waitMs), fuseHeight}
		decor = append(decor, v.rect(key+"-fuse", fuse, look{fill: t.badge.fill, radius: 1.5}, v.onPage(h.Class("yl-fuse"))))
		a.height -= fuseHeight
	}
	if t.state == reserved || t.state == misfit {
		// The label stands clear of the node's rim: below it if there is the room.
		if a.height > 2*overhang {
			a = area{a.x, a.y + overhang, a.width, a.height - overhang}
		} else {
			a.height = min(a.height, overhang-boxPadding)
		}
	}
	if a.height >= leastTileHeight-2*tileGap {
		// A label may come closer to the edges than other text.
		roomy := area{a.x - 1.5, a.y, a.width + 3, a.height}
		if t.am && a.width > 30 {
			roomy = area{a.x + 5, a.y, a.width - 10, a.height}
		}
		decor = append(decor, v.label(key+"-"+stateWords[t.state], roomy, t.font(a), v.labels(t)...))
	}
	return decor
}
