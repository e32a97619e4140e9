package fair

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// placeByOlderRules is place as it was before YARN-8967. Hadoop: the older QueuePlacementPolicy.assignAppToQueue.
func (s *Scheduler) placeByOlderRules(a *cluster.App) *alloc.Rule {
	if strings.HasPrefix(a.Queue, ".") || strings.HasSuffix(a.Queue, ".") {
		s.reject(a, reason.FairRejectedNameOlder, nil)
		return nil
	}
	a.Queue = s.outsideBookings(a.Queue)
	for _, rule := range s.placementRules() {
		path, rejects := s.queueByOlderRule(rule, a)
		if rejects {
			s.reject(a, reason.FairRejectedByOlderRule, s.citePlacementRules())
			return nil
		}
		if path != "" {
			s.warnOfUndeclaredQueue(a, path)
			a.Queue = path
			return rule
		}
	}
	s.reject(a, reason.FairRejectedPastOlderRules, s.citePlacementRules())
	return nil
}

// queueByOlderRule returns the path that a rule chooses, or "" if it rejects the app or passes it on. A rule that may
// not create a queue needs one that the file declares, whichever exist.
func (s *Scheduler) queueByOlderRule(rule *alloc.Rule, a *cluster.App) (path string, rejects bool) {
	s.spend(1 + len(a.Spec.Groups))
	if rule.Name == alloc.Reject {
		return "", true
	}
	pathOf := alloc.BelowRoot
	if rule.Parent != nil {
		parentPath, parentRejects := s.queueByOlderRule(rule.Parent, a)
		parent := s.file.Declared(parentPath)
		parentIsLeaf := parent != nil && parent.ListedAsLeaf
		if parentPath == "" || parentIsLeaf {
			return "", parentRejects && rule.Create
		}
		pathOf = func(name string) string { return parentPath + "." + name }
	}
	mayCreate := rule.Create && rule.Name != alloc.SecondaryGroup
	for _, name := range s.namesToTry(rule, a) {
		path = pathOf(name)
		if mayCreate || s.file.Declared(path) != nil {
			return path, false
		}
	}
	return "", false
}
