package capacity

// The shortcuts skip work whose result is already known. The rules tell them what happens through these calls, and
// never read what they keep:
//
//	changes.note         the cluster, or one leaf, has changed in a way that an offer could notice
//	leafWillChange       a reserved node is about to change a leaf, outside any walk
//	walkEntered          a walk has got past a queue's own limit
//	misfits.note…        a request did not fit this node, and might fit another
//	reservationRenewed   a reservation has waited for one more heartbeat
//	noteAsking           an app has begun or ceased to want containers
//	appOrderChanged      a leaf's apps have been sorted anew; fairPlaceWillChange is the same for one app
//	rankChanged          a queue's place among its siblings may be another
//	ranksChanged         so may the places of all a parent's children; ranksWillChangeOften says it of a leaf's ancestors
//	noteInactive         an app has begun to wait for the AM limits
//	amAdmissionChanged   an AM that was refused might now be admitted

// shortcuts wraps the allocator's walk, the rounds of heartbeats and the updates of the shares.
type shortcuts struct {
	*state
	allocator  *allocator
	capacities *capacities

	// sharesStale says that nodes have come or gone since the queues' shares were worked out.
	sharesStale bool
	vainOffer   vainOffer
	walks       skippedWalks
	rounds      skippedRounds
}

// shareShortcuts is what the shortcuts keep for a queue in one partition.
type shareShortcuts struct {
	order keptOrder
	// allSkippedAt is the leaf's count of changes when its apps were last all skipped on any node.
	allSkippedAt [limitKinds]changeCount
	// reportedAt is that count when the leaf was last described.
	reportedAt changeCount
}

// changeCount grows with every change, so whatever was found at the same count still holds.
type changeCount int

func (c *changeCount) note() { *c++ }

// updateShares works out the shares for a cluster of a new size. With no app to notice, that waits for the last node.
func (s *shortcuts) updateShares() {
	s.sharesStale = true
	if s.root.apps > 0 || s.env.NoShortcuts {
		s.catchUpOnShares()
	}
}

func (s *shortcuts) catchUpOnShares() {
	if s.sharesStale && !s.env.Budget.Overdrawn() {
		s.sharesStale = false
		s.capacities.update(s.root)
	}
}
