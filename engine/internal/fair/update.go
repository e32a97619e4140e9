package fair

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// update brings demands and shares up to date. Hadoop: FairScheduler.update.
func (s *Scheduler) update() {
	s.refreshLimits()
	if s.sharesFollowOrder() {
		// Hadoop has divided these already, so it must be done before the next heartbeat changes the order.
		s.refreshSteadyShares()
	}
	for _, a := range s.asking {
		a.asking = false
		if !a.stopped {
			s.validateFirstCall(a)
		}
	}
	s.work.updateDemands()
	s.asking = s.asking[:0]
	s.amLimits.readFreeRoom()
	s.root.share = s.cluster.Total
	s.work.updateShares()
}

// requestsChanged takes note that an attempt asks for something else than at the last update.
func (s *Scheduler) requestsChanged(a *attempt) {
	s.outlook.heartbeatsMayAct = true
	if !a.asking {
		a.asking = true
		s.asking = append(s.asking, a)
	}
}

// refreshLimits works out the queues' limits after a change of settings or nodes. Maximums cut the demands, so those
// start again from nothing.
func (s *Scheduler) refreshLimits() {
	if !s.limitsDue {
		return
	}
	s.limitsDue = false
	s.spend(8*len(s.queues()) + len(s.cluster.Present))
	for _, q := range s.queues() {
		s.applyLimits(q)
		q.uncappedDemand = resource.Amount{}
		q.demand = resource.Amount{}
	}
	for _, present := range s.cluster.Present {
		if a := s.attemptOf(present); a != nil {
			a.demand = resource.Amount{}
			s.requestsChanged(a)
		}
	}
}

func (s *Scheduler) updateDemands() {
	s.spend(len(s.cluster.Present))
	for _, present := range s.cluster.Present {
		if a := s.attemptOf(present); a != nil {
			s.updateDemand(a)
		}
	}
}

// updateDemand reads an attempt's requests, and with them its demand and weight. Hadoop: FSAppAttempt.updateDemand.
func (s *Scheduler) updateDemand(a *attempt) {
	a.requests = a.Requests()
	if a.refusal != nil {
		a.requests = nil
	}
	s.warnOfLaterCall(a)
	a.setDemand(a.Used.Add(a.Pending))
	a.weight = s.weightOf(a)
}

// setDemand passes a change of demand up the tree, where each queue's maximum cuts it.
func (a *attempt) setDemand(demand resource.Amount) {
	change := demand.Sub(a.demand)
	a.demand = demand
	for q := a.parent; q != nil && !change.IsZero(); q = q.parent {
		before := q.demand
		q.uncappedDemand = q.uncappedDemand.Add(change)
		q.demand = q.uncappedDemand.MinEach(q.max)
		if !q.leaf {
			q.demand.Resources = resource.Counts{} // FSParentQueue.getDemand gives memory and vcores alone.
		}
		change = q.demand.Sub(before)
	}
}

// weightOf is 1, unless an option weighs apps by their demand for memory or by priority. Hadoop: FSAppAttempt.getWeight.
func (o *options) weightOf(a *attempt) float32 {
	weight := float32(1)
	if o.sizeBasedWeight.Is {
		weight = float32(math.Log1p(float64(a.demand.Memory)) / math.Ln2)
	}
	if o.priorityWeight.Is {
		weight *= 1 + float32(max(a.Priority, 0))
	}
	return weight
}
