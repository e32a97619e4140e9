// Package hashorder gives the order in which Java's hash tables list string keys. Where Hadoop breaks ties or sums
// floats in that order, it is the same on every ResourceManager, so it is part of the answer.
//
// It follows java.util.HashMap, and so HashSet, as of Java 8. Guava's ImmutableSet keeps the order that it is given.
package hashorder

import (
	"math"
	"slices"
	"unicode/utf16"
)

const defaultBuckets = 16

// Sort arranges items, given in the order that they were added, as a HashMap with their keys lists them.
func Sort[T any](items []T, key func(T) string) { arrange(items, key, defaultBuckets) }

// SortCopy is Sort for a HashSet that was made as a copy of the items, and so had room for them from the start.
func SortCopy[T any](items []T, key func(T) string) {
	buckets := defaultBuckets
	for buckets < len(items)*4/3+1 {
		buckets *= 2
	}
	arrange(items, key, buckets)
}

// SortByHash is Sort for keys that are not strings, given their hashCode, which must differ from key to key.
func SortByHash[T any](items []T, hashCode func(T) int32) {
	entries := make([]entry, len(items))
	for i, item := range items {
		entries[i] = entry{item: i, hash: fold(uint32(hashCode(item)))}
	}
	reorder(items, listed(entries, defaultBuckets))
}

func arrange[T any](items []T, key func(T) string, buckets int) {
	if len(items) < 2 {
		return
	}
	entries := make([]entry, len(items))
	for i, item := range items {
		name := key(item)
		entries[i] = entry{item: i, hash: spread(name), key: name}
	}
	reorder(items, listed(entries, buckets))
}

func reorder[T any](items []T, order []int) {
	given := slices.Clone(items)
	for i, item := range order {
		items[i] = given[item]
	}
}

// listed returns the items in the order of a table that starts with this many buckets.
func listed(entries []entry, buckets int) []int {
	if order := listedIfUncrowded(entries, buckets); order != nil {
		return order
	}
	return listedByTable(entries, buckets)
}

// spread is String.hashCode with its high bits folded in, as HashMap.hash does.
func spread(key string) int32 {
	var hash uint32
	for _, letter := range key {
		if letter <= math.MaxUint16 {
			hash = 31*hash + uint32(letter)
			continue
		}
		// Java holds such a letter as two chars.
		high, low := utf16.EncodeRune(letter)
		hash = 31*hash + uint32(high)
		hash = 31*hash + uint32(low)
	}
	return fold(hash)
}

func fold(hash uint32) int32 { return int32(hash ^ hash>>16) }
