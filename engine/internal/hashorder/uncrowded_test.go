package hashorder

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCountingGivesTheOrderOfTheTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	counted, crowded := 0, 0
	for round := range 600 {
		entries := make([]entry, round/3)
		for i := range entries {
			// Hashes that end in zeros crowd the buckets.
			entries[i] = entry{item: i, hash: random.Int32() << (round % 4)}
		}
		got := listedIfUncrowded(entries, defaultBuckets)
		if got == nil {
			crowded++
			continue
		}
		counted++
		if want := listedByTable(entries, defaultBuckets); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
	if counted < 100 || crowded < 100 {
		t.Errorf("%d tables were counted and %d crowded, which tests little", counted, crowded)
	}
}
