package cluster

import (
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
)

// This file bounds what the cluster's containers and requests may cost.

// memoryWork is the work charged for each container by which a run outdoes its earlier peak. So a smaller budget
// bounds memory too, and a long run pays only once.
const memoryWork = 200

// census counts the live containers.
type census struct{ live, peak int }

// countLive adds to the live containers, and ends the run if they become too many.
func (c *Cluster) countLive(count int) {
	c.census.live += count
	if c.census.live <= c.census.peak {
		return
	}
	c.census.peak = c.census.live
	c.env.Budget.Spend(count * memoryWork)
	if c.census.live > limit.Containers {
		c.env.Problems.Refuse(c.env.Scenario.SourceAt,
			"the run passed the limit of %s containers at once at %s; make the containers larger or the cluster smaller",
			phrase.Count(limit.Containers), phrase.Seconds(float64(c.NowMs)))
		c.env.Budget.Exhaust()
	}
}

// ListWork is the work of going through the app's requests once. For the usual few it is nothing.
func (a *App) ListWork() int { return len(a.Tasks) / 16 }

// spendOnLists charges a step for the reasons and figures that go through every app's requests.
func (c *Cluster) spendOnLists() {
	work := 0
	for _, app := range c.Present {
		work += app.ListWork()
	}
	c.env.Budget.Spend(work)
}
