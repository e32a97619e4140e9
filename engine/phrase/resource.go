package phrase

import "github.com/yarnlab/yarnlab/engine/resource"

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
