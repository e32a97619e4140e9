package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/report"
)

// journal gathers a step's decisions.
type journal struct {
	// standing explains the shares, limits and waiting apps, and holds until one of them changes.
	standing []*report.Decision
	// events belong to this step alone: placements, and all that preemption decides.
	events []*report.Decision

	whyRoot, whyClusterAM *report.Decision
}

// queueRecord holds a queue's latest decisions and report entry.
type queueRecord struct {
	// whyShare is by kind of share and dimension; lastShare is the same without gaps.
	whyShare, lastShare                              [2][2]*report.Decision
	whyAMLimit, whyMin, whyFair, whyDeficit, whyKept *report.Decision
	entry                                            *report.Queue
	figures                                          *queueFigures
	tally
}

// appRecord holds an attempt's latest decisions.
type appRecord struct {
	whyShare                       [2]*report.Decision
	whyBlocked, whyStarved, whyMin *report.Decision
	// fruitless says why the last search for victims left requests unmet.
	fruitless []*report.Decision
}

// subject is a decision without its numbers.
type subject struct {
	Reason, Queue, App, User, Node, For string
	Containers                          report.Containers
	Measure                             report.Measure
}

func about(code string, a *cluster.App) subject {
	return subject{Reason: code, Queue: a.Queue, App: a.Name}
}

func (q *queue) about(code string) subject { return subject{Reason: code, Queue: q.path} }

func (s subject) by(measure report.Measure) subject {
	s.Measure = measure
	return s
}

func because(sources ...*report.Setting) []*report.Setting { return sources }

// record returns a decision and keeps it in last, if given. It is the one already there if nothing differs, so that
// steps share it.
func record(last **report.Decision, who subject, sources []*report.Setting, operands ...report.Operand) *report.Decision {
	if last != nil && *last != nil {
		if d := *last; subjectOf(d) == who && slices.Equal(d.Operands, operands) && slices.Equal(d.Settings, sources) {
			return d
		}
	}
	// Copying by hand keeps the callers' arguments off the heap.
	d := &report.Decision{
		Reason: who.Reason, Queue: who.Queue, App: who.App, User: who.User, Node: who.Node, For: who.For,
		Containers: who.Containers, Measure: who.Measure,
		Operands: append([]report.Operand(nil), operands...), Settings: append([]*report.Setting(nil), sources...),
	}
	if last != nil {
		*last = d
	}
	return d
}

func subjectOf(d *report.Decision) subject {
	return subject{d.Reason, d.Queue, d.App, d.User, d.Node, d.For, d.Containers, d.Measure}
}

// note adds a decision to this step's events.
func (j *journal) note(last **report.Decision, who subject, sources []*report.Setting, operands ...report.Operand) {
	j.events = append(j.events, record(last, who, sources, operands...))
}

// noteContainers is note for a decision about containers. It takes the place of the last one if it continues that
// one's ids downwards, as victims do.
func (j *journal) noteContainers(who subject, sources []*report.Setting, operands ...report.Operand) {
	if n := len(j.events); n > 0 {
		before := subjectOf(j.events[n-1])
		more := before.Containers
		if before.Containers = who.Containers; before == who && who.Containers.First+who.Containers.Count == more.First {
			who.Containers.Count += more.Count
			j.events = j.events[:n-1]
		}
	}
	j.note(nil, who, sources, operands...)
}

// stand adds the decisions that are set to the standing ones.
func (j *journal) stand(decisions ...*report.Decision) {
	for _, d := range decisions {
		if d != nil {
			j.standing = append(j.standing, d)
		}
	}
}
