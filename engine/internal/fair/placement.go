package fair

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// noQueueNamed is what Hadoop's client sends for an app that names no queue.
const noQueueNamed = "default"

// askedQueue is the queue that the app names, with a leaf's short name spelt out.
func (s *Scheduler) askedQueue(a *cluster.App) string {
	name := cmp.Or(a.Spec.Queue, noQueueNamed)
	if name == noQueueNamed || s.byPath[alloc.UnderRoot(name)] != nil {
		return name
	}
	paths := scenario.MatchQueues(s.leavesByShortName[name], name)
	if len(paths) == 1 {
		return paths[0]
	}
	if len(paths) > 1 {
		s.env.Problems.Refuse(a.Spec.QueueAt, "several leaves are named %s; give the full path", phrase.Quote(name))
	}
	return name
}

// placementRules are the file's or, if it has none, those that the properties imply.
func (s *Scheduler) placementRules() []*alloc.Rule {
	if len(s.file.Rules) > 0 {
		return s.file.Rules
	}
	return alloc.ImpliedRules(s.allowUndeclared.Is, s.userAsDefault.Is)
}

func (s *Scheduler) citePlacementRules() record.Cite {
	if len(s.file.Rules) == 0 {
		return record.Cite{s.allowUndeclared.Source, s.userAsDefault.Source}
	}
	cite := record.Cite{s.file.RulesSource, s.rulesWithParents.source}
	if slices.ContainsFunc(s.file.Rules, readsSecondaryGroups) {
		cite = append(cite, s.everyGroup.source)
	}
	return cite
}

func readsSecondaryGroups(rule *alloc.Rule) bool {
	return rule != nil && (rule.Name == alloc.SecondaryGroup || readsSecondaryGroups(rule.Parent))
}

// place sets the app's queue by the first rule that gives one, and returns that rule. Otherwise it rejects the app.
// Hadoop: PlacementManager.placeApplication.
func (s *Scheduler) place(a *cluster.App) *alloc.Rule {
	for _, rule := range s.placementRules() {
		s.spend(1 + len(a.Spec.Groups))
		if readsAskedQueue(rule) && !alloc.ValidQueueName(a.Queue) {
			s.reject(a, reason.FairRejectedName, nil)
			return nil
		}
		if path := s.queueByRule(rule, a); path != "" {
			s.warnOfUndeclaredQueue(a, path)
			a.Queue = path
			return rule
		}
	}
	s.reject(a, reason.FairRejectedByRules, s.citePlacementRules())
	return nil
}

func readsAskedQueue(rule *alloc.Rule) bool {
	return rule.Name == alloc.Specified || rule.Parent != nil && rule.Parent.Name == alloc.Specified
}

// queueByRule returns the path that a rule chooses, or "" if it passes the app on.
func (s *Scheduler) queueByRule(rule *alloc.Rule, a *cluster.App) string {
	pathOf := alloc.UnderRoot
	if rule.Parent != nil {
		parentPath := s.queueByRule(rule.Parent, a)
		parent := s.byPath[parentPath]
		parentIsLeaf := parent != nil && parent.leaf
		if parentPath == "" || parentIsLeaf {
			return ""
		}
		pathOf = func(name string) string { return parentPath + "." + name }
	}
	mayCreate := rule.Create && rule.Name != alloc.SecondaryGroup
	for _, name := range s.namesToTry(rule, a) {
		path := pathOf(name)
		q := s.byPath[path]
		declared := q != nil && !q.dynamic
		if declared || mayCreate {
			return path
		}
	}
	return ""
}

// namesToTry are the queue names that a rule derives from an app.
func (p *patches) namesToTry(rule *alloc.Rule, a *cluster.App) []string {
	groups := a.Spec.Groups
	if len(groups) == 0 {
		groups = []string{a.User}
	}
	switch rule.Name {
	case alloc.Reject:
		return nil
	case alloc.Specified:
		if a.Queue == noQueueNamed {
			return nil
		}
		return []string{a.Queue}
	case alloc.Default:
		return []string{rule.Queue}
	case alloc.User, alloc.NestedUser:
		return cleanNames([]string{a.User})
	case alloc.PrimaryGroup:
		return cleanNames(groups[:1])
	}
	if !p.everyGroup.on {
		groups = groups[1:]
	}
	return cleanNames(groups)
}

// cleanNames makes queue names of the names of users or groups. Hadoop: FairQueuePlacementUtils.cleanName.
func cleanNames(names []string) []string {
	cleaned := make([]string, len(names))
	for i, name := range names {
		cleaned[i] = strings.ReplaceAll(alloc.TrimName(name), ".", "_dot_")
	}
	return cleaned
}
