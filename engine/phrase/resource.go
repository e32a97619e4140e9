package phrase

import (
	"fmt"
	"math"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// nounOf is the everyday word for one of a resource, or "" if it has none.
func nounOf(kind resource.Kind) string {
	switch kind {
	case resource.VCores:
		return "vcore"
	case resource.GPU:
		return "GPU"
	case "yarn.io/fpga":
		return "FPGA"
	}
	return ""
}

// ResourceName names a resource in a sentence or a heading: memory, vcores, GPUs, or else as Hadoop does.
func ResourceName(kind resource.Kind) string {
	if kind == resource.Memory {
		return "memory"
	}
	if noun := nounOf(kind); noun != "" {
		return noun + "s"
	}
	return string(kind)
}

// Resource words so much of a resource other than memory: 1 vcore, 4 GPUs, 3 licence.
func Resource(n float64, kind resource.Kind) string {
	if noun := nounOf(kind); noun != "" {
		return NumberOf(n, noun)
	}
	return Number(n) + " " + string(kind)
}

// Further words an amount's further resources, each after the separator. It is "" for an amount that has none.
func Further(a resource.Amount, separator string) (text string) {
	for kind, n := range a.Resources.All() {
		text += separator + Resource(float64(n), kind)
	}
	return text
}

// unitSizes are Hadoop's units for a further resource.
var unitSizes = map[string]float64{
	"p": 1e-12, "n": 1e-9, "u": 1e-6, "m": 1e-3, "": 1, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "P": 1e15,
	"Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40, "Pi": 1 << 50,
}

// IsResourceUnit reports whether Hadoop can count a further resource in this unit, which may be "".
func IsResourceUnit(unit string) bool { return unitSizes[unit] != 0 }

// ParseResource reads a figure such as 4 or 10G for a further resource that is counted in unit. A bare number is in
// that unit. As in Hadoop, the case of a unit matters, and a conversion rounds down.
func ParseResource(text, unit string) (int64, error) {
	text = strings.TrimSpace(text)
	digits := strings.TrimRight(text, "pnumkKMGTPi")
	n, err := ParseWhole(digits)
	written := text[len(digits):]
	if err != nil || !IsResourceUnit(written) {
		return 0, fmt.Errorf("%s is not a whole number, with or without a unit such as k, G or Gi", Quote(text))
	}
	if written == "" || !IsResourceUnit(unit) {
		return n, nil
	}
	const roundingError = 1e-6
	converted := math.Floor(float64(n)*unitSizes[written]/unitSizes[unit] + roundingError)
	if math.Abs(converted) > limit.Amount {
		return 0, fmt.Errorf("%s is above the limit of %d; count the resource in a larger unit", Quote(text), limit.Amount)
	}
	return int64(converted), nil
}
