// Package nearest finds the name that a misspelt one was probably meant to be.
package nearest

import (
	"math"
	"strings"
)

// Longer names are not compared, which keeps the cost linear in the input.
const maxLength = 256

// Among returns the candidate that takes the fewest edits to reach from name, ignoring case, and that number.
func Among(name string, candidates []string) (best string, edits int) {
	edits = math.MaxInt
	name = strings.ToLower(name[:min(len(name), maxLength)])
	for _, candidate := range candidates {
		if len(candidate) > maxLength || max(len(candidate)-len(name), len(name)-len(candidate)) >= edits {
			continue
		}
		if d := distance(name, strings.ToLower(candidate)); d < edits {
			best, edits = candidate, d
		}
	}
	return best, edits
}

// Likely returns the nearest candidate if it is close enough to be a slip of the hand.
func Likely(name string, candidates []string) (string, bool) {
	best, edits := Among(name, candidates)
	return best, edits <= min(max(len(name)/3, 1), 4)
}

// Hint ends a message with the likely name, as "; did you mean x?", and is empty if there is none.
func Hint(name string, candidates []string) string {
	if likely, ok := Likely(name, candidates); ok {
		return "; did you mean " + likely + "?"
	}
	return ""
}

func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
