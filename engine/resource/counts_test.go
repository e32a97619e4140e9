package resource_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine/resource"
)

var kinds = []resource.Kind{resource.Memory, resource.VCores, resource.GPU, "yarn.io/fpga", "licence"}

// anyAmount sets its resources in any order, and often leaves some at 0.
func anyAmount(random *rand.Rand) (a resource.Amount) {
	for _, i := range random.Perm(len(kinds)) {
		a = a.With(kinds[i], random.Int64N(4)-1)
	}
	return a
}

func TestArithmeticHoldsForEachResource(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		a, b := anyAmount(random), anyAmount(random)
		fits := true
		for _, kind := range kinds {
			m, n := a.Get(kind), b.Get(kind)
			fits = fits && m <= n
			got := [...]int64{a.Add(b).Get(kind), a.Sub(b).Get(kind), a.Times(3).Get(kind), a.MinEach(b).Get(kind), a.MaxEach(b).Get(kind)}
			if want := [...]int64{m + n, m - n, 3 * m, min(m, n), max(m, n)}; got != want {
				t.Fatalf("%v and %v give %v of %s, not %v", a, b, got, kind, want)
			}
		}
		if a.FitsIn(b) != fits {
			t.Fatalf("%v fits in %v: got %t", a, b, !fits)
		}
		if back := a.Add(b).Sub(b); back != a || !cmp.Equal(back, a) || !back.Sub(a).IsZero() {
			t.Fatalf("%v, with %v added and taken away, is %v", a, b, back)
		}
	}
}

func TestAnAmountSurvivesJSON(t *testing.T) {
	for want, a := range map[string]resource.Amount{
		`{"memory":1,"vcores":2}`:                                      resource.Of(1, 2).With(resource.GPU, 0),
		`{"memory":1,"vcores":2,"resources":{"a":-1,"yarn.io/gpu":4}}`: resource.Of(1, 2).With(resource.GPU, 4).With("a", -1),
	} {
		text, err := json.Marshal(a)
		if err != nil || string(text) != want {
			t.Errorf("%v is written as %s (%v)", a, text, err)
		}
		var back resource.Amount
		if err := json.Unmarshal(text, &back); err != nil || back != a {
			t.Errorf("%s is read as %v (%v)", text, back, err)
		}
	}
}
