package compare

import (
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Never is the time of something that does not happen within the run.
const Never = report.Never

// Unit says what a figure counts.
type Unit string

// The units. Span and Gigabytes count in ms and MB too, and are rounded for reading.
const (
	Count     Unit = "count"
	Millis    Unit = "ms"
	Megabytes Unit = "MB"
	Span      Unit = "span"
	Gigabytes Unit = "GB"
)

// IsNever reports whether a figure is a time that does not come.
func (u Unit) IsNever(n int64) bool { return n == Never && (u == Millis || u == Span) }

// Format words a figure in this unit.
func (u Unit) Format(n int64) string {
	switch {
	case u.IsNever(n):
		return "never"
	case u == Megabytes:
		return phrase.Memory(n)
	case u == Gigabytes && n >= 100*1024:
		return phrase.Memory(roundTo(n, 1024))
	case u == Gigabytes:
		return phrase.InGigabytes(n) + " GB"
	case u == Millis:
		return phrase.Time(n)
	case u == Span:
		return phrase.Time(roundSpan(n))
	}
	return phrase.Count(n)
}

// roundSpan keeps two or three digits of a length of time.
func roundSpan(ms int64) int64 {
	const second, minute, hour = 1000, 60_000, 3_600_000
	switch {
	case ms < 10*second:
		return roundTo(ms, second/10)
	case ms < 10*minute:
		return roundTo(ms, second)
	case ms < 48*hour:
		return roundTo(ms, minute)
	}
	return roundTo(ms, hour)
}

func roundTo(n, unit int64) int64 { return (n + unit/2) / unit * unit }
