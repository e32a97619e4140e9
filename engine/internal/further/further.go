// Package further reads the names and figures of resources other than memory and vcores, such as yarn.io/gpu.
package further

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/resource"
)

var resourceName = regexp.MustCompile(`^(([[:alnum:]]([[:alnum:]-]*[[:alnum:]])?\.)*[[:alnum:]]([[:alnum:]-]*[[:alnum:]])?/)?[[:alpha:]][\w.-]*$`)

// FaultOfName says why Hadoop takes no further resource of this name, or is "" if it does.
func FaultOfName(name string) string {
	switch {
	case name == "memory" || name == string(resource.Memory) || name == string(resource.VCores):
		return "is counted anyway, and cannot be a further resource"
	case len(name) > limit.Name || !resourceName.MatchString(name):
		return "is no name for a resource; start with a letter, and go on with letters, digits, . _ or -, as in gpu or yarn.io/gpu"
	}
	return ""
}

// unitSizes are Hadoop's units for a further resource.
var unitSizes = map[string]float64{
	"p": 1e-12, "n": 1e-9, "u": 1e-6, "m": 1e-3, "": 1, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "P": 1e15,
	"Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40, "Pi": 1 << 50,
}

// IsUnit reports whether Hadoop can count a further resource in this unit, which may be "".
func IsUnit(unit string) bool { return unitSizes[unit] != 0 }

// Parse reads a figure such as 4 or 10G for a further resource that is counted in unit. A bare number is in
// that unit. As in Hadoop, the case of a unit matters, and a conversion rounds down.
func Parse(text, unit string) (int64, error) {
	text = strings.TrimSpace(text)
	digits := strings.TrimRight(text, "pnumkKMGTPi")
	n, err := phrase.ParseWhole(digits)
	written := text[len(digits):]
	if err != nil || !IsUnit(written) {
		return 0, fmt.Errorf("%s is not a whole number, with or without a unit such as k, G or Gi", phrase.Quote(text))
	}
	if written == "" || !IsUnit(unit) {
		return n, nil
	}
	const roundingError = 1e-6
	converted := math.Floor(float64(n)*unitSizes[written]/unitSizes[unit] + roundingError)
	if math.Abs(converted) > limit.Amount {
		return 0, fmt.Errorf("%s is above the limit of %d; count the resource in a larger unit", phrase.Quote(text), limit.Amount)
	}
	return int64(converted), nil
}

// WithPrinted adds the further resources of the first amount that a text has in Hadoop's print:
// <memory:2048, vCores:1, yarn.io/gpu: 1>. A figure stays in its own unit, which is the cluster's.
func WithPrinted(a resource.Amount, text string) resource.Amount {
	_, rest, _ := strings.Cut(text, "vCores:")
	rest, _, _ = strings.Cut(rest, ">")
	_, rest, _ = strings.Cut(rest, ",")
	for range limit.ResourceTypes {
		if rest == "" {
			break
		}
		var pair string
		pair, rest, _ = strings.Cut(rest, ",")
		name, figure, _ := strings.Cut(pair, ":")
		a = With(a, strings.TrimSpace(name), strings.TrimRightFunc(figure, unicode.IsLetter))
	}
	return a
}

// With adds a resource that a cluster has stated, unless it is no further one or the figure is no count. A figure
// past the limit, as that of a maximum which nobody has set, becomes the limit.
func With(a resource.Amount, name, figure string) resource.Amount {
	n, err := strconv.ParseFloat(strings.TrimSpace(figure), 64)
	isCount := err == nil && n >= 1
	isFull := len(resource.KindsOf(a)) == len(resource.KindsOf())+limit.ResourceTypes
	if !isCount || isFull || FaultOfName(name) != "" {
		return a
	}
	return a.With(resource.Kind(name), int64(min(n, limit.Amount)))
}
