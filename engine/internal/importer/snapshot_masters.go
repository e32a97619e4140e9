package importer

import (
	"cmp"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// Only the Capacity Scheduler's newer replies state the size of each AM. This file finds it for the other apps.

// The sizes that AMs commonly have, in MB.
const (
	smallAM = 1024
	usualAM = 2048
	largeAM = 4096
)

func (app *liveApp) lacksAMSize() bool { return app.managed && app.am.size.Memory == 0 }

func (app *liveApp) estimateAM(size resource.Amount) {
	app.am.size = resource.Of(size.Memory, max(size.VCores, 1))
	app.amEstimated = true
}

// shareAMs sizes the AMs that an owner's AM total counts, so that they add up to it.
func (s *snapshot) shareAMs(owner *usage, apps []*liveApp) {
	if !owner.statesAMs {
		return
	}
	stated := map[string]resource.Amount{}
	unknown := map[string][]*liveApp{}
	for _, app := range apps {
		label := app.am.label
		if len(owner.partitions) == 1 {
			label = owner.partitions[0].label
		}
		switch {
		case !app.running && !app.activated:
		case app.lacksAMSize():
			unknown[label] = append(unknown[label], app)
		case app.managed:
			stated[label] = stated[label].Add(app.am.size)
		case !s.fair:
			// The Capacity Scheduler charges an unmanaged AM as the smallest container.
			stated[label] = stated[label].Add(resource.Of(s.least, 1))
		}
	}
	for _, p := range owner.partitions {
		rest := p.amUsed.Sub(stated[p.label])
		if sharers := unknown[p.label]; len(sharers) > 0 && rest.Memory > 0 {
			s.divideAMs(rest, sharers)
		}
	}
}

// divideAMs keeps the likely sizes if they add up to the total. Otherwise it makes the AMs as alike as the apps allow.
func (s *snapshot) divideAMs(total resource.Amount, apps []*liveApp) {
	likely := int64(0)
	for _, app := range apps {
		likely += s.likelyAM(app).Memory
	}
	areLikely := likely == total.Memory
	// An app that holds little is served first, so that the others take what it cannot.
	slices.SortStableFunc(apps, func(a, b *liveApp) int { return cmp.Compare(s.roomForAM(a).Memory, s.roomForAM(b).Memory) })
	for i, app := range apps {
		left := int64(len(apps) - i)
		size := resource.Of(total.Memory/left/s.step*s.step, total.VCores/left)
		if areLikely {
			size.Memory = s.likelyAM(app).Memory
		}
		size = size.MaxEach(resource.Of(s.least, 1)).MinEach(s.roomForAM(app))
		app.estimateAM(size)
		// One AM alone is its total, which is no estimate.
		app.amEstimated = len(apps) > 1
		total = total.Sub(size)
	}
}

// roomForAM is the most that an app's AM can hold, if each of its tasks is to have the least.
func (s *snapshot) roomForAM(app *liveApp) resource.Amount {
	if len(app.holds) == 0 {
		return resource.Of(math.MaxInt32, math.MaxInt32)
	}
	held := app.held()
	tasks := resource.Of(s.least, 1).Times(int(app.containers - 1))
	return held.Sub(tasks).MaxEach(resource.Of(min(s.least, held.Memory), 1))
}

// likelyAM is the smallest common size that leaves an app's tasks all alike, as they mostly are.
func (s *snapshot) likelyAM(app *liveApp) resource.Amount {
	roundUp := func(memory int64) int64 { return max(divideUp(memory, s.step)*s.step, s.least) }
	if len(app.holds) == 0 {
		return resource.Of(roundUp(usualAM), 1)
	}
	room := s.roomForAM(app).Memory
	tasks := max(app.containers-1, 1)
	for memory := roundUp(smallAM); memory <= min(room, largeAM); memory = roundUp(memory + 512) {
		rest := app.held().Memory - memory
		if rest%tasks == 0 && rest/tasks%s.step == 0 {
			return resource.Of(memory, 1)
		}
	}
	return resource.Of(min(roundUp(smallAM), room), 1)
}

// sizeWaitingAMs sizes the AMs that no total of AMs counts: from what the leaf has pending, if nothing else there can
// be asking, and otherwise so that an app which the AM limit holds back is held back here too.
func (s *snapshot) sizeWaitingAMs(leaf *leafTotals, apps []*liveApp) {
	var unknown []*liveApp
	var largest, asked resource.Amount
	count := leaf.pendingContainers
	for _, app := range apps {
		largest = largest.MaxEach(app.am.size)
		if !app.running && app.lacksAMSize() {
			unknown = append(unknown, app)
			continue
		}
		for _, ask := range app.pending() {
			asked = asked.Add(ask.size.Times(int(ask.count)))
			count -= ask.count
		}
	}
	if len(unknown) == 0 {
		return
	}
	p := leaf.partitions[0]
	if rest := p.pending.Sub(asked); count == int64(len(unknown)) && len(leaf.partitions) == 1 && rest.Memory > 0 {
		s.divideAMs(rest, unknown)
		return
	}
	const largestLikelyAM = 8192
	tooLarge := (p.amLimit.Memory-p.amUsed.Memory)/s.step*s.step + s.step
	for _, app := range unknown {
		size := cmp.Or(largest, s.likelyAM(app))
		if (app.inactive || s.fair) && p.amLimit.Memory > 0 && tooLarge <= largestLikelyAM {
			size.Memory = max(size.Memory, tooLarge)
		}
		app.estimateAM(size)
	}
}
