package export

import (
	"fmt"
	"strconv"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/javatest"
	"github.com/yarnlab/yarnlab/engine/internal/testbed/mock"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// repair writes a statement that gives a mocked queue what the harness left out or got wrong.
func (m *method) repair(format string, args ...any) {
	if !m.repairing {
		m.direct(javatest.Repairs, "what follows is in the scenario, but the harness does not pass it on")
		m.repairing = true
	}
	m.line(format, args...)
}

// preemptionFlags are a queue's two switches, which its children inherit.
type preemptionFlags struct {
	disabled, intraQueueDisabled bool
}

func (m *method) repairMock() {
	flags := make([]preemptionFlags, len(m.parsed.Queues))
	for i, q := range m.parsed.Queues {
		queue := "cs.getQueue(" + javaString(q.Path) + ")"
		var inherited preemptionFlags
		if q.Parent >= 0 {
			inherited = flags[q.Parent]
		}
		flags[i] = m.repairFlags(queue, &q, inherited)
		priority := m.conf.Get(setting.QueuePriority, q.Path).Int()
		if priority != 0 && q.Priority == 0 {
			m.repair("when(%s.getPriority()).thenReturn(Priority.newInstance(%d));", queue, priority)
		}
		m.repairZeros(queue, &q)
		if q.Leaf {
			m.repairLeaf(queue, &q, flags[i])
		}
	}
}

// repairFlags returns a queue's flags. The framework does not hand disable_preemption down, so that is repaired.
func (m *method) repairFlags(queue string, q *mock.Queue, inherited preemptionFlags) preemptionFlags {
	flags := inherited
	if own := m.conf.Get(setting.DisableIntraQueuePreemption, q.Path); own.IsSet() {
		flags.intraQueueDisabled = own.Bool()
	}
	own := m.conf.Get(setting.DisablePreemption, q.Path)
	switch {
	case q.Disabled != nil:
		flags.disabled = *q.Disabled
	case own.IsSet():
		flags.disabled = own.Bool()
	case inherited.disabled:
		m.repair("when(%s.getPreemptionDisabled()).thenReturn(true);", queue)
	}
	return flags
}

func (m *method) repairLeaf(queue string, q *mock.Queue, flags preemptionFlags) {
	if percent := m.amPercent(q.Path); percent.Float32() != 0 {
		m.repairAMPercent(queue, percent)
	}
	m.repairPending(queue, q)
	if !m.isOn(setting.IntraQueuePreemption) {
		return
	}
	// The framework never reads this flag.
	if flags.disabled || flags.intraQueueDisabled {
		m.repair("when(%s.getIntraQueuePreemptionDisabled()).thenReturn(true);", queue)
	}
	minimum := resource.Of(m.conf.Get(setting.MinimumAllocationMB).Int(), m.conf.Get(setting.MinimumAllocationVCores).Int())
	if minimum != resource.Of(1, 1) {
		m.repair("when(%s.getMinimumAllocation()).thenReturn(%s);", queue, javaAmount(minimum))
	}
}

// The framework adds a millionth to every fraction. With rounding, that shows in a partition of about this size.
const largePartition = 900_000

func isLarge(label mock.Label) bool {
	return max(label.Total.Memory, label.Total.VCores) >= largePartition
}

// repairZeros keeps a guarantee or a maximum at zero, for which the policy falls back on the fraction.
func (m *method) repairZeros(queue string, q *mock.Queue) {
	for i, label := range m.parsed.Labels {
		if !isLarge(label) {
			continue
		}
		if q.Shares[i].Guaranteed.IsZero() && q.Parent >= 0 {
			m.repair("%s.getQueueCapacities().setAbsoluteCapacity(%s, 0);", queue, javaString(label.Name))
		}
		if q.Shares[i].Max.IsZero() {
			m.repair("%s.getQueueCapacities().setAbsoluteMaximumCapacity(%s, 0);", queue, javaString(label.Name))
		}
	}
}

// repairPending gives each partition its own demand. The framework answers for all with that of the last one listed.
func (m *method) repairPending(queue string, q *mock.Queue) {
	last := q.Shares[0] // mockQueues lists the default partition last.
	for label, share := range q.Shares {
		stub := func(deductReserved bool, pending resource.Amount) {
			m.repair("when(((LeafQueue) %s).getTotalPendingResourcesConsideringUserLimit(\n        any(), eq(%s), eq(%t))).thenReturn(%s);",
				queue, javaString(m.parsed.Labels[label].Name), deductReserved, javaAmount(pending))
		}
		if share.Pending != last.Pending {
			stub(false, share.Pending)
		}
		unreserved := share.Pending.Sub(share.Reserved).NonNegative()
		if unreserved != last.Pending.Sub(last.Reserved) {
			stub(true, unreserved)
		}
	}
}

func (m *method) amPercent(path string) conf.Value {
	return m.conf.Get(setting.QueueMaximumAMPercent, path).Or(m.conf.Get(setting.MaximumAMPercent))
}

func (m *method) repairAMPercent(queue string, percent conf.Value) {
	literal := strconv.FormatFloat(float64(percent.Float32()), 'f', -1, 32) + "f"
	m.repair("when(((LeafQueue) %s).getMaxAMResourcePerQueuePercent()).thenReturn(%s);", queue, literal)
}

func isFraction(text string) bool {
	number, err := strconv.ParseFloat(text, 64)
	return err == nil && number >= 0 && number <= 1
}

func javaAmount(a resource.Amount) string {
	return fmt.Sprintf("Resource.newInstance(%d, %d)", a.Memory, a.VCores)
}
