package paste

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// otherUser owns the apps that are made up, so that they count against no limit of a named user's.
const otherUser = "someone-else"

func (a *appReport) isRunning() bool {
	if a.wait != nil {
		return a.wait.cause == placed
	}
	return isAny(a.fields[state], "RUNNING")
}

func (a *appReport) user() string {
	if a.wait != nil && a.wait.cause == userRunningApps {
		return cmp.Or(a.wait.subject, a.fields[appUser], "user")
	}
	return cmp.Or(a.fields[appUser], "user")
}

// name ends with the id's last number, as for an app of a reply.
func (a *appReport) name() string {
	if !strings.HasPrefix(a.id, appPrefix) {
		return "your-app"
	}
	const longest = 32
	name := []rune(cmp.Or(a.fields[appName], "app"))
	return string(name[:min(len(name), longest)]) + a.id[strings.LastIndex(a.id, "_"):]
}

// addListedApps plans the apps that the ticket names. The AMs of those that run get their sizes later.
func (p *planner) addListedApps() {
	for _, q := range p.queues {
		for _, a := range q.apps {
			app := &App{Name: a.name(), Queue: q.path, User: a.user(), Count: 1, Priority: a.whole(appPriority), At: a.at}
			if a.isRunning() {
				app.IsRunning = true
				app.Label = q.partition()
				q.running = append(q.running, app)
				p.Apps = append(p.Apps, app)
			} else {
				p.addWaiting(app, a, q)
			}
			if app.Priority > 0 {
				p.allowPriority(app.Priority)
			}
			if a.wait != nil && a.wait.cause == placed {
				p.problems.Warn(report.Note, a.wait.at, "the scheduler does not hold this app back: its AM has a container, or needs none; "+
					"if it stays ACCEPTED, the AM's own log says why")
			}
		}
	}
}

func (p *planner) addWaiting(app *App, a *appReport, q *queue) {
	d := cmp.Or(a.wait, q.wait)
	switch {
	case d == nil:
		p.problems.Warn(report.Note, a.at, "the text does not say why an app waits, so it may start here; add the Diagnostics of yarn application -status")
	case d.skipped != "":
		p.problems.Warn(report.Unmodelled, d.at, "a node was passed over for this AM (%s), which is not modelled", d.skipped)
	}
	if d != nil {
		app.AM = d.request
		app.Label = d.partition
	}
	p.waiting = append(p.waiting, app)
}

// allowPriority raises the cluster's maximum: a priority is shown after it has been cut to that.
func (p *planner) allowPriority(priority int64) {
	const key = "yarn.cluster.max-application-priority"
	p.setSite(key, "0")
	for i, s := range p.Site {
		if most, _ := number(s.Value); s.Key == key && int64(most) < priority {
			p.Site[i].Value = digits(priority)
		}
	}
}

// sizeOtherAMs sizes the AMs that are still without a size. used gives what a queue is known to hold, or zero.
func (p *planner) sizeOtherAMs(used func(*queue) resource.Amount) {
	usual := resource.Of(p.roundUp(usualAM.Memory), 1)
	size := func(app *App, most int64) {
		if app.AM.Memory == 0 {
			app.AM = resource.Of(max(min(usual.Memory, p.roundDown(most)), p.minimum), 1)
			p.assume("an AM whose size is not told has %d MB", app.AM.Memory)
		}
	}
	for _, q := range p.queues {
		for _, app := range q.running {
			if app.AM.Memory == 0 {
				size(app, cmp.Or(used(q).Memory/int64(len(q.running)), usual.Memory))
				q.held = q.held.Add(app.AM)
			}
		}
	}
	for _, app := range p.waiting {
		size(app, cmp.Or(p.sizes[app.Label].Memory, usual.Memory))
	}
}

// addRunning makes up apps that hold nothing but their AMs.
func (p *planner) addRunning(q *queue, user string, ams Containers) {
	if ams.Count <= 0 {
		return
	}
	app := &App{Name: "running", Queue: q.path, User: user, Label: q.partition(), Count: ams.Count, AM: ams.Size, IsRunning: true, At: p.At}
	q.running = append(q.running, app)
	q.held = q.held.Add(ams.Size.Times(int(ams.Count)))
	p.Apps = append(p.Apps, app)
}

