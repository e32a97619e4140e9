package trace

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/yarnlab/yarnlab/engine/phrase"
)

// This file reads a table's cells as spreadsheets and people write them. What could mean two things is refused.

func (t *tableReader) refuseCell(name, fault string) {
	t.refuse("%s: %s %s", t.columns[name].heading, phrase.Quote(t.cell(name)), fault)
}

// quantity reads a number and the unit after it, or else the heading's. isWhole says that it can have no fraction.
func (t *tableReader) quantity(name string, isWhole func(unit string) bool) (digits, unit string) {
	text := strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) || c == '\'' || c == '’' {
			return -1
		}
		return c
	}, strings.ReplaceAll(t.cell(name), "−", "-"))
	if _, err := strconv.ParseFloat(text, 64); err != nil {
		unit = strings.TrimLeft(text, "+-0123456789.,")
	}
	digits = strings.TrimSuffix(text, unit)
	unit = strings.ToLower(cmp.Or(unit, t.columns[name].unit))

	last := strings.LastIndexAny(digits, ".,")
	if last < 0 {
		return digits, unit
	}
	whole, fraction := digits[:last], digits[last+1:]
	marksThousands := strings.Contains(whole, digits[last:last+1])
	couldBeEither := len(fraction) == 3 && len(whole) <= 3 && strings.Trim(whole, "+-0") != "" && !strings.ContainsAny(whole, ".,")
	switch {
	case !couldBeEither:
	case t.separator == ',' && (fraction != "000" || digits[last] == ','):
		// Where commas part the cells, the point is the decimal mark.
		marksThousands = digits[last] == ',' || isWhole(unit)
	case isWhole(unit) && fraction != "000":
		marksThousands = true
	default:
		t.refuseCell(name, "could have a decimal mark or a mark for thousands; save it without either")
	}
	whole = strings.NewReplacer(",", "", ".", "").Replace(whole)
	if marksThousands {
		return whole + fraction, unit
	}
	return strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), "."), unit
}

func (t *tableReader) wholeNumber(name string, otherwise int64) int64 {
	if t.cell(name) == "" {
		return otherwise
	}
	digits, unit := t.quantity(name, func(string) bool { return true })
	n, err := phrase.ParseWhole(digits + strings.TrimPrefix(unit, t.columns[name].unit))
	if err != nil || n < 0 && name != "priority" {
		t.refuseCell(name, "is no whole number from 0 to 2,147,483,647")
	}
	return n
}

func (t *tableReader) megabytes(name string) int64 {
	if t.cell(name) == "" {
		return smallestMemory
	}
	digits, unit := t.quantity(name, func(unit string) bool { return unit == "" || unit[0] == 'm' })
	n, err := strconv.ParseFloat(digits, 64)
	scale, unitErr := phrase.ParseMegabytes("1" + unit)
	// No container is this small, so the table most likely counts gigabytes.
	const fewestMegabytes = 100
	switch {
	case err != nil, unitErr != nil, !isAmount(whole(n * float64(scale))):
		t.refuseCell(name, "is not a size; write it as 2048 or 2 GB")
	case unit == "" && n < fewestMegabytes:
		t.refuseCell(name, "needs its unit; write it in the cell, or add (GB) or (MB) to the heading")
	}
	return whole(n * float64(scale))
}

