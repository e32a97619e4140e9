package testbed

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// configure reads the per-queue settings, at the start and after each event.
func (w *world) configure() {
	minAllocation := w.minAllocation()
	for i := range w.Queues {
		w.configureQueue(i)
		if q := &w.Queues[i]; q.Leaf {
			w.configureLeaf(q, minAllocation)
		}
	}
	w.Queues[0].Shares[0].AbsCapacity = 1 // Whatever is written, so a root with no guarantee has the whole cluster.
	w.noteBounds()
	w.checkQueueKeys()
	if further := w.env.Conf.Types().Further; len(further) > 0 && !w.calculator.IsDominant() {
		w.env.Problems.Warn(report.Surprise, w.env.Scenario.SourceAt, "the calculator looks at memory alone, so %s plays no part; set %s to %s",
			further[0], setting.ResourceCalculator.Key, setting.DominantCalculator)
	}
	lazy := w.env.Conf.Get(setting.LazyPreemption)
	if w.policy.Lazy() {
		w.env.Problems.Warn(report.Unmodelled, lazy.At,
			"%s is not modelled: a container is killed as soon as its wait is over", lazy.Key)
	}
}

func (w *world) minAllocation() resource.Amount {
	c := w.env.Conf
	return c.WithMinimums(resource.Of(c.Get(setting.MinimumAllocationMB).Int(), c.Get(setting.MinimumAllocationVCores).Int()))
}

// configureQueue lets what a mock has in braces go before the properties.
func (w *world) configureQueue(i int) {
	q := &w.Queues[i]
	inBraces := &w.queues[i]
	var parent *preempt.Flags
	if q.Parent >= 0 {
		parent = &w.Queues[q.Parent].Flags
	}
	q.Flags = w.policy.QueueFlagsWith(parent, func(p *setting.Property) conf.Value {
		v := w.env.Conf.Get(p, q.Path)
		if p == setting.DisablePreemption && inBraces.disabled != nil {
			v.Setting = inBraces.disabled
		}
		return v
	})
	q.Priority = inBraces.priority
	if q.Priority == 0 {
		q.Priority = int(w.env.Conf.Get(setting.QueuePriority, q.Path).Int())
	}
	for partition := range q.Shares {
		share := &q.Shares[partition]
		total := w.Partitions[partition].Total
		share.AbsCapacity = w.calculator.Divide(total, share.Guaranteed, total)
		share.AbsMaxCapacity = w.calculator.Divide(total, share.Max, total)
	}
}

func (w *world) configureLeaf(q *preempt.Queue, minAllocation resource.Amount) {
	c := w.env.Conf
	percent := c.Get(setting.QueueMaximumAMPercent, q.Path).Or(c.Get(setting.MaximumAMPercent))
	q.AMBase = q.Shares[0].Guaranteed
	q.AMPercent = percent.Float32()
	q.AMPercentSetting = percent.Setting
	q.Fair = c.Get(setting.OrderingPolicy, q.Path).Value == "fair"
	q.MinAllocation = minAllocation
}

func (w *world) noteBounds() {
	w.bounds = nil
	for partition := range w.Partitions {
		for i := range w.Queues {
			share := &w.Queues[i].Shares[partition]
			d := w.recorder.Make(nil, w.about(reason.TestbedBounds, i, partition),
				record.Cite{share.CapacitySetting, share.MaxSetting},
				operand.Amount("guaranteed", share.Guaranteed), operand.Amount("max", w.maxOf(i, partition)))
			w.bounds = append(w.bounds, d)
		}
	}
}

// about is the subject of a decision about a queue in one partition.
func (w *world) about(code string, queue, partition int) record.About {
	return record.About{
		Reason: code, Queue: w.Queues[queue].Path, Partition: w.Partitions[partition].Name,
		Measure: operand.Fitting(w.calculator),
	}
}

// checkQueueKeys warns of a setting for a queue that is not there, which Hadoop would pass over.
func (w *world) checkQueueKeys() {
	exists := map[string]bool{}
	byShortName := map[string]string{}
	for i := range w.Queues {
		path := w.Queues[i].Path
		exists[path] = true
		byShortName[scenario.ShortName(path)] = path
	}
	for _, written := range w.env.Conf.Written() {
		property, args := setting.Find(written.Key)
		isPerQueue := property != nil && strings.Contains(property.Key, "<queue>")
		if !isPerQueue || exists[args[0]] {
			continue
		}
		hint := ""
		if path := byShortName[scenario.ShortName(args[0])]; path != "" {
			hint = "; did you mean " + path + "?"
		}
		w.env.Problems.Warn(report.Ignored, written.KeyAt,
			"there is no queue %s, so this setting does nothing%s", phrase.Quote(args[0]), hint)
	}
}
