package export

import (
	"math"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/testbed/mock"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const tieObstacle = "Hadoop settles a tie here in an order that changes from run to run"

// obstacle says why the method could fail on released Hadoop although the scenario holds, or returns "".
func (m *method) obstacle(warnings []*report.Problem) string {
	if obstacle := m.patchObstacle(); obstacle != "" {
		return obstacle
	}
	switch {
	case m.isOn(setting.PreemptEvenly):
		return "needs preempt_evenly, which no Hadoop release has"
	case len(m.conf.Types().Further) > 0, m.parsed != nil && m.parsed.HasFurther:
		return "the harness is not set up for resources other than memory and vcores"
	case !m.monitorRunsPolicy():
		return "the harness runs the policy although the monitor would not"
	case slices.ContainsFunc(m.Events, func(e scenario.Event) bool { return e.AtMs == 0 }):
		return "the harness has no events, and one comes before the first round"
	case hasTieAt(warnings, 0):
		return tieObstacle
	case m.Source == scenario.QData:
		return m.matrixObstacle()
	}
	return m.mockObstacle()
}

// patchObstacle names a switch that is not as in the reference release.
func (m *method) patchObstacle() string {
	for _, p := range setting.Patches() {
		on := m.conf.Patch(p).Bool()
		switch {
		case p.Scope&setting.ScopeOf(string(m.Source)) == 0:
			// The patch does not bear on this source.
		case on && p.IsProposal():
			return "needs " + p.Name + ", which no Hadoop release has"
		case on != setting.Reference.Has(p) && on == m.Release().Has(p):
			return "shows Hadoop " + string(m.Release()) + ", and is written for " + string(setting.Reference)
		case on && !setting.Reference.Has(p):
			return "needs " + p.Name + ", which came in Hadoop " + string(p.Since)
		case !on && setting.Reference.Has(p):
			return "shows Hadoop before " + p.Name
		}
	}
	return ""
}

func (m *method) monitorRunsPolicy() bool {
	enabled := m.conf.Get(setting.MonitorEnabled)
	if enabled.IsSet() && !enabled.Bool() {
		return false
	}
	return m.listsPreemptionPolicy()
}

func (m *method) listsPreemptionPolicy() bool {
	return slices.Contains(m.conf.Get(setting.MonitorPolicies).List(), setting.PreemptionPolicy)
}

func hasTieAt(warnings []*report.Problem, ms int64) bool {
	opening := "at " + phrase.Time(ms) + " a cluster may choose"
	return slices.ContainsFunc(warnings, func(w *report.Problem) bool { return strings.HasPrefix(w.Message, opening) })
}

func (m *method) isOn(p *setting.Property) bool { return m.conf.Get(p).Bool() }

func (m *method) matrixObstacle() string {
	const namedColumns = 27 // root, and queueA to queueZ
	if len(m.Matrix) > namedColumns {
		return "the matrix harness names the queues after queueZ differently, and names decide the order of leaves"
	}
	if m.isOn(setting.IntraQueuePreemption) || m.isOn(setting.PriorityPreemption) {
		return "the matrix harness has no users, priorities or nodes for the selectors that are on"
	}
	return ""
}

func (m *method) mockObstacle() string {
	if len(m.parsed.Apps) == 0 {
		return "the mock framework needs an app"
	}
	hasLeafChild := make([]bool, len(m.parsed.Queues))
	for _, q := range m.parsed.Queues[1:] {
		switch {
		case q.Leaf:
			hasLeafChild[q.Parent] = true
		case hasLeafChild[q.Parent]:
			return "the mock framework takes a leaf for a parent if a later sibling is one; list the parents first"
		}
		ancestors := strings.Split(m.parsed.Queues[q.Parent].Path, ".")
		if slices.Contains(ancestors, scenario.ShortName(q.Path)) {
			return "the mock framework confuses a queue with an ancestor of the same name"
		}
	}
	for _, label := range m.parsed.Labels {
		if label.Total.Memory > math.MaxInt32 {
			return "the mock framework reads only 32-bit figures"
		}
	}
	if m.isOn(setting.PriorityPreemption) && slices.ContainsFunc(m.parsed.Apps, hasReservation) {
		return "the mock framework does not tell the queue-priority selector where a reservation is"
	}
	if m.sharesFairLeaf() {
		return "the mock framework takes containers from a fair leaf in FIFO order"
	}
	if m.isOn(setting.IntraQueuePreemption) {
		return m.intraQueueObstacle()
	}
	return ""
}

func hasReservation(app mock.App) bool {
	return slices.ContainsFunc(app.Groups, func(g mock.Group) bool { return g.Reserved })
}

func (m *method) intraQueueObstacle() string {
	if isLarge(m.parsed.Labels[0]) {
		return "the mock framework adds a millionth to each queue's fraction, which moves user limits in a cluster this large"
	}
	if len(m.parsed.Labels) > 1 {
		return "for intra-queue preemption, the mock framework knows an app and its user in one partition only"
	}
	if slices.ContainsFunc(m.parsed.Apps, func(app mock.App) bool { return len(app.Groups) > 1 }) {
		return "for intra-queue preemption, the mock framework counts only an app's last group of containers"
	}
	return ""
}

// sharesFairLeaf reports whether two apps are in a leaf with the fair ordering policy.
func (m *method) sharesFairLeaf() bool {
	occupied := make([]bool, len(m.parsed.Queues))
	for _, app := range m.parsed.Apps {
		if occupied[app.Queue] && m.conf.Get(setting.OrderingPolicy, m.parsed.Queues[app.Queue].Path).Value == "fair" {
			return true
		}
		occupied[app.Queue] = true
	}
	return false
}
