package paste

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// queue is one queue of the plan.
type queue struct {
	path     string
	parent   *queue
	children []*queue
	// stated is empty unless the ticket has the queue's report.
	stated fields
	apps   []*appReport
	// wait is the last of its apps' diagnostics that tells of a wait, and waiter that app.
	wait   *diagnostic
	waiter *appReport
	at     report.Position

	// share and maxShare are its parts of its parent, from 0 to 1.
	share, maxShare float64
	// settings are its properties or elements, each a name and a value.
	settings [][2]string
	// running are the apps planned in it that run, and held is all that they hold.
	running []*App
	held    resource.Amount
}

func (q *queue) name() string { return scenario.ShortName(q.path) }

func (q *queue) isLeaf() bool { return len(q.children) == 0 && q.parent != nil }

func (q *queue) set(name, value string) { q.settings = append(q.settings, [2]string{name, value}) }

func (q *queue) absoluteShare() float64 {
	if q.parent == nil {
		return 1
	}
	return q.share * q.parent.absoluteShare()
}

func (q *queue) absoluteMax() float64 {
	if q.parent == nil {
		return 1
	}
	return q.maxShare * q.parent.absoluteMax()
}

// partition is the one that the queue's diagnostic is about.
func (q *queue) partition() string {
	if q.wait == nil {
		return ""
	}
	return q.wait.partition
}

func (q *queue) waitsFor(causes ...cause) bool {
	return q.wait != nil && slices.Contains(causes, q.wait.cause)
}

// mostDiagnosedQueues bounds the queues that are each fitted against all the others.
const mostDiagnosedQueues = 100

// findQueues builds the tree, from the given file or else from the ticket, and puts each app in its queue.
func (p *planner) findQueues() {
	p.root = p.queueAt("root", p.At)
	switch {
	case p.given.HasQueues && p.Fair:
		for _, path := range p.given.Leaves {
			p.queueAt(path, p.At)
		}
	case p.given.HasQueues:
		p.addGivenChildren(p.root)
	}
	for _, stated := range p.ticket.queues {
		if stated.isWhole() {
			q := p.queueNamed(cmp.Or(stated.fields[queuePath], stated.fields[queueName]), stated.at)
			q.stated = stated.fields
			q.at = stated.at
		}
	}
	apps := p.liveApps()
	// The apps that name their queue go first, so that one without a name can join them.
	for _, a := range apps {
		if name := a.queueName(); name != "" {
			p.queueNamed(name, a.at)
		}
	}
	for _, a := range apps {
		q := p.queueOf(a)
		q.apps = append(q.apps, a)
		if a.wait != nil && a.wait.cause != placed {
			if q.wait != nil && q.wait.figures() != a.wait.figures() {
				p.assume("the last diagnostic in %s gives its figures", q.path)
			}
			q.wait = a.wait
			q.waiter = a
		}
	}
	waits := slices.DeleteFunc(slices.Clone(p.queues), func(q *queue) bool { return q.wait == nil })
	if len(waits) > mostDiagnosedQueues {
		p.problems.Refuse(waits[mostDiagnosedQueues].wait.at, "the text has diagnostics of more than the limit of %d queues", mostDiagnosedQueues)
	}
	if len(p.root.children) == 0 {
		p.queueAt("root.default", p.At)
		p.assume("there is one queue")
	}
}

func (a *appReport) queueName() string {
	if a.wait != nil && a.wait.cause == queueRunningApps {
		return cmp.Or(a.fields[appQueue], a.wait.subject)
	}
	return a.fields[appQueue]
}

// liveApps leaves out the apps that have ended, unless the ticket shows why they waited.
func (p *planner) liveApps() (apps []*appReport) {
	ended := 0
	for _, a := range p.ticket.apps {
		switch {
		case a.wait == nil && isAny(a.fields[state], "FINISHED", "FAILED", "KILLED"):
			ended++
		case a.isWhole():
			apps = append(apps, a)
		}
	}
	if ended > 0 {
		p.problems.Warn(report.Note, p.At, "apps that have ended are left out: %d", ended)
	}
	if len(apps) > limit.Apps {
		p.problems.Refuse(apps[limit.Apps].at, "the text has more than the limit of %d apps", limit.Apps)
		return nil
	}
	return apps
}

