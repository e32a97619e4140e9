package stream

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"slices"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/scenarios"
)

// Its names look like the places at which the JSON is cut, and its apps end and are rejected.
const awkward = `yarnlab: 1
title: '"steps":[null]'
allocations: <allocations><queue name="a"/></allocations>
nodes: [{memory: 8g, vcores: 8}]
apps:
  - {name: '"apps":[null]', queue: a, submit: 2s, tasks: [{memory: 1g, duration: 1s}]}
  - {name: <rejected>, queue: root, submit: 1s}
until: 8s
`

func TestTheBytesAreThoseOfTheWholeReport(t *testing.T) {
	texts := map[string]string{"awkward": awkward}
	for _, name := range []string{"borrowing", "eight-apps", "cluster-am-share-fixed", "fair-preemption"} {
		text, err := fs.ReadFile(scenarios.FS, name+".yaml")
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = string(text)
	}
	for name, text := range texts {
		s, err := engine.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		kept, keptErr := engine.Run(t.Context(), s, engine.Options{})
		var want, steps bytes.Buffer
		watched, watchedErr := engine.Watch(t.Context(), s, engine.Options{WholeSteps: EveryStep}, NewSteps(&steps))
		if err := errors.Join(keptErr, watchedErr, json.NewEncoder(&want).Encode(kept)); err != nil {
			t.Fatal(err)
		}
		before, after, err := Around(watched)
		if got := slices.Concat(before, steps.Bytes(), after); err != nil || !bytes.Equal(got, want.Bytes()) {
			t.Errorf("%s: %d bytes differ from the report's %d; %v", name, len(got), want.Len(), err)
		}
	}
}

func TestAFailedWriteEndsTheRun(t *testing.T) {
	reader, closed := io.Pipe()
	reader.Close()
	if err := NewSteps(closed).Observe(&report.Step{}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
