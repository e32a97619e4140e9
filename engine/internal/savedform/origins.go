package savedform

// maxEdits bounds the lines added and removed that origins looks for, since its memory grows with their square.
const maxEdits = 2000

// origins gives for each of the new lines the index of the old line that it is, or -1 if an edit wrote it. This is
// Myers's search for the fewest edits. A diagonal is the number of old lines passed, less that of new lines.
func origins(before, after []string) []int {
	found := make([]int, len(after))
	for i := range found {
		found[i] = -1
	}
	// reach[edits][(diagonal+edits)/2] is how many old lines so many edits get past.
	var reach [][]int
	for edits := range maxEdits {
		row := make([]int, edits+1)
		reach = append(reach, row)
		for i := range row {
			diagonal := 2*i - edits
			passed, _ := afterEdit(reach, edits, i)
			for passed < len(before) && passed-diagonal < len(after) && before[passed] == after[passed-diagonal] {
				passed++
			}
			row[i] = passed
			if passed >= len(before) && passed-diagonal >= len(after) {
				traceBack(reach, i, found)
				return found
			}
		}
	}
	return found
}

// afterEdit finds the furthest start of an entry of reach, and the entry of the row before from which one edit leads there.
func afterEdit(reach [][]int, edits, i int) (passed, from int) {
	if edits == 0 {
		return 0, 0
	}
	previous := reach[edits-1]
	addsLine := i == 0 || i < edits && previous[i-1] < previous[i]
	if addsLine {
		return previous[i], i
	}
	return previous[i-1] + 1, i - 1
}

// traceBack notes the lines that are alike on the way to an entry of the last row of reach.
func traceBack(reach [][]int, i int, found []int) {
	for edits := len(reach) - 1; edits >= 0; edits-- {
		diagonal := 2*i - edits
		start, from := afterEdit(reach, edits, i)
		for line := start; line < reach[edits][i]; line++ {
			found[line-diagonal] = line
		}
		i = from
	}
}
