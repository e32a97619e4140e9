// Package stats sums up a run as its steps come: waits, run times, kills and use, for the cluster and each queue.
//
// A Collector keeps one record for each app and queue, and no step. It works only on the entries that a step changed.
// An app's submission, start and end are exact. Everything else is read at the steps, and taken to hold until the next.
package stats

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Collector is the observer that gathers a run's statistics.
type Collector struct {
	specs []scenario.App
	// apps are in the order in which steps first listed them.
	apps []*app
	// byName holds as many of them as are indexed.
	byName  map[string]*app
	indexed int
	tree
	running, mostRunning int

	nowMs      int64
	lastApps   []*report.App
	lastQueues []*report.Queue
	// listed has the record of each of lastApps, and spare is memory for the next such list.
	listed, spare []*app
}

// New returns a collector for a run of these apps. A matrix or a mock gives none.
func New(specs []scenario.App) *Collector {
	return &Collector{specs: specs, byName: map[string]*app{}, tree: newTree()}
}

// Observe takes in the next step.
func (c *Collector) Observe(step *report.Step) error {
	c.nowMs = step.TimeMs
	c.fitUse(step.TimeMs)
	appsChanged := !sameList(step.Apps, c.lastApps)
	queuesChanged := !sameList(step.Queues, c.lastQueues)
	if queuesChanged {
		c.findQueues(step.Queues)
	}
	if appsChanged {
		c.followApps(step.Apps)
		c.mostRunning = max(c.mostRunning, c.running)
	}
	if appsChanged || queuesChanged {
		c.followQueues(step)
	}
	c.followCluster(step)
	c.lastApps = step.Apps
	c.lastQueues = step.Queues
	return nil
}

// sameList reports whether two steps share one list, as they do when none of its entries has changed.
func sameList[Entry any](a, b []Entry) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}

// followFirstApps takes in the first step that lists apps, all of which are new.
func (c *Collector) followFirstApps(entries []*report.App) {
	records := make([]app, len(entries))
	c.apps = make([]*app, len(entries))
	var q *queue
	for i, entry := range entries {
		// A queue's apps often follow each other.
		if q == nil || q.path != entry.Queue {
			q = c.nearestQueue(entry.Queue)
		}
		a := &records[i]
		*a = newApp(entry, q)
		a.follow(entry, c.nowMs)
		c.count(a, 1)
		c.apps[i] = a
	}
	c.listed = slices.Clone(c.apps)
}

// named returns an app's record, or nil. Many runs have the same apps throughout, and so never need the index.
func (c *Collector) named(name string) *app {
	for _, a := range c.apps[c.indexed:] {
		c.byName[a.last.Name] = a
	}
	c.indexed = len(c.apps)
	return c.byName[name]
}

func (c *Collector) followApps(entries []*report.App) {
	if len(c.apps) == 0 {
		c.followFirstApps(entries)
		return
	}
	// Both lists are in file order, so most apps are found at the head of what is left of the earlier one.
	records := c.listed
	listed := c.spare[:0]
	for _, entry := range entries {
		var a *app
		place := 0
		if len(records) > 0 && (records[0].last == entry || records[0].last.Name == entry.Name) {
			a = records[0]
		} else {
			a = c.named(entry.Name)
			place = -1
			if a != nil && !hasEnded(a.last) {
				place = slices.Index(records, a)
			}
		}
		if a == nil || a.last != entry {
			a = c.followApp(a, entry)
		}
		records = records[place+1:]
		listed = append(listed, a)
	}
	c.listed, c.spare = listed, c.listed
}

// followApp takes in an app's new entry, and returns its record. That is nil until the first entry.
func (c *Collector) followApp(a *app, entry *report.App) *app {
	if a == nil {
		a = new(newApp(entry, c.nearestQueue(entry.Queue)))
		c.apps = append(c.apps, a)
	} else {
		c.count(a, -1)
	}
	a.follow(entry, c.nowMs)
	c.count(a, 1)
	return a
}

// count adds an app, as its last entry shows it, to the running counts, or with -1 takes it away.
func (c *Collector) count(a *app, sign int) {
	entry := a.last
	if entry.State == report.Running {
		c.running += sign
	}
	if a.queue == nil {
		return
	}
	if entry.BlockedBy != "" && entry.BlockedBy != report.Heartbeat {
		for q := a.queue; q != nil; q = q.parent {
			q.blockedApps += sign
		}
	}
	waitsForRoom := entry.BlockedBy == "" || entry.BlockedBy == report.NoRoom || entry.BlockedBy == report.QueueMax
	if entry.Waiting > 0 && waitsForRoom {
		a.queue.countWantedSize(entry.Pending.Memory/int64(entry.Waiting), sign)
	}
}
