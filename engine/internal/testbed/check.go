package testbed

import (
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// places says where a queue's figures are written.
type places struct{ guaranteed, used, reserved report.Position }

// checkShare warns of figures that no cluster could have. They still run, as those of Hadoop's own tests do.
func (w *world) checkShare(i, partition int, at places) {
	q := &w.Queues[i]
	share := &q.Shares[partition]
	total := w.Partitions[partition].Total
	fits := w.calculator.Fits
	warn := func(at report.Position, format string, a, b resource.Amount) {
		w.env.Problems.Warn(report.Surprise, at, "%s "+format, w.nameOf(i, partition), w.spell(a), w.spell(b))
	}
	switch {
	case !fits(share.Used, total):
		warn(at.used, "uses %s, more than the %s that there is", share.Used, total)
	case !fits(share.Used, w.maxOf(i, partition)):
		warn(at.used, "uses %s, more than its maximum of %s", share.Used, share.Max)
	}
	if !fits(share.Guaranteed, w.maxOf(i, partition)) {
		warn(at.guaranteed, "is guaranteed %s, more than its maximum of %s", share.Guaranteed, share.Max)
	}
	if q.Leaf {
		if !fits(share.Reserved, share.Used) {
			warn(at.reserved, "reserves %s, more than the %s that it uses", share.Reserved, share.Used)
		}
		if len(w.queues[i].apps) == 0 && w.calculator.AnyPositive(share.Used) {
			w.env.Problems.Warn(report.Surprise, at.used, "%s uses %s but has no apps, so nothing can be taken from it",
				w.nameOf(i, partition), w.spell(share.Used))
		}
		return
	}
	children := w.sumChildren(i, partition)
	if w.differ(children.Guaranteed, share.Guaranteed) {
		warn(at.guaranteed, "is guaranteed %s, but its children's guarantees add up to %s", share.Guaranteed, children.Guaranteed)
	}
	if w.differ(children.Used, share.Used) {
		warn(at.used, "uses %s, but its children's usage adds up to %s", share.Used, children.Used)
	}
}

// checkNamesDiffer refuses two queues of one name where the policy knows a queue by its name alone.
func (w *world) checkNamesDiffer() {
	s := w.env.Scenario
	if s.Has(setting.FullQueuePaths) {
		return
	}
	pathOf := map[string]string{}
	for i := range w.Queues {
		path := w.Queues[i].Path
		if other, taken := pathOf[scenario.ShortName(path)]; taken {
			w.env.Problems.Refuse(w.queues[i].at, "%s has the same name as %s, and %s knows a queue by its name alone",
				path, other, s.Without(setting.FullQueuePaths))
		}
		pathOf[scenario.ShortName(path)] = path
	}
}

// differ compares two amounts in the resources that the calculator sees.
func (w *world) differ(a, b resource.Amount) bool {
	return !w.calculator.Fits(a, b) || !w.calculator.Fits(b, a)
}

func (w *world) nameOf(i, partition int) string {
	return report.QueueName(w.Queues[i].Path, w.Partitions[partition].Name)
}
