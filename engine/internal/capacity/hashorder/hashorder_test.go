package hashorder

import (
	"slices"
	"testing"
)

func TestKeysAreListedAsJavaListsThem(t *testing.T) {
	// "Aa" and "BB" have the same hash, and so keep their order.
	keys := []string{"c", "BB", "q", "b", "Aa"}
	Sort(keys, func(key string) string { return key })
	if want := []string{"BB", "Aa", "q", "b", "c"}; !slices.Equal(keys, want) {
		t.Errorf("got %v, want %v", keys, want)
	}
}
