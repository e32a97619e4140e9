package fair

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/further"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// The values of the victim scope.
const (
	byPolicy      = "policy"
	allQueues     = "all-queues"
	mostOverQueue = "most-over-queue"
)

// options are the properties and patches in effect.
type options struct {
	patches

	// Placement and requests.
	allowUndeclared, userAsDefault                  alloc.Value[bool]
	minimumAllocation, maximumAllocation, increment resource.Amount
	// unlimited is a maximum that nobody has set.
	unlimited resource.Amount
	// dominant is the calculator that sees every resource. maximumAllocationSources has their order.
	dominant                 calc.Calculator
	maximumAllocationSources []*report.Setting

	// Shares.
	clusterAMShare, priorityWeight, sizeBasedWeight alloc.Value[bool]

	// Heartbeats and reservations.
	assignMultiple, dynamicMaxAssign, continuous alloc.Value[bool]
	maxAssign                                    alloc.Value[int64]
	reservableNodes                              alloc.Value[float32]
	reservationThreshold                         resource.Amount

	// Preemption. rewrite is the patch YARN-4752.
	preemptionOn, rewrite                    alloc.Value[bool]
	utilizationThreshold                     alloc.Value[float32]
	killWaitMs, checkWaitMs, olderIntervalMs alloc.Value[int64]
	victimScope                              alloc.Value[string]
	// allocationDelayMs is what Hadoop adds to the delay of a starved app's next check, for it to be given the freed room.
	allocationDelayMs int64
}

// allocationBounds has the properties for the smallest and largest container: memory's, then those of vcores.
var allocationBounds = []struct{ minimum, maximum *setting.Property }{
	{setting.MinimumAllocationMB, setting.MaximumAllocationMB},
	{setting.MinimumAllocationVCores, setting.MaximumAllocationVCores},
}

type optionReader struct{ *sim.Env }

func readOptions(env *sim.Env) options {
	r := optionReader{env}
	o := options{
		patches:              readPatches(env.Conf),
		clusterAMShare:       flag(env.Conf.Patch(setting.ClusterAMShare)),
		rewrite:              flag(env.Conf.Patch(setting.FairPreemptionRewrite)),
		preemptionOn:         flag(env.Conf.Get(setting.FairPreemption)),
		priorityWeight:       flag(env.Conf.Get(setting.FairPriorityWeight)),
		sizeBasedWeight:      flag(env.Conf.Get(setting.FairSizeBasedWeight)),
		allowUndeclared:      flag(env.Conf.Get(setting.FairAllowUndeclaredPools)),
		userAsDefault:        flag(env.Conf.Get(setting.FairUserAsDefaultQueue)),
		utilizationThreshold: r.fraction(setting.FairUtilizationThreshold),
		reservableNodes:      r.fraction(setting.FairReservableNodes),
		killWaitMs:           r.atLeast(0, setting.FairWaitBeforeKill),
		checkWaitMs:          r.atLeast(-limit.Amount, setting.FairWaitBeforeNextCheck),
		olderIntervalMs:      r.atLeast(-limit.Amount, setting.FairPreemptionInterval),
		victimScope:          r.choice(setting.FairVictimScope),
		assignMultiple:       flag(env.Conf.Get(setting.FairAssignMultiple)),
		dynamicMaxAssign:     flag(env.Conf.Get(setting.FairDynamicMaxAssign)),
		continuous:           flag(env.Conf.Get(setting.FairContinuous)),
		maxAssign:            integer(env.Conf.Get(setting.FairMaxAssign)),
		increment:            r.increment(),
	}
	o.dominant = env.Conf.Dominant()
	o.unlimited = alloc.Unlimited(env.Conf.Types())
	for i, kind := range resource.KindsOf() {
		smallest, largest := r.bounds(allocationBounds[i].minimum, allocationBounds[i].maximum)
		o.minimumAllocation = o.minimumAllocation.With(kind, smallest)
		o.maximumAllocation = o.maximumAllocation.With(kind, largest.Is)
		o.maximumAllocationSources = append(o.maximumAllocationSources, largest.Source)
	}
	r.addFurtherResources(&o)
	o.reservationThreshold = calc.Scale(o.increment, float64(r.fraction(setting.FairReservationThreshold).Is))
	// Without continuous scheduling Hadoop means to wait for four heartbeats, but reads their interval before it is set.
	if o.continuous.Is {
		o.allocationDelayMs = 10 * r.atLeast(0, setting.FairContinuousSleep).Is
	}
	return o
}

