package page

import (
	"reflect"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

// exchange is the conversation with the worker. One request is out at a time,
// so however fast the user types or drags, only the latest state is drawn.
type exchange struct {
	// sent is the view as the worker knows it.
	sent link.View
	// stale is set when the state has changed since the last request.
	stale, awaiting, working bool
	// queue holds events behind an action, since each builds on the outcome of the one before.
	queue     []Event
	acting    *Event
	overtaken bool
	// afterRun is repeated once the steps that it asked for exist.
	afterRun *Event
	// halted is set while the text must not be run; lastGood is the last text that ran.
	halted   bool
	lastGood string
	crashes  int
}

// maxCrashes is how many workers in a row may stop before the page waits for the user.
const maxCrashes = 3

func (s *State) enqueue(e Event) {
	if n := len(s.queue); n > 0 && e.Typed && s.queue[n-1].Action == e.Action && s.queue[n-1].Arg == e.Arg {
		s.queue[n-1] = e
		return
	}
	s.queue = append(s.queue, e)
}

// drain applies queued events up to the first that is the worker's to handle.
func (s *State) drain() {
	for s.acting == nil && len(s.queue) > 0 && s.apply(s.queue[0]) {
		s.queue, s.stale = s.queue[1:], true
	}
}

// Busy reports whether the page is yet to show the outcome of everything asked for.
func (s *State) Busy() bool { return s.stale || len(s.queue) > 0 || s.Expecting() }

// Expecting reports whether the worker owes a reply.
func (s *State) Expecting() bool { return s.awaiting || s.working }

// Awaiting reports whether the worker is yet to answer the last request.
func (s *State) Awaiting() bool { return s.awaiting }

// Next returns the request to send now, if there is one.
func (s *State) Next() (Request, bool) {
	// A time is found among the steps, so that action waits until there are some.
	acts := len(s.queue) > 0 && (s.queue[0].Action != "embed.step" || !s.stale && s.Running == nil)
	if s.awaiting || !s.stale && !acts {
		return Request{}, false
	}
	if acts {
		s.acting, s.queue = &s.queue[0], s.queue[1:]
	}
	view := s.Clone()
	r := Request{
		Document: s.Documents, Options: s.Options, View: Diff(s.sent, view), Horizon: s.horizon, Event: s.acting, Halted: s.halted,
		Controls: s.controls(),
	}
	if s.halted {
		r.LastGood = s.lastGood
	}
	s.sent, s.stale, s.awaiting = view, false, true
	return r, true
}

func (s *State) controls() Controls {
	return Controls{
		Playing: s.Playing, Speed: s.speed, CanUndo: len(s.history.past) > 0, CanRedo: len(s.history.future) > 0,
		Drafts: s.drafts, Draft: s.draft, Example: link.Example(s.Address),
	}
}

// Receive takes in a reply.
func (s *State) Receive(r Reply) {
	if r.Answer {
		s.conclude(r)
	}
	s.Running, s.working = r.Running, r.Working
	if r.Result != nil {
		s.Result = *r.Result
		if r.Result.OK && !s.awaiting {
			s.lastGood = s.sent.Text
		}
	}
	if !r.Working {
		s.crashes = 0
	}
	if s.afterRun != nil && !s.stale && !s.awaiting && r.Running == nil {
		s.queue, s.afterRun = append(s.queue, *s.afterRun), nil
	}
	s.drain()
}

// conclude applies the outcome of the request that was out.
func (s *State) conclude(r Reply) {
	cause, overtaken := s.acting, s.overtaken
	s.awaiting, s.acting, s.overtaken = false, nil, false
	if r.View != nil {
		s.sent = r.View.Apply(s.sent)
		s.keepLessons(s.sent.Vars[link.LessonsDone])
		switch {
		case r.Effects.Opened != nil:
			s.Notice = nil
			s.Open(s.sent, r.Effects.Opened.Address)
		case !overtaken:
			s.adopt(s.sent, *cause)
		}
	}
	if r.Effects.Notice != nil {
		s.Notice = r.Effects.Notice
	}
}

// adopt takes the view that an action came to. The worker has drawn that, but with the controls of before.
func (s *State) adopt(v link.View, cause Event) {
	stale, drawn := s.stale || s.halted, s.controls()
	s.edit(v.Text, cause)
	s.stale = stale || !reflect.DeepEqual(drawn, s.controls())
	if v.Step != s.Step {
		s.pauseAt(v.Step)
		s.stale = true
	}
	s.View = v.Clone()
}

// WorkerReplaced starts the conversation again with a new worker. cause is ""
// unless it was this playground's work that stopped the old one.
func (s *State) WorkerReplaced(cause string) {
	if s.acting != nil && cause == "" {
		s.queue = append([]Event{*s.acting}, s.queue...)
	}
	s.sent, s.acting, s.Running = link.View{}, nil, nil
	s.stale, s.awaiting, s.working, s.overtaken = true, false, false, false
	if cause == "" {
		return
	}
	s.Notice = &Notice{Text: cause + " The engine was restarted, and your text is kept.", Error: true}
	s.halted, s.Playing, s.queue, s.afterRun, s.horizon = true, false, nil, nil, Horizon{}
	if s.crashes++; s.crashes > 1 {
		s.lastGood = ""
	}
	s.stale = s.crashes < maxCrashes
}
