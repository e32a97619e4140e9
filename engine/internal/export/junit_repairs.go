package export

import (
	"fmt"
	"strconv"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/javatest"
	"github.com/yarnlab/yarnlab/engine/internal/testbed/mock"
	"github.com/yarnlab/yarnlab/engine/report"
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

func (m *method) repairMatrix() {
	queues := make([]string, len(m.Matrix))
	children := make([]int, len(m.Matrix))
	for i, c := range m.Matrix {
		queues[i] = "mCS.getRootQueue()"
		if i > 0 {
			queues[i] = fmt.Sprintf("%s.getChildQueues().get(%d)", queues[c.Parent], children[c.Parent])
			children[c.Parent]++
		}
		// The row of maximums has no vcores.
		if c.MaxCap.Memory != c.MaxCap.VCores {
			m.repair("%s.getQueueResourceQuotas()\n        .setEffectiveMaxResource(%s);", queues[i], javaAmount(c.MaxCap.Amount))
		}
		percent := m.amPercent(c.Path)
		if c.Subqueues == 0 && (percent.Origin == report.Written || !isFraction(percent.Value)) {
			m.repairAMPercent(queues[i], percent)
		}
	}
	if m.isOn(setting.Balance) {
		m.repairQueueNames(queues)
	}
}

// repairQueueNames tells a matrix's containers their queues, which a second selector asks of the first one's picks.
func (m *method) repairQueueNames(queues []string) {
	m.repair("when(mCS.normalizeQueueName(any())).thenAnswer(call -> call.getArgument(0));")
	for i, c := range m.Matrix {
		if c.Subqueues == 0 && c.Apps > 0 {
			m.repair("((LeafQueue) %s).getApplications().forEach(app ->\n        app.getLiveContainers().forEach(c -> when(c.getQueueName()).thenReturn(%s)));",
				queues[i], javaString(c.Path))
		}
	}
}

func (m *method) repairMock() {
	disabled := make([]bool, len(m.parsed.Queues))
	intraDisabled := make([]bool, len(m.parsed.Queues))
	for i, q := range m.parsed.Queues {
		queue := "cs.getQueue(" + javaString(q.Path) + ")"
		// The framework hands neither flag down, and never reads the second.
		disabled[i] = q.Parent >= 0 && disabled[q.Parent]
		intraDisabled[i] = q.Parent >= 0 && intraDisabled[q.Parent]
		if own := m.conf.Get(setting.DisableIntraQueuePreemption, q.Path); own.IsSet() {
			intraDisabled[i] = own.Bool()
		}
		switch own := m.conf.Get(setting.DisablePreemption, q.Path); {
		case q.Disabled != nil:
			disabled[i] = *q.Disabled
		case own.IsSet():
			disabled[i] = own.Bool()
		case disabled[i]:
			m.repair("when(%s.getPreemptionDisabled()).thenReturn(true);", queue)
		}
		if priority := m.conf.Get(setting.QueuePriority, q.Path).Int(); priority != 0 && q.Priority == 0 {
			m.repair("when(%s.getPriority()).thenReturn(Priority.newInstance(%d));", queue, priority)
		}
		m.repairZeros(queue, &q)
		if !q.Leaf {
			continue
		}
		if percent := m.amPercent(q.Path); percent.Float32() != 0 {
			m.repairAMPercent(queue, percent)
		}
		m.repairPending(queue, &q)
		if !m.isOn(setting.IntraQueuePreemption) {
			continue
		}
		if disabled[i] || intraDisabled[i] {
			m.repair("when(%s.getIntraQueuePreemptionDisabled()).thenReturn(true);", queue)
		}
		least := resource.Of(m.conf.Get(setting.MinimumAllocationMB).Int(), m.conf.Get(setting.MinimumAllocationVCores).Int())
		if least != resource.Of(1, 1) {
			m.repair("when(%s.getMinimumAllocation()).thenReturn(%s);", queue, javaAmount(least))
		}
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
		if isLarge(label) && q.Shares[i].Guaranteed.IsZero() && q.Parent >= 0 {
			m.repair("%s.getQueueCapacities().setAbsoluteCapacity(%s, 0);", queue, javaString(label.Name))
		}
		if isLarge(label) && q.Shares[i].Max.IsZero() {
			m.repair("%s.getQueueCapacities().setAbsoluteMaximumCapacity(%s, 0);", queue, javaString(label.Name))
		}
	}
}

// repairPending gives each partition its own demand. The framework answers for all with that of the last one listed.
func (m *method) repairPending(queue string, q *mock.Queue) {
	last := q.Shares[0]
	for label, share := range q.Shares {
		stub := func(deductReserved bool, pending resource.Amount) {
			m.repair("when(((LeafQueue) %s).getTotalPendingResourcesConsideringUserLimit(\n        any(), eq(%s), eq(%t))).thenReturn(%s);",
				queue, javaString(m.parsed.Labels[label].Name), deductReserved, javaAmount(pending))
		}
		if share.Pending != last.Pending {
			stub(false, share.Pending)
		}
		if unreserved := share.Pending.Sub(share.Reserved).NonNegative(); unreserved != last.Pending.Sub(last.Reserved) {
			stub(true, unreserved)
		}
	}
}

func (m *method) amPercent(path string) conf.Value {
	return m.conf.Get(setting.QueueMaximumAMPercent, path).Or(m.conf.Get(setting.MaximumAMPercent))
}

func (m *method) repairAMPercent(queue string, percent conf.Value) {
	m.repair("when(((LeafQueue) %s).getMaxAMResourcePerQueuePercent()).thenReturn(%sf);", queue, strconv.FormatFloat(float64(percent.Float32()), 'f', -1, 32))
}

func isFraction(text string) bool {
	number, err := strconv.ParseFloat(text, 64)
	return err == nil && number >= 0 && number <= 1
}

func javaAmount(a resource.Amount) string {
	return fmt.Sprintf("Resource.newInstance(%d, %d)", a.Memory, a.VCores)
}
