package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// ofQueue passes the decisions about a queue itself, as against one of its apps or users.
func ofQueue(path, partition string) filter {
	return func(d *report.Decision) bool {
		return d.Queue == path && d.Partition == partition && d.App == "" && d.User == ""
	}
}

func childOf(path, partition string) filter {
	return func(d *report.Decision) bool {
		return scenario.ParentPath(d.Queue) == path && ofQueue(d.Queue, partition)(d)
	}
}

func (q *inquiry) queue(about subject.Subject) bool {
	i := slices.IndexFunc(q.step.Queues, func(queue *report.Queue) bool { return queue.Name() == about.Name })
	if i < 0 {
		return false
	}
	queue := q.step.Queues[i]
	if about.Figure != "" {
		q.queueFigure(queue, about)
		return true
	}
	own := ofQueue(queue.Path, queue.Partition)
	inside := filter(func(d *report.Decision) bool { return d.Queue == queue.Path && d.Partition == queue.Partition })
	taken := q.now(inside.and(preempting))
	var amounts []Entry
	if len(taken) > 0 {
		amounts = q.now(own.and(inPhase(reason.Amount)).and(ofKind(reason.Computed)))
	}
	q.lead(newestFirst(amounts))
	q.lead(q.now(own.and(ofKind(reason.Starved))))
	q.say("%s.", q.balance(queue, about.Name))
	q.add("What is taken from it", amounts, taken)
	q.nameOrder(q.now(inside.and(ofKind(reason.Selected))))
	q.add("Why its apps wait", q.now(inside.and(ofKind(reason.Blocked))))
	if queue.Leaf && !queue.Pending.IsZero() && len(taken) == 0 {
		q.relief(queue.Path, "")
	}
	q.add(sparing(len(taken) > 0), q.now(ofKind(reason.Spared).and(inside.or(ofCluster))))
	q.add("Its figures", q.now(own))
	return true
}

// balance sets a queue's use against what it is due.
func (q *inquiry) balance(queue *report.Queue, name string) string {
	text := name + " uses " + q.amount(queue.Used)
	switch {
	case queue.Preemption != nil:
		text += " against a guarantee of " + q.amount(queue.Guaranteed)
	case queue.Fair != nil:
		text += " against a fair share of " + q.amount(queue.FairShare)
	}
	if queue.Pending.IsZero() {
		return text + ", and asks for no more"
	}
	return text + ", and asks for " + q.amount(queue.Pending) + " more"
}

// amount words an amount in the resources that the cluster shares.
func (q *inquiry) amount(a resource.Amount) string {
	if q.step.Cluster.CountsVCores {
		return phrase.Memory(a.Memory) + " / " + phrase.Plural(a.VCores, "vcore") + phrase.Further(a, " / ")
	}
	return phrase.Memory(a.Memory) + phrase.Further(a, " / ")
}

func (q *inquiry) user(about subject.Subject) bool {
	queue, name, _ := strings.Cut(about.Name, "/")
	path, partition, _ := strings.Cut(queue, "@")
	apps := map[string]bool{}
	for _, app := range q.step.Apps {
		if app.Queue == path && app.User == name {
			apps[app.Name] = true
			q.part(subject.App, app.Name, "used", app.Used)
		}
	}
	own := filter(func(d *report.Decision) bool { return d.User == name && d.Queue == path && d.Partition == partition })
	if about.Figure != "used" {
		q.lead(newestFirst(q.now(own.and(explaining(cmp.Or(about.Figure, "limit"))).and(ofApp("")))))
	}
	q.say("%s has %s in %s.", name, phrase.Plural(len(apps), "app"), queue)
	q.add("Why their apps wait", q.now(ofKind(reason.Blocked).and(func(d *report.Decision) bool { return apps[d.App] })))
	q.add("Their limits", q.now(own))
	return len(apps) > 0
}

func (q *inquiry) node(about subject.Subject) bool {
	i := slices.IndexFunc(q.step.Nodes, func(n *report.Node) bool { return n.Name == about.Name })
	if i < 0 {
		return false
	}
	node, reserved := q.step.Nodes[i], ""
	if node.ReservedFor != "" {
		reserved = ", and is reserved for " + node.ReservedFor
	}
	q.say("%s has %s of its %s in use%s.", node.Name, q.amount(node.Used), q.amount(node.Total), reserved)
	q.add("Decisions about it", q.now(func(d *report.Decision) bool { return d.Node == node.Name }))
	q.add("Why the app that reserved it waits", q.now(ofKind(reason.Blocked).and(ofApp(node.ReservedFor))))
	return true
}

func (q *inquiry) cluster(about subject.Subject) bool {
	c := q.step.Cluster
	switch about.Figure {
	case "":
		q.say("%s", Headline(q.run, q.index))
		q.add("What is preempted", q.now(preempting))
		q.add("Why apps wait", q.now(ofKind(reason.Blocked, reason.Rejected)))
		q.add("Who is owed room", q.now(ofKind(reason.Starved)))
		q.add("What is spared, and why", q.now(ofKind(reason.Spared)))
	case "total":
		q.say("The cluster has %s in all.", q.amount(c.Total))
	case "used", "amUsed":
		q.queueFigure(q.step.Queues[0], subject.Subject{Kind: subject.Queue, Name: "root", Figure: about.Figure})
	case "amLimit":
		limit := explaining("amLimit").and(ofCluster)
		q.lead(q.now(limit))
		if c.AMLimit != nil {
			q.say("All AMs together may hold %s.", q.amount(c.AMLimit.Limit))
		}
		q.add("Who waits under it", q.blocked("", report.ClusterAMShare))
	}
	return true
}

// blocked lists why the apps of a queue, or of all queues, wait on one of these limits.
func (q *inquiry) blocked(queue string, limits ...report.Blocker) []Entry {
	held := map[string]bool{}
	for _, app := range q.step.Apps {
		held[app.Name] = slices.Contains(limits, app.BlockedBy) && (queue == "" || strings.HasPrefix(app.Queue+".", queue+"."))
	}
	return q.now(ofKind(reason.Blocked).and(func(d *report.Decision) bool { return held[d.App] }))
}
