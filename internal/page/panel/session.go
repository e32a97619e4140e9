package panel

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
)

// Session is the worker's half of one playground. It is not safe for concurrent use.
type Session struct {
	site    Site
	request page.Request
	view    link.View

	// current is the run of the text, good the last one that gave a report, and base the baseline's.
	current, good, base *run
	jobs                map[string]*job
	// started holds the names of the jobs that this document has had.
	started   map[string]bool
	outline   outline
	change    change
	imported  *imported
	examples  []catalog.Entry
	ownCourse parsedCourse
	linked    linked

	memo   map[string]any
	memoOf [2]*report.Report
	drawn  drawn
}

// NewSession returns a session that reads examples and lessons from site.
func NewSession(site Site) *Session {
	return &Session{site: site, jobs: map[string]*job{}, started: map[string]bool{}, drawn: drawn{regions: map[string]string{}}}
}

// Handle answers a request. It works for one slice of time; if that is not enough, the session is left Busy.
func (s *Session) Handle(r page.Request) page.Reply {
	s.request = r
	s.view = r.View.Apply(s.view)
	if r.Document != s.drawn.document {
		s.drawn.document = r.Document
		s.newDocument()
	}
	reply := page.Reply{Answer: true}
	if r.Event != nil {
		s.act(*r.Event, &reply)
	}
	s.schedule()
	s.advance()
	if n := reply.Effects.Notice; n != nil && s.view.Text == "" && r.Options.Embed {
		// An embed whose example did not open has only that to tell.
		s.current.problems = []*report.Problem{{Kind: report.Refused, Message: n.Text}}
		reply.Effects.Notice = nil
	}
	s.finish(&reply)
	return reply
}

// Busy reports whether there is more for Work to do.
func (s *Session) Busy() bool {
	for _, j := range s.jobs {
		if j.task.busy() {
			return true
		}
	}
	return s.current.busy() || s.base.busy() || s.good.opening() || s.base.opening()
}

// Work goes on for one more slice of time.
func (s *Session) Work() page.Reply {
	s.advance()
	if s.current.busy() || s.good.opening() {
		return page.Reply{Running: s.progress(), Working: true}
	}
	var reply page.Reply
	s.finish(&reply)
	return reply
}

// IntervalMs is the time between the steps of the last good run, which there must be.
func (s *Session) IntervalMs() int64 { return s.good.report.IntervalMs }

// Close abandons the session's work.
func (s *Session) Close() {
	s.current.abandon()
	s.good.abandon()
	s.base.abandon()
	for name := range s.jobs {
		s.forget(name)
	}
}

// newDocument drops the results of the one before, which must not stand in for this one's.
func (s *Session) newDocument() {
	s.current.abandon()
	s.current = nil
	s.good.abandon()
	s.good = nil
	s.outline = outline{}
	s.change = change{}
	s.imported = nil
	clear(s.started)
}

func (s *Session) frame() *frame {
	f := &frame{View: s.view.Clone(), embed: s.request.Options.Embed, session: s}
	if s.good != nil {
		f.report = s.good.report
		f.ran = s.good.text
	}
	if s.base != nil {
		f.base = s.base.report
	}
	return f
}

// act hands an event to its handler, and takes over the view that results.
func (s *Session) act(e page.Event, reply *page.Reply) {
	if !e.Typed && !opensDocument(e) {
		// The action may need the report of a text that has only just arrived.
		s.schedule()
		s.advance()
	}
	f := s.frame()
	err := fmt.Errorf("this version has no action %q", e.Action)
	if handle, known := actions[e.Action]; known {
		err = handle(f, e)
	}
	if err != nil {
		reply.Effects.Notice = &page.Notice{Text: page.Sentence(err.Error()), Error: true}
		return
	}
	delta := page.Diff(s.view, f.View)
	reply.View = &delta
	reply.Effects = f.effects
	if f.Text != s.view.Text {
		s.request.Halted = false
	}
	if f.effects.Opened != nil {
		s.newDocument()
		s.imported = f.imported
		s.drawn.document++
		s.request.Halted = false
		s.request.Horizon = page.Horizon{Steps: f.Step + 1}
	}
	s.view = f.View
}

func opensDocument(e page.Event) bool {
	switch e.Action {
	case "blank", "example", "gallery.both", "import", "lesson.open":
		return true
	}
	return false
}

// schedule starts the runs that the view calls for, and abandons the work that it has outdated.
func (s *Session) schedule() {
	text := s.view.Text
	baseline := s.view.Baseline
	if s.request.Halted {
		text = s.request.LastGood
		baseline = ""
	}
	if s.good != nil && s.good.text == text && s.current.text != text {
		// Back from a mistake, or from a cancelled run: the report is still here.
		s.current.abandon()
		s.current = s.good
	}
	s.current = s.current.follow(text, s.request.Horizon, s.request.WholeReport)
	if baseline == "" {
		s.base.abandon()
		s.base = nil
	} else {
		s.base = s.base.follow(baseline, s.request.Horizon, false)
	}
	for name, j := range s.jobs {
		if j.text == s.view.Text && !s.request.Halted {
			continue
		}
		s.forget(name)
		if strings.HasPrefix(name, causesJobPrefix) {
			// Nobody cancelled it, so it starts again if its texts come back.
			delete(s.started, name)
		}
	}
}

// advance gives each piece of work one slice of time. The rest waits for the run of the text.
func (s *Session) advance() {
	s.current.task.advance()
	if s.current.busy() {
		return
	}
	if s.current.report != nil && s.good != s.current {
		s.good.abandon()
		s.good = s.current
	}
	if s.imported != nil && !s.imported.offered {
		s.imported.offered = true
		s.frame().searchOffers()
	}
	if s.base != nil {
		s.base.task.advance()
	}
	s.frame().resumeJob()
	s.openShownStep()
	for _, j := range s.jobs {
		j.task.advance()
	}
}

func (s *Session) progress() *page.Progress {
	for _, r := range []*run{s.current, s.base} {
		if r.busy() {
			return &page.Progress{Done: r.steps, Total: r.total}
		}
	}
	if s.good.opening() {
		return &page.Progress{Done: s.view.Step}
	}
	return nil
}

// finish completes a reply with the progress, and with the markup or the whole report.
func (s *Session) finish(reply *page.Reply) {
	reply.Running = s.progress()
	reply.Working = s.Busy()
	f := s.frame()
	switch {
	case !s.request.WholeReport:
		s.draw(f, reply)
	case !reply.Working:
		reply.Result = f.result()
		if data, err := json.Marshal(f.report); err == nil && f.report != nil {
			reply.Regions = map[string]string{"report": string(data)}
		}
	}
}