// fill brings what a queue holds in a partition up to an amount. It goes to the apps that the ticket lists as running,
// in like parts, and else to one that is made up.
func (p *planner) fill(q *queue, label string, target resource.Amount) {
	missing := p.roundDown(target.Memory - q.held.Memory)
	if missing <= 0 {
		return
	}
	total := p.sizes[label]
	vcores := target.VCores - q.held.VCores
	if target.VCores == 0 {
		vcores = int64(float64(total.VCores) * float64(missing) / float64(max(total.Memory, 1)))
	}
	rest := resource.Of(missing, max(vcores, 1))
	q.held = q.held.Add(rest)
	holders := slices.DeleteFunc(slices.Clone(q.running), func(a *App) bool { return a.User == otherUser || a.Count > 1 })
	if len(holders) == 0 && len(q.running) > 0 {
		holders = []*App{p.oneOf(q.running[len(q.running)-1])}
	}
	if len(holders) == 0 {
		holder := &App{Name: q.name() + "-load", Queue: q.path, User: otherUser, Label: label, Count: 1, IsRunning: true, At: q.at}
		holders = []*App{holder}
		p.Apps = append(p.Apps, holder)
	}
	p.assume("what a queue holds is in like containers that run for ever")
	for _, part := range p.divide(rest, int64(len(holders))) {
		for range part.Count {
			holders[0].Holds = append(holders[0].Holds, p.divide(part.Size, p.containersIn(part.Size))...)
			holders = holders[1:]
		}
	}
}

// oneOf takes one app out of a group of like ones. A further app would add to the queue's AM use, even an unmanaged one.
func (p *planner) oneOf(group *App) *App {
	if group.Count == 1 {
		return group
	}
	one := *group
	one.Count = 1
	group.Count--
	p.Apps = append(p.Apps, &one)
	return &one
}

// containersIn keeps containers small, so that they fill nodes of any size. Where vcores count, each has one or more.
func (p *planner) containersIn(total resource.Amount) int64 {
	if p.countsVCores || p.Fair {
		return total.VCores
	}
	return total.Memory / max(p.minimum, p.roundDown(1024))
}

// divide cuts an amount into at most count parts, as alike as the minimum allocation allows.
func (p *planner) divide(total resource.Amount, count int64) (parts []Containers) {
	units := total.Memory / p.minimum
	count = min(max(count, 1), units)
	if count == 0 {
		return nil
	}
	// The parts below these indexes take what is left over.
	moreMemory := units % count
	moreVCores := total.VCores % count
	from := int64(0)
	for _, to := range []int64{min(moreMemory, moreVCores), max(moreMemory, moreVCores), count} {
		size := resource.Of(units/count*p.minimum, total.VCores/count)
		if from < moreMemory {
			size.Memory += p.minimum
		}
		if from < moreVCores {
			size.VCores++
		}
		size.VCores = max(size.VCores, 1)
		if last := len(parts) - 1; last >= 0 && parts[last].Size.Sub(size).IsZero() {
			parts[last].Count += to - from
		} else if to > from {
			parts = append(parts, Containers{to - from, size})
		}
		from = to
	}
	return parts
}

// held is what all queues hold in a partition.
func (p *planner) held(label string) (sum resource.Amount) {
	for _, q := range p.queues {
		if q.partition() == label {
			sum = sum.Add(q.held)
		}
	}
	return sum
}

// fillAllocated gives out what the nodes hold beyond what the queues are known to. isKnown tells those queues.
func (p *planner) fillAllocated(isKnown func(*queue) bool) {
	allocated, _ := p.ticket.allocated()
	rest := allocated.Sub(p.held(""))
	if rest.Memory < p.minimum {
		return
	}
	open := slices.DeleteFunc(p.leaves(), func(q *queue) bool { return isKnown(q) || q.partition() != "" })
	holders := slices.DeleteFunc(slices.Clone(open), func(q *queue) bool { return len(q.running) == 0 })
	if len(holders) == 0 && len(open) == 1 {
		holders = open
	}
	if len(holders) == 0 {
		p.problems.Warn(report.Note, p.At, "the nodes hold %d MB that the text puts in no queue, so it is left out; add yarn application -list", rest.Memory)
		return
	}
	if len(holders) > 1 {
		p.assume("the queues with running apps have like parts of what the nodes hold")
	}
	for _, part := range p.divide(rest.NonNegative(), int64(len(holders))) {
		for range part.Count {
			p.fill(holders[0], "", holders[0].held.Add(part.Size))
			holders = holders[1:]
		}
	}
}
