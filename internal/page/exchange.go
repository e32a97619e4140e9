package page

import (
	"reflect"
	"strings"

	"github.com/yarnlab/yarnlab/internal/page/link"
)

// exchange is the conversation with the worker. One request is out at a time,
// so however fast the user types or drags, only the latest state is drawn.
type exchange struct {
	// sent is the view as the worker knows it.
	sent link.View
	// stale is set when the state has changed since the last request.
	stale bool
	// awaiting is set until the last request is answered, and working while the worker goes on after its answer.
	awaiting, working bool
	// queue holds events behind an action, since each builds on the outcome of the one before.
	queue []Event
	// acting is the action that the worker is handling.
	acting *Event
	// overtaken is set if the text changed meanwhile, so that the action's outcome must be dropped.
	overtaken bool
	// afterRun is repeated once the steps that it asked for exist.
	afterRun *Event
	// halted is set while the text must not be run; lastGood is the last text that ran.
	halted   bool
	lastGood string
	crashes  int
	// resumed is set if the engine took over from recorded frames.
	resumed bool
}

// maxCrashes is how many workers in a row may stop before the page waits for the user.
const maxCrashes = 3

// enqueue adds an event. A typed value replaces the one before it from the same control.
func (s *State) enqueue(e Event) {
	if e.Typed && len(s.queue) > 0 {
		last := &s.queue[len(s.queue)-1]
		if last.Action == e.Action && last.Arg == e.Arg {
			*last = e
			return
		}
	}
	s.queue = append(s.queue, e)
}

// drain applies queued events up to the first that is the worker's to handle.
func (s *State) drain() {
	for s.acting == nil && len(s.queue) > 0 {
		applied := s.apply(s.queue[0])
		if !applied {
			return
		}
		s.queue = s.queue[1:]
		s.stale = true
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
	acts := s.actionIsReady()
	hasNews := s.stale || acts
	if s.awaiting || !hasNews {
		return Request{}, false
	}
	if acts {
		s.acting = &s.queue[0]
		s.queue = s.queue[1:]
	}
	view := s.Clone()
	r := Request{
		Document: s.Documents,
		Options:  s.Options,
		View:     Diff(s.sent, view),
		Horizon:  s.horizon,
		Event:    s.acting,
		Halted:   s.halted,
		Resumed:  s.resumed,
		Controls: s.controls(),
	}
	if s.halted {
		r.LastGood = s.lastGood
	}
	s.sent = view
	s.stale = false
	s.awaiting = true
	return r, true
}

// actionIsReady reports whether the first queued action can go to the worker.
func (s *State) actionIsReady() bool {
	if len(s.queue) == 0 {
		return false
	}
	if s.queue[0].Action == "embed.step" {
		// A time is found among the steps, so this action waits for the run.
		return !s.stale && s.Running == nil
	}
	return true
}

func (s *State) controls() Controls {
	return Controls{
		Playing: s.Playing,
		Speed:   s.speed,
		CanUndo: len(s.history.past) > 0,
		CanRedo: len(s.history.future) > 0,
		Drafts:  s.drafts,
		Draft:   s.draft,
		Example: link.Example(s.Address),
	}
}

// Receive takes in a reply.
func (s *State) Receive(r Reply) {
	if r.Answer {
		s.conclude(r)
	}
	if r.LessonMet != "" {
		s.addLessonsDone(r.LessonMet)
	}
	s.Running = r.Running
	s.working = r.Working
	if r.Result != nil {
		s.Result = *r.Result
		if r.Result.OK && !s.awaiting {
			s.lastGood = s.sent.Text
		}
	}
	if !r.Working {
		s.crashes = 0
	}
	runIsDone := !s.stale && !s.awaiting && r.Running == nil
	if s.afterRun != nil && runIsDone {
		s.queue = append(s.queue, *s.afterRun)
		s.afterRun = nil
	}
	s.drain()
}

// conclude applies the outcome of the request that was out.
func (s *State) conclude(r Reply) {
	cause := s.acting
	overtaken := s.overtaken
	s.awaiting = false
	s.acting = nil
	s.overtaken = false
	if r.View != nil {
		s.sent = r.View.Apply(s.sent)
		// An action that succeeds answers the error of the one before, but one attribute of an embed not another's.
		answers := !s.halted && s.Notice != s.saveFailure && !strings.HasPrefix(cause.Action, "embed.")
		if s.Notice != nil && s.Notice.Error && answers {
			s.Notice = nil
		}
		switch {
		case r.Effects.Opened != nil:
			s.Notice = nil
			s.Open(s.sent, r.Effects.Opened.Address)
			s.arrive(*cause)
		case !overtaken:
			s.adopt(s.sent, *cause)
		}
		s.addLessonsDone(s.sent.Vars[link.LessonsDone])
	}
	if r.Effects.Notice != nil {
		s.Notice = r.Effects.Notice
	}
}

// adopt takes over the view that an action produced. The worker has already drawn it,
// so another request is due only if the edit changes the controls, as by enabling Undo.
func (s *State) adopt(v link.View, cause Event) {
	wasStale := s.stale || s.halted
	drawnControls := s.controls()
	s.edit(v.Text, cause)
	// A file that is opened again gives the same text, and is still meant to run.
	if s.halted && cause.Action == "import" {
		s.resume()
	}
	s.stale = wasStale || !reflect.DeepEqual(drawnControls, s.controls())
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
	s.sent = link.View{}
	s.acting = nil
	s.Running = nil
	s.stale = true
	s.awaiting = false
	s.working = false
	s.overtaken = false
	if cause == "" {
		return
	}
	s.Notice = &Notice{Text: cause + " The engine was restarted, and your text is kept.", Error: true}
	s.halt()
	s.queue = nil
	s.crashes++
	if s.crashes > 1 {
		// The last good text may be what stopped the second worker.
		s.lastGood = ""
	}
	s.stale = s.crashes < maxCrashes
}
