package hashorder

import (
	"slices"
	"strings"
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

// The keys' hashes lie a stride apart, so a long stride crowds them into a few buckets, which become trees.
// Each answer is Java 17's String.join(" ", set).hashCode().
func TestTablesGrowAndCrowdAsJavasDo(t *testing.T) {
	for _, c := range []struct {
		count, stride int
		listed        int32
	}{
		{13, 1, -1693597413},
		{200, 1, -1375639516},
		{10, 16, -2070101574},
		{40, 64, 629327432},
		{300, 128, 1605741260},
		{300, 4096, 1765323212},
	} {
		var keys []string
		for i := range c.count {
			hash := rune(i * 37 % c.count * c.stride)
			keys = append(keys, string([]rune{'a' + hash/961, 'a' + hash/31%31, 'a' + hash%31}))
		}
		Sort(keys, func(key string) string { return key })
		if spread(strings.Join(keys, " ")) != fold(uint32(c.listed)) {
			t.Errorf("%d keys that are %d apart are listed as %q", c.count, c.stride, keys)
		}
	}
}
