// Package phrase words times, sizes, counts and lists the same way everywhere, reads them as people write them, and
// suggests the name that a slip of the hand meant.
package phrase

import (
	"strconv"
	"strings"
)

// Time words a moment or a span: "45 s", "1.5 s", "5 min", "5 min 3 s".
func Time(ms int64) string {
	const minute, hour = 60_000, 3_600_000
	switch {
	case ms < 2*minute:
		return Seconds(float64(ms))
	case ms < 2*hour:
		return wholeAndRest(ms, minute, " min")
	default:
		return wholeAndRest(ms, hour, " h")
	}
}

func wholeAndRest(ms, size int64, unit string) string {
	text := Count(ms/size) + unit
	switch rest := ms % size; {
	case rest == 0:
		return text
	case rest >= 60_000:
		return text + " " + wholeAndRest(rest, 60_000, " min")
	default:
		return text + " " + Time(rest)
	}
}

// Memory words a size exactly: "8 GB", but "2,049 MB".
func Memory(mb int64) string {
	if mb != 0 && mb%1024 == 0 {
		return Count(mb/1024) + " GB"
	}
	return Count(mb) + " MB"
}

// InGigabytes writes a size for a column of GB: "8", "2.0", "<0.1". Only a whole number of them has no decimal.
func InGigabytes(mb int64) string {
	switch {
	case mb%1024 == 0:
		return Count(mb / 1024)
	case mb < 0:
		return "-" + oneDecimal(float64(-mb)/1024)
	case mb <= 1024/20:
		return "<0.1"
	}
	return oneDecimal(float64(mb) / 1024)
}

func oneDecimal(n float64) string {
	whole, tenth, _ := strings.Cut(strconv.FormatFloat(n, 'f', 1, 64), ".")
	return withThousands(whole) + "." + tenth
}

// Count writes a whole number with its thousands apart.
func Count(n int64) string { return withThousands(strconv.FormatInt(n, 10)) }

func withThousands(text string) string {
	first := strings.Count(text, "-")
	for i := len(text) - 3; i > first; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Plural words a count of things: "1 app", "2 apps".
func Plural[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(int64(n)) + " " + noun + "s"
}

// List joins names as a sentence does, and counts those past the third: "a, b and c", "a, b and 5 more".
func List(names []string) string {
	switch last := len(names) - 1; {
	case last <= 0:
		return strings.Join(names, "")
	case last <= 2:
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names[:2], ", ") + " and " + Count(int64(len(names)-2)) + " more"
}

// Agree picks the form of a verb that goes with n things.
func Agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Enabled words the state of a switch.
func Enabled(on bool) string {
	if on {
		return "enabled"
	}
	return "disabled"
}
