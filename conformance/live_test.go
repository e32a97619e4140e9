package conformance

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/conformance/internal/live"
	"github.com/yarnlab/yarnlab/engine"
)

// The recordings are a whole ResourceManager's; ./build.sh conformance --live --record rewrites them.
func TestLiveRecordings(t *testing.T) {
	recordings, err := live.Load(filepath.Join("testdata", "live.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	cases, err := live.Recorded()
	if err != nil {
		t.Fatal(err)
	}
	preempting := 0
	for _, c := range cases {
		recording, current := recordings.Of(c)
		if recording.Kills() > 0 && strings.HasPrefix(c.Name, "live-") {
			preempting++
		}
		t.Run(c.Name, func(t *testing.T) {
			if !current || recording.Hadoop != engine.Hadoop {
				t.Fatal("it is new or has changed since it was recorded; run ./build.sh conformance --live --record --changed")
			}
			if v := recording.Judge(t.Context()); len(v.Differences) > 0 {
				t.Error(strings.Join(v.Differences, "\n"))
			}
		})
	}
	if 2*preempting < live.RecordedTimelines {
		t.Errorf("Hadoop kills in %d of %d generated timelines, and should in half", preempting, live.RecordedTimelines)
	}
}
