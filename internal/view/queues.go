package view

import (
	"cmp"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/view/table"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

const (
	queuesPerPage = 40
	// searchFrom is the number of queues or apps from which a search box earns its place.
	searchFrom = 16
)

// queuesChart draws the queue tree as bullet bars on one scale.
func (s *scene) queuesChart() g.Node {
	tree := s.unfolded()
	shown := tree.queues[:min(len(tree.queues), s.rows("queues", queuesPerPage))]
	return s.frame(chart{
		name: "queues", title: "Queues",
		note: g.Text("in " + s.unit.label + when(s.Partition != "", ", on nodes labelled "+s.Partition) +
			when(s.monitorOff(), " · preemption is off") + s.killNote()),
		tools:   s.queueTools(),
		drawing: func() g.Node { return s.queueRows(shown, tree.folded) },
		table:   func() table.Table { return queueTable(shown, applicable(s.queues), s.step) },
		footer:  s.more("queues", len(shown), len(tree.queues), "queue"),
	})
}

// killNote warns that a step's row holds figures from two moments.
func (s *scene) killNote() string {
	return when(slices.ContainsFunc(s.queues, hasLostNow), " · Ideal and To take are from before the kills")
}

func (s *scene) monitorOff() bool {
	return guaranteedFigure.appliesTo(s.queues) && !idealFigure.appliesTo(s.queues)
}

func (s *scene) queueTools() g.Node {
	var units, labels []option
	for _, u := range unitsOf(s.step.Cluster) {
		units = append(units, option{u.key, u.label})
	}
	for _, root := range s.step.Queues {
		if depth(root) == 0 {
			// Whoever waits on a label would otherwise be out of sight.
			waits := when(root.Partition != s.Partition && !root.Pending.IsZero(), ": "+s.unit.exact(s.unit.of(root.Pending))+" pending")
			labels = append(labels, option{root.Partition, cmp.Or(root.Partition, "No label") + waits})
		}
	}
	return g.Group{
		g.If(s.Search != "" || max(len(s.queues), len(s.step.Apps), len(s.step.Nodes)) >= searchFrom,
			h.Input(h.Type("search"), id("search", ""), h.Class("yl-search"), h.Data("action", "view.search"), h.Value(s.typed),
				h.Placeholder("Find a queue or app"), h.Aria("label", "Find a queue, app, user or node"))),
		choice("Partition", "view.partition", s.Partition, labels),
		choice("Unit", "view.resource", s.unit.key, units),
	}
}

// visibleTree is what folding and search leave of the tree.
type visibleTree struct {
	queues []*report.Queue
	folded map[string]bool
}

func (s *scene) unfolded() visibleTree {
	if s.Search != "" {
		return visibleTree{queues: s.foundQueues()}
	}
	tree := visibleTree{folded: map[string]bool{}}
	open := openDepth(s.queues)
	hiddenBelow := -1
	for _, q := range s.queues {
		if hiddenBelow >= 0 && depth(q) > hiddenBelow {
			continue
		}
		hiddenBelow = -1
		tree.queues = append(tree.queues, q)
		foldedByDefault := depth(q) >= open
		if !q.Leaf && foldedByDefault != s.Flipped[q.Path] {
			tree.folded[q.Path] = true
			hiddenBelow = depth(q)
		}
	}
	return tree
}

// openDepth is how many levels below the root fit on one page. The first level always shows.
func openDepth(queues []*report.Queue) int {
	atDepth := map[int]int{}
	for _, q := range queues {
		atDepth[depth(q)]++
	}
	open, count := 1, atDepth[0]+atDepth[1]
	for atDepth[open+1] > 0 && count+atDepth[open+1] <= queuesPerPage {
		open++
		count += atDepth[open]
	}
	return open
}

// foundQueues lists the queues that match the search or hold an app that does, with their ancestors.
func (s *scene) foundQueues() []*report.Queue {
	wanted := map[string]bool{}
	want := func(path string) {
		for path != "" && !wanted[path] {
			wanted[path] = true
			path = scenario.ParentPath(path)
		}
	}
	for _, q := range s.queues {
		if s.found(q.Path) {
			want(q.Path)
		}
	}
	for _, app := range s.step.Apps {
		if s.found(app.Name, app.User) {
			want(app.Queue)
		}
	}
	return slices.DeleteFunc(slices.Clone(s.queues), func(q *report.Queue) bool { return !wanted[q.Path] })
}

// baseQueues indexes the baseline's queues in the chosen partition by path.
func (s *scene) baseQueues() map[string]*report.Queue {
	index := map[string]*report.Queue{}
	if s.base != nil {
		for _, q := range inPartition(s.base, s.Partition) {
			index[q.Path] = q
		}
	}
	return index
}

// queueScale holds every bar of this run and of the baseline. Only pending may run off it.
func (s *scene) queueScale() int64 {
	var scale int64
	queues := s.queues
	if s.base != nil {
		queues = slices.Concat(queues, inPartition(s.base, s.Partition))
	}
	for _, q := range queues {
		scale = max(scale, s.unit.of(q.Max), s.unit.of(q.Used), s.unit.of(guaranteedFigure.amount(q)))
	}
	return scale
}

func (s *scene) queueRows(shown []*report.Queue, folded map[string]bool) g.Node {
	if len(shown) == 0 {
		return empty("No queue matches the search.")
	}
	figures := headline(s.queues, s.Phase == string(reason.Extras))
	scale := s.queueScale()
	base := s.baseQueues()
	var heads, body g.Group
	for _, f := range figures {
		heads = append(heads, s.queueHead(f))
	}
	longest := 0
	for _, q := range shown {
		longest = max(longest, len(scenario.ShortName(q.Path))+2*depth(q))
		was := base[q.Path]
		body = append(body, s.row("queues", queueSubject(q), when(!q.Leaf, "is-parent"),
			s.nameCell(queueSubject(q), scenario.ShortName(q.Path), s.branch(q, folded), nil),
			plotCell(s.bar("", scale, s.bullet(q, scale)),
				g.Iff(was != nil, func() g.Node { return s.bar("yl-ghost", scale, s.bullet(was, scale)) })),
			g.Map(figures, func(f *queueFigure) g.Node { return s.queueCell(f, q, was) }),
			noteCell(s.queueNotes(q)),
		))
	}
	return g.Group{
		h.SVG(h.Class("yl-defs"), h.Width("0"), h.Height("0"), h.Aria("hidden", "true"), patterns(h.Class("yl-stripe"), h.Class("yl-hatch"))),
		rows("Queues", joined(" ", "is-wrapping", when(len(figures) > 5, "has-extras"), namesClass(longest)),
			"Queue", s.unit.axis(scale), heads, body),
		s.legendOf(s.queueKeys()),
	}
}

// queueHead lets the names of the two extras break at a soft hyphen, since on one line they would crowd the bars out.
func (s *scene) queueHead(f *queueFigure) g.Node {
	label := strings.Replace(f.title, "able", "\u00adable", 1)
	return headAs(termAs(f.title, g.Text(label)), joined(" ", s.lit(f.phase), f.width()))
}

// width is the class of a column whose heading needs more room than its numbers do.
func (f *queueFigure) width() string {
	switch f {
	case guaranteedFigure, shareFigure, minFigure, maxFigure:
		return "is-wide"
	case untouchableFigure, preemptableFigure:
		return "is-extra"
	case pendingFigure:
		return "is-medium"
	}
	return ""
}

// deepestIndent keeps the names of a very deep tree in view.
const deepestIndent = 6

func (s *scene) branch(q *report.Queue, folded map[string]bool) g.Node {
	nodes := slices.Repeat(g.Group{h.Span(h.Class("yl-indent"))}, min(max(depth(q)-1, 0), deepestIndent))
	switch {
	case depth(q) == 0:
		return nil
	case q.Leaf || folded == nil:
		return append(nodes, h.Span(h.Class("yl-fold")))
	}
	return append(nodes, widget.Button("yl-fold", "view.fold", "", q.Path,
		widget.State("expanded", !folded[q.Path]), h.Aria("label", "Children of "+q.Path)))
}

func (s *scene) queueCell(f *queueFigure, q, was *report.Queue) g.Node {
	cell := s.unit.cell(queueSubject(q).With(f.field), f.amount(q))
	cell.phase = f.phase
	cell.width = f.width()
	cell.taken = f == takeFigure && s.unit.of(f.amount(q)) > 0
	if f == usedFigure && s.unit.of(takenNow(q)) > 0 {
		cell.before = s.unit.figure(s.unit.of(q.UsedBefore))
	}
	if was != nil && f.of(was) != nil {
		cell.was = s.unit.figure(s.unit.of(f.amount(was)))
	}
	return s.figureCell(cell)
}

func (s *scene) queueNotes(q *report.Queue) g.Group {
	var notes g.Group
	if p := q.Preemption; p != nil && p.PreemptionDisabled && writtenOn(p.PreemptionSetting, q) {
		notes = append(notes, s.subjectButton(queueSubject(q).With("preemptionDisabled"), tag("", "preemption disabled")))
	}
	if intra := intraQueueText(q, s.intraQueueOn); intra != "" {
		notes = append(notes, s.subjectButton(queueSubject(q).With("intraQueuePreemptionDisabled"), tag("", "intra-queue preemption "+intra)))
	}
	if s.isPromisedTwice(q) {
		notes = append(notes, s.subjectButton(queueSubject(q).With("ideal"),
			g.Text("with no guarantee it is offered room that its siblings have taken, as in Hadoop")))
	}
	if q.Fair == nil {
		return notes
	}
	if !q.Preemptable && q.Leaf {
		notes = append(notes, s.subjectButton(queueSubject(q).With("preemptable"), tag("", "cannot be preempted")))
	}
	notes = append(notes, s.starvationNotes(queueSubject(q), q.Starvation)...)
	return notes
}

// usesIntraQueue reports whether intra-queue preemption is on for any queue, or turned off for one by its own switch.
func usesIntraQueue(queues []*report.Queue) bool {
	return slices.ContainsFunc(queues, func(q *report.Queue) bool {
		if q.Preemption == nil {
			return false
		}
		cause := q.IntraQueuePreemptionSetting
		byOwnSwitch := cause != nil && cause.Queue != "" && !q.PreemptionDisabled
		return !q.IntraQueuePreemptionDisabled || byOwnSwitch
	})
}

// intraQueueText words a queue's intra-queue flag, for a leaf or for the parent that sets it, in a cluster that uses it.
func intraQueueText(q *report.Queue, inUse bool) string {
	if !inUse || q.Preemption == nil {
		return ""
	}
	cause := q.IntraQueuePreemptionSetting
	if !q.Leaf && !writtenOn(cause, q) {
		return ""
	}
	text := phrase.Enabled(!q.IntraQueuePreemptionDisabled)
	if cause != nil && cause.Origin == report.Inherited && cause.At.Line > 0 {
		text += ", inherited from " + cause.From
	}
	return text
}

// isPromisedTwice reports whether a queue with no guarantee takes its siblings' ideal shares past their parent's.
// Hadoop offers such a queue what was left after the first offer to the others, and not after the last.
func (s *scene) isPromisedTwice(q *report.Queue) bool {
	if q.Preemption == nil || q.Ideal.Memory == 0 || !guaranteedFigure.amount(q).IsZero() {
		return false
	}
	parent := scenario.ParentPath(q.Path)
	var excess int64
	for _, other := range s.queues {
		if other.Path == parent {
			excess -= idealFigure.amount(other).Memory
		} else if scenario.ParentPath(other.Path) == parent {
			excess += idealFigure.amount(other).Memory
		}
	}
	return parent != "" && excess > 0
}

// writtenOn reports whether the queue has a value of its own for a setting.
func writtenOn(setting *report.Setting, q *report.Queue) bool {
	return setting != nil && setting.Origin == report.Written && setting.Queue == q.Path
}

func (s *scene) legendOf(keys []legendKey) g.Node {
	return legend(g.Map(keys, func(k legendKey) g.Node { return key(s.sample(k.shape), termAs(k.term, g.Text(k.label))) }), s.baselineKey())
}

func (s *scene) baselineKey() g.Node {
	sample := h.SVG(h.Width("16"), h.Height("5"), h.Aria("hidden", "true"), g.El("rect", h.Class("yl-baseline"), h.Width("16"), h.Height("5")))
	return g.If(s.base != nil, key(sample, Term("baseline")))
}
