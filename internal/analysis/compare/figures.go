package compare

import (
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// figureList gathers the figures of one step.
type figureList struct {
	all    []figure
	about  subject.Subject
	vcores bool
	// total is the cluster's size, whose further resources each amount gets a figure for.
	total resource.Amount
	// scheduler is set while figures are added that only one scheduler has.
	scheduler string
}

func (l *figureList) add(field, label string, unit Unit, value any) {
	l.all = append(l.all, figure{l.about.With(field), label, unit, value, l.scheduler})
}

func (l *figureList) amount(field, label string, a resource.Amount) {
	l.add(field, label, Megabytes, a.Memory)
	if l.vcores {
		l.add(field, label+", vcores", Count, a.VCores)
	}
	for kind := range l.total.Resources.All() {
		l.add(field, label+", "+phrase.ResourceName(kind), Count, a.Get(kind))
	}
}

func figures(step *report.Step) []figure {
	l := &figureList{about: subject.Subject{Kind: subject.Cluster}, vcores: step.Cluster.CountsVCores, total: step.Cluster.Total}
	l.amount("total", "total", step.Cluster.Total)
	for _, app := range step.Apps {
		l.app(app)
	}
	for _, q := range step.Queues {
		l.queue(q)
	}
	return l.all
}

// appFigures holds what figureList.app lists, in a form that is quick to compare.
type appFigures struct {
	name, queue                         string
	state                               report.State
	blockedBy                           report.Blocker
	containers, marked, killed, dropped int
}

func appFiguresOf(a *report.App) appFigures {
	return appFigures{a.Name, a.Queue, a.State, a.BlockedBy, a.Containers, a.Marked, a.Killed, a.ReservationsDropped}
}

// ofQueue lists one queue's figures in place of the last ones.
func (l *figureList) ofQueue(q *report.Queue, step *report.Step) []figure {
	l.all = l.all[:0]
	l.vcores = step.Cluster.CountsVCores
	l.total = step.Cluster.Total
	l.queue(q)
	return l.all
}

func (l *figureList) app(app *report.App) {
	l.about = subject.Subject{Kind: subject.App, Name: app.Name}
	l.add("", "state", "", string(app.State))
	l.add("", "queue", "", app.Queue)
	l.add("containers", "containers", Count, int64(app.Containers))
	l.add("marked", "marked", Count, int64(app.Marked))
	l.add("killed", "killed", Count, int64(app.Killed))
	l.add("reservationsDropped", "reservations dropped", Count, int64(app.ReservationsDropped))
	var blocker any
	if app.BlockedBy != "" {
		blocker = string(app.BlockedBy)
	}
	l.add("blockedBy", "blocked by", "", blocker)
}

func (l *figureList) queue(q *report.Queue) {
	l.about = subject.Subject{Kind: subject.Queue, Name: q.Name()}
	l.amount("used", "used", q.Used)
	l.amount("max", "maximum", q.Max)
	if q.Leaf {
		l.amount("pending", "pending", q.Pending)
		l.amount("amUsed", "AM use", q.AMUsed)
	}
	if q.AMLimit != nil {
		l.amount("amLimit", "AM limit", *q.AMLimit)
	}
	if p := q.Preemption; p != nil {
		l.scheduler = "capacity"
		l.amount("guaranteed", "guaranteed", p.Guaranteed)
		if p.PolicyRuns {
			l.amount("ideal", "ideal", p.Ideal)
			l.amount("toBePreempted", "to be preempted", p.ToBePreempted)
			l.amount("untouchableExtra", "untouchable extra", p.UntouchableExtra)
			l.amount("preemptableExtra", "preemptable extra", p.PreemptableExtra)
		}
		l.add("preemptionDisabled", "preemption", "", phrase.Enabled(!p.PreemptionDisabled))
		l.add("intraQueuePreemptionDisabled", "intra-queue preemption", "", phrase.Enabled(!p.IntraQueuePreemptionDisabled))
	}
	if f := q.Fair; f != nil {
		l.scheduler = "fair"
		l.amount("fairShare", "fair share", f.FairShare)
		l.amount("steadyFairShare", "steady fair share", f.SteadyFairShare)
	}
	l.scheduler = ""
}

func timings(careers []*Career) []figure {
	l := &figureList{}
	for _, c := range careers {
		l.about = subject.Subject{Kind: subject.App, Name: c.Name}
		l.add("", "starts", Millis, c.StartMs)
		l.add("", "finishes", Millis, c.FinishMs)
	}
	return l.all
}
