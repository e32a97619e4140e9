package view

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

const limitsPerPage = 12

// amLimit is one limit on AMs, in one resource.
type amLimit struct {
	report.AMShare
	of    subject.Subject
	label string
	unit  unit
}

func (l *amLimit) key() string { return l.of.String() + "/" + when(!l.unit.isMemory(), l.unit.key) }

// binds reports whether this is the limit, and the resource, that holds the next AM back.
func (l *amLimit) binds() bool { return l.Binds && l.unit.of(l.Used.Add(l.Next)) > l.unit.of(l.Limit) }

// amLimits lists the limits that an AM runs or waits under: the cluster's, then each leaf's and its users'.
func amLimits(step *report.Step, memory unit) []*amLimit {
	var limits []*amLimit
	add := func(share report.AMShare, of subject.Subject, label string) {
		if share.Used.IsZero() && share.NextApp == "" {
			return
		}
		limits = append(limits, &amLimit{share, of, label, memory})
		// Where vcores are plentiful, their row would only repeat the one above.
		if l := (&amLimit{share, of, label, vcores}); share.CountsVCores && (step.Cluster.CountsVCores || l.binds()) {
			limits = append(limits, l)
		}
		// Few AMs need a further resource.
		for _, u := range furtherUnits(share.Used.Add(share.Next)) {
			limits = append(limits, &amLimit{share, of, label, u})
		}
	}
	if share := step.Cluster.AMLimit; share != nil {
		add(*share, subject.Subject{Kind: subject.Cluster}, "cluster")
	}
	for _, q := range step.Queues {
		for _, share := range q.AMShares {
			switch {
			case share.User == "":
				add(share, queueSubject(q), belowRoot(q.Name()))
			case share.Binds || len(q.AMShares) > 2:
				add(share, userSubject(q, share.User), share.User+" in "+scenario.ShortName(q.Path))
			}
		}
	}
	return limits
}

func (s *scene) memoryUnit() unit {
	if !s.unit.isMemory() {
		return unitsOf(s.step.Cluster)[0]
	}
	return s.unit
}

// shownLimits picks a page of the limits that match the search, those that bind first.
func (s *scene) shownLimits() (shown []*amLimit, matching int) {
	limits := slices.DeleteFunc(amLimits(s.step, s.memoryUnit()), func(l *amLimit) bool { return !s.found(l.of.Name, l.NextApp) })
	return foremost(limits, s.rows("am", limitsPerPage), func(l *amLimit) int { return firstTrue(l.Binds) }), len(limits)
}

// baseLimits indexes the baseline's limits, and finds for each resource a scale that holds both runs.
func (s *scene) baseLimits(limits []*amLimit) (base map[string]*amLimit, scales map[unit]int64) {
	base = map[string]*amLimit{}
	scales = map[unit]int64{}
	if s.base != nil {
		for _, l := range amLimits(s.base, s.memoryUnit()) {
			base[l.key()] = l
		}
	}
	for _, l := range limits {
		for _, drawn := range []*amLimit{l, base[l.key()]} {
			if drawn != nil {
				scales[l.unit] = max(scales[l.unit], l.unit.of(drawn.Limit), l.unit.of(drawn.Used.Add(drawn.Next)))
			}
		}
	}
	return base, scales
}

// amChart draws what application masters hold against each limit. It is nil where no AM runs or waits.
func (s *scene) amChart() g.Node {
	shown, matching := s.shownLimits()
	if len(shown) == 0 {
		return nil
	}
	return s.frame(chart{
		name: "am", title: "AM share",
		note:    g.Group{Term("AMs"), g.Text(" in " + s.memoryUnit().label)},
		drawing: func() g.Node { return s.amRows(shown) },
		table:   func() table.Table { return amTable(shown) },
		footer:  s.more("am", len(shown), matching, "limit"),
	})
}

var limitKeys = []legendKey{{held, "", "running AMs"}, {refused, "", "the next AM, held back"}, {tick, "AM limit", "limit"}}

func (s *scene) amRows(limits []*amLimit) g.Node {
	base, scales := s.baseLimits(limits)
	longest := 0
	for _, l := range limits {
		longest = max(longest, len(l.title())-2)
	}
	body := g.Map(limits, func(l *amLimit) g.Node { return s.amRow(l, base[l.key()], scales[l.unit]) })
	return g.Group{
		rows("AM share", joined(" ", "is-wrapping", namesClass(longest)), "Limit on", nil, s.heads("Running", "Next AM", "AM limit"), body),
		s.legendOf(limitKeys),
	}
}

func (l *amLimit) title() string { return l.label + when(!l.unit.isMemory(), ", "+l.unit.label) }

// excess is the sum that passes the limit, to the megabyte.
func (l *amLimit) excess() string {
	return l.unit.exact(l.unit.of(l.Used)) + " + " + l.unit.exact(l.unit.of(l.Next)) + " is more than " + l.unit.exact(l.unit.of(l.Limit))
}

func (l *amLimit) marks() []mark {
	used, limit := l.unit.of(l.Used), l.unit.of(l.Limit)
	next := asked
	if l.binds() {
		next = refused
	}
	return []mark{track.span(0, limit), held.span(0, used), next.span(used, used+l.unit.of(l.Next)), tick.at(limit)}
}

func (s *scene) amRow(l, was *amLimit, scale int64) g.Node {
	used, limit := l.unit.cell(l.of.With("amUsed"), l.Used), l.unit.cell(l.of.With("amLimit"), l.Limit)
	next := l.unit.cell(l.of.With("amLimit"), l.Next)
	if l.NextApp != "" {
		next.of = appSubject(l.NextApp).With("blockedBy")
		next.taken = l.binds()
	}
	var ghost g.Node
	if was != nil {
		used.was = l.unit.figure(l.unit.of(was.Used))
		limit.was = l.unit.figure(l.unit.of(was.Limit))
		ghost = s.bar("yl-ghost", scale, was.marks())
	}
	var notes g.Group
	if l.binds() {
		notes = g.Group{s.subjectButton(next.of, tag("warn", "holds "+l.NextApp+" back")), h.Span(g.Text(l.excess()))}
	}
	return s.row("am"+when(!l.unit.isMemory(), "-"+l.unit.key), l.of, "",
		s.nameCell(l.of, l.title(), nil, nil),
		plotCell(s.bar("", scale, l.marks()), ghost),
		s.figureCell(used), s.figureCell(next), s.figureCell(limit), noteCell(notes))
}
