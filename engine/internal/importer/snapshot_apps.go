package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// completeApps fills in what the apps do not state from their queues' totals, and then by estimates.
func (s *snapshot) completeApps() {
	byQueue := s.appsByQueue()
	for _, leaf := range s.queues.leaves {
		s.completeLeaf(leaf, byQueue[leaf.path])
	}
	for _, app := range s.apps {
		if app.lacksAMSize() {
			app.estimateAM(s.likelyAM(app))
		}
		s.cutTasks(app)
	}
}

// appsByQueue also gives each app its queue's whole path, which older releases leave out.
func (s *snapshot) appsByQueue() map[string][]*liveApp {
	paths := map[string]string{}
	for _, leaf := range s.queues.leaves {
		paths[scenario.ShortName(leaf.path)] = leaf.path
	}
	for _, leaf := range s.queues.leaves {
		paths[strings.TrimPrefix(leaf.path, "root.")] = leaf.path
	}
	byQueue := map[string][]*liveApp{}
	for _, app := range s.apps {
		app.queue = cmp.Or(paths[app.queue], app.queue)
		byQueue[app.queue] = append(byQueue[app.queue], app)
	}
	return byQueue
}

func (s *snapshot) completeLeaf(leaf *leafTotals, listed []*liveApp) {
	byUser := map[string][]*liveApp{}
	for _, app := range listed {
		byUser[app.user] = append(byUser[app.user], app)
	}
	owners := leaf.users
	if len(owners) == 0 {
		owners = []*usage{&leaf.usage}
		byUser[""] = listed
	}
	leaf.takeReservationsFromUsers()

	all := slices.Clone(listed)
	for _, owner := range owners {
		added := s.standIns(leaf, owner, byUser[owner.user])
		all = append(all, added...)
		byUser[owner.user] = append(byUser[owner.user], added...)
		s.markActivated(owner, byUser[owner.user])
		s.shareAMs(owner, byUser[owner.user])
	}
	s.shareAMs(&leaf.usage, all)
	s.sizeWaitingAMs(leaf, all)

	var unsized []*liveApp
	for _, owner := range owners {
		unsized = append(unsized, s.shareUse(owner, byUser[owner.user])...)
	}
	s.shareContainers(leaf, all, unsized)
	s.addDemand(leaf, all)
}

// takeReservationsFromUsers mends the users' totals, which include what is reserved without saying so.
func (leaf *leafTotals) takeReservationsFromUsers() {
	excess := map[string]resource.Amount{}
	for _, p := range leaf.partitions {
		excess[p.label] = p.reserved
	}
	for _, user := range leaf.users {
		for i := range user.partitions {
			p := &user.partitions[i]
			excess[p.label] = excess[p.label].Sub(p.reserved).NonNegative()
			taken := excess[p.label].MinEach(p.used.Sub(p.amUsed).NonNegative())
			p.used = p.used.Sub(taken)
			excess[p.label] = excess[p.label].Sub(taken)
		}
	}
}

// unclaimed is what an owner uses in each partition beyond what its apps say that they hold.
func (u *usage) unclaimed(apps []*liveApp) (rest []holding) {
	claimed := map[string]resource.Amount{}
	for _, app := range apps {
		for _, h := range app.holds {
			claimed[h.label] = claimed[h.label].Add(h.amount)
		}
	}
	for _, p := range u.partitions {
		if left := p.used.Sub(claimed[p.label]).NonNegative(); left.Memory > 0 {
			rest = append(rest, holding{p.label, left})
		}
	}
	return rest
}

// standIns makes the apps that an owner's totals count and no reply lists.
func (s *snapshot) standIns(leaf *leafTotals, owner *usage, listed []*liveApp) (added []*liveApp) {
	rest := owner.unclaimed(listed)
	missing := owner.active + owner.waiting - int64(len(listed))
	if len(listed) == 0 && len(rest) > 0 {
		missing = max(missing, 1)
	}
	// One more than the limit is enough for the refusal.
	missing = min(missing, int64(limit.Apps+1-len(s.apps)))
	running := int64(0)
	if len(rest) > 0 {
		active := owner.active
		for _, app := range listed {
			if app.running {
				active--
			}
		}
		room := (&liveApp{holds: rest}).held().Memory / s.least
		running = max(min(active, room, cmp.Or(leaf.containers, room)), 1)
	}
	name := scenario.ShortName(leaf.path)
	if owner.user != "" {
		name += "-" + owner.user
	}
	labels := owner.amLabels()
	for i := range missing {
		app := &liveApp{name: name, queue: leaf.path, user: owner.user, at: leaf.at, managed: true, running: i < running}
		app.am = containerGroup{count: 1, label: labels[int(i)%len(labels)]}
		if missing > 1 {
			app.name += "-" + digits(i+1)
		}
		added = append(added, app)
	}
	s.apps = append(s.apps, added...)
	return added
}

