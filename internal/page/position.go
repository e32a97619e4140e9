package page

import "github.com/yarnlab/yarnlab/internal/page/link"

// Position is where a reader stands in a document. Recorded frames hold one for each frame, so that the engine can
// take over from any of them.
type Position struct {
	link.View
	Address string `json:"address,omitempty"`
	// Settle says that the run goes on past its own end, until nothing more changes.
	Settle  bool `json:"settle,omitempty"`
	Playing bool `json:"playing,omitempty"`
}

// Position returns where the reader stands.
func (s *State) Position() Position {
	v := s.Lasting()
	v.Step = s.shown()
	return Position{View: v, Address: s.Address, Settle: s.horizon.Settle, Playing: s.Playing}
}

// Resume goes to a position in the open document. Until the run has caught up, time moves by the given result.
func (s *State) Resume(p Position, result Result) {
	s.history = history{}
	if p.Text != s.origin.Text {
		s.history.record(s.origin.Text, "", s.now())
	}
	s.View = s.withLessonsDone(p.View)
	s.Address = p.Address
	s.horizon = Horizon{Steps: p.Step + 1, Settle: p.Settle}
	s.Playing = p.Playing
	s.Result = result
	s.queue = nil
	s.afterRun = nil
	s.stale = true
	s.resumed = true
}

// ResumeInTab is Resume for a page that has just loaded, whose address bar says fragment.
func (s *State) ResumeInTab(fragment string, p Position, result Result) {
	s.Resume(p, result)
	s.loadedAt(fragment)
}
