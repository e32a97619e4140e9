package problem

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
)

func TestAMessageIsOneBoundedPrintableLine(t *testing.T) {
	if got := New(report.Note, report.Position{}, "no queue %s", "é\n\x1b[2J").Message; got != `no queue é\n\x1b[2J` {
		t.Errorf("got %q", got)
	}
	if got := New(report.Note, report.Position{}, "%s", strings.Repeat("a", 5000)).Message; got != strings.Repeat("a", 1000)+"…" {
		t.Errorf("got %d bytes", len(got))
	}
}

func TestAListKeepsEachProblemOnceAndSaysWhenItIsFull(t *testing.T) {
	var l List
	for i := range 2 * (maxKept + 1) {
		l.Warn(report.Ignored, report.Position{Line: i / 2}, "odd")
	}
	warnings := l.Warnings()
	if len(warnings) != 2 || !strings.HasSuffix(warnings[0].Message, "and 494 more)") || warnings[1].Line != maxKept || l.Err() != nil {
		t.Errorf("got %v; error %v", warnings, l.Err())
	}
}

func TestLikeWarningsFoldIntoOne(t *testing.T) {
	for queues, want := range map[string]string{
		"a b":   "a is odd|b is odd",
		"a a":   "a is odd (also on line 2)",
		"a b a": "a is odd (also on line 3)|b is odd",
		"a b c": "a is odd (likewise b on line 2, c on line 3)",
	} {
		var l List
		for i, queue := range strings.Fields(queues) {
			l.Warn(report.Surprise, report.Position{Line: i + 1}, "%s is odd", queue)
		}
		var got []string
		for _, p := range l.Warnings() {
			got = append(got, p.Message)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %q", queues, got, want)
		}
	}
}

func TestAFullListWordsNoMoreWarningsAndStillRefuses(t *testing.T) {
	var l List
	for i := range maxKept + 1 {
		l.Warn(report.Ignored, report.Position{Line: i}, "odd")
	}
	if n := testing.AllocsPerRun(10, func() { l.Warn(report.Ignored, report.Position{}, "one more") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
	l.Refuse(report.Position{}, "wrong")
	if l.Err() == nil {
		t.Error("the refusal is lost")
	}
}

func TestMessagesThatShareOnlyAHeadingDoNotFold(t *testing.T) {
	var l List
	for _, message := range []string{"one node", "two queues", "no labels"} {
		l.Warn(report.Note, report.Position{}, "assumed: %s", message)
	}
	if got := l.Warnings(); len(got) != 3 {
		t.Errorf("got %v", got)
	}
}
