package verdict

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
)

func TestCompare(t *testing.T) {
	r := &report.Report{IntervalMs: 1000, Steps: []*report.Step{{
		Apps:   []*report.App{{Name: "a", Marked: 3, BlockedBy: report.NoRoom}, {Name: "b"}},
		Queues: []*report.Queue{{Path: "root"}, {Path: "root", Partition: "gpu", Leaf: true}},
	}}}
	for answer, want := range map[string]string{
		`{"steps":[{"apps":[{"name":"b"},{"name":"a","marked":3}]}]}`:                                         "",
		`{"steps":[{"apps":[{"name":"b"},{"name":"a","marked":4}]}]}`:                                         "at 0 s apps a marked: Hadoop 4, yarnlab 3",
		`{"steps":[{"apps":[{"name":"b"},{"name":"a","blockedBy":null}]}]}`:                                   "at 0 s apps a blockedBy: Hadoop <nil>, yarnlab no-room",
		`{"steps":[{"apps":[{"name":"a"}]}]}`:                                                                 "at 0 s apps b: only yarnlab has it",
		`{"steps":[{"apps":[{"name":"a"}]}],"undetermined":"hash order"}`:                                     "",
		`{"steps":[{"apps":[{"name":"a"},{"name":"b"},{"name":"c"}]}]}`:                                       "at 0 s apps c: only Hadoop has it",
		`{"steps":[{"queues":[{"path":"root","leaf":false},{"path":"root","partition":"gpu","leaf":true}]}]}`: "",
		`{"steps":[{"timeMs":1000}]}`:                                                                         "at 1 s: yarnlab has no step",
		`{"steps":[]}`:                                                                                        "the answer has no step",
	} {
		var parsed Answer
		if err := json.Unmarshal([]byte(answer), &parsed); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(Compare(r, &parsed).Differences, "; "); got != want {
			t.Errorf("%s\n got %q\nwant %q", answer, got, want)
		}
	}
}

func TestOnlyFractionsAreComparedAsFloat32(t *testing.T) {
	if !sameFraction(0.00024414062, 0.00024414063) || sameFraction(0.1, 0.10000001) || sameFraction(16777216.0, 16777217.0) {
		t.Error("two spellings of one fraction must agree, and nothing else")
	}
}
