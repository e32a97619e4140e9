package fair

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// Submit places an app in a leaf, or rejects it.
func (s *Scheduler) Submit(a *cluster.App) {
	s.recountIfDue()
	a.Queue = s.askedQueue(a)
	rule, ok := s.place(a)
	if !ok || !s.checkAMSize(a) {
		return
	}
	leaf := s.openLeaf(a)
	if leaf == nil {
		return
	}
	s.normalize(a, leaf)
	if am := a.AM; am != nil && leaf.hasNoneOf(am.Size) {
		s.reject(a, reason.FairRejectedZeroMax, because(leaf.conf.Max.Source), operand.Amount("am", am.Size), operand.Amount("max", leaf.max))
		return
	}
	s.events = append(s.events, record(nil, about(reason.FairPlaced, a), s.ruleSources(), operand.Text("rule", rule.Name)))
	s.startAttempt(a, leaf)
}

// askedQueue is the queue that the app names, with a leaf's short name spelt out. The bare default names none.
func (s *Scheduler) askedQueue(a *cluster.App) string {
	name := cmp.Or(a.Spec.Queue, "default")
	path, known := s.shortNames[name]
	switch {
	case !known, name == "default", s.byPath[alloc.UnderRoot(name)] != nil:
		return name
	case path == "":
		s.env.Problems.Refuse(a.Spec.QueueAt, "several leaves are named %s; give the full path", phrase.Quote(name))
	}
	return cmp.Or(path, name)
}

func (s *Scheduler) rules() []*alloc.Rule {
	if len(s.file.Rules) > 0 {
		return s.file.Rules
	}
	return alloc.ImpliedRules(s.createQueues.Is, s.userAsDefault.Is)
}

func (s *Scheduler) ruleSources() []*report.Setting {
	if len(s.file.Rules) > 0 {
		return because(s.file.RulesSource)
	}
	return because(s.createQueues.Source, s.userAsDefault.Source)
}

// place sets the app's queue by the first rule that gives one.
func (s *Scheduler) place(a *cluster.App) (*alloc.Rule, bool) {
	for _, rule := range s.rules() {
		s.spend(1 + len(a.Spec.Groups))
		names := rule.Name == alloc.Specified || rule.Parent != nil && rule.Parent.Name == alloc.Specified
		if names && !alloc.ValidQueueName(a.Queue) {
			s.reject(a, reason.FairRejectedName, nil)
			return nil, false
		}
		if path := s.follow(rule, a); path != "" {
			s.warnOfDetour(a, path)
			a.Queue = path
			return rule, true
		}
	}
	s.reject(a, reason.FairRejectedByRules, s.ruleSources())
	return nil, false
}

// follow returns the queue that a rule chooses, or "" if it passes the app on.
func (s *Scheduler) follow(rule *alloc.Rule, a *cluster.App) string {
	pathOf := alloc.UnderRoot
	if rule.Parent != nil {
		parent := s.follow(rule.Parent, a)
		if q := s.byPath[parent]; parent == "" || q != nil && q.leaf {
			return ""
		}
		pathOf = func(name string) string { return parent + "." + name }
	}
	for _, name := range candidates(rule, a) {
		path := pathOf(name)
		if q := s.byPath[path]; q != nil && !q.dynamic || rule.Create && rule.Name != alloc.SecondaryGroup {
			return path
		}
	}
	return ""
}

// candidates are the queue names that a rule tries. Hadoop's secondary group rule tries the primary group too.
func candidates(rule *alloc.Rule, a *cluster.App) (names []string) {
	switch {
	case rule.Name == alloc.Reject, rule.Name == alloc.Specified && a.Queue == "default":
		return nil
	case rule.Name == alloc.Specified:
		return []string{a.Queue}
	case rule.Name == alloc.Default:
		return []string{rule.Queue}
	case rule.Name == alloc.User, rule.Name == alloc.NestedUser, len(a.Spec.Groups) == 0:
		names = []string{a.User}
	case rule.Name == alloc.PrimaryGroup:
		names = []string{a.Spec.Groups[0]}
	default:
		names = slices.Clone(a.Spec.Groups)
	}
	for i, name := range names {
		names[i] = strings.ReplaceAll(alloc.TrimName(name), ".", "_dot_")
	}
	return names
}

