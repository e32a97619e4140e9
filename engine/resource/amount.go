// Package resource holds the unit that YARN schedules in: memory, virtual cores, and further resources such as GPUs.
package resource

import "strconv"

// Amount is a quantity of memory, in MB, of virtual cores, and of any further resources. Each may be negative, as in
// Hadoop's own arithmetic. Two amounts are == if they have the same of every resource.
type Amount struct {
	Memory int64 `json:"memory"`
	VCores int64 `json:"vcores"`
	// Resources is read with [Amount.Get], and changed with [Amount.With].
	Resources Counts `json:"resources,omitzero"`
}

// Of returns an amount of memory MB and vcores virtual cores.
func Of(memory, vcores int64) Amount { return Amount{Memory: memory, VCores: vcores} }

// Add returns a + b.
func (a Amount) Add(b Amount) Amount {
	return Amount{a.Memory + b.Memory, a.VCores + b.VCores, a.Resources.combine(b.Resources, sum)}
}

// Sub returns a - b.
func (a Amount) Sub(b Amount) Amount {
	return Amount{a.Memory - b.Memory, a.VCores - b.VCores, a.Resources.combine(b.Resources, difference)}
}

// Times returns the sum of n such amounts.
func (a Amount) Times(n int) Amount {
	return Amount{a.Memory * int64(n), a.VCores * int64(n), a.Resources.scale(n, multiple)}
}

// MinEach returns the smaller of each resource, which may come from different operands.
func (a Amount) MinEach(b Amount) Amount {
	return Amount{min(a.Memory, b.Memory), min(a.VCores, b.VCores), a.Resources.choose(b.Resources, least)}
}

// MaxEach returns the larger of each resource, which may come from different operands.
func (a Amount) MaxEach(b Amount) Amount {
	return Amount{max(a.Memory, b.Memory), max(a.VCores, b.VCores), a.Resources.choose(b.Resources, most)}
}

// NonNegative raises each negative component to zero.
func (a Amount) NonNegative() Amount { return a.MaxEach(Amount{}) }

// FitsIn reports whether no component exceeds that of room.
func (a Amount) FitsIn(room Amount) bool {
	return a.Memory <= room.Memory && a.VCores <= room.VCores && a.Resources.equalOr(room.Resources, fits)
}

// IsZero reports whether every component is zero.
func (a Amount) IsZero() bool { return a == Amount{} }

// String writes the amount as Hadoop does in its logs and diagnostics.
func (a Amount) String() string {
	text := "<memory:" + strconv.FormatInt(a.Memory, 10) + ", vCores:" + strconv.FormatInt(a.VCores, 10)
	for _, kind := range a.Resources.inHadoopsOrder() {
		text += ", " + string(kind) + ": " + strconv.FormatInt(a.Get(kind), 10)
	}
	return text + ">"
}
