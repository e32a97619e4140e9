package view

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/phrase"
	"github.com/yarnlab/yarnlab/internal/view/subject"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

const limitsPerPage = 12

// AMShare draws what application masters hold against each of their limits. It is nil where no AM runs or waits.
func AMShare(r *report.Report, o Options) g.Node { return newScene(r, o).amChart() }

// amLimit is one limit on AMs, in one resource.
type amLimit struct {
	report.AMShare
	of    subject.Subject
	label string
	unit  unit
}

func (l *amLimit) key() string { return l.of.String() + "/" + when(l.unit == vcores, "vcores") }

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
	}
	if share := step.Cluster.AMLimit; share != nil {
		add(*share, subject.Subject{Kind: subject.Cluster}, "cluster")
	}
	for _, q := range step.Queues {
		for _, share := range q.AMShares {
			switch {
			case share.User == "":
				add(share, queueSubject(q), belowRoot(queueName(q)))
			case share.Binds || len(q.AMShares) > 2:
				add(share, userSubject(q, share.User), share.User+" in "+shortName(q.Path))
			}
		}
	}
	return limits
}

func (s *scene) memoryUnit() unit {
	if s.unit == vcores {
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
	base, scales = map[string]*amLimit{}, map[unit]int64{}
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

func (s *scene) amChart() g.Node {
	shown, matching := s.shownLimits()
	if len(shown) == 0 {
		return nil
	}
	return s.frame(chart{
		name: "am", title: "AM share",
		note:    g.Group{g.Text("what "), termAs("AM", g.Text("application masters")), g.Text(" hold, in " + s.memoryUnit().label)},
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

func (l *amLimit) title() string { return l.label + when(l.unit == vcores, ", vcores") }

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
		next.of, next.taken = appSubject(l.NextApp).With("blockedBy"), l.binds()
	}
	var ghost g.Node
	if was != nil {
		used.was, limit.was = l.unit.figure(l.unit.of(was.Used)), l.unit.figure(l.unit.of(was.Limit))
		ghost = s.bar("yl-ghost", scale, was.marks())
	}
	var notes g.Group
	if l.binds() {
		notes = g.Group{s.subjectButton(next.of, tag("warn", "holds "+l.NextApp+" back")), h.Span(g.Text(l.excess()))}
	}
	return s.row("am"+when(l.unit == vcores, "-vcores"), l.of, "",
		s.nameCell(l.of, l.title()),
		plotCell(s.bar("", scale, l.marks()), ghost),
		s.figureCell(used), s.figureCell(next), s.figureCell(limit), noteCell(notes))
}

func userSubject(q *report.Queue, user string) subject.Subject {
	return subject.Subject{Kind: subject.User, Name: queueName(q) + "/" + user}
}

// queueUser is one user in one leaf.
type queueUser struct {
	report.User
	queue *report.Queue
}

// notableUsers lists the users of the leaves where user limits matter: several share one, or a limit holds an app back.
func notableUsers(step *report.Step, queues []*report.Queue) []*queueUser {
	limited := map[string]bool{}
	for _, app := range step.Apps {
		if app.BlockedBy == report.UserLimit {
			limited[app.Queue] = true
		}
	}
	var users []*queueUser
	for _, q := range queues {
		if q.Capacity != nil && (len(q.Users) > 1 || limited[q.Path]) {
			for _, user := range q.Users {
				users = append(users, &queueUser{user, q})
			}
		}
	}
	return users
}

func (u *queueUser) label() string { return u.Name + " in " + shortName(u.queue.Path) }

func (s *scene) usersChart() g.Node {
	users := slices.DeleteFunc(notableUsers(s.step, s.queues), func(u *queueUser) bool { return !s.found(u.Name, u.queue.Path) })
	if len(users) == 0 {
		return nil
	}
	shown := users[:min(len(users), s.rows("users", limitsPerPage))]
	return s.frame(chart{
		name: "users", title: "Users", note: g.Text("in " + s.unit.label),
		drawing: func() g.Node { return s.userRows(shown) },
		table:   func() table.Table { return userTable(shown, s.step.Cluster) },
		footer:  s.more("users", len(shown), len(users), "user"),
	})
}

func (s *scene) userRows(users []*queueUser) g.Node {
	scale, base, longest := s.queueScale(), s.baseQueues(), 0
	marks := func(u report.User) []mark {
		return []mark{track.span(0, s.unit.of(u.Limit)), held.span(0, s.unit.of(u.Used)), tick.at(s.unit.of(u.Limit))}
	}
	var body g.Group
	for _, u := range users {
		longest = max(longest, len(u.label())-2)
		of := userSubject(u.queue, u.Name)
		used, limit := s.unit.cell(of.With("used"), u.Used), s.unit.cell(of.With("limit"), u.Limit)
		var ghost g.Node
		if q := base[u.queue.Path]; q != nil && q.Capacity != nil {
			if i := slices.IndexFunc(q.Users, func(was report.User) bool { return was.Name == u.Name }); i >= 0 {
				used.was, limit.was = s.unit.figure(s.unit.of(q.Users[i].Used)), s.unit.figure(s.unit.of(q.Users[i].Limit))
				ghost = s.bar("yl-ghost", scale, marks(q.Users[i]))
			}
		}
		body = append(body, s.row("users", of, "", s.nameCell(of, u.label()),
			plotCell(s.bar("", scale, marks(u.User)), ghost), s.figureCell(used), s.figureCell(limit)))
	}
	return rows("Users", joined(" ", "is-wrapping", namesClass(longest)), "User", s.unit.axis(scale), s.heads("Used", "User limit"), body)
}

// nodesMatter reports whether nodes are more than one pool of room: they differ by label, or one is reserved.
func nodesMatter(nodes []*report.Node) bool {
	return slices.ContainsFunc(nodes, func(n *report.Node) bool { return n.Label != "" || n.ReservedFor != "" })
}

func (s *scene) nodesChart() g.Node {
	all := s.step.Nodes
	if len(all) < 2 && !nodesMatter(all) || !slices.ContainsFunc(all, func(n *report.Node) bool { return !n.Total.IsZero() }) {
		return nil
	}
	if !nodesMatter(all) && s.More["nodes"] == 0 {
		return g.If(!s.Compact, s.frame(chart{
			name: "nodes", title: "Nodes", note: g.Text(phrase.Plural(len(all), "node") + ", " + amountText(s.step.Cluster.Total, s.step.Cluster)),
			tools: tool("view.more", "nodes", "Show nodes"), drawing: func() g.Node { return nil },
		}))
	}
	nodes := slices.DeleteFunc(slices.Clone(all), func(n *report.Node) bool { return !s.found(n.Name, n.Label, n.ReservedFor) })
	shown := foremost(nodes, s.rows("nodes", limitsPerPage), func(n *report.Node) int { return firstTrue(n.ReservedFor != "") })
	return s.frame(chart{
		name: "nodes", title: "Nodes", note: g.Text("in " + s.unit.label),
		drawing: func() g.Node { return s.nodeRows(shown) },
		table:   func() table.Table { return nodeTable(shown, s.step.Cluster) },
		footer:  s.more("nodes", len(shown), len(nodes), "node"),
	})
}

func (s *scene) nodeRows(nodes []*report.Node) g.Node {
	if len(nodes) == 0 {
		return empty("No node matches the search.")
	}
	var scale int64
	longest := 0
	label := func(n *report.Node) string { return strings.TrimSuffix(n.Name+" @"+n.Label, " @") }
	for _, n := range nodes {
		scale, longest = max(scale, s.unit.of(n.Total), s.unit.of(n.Used)), max(longest, len(label(n))-2)
	}
	body := g.Map(nodes, func(n *report.Node) g.Node {
		of := subject.Subject{Kind: subject.Node, Name: n.Name}
		var notes g.Group
		if n.ReservedFor != "" {
			notes = g.Group{h.Span(Term("reserved"), g.Text(" for "), s.subjectButton(appSubject(n.ReservedFor), g.Text(n.ReservedFor)))}
		}
		return s.row("nodes", of, "", s.nameCell(of, label(n)),
			plotCell(s.bar("", scale, []mark{track.span(0, s.unit.of(n.Total)), held.span(0, s.unit.of(n.Used))})),
			s.figureCell(s.unit.cell(of.With("used"), n.Used)), s.figureCell(s.unit.cell(of.With("total"), n.Total)), noteCell(notes))
	})
	return rows("Nodes", namesClass(longest), "Node", s.unit.axis(scale), []g.Node{s.head("In use", ""), s.head("Size", "")}, body)
}
