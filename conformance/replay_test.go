package conformance

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/conformance/internal/verdict"
	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/generate"
)

// The answers are real Hadoop's; ./build.sh conformance --record rewrites them.
func TestRecordedAnswers(t *testing.T) {
	for _, family := range generate.Families() {
		t.Run(family.Name, func(t *testing.T) {
			recordings, err := verdict.Load(filepath.Join("testdata", family.Name+".jsonl.gz"))
			if err != nil || len(recordings) < family.Recorded {
				t.Fatalf("read %d of %d recordings: %v", len(recordings), family.Recorded, err)
			}
			for i, r := range recordings {
				if r.Answer.Hadoop != engine.Hadoop {
					t.Fatalf("recording %d is from Hadoop %s", i, r.Answer.Hadoop)
				}
				if v := verdict.Of(t.Context(), string(r.Scenario), r.Answer); len(v.Differences) > 0 {
					t.Errorf("recording %d:\n%s", i, strings.Join(v.Differences, "\n"))
				}
			}
		})
	}
}
