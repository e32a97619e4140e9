package fair

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// validateFirstCall refuses an AM's first call for tasks, whole, if one of them needs a resource of which the leaf's
// maximum is 0. The AM does not ask again. Hadoop: FairScheduler.validateResourceRequests.
func (s *Scheduler) validateFirstCall(a *attempt) {
	asksForTasks := !a.needsAM() && a.Waiting > 0
	if a.validated || !asksForTasks {
		return
	}
	a.validated = true
	leaf := a.parent
	for _, group := range a.Tasks {
		if group.Wanted() > 0 && s.refuses(leaf, group.Spec.Size) {
			a.refusal = s.state.Make(nil, a.aboutBy(reason.FairAskRefused, report.ByEach),
				record.Cite{leaf.conf.Max.Source, s.zeroMaximum.source},
				operand.Amount("size", group.Spec.Size),
				operand.Amount("max", leaf.max.MinEach(s.cluster.Total)))
			a.Pending = resource.Amount{}
			s.warnOfRefusedCall(group)
			return
		}
	}
}

// refuses reports whether Hadoop refuses a request of this size in a leaf. Before YARN-8248 it lets any wait.
func (p *patches) refuses(leaf *queue, size resource.Amount) bool {
	return p.zeroMaximum.on && leaf.allowsNoneOf(size)
}

// inHashOrder lists an attempt's requests as the search for victims meets them: in a ConcurrentHashMap, by the hash
// of their SchedulerRequestKey, in which only the priority differs.
func inHashOrder(requests []*cluster.Group) []*cluster.Group {
	buckets := uint32(16)
	for len(requests) >= int(buckets/4*3) {
		buckets *= 2
	}
	bucket := func(group *cluster.Group) uint32 {
		priorityHash := uint32(517861*9511%(1<<32)) + uint32(group.Rank) // Java's hash wraps around.
		keyHash := 31 * 31 * priorityHash
		return (keyHash ^ keyHash>>16) % buckets
	}
	sorted := slices.Clone(requests)
	slices.SortStableFunc(sorted, func(a, b *cluster.Group) int { return cmp.Compare(bucket(a), bucket(b)) })
	return sorted
}

// The names that a local request has besides those of the nodes.
const (
	rackName = "/default-rack"
	anyName  = "*"
)

// anywhere stands for a request whose victims may be on any node.
var anywhere = []*node{nil}

// placesOf lists where victims are sought for a request, each place for all of its containers.
func (s *Scheduler) placesOf(a *attempt, group *cluster.Group) []*node {
	if !group.Spec.Local {
		return anywhere
	}
	var lost []string
	for _, stale := range a.staleNames {
		if stale.group == group {
			lost = append(lost, stale.name)
		}
	}
	if len(lost) > 0 {
		return s.localPlacesWith(lost)
	}
	return s.work.localPlaces()
}

// staleName is a lost node's entry in a local request. It stays until the request is met, and counts in the size of
// the hash table, which decides the order of the others.
type staleName struct {
	group *cluster.Group
	name  string
}

func (s *Scheduler) keepNameOf(lost *cluster.Node) {
	s.spend(len(s.cluster.Present))
	for _, app := range s.cluster.Present {
		a := s.attemptOf(app)
		if a == nil {
			continue
		}
		for _, group := range app.Tasks {
			if group.Spec.Local && group.Wanted() > 0 {
				a.staleNames = append(a.staleNames, staleName{group, lost.Name})
			}
		}
	}
}

func (a *attempt) dropStaleNames(met *cluster.Group) {
	a.staleNames = slices.DeleteFunc(a.staleNames, func(stale staleName) bool { return stale.group == met })
}

// localPlaces lists them for a local request. That has an entry for each node, one for the rack and one for anywhere,
// and Hadoop heeds only the kind of entry that it meets first.
func (s *Scheduler) localPlaces() []*node { return s.localPlacesWith(nil) }

func (s *Scheduler) localPlacesWith(lost []string) (places []*node) {
	s.spend(8 * (len(s.cluster.Nodes) + len(lost)))
	byName := map[string]*node{}
	names := slices.Clone(lost)
	for _, n := range s.cluster.Nodes {
		byName[n.Name] = s.nodeOf(n)
		names = append(names, n.Name)
	}
	// The names are in a ConcurrentHashMap, which grows one entry sooner than a HashMap. The filler makes up for that.
	const filler = ""
	names = append(names, rackName, anyName, filler)
	hashorder.Sort(names, func(name string) string { return name })
	for _, name := range names {
		switch {
		case byName[name] != nil:
			places = append(places, byName[name])
		case (name == rackName || name == anyName) && len(places) == 0:
			return anywhere
		}
	}
	return places
}
