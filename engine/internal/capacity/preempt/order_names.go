package preempt

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// leavesUnder lists leaves as Hadoop's set of their paths does. It makes a set at every level, which decides between
// paths that share a bucket. Hadoop: getLeafQueueNames.
func (r *round) leavesUnder(q *queue) []int {
	if len(q.children) == 0 {
		return []int{q.index}
	}
	var leaves []int
	for _, child := range q.children {
		if child.Leaf || child.Trips || len(child.children) > 0 {
			leaves = append(leaves, r.leavesUnder(child)...)
		}
	}
	hashorder.Sort(leaves, r.keyOf)
	return leaves
}

// keyOf is what the policy knows a queue by: its path, or before YARN-9879 its own name.
func (r *round) keyOf(queue int) string {
	q := &r.Queues[queue]
	if r.byPath.on || q.Parent < 0 {
		return q.Path
	}
	// The name of a leaf that was created for a user may have dots of its own.
	return q.Path[len(r.Queues[q.Parent].Path)+len("."):]
}

// partitionsByName lists the partitions as Hadoop's set of their names does. Hadoop: getAllPartitions.
func (r *round) partitionsByName() []int {
	if r.partitionOrder != nil {
		return r.partitionOrder
	}
	names := slices.Clone(r.Labels)
	if !slices.Contains(names, "") {
		names = append(names, "")
	}
	hashorder.Sort(names, func(name string) string { return name })
	for _, name := range names {
		// A label without nodes takes room in the set, but has no partition here.
		if i := slices.IndexFunc(r.Partitions, func(p Partition) bool { return p.Name == name }); i >= 0 {
			r.partitionOrder = append(r.partitionOrder, i)
		}
	}
	return r.partitionOrder
}

// wantedByName lists the partitions in which something is wanted, as Hadoop's map of the wants does.
func (g *goal) wantedByName() []int {
	var wanted []int
	for _, partition := range g.partitionsByName() {
		if g.wants[partition].open {
			wanted = append(wanted, partition)
		}
	}
	hashorder.Sort(wanted, func(partition int) string { return g.Partitions[partition].Name })
	return wanted
}

// nameOrderWatch follows the allowance while a selector goes through queues in the order of names, to tell whether that
// order decided who loses containers. It did if a container is passed over for want of what those ahead have spent.
type nameOrderWatch struct {
	// spenders have taken from the allowance. The first ahead of them are there by name, and spent spentAhead.
	spenders   []spender
	ahead      int
	spentAhead resource.Amount
	// closest is the container that came nearest to being taken.
	closest *spared
}

type spender struct {
	queue *queue
	spent resource.Amount
}

// spared is a container that would have been taken if its queue had come first.
type spared struct {
	run *run
	// allowance is what was left for it, and ahead how many spenders came before it.
	allowance resource.Amount
	ahead     int
}

func (e *spared) missing() resource.Amount { return e.run.Size.Sub(e.allowance) }

// nextName says that all who have spent so far are ahead of what follows because of their names.
func (w *nameOrderWatch) nextName() {
	for _, s := range w.spenders[w.ahead:] {
		w.spentAhead = w.spentAhead.Add(s.spent)
	}
	w.ahead = len(w.spenders)
}

func (w *nameOrderWatch) spend(q *queue, amount resource.Amount) {
	if len(w.spenders) == w.ahead || w.spenders[len(w.spenders)-1].queue != q {
		w.spenders = append(w.spenders, spender{queue: q})
	}
	last := &w.spenders[len(w.spenders)-1]
	last.spent = last.spent.Add(amount)
}

// passOver is told of a container that is wanted and was not taken.
func (g *goal) passOver(c *run) {
	fits := g.calculator.Fits
	fitsOnlyIfFirst := !fits(c.Size, g.allowance) && fits(c.Size, g.allowance.Add(g.nameOrder.spentAhead))
	if g.spared == nil && fitsOnlyIfFirst {
		g.spared = &spared{run: c, allowance: g.allowance, ahead: g.nameOrder.ahead}
	}
}

// noteSparedByName says so if the goal's leaf keeps a container only because of its place in the order.
func (g *goal) noteSparedByName() {
	e := g.spared
	if e == nil {
		return
	}
	g.spared = nil
	g.note(g.queueOf(e.run), reason.SparedByNameOrder, about{app: e.run.app.Name}, cite{g.perRound.Setting, g.byPath.ifNotable()},
		operand.Text("earlier", g.nameOf(g.nameOrder.spenders[e.ahead-1].queue)), operand.Amount("spent", g.nameOrder.spentAhead),
		operand.Amount("size", e.run.Size), operand.Amount("allowance", e.allowance))
	if g.nameOrder.closest == nil || g.above(g.Cluster, g.nameOrder.closest.missing().NonNegative(), e.missing().NonNegative()) {
		g.nameOrder.closest = e
	}
}

// noteFirstByName tells the queues that lost containers because they came early: each one whose spending alone kept
// the closest container from being taken, or all that were ahead if it took several of them.
func (r *round) noteFirstByName(w *nameOrderWatch) {
	e := w.closest
	if e == nil {
		return
	}
	tooLittle := func(s spender) bool { return !r.calculator.Fits(e.missing(), s.spent) }
	decisive := slices.DeleteFunc(slices.Clone(w.spenders[:e.ahead]), tooLittle)
	if len(decisive) == 0 {
		decisive = w.spenders[:e.ahead]
	}
	for _, s := range decisive {
		r.note(s.queue, reason.FirstByNameOrder, about{}, cite{r.perRound.Setting, r.byPath.ifNotable()},
			operand.Text("later", r.nameOf(r.queueOf(e.run))), operand.Amount("spent", s.spent),
			operand.Amount("size", e.run.Size), operand.Amount("allowance", e.allowance))
	}
}

// nameOf spells a queue with its partition, as the report does.
func (r *round) nameOf(q *queue) string {
	return report.QueueName(q.Path, r.Partitions[q.partition].Name)
}