func integer(v conf.Value) alloc.Value[int64] {
	return alloc.Value[int64]{Is: v.Int(), Source: v.Setting}
}

func flag(v conf.Value) alloc.Value[bool] { return alloc.Value[bool]{Is: v.Bool(), Source: v.Setting} }

func (r optionReader) fraction(p *setting.Property) alloc.Value[float32] {
	v := r.Conf.Get(p)
	return alloc.Value[float32]{Is: v.Float32(), Source: v.Setting}
}

// atLeast reads a number that must also fit in Java's int.
func (r optionReader) atLeast(least int64, p *setting.Property) alloc.Value[int64] {
	v := r.Conf.Get(p)
	n := v.Int()
	if n < least || n > limit.Amount {
		r.Problems.Refuse(v.At, "%s must be from %d to %d, not %d", v.Key, least, limit.Amount, n)
	}
	return alloc.Value[int64]{Is: n, Source: v.Setting}
}

func (r optionReader) choice(p *setting.Property) alloc.Value[string] {
	v := r.Conf.Get(p)
	chosen := strings.ToLower(v.Value)
	if !slices.Contains(p.Choices, chosen) {
		r.Problems.Refuse(v.At, "%s must be one of %s, not %s", v.Key, strings.Join(p.Choices, ", "), phrase.Quote(v.Value))
	}
	return alloc.Value[string]{Is: chosen, Source: v.Setting}
}

func (r optionReader) bounds(minimum, maximum *setting.Property) (int64, alloc.Value[int64]) {
	low := r.atLeast(0, minimum)
	high := r.atLeast(1, maximum)
	isByType := r.Conf.Get(minimum).IsByResourceType() || r.Conf.Get(maximum).IsByResourceType()
	if low.Is > high.Is && !isByType {
		at := low.Source.At
		if low.Source.Origin == report.Default {
			at = high.Source.At
		}
		r.Problems.Refuse(at, "%s (%d) may not exceed %s (%d)", minimum.Key, low.Is, maximum.Key, high.Is)
	}
	return low.Is, high
}

// addFurtherResources gives the bounds on a container, and its increment, the resources besides memory and vcores.
func (r optionReader) addFurtherResources(o *options) {
	o.minimumAllocation = r.Conf.WithMinimums(o.minimumAllocation)
	for _, kind := range r.Conf.Types().Further {
		largest := r.Conf.Get(setting.ResourceMaximum, string(kind))
		o.maximumAllocation = o.maximumAllocation.With(kind, largest.Bound())
		o.maximumAllocationSources = append(o.maximumAllocationSources, largest.Setting)
		increment := r.Conf.Get(setting.ResourceIncrement, string(kind))
		if !increment.IsSet() {
			continue
		}
		step, err := further.Parse(increment.Value, r.Conf.Get(setting.ResourceUnits, string(kind)).Value)
		if err != nil || step < 0 {
			r.Problems.Refuse(increment.At, "%s must be a whole number of 0 or more, with or without a unit, not %s", increment.Key, phrase.Quote(increment.Value))
		}
		o.increment = o.increment.With(kind, step)
	}
}

// increment prefers the properties named after resource types, as Hadoop does.
func (r optionReader) increment() resource.Amount {
	vcores := setting.FairIncrementVCores
	if r.Conf.Get(setting.FairTypedIncrementVCores).IsSet() {
		vcores = setting.FairTypedIncrementVCores
	}
	return resource.Of(r.incrementMB(), r.atLeast(1, vcores).Is)
}

func (r optionReader) incrementMB() int64 {
	typed := r.Conf.Get(setting.FairTypedIncrementMB)
	if !typed.IsSet() {
		return r.atLeast(1, setting.FairIncrementMB).Is
	}
	unit := strings.TrimLeft(typed.Value, "0123456789")
	n, err := strconv.ParseUint(strings.TrimSuffix(typed.Value, unit), 10, 31)
	megabytes := calc.Long(float64(n) * megabytesIn[strings.TrimSpace(unit)])
	if err != nil || megabytes < 1 || megabytes > limit.Amount {
		r.Problems.Refuse(typed.At, "%s must be 1 MB or more, such as 512 or 1Gi, not %s", typed.Key, phrase.Quote(typed.Value))
	}
	return megabytes
}

var megabytesIn = map[string]float64{
	"": 1, "Ki": 1.0 / 1024, "Mi": 1, "Gi": 1 << 10, "Ti": 1 << 20,
	"k": 1e3 / (1 << 20), "M": 1e6 / (1 << 20), "G": 1e9 / (1 << 20), "T": 1e12 / (1 << 20),
}
