package config

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Unit is the form in which one resource of a capacity is written. Units are shared out in this order.
type Unit uint8

// The units.
const (
	Unwritten Unit = iota
	ByAmount
	ByPercent
	ByWeight
)

// Vector is a capacity for each resource.Kind.
type Vector struct {
	// named holds the resources that are written one by one, and others is for the rest.
	named  map[resource.Kind]Term
	others Term
}

// Of returns the capacity for one resource.
func (v Vector) Of(kind resource.Kind) Term {
	if term, isNamed := v.named[kind]; isNamed {
		return term
	}
	return v.others
}

// Term is one resource of a Vector.
type Term struct {
	N    float32
	Unit Unit
	// whole is N where that is an amount; a float32 cannot hold every one.
	whole int64
}

// uniform gives every resource the same capacity.
func uniform(n float32, unit Unit) Vector { return Vector{others: Term{N: n, Unit: unit}} }

// has reports whether any resource is written in the unit.
func (v Vector) has(unit Unit) bool {
	for _, term := range v.named {
		if term.Unit == unit {
			return true
		}
	}
	return v.others.Unit == unit
}

// resources is the vector as legacy mode reads it: amounts only, and nothing without memory.
func (v Vector) resources() (amount resource.Amount) {
	if v.Of(resource.Memory).whole == 0 || v.has(ByPercent) {
		return resource.Amount{}
	}
	for kind, term := range v.named {
		amount = amount.With(kind, term.whole)
	}
	return amount
}

// kindNamed takes the names that Hadoop has for the cluster's resources.
func (c *Config) kindNamed(name string) (kind resource.Kind, isCounted bool) {
	if name == "memory" {
		return resource.Memory, true
	}
	kind = resource.Kind(name)
	return kind, slices.Contains(c.conf.Types().Kinds(), kind)
}

func (c *Config) warnOfResource(v conf.Value, name string) {
	c.problems.UnlistedResource(c.Place(v.Setting), name)
}

const mebibyte = 1 << 20

// Hadoop's units, in bytes. The plain letters are decimal.
var unitSizes = map[string]float64{
	"": mebibyte, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "P": 1e15,
	"Ki": 1 << 10, "Mi": mebibyte, "Gi": 1 << 30, "Ti": 1 << 40, "Pi": 1 << 50,
}

// readVector reads [memory=8Gi,vcores=4], where each value may also be a percentage or a weight.
func (c *Config) readVector(v conf.Value) Vector {
	inside, closed := strings.CutSuffix(strings.ReplaceAll(v.Value[1:], " ", ""), "]")
	if !closed {
		c.refuse(v.Setting, "%s lacks its closing ]", v.Key)
	}
	vector := uniform(0, ByAmount)
	vector.named = map[resource.Kind]Term{}
	for pair := range strings.SplitSeq(inside, ",") {
		name, value, _ := strings.Cut(pair, "=")
		kind, known := c.kindNamed(name)
		switch {
		case c.conf.Types().Has(name) && !c.has(setting.FurtherInCapacities):
			c.warn(report.Ignored, v.Setting, "%s ignores %s in %s", c.scenario.Without(setting.FurtherInCapacities), name, v.Key)
		case known:
			vector.named[kind] = c.readTerm(v, value)
		case name != "":
			c.warnOfResource(v, name)
		}
	}
	if vector.Of(resource.Memory).N == 0 && !c.has(setting.ZeroMemoryVectors) {
		return Vector{}
	}
	return vector
}

// readTerm reads one value of a vector, such as 8Gi, 50% or 2w.
func (c *Config) readTerm(v conf.Value, text string) Term {
	digits := strings.TrimRightFunc(text, func(r rune) bool { return unicode.IsLetter(r) || r == '%' })
	suffix := text[len(digits):]
	n, isNumber := conf.ParseFloat(digits, 64)
	unitSize, isAmount := unitSizes[suffix]
	amount := calc.Long(n * unitSize / mebibyte)
	isBadAmount := isAmount && (strings.Contains(digits, ".") || amount > limit.Amount*limit.Nodes)
	switch {
	case !isNumber || n < 0 || isBadAmount:
		c.refuse(v.Setting, "%s holds %q, which is not a whole amount such as 8192 or 8Gi", v.Key, text)
		return Term{Unit: ByAmount}
	case isAmount:
		return Term{N: float32(amount), Unit: ByAmount, whole: amount}
	case suffix != "%" && suffix != "w":
		c.warn(report.Ignored, v.Setting, "%s holds %q, which Hadoop takes as none because it knows no unit %s; write Mi, Gi or Ti", v.Key, text, suffix)
		return Term{Unit: ByAmount}
	}
	c.require(setting.CapacityVectors, v.Setting, "%s holds %q, and brackets may hold only amounts", v.Key, text)
	if c.LegacyMode {
		c.warn(report.Ignored, v.Setting, "%s holds %q, which Hadoop reads only when %s is false", v.Key, text, setting.LegacyQueueMode.Key)
	}
	if suffix == "%" {
		return Term{N: float32(n), Unit: ByPercent}
	}
	return Term{N: float32(n), Unit: ByWeight}
}
