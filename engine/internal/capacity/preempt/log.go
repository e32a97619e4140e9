package preempt

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// about is the part of a decision's subject beyond its queue.
type about struct {
	app, user, node string
	ids             report.Containers
	forWhom         string
}

// cite lists a decision's settings, the responsible one first. Nil ones are left out.
type cite [5]*report.Setting

// note records a decision that compares by fit, or not at all.
func (r *round) note(q *queue, reason string, a about, settings cite, operands ...report.Operand) {
	if r.trial > 0 {
		return
	}
	r.log.add(q.index, r.subject(q, reason, &a, operand.Fitting(r.calculator)), &settings, operands)
}

// noteOrder records a decision that compares by the calculator's order, with shares taken of whole.
func (r *round) noteOrder(whole resource.Amount, q *queue, reason string, a about, settings cite, operands ...report.Operand) {
	if r.trial > 0 {
		return
	}
	if r.calculator == calc.Dominant {
		var room [12]report.Operand
		operands = append(append(room[:0], operands...), operand.Amount("whole", whole))
	}
	r.log.add(q.index, r.subject(q, reason, &a, operand.Ordering(r.calculator)), &settings, operands)
}

func (r *round) subject(q *queue, reason string, a *about, measure report.Measure) *report.Decision {
	d := &r.log.draft
	d.Reason, d.Queue, d.Partition, d.Measure = reason, q.Path, r.Partitions[q.partition].Name, measure
	d.App, d.User, d.Node, d.Containers, d.For = a.app, a.user, a.node, a.ids, a.forWhom
	return d
}

// log keeps a round's decisions. One that repeats the last round's is the same pointer, so steps share it.
type log struct {
	decisions []*report.Decision
	draft     report.Decision

	// The decisions about each queue form a chain, so a change in one queue leaves the others' comparison in step.
	last         []*report.Decision
	chains, past chains

	// New decisions are cut from blocks, since a large round makes many thousands.
	records  []report.Decision
	operands []report.Operand
	settings []*report.Setting
}

// chains links a round's decisions by queue. Positions count from 1, and 0 ends a chain.
type chains struct{ first, final, next []int32 }

func (l *log) begin(queues int) {
	expected := cmp.Or(len(l.decisions), 6*queues)
	l.last, l.decisions = l.decisions, make([]*report.Decision, 0, expected)
	l.past, l.chains = l.chains, chains{make([]int32, queues), make([]int32, queues), slices.Grow(l.past.next[:0], expected)}
}

func (l *log) add(queue int, d *report.Decision, cited *cite, operands []report.Operand) {
	settings := slices.DeleteFunc(cited[:], func(s *report.Setting) bool { return s == nil })
	kept := l.counterpart(queue)
	if kept == nil || !sameSubject(kept, d) || !slices.Equal(kept.Operands, operands) || !slices.Equal(kept.Settings, settings) {
		block := min(max(len(l.decisions), 16), 512)
		kept = &cut(&l.records, 1, block)[0]
		*kept = *d
		kept.Operands, kept.Settings = cut(&l.operands, len(operands), 4*block), cut(&l.settings, len(settings), block)
		copy(kept.Operands, operands)
		copy(kept.Settings, settings)
	}
	l.decisions = append(l.decisions, kept)
	l.chains.link(queue)
}

// counterpart returns the last round's next decision about a queue, or nil.
func (l *log) counterpart(queue int) *report.Decision {
	if queue >= len(l.past.first) || l.past.first[queue] == 0 {
		return nil
	}
	at := l.past.first[queue] - 1
	l.past.first[queue] = l.past.next[at]
	return l.last[at]
}

func (c *chains) link(queue int) {
	c.next = append(c.next, 0)
	position := int32(len(c.next))
	if before := c.final[queue]; before == 0 {
		c.first[queue] = position
	} else {
		c.next[before-1] = position
	}
	c.final[queue] = position
}

func sameSubject(a, b *report.Decision) bool {
	return a.Reason == b.Reason && a.Queue == b.Queue && a.Partition == b.Partition && a.Measure == b.Measure &&
		a.App == b.App && a.User == b.User && a.Node == b.Node && a.Containers == b.Containers && a.For == b.For
}

// cut takes n items from the front of a block, and starts a new block of the given size when it is too short.
func cut[T any](block *[]T, n, size int) []T {
	if len(*block) < n {
		*block = make([]T, max(n, size))
	}
	part := (*block)[:n:n]
	*block = (*block)[n:]
	return part
}
