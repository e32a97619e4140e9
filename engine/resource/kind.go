package resource

import "iter"

// Kind is one of the resources that an amount counts.
type Kind uint8

// The kinds of resource.
const (
	Memory Kind = iota
	VCores
	kindCount
)

// Kinds yields every kind, memory first. A rule that holds for each resource walks these instead of naming fields.
func Kinds() iter.Seq[Kind] {
	return func(yield func(Kind) bool) {
		for kind := range kindCount {
			if !yield(kind) {
				return
			}
		}
	}
}

// String is Hadoop's name for the resource.
func (k Kind) String() string {
	if k == Memory {
		return "memory-mb"
	}
	return "vcores"
}

// Get returns how much of one resource the amount has.
func (a Amount) Get(kind Kind) int64 {
	if kind == Memory {
		return a.Memory
	}
	return a.VCores
}

// With returns the amount with n of one resource.
func (a Amount) With(kind Kind, n int64) Amount {
	if kind == Memory {
		a.Memory = n
	} else {
		a.VCores = n
	}
	return a
}

// Map applies f to each resource.
func (a Amount) Map(f func(n int64) int64) Amount {
	return Amount{f(a.Memory), f(a.VCores)}
}

// Zip applies f to each resource of a and b together.
func (a Amount) Zip(b Amount, f func(a, b int64) int64) Amount {
	return Amount{f(a.Memory, b.Memory), f(a.VCores, b.VCores)}
}
