package phrase

import (
	"strconv"
	"strings"
)

// These forms are for arithmetic that a reader checks against Hadoop's logs, so they keep to one unit and do not set
// thousands apart.

// Seconds words milliseconds in seconds, however many: "1.5 s", "300 s".
func Seconds(ms float64) string { return strconv.FormatFloat(ms/1000, 'f', -1, 64) + " s" }

// Megabytes words a size in MB, however large: "8192 MB".
func Megabytes(mb int64) string { return strconv.FormatInt(mb, 10) + " MB" }

// FractionalMegabytes is Megabytes for a size that need not be whole: "819.2 MB".
func FractionalMegabytes(mb float64) string { return Number(mb) + " MB" }

// Percent words a fraction to four digits: "33.33%".
func Percent(fraction float64) string { return strconv.FormatFloat(fraction*100, 'g', 4, 64) + "%" }

// NumberOf is Plural for any number: "1 vcore", "0.5 vcores", "1200 vcores".
func NumberOf(n float64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// Number writes a whole number in full and any other to six digits, which hides the tail of a widened float32.
func Number(n float64) string {
	if whole := strconv.FormatFloat(n, 'f', -1, 64); !strings.Contains(whole, ".") {
		return whole
	}
	return strconv.FormatFloat(n, 'g', 6, 64)
}