func (p *planner) queueOf(a *appReport) *queue {
	if name := a.queueName(); name != "" {
		return p.queueNamed(name, a.at)
	}
	q := p.byPath["root.default"]
	if first := slices.IndexFunc(p.queues, (*queue).isLeaf); q == nil && first >= 0 {
		q = p.queues[first]
	}
	if q == nil {
		q = p.queueAt("root.default", a.at)
	}
	p.assume("the app's queue is %s", q.path)
	return q
}

// queueNamed finds a queue by its path or its short name, or adds it.
func (p *planner) queueNamed(name string, at report.Position) *queue {
	if name == "root" || strings.HasPrefix(name, "root.") {
		return p.queueAt(name, at)
	}
	if q := p.byPath[name]; q != nil {
		return q
	}
	if !p.given.HasQueues && !p.Fair && name != "default" && p.byPath["root."+name] == nil {
		p.assume("a queue that is named without its path is a child of root")
	}
	return p.queueAt("root."+name, at)
}

// queueAt finds or adds a queue and those above it. It gives root in place of a path that it refuses.
func (p *planner) queueAt(path string, at report.Position) *queue {
	if q := p.byPath[path]; q != nil {
		return q
	}
	isOdd := strings.Contains(path+".", "..") || strings.ContainsAny(path, `,<>&"`)
	if isOdd || len(path) > limit.Name/2 || strings.Count(path, ".") > limit.QueueDepth {
		p.problems.Refuse(at, "%s is no queue's name", phrase.Quote(strings.TrimPrefix(path, "root.")))
		return p.root
	}
	if len(p.queues) >= limit.Queues {
		p.problems.Refuse(at, "the text has more than the limit of %d queues", limit.Queues)
		return p.root
	}
	q := &queue{path: path, at: at, maxShare: 1}
	if dot := strings.LastIndex(path, "."); dot >= 0 {
		q.parent = p.queueAt(path[:dot], at)
		q.parent.children = append(q.parent.children, q)
	}
	p.byPath[path] = q
	// A short name stands for the first queue that has it. No path is without a dot but root's.
	if p.byPath[q.name()] == nil {
		p.byPath[q.name()] = q
	}
	p.queues = append(p.queues, q)
	return q
}

// addGivenChildren reads the tree of a capacity-scheduler.xml, with the shares that are percentages or weights.
func (p *planner) addGivenChildren(parent *queue) {
	sum := 0.0
	for _, name := range setting.Split(p.given.Properties[setting.CapacityPrefix+parent.path+".queues"]) {
		path := parent.path + "." + name
		if p.byPath[path] != nil || strings.Contains(name, ".") {
			continue
		}
		q := p.queueAt(path, p.At)
		if q == p.root {
			return
		}
		q.share, _ = p.givenNumber(setting.CapacityPrefix + path + ".capacity")
		sum += q.share
		if most, _ := p.givenNumber(setting.CapacityPrefix + path + ".maximum-capacity"); most > 0 {
			q.maxShare = min(most/100, 1)
		}
		p.addGivenChildren(q)
	}
	for _, q := range parent.children {
		if sum > 0 {
			q.share /= sum
		}
	}
}

// addOthers adds a queue that stands for those that the ticket does not show.
func (p *planner) addOthers(parent *queue) *queue {
	path := parent.path + ".others"
	for p.byPath[path] != nil {
		path += "2"
	}
	return p.queueAt(path, p.At)
}

func (p *planner) leaves() []*queue {
	return slices.DeleteFunc(slices.Clone(p.queues), func(q *queue) bool { return !q.isLeaf() })
}
