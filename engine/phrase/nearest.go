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
		if d := distance(name, strings.ToLower(candidate), most); d <= most {
			best, edits, most = candidate, d, d-1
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

// distance counts edits, and gives some number above most where it takes more. That spares all of the table but a band
// along its diagonal.
func distance(a, b string, most int) int {
	if max(len(a)-len(b), len(b)-len(a)) > most {
		return most + 1
	}
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		from, to := max(i-most, 0), min(i+most+1, len(b))
		diagonal := row[from]
		row[from] = i + 1
		for j := from; j < to; j++ {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
		if slices.Min(row[from:to+1]) > most {
			return most + 1
		}
	}
	return row[len(b)]
}
