package preempt

import "slices"

// host is a node with its containers, for the selectors that clear room for a reservation.
type host struct {
	*Node
	index       int
	live        []*run // in order of id
	reservation *run   // its last container is the one that the node holds
}

// reservedHosts returns the nodes that hold a reservation.
func (r *round) reservedHosts() []*host {
	if r.hosts == nil && !r.canSkipHosts() {
		r.fillHosts()
	}
	var reserved []*host
	for i := range r.hosts {
		if r.hosts[i].reservation != nil {
			reserved = append(reserved, &r.hosts[i])
		}
	}
	return reserved
}

func (r *round) fillHosts() {
	r.hosts = make([]host, len(r.Nodes))
	for i := range r.hosts {
		r.hosts[i] = host{Node: &r.Nodes[i], index: i}
	}
	for i := range r.Queues {
		if r.Queues[i].Leaf {
			r.eachRun(i, r.putOnHost)
		}
	}
	for i := range r.hosts {
		slices.SortFunc(r.hosts[i].live, byID)
	}
}

func (r *round) putOnHost(c *run) {
	h := &r.hosts[c.Node]
	switch {
	case !c.Reserved:
		h.live = append(h.live, c)
	case h.reservation == nil || byID(c, h.reservation) > 0:
		h.reservation = c
	}
}
