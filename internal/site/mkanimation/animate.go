package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	secondsPerFrame = 0.9
	// travel is the part of a frame in which shapes move to their new places.
	travel = 0.55
	// heldFrames is how much longer the last frame stays.
	heldFrames = 2
)

// geometry lists the attributes of a rectangle that change smoothly.
var geometry = []string{"x", "y", "width", "height"}

// animate joins pictures of one layout into one that plays them in a loop. A reader who prefers reduced motion sees
// a still from the middle.
func animate(frames []*element) *element {
	film := merge(frames)
	still := newElement("g", "class", "still", "display", "none")
	playing := newElement("g", "class", "playing")
	var head []*element
	for _, child := range film.Children {
		if isDrawn(child) {
			playing.Children = append(playing.Children, child)
		} else {
			head = append(head, child)
		}
	}
	for _, child := range frames[len(frames)/2].Children {
		if isDrawn(child) {
			still.Children = append(still.Children, child)
		}
	}
	style := newElement("style")
	style.Text = "@media (prefers-reduced-motion:reduce){.playing{display:none}.still{display:inline}}"
	film.Children = head
	film.Children = append(film.Children, style, playing, still)
	return film
}

func isDrawn(e *element) bool {
	return slices.Contains([]string{"svg", "g", "rect", "text"}, e.XMLName.Local)
}

func isGroup(e *element) bool { return e.XMLName.Local == "svg" || e.XMLName.Local == "g" }

// merge joins the versions of a group, one for each frame. A frame that lacks the group has nil.
func merge(versions []*element) *element {
	var keys []string
	tracks := map[string][]*element{}
	for frame, group := range versions {
		if group == nil {
			continue
		}
		unnamed := map[string]int{}
		for _, child := range group.Children {
			key := child.attr("id")
			if key == "" {
				key = child.XMLName.Local + strconv.Itoa(unnamed[child.XMLName.Local])
				unnamed[child.XMLName.Local]++
			}
			if tracks[key] == nil {
				tracks[key] = make([]*element, len(versions))
				keys = append(keys, key)
			}
			tracks[key][frame] = child
		}
	}
	merged := first(versions).without("id")
	for _, key := range keys {
		switch track := tracks[key]; {
		case isGroup(first(track)):
			merged.Children = append(merged.Children, merge(track))
		case isDrawn(first(track)):
			merged.Children = append(merged.Children, shapesOf(track)...)
		default:
			merged.Children = append(merged.Children, first(track))
		}
	}
	return merged
}

func first(track []*element) *element {
	return track[slices.IndexFunc(track, func(e *element) bool { return e != nil })]
}

// shapesOf has a shape for each look that a rectangle or text takes. They move together, and one shows at a time.
// Colours are not animated, because the picture's dark theme finds them by their attributes.
func shapesOf(track []*element) (shapes []*element) {
	lookOf := func(e *element) string {
		if e.XMLName.Local == "text" {
			return e.String()
		}
		return e.without(geometry...).String()
	}
	done := map[string]bool{}
	for _, version := range track {
		if version == nil || done[lookOf(version)] {
			continue
		}
		look := lookOf(version)
		done[look] = true
		shown := make([]string, len(track))
		for i, e := range track {
			shown[i] = "0"
			if e != nil && lookOf(e) == look {
				shown[i] = "1"
			}
		}
		shape := version.without("id")
		// What is written on a tile has a new id at each place, and waits for the tile to arrive.
		isOnTile := strings.HasSuffix(version.attr("id"), "-live") || strings.HasSuffix(version.attr("id"), "-ring")
		if isOnTile {
			shape.play("opacity", shown, travel*0.8, travel*1.2)
		} else {
			shape.play("opacity", shown, 0, 0.1)
		}
		if version.XMLName.Local == "rect" {
			for _, name := range geometry {
				shape.play(name, valuesOf(track, name), 0, travel)
			}
		}
		shapes = append(shapes, shape)
	}
	return shapes
}

// valuesOf lists an attribute in each frame. A shape that is absent stays where it is.
func valuesOf(track []*element, name string) []string {
	values := make([]string, len(track))
	last := first(track)
	for i, e := range track {
		if e != nil {
			last = e
		}
		values[i] = last.attr(name)
	}
	return values
}

// play makes an attribute take a value in each frame. It changes between two moments, given in parts of a frame.
// What disappears does so at once.
func (e *element) play(name string, values []string, from, to float64) {
	length := float64(len(values) + heldFrames)
	times, steps := []string{"0"}, []string{values[0]}
	for i := 1; i < len(values); i++ {
		if values[i] == values[i-1] {
			continue
		}
		start, end := float64(i)+from, float64(i)+to
		if name == "opacity" && values[i] == "0" {
			start, end = float64(i), float64(i)+0.1
		}
		times = append(times, fmt.Sprintf("%.4f", start/length), fmt.Sprintf("%.4f", end/length))
		steps = append(steps, values[i-1], values[i])
	}
	if len(steps) == 1 {
		return
	}
	const easeInOut = ".4 0 .2 1"
	e.Children = append(e.Children, newElement("animate", "attributeName", name, "repeatCount", "indefinite",
		"dur", fmt.Sprintf("%.1fs", length*secondsPerFrame), "calcMode", "spline",
		"keySplines", strings.Join(slices.Repeat([]string{easeInOut}, len(steps)), ";"),
		"keyTimes", strings.Join(append(times, "1"), ";"), "values", strings.Join(append(steps, values[len(values)-1]), ";")))
}
