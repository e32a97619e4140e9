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
	total.Memory /= grain
	count = max(min(count, total.Memory), 1)
	for from := int64(0); from < count; {
		to := count
		size := total.Map(func(n int64) int64 {
			// The parts from this index on take what is left over.
			more := count - n%count
			if from >= more {
				return n/count + 1
			}
			to = min(to, more)
			return n / count
		})
		size.Memory *= grain
		size.VCores = max(size.VCores, 1)
		groups = append(groups, containerGroup{count: to - from, size: size, label: label})
		from = to
	}
	return groups
}
