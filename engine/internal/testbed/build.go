package testbed

import (
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// addQueue appends a queue, whose parent must already be there.
func (w *world) addQueue(path string, parent int, at report.Position, shares []preempt.Share) {
	w.Queues = append(w.Queues, preempt.Queue{Path: path, Parent: parent, Leaf: true, Shares: shares})
	w.queues = append(w.queues, queue{at: at, amUsed: make([]resource.Amount, len(shares)), shown: make([]shownQueue, len(shares))})
	if parent >= 0 {
		w.Queues[parent].Leaf = false
		w.queues[parent].children = append(w.queues[parent].children, len(w.queues)-1)
	}
}

// addApp appends an app that has no containers yet.
func (w *world) addApp(leaf int, name, user string, firstID int) *app {
	a := &app{leaf: leaf, nextID: firstID}
	a.App = &preempt.App{ID: len(w.apps), Name: name, User: user, Usage: make([]preempt.Usage, len(w.Partitions))}
	q := &w.queues[leaf]
	if q.users == nil {
		q.users = map[string][]resource.Amount{}
	}
	if q.users[user] == nil {
		q.users[user] = make([]resource.Amount, len(w.Partitions))
	}
	w.apps, q.apps = append(w.apps, a), append(q.apps, a)
	w.outdate(a)
	return a
}

// askFor makes an app wait for an amount in containers of a size, or of the least size if that could never cover it.
func (w *world) askFor(a *app, label, priority int, amount, size resource.Amount) {
	if !w.calculator.AnyPositive(amount) {
		return
	}
	count, possible := w.unitsToCover(amount, size)
	if !possible || size != size.NonNegative() || !w.calculator.AnyPositive(size) {
		size = w.minAllocation().MaxEach(resource.Of(1, 1)).MinEach(resource.Of(limit.Amount, limit.Amount))
		count, _ = w.unitsToCover(amount, size)
	}
	if count > 0 {
		a.asks = append(a.asks, ask{label, priority, count, size})
	}
}

// standInFor returns the stand-in of a leaf without apps.
func (w *world) standInFor(leaf int) *app {
	q := &w.queues[leaf]
	if q.standIn == nil {
		q.standIn = &app{App: &preempt.App{}, leaf: leaf}
	}
	return q.standIn
}

func (w *world) minAllocation() resource.Amount {
	return resource.Of(w.env.Conf.Get(setting.MinimumAllocationMB).Int(), w.env.Conf.Get(setting.MinimumAllocationVCores).Int())
}

// sumUp replaces what is written for a parent's pending and reserved with its children's sums.
func (w *world) sumUp() {
	for i := len(w.Queues) - 1; i >= 0; i-- {
		if w.Queues[i].Leaf {
			continue
		}
		for partition := range w.Partitions {
			share := &w.Queues[i].Shares[partition]
			share.Pending = w.sumBelow(i, partition, func(s *preempt.Share) resource.Amount { return s.Pending })
			share.Reserved = w.sumBelow(i, partition, func(s *preempt.Share) resource.Amount { return s.Reserved })
		}
	}
}

func (w *world) sumBelow(parent, partition int, figure func(*preempt.Share) resource.Amount) (sum resource.Amount) {
	for _, child := range w.queues[parent].children {
		sum = sum.Add(figure(&w.Queues[child].Shares[partition]))
	}
	return sum
}

// configure reads the per-queue settings.
func (w *world) configure() {
	c, minAllocation := w.env.Conf, w.minAllocation()
	for i := range w.Queues {
		q := &w.Queues[i]
		w.configureFlags(i)
		if q.Priority = w.queues[i].priority; q.Priority == 0 {
			q.Priority = int(c.Get(setting.QueuePriority, q.Path).Int())
		}
		for partition := range q.Shares {
			share, total := &q.Shares[partition], w.Partitions[partition].Total
			share.AbsCapacity = w.calculator.Divide(total, share.Guaranteed, total)
			share.AbsMaxCapacity = w.calculator.Divide(total, share.Max, total)
		}
		if q.Leaf {
			percent := c.Get(setting.QueueMaximumAMPercent, q.Path).Or(c.Get(setting.MaximumAMPercent))
			q.AMBase, q.AMPercent, q.AMPercentSetting = q.Shares[0].Guaranteed, percent.Float32(), percent.Setting
			q.Fair, q.MinAllocation = c.Get(setting.OrderingPolicy, q.Path).Value == "fair", minAllocation
		}
	}
	w.Queues[0].Shares[0].AbsCapacity = 1 // Whatever is written, so a root with no guarantee has the whole cluster.
	w.noteBounds()
	w.checkQueueKeys()
	if lazy := c.Get(setting.LazyPreemption); w.policy.Lazy() {
		w.env.Problems.Warn(report.Unmodelled, lazy.At, "%s is not modelled: a container is killed as soon as its wait is over", lazy.Key)
	}
}

func (w *world) noteBounds() {
	w.bounds = nil
	for partition := range w.Partitions {
		for i := range w.Queues {
			share := &w.Queues[i].Shares[partition]
			w.bounds = append(w.bounds, &report.Decision{
				Reason: reason.TestbedBounds, Queue: w.Queues[i].Path, Partition: w.Partitions[partition].Name, Measure: operand.Fitting(w.calculator),
				Operands: []report.Operand{operand.Amount("guaranteed", share.Guaranteed), operand.Amount("max", w.maxOf(i, partition))},
				Settings: []*report.Setting{share.CapacitySetting, share.MaxSetting},
			})
		}
	}
}

func (w *world) configureFlags(i int) {
	q := &w.Queues[i]
	var parent *preempt.Flags
	if q.Parent >= 0 {
		parent = &w.Queues[q.Parent].Flags
	}
	q.Flags = w.policy.QueueFlagsWith(parent, func(p *setting.Property) conf.Value {
		v := w.env.Conf.Get(p, q.Path)
		if inBraces := w.queues[i].disabled; inBraces != nil && p == setting.DisablePreemption {
			v.Setting = inBraces
		}
		return v
	})
}

// checkQueueKeys warns of a setting for a queue that is not there, which Hadoop would pass over.
func (w *world) checkQueueKeys() {
	var byName map[string]string // a full path gives itself, and a short name a path that ends in it
	for _, written := range w.env.Conf.Written() {
		property, args := setting.Find(written.Key)
		if property == nil || !strings.Contains(property.Key, "<queue>") {
			continue
		}
		if byName == nil {
			byName = map[string]string{}
			for _, q := range w.Queues {
				byName[q.Path], byName[shortName(q.Path)] = q.Path, q.Path
			}
		}
		if byName[args[0]] == args[0] {
			continue
		}
		hint := ""
		if path := byName[shortName(args[0])]; path != "" {
			hint = "; did you mean " + path + "?"
		}
		w.env.Problems.Warn(report.Ignored, written.KeyAt, "there is no queue %s, so this setting does nothing%s", phrase.Quote(args[0]), hint)
	}
}

func shortName(path string) string { return path[strings.LastIndex(path, ".")+1:] }

// stated is a figure of the matrix or the mock as the setting that a decision names.
func (w *world) stated(key, path string, a resource.Amount, at report.Position) *report.Setting {
	return &report.Setting{Key: key, Queue: path, Value: w.literal(a), Origin: report.Written, At: at}
}

// spell writes an amount for a message, with vcores only where they count.
func (w *world) spell(a resource.Amount) string {
	if w.calculator == calc.MemoryOnly {
		return strconv.FormatInt(a.Memory, 10)
	}
	return w.literal(a)
}

// literal writes an amount as the scenario's source would.
func (w *world) literal(a resource.Amount) string {
	implied := a.Memory
	if w.env.Scenario.Source == scenario.Mock {
		implied = min(a.Memory, 1)
	}
	if a.VCores == implied {
		return strconv.FormatInt(a.Memory, 10)
	}
	return strconv.FormatInt(a.Memory, 10) + ":" + strconv.FormatInt(a.VCores, 10)
}
