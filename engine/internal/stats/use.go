package stats

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

const (
	// mostUses bounds a queue's use over time. As the run grows, each entry comes to cover more of it.
	mostUses           = 240
	firstUseIntervalMs = 1000
)

// widening is how many entries become one. It leads through round times: 2 s, 10 s, 30 s, 1, 2, 10, 30 and 60 min.
func widening(intervalMs int64) int {
	switch intervalMs {
	case 2000, 120_000:
		return 5
	case 10_000, 600_000:
		return 3
	}
	return 2
}

// useTotal is use times milliseconds. That can overflow an int64.
type useTotal struct {
	memory, vcores resourceTotal
	further        map[resource.Kind]*resourceTotal
}

// resourceTotal is that of one resource: of what is used, pending and guaranteed.
type resourceTotal [3]float64

func (r *resourceTotal) add(more *resourceTotal) {
	for i := range r {
		r[i] += more[i]
	}
}

func (u *useTotal) of(kind resource.Kind) *resourceTotal {
	if u.further == nil {
		u.further = map[resource.Kind]*resourceTotal{}
	}
	if u.further[kind] == nil {
		u.further[kind] = &resourceTotal{}
	}
	return u.further[kind]
}

func (u *useTotal) add(more *useTotal) {
	u.memory.add(&more.memory)
	u.vcores.add(&more.vcores)
	if more.further == nil {
		return // Even to range over no map costs more than the rest.
	}
	for kind, total := range more.further {
		u.of(kind).add(total)
	}
}

func (u *useTotal) addOver(use *report.Use, ms int64) {
	for i, amount := range [...]*resource.Amount{&use.Used, &use.Pending, &use.Guaranteed} {
		// The conversion keeps a processor from fusing the product with the addition, which would round differently.
		u.memory[i] += float64(float64(amount.Memory) * float64(ms))
		u.vcores[i] += float64(float64(amount.VCores) * float64(ms))
		for kind, n := range amount.Resources.All() {
			u.of(kind)[i] += float64(float64(n) * float64(ms))
		}
	}
}

func (u *useTotal) mean(ms int64) report.Use {
	amount := func(i int) resource.Amount {
		meanOf := func(total *resourceTotal) int64 { return int64(math.Round(total[i] / float64(ms))) }
		mean := resource.Of(meanOf(&u.memory), meanOf(&u.vcores))
		if u.further == nil {
			return mean
		}
		for kind, total := range u.further {
			mean = mean.With(kind, meanOf(total))
		}
		return mean
	}
	return report.Use{Used: amount(0), Pending: amount(1), Guaranteed: amount(2)}
}

// surelyEquals is false for totals with further resources, which it does not compare.
func (u *useTotal) surelyEquals(other *useTotal) bool {
	return u.memory == other.memory && u.vcores == other.vcores && u.further == nil && other.further == nil
}

// addUse spreads a stretch of constant use over the totals that it touches.
func addUse(totals []useTotal, use report.Use, fromMs, toMs, intervalMs int64) []useTotal {
	for fromMs < toMs {
		i := int(fromMs / intervalMs)
		for len(totals) <= i {
			totals = append(totals, useTotal{})
		}
		endMs := min(int64(i+1)*intervalMs, toMs)
		totals[i].addOver(&use, endMs-fromMs)
		fromMs = endMs
	}
	return totals
}

// fitUse merges neighbouring totals until the run so far has no more than mostUses of them.
func (t *tree) fitUse(nowMs int64) {
	for nowMs > mostUses*t.useIntervalMs {
		factor := widening(t.useIntervalMs)
		t.useIntervalMs *= int64(factor)
		t.cluster.use = merged(t.cluster.use, factor)
		for _, q := range t.queues {
			q.use = merged(q.use, factor)
		}
	}
}

func merged(totals []useTotal, factor int) []useTotal {
	fewer := make([]useTotal, (len(totals)+factor-1)/factor)
	for i := range totals {
		fewer[i/factor].add(&totals[i])
	}
	return fewer
}

// means turns totals that reach to endMs into the mean of each, and that of all.
func means(totals []useTotal, endMs, intervalMs int64) (each []report.Use, all report.Use) {
	each = make([]report.Use, len(totals))
	var sum useTotal
	for i := range totals {
		ms := min(intervalMs, endMs-int64(i)*intervalMs)
		// Most queues' use stands still for most of a run.
		if i > 0 && ms == intervalMs && totals[i].surelyEquals(&totals[i-1]) {
			each[i] = each[i-1]
		} else {
			each[i] = totals[i].mean(ms)
		}
		sum.add(&totals[i])
	}
	return each, sum.mean(endMs)
}
