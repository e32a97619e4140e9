package importer

import (
	"cmp"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// cutTasks cuts what an app holds beside its AM into containers that are as alike as they can be.
func (s *snapshot) cutTasks(app *liveApp) {
	count := app.containers
	rest := append([]holding(nil), app.holds...)
	if app.managed && len(rest) > 0 {
		home := 0
		for i, h := range rest {
			if h.label == app.am.label {
				home = i
			}
		}
		// Where the reply lists partitions, it says where the AM is. Where it gives one total, the AM's own label stands.
		if len(rest) > 1 || app.am.label == "" {
			app.am.label = rest[home].label
		}
		app.am.size.Memory = min(app.am.size.Memory, rest[home].amount.Memory)
		rest[home].amount = rest[home].amount.Sub(app.am.size).NonNegative()
		count--
	}
	memory := (&liveApp{holds: rest}).held().Memory
	for _, h := range rest {
		if h.amount.Memory == 0 {
			continue
		}
		share := max(int64(float64(count)*float64(h.amount.Memory)/float64(memory)+0.5), 1)
		app.tasks = append(app.tasks, divide(h.amount, share, s.stepOf(h.amount.Memory), h.label)...)
		count -= share
		memory -= h.amount.Memory
	}
}

// stepOf is the cluster's step, unless that does not divide an amount of memory.
func (s *snapshot) stepOf(memory int64) int64 {
	if memory%s.step == 0 {
		return s.step
	}
	return grain(memory)
}

// containersIn is the count that a reply states, or else a guess: one for each vcore, or for each 2 GB.
func containersIn(total resource.Amount, stated int64) int64 {
	return cmp.Or(stated, total.VCores, divideUp(total.Memory, 2048))
}

// grain is the largest power of two, up to 1024, that divides an amount of memory.
func grain(memory int64) int64 { return (memory | 1024) & -(memory | 1024) }

// divide cuts an amount into count parts that are as alike as the grain of memory allows, the smallest first.
func divide(total resource.Amount, count, grain int64, label string) (groups []containerGroup) {
	grains := total.Memory / grain
	count = max(min(count, grains), 1)
	// The parts from these indexes on take what is left over.
	moreMemory := count - grains%count
	moreVCores := count - total.VCores%count
	from := int64(0)
	for _, to := range []int64{min(moreMemory, moreVCores), max(moreMemory, moreVCores), count} {
		size := resource.Of(grains/count*grain, total.VCores/count)
		if from >= moreMemory {
			size.Memory += grain
		}
		if from >= moreVCores {
			size.VCores++
		}
		if to > from {
			groups = append(groups, containerGroup{count: to - from, size: resource.Of(size.Memory, max(size.VCores, 1)), label: label})
		}
		from = to
	}
	return groups
}
