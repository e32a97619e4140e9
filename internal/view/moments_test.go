package view

import (
	"strings"
	"testing"
)

func TestMarkedCountsWhatIsMarkedNow(t *testing.T) {
	r := example(t, "borrowing")
	last := len(r.Steps) - 1
	if got := markup(Charts(r, Options{Step: last})); !strings.Contains(got, `data-subject="app.marked:appC" aria-pressed="false">0<`) {
		t.Error("a settled app still has a count of marks beside its live containers")
	}
	if got := markup(Details(r, Options{Step: last, Selected: "app:appC"})); !strings.Contains(got, "Marked so far") {
		t.Error("the details lack the total")
	}
}

func TestARowAtAKillSaysWhichFiguresAreFromBeforeIt(t *testing.T) {
	r := example(t, "borrowing")
	for step, want := range map[int]bool{4: false, 5: true, 6: false} {
		got := markup(Charts(r, Options{Step: step}))
		if strings.Contains(got, "from before the kills") != want || strings.Contains(got, ">from 52<") != want {
			t.Errorf("step %d: should it tell of kills? %v", step, want)
		}
	}
}

func TestTheTwoExtrasHaveTheirOwnHeadings(t *testing.T) {
	got := markup(Charts(example(t, "parent-extras"), Options{}))
	if strings.Contains(got, ">Extra<") || !strings.Contains(got, ">Untouch\u00adable<") || !strings.Contains(got, ">Preempt\u00adable<") {
		t.Error(got)
	}
}

func TestTheIntraQueueFlagIsOnChartTableAndPicture(t *testing.T) {
	r := example(t, "intra-queue-switch-fixed")
	var picture strings.Builder
	if err := SVG(&picture, r, Options{}); err != nil {
		t.Fatal(err)
	}
	for form, got := range map[string]string{
		"chart": markup(Charts(r, Options{})), "table": markup(Charts(r, Options{Tables: allTables})), "picture": picture.String(),
	} {
		if !strings.Contains(got, "disabled, inherited from root.batch<") || !strings.Contains(got, "enabled<") {
			t.Errorf("the %s lacks the flags", form)
		}
	}
	if got := markup(Charts(example(t, "borrowing"), Options{})); strings.Contains(got, "intra-queue") {
		t.Error("a cluster without intra-queue preemption mentions it")
	}
}
