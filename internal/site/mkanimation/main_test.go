package main

import (
	"strings"
	"testing"
)

func TestAShapeTravelsByItsID(t *testing.T) {
	var frames []*element
	for _, text := range []string{`<svg><rect id="a" x="1" fill="red"/></svg>`, `<svg><rect id="b"/><rect id="a" x="9" fill="red"/></svg>`} {
		frame, err := parse(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		frames = append(frames, frame)
	}
	shapes := merge(frames).Children
	for i, want := range []string{"x 1;1;9;9", "opacity 0;0;1;1"} {
		played := shapes[i].Children
		if len(played) != 1 || played[0].attr("attributeName")+" "+played[0].attr("values") != want {
			t.Errorf("%s should play only %s", shapes[i], want)
		}
	}
}

func TestTheStoryIsSmallAndShowsAPreemption(t *testing.T) {
	var film strings.Builder
	if err := write(t.Context(), &film); err != nil {
		t.Fatal(err)
	}
	if _, err := parse(strings.NewReader(film.String())); err != nil || film.Len() > 300_000 {
		t.Errorf("%d bytes: %v", film.Len(), err)
	}
	for _, want := range []string{"3 s left", "killed to make room", "R · sales AM"} {
		if !strings.Contains(film.String(), want) {
			t.Errorf("the animation never says %q", want)
		}
	}
}
