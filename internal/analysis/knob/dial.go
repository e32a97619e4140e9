package knob

import (
	"cmp"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const (
	tolerance = 1e-9
	// unlimited is where Hadoop's stand-ins for "no limit" begin.
	unlimited = math.MaxInt32
	gigabyte  = 1024
)

var numbers = regexp.MustCompile(`-?[0-9]+(\.[0-9]+)?`)

// Dial is the range of values worth trying for a numeric knob. Its stops are the multiples of Step.
type Dial struct {
	Now, Min, Max, Step float64
	// shape is the present value where that is more than a number, such as 2w or "4096 mb, 4 vcores".
	shape string
}

// Position is a knob with its present value.
type Position struct {
	Knob
	Value string
}

// Named lists the knobs behind the settings of some decisions, each once, in the order of their naming. Where a
// value is inherited from a general setting, that one is listed too.
func Named(decisions iter.Seq[*report.Decision]) (found []Position) {
	seen := map[Knob]bool{}
	for d := range decisions {
		for _, s := range d.Settings {
			if k := Of(s); !seen[k] {
				seen[k] = true
				found = append(found, Position{k, s.Value})
			}
			if general := (Knob{Key: s.From}); s.From != "" && !seen[general] {
				seen[general] = true
				found = append(found, Position{general, s.Value})
			}
		}
	}
	return slices.DeleteFunc(found, func(p Position) bool { return !p.Turns() })
}

// Turns reports whether the knob has other values to try.
func (p Position) Turns() bool {
	_, hasDial := p.Dial()
	return hasDial || len(p.Choices()) > 0
}

// Choices lists the values of a switch or a choice, and nothing for any other knob.
func (k Knob) Choices() []string {
	switch p := k.Property(); {
	case p == nil:
		return nil
	case p.Kind == setting.Bool:
		return []string{"false", "true"}
	default:
		return p.Choices
	}
}

// Dial returns the range around the present value, if the knob has one.
func (p Position) Dial() (Dial, bool) {
	property := p.Property()
	if property == nil || len(p.Choices()) > 0 || property.Kind == setting.List || p.Knob == Until {
		return Dial{}, false
	}
	now := number(p.Value)
	lead := leadingNumber(p.Value)
	if math.IsNaN(now) && lead > 0 {
		return shapedDial(p.Value, lead), true
	}
	d := Dial{Now: now, Min: property.Min, Max: property.Max, Step: property.Step}
	isFraction := d.Max == 1 || d.Max == 100 && property.Kind != setting.Integer
	isLimited := now >= 0 && now < unlimited
	switch {
	case !isLimited: // "No limit" lies one step past the last stop.
		d.Now = d.Max + d.Step
	case d.Max == 0:
		d.Max = 4 * max(now, 25)
	case !isFraction:
		d.Max = max(d.Max, 4*now)
	}
	return d, d.Step > 0 && d.Max > 0
}

// shapedDial is the dial of a value that is more than a number. It turns the largest number in it.
func shapedDial(shape string, now float64) Dial {
	d := Dial{Now: now, Max: 16 * now, Step: 1, shape: shape}
	switch {
	case strings.Contains(shape, "%"):
		d.Max = 100
	case now >= gigabyte:
		d.Step = gigabyte
	}
	return d
}

// leadingNumber is the largest number in a value, which in a resource is its memory; it is NaN if there is none.
func leadingNumber(value string) float64 {
	lead := math.NaN()
	for value != "" {
		_, digits, rest := cutNumber(value)
		if n := number(digits); cmp.Less(lead, n) {
			lead = n
		}
		value = rest
	}
	return lead
}

// cutNumber cuts text around its first number. If it has none, all of it comes before.
func cutNumber(text string) (before, digits, after string) {
	at := numbers.FindStringIndex(text)
	if at == nil {
		return text, "", ""
	}
	return text[:at[0]], text[at[0]:at[1]], text[at[1]:]
}

// Value writes a number in the form of the present value. A resource's other figures keep their proportion.
func (d Dial) Value(n float64) string {
	if d.shape == "" {
		return format(n)
	}
	var value strings.Builder
	rest := d.shape
	for rest != "" {
		before, digits, after := cutNumber(rest)
		value.WriteString(before)
		if digits != "" {
			scaled := math.Ceil(number(digits)*n/d.Now - tolerance)
			value.WriteString(strconv.FormatFloat(scaled, 'f', -1, 64))
		}
		rest = after
	}
	return value.String()
}

// Stops counts the stops beyond the present value, upward for direction 1 and downward for -1.
func (d Dial) Stops(direction int) int {
	end := d.Max
	if direction < 0 {
		end = d.Min
	}
	beyondFirst := (end - d.Stop(direction, 1)) * float64(direction) / d.Step
	return max(int(math.Floor(beyondFirst+tolerance))+1, 0)
}

// Stop is the nth stop beyond the present value, counted from 1.
func (d Dial) Stop(direction, n int) float64 {
	sign := float64(direction)
	return sign * (math.Floor(sign*d.Now/d.Step+tolerance) + float64(n)) * d.Step
}

// Size says how large a change is, from 0 for none to 1 for a switch flipped or a number set from or to nothing.
func (c Change) Size() float64 {
	from, to := leadingNumber(c.From), leadingNumber(c.To)
	if !(from > 0 && to > 0) || len(c.Knob.Choices()) > 0 {
		return 1
	}
	return math.Abs(to-from) / max(from, to)
}
