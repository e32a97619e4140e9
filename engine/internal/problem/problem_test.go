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
	if len(warnings) != maxKept+1 || warnings[1].Line != 1 || warnings[maxKept].Kind != report.Note || warnings[maxKept].Line != maxKept || l.Err() != nil {
		t.Errorf("%d warnings, ending in %v; error %v", len(warnings), warnings[len(warnings)-1], l.Err())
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
