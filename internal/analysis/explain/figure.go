package explain

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// figure is an amount that a queue may have, by its name in the report.
type figure struct {
	label string
	value resource.Amount
	// total says that the figure adds up those of the queue's children or apps.
	total bool
}

var policyFigures = []string{"ideal", "toBePreempted", "untouchableExtra", "preemptableExtra"}

func figuresOf(queue *report.Queue) map[string]figure {
	all := map[string]figure{
		"used": {"usage", queue.Used, true}, "pending": {"pending demand", queue.Pending, true},
		"reserved": {"reserved room", queue.Reserved, true}, "amUsed": {"AM use", queue.AMUsed, true},
		"max": {"maximum", queue.Max, false},
	}
	if queue.AMLimit != nil {
		all["amLimit"] = figure{"AM limit", *queue.AMLimit, false}
	}
	if p := queue.Preemption; p != nil {
		all["guaranteed"] = figure{"guarantee", p.Guaranteed, false}
		all["ideal"] = figure{"ideal share", p.Ideal, false}
		all["toBePreempted"] = figure{"amount to be preempted", p.ToBePreempted, false}
		all["untouchableExtra"] = figure{"untouchable extra", p.UntouchableExtra, false}
		all["preemptableExtra"] = figure{"preemptable extra", p.PreemptableExtra, false}
	}
	if f := queue.Fair; f != nil {
		all["fairShare"] = figure{"fair share", f.FairShare, false}
		all["steadyFairShare"] = figure{"steady fair share", f.SteadyFairShare, false}
		all["demand"] = figure{"demand", f.Demand, true}
		all["min"] = figure{"minimum", f.Min, false}
	}
	return all
}

func (q *inquiry) queueFigure(queue *report.Queue, about subject.Subject) {
	f, ok := figuresOf(queue)[about.Figure]
	if !ok {
		q.trait(queue, about)
		return
	}
	path, partition := queue.Path, queue.Partition
	this := explaining(about.Figure)
	own := q.now(ofQueue(path, partition).and(this))
	// Where a figure is worked out more than once in a step, the report holds the last.
	q.lead(newestFirst(own))
	if queue.Preemption != nil && !queue.PolicyRuns && slices.Contains(policyFigures, about.Figure) {
		q.say("The %s of %s is not worked out, because the preemption monitor is off.", f.label, about.Name)
	}
	q.say("The %s of %s is %s.", f.label, about.Name, q.amount(f.value))
	if f.total {
		q.parts(queue, about.Figure)
	}
	switch about.Figure {
	case "ideal":
		q.add("Round by round", q.now(this.and(childOf(scenario.ParentPath(path), partition))))
		q.add("What its parent has to share", newestFirst(q.now(this.and(ofQueue(scenario.ParentPath(path), partition)))))
	case "fairShare", "steadyFairShare":
		q.add("What its siblings get", q.now(this.and(childOf(scenario.ParentPath(path), partition))))
		q.add("What its parent has to share", q.now(this.and(ofQueue(scenario.ParentPath(path), partition))))
	case "untouchableExtra", "preemptableExtra":
		q.add("From its children", q.now(this.and(childOf(path, partition))))
	case "toBePreempted":
		q.add("From there to the containers", q.now(ofQueue(path, partition).and(inPhase(reason.Amount))),
			q.now(ofKind(reason.Selected).and(func(d *report.Decision) bool { return d.Queue == path })))
	case "amLimit", "amUsed":
		q.add("Its limits", q.now(explaining("amLimit").and(ofApp("")).and(func(d *report.Decision) bool { return d.Queue == path && d.Partition == partition })))
		q.add("Who waits under the limit", q.blocked(path, report.QueueAMShare, report.UserAMShare))
	case "min":
		q.settingOf(path, "minResources")
	case "max":
		q.settingOf(path, "maxResources")
		q.add("Who waits under it", q.blocked(path, report.QueueMax))
	case "pending":
		q.add("Why its apps wait", q.now(ofKind(reason.Blocked).and(func(d *report.Decision) bool { return d.Queue == path })))
	}
	q.add("Earlier in this step", own)
	if len(own) == 0 && !f.total {
		q.add("Why it is not worked out", q.now(ofKind(reason.Spared).and(ofCluster).and(inPhase(reason.Snapshot))))
	}
}

// parts lists the children or the apps that have some of a queue's total.
func (q *inquiry) parts(queue *report.Queue, name string) {
	for _, child := range q.step.Queues {
		if scenario.ParentPath(child.Path) == queue.Path && child.Partition == queue.Partition {
			q.part(subject.Queue, child.Name(), name, figuresOf(child)[name].value)
		}
	}
	// An app's figures cover all partitions.
	if q.step.Queues[len(q.step.Queues)-1].Partition != "" {
		return
	}
	for _, app := range q.step.Apps {
		if app.Queue == queue.Path {
			totals := map[string]resource.Amount{"used": app.Used, "pending": app.Pending, "demand": app.Used.Add(app.Pending)}
			q.part(subject.App, app.Name, name, totals[name])
		}
	}
}

func (q *inquiry) part(kind subject.Kind, name, figure string, value resource.Amount) {
	if !value.IsZero() && len(q.Parts) < maxEntries {
		q.Parts = append(q.Parts, Part{subject.Subject{Kind: kind, Name: name, Figure: figure}.String(), name, q.amount(value)})
	}
}