// span reads a length of time: 90s, 1h 30m, 0:01:30, or a number.
func (t *tableReader) span(name string) int64 {
	text := t.cell(name)
	if strings.Contains(text, ":") {
		ms, isClock := clockMs(text)
		if !isClock || strings.Count(text, ":") < 2 {
			t.refuseCell(name, "is no certain length of time; write it as h:mm:ss, or as 90s or 5m")
		}
		return ms
	}
	hasSeveralParts := strings.ContainsAny(strings.TrimLeft(text, "+-0123456789.,'eE \u00a0\u202f"), "0123456789")
	if hasSeveralParts {
		ms, err := phrase.ParseMillis(text)
		if err != nil {
			t.refuseCell(name, "is not a time; write it as 90s, 1h30m or 2024-03-01 08:00:00")
		}
		return ms
	}
	digits, unit := t.quantity(name, func(unit string) bool { return unit == "ms" })
	n, err := strconv.ParseFloat(digits, 64)
	isMoment := name != "duration"
	switch {
	case unit != "":
	case isMoment && n >= calendarMs:
		unit = "ms"
	case isMoment && n >= calendarMs/1000:
		unit = "s"
	case isMoment && isSerialDate(n, digits):
		t.refuseCell(name, "may be a spreadsheet's number for a date; format the column as dates, or add (s) to its heading")
	default:
		unit = "s"
		t.guessesSeconds = t.guessesSeconds || n != 0
	}
	scale, unitErr := phrase.ParseMillis("1" + unit)
	if err != nil || unitErr != nil || !(n >= 0) {
		t.refuseCell(name, "is not a time; write it as 90s, 1h30m or 2024-03-01 08:00:00")
	}
	return whole(n * float64(scale))
}

// isSerialDate finds the days since 1900 that fall in this century, with a fraction too fine for seconds.
func isSerialDate(n float64, digits string) bool {
	_, fraction, _ := strings.Cut(digits, ".")
	return n > 36526 && n < 73050 && len(fraction) > 3
}

// moment is a time in a table. It has a figure for each order of day and month, which is -1 where that is no date.
type moment struct {
	kind momentKind
	ms   [2]int64
}

type momentKind uint8

const (
	sinceStart momentKind = iota
	timeOfDay
	dated
)

// The orders of day and month.
const (
	dayFirst = iota
	monthFirst
)

const dayMs = 24 * 3_600_000

func spanOf(ms int64) moment { return moment{ms: [2]int64{ms, ms}} }

var (
	clockPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(\d+):(\d\d)(?::(\d\d(?:[.,]\d+)?))?[\s\x{a0}\x{202f}]*(?:([ap])\.?m\.?)?\s*(?:z|utc|gmt)?(?:([+-])(\d\d):?(\d\d)?)?`)
	})
	datePart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+|[a-z]{3,}`) })
)

// clockMs reads a whole text such as 8:05, 08:05:30.5, 8:05 PM or 08:05:30+01:00.
func clockMs(text string) (ms int64, isClock bool) {
	parts := clockPattern().FindStringSubmatch(text)
	if parts == nil || len(parts[0]) < len(strings.TrimSpace(text)) {
		return 0, false
	}
	figure := func(i int) float64 {
		n, _ := strconv.ParseFloat(strings.Replace(parts[i], ",", ".", 1), 64) // A part that is left out is 0.
		return n
	}
	hours := figure(1)
	if half := strings.ToLower(parts[4]); half != "" {
		hours = float64(whole(hours) % 12)
		if half == "p" {
			hours += 12
		}
	}
	zoneMinutes := figure(6)*60 + figure(7)
	if parts[5] == "-" {
		zoneMinutes = -zoneMinutes
	}
	minutes := whole(hours*60) + whole(figure(2)-zoneMinutes)
	return min(minutes, calendarMs)*60_000 + whole(figure(3)*1000), figure(2) < 60 && figure(3) < 61
}

// moment reads when something happened, and reports whether the cell says.
func (t *tableReader) moment(name string) (m moment, isGiven bool) {
	text := t.cell(name)
	if text == "" {
		return m, false
	}
	clock := clockPattern().FindString(text)
	date := strings.Trim(strings.Replace(text, clock, " ", 1), " ,T")
	if date == "" && name != "date" {
		date = t.cell("date")
	}
	days, isDate := dateMs(date)
	ms, isClock := clockMs(clock)
	switch {
	case clock == "" && !isDate:
		return spanOf(t.span(name)), true
	case clock != "" && !isClock, date != "" && !isDate:
		t.refuseCell(name, "is not a date; write it as 2024-03-01 08:00:00")
	case date == "":
		// Any day will do, since the replay starts with the first job.
		return moment{timeOfDay, [2]int64{calendarMs + dayMs + ms, calendarMs + dayMs + ms}}, true
	}
	m.kind = dated
	for order, dayStartMs := range days {
		m.ms[order] = dayStartMs + ms
		t.dates.isRuledOut[order] = t.dates.isRuledOut[order] || dayStartMs < 0
	}
	t.dates.note(m, text, t.line)
	return m, true
}

