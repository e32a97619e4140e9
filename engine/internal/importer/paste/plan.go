package paste

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Given is what the files beside a ticket say. A plan changes none of it.
type Given struct {
	// Fair says that they select the Fair Scheduler, and HasQueues that they define the queues.
	Fair, HasQueues bool
	// Leaves are the paths of an allocation file's leaves.
	Leaves []string
	// Properties are those of both of Hadoop's files.
	Properties map[string]string
	Nodes      []Nodes
	// Starter is the cluster for a ticket that tells nothing of its own.
	Starter Nodes
}

// Plan is the smallest cluster in which a ticket's statements hold.
type Plan struct {
	Fair bool
	// Properties or Allocations define the queues, unless those were given. Leaves are their paths.
	Properties  []scenario.Property
	Allocations string
	Leaves      []string
	// Site is what yarn-site.xml must have.
	Site []scenario.Property
	// Nodes is empty only if the ticket says that there are none, or else tells of neither nodes nor apps.
	Nodes []Nodes
	// Apps is empty if the ticket tells of no work.
	Apps []*App
	// Assumed lists what the ticket does not say.
	Assumed []string
	At      report.Position
}

// Nodes is a group of like nodes.
type Nodes struct {
	Count int64
	Size  resource.Amount
	Label string
}

// App is one app, or Count like ones.
type App struct {
	Name, Queue, User, Label string
	Count, Priority          int64
	// AM is zero for an app that only stands for what a queue holds.
	AM        resource.Amount
	IsRunning bool
	// Holds is what it has running besides its AM.
	Holds []Containers
	At    report.Position
}

// Containers is a group of like containers.
type Containers struct {
	Count int64
	Size  resource.Amount
}

// planner makes one plan.
type planner struct {
	Plan
	ticket   *Ticket
	given    Given
	problems *problem.List

	root   *queue
	queues []*queue // each parent before its children
	byPath map[string]*queue
	// sizes are the partitions', by label.
	sizes map[string]resource.Amount
	// minimum is the minimum allocation, of which all memory is a multiple.
	minimum int64
	// countsVCores says that the scheduler weighs vcores too.
	countsVCores bool
	waiting      []*App
}

// usualAM is Spark's and MapReduce's AM, for one whose size the ticket does not tell.
var usualAM = resource.Of(2048, 1)

// Plan returns nil after a refusal.
func (t *Ticket) Plan(given Given, at report.Position, problems *problem.List) *Plan {
	p := &planner{ticket: t, given: given, problems: problems, sizes: map[string]resource.Amount{}, byPath: map[string]*queue{}}
	p.At = at
	p.chooseScheduler()
	p.findQueues()
	if problems.Err() != nil {
		return nil
	}
	p.chooseUnits()
	if p.Fair {
		p.planFair()
	} else {
		p.planCapacity()
	}
	p.Apps = append(p.Apps, p.waiting...)
	p.allowContainers()
	if problems.Err() != nil {
		return nil
	}
	return &p.Plan
}

func (p *planner) assume(format string, args ...any) {
	const most = 20
	text := fmt.Sprintf(format, args...)
	if len(p.Assumed) < most && !slices.Contains(p.Assumed, text) {
		p.Assumed = append(p.Assumed, text)
	}
}

func (p *planner) property(key, value string) scenario.Property {
	return scenario.Property{Key: key, Value: value, KeyAt: p.At, ValueAt: p.At}
}

// setSite adds to yarn-site.xml, unless the given files have the key.
func (p *planner) setSite(key, value string) {
	_, isGiven := p.given.Properties[key]
	if !isGiven && !slices.ContainsFunc(p.Site, func(s scenario.Property) bool { return s.Key == key }) {
		p.Site = append(p.Site, p.property(key, value))
	}
}

func (p *planner) givenNumber(key string) (float64, bool) {
	return number(strings.TrimSpace(p.given.Properties[key]))
}

// chooseScheduler goes by wording that only one of the two has.
func (p *planner) chooseScheduler() {
	var fair, capacity []report.Position
	note := func(isFair bool, at report.Position) {
		if isFair {
			fair = append(fair, at)
		} else {
			capacity = append(capacity, at)
		}
	}
	for _, q := range p.ticket.queues {
		if q.isWhole() {
			note(q.isFair(), q.at)
		}
	}
	for _, a := range p.ticket.apps {
		if d := a.wait; d != nil && d.cause != placed && (d.cause != noRoom || d.hasShares) {
			note(d.cause.isFair(), d.at)
		}
	}
	isSettled := p.given.HasQueues || p.given.Fair
	p.Fair = p.given.Fair || !isSettled && len(fair) > 0
	if p.Fair && len(capacity) > 0 {
		p.problems.Refuse(capacity[0], "this comes from the Capacity Scheduler, and the rest from the Fair Scheduler; give one cluster's")
	}
	if !p.Fair && len(fair) > 0 {
		p.problems.Refuse(fair[0], "this comes from the Fair Scheduler, and the rest from the Capacity Scheduler; give one cluster's")
	}
}

