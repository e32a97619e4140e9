package preempt

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// about is the part of a decision's subject beyond its queue.
type about struct {
	app, user, node string
	ids             report.Containers
	forWhom         string
}

type cite = record.Cite

// note records a decision that compares by fit, or not at all.
func (r *round) note(q *queue, code string, a about, settings cite, operands ...report.Operand) {
	if !r.records(&a) {
		return
	}
	subject := r.subject(q, code, &a, operand.Fitting(r.calculator))
	r.recorder.Note(r.decisionsByQueue.next(q.index), subject, settings, operands...)
}

// noteOrder records a decision that compares by the calculator's order, with shares taken of whole.
func (r *round) noteOrder(whole resource.Amount, q *queue, code string, a about, settings cite, operands ...report.Operand) {
	if !r.records(&a) {
		return
	}
	if r.calculator.IsDominant() {
		var room [12]report.Operand // This keeps the longer list off the heap.
		operands = append(room[:0], operands...)
		operands = append(operands, operand.Amount("whole", whole))
	}
	subject := r.subject(q, code, &a, operand.Ordering(r.calculator))
	r.recorder.Note(r.decisionsByQueue.next(q.index), subject, settings, operands...)
}

// records reports whether a decision is wanted. A trial wants none, and a brief step only those about containers.
func (r *round) records(a *about) bool { return r.trial == 0 && (!r.env.Brief || a.ids.Count > 0) }

func (r *round) subject(q *queue, code string, a *about, measure report.Measure) record.About {
	return record.About{
		Reason: code, Queue: q.Path, Partition: r.Partitions[q.partition].Name, Measure: measure,
		App: a.app, User: a.user, Node: a.node, Containers: a.ids, For: a.forWhom,
	}
}

// decisionsByQueue holds each queue's decisions in the order made. A round writes over those of the round before, so the
// recorder compares like with like, and a change in one queue leaves the others' decisions shared.
type decisionsByQueue [][]*report.Decision

// usualDecisions is room for what most rounds decide about one queue.
const usualDecisions = 8

// rewind starts a round.
func (s *decisionsByQueue) rewind(queues int) {
	if len(*s) != queues {
		*s = make(decisionsByQueue, queues)
		room := make([]*report.Decision, queues*usualDecisions)
		for i := range *s {
			(*s)[i] = slices.Clip(room[i*usualDecisions:][:usualDecisions])
		}
	}
	for i, decisions := range *s {
		clear(decisions[len(decisions):cap(decisions)]) // These are older than the last round.
		(*s)[i] = decisions[:0]
	}
}

// next returns the place of a queue's next decision, which still holds the last round's.
func (s decisionsByQueue) next(queue int) **report.Decision {
	made := len(s[queue])
	s[queue] = slices.Grow(s[queue], 1)[:made+1]
	return &s[queue][made]
}
