package importer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/further"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// share writes a queue's capacity and maximum in one partition, in the form that they were configured in.
func (r *capacityReader) share(e, figures *xmltree.Element, path, prefix string) (capacity string) {
	in := r.in
	mode := text(e, "mode")
	least := in.amount(figures, "configuredMinResource")
	most := in.amount(figures, "configuredMaxResource")
	capacity = configuredVector(figures)
	switch {
	case capacity != "":
	case mode == "weight":
		capacity = decimal(cmp.Or(in.number(figures, "weight"), in.number(e, "weight"))) + "w"
	case mode == "absolute" || mode == "" && least.Memory > 0:
		capacity = absolute(least)
	default:
		capacity = decimal(in.number(figures, "capacity"))
	}
	maximum := decimal(in.number(figures, "maxCapacity"))
	if most.Memory > 0 {
		maximum = absolute(most)
	} else if formOf(capacity) == absoluteForm || maximum == "0" && formOf(capacity) != percentForm {
		maximum = "100"
	}
	r.setIf(true, e, path, prefix+"capacity", capacity)
	r.setIf(maximum != "100" && child(figures, "maxCapacity") != nil, e, path, prefix+"maximum-capacity", maximum)
	return capacity
}

func absolute(a resource.Amount) string {
	return "[memory=" + digits(a.Memory) + ",vcores=" + digits(a.VCores) + furtherPairs(a) + "]"
}

// configuredVector reads the capacity as configured, which replies have since Hadoop 3.4.
func configuredVector(figures *xmltree.Element) string {
	values := map[string]string{}
	var others []string
	for _, entry := range children(figures, "queueCapacityVectorInfo", "capacityVectorEntries") {
		value := text(entry, "resourceValue")
		number := strings.TrimRight(value, "%w")
		name := text(entry, "resourceName")
		values[name] = strings.TrimSuffix(number, ".0") + value[len(number):]
		if further.FaultOfName(name) == "" {
			others = append(others, name)
		}
	}
	memory := values["memory-mb"]
	vcores := cmp.Or(values["vcores"], "0")
	isUniform := memory == vcores
	pairs := ""
	for _, name := range others {
		isUniform = isUniform && values[name] == memory
		if values[name] != "0" {
			pairs += "," + name + "=" + values[name]
		}
	}
	switch {
	case memory == "" || strings.HasPrefix(memory, "-"):
		return ""
	case isUniform && strings.ContainsAny(memory, "%w"):
		return strings.TrimSuffix(memory, "%")
	default:
		return "[memory=" + memory + ",vcores=" + vcores + pairs + "]"
	}
}

type capacityForm int

const (
	percentForm capacityForm = iota
	weightForm
	absoluteForm
	vectorForm
)

func formOf(capacity string) capacityForm {
	switch list := strings.HasPrefix(capacity, "["); {
	case list && strings.ContainsAny(capacity, "%w"):
		return vectorForm
	case list:
		return absoluteForm
	case strings.HasSuffix(capacity, "w"):
		return weightForm
	}
	return percentForm
}

// mixesForms reports whether siblings differ in form, or absolute resources meet another form. The root's is "".
func mixesForms(parent string, siblings []string) bool {
	return slices.ContainsFunc(siblings, func(capacity string) bool {
		form := formOf(capacity)
		differsFromParent := parent != "" && (form == absoluteForm) != (formOf(parent) == absoluteForm)
		return form == vectorForm || form != formOf(siblings[0]) || differsFromParent
	})
}

// shareOf finds the share of a base that Hadoop rounds up, in steps, to a limit: the usual one if that will do, or else
// the one with the fewest digits. It is 0 if there is none.
func shareOf(limit, base, step int64, usual float64) float64 {
	if limit <= 0 || base <= 0 || limit-step >= base {
		return 0
	}
	gives := func(share float64) bool {
		// Hadoop keeps a share as a float.
		exact := float64(base) * float64(float32(share))
		if step > 1 {
			return divideUp(int64(exact+0.5), step)*step == limit
		}
		return int64(math.Ceil(exact)) == limit
	}
	if gives(usual) {
		return usual
	}
	exact := min(float64(limit)/float64(base), 1)
	for scale := 10.0; scale <= 1e6; scale *= 10 {
		if share := math.Floor(exact*scale) / scale; gives(share) {
			return share
		}
	}
	return exact
}
