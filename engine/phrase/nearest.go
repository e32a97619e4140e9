package phrase

import (
	"math"
	"slices"
	"strings"
)

// Longer names are not compared, which keeps the cost linear in the input.
const maxLength = 256

// Nearest returns the candidate that takes the fewest edits to reach from name, ignoring case, and that number.
func Nearest(name string, candidates []string) (best string, edits int) {
	return NearestWithin(name, candidates, maxLength)
}

// Likely returns the nearest candidate if it is close enough to be a slip of the hand.
func Likely(name string, candidates []string) (string, bool) {
	best, edits := NearestWithin(name, candidates, min(max(len(name)/3, 1), 4))
	return best, edits != math.MaxInt
}

// NearestWithin is Nearest for the candidates that take at most so many edits. With none, edits is math.MaxInt.
func NearestWithin(name string, candidates []string, most int) (best string, edits int) {
	edits = math.MaxInt
	name = strings.ToLower(name[:min(len(name), maxLength)])
	for _, candidate := range candidates {
		if len(candidate) > maxLength {
			continue
		}
		if needed := distance(name, strings.ToLower(candidate), most); needed <= most {
			best = candidate
			edits = needed
			most = needed - 1 // Only a nearer candidate can replace this one.
		}
	}
	return best, edits
}

// Hint ends a message with the likely name, as "; did you mean x?", and is empty if there is none.
func Hint(name string, candidates []string) string {
	if likely, ok := Likely(name, candidates); ok {
		return "; did you mean " + likely + "?"
	}
	return ""
}

// distance is the Levenshtein distance, or some number above most if it is larger than that. With such a bound, only
// a band along the diagonal of the usual table has to be filled.
func distance(a, b string, most int) int {
	if max(len(a)-len(b), len(b)-len(a)) > most {
		return most + 1
	}
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		from := max(i-most, 0)
		to := min(i+most+1, len(b))
		diagonal := row[from]
		row[from] = i + 1
		for j := from; j < to; j++ {
			replaced := diagonal
			if a[i] != b[j] {
				replaced++
			}
			above := row[j+1]
			row[j+1] = min(replaced, row[j]+1, above+1)
			diagonal = above
		}
		if slices.Min(row[from:to+1]) > most {
			return most + 1
		}
	}
	return row[len(b)]
}