// openLeaf returns the app's leaf, which it creates if need be, or nil if there can be none.
func (s *Scheduler) openLeaf(a *cluster.App) *queue {
	if declared := s.file.Declared(a.Queue); declared != nil && declared.Reservable && s.byPath[a.Queue] != nil {
		a.Queue += a.Queue[strings.LastIndexByte(a.Queue, '.'):] + "-default"
	}
	if s.byPath[a.Queue] == nil {
		if !s.checkNewPath(a) {
			return nil
		}
		s.steadyStale = s.create(a.Queue, true) != nil || s.steadyStale
	}
	switch q := s.nearest(a.Queue); {
	case q.path == a.Queue && q.leaf:
		return q
	case q.path == a.Queue:
		s.reject(a, reason.FairRejectedParent, s.ruleSources())
	case q.leaf:
		s.reject(a, reason.FairRejectedUnderLeaf, s.ruleSources(), operand.Text("leaf", q.path))
	default:
		s.reject(a, reason.FairRejectedPolicy, because(q.conf.Policy.Source, s.file.Resolve(a.Queue, q.conf).Policy.Source),
			operand.Text("parent", q.path), operand.Text("policy", string(q.policy)))
	}
	return nil
}

func (s *Scheduler) checkNewPath(a *cluster.App) bool {
	switch names := strings.Split(a.Queue, "."); {
	case len(names)-1 > limit.QueueDepth, len(a.Queue) > alloc.MaxPathLength:
		s.env.Problems.Refuse(a.Spec.At, "the queue of %s passes the limit of %d levels or %d bytes", a.Name, limit.QueueDepth, alloc.MaxPathLength)
	case len(s.byPath) > limit.Queues:
		s.env.Problems.Refuse(a.Spec.At, "the queue of %s passes the limit of %d queues", a.Name, limit.Queues)
	case !slices.ContainsFunc(names, func(name string) bool { return name == "" || name != alloc.TrimName(name) }):
		return true
	}
	s.reject(a, reason.FairRejectedName, nil)
	return false
}

// checkAMSize rejects an AM that is too large. Hadoop tests this before it creates the queue, whose cap it then misses.
func (s *Scheduler) checkAMSize(a *cluster.App) bool {
	if a.AM == nil {
		return true
	}
	size, largest, sources := a.AM.Spec.Size, s.largest, s.largestSources
	if q := s.byPath[a.Queue]; q != nil && !size.FitsIn(q.conf.MaxContainer.Is.Amount) {
		largest, sources = largest.MinEach(q.conf.MaxContainer.Is.Amount), append(because(q.conf.MaxContainer.Source), sources...)
	}
	if size.FitsIn(largest) {
		return true
	}
	kind := "memory-mb"
	if size.Memory <= largest.Memory {
		kind, sources = "vcores", slices.DeleteFunc(slices.Clone(sources), func(from *report.Setting) bool { return from == s.largestSources[0] })
	}
	s.reject(a, reason.FairRejectedAMSize, sources, operand.Amount("am", size), operand.Amount("largest", largest), operand.Text("type", kind))
	return false
}

// normalize rounds the app's requests as Hadoop does.
func (s *Scheduler) normalize(a *cluster.App, leaf *queue) {
	largest := s.largest.MinEach(leaf.conf.MaxContainer.Is.Amount).NonNegative()
	for _, group := range slices.Concat([]*cluster.Group{a.AM}, a.Tasks) {
		if group == nil {
			continue
		}
		asked := group.Spec.Size
		group.Size = calc.Dominant.Normalize(asked, s.smallest, largest, s.increment)
		s.hollowContainers = s.hollowContainers || group.Size.Memory == 0 || group.Size.VCores == 0
		switch {
		case group.Size.IsZero():
			s.env.Problems.Refuse(group.Spec.At, "in %s this container comes to 0 MB and 0 vcores, which Hadoop never allocates", leaf.path)
		case !asked.FitsIn(largest):
			s.env.Problems.Warn(report.Surprise, group.Spec.At, "this request is cut down to %s, the largest container that %s allows; "+
				"a real AM gets an error for asking more", amountText(group.Size), leaf.path)
		case !group.IsAM() && leaf.hasNoneOf(group.Size):
			s.env.Problems.Warn(report.Unmodelled, group.Spec.At, "the maximum of %s is 0 for a resource that this request needs; "+
				"a real AM gets an error for that, and here it waits", leaf.path)
		}
	}
}

func (s *Scheduler) reject(a *cluster.App, code string, sources []*report.Setting, operands ...report.Operand) {
	subject := about(code, a)
	subject.User, subject.Measure = a.User, report.ByEach
	id := operand.Text("id", fmt.Sprintf("application_0_%04d", a.Index+1))
	a.State, s.apps[a.Index].rejection = report.Rejected, record(nil, subject, sources, append(operands, id)...)
}
