// Package resource holds the unit that YARN schedules in: memory and virtual cores.
package resource

import "strconv"

// Amount is a quantity of memory, in MB, and of virtual cores. Either may be negative, as in Hadoop's own arithmetic.
type Amount struct {
	Memory int64 `json:"memory"`
	VCores int64 `json:"vcores"`
}

// Of returns an amount of memory MB and vcores virtual cores.
func Of(memory, vcores int64) Amount { return Amount{memory, vcores} }

// Add returns a + b.
func (a Amount) Add(b Amount) Amount { return Amount{a.Memory + b.Memory, a.VCores + b.VCores} }

// Sub returns a - b.
func (a Amount) Sub(b Amount) Amount { return Amount{a.Memory - b.Memory, a.VCores - b.VCores} }

// Times returns the sum of n such amounts.
func (a Amount) Times(n int) Amount { return Amount{a.Memory * int64(n), a.VCores * int64(n)} }

// MinEach returns the smaller memory and the smaller vcores, which may come from different operands.
func (a Amount) MinEach(b Amount) Amount {
	return Amount{min(a.Memory, b.Memory), min(a.VCores, b.VCores)}
}

// MaxEach returns the larger memory and the larger vcores, which may come from different operands.
func (a Amount) MaxEach(b Amount) Amount {
	return Amount{max(a.Memory, b.Memory), max(a.VCores, b.VCores)}
}

// NonNegative raises each negative component to zero.
func (a Amount) NonNegative() Amount { return a.MaxEach(Amount{}) }

// FitsIn reports whether neither component exceeds that of room.
func (a Amount) FitsIn(room Amount) bool { return a.Memory <= room.Memory && a.VCores <= room.VCores }

// IsZero reports whether both components are zero.
func (a Amount) IsZero() bool { return a == Amount{} }

// String writes the amount as Hadoop does in its logs and diagnostics.
func (a Amount) String() string {
	return "<memory:" + strconv.FormatInt(a.Memory, 10) + ", vCores:" + strconv.FormatInt(a.VCores, 10) + ">"
}