// amLabels lists the partitions in which an owner has AMs, or else the one that it uses. It is never empty.
func (u *usage) amLabels() (labels []string) {
	inUse := ""
	for _, p := range slices.Backward(u.partitions) {
		if p.amUsed.Memory > 0 {
			labels = append(labels, p.label)
		}
		if p.used.Memory > 0 {
			inUse = p.label
		}
	}
	if len(labels) == 0 {
		return []string{inUse}
	}
	return labels
}

// markActivated decides which waiting apps the Capacity Scheduler has let through, where their diagnostics do not say.
func (s *snapshot) markActivated(owner *usage, apps []*liveApp) {
	left := owner.active
	for _, app := range apps {
		if app.running || app.activated {
			left--
		}
	}
	for _, app := range apps {
		switch {
		case s.fair, app.running, app.activated, app.inactive:
		case left > 0:
			app.activated = true
			left--
		default:
			app.inactive = owner.countsApps
		}
	}
}

// shareUse gives what an owner uses beyond its apps' own figures to those running apps that have none, and returns them.
func (s *snapshot) shareUse(owner *usage, apps []*liveApp) (unsized []*liveApp) {
	for _, app := range apps {
		if !app.running || len(app.holds) > 0 {
			continue
		}
		unsized = append(unsized, app)
		if app.lacksAMSize() {
			app.estimateAM(resource.Of(s.least, 1))
		}
		if app.managed {
			app.holds = []holding{{app.am.label, app.am.size}}
		}
	}
	if len(unsized) == 0 {
		return nil
	}
	for _, rest := range owner.unclaimed(apps) {
		next := 0
		for _, part := range divide(rest.amount, int64(len(unsized)), s.stepOf(rest.amount.Memory), rest.label) {
			for range part.count {
				unsized[next].hold(part.label, part.size)
				next++
			}
		}
	}
	return unsized
}

func (app *liveApp) hold(label string, amount resource.Amount) {
	if len(app.holds) > 0 && app.holds[0].label == label {
		app.holds[0].amount = app.holds[0].amount.Add(amount)
	} else {
		app.holds = append(app.holds, holding{label, amount})
	}
}

// shareContainers deals a leaf's count of containers to the apps that state none, by the memory of their tasks.
func (s *snapshot) shareContainers(leaf *leafTotals, all, unsized []*liveApp) {
	left := leaf.containers - int64(len(unsized))
	for _, app := range all {
		left -= app.containers
	}
	var memory, vcores int64
	for _, app := range unsized {
		own := app.held().Sub(app.am.size)
		memory += own.Memory
		vcores += own.VCores
	}
	// Where each container has one vcore, the vcores are the count.
	byMemory := leaf.containers > 0 && vcores != left
	for _, app := range unsized {
		own := app.held().Sub(app.am.size)
		tasks := containersIn(own.NonNegative(), 0)
		if byMemory && memory > 0 {
			tasks = int64(float64(left)*float64(own.Memory)/float64(memory) + 0.5)
		}
		app.containers = 1 + max(tasks, 0)
		left -= tasks
		memory -= own.Memory
	}
}

// addDemand has an app ask for what a leaf has pending, where the apps do not list their requests.
func (s *snapshot) addDemand(leaf *leafTotals, apps []*liveApp) {
	if s.listsRequests && !slices.ContainsFunc(apps, (*liveApp).isStandIn) {
		return
	}
	asked := map[string]resource.Amount{}
	count := leaf.pendingContainers
	var asker *liveApp
	for _, app := range apps {
		for _, ask := range app.pending() {
			asked[ask.label] = asked[ask.label].Add(ask.size.Times(int(ask.count)))
			count -= ask.count
		}
		if app.running {
			asker = app
		}
	}
	if len(leaf.partitions) > 1 {
		count = 0 // It is not given by partition.
	}
	for _, p := range leaf.partitions {
		rest := p.pending.Sub(asked[p.label]).NonNegative()
		if rest.Memory < s.least || asker == nil && len(apps) > 0 {
			continue
		}
		asks := divide(rest, containersIn(rest, max(count, 0)), s.stepOf(rest.Memory), p.label)
		if asker == nil {
			asker = &liveApp{name: scenario.ShortName(leaf.path) + "-pending", queue: leaf.path, at: leaf.at, managed: true}
			asker.am = containerGroup{count: 1, label: p.label}
			asker.estimateAM(asks[0].size)
			asks[0].count--
			s.apps = append(s.apps, asker)
		}
		asker.asks = append(asker.asks, asks...)
	}
}

func (app *liveApp) isStandIn() bool { return app.state == "" }

// pending is what an app waits for, its AM included.
func (app *liveApp) pending() []containerGroup {
	if app.managed && !app.running {
		return append([]containerGroup{app.am}, app.asks...)
	}
	return app.asks
}

// groups are all of an app's containers.
func (app *liveApp) groups() []containerGroup {
	if app.managed {
		return slices.Concat([]containerGroup{app.am}, app.tasks, app.asks)
	}
	return slices.Concat(app.tasks, app.asks)
}
