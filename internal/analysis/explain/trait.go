package explain

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// trait explains a field of a queue that is not an amount.
func (q *inquiry) trait(queue *report.Queue, about subject.Subject) {
	own := ofQueue(queue.Path, queue.Partition)
	switch p, f := queue.Preemption, queue.Fair; {
	case p != nil && about.Figure == "preemptionDisabled":
		q.flag("Preemption", about, !p.PreemptionDisabled, p.PreemptionSetting)
	case p != nil && about.Figure == "intraQueuePreemptionDisabled":
		q.flag("Intra-queue preemption", about, !p.IntraQueuePreemptionDisabled, p.IntraQueuePreemptionSetting)
	case f == nil:
		return
	case about.Figure == "preemptable":
		q.flag("Preemption", about, f.Preemptable, nil)
		q.settingOf(queue.Path, "allowPreemptionFrom")
	case about.Figure == "weight":
		q.say("%s has weight %v among its siblings.", about.Name, f.Weight)
		q.settingOf(queue.Path, "weight")
	case about.Figure == "policy":
		q.say("%s divides its share by the %s policy.", about.Name, f.Policy)
		q.settingOf(queue.Path, "schedulingPolicy")
	case about.Figure == "runnableApps":
		q.say("%s has %s that the limits on running apps let through.", about.Name, phrase.Plural(f.RunnableApps, "app"))
		q.add("Who waits under them", q.blocked(queue.Path, report.MaxRunningApps))
	case about.Figure == "starvation":
		q.starvation(about.Name, own)
		q.add("Its apps", q.now(explaining(about.Figure).and(func(d *report.Decision) bool { return d.Queue == queue.Path })))
	}
	q.add("What follows", q.now(own.and(explaining(about.Figure)).or(func(d *report.Decision) bool {
		return slices.ContainsFunc(d.Settings, func(s *report.Setting) bool { return len(q.Settings) > 0 && *s == *q.Settings[0] })
	})))
}

func (q *inquiry) flag(what string, about subject.Subject, on bool, setting *report.Setting) {
	q.say("%s is %s in %s.", what, phrase.Enabled(on), about.Name)
	if setting != nil {
		q.Settings = []*report.Setting{setting}
	}
}

// settingOf adds a queue's element of the allocation file to the answer, if a decision of the step names it.
func (q *inquiry) settingOf(queue, element string) {
	for _, d := range q.step.Decisions {
		if i := slices.IndexFunc(d.Settings, func(s *report.Setting) bool { return s.Key == element && s.Queue == queue }); i >= 0 {
			q.Settings = d.Settings[i : i+1]
			return
		}
	}
}

func (q *inquiry) starvation(name string, own filter) {
	about := own.and(explaining("starvation"))
	q.lead(q.now(about.and(ofKind(reason.Starved))))
	q.lead(q.now(about))
	q.lead(q.now(ofCluster.and(ofKind(reason.Spared)).and(inPhase(reason.Snapshot))))
	q.say("%s is not starved.", name)
}
