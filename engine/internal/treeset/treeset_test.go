package treeset

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestATotalOrderIsSorted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 70 {
		keys := random.Perm(n)
		order := Order(n, func(a, b int) int { return keys[a] - keys[b] })
		if len(order) != n || !slices.IsSortedFunc(order, func(a, b int) int { return keys[a] - keys[b] }) {
			t.Fatalf("Order(%v) = %v", keys, order)
		}
	}
}

func TestACycleFollowsTheTree(t *testing.T) {
	// Each item comes before the next, and the last before the first, which is the tree's root.
	got := Order(3, func(a, b int) int {
		if (a+1)%3 == b {
			return -1
		}
		return 1
	})
	if want := []int{2, 0, 1}; !slices.Equal(got, want) {
		t.Errorf("Order = %v, want %v", got, want)
	}
}
