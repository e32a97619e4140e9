package server

import (
	"context"
	"net/http"
	"time"
)

// gate lets a number of requests through at once. A slow client keeps its place only while no other needs it.
type gate struct {
	places chan struct{}
	// wanted carries a waiting request's claim to the place of a slow transfer.
	wanted         chan struct{}
	wait, patience time.Duration
}

func newGate(places int, limits Limits) *gate {
	return &gate{places: make(chan struct{}, places), wanted: make(chan struct{}), wait: limits.Wait, patience: limits.Patience}
}

// claimInterval is how long a request waits for a place before it claims one, and between its claims.
const claimInterval = 100 * time.Millisecond

// enter waits for a turn, which leave ends.
func (g *gate) enter(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, g.wait)
	defer cancel()
	// Sending on a nil channel never succeeds.
	var claim chan struct{}
	pause := time.After(claimInterval)
	for {
		select {
		case g.places <- struct{}{}:
			return nil
		case <-pause:
			claim = g.wanted
		case claim <- struct{}{}:
			claim = nil
			pause = time.After(claimInterval)
		case <-ctx.Done():
			return refuse(http.StatusServiceUnavailable, "the server is busy; try again in a moment")
		}
	}
}

func (g *gate) leave() { <-g.places }

// transfer calls move, which waits for the client of a request that has a place. If that outlasts the gate's patience
// and another request needs the place, move is made to fail by a deadline.
func (g *gate) transfer(setDeadline func(time.Time) error, move func()) {
	moved := make(chan struct{})
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		select {
		case <-time.After(g.patience):
		case <-moved:
			return
		}
		select {
		case <-g.wanted:
			_ = setDeadline(time.Now()) // Only the edge worker has no deadlines, and there nobody waits.
		case <-moved:
		}
	}()
	move()
	close(moved)
	// The connection may serve another request next, which no deadline of this one must reach.
	<-watched
}
