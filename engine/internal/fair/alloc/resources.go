package alloc

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Unlimited is a maximum that nobody has set.
func Unlimited(types conf.Types) resource.Amount {
	return types.Fill(resource.Of(math.MaxInt64, math.MaxInt32), math.MaxInt64)
}

var (
	// omittedMaximum is what Hadoop takes for a resource that a maximum leaves out. It means no limit, but casts
	// the largest long to an int for the vcores.
	omittedMaximum = resource.Of(math.MaxInt64, -1)
)

// largestMinimum keeps a minimum exact in a float64.
const largestMinimum = 1e15

// Limit is a fixed amount, or a fraction of the cluster for each resource. Hadoop: ConfigurableResource.
type Limit struct {
	Amount   resource.Amount
	Relative bool
	// fractions holds the resources that are named, and ofOthers is the fraction of the rest.
	fractions fractions
	ofOthers  float64
}

type fractions map[resource.Kind]float64

// On gives the limit on a cluster of the given size.
func (l Limit) On(cluster resource.Amount) resource.Amount {
	if !l.Relative {
		return l.Amount
	}
	limit := cluster
	for _, kind := range resource.KindsOf(cluster) {
		fraction, isNamed := l.fractions[kind]
		if !isNamed {
			fraction = l.ofOthers
		}
		limit = limit.With(kind, calc.Long(float64(cluster.Get(kind))*fraction))
	}
	limit.VCores = min(limit.VCores, math.MaxInt32)
	return limit
}

var (
	quantity   = regexp.MustCompile(`-?\d+(?:\.\d*)?\s*[a-z]+\s*`)
	wholePart  = regexp.MustCompile(`^(-?\d+)(?:\.\d*)?\s*(.*)`)
	percentage = regexp.MustCompile(`^(-?\d+(?:\.\d*)?)\s*%\s*(.*)$`)

	errSpelling = errors.New(`write it as "1024 mb, 2 vcores", "memory-mb=1024, vcores=2" or "50%"`)
	errNegative = errors.New("it may not be negative")
)

// parseLimit reads every spelling of a resource that Hadoop takes. omitted stands in for a
// resource that the name=value form leaves out.
func parseLimit(text string, omitted resource.Amount) (Limit, error) {
	switch {
	case strings.Contains(text, "="):
		return parsePairs(text, omitted)
	case strings.Contains(text, "%"):
		return parsePercentages(strings.ToLower(text))
	}
	return parseUnits(strings.ToLower(text))
}

// parsePairs reads "memory-mb=1024, vcores=2" and "memory-mb=50%, vcores=25%".
func parsePairs(text string, omitted resource.Amount) (Limit, error) {
	l := Limit{Amount: omitted, Relative: strings.Contains(text, "%"), fractions: fractions{}, ofOthers: 1}
	for _, pair := range split(text, ",") {
		parts := split(pair, "=")
		if len(parts) != 2 {
			return l, errors.New("each part between commas must read name=value")
		}
		err := l.set(trim(parts[0]), trim(parts[1]))
		if err != nil {
			return l, err
		}
	}
	l.Amount.VCores = min(l.Amount.VCores, math.MaxInt32)
	return l, nil
}

// set reads the value of the resource that has this name.
func (l *Limit) set(name, value string) error {
	kind := resource.Kind(name)
	if l.Relative {
		fraction, err := parseFraction(value, "")
		l.fractions[kind] = fraction
		return err
	}
	count, err := parseCount(value, 64)
	l.Amount = l.Amount.With(kind, count)
	return err
}

// parsePercentages reads "50%", which is for every resource, and "50% memory, 25% cpu", which allows no other.
func parsePercentages(text string) (Limit, error) {
	parts := split(text, ",")
	if len(parts) == 1 {
		fraction, err := parseFraction(trim(parts[0]), "")
		return Limit{Relative: true, ofOthers: fraction}, err
	}
	memory, err := parseFraction(mentioning(parts, "memory"), "memory")
	if err != nil {
		return Limit{}, err
	}
	vcores, err := parseFraction(mentioning(parts, "cpu"), "cpu")
	return Limit{Relative: true, fractions: fractions{resource.Memory: memory, resource.VCores: vcores}}, err
}

func parseFraction(text, unit string) (float64, error) {
	match := percentage.FindStringSubmatch(text)
	if match == nil || match[2] != unit {
		return 0, errors.New(`write percentages as "50%", "50% memory, 25% cpu" or "memory-mb=50%, vcores=25%"`)
	}
	percent, err := strconv.ParseFloat(match[1], 64)
	if err != nil {
		return 0, errTooLarge
	}
	if percent < 0 {
		return 0, errNegative
	}
	return percent / 100, nil
}

// parseUnits reads "1024 mb, 2 vcores", in either order, with or without the comma.
func parseUnits(text string) (Limit, error) {
	parts := split(text, ",")
	if len(parts) != 2 {
		parts = quantity.FindAllString(text, 3)
	}
	if len(parts) != 2 {
		return Limit{}, errSpelling
	}
	memory, err := parseUnit(parts, "mb")
	if err != nil {
		return Limit{}, err
	}
	vcores, err := parseUnit(parts, "vcores")
	return Limit{Amount: resource.Of(memory, vcores)}, err
}

func parseUnit(parts []string, unit string) (int64, error) {
	match := wholePart.FindStringSubmatch(mentioning(parts, unit))
	if match == nil || !strings.HasPrefix(match[2], unit) {
		return 0, fmt.Errorf("it gives no number of %s; %w", unit, errSpelling)
	}
	return parseCount(match[1], 32)
}

func parseCount(text string, bits int) (int64, error) {
	n, err := parseWhole(text, bits)
	if err == nil && n < 0 {
		return 0, errNegative
	}
	return n, err
}

// mentioning returns the first part that holds the word.
func mentioning(parts []string, word string) string {
	for _, part := range parts {
		if strings.Contains(part, word) {
			return trim(part)
		}
	}
	return ""
}

// split is Java's String.split, which drops empty parts at the end.
func split(text, separator string) []string {
	return strings.Split(strings.TrimRight(text, separator), separator)
}