// dateMs reads a date in both orders of day and month. Only 1/2/2024 and its like differ.
func dateMs(text string) (ms [2]int64, isDate bool) {
	var numbers []int
	month := 0
	parts := datePart().FindAllString(strings.ToLower(text), 6)
	for _, part := range parts {
		if n, err := strconv.Atoi(part); err == nil {
			numbers = append(numbers, n)
		} else if i := strings.Index("jan feb mar apr may jun jul aug sep oct nov dec ", part[:3]+" "); i >= 0 {
			month = i/4 + 1
		}
	}
	// A length of time, such as 1h 2m 3s, and a number with marks for thousands have three parts too.
	hasThreeParts := strings.Count(text, "/") == 2 || strings.Count(text, "-") == 2 || strings.Count(text, ".") >= 2
	switch {
	case month > 0 && len(numbers) == 2 && numbers[0] > 31:
		ms[dayFirst] = startOfDay(numbers[0], month, numbers[1])
	case month > 0 && len(numbers) == 2:
		ms[dayFirst] = startOfDay(numbers[1], month, numbers[0])
	case len(numbers) != 3 || !hasThreeParts:
		return ms, false
	case numbers[0] > 31:
		ms[dayFirst] = startOfDay(numbers[0], numbers[1], numbers[2])
	case strings.Contains(text, "."):
		ms[dayFirst] = startOfDay(numbers[2], numbers[1], numbers[0])
	default:
		ms = [2]int64{startOfDay(numbers[2], numbers[1], numbers[0]), startOfDay(numbers[2], numbers[0], numbers[1])}
		return ms, max(ms[0], ms[1]) >= 0
	}
	ms[monthFirst] = ms[dayFirst]
	return ms, ms[dayFirst] >= 0
}

// startOfDay is -1 for a day that the calendar lacks.
func startOfDay(year, month, day int) int64 {
	if year < 100 {
		year += 2000
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if year < 1980 || year > 9999 || int(date.Month()) != month || date.Day() != day {
		return -1
	}
	return date.UnixMilli()
}

// dateOrder gathers what a table's dates say about their order of day and month.
type dateOrder struct {
	isRuledOut [2]bool
	first      moment
	// doubt is the first date whose distance from the first depends on the order.
	doubt     string
	doubtLine int
}

func (d *dateOrder) note(m moment, text string, line int) {
	d.first = cmp.Or(d.first, m)
	if d.doubt == "" && m.ms[dayFirst]-d.first.ms[dayFirst] != m.ms[monthFirst]-d.first.ms[monthFirst] {
		d.doubt = text
		d.doubtLine = line
	}
}

// settleDates chooses the order of day and month, or refuses a table in which that matters and cannot be told.
func (t *tableReader) settleDates() (order int) {
	d := &t.dates
	if d.isRuledOut[dayFirst] == d.isRuledOut[monthFirst] && d.doubt != "" && !t.refused {
		t.line = d.doubtLine
		t.refuse("the dates do not tell whether %s has the day or the month first; write them as 2024-03-01", phrase.Quote(d.doubt))
	}
	if d.isRuledOut[dayFirst] {
		return monthFirst
	}
	return dayFirst
}

// between is the time from a row's start to its end.
func (t *tableReader) between(from, to moment, order int) int64 {
	ms := to.ms[order] - from.ms[order]
	isEndless := from == moment{} && to.ms[order] == -1
	switch {
	case from.kind != to.kind:
		t.refuse("this job's start and end are written in different ways; give both a date, or neither")
	case ms < 0 && ms > -dayMs && (to.kind == timeOfDay || t.has("date")):
		return ms + dayMs // It ran over midnight.
	case ms < 0 && !isEndless:
		t.refuse("this job ends before it starts")
	}
	return ms
}
