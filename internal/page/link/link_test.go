package link

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var sample = View{
	Text:      "yarnlab: 1\ntitle: Größe <b> & 队列\n",
	Baseline:  "yarnlab: 1\n",
	Step:      3,
	Selection: "queue:root.a",
	Vars:      map[string]string{"tab": "why"},
}

// Links are kept in tickets and wikis: this one must open for ever.
const pinnedV1 = "v1=eJxczDEKwjAUh_HdU4T_HKRacHgX8BJdXsoDAyHR5EUtpbs30K238AI9i4O3EHRz-viW3wiVq4IwcI6BHZlNF9VrEDL7vDyXWUxXm6bt3Te_2-7M-zG_bvcuwsJxkeCj_CmwKCpHUGtRJEivPkUQTlWqUE5J1wyLM-cCGqHsQLgcBkzT6hMAAP__7go0Mw"

func TestDecode(t *testing.T) {
	for name, fragment := range map[string]string{
		"a pinned version 1 link": pinnedV1,
		"a fresh link":            Encode(sample),
		"a whole address":         "https://example.org/lab/?x=1#" + pinnedV1,
		"with other parameters":   "#" + pinnedV1 + "&embed=1",
		"with a line end":         pinnedV1 + "\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			got, err := Decode(fragment)
			if diff := cmp.Diff(sample, got); err != nil || diff != "" {
				t.Errorf("Decode: error %v, diff (-want +got):\n%s", err, diff)
			}
		})
	}
}

func TestEveryCutIsNoticed(t *testing.T) {
	for n := 1; n < len(pinnedV1); n++ {
		if _, err := Decode(pinnedV1[:n]); !errors.Is(err, ErrCutOff) {
			t.Errorf("cut to %d characters: got %v, want ErrCutOff", n, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for fragment, want := range map[string]error{
		"":          ErrNoScenario,
		"example=a": ErrNoScenario,
		"v2=abc":    ErrNewer,
		Encode(View{Text: strings.Repeat("a", maxBytes)}): ErrTooLarge,
	} {
		if _, err := Decode(fragment); !errors.Is(err, want) {
			t.Errorf("Decode(%.20q) = %v, want %v", fragment, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(pinnedV1)
	f.Fuzz(func(t *testing.T, fragment string) {
		v, err := Decode(fragment)
		if err != nil {
			return
		}
		if again, err := Decode(Encode(v)); err != nil || again.Text != v.Text {
			t.Errorf("a decoded link does not survive sharing again: %v", err)
		}
	})
}
