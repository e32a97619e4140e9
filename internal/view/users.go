package view

import (
	"slices"

	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

func userSubject(q *report.Queue, user string) subject.Subject {
	return subject.Subject{Kind: subject.User, Name: q.Name() + "/" + user}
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
	scale := s.queueScale()
	base := s.baseQueues()
	longest := 0
	marks := func(u report.User) []mark {
		return []mark{track.span(0, s.unit.of(u.Limit)), held.span(0, s.unit.of(u.Used)), tick.at(s.unit.of(u.Limit))}
	}
	var body g.Group
	for _, u := range users {
		longest = max(longest, len(u.Name)+len(scenario.ShortName(u.queue.Path)))
		of := userSubject(u.queue, u.Name)
		used, limit := s.unit.cell(of.With("used"), u.Used), s.unit.cell(of.With("limit"), u.Limit)
		var ghost g.Node
		if q := base[u.queue.Path]; q != nil && q.Capacity != nil {
			if i := slices.IndexFunc(q.Users, func(was report.User) bool { return was.Name == u.Name }); i >= 0 {
				used.was = s.unit.figure(s.unit.of(q.Users[i].Used))
				limit.was = s.unit.figure(s.unit.of(q.Users[i].Limit))
				ghost = s.bar("yl-ghost", scale, marks(q.Users[i]))
			}
		}
		body = append(body, s.row("users", of, "", s.nameCell(of, u.Name, nil, queueAside(u.queue.Path)),
			plotCell(s.bar("", scale, marks(u.User)), ghost), s.figureCell(used), s.figureCell(limit)))
	}
	return rows("Users", joined(" ", "is-wrapping", namesClass(longest)), "User", s.unit.axis(scale), s.heads("Used", "User limit"), body)
}
