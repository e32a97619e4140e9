package resource

import "slices"

// Kind is one of the resources that an amount counts, by Hadoop's name for it.
type Kind string

// Every cluster counts memory and vcores. Any other kind is one that yarn.resource-types lists.
const (
	Memory Kind = "memory-mb"
	VCores Kind = "vcores"
	GPU    Kind = "yarn.io/gpu"
)

// KindsOf lists memory, vcores, and then by name each further resource that any of the amounts has.
// A rule that holds for each resource walks these instead of naming fields.
func KindsOf(amounts ...Amount) []Kind {
	kinds := []Kind{Memory, VCores}
	for _, a := range amounts {
		if !a.Resources.IsZero() {
			kinds = a.Resources.addKindsTo(kinds)
		}
	}
	return kinds
}

func (c Counts) addKindsTo(kinds []Kind) []Kind {
	const firstFurther = 2
	for kind := range c.All() {
		place := firstFurther
		for place < len(kinds) && kinds[place] < kind {
			place++
		}
		if !slices.Contains(kinds, kind) {
			kinds = slices.Insert(kinds, place, kind)
		}
	}
	return kinds
}

// Get returns how much of one resource the amount has.
func (a Amount) Get(kind Kind) int64 {
	switch kind {
	case Memory:
		return a.Memory
	case VCores:
		return a.VCores
	}
	return a.Resources.get(kind)
}

// With returns the amount with n of one resource.
func (a Amount) With(kind Kind, n int64) Amount {
	switch kind {
	case Memory:
		a.Memory = n
	case VCores:
		a.VCores = n
	default:
		a.Resources = a.Resources.with(kind, n)
	}
	return a
}

// Map applies f to memory, to vcores, and to each further resource that the amount has.
func (a Amount) Map(f func(n int64) int64) Amount {
	if !a.Resources.IsZero() {
		a.Resources = a.Resources.each(f)
	}
	return Amount{f(a.Memory), f(a.VCores), a.Resources}
}

// Zip applies f to memory, to vcores, and to each further resource that a or b has.
func (a Amount) Zip(b Amount, f func(a, b int64) int64) Amount {
	if !a.Resources.IsZero() || !b.Resources.IsZero() {
		a.Resources = a.Resources.zip(b.Resources, f)
	}
	return Amount{f(a.Memory, b.Memory), f(a.VCores, b.VCores), a.Resources}
}
