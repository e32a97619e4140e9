package fair

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// vetFirstAsk refuses an AM's first call for tasks, whole, if one of them needs a resource of which the leaf's
// maximum is 0. The AM does not ask again. Hadoop: FairScheduler.validateResourceRequests.
func (s *Scheduler) vetFirstAsk(a *attempt) {
	if a.vetted || a.needsAM() || a.Waiting == 0 {
		return
	}
	a.vetted = true
	leaf := a.parent
	for _, group := range a.Tasks {
		if group.Wanted() > 0 && leaf.hasNoneOf(group.Spec.Size) {
			a.refusal = record(nil, about(reason.FairAskRefused, a.App).by(report.ByEach), because(leaf.conf.Max.Source),
				operand.Amount("size", group.Spec.Size), operand.Amount("max", leaf.max.MinEach(s.cluster.Total)))
			a.Pending = resource.Amount{}
			s.warnOfRefusal(group)
			return
		}
	}
}

// inHashOrder lists an attempt's requests as the search for victims meets them: by the hash of their priority.
func inHashOrder(asks []*cluster.Group) []*cluster.Group {
	buckets := uint32(16)
	for len(asks) >= int(buckets/4*3) {
		buckets *= 2
	}
	bucket := func(group *cluster.Group) uint32 {
		priority := uint32(517861*9511%(1<<32)) + uint32(group.Rank) //nolint:gosec // Java's hash wraps around.
		hash := 31 * 31 * priority
		return (hash ^ hash>>16) % buckets
	}
	return slices.SortedStableFunc(slices.Values(asks), func(a, b *cluster.Group) int { return cmp.Compare(bucket(a), bucket(b)) })
}

// The names that a local request has besides those of the nodes.
const (
	rackName = "/default-rack"
	anyName  = "*"
)

// anywhere stands for a request whose victims may be on any node.
var anywhere = []*node{nil}

// placesOf lists where victims are sought for a request, each place for all of its containers. A local request has an
// entry for each node, one for the rack and one for anywhere, and Hadoop heeds only the kind that it meets first.
func (s *Scheduler) placesOf(group *cluster.Group) []*node {
	if !group.Spec.Local {
		return anywhere
	}
	if s.localPlaces == nil {
		s.localPlaces = s.listLocalPlaces()
	}
	return s.localPlaces
}

func (s *Scheduler) listLocalPlaces() (places []*node) {
	s.spend(8 * len(s.cluster.Nodes))
	byName := map[string]*node{}
	var names []string
	for _, n := range s.cluster.Nodes {
		byName[n.Name] = s.nodes[n.Index]
		names = append(names, n.Name)
	}
	// The names are in a ConcurrentHashMap, which grows one entry sooner than a HashMap; the empty name makes up for that.
	names = append(names, rackName, anyName, "")
	hashorder.Sort(names, func(name string) string { return name })
	for _, name := range names {
		switch {
		case byName[name] != nil:
			places = append(places, byName[name])
		case name != "" && len(places) == 0:
			return anywhere
		}
	}
	return places
}
