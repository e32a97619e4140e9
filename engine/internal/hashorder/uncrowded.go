package hashorder

// listedIfUncrowded gives the table's order without building it, or nil if a bucket is crowded at any time. Until
// then a table lists its entries by bucket, and within a bucket as they were added.
func listedIfUncrowded(entries []entry, buckets int) []int {
	for {
		// A table doubles just after it has taken one entry too many.
		held := min(len(entries), mostEntries(buckets)+1)
		sizes := make([]int32, buckets)
		for _, e := range entries[:held] {
			at := e.bucketIn(buckets)
			sizes[at]++
			if sizes[at] > longestList {
				return nil
			}
		}
		if len(entries) <= mostEntries(buckets) {
			return byBucket(entries, sizes)
		}
		buckets *= 2
	}
}

// byBucket is a counting sort. It turns the buckets' sizes into the places where they start.
func byBucket(entries []entry, sizes []int32) []int {
	next := sizes
	var start int32
	for at, size := range sizes {
		next[at] = start
		start += size
	}
	order := make([]int, len(entries))
	for _, e := range entries {
		at := e.bucketIn(len(next))
		order[next[at]] = e.item
		next[at]++
	}
	return order
}