// isFair also knows the releases that print a Fair queue in the other form, with a maximum that was never set.
func (q *queueReport) isFair() bool {
	most, _ := q.number(maximumCapacity)
	return q.fields[minResource] != "" || most < 0
}

// chooseUnits finds the minimum allocation and the calculator that the diagnostics' figures need.
func (p *planner) chooseUnits() {
	const usualMinimum = 1024
	p.minimum = usualMinimum
	for _, q := range p.queues {
		for _, a := range q.apps {
			if a.wait != nil {
				p.fitUnits(a.wait)
			}
		}
	}
	if given, _ := p.givenNumber(setting.MinimumAllocationMB.Key); given >= 1 {
		p.minimum = int64(given)
	} else if p.minimum != usualMinimum {
		p.setSite(setting.MinimumAllocationMB.Key, digits(p.minimum))
		p.assume("the minimum allocation is %d MB, since every size is a multiple of it", p.minimum)
	}
	calculator, isGiven := p.given.Properties[setting.ResourceCalculator.Key]
	switch {
	case p.Fair && p.minimum%usualMinimum != 0:
		p.setSite(setting.FairIncrementMB.Key, digits(p.minimum))
	case p.Fair:
	case isGiven:
		p.countsVCores = strings.Contains(calculator, "Dominant")
	case p.countsVCores:
		p.setSite(setting.ResourceCalculator.Key, setting.DominantCalculator)
		p.assume("the calculator is the dominant one, since vcores count")
	}
}

func (p *planner) fitUnits(d *diagnostic) {
	for _, size := range []resource.Amount{d.request, d.amLimit, d.ownAMLimit, d.amUsed, d.used} {
		for size.Memory%p.minimum != 0 {
			p.minimum /= 2
		}
	}
	// The default calculator gives a limit one vcore, and each container one.
	onlyVCoresExceed := d.cause == queueAMLimit && d.amUsed.Add(d.request).Memory <= d.amLimit.Memory && d.amUsed.VCores > 0
	outOfVCores := d.used.VCores >= d.partitionSize.VCores && d.used.Memory > 0 && d.usedShare*float64(d.partitionSize.Memory) > 1.01*float64(d.used.Memory)
	p.countsVCores = p.countsVCores || d.amLimit.VCores > 1 || onlyVCoresExceed || outOfVCores
	for !p.countsVCores && p.minimum > 1 && d.amUsed.Memory < d.amUsed.VCores*p.minimum && d.amUsed.Memory > 0 {
		p.minimum /= 2
	}
}

// allowContainers raises the maximum allocation to the one that a diagnostic states, or that the containers need.
func (p *planner) allowContainers() {
	usual := resource.Of(8192, 4)
	var stated, needed resource.Amount
	for _, a := range p.ticket.apps {
		if a.wait != nil {
			stated = stated.MaxEach(a.wait.largestContainer)
		}
	}
	for _, a := range p.Apps {
		needed = needed.MaxEach(a.AM)
		for _, group := range a.Holds {
			needed = needed.MaxEach(group.Size)
		}
	}
	if stated.IsZero() {
		stated = usual
	}
	most := stated.MaxEach(needed)
	if most.Memory != usual.Memory {
		p.setSite(setting.MaximumAllocationMB.Key, digits(most.Memory))
	}
	if most.VCores != usual.VCores {
		p.setSite(setting.MaximumAllocationVCores.Key, digits(most.VCores))
	}
}

func (p *planner) roundDown(memory int64) int64 { return memory / p.minimum * p.minimum }
func (p *planner) roundUp(memory int64) int64   { return p.roundDown(memory + p.minimum - 1) }

// scale multiplies an amount, to the nearest whole figures.
func scale(a resource.Amount, factor float64) resource.Amount {
	return a.Map(func(n int64) int64 { return int64(min(float64(n)*factor+0.5, limit.Amount)) })
}

func digits(n int64) string { return strconv.FormatInt(n, 10) }

// decimal drops the noise of a float.
func decimal(n float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 7, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
