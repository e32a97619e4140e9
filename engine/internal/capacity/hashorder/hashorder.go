// Package hashorder gives the order in which Java's hash tables list string keys. Where Hadoop breaks ties or sums
// floats in that order, it is the same on every ResourceManager, so it is part of the answer.
package hashorder

import (
	"cmp"
	"slices"
	"unicode/utf16"
)

// Sort arranges items, given in the order that they were added, as a HashMap with their keys lists them.
func Sort[T any](items []T, key func(T) string) {
	buckets := uint32(16)
	for len(items) > int(buckets/4*3) {
		buckets *= 2
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(spread(key(a))%buckets, spread(key(b))%buckets) })
}

func spread(key string) uint32 {
	var hash uint32
	for _, unit := range utf16.Encode([]rune(key)) {
		hash = 31*hash + uint32(unit)
	}
	return hash ^ hash>>16
}
