// Package stream writes a report as JSON while its run goes on. The bytes are those that encoding/json gives for the
// whole report, which a long run has no room for.
package stream

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/yarnlab/yarnlab/engine/report"
)

// EveryStep is the engine's option WholeSteps for a run that is to be written out.
func EveryStep(int64) bool { return true }

// Around returns the JSON of a report up to its first step, and from after its last.
func Around(r *report.Report) (before, after []byte, err error) {
	outline := *r
	outline.Steps = []*report.Step{nil}
	text, err := json.Marshal(&outline)
	if err != nil {
		return nil, nil, err
	}
	before, after = cutAtGap(append(text, '\n'), "steps")
	return before, after, nil
}

// cutAtGap splits JSON around the null that stands for the entries of a list. No string can look like that place,
// since its quotes would be escaped.
func cutAtGap(text []byte, key string) (before, after []byte) {
	opening := `"` + key + `":[`
	at := bytes.Index(text, []byte(opening+"null]")) + len(opening)
	return text[:at], text[at+len("null"):]
}

// Steps is an observer that writes each step, entry by entry, with commas between the steps.
type Steps struct {
	// Rewrite, if set, changes the JSON of each entry.
	Rewrite func([]byte) []byte

	out     io.Writer
	err     error
	started bool
	// Most entries are the very ones of the step before, so their JSON is kept for one step.
	earlier, current map[any][]byte
	keptBytes        int
}

// mostKeptBytes bounds the JSON that is kept of one step.
const mostKeptBytes = 32 << 20

// NewSteps returns an observer that makes many small writes to out.
func NewSteps(out io.Writer) *Steps {
	return &Steps{out: out, earlier: map[any][]byte{}, current: map[any][]byte{}}
}

var comma = []byte(",")

// Observe writes a step. It fails as soon as a write does.
func (s *Steps) Observe(step *report.Step) error {
	outline := *step
	outline.Queues = gapFor(step.Queues)
	outline.Apps = gapFor(step.Apps)
	outline.Nodes = gapFor(step.Nodes)
	outline.Decisions = gapFor(step.Decisions)
	rest, err := json.Marshal(&outline)
	if err != nil {
		return err
	}

	if s.started {
		s.write(comma)
	}
	s.started = true
	s.earlier, s.current = s.current, s.earlier
	clear(s.current)
	s.keptBytes = 0

	rest = fillGap(s, rest, "queues", step.Queues)
	rest = fillGap(s, rest, "apps", step.Apps)
	rest = fillGap(s, rest, "nodes", step.Nodes)
	rest = fillGap(s, rest, "decisions", step.Decisions)
	s.write(rest)
	return s.err
}

func gapFor[Entry any](list []*Entry) []*Entry {
	if len(list) == 0 {
		return list
	}
	return []*Entry{nil}
}

// fillGap writes an outline up to the end of a list's entries, and returns the rest of it.
func fillGap[Entry any](s *Steps, outline []byte, key string, list []*Entry) (rest []byte) {
	if len(list) == 0 {
		return outline
	}
	before, after := cutAtGap(outline, key)
	s.write(before)
	for i, entry := range list {
		if i > 0 {
			s.write(comma)
		}
		s.writeEntry(entry)
	}
	return after
}

func (s *Steps) writeEntry(entry any) {
	if s.err != nil {
		return
	}
	text, known := s.earlier[entry]
	if !known {
		text, s.err = json.Marshal(entry)
		if s.Rewrite != nil {
			text = s.Rewrite(text)
		}
	}
	if s.keptBytes < mostKeptBytes {
		s.current[entry] = text
		s.keptBytes += len(text)
	}
	s.write(text)
}

func (s *Steps) write(text []byte) {
	if s.err == nil {
		_, s.err = s.out.Write(text)
	}
}
