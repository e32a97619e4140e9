package section

import "testing"

const text = "title: ours\n\n# Four of them.\nNodes:\n- memory: 1\n# The big one.\n- memory: 9\nuntil: 5s\n"

func TestASectionTakesTheCommentsAboveIt(t *testing.T) {
	list := Split(text)
	if got := list.Without("nodes").Text(); list.Text() != text || got != "title: ours\nuntil: 5s\n" {
		t.Errorf("%q became %q", list.Text(), got)
	}
}

func TestANewSectionGoesWhereItIsLookedFor(t *testing.T) {
	got := Split("title: ours\nuntil: 5s").With(Section{Key: "apps", Body: "apps: []\n"}).Text()
	if got != "title: ours\napps: []\nuntil: 5s\n" {
		t.Error(got)
	}
}

func TestAChecksumPassesOverWhiteSpace(t *testing.T) {
	of := func(body string) string { return Section{Body: body}.Checksum() }
	if of("until: 5s\n") != of("until:  5s\r\n") || of("until: 5s") == of("until: 6s") {
		t.Error("it must change with the value, and only with that")
	}
}
