package knob

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Range is the span that a sweep covers unless told otherwise. It is empty for a switch or a choice.
func (p Position) Range() (from, to string) {
	d, ok := p.Dial()
	if !ok {
		return "", ""
	}
	// A count or a time may run into the thousands; what matters lies near its present value.
	const near, fewestStops = 4, 10
	if d.Max != 1 && d.Max != 100 || p.Property().Kind == setting.Integer {
		d.Max = min(d.Max, max(near*d.Now, d.Min+fewestStops*d.Step))
	}
	if _, isRow := p.row(); isRow {
		d.Max = max(2*d.Now, fewestStops)
	}
	// A cluster far too small for its apps takes long to run, and tells nothing.
	if p.Knob == Nodes {
		d.Min = math.Ceil(d.Now / 2)
		d.Max = max(2*d.Now, fewestStops)
	}
	return format(d.Min), format(d.Max)
}

// Span gives up to count values from one end to the other, on the dial's stops where these are fine enough. An empty
// end is the Range's. A switch or a choice gives all its values.
func (p Position) Span(from, to string, count int) ([]string, error) {
	if choices := p.Choices(); len(choices) > 0 {
		return choices, nil
	}
	d, ok := p.Dial()
	if hasEnds := from != "" && to != "" && d.Step > 0; !ok && !hasEnds {
		return nil, fmt.Errorf("%s has no range to sweep; list its values", p.Name())
	}
	first, last := p.Range()
	low, err := p.read(from, first)
	if err != nil {
		return nil, err
	}
	high, err := p.read(to, last)
	if err != nil {
		return nil, err
	}
	stopsAreFine := d.Step >= 1 || math.Abs(high-low) >= d.Step*float64(count-1)
	values := make([]string, count)
	for i := range values {
		n := low + (high-low)*float64(i)/float64(max(count-1, 1))
		isEnd := i == 0 || i == count-1
		if stopsAreFine && !isEnd {
			n = min(max(math.Round(n/d.Step)*d.Step, min(low, high)), max(low, high))
		}
		values[i] = d.Value(n)
	}
	return slices.Compact(values), nil
}

// read takes an end of a range as people write it: a number, or a time or a size with its unit.
func (p Position) read(text, otherwise string) (float64, error) {
	if strings.TrimSpace(text) == "" {
		text = otherwise
	}
	if n := number(text); math.Abs(n) <= unlimited {
		return n, nil
	}
	kind := p.Property().Kind
	if ms, err := phrase.ParseMillis(text); err == nil && kind == setting.Millis {
		return float64(ms), nil
	} else if err == nil && kind == setting.Seconds {
		return float64(ms / 1000), nil
	}
	if mb, err := phrase.ParseMegabytes(text); err == nil && (kind == setting.Megabytes || kind == setting.Resources) {
		return float64(mb), nil
	}
	return 0, fmt.Errorf("%s is not a value of %s", phrase.Quote(text), p.Name())
}

// Same reports whether two texts are one value, as 0.5 and .50 are.
func Same(a, b string) bool { return strings.EqualFold(a, b) || number(a) == number(b) }

// Brief shortens a value to fit under a column: a resource to its memory, a class to its own name.
func Brief(value string) string {
	const short = 8
	switch lead := leadingNumber(value); {
	case len(value) <= short:
		return value
	case !math.IsNaN(lead):
		return format(lead)
	}
	return value[strings.LastIndex(value, ".")+1:]
}
