package phrase

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
)

// Quote quotes a user's text for a message, cut short where it is long.
func Quote(text string) string {
	const most = 60
	count := 0
	for i := range text {
		count++
		if count > most {
			return strconv.Quote(text[:i] + "…")
		}
	}
	return strconv.Quote(text)
}

// ParseWhole reads a whole number of either sign, such as 8192, 8,192 or 8192.0.
func ParseWhole(text string) (int64, error) {
	n, unit, err := split(text)
	if err != nil {
		return 0, err
	}
	if unit != "" {
		return 0, fmt.Errorf("%s is not a number", Quote(text))
	}
	return exact(text, n, limit.Amount, "a whole number")
}

// ParseMegabytes reads a size such as 8192, 8g or 1.5 GB. As in Hadoop, a gigabyte is 1024 MB.
func ParseMegabytes(text string) (int64, error) {
	n, unit, err := split(text)
	if err != nil {
		return 0, err
	}
	scale, ok := sizeUnit(unit)
	if !ok {
		return 0, fmt.Errorf("%s is not a size; write it as 8192, 8192 MB or 8 GB", Quote(text))
	}
	return exact(text, n*scale, limit.Amount, "a whole number of megabytes")
}

// IsSizeUnit reports whether word is a unit that ParseMegabytes knows.
func IsSizeUnit(word string) bool {
	_, ok := sizeUnit(strings.ToLower(word))
	return ok && word != ""
}

func sizeUnit(unit string) (float64, bool) {
	switch unit {
	case "", "m", "mb", "mi", "mib":
		return 1, true
	case "g", "gb", "gi", "gib":
		return 1 << 10, true
	case "t", "tb", "ti", "tib":
		return 1 << 20, true
	}
	return 0, false
}

// ParseMillis reads a time such as 90s, 5 min or 1h30m. A number other than 0 needs its unit.
func ParseMillis(text string) (int64, error) {
	rest := strings.TrimSpace(text)
	if strings.HasPrefix(rest, "-") {
		return 0, fmt.Errorf("%s is negative; times count from 0s", Quote(text))
	}
	total := 0.0
	for term := 0; term == 0 || rest != ""; term++ {
		end := termEnd(rest)
		n, unit, err := split(rest[:end])
		scale, known := timeUnit(unit)
		bareZero := unit == "" && n == 0
		switch {
		case err == nil && unit == "" && term == 0 && n != 0:
			return 0, fmt.Errorf("%s needs a unit, such as %gs or %gms", Quote(text), n, n)
		case err != nil || !known && !bareZero:
			return 0, fmt.Errorf("%s is not a time; write it as 500ms, 90s, 5m or 1h30m", Quote(text))
		}
		total += float64(n * scale) // The conversion stops some CPUs from fusing the two operations.
		rest = rest[end:]
	}
	return exact(text, total, limit.Millis, "a whole number of milliseconds")
}

// termEnd finds where the second number of "1h 30m" starts.
func termEnd(text string) int {
	inUnit := false
	for i, c := range text {
		if inUnit && isDigit(c) {
			return i
		}
		inUnit = inUnit || c >= 'A'
	}
	return len(text)
}

func timeUnit(unit string) (float64, bool) {
	switch unit {
	case "ms", "msec", "millis", "millisecond", "milliseconds":
		return 1, true
	case "s", "sec", "secs", "second", "seconds":
		return 1000, true
	case "m", "min", "mins", "minute", "minutes":
		return 60_000, true
	case "h", "hr", "hrs", "hour", "hours":
		return 3_600_000, true
	case "d", "day", "days":
		return 86_400_000, true
	}
	return 0, false
}

// ShortTime writes milliseconds in the form that ParseMillis reads.
func ShortTime(ms int64) string {
	if ms%1000 != 0 {
		return strconv.FormatInt(ms, 10) + "ms"
	}
	return strconv.FormatInt(ms/1000, 10) + "s"
}

func isDigit(c rune) bool { return c >= '0' && c <= '9' }

// split parts a number from the unit after it, which it returns in lower case.
func split(text string) (float64, string, error) {
	s := strings.TrimSpace(text)
	end := strings.IndexFunc(s, func(c rune) bool { return !isDigit(c) && !strings.ContainsRune("+-.,_", c) })
	if end < 0 {
		end = len(s)
	}
	digits := s[:end]
	unit := strings.ToLower(strings.TrimSpace(s[end:]))
	isExponent := len(unit) > 1 && unit[0] == 'e' && strings.Trim(unit[1:], "+-0123456789") == ""
	if isExponent {
		digits = s
		unit = ""
	}
	whole, fraction, _ := strings.Cut(digits, ".")
	// In much of the world 1.000 is a thousand.
	if fraction == "000" && len(whole) <= 3 && strings.Trim(whole, "+-0") != "" {
		return 0, "", fmt.Errorf("%s could mean %s or %s000; write one of those", Quote(text), whole, whole)
	}
	if groups := strings.Split(whole, ","); len(groups) > 1 {
		for _, group := range groups[1:] {
			if len(group) != 3 || strings.Trim(groups[0], "+-0") == "" {
				return 0, "", fmt.Errorf("%s has a comma that does not mark thousands; write fractions with a point", Quote(text))
			}
		}
		digits = strings.Replace(digits, ",", "", len(groups)-1)
	}
	n, err := strconv.ParseFloat(strings.ReplaceAll(digits, "_", ""), 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, "", fmt.Errorf("%s is not a number", Quote(text))
	}
	return n, unit, nil
}

// exact returns n, which was read from text, if it is whole and at most so large.
func exact(text string, n float64, most int64, want string) (int64, error) {
	if !(math.Abs(n) <= float64(most)) {
		return 0, fmt.Errorf("%s is too large; the limit is %d", Quote(text), most)
	}
	// Decimal fractions such as 1.1s miss the whole number by a rounding error.
	rounded := math.Round(n)
	if math.Abs(n-rounded) > 1e-6 {
		return 0, fmt.Errorf("%s is not %s", Quote(text), want)
	}
	return int64(rounded), nil
}
