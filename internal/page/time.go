package page

import (
	"slices"
	"strconv"
	"time"
)

// tickAtNormalSpeed leaves time to follow one step's animation.
const tickAtNormalSpeed = 700 * time.Millisecond

// Tick is how long a step is shown during play.
func (s *State) Tick() time.Duration {
	return time.Duration(float64(tickAtNormalSpeed) / s.speed)
}

func (s *State) last() int { return max(s.Result.Steps-1, 0) }

// shown is the step on screen. Step itself may lie further on, so that an edit
// which shortens the run for a moment does not lose the user's place.
func (s *State) shown() int {
	return min(s.Step, max(s.last(), s.horizon.Steps-1))
}

// move handles the events that change the step, and says whether e was one.
func (s *State) move(e Event) bool {
	switch e.Action {
	case "step":
		if step, err := strconv.Atoi(e.Value); err == nil {
			s.pauseAt(step)
		}
	case "forward":
		s.pauseAt(s.shown() + 1)
	case "back":
		s.pauseAt(s.shown() - 1)
	case "end":
		s.pauseAt(s.last())
	case "next-event":
		s.pauseAt(s.nextEvent())
	case "previous-event":
		s.pauseAt(s.previousEvent())
	case "reset":
		s.pauseAt(0)
		s.horizon = Horizon{}
	case "play":
		s.togglePlay()
	case "tick":
		s.advance()
	default:
		return false
	}
	return true
}

func (s *State) pauseAt(step int) {
	s.Playing = false
	s.Step = max(step, 0)
	if s.Step > s.last() {
		s.horizon.Steps = s.Step + 1
	}
}

// nextEvent looks past the scenario's end when no event is left before it.
func (s *State) nextEvent() int {
	if i, _ := slices.BinarySearch(s.Result.Events, s.shown()+1); i < len(s.Result.Events) {
		return s.Result.Events[i]
	}
	if !s.horizon.Settle {
		s.horizon.Settle = true
		s.afterRun = &Event{Action: "next-event"}
		return s.shown()
	}
	return s.last()
}

func (s *State) previousEvent() int {
	if i, _ := slices.BinarySearch(s.Result.Events, s.shown()); i > 0 {
		return s.Result.Events[i-1]
	}
	return 0
}

// togglePlay at the last step first asks what comes after it, and starts over if nothing does.
func (s *State) togglePlay() {
	s.Playing = !s.Playing
	s.Step = s.shown()
	if !s.Playing || s.Step < s.last() {
		return
	}
	if s.horizon.Settle {
		s.Step = 0
		return
	}
	s.Playing = false
	s.horizon.Settle = true
	s.afterRun = &Event{Action: "play"}
}

func (s *State) advance() {
	if s.Playing {
		s.Step = min(s.shown()+1, s.last())
		s.Playing = s.Step < s.last()
	}
}
